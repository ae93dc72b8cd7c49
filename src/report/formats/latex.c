/* A document as LaTeX, with booktabs tables that may run over pages. */
#include <math.h>

#include "report/document.h"
#include "report/escape.h"

static const double LINE_PT = 750; /* of the landscape page */
static const double LEAST_PROSE_CHARACTERS = 24;

/* LaTeX does not keep a heading with a longtable. */
#define ROOM(lines)                                                                                \
    "\\par\\ifdim\\dimexpr\\pagegoal-\\pagetotal<" #lines "\\baselineskip\\newpage\\fi\n"

/* The mean width. Small sizes of Computer Modern are wider in proportion. */
static double character_pt(int font_pt) {
    return font_pt * (0.52 + 0.035 * (9 - font_pt));
}

static void write_cell(FILE *out, const be_table *table, size_t column, const char *text) {
    be_write_latex(out, text);
    fputs(column + 1 == table->column_count ? " \\\\\n" : " & ", out);
}

static void write_table(FILE *out, const be_table *table) {
    double fixed = 0; /* characters, with two for each gap */
    double prose = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        const double width = (double)be_column_width(table, i) + 2;
        *(table->columns[i].kind == BE_COLUMN_PROSE ? &prose : &fixed) += width;
    }
    const double needed = fixed + fmin(prose, LEAST_PROSE_CHARACTERS);
    int font_pt = 9;
    while (font_pt > 5 && needed * character_pt(font_pt) > LINE_PT) {
        font_pt--;
    }
    const double left = fmax(0.1, 1 - fixed * character_pt(font_pt) / LINE_PT);
    fprintf(out, "{\\fontsize{%d}{%d}\\selectfont\\setlength{\\tabcolsep}{0.5em}\n", font_pt,
            font_pt + 2);
    fputs("\\begin{longtable}[l]{@{}", out);
    for (size_t i = 0; i < table->column_count; i++) {
        const be_column_kind kind = table->columns[i].kind;
        if (kind == BE_COLUMN_PROSE && prose * character_pt(font_pt) > left * LINE_PT) {
            fprintf(out, ">{\\raggedright\\arraybackslash}p{%.2f\\linewidth}", left);
        } else {
            putc(kind == BE_COLUMN_NUMBER ? 'r' : 'l', out);
        }
    }
    fputs("@{}}\n\\toprule\n", out);
    for (size_t i = 0; i < table->column_count; i++) {
        write_cell(out, table, i, table->columns[i].title);
    }
    fputs("\\midrule\n\\endhead\n\\bottomrule\n\\endfoot\n", out);
    for (size_t row = 0; row < be_row_count(table); row++) {
        for (size_t i = 0; i < table->column_count; i++) {
            write_cell(out, table, i, be_cell(table, row, i));
        }
    }
    fputs("\\end{longtable}}\n", out);
}

static void begin(FILE *out, const char *title) {
    if (title == NULL) {
        fputs("% Needs the packages array, booktabs and longtable, and T1 font encoding.\n", out);
        fputs(be_latex_macros, out);
        return;
    }
    fputs("\\documentclass{article}\n"
          "\\usepackage[T1]{fontenc}\n"
          "\\usepackage[a4paper,landscape,margin=15mm,includefoot]{geometry}\n"
          "\\usepackage{array,booktabs,longtable}\n"
          "\\IfFileExists{lmodern.sty}{\\usepackage{lmodern}}{}\n"
          "\\setlength{\\parindent}{0pt}\n"
          "\\setlength{\\parskip}{0.5em}\n",
          out);
    fputs(be_latex_macros, out);
    fputs("\\begin{document}\n\\raggedright\n{\\LARGE ", out);
    be_write_latex(out, title);
    fputs("\\par}\n", out);
}

const be_format be_latex_format = {
    .text = be_write_latex,
    .table = write_table,
    .begin = begin,
    .end = "\\end{document}\n",
    .blocks = {[BE_BLOCK_HEADING] = {ROOM(13) "\\section*{", "}"},
               [BE_BLOCK_SUBHEADING] = {ROOM(10) "\\subsection*{", "}"},
               [BE_BLOCK_CAPTION] = {ROOM(7), ""},
               [BE_BLOCK_ITEM] = {"\\item ", ""},
               [BE_BLOCK_WARNING] = {"\\textbf{Warning:} ", ""}},
    .list = {"\\begin{itemize}\\setlength{\\itemsep}{0pt}\n", "\\end{itemize}\n"},
    .grid_columns = 12,
};
