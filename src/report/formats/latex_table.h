/* A table as LaTeX, cut to fit a page. */
#ifndef BE_REPORT_FORMATS_LATEX_TABLE_H
#define BE_REPORT_FORMATS_LATEX_TABLE_H

#include "report/document.h"
#include "report/words.h"

typedef struct {
    double width_pt;
    double character_pt; /* the mean in its font */
    size_t lines;        /* of rows; SIZE_MAX if LaTeX turns the pages */
    bool keeps_repeats;  /* of a whole row */
    const char *begin, *below_titles, *end;
} be_latex_page;

/* It wraps cells before it cuts between columns, and then repeats the columns that tell the rows
 * apart. The caller frees `items`. */
be_sentences be_latex_tables(be_arena *arena, const be_table *table, const be_latex_page *page);

#endif
