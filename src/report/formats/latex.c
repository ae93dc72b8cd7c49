/* A document as LaTeX, with booktabs tables that may run over pages. */
#include <math.h>

#include "report/document.h"
#include "report/escape.h"

/* The landscape page's line, and the mean width of a character as a share of the font's size. */
static const double LINE_PT = 750;
static const double CHARACTER_EM = 0.52;
static const double LEAST_PROSE_CHARACTERS = 24;

static void write_cell(FILE *out, const be_table *table, size_t index, const char *text) {
    be_write_latex(out, text);
    fputs((index + 1) % table->column_count == 0 ? " \\\\\n" : " & ", out);
}

static void write_table(FILE *out, const be_table *table) {
    double fixed = 0; /* characters, with two for each gap */
    double prose = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        const double width = (double)be_column_width(table, i) + 2;
        *(table->columns[i].kind == BE_COLUMN_PROSE ? &prose : &fixed) += width;
    }
    const double needed = fixed + fmin(prose, LEAST_PROSE_CHARACTERS);
    const double font_pt = fmax(5, fmin(9, floor(LINE_PT / CHARACTER_EM / needed)));
    const double left = fmax(0.1, 1 - fixed * CHARACTER_EM * font_pt / LINE_PT);
    fprintf(out, "{\\fontsize{%g}{%g}\\selectfont\\setlength{\\tabcolsep}{0.5em}\n", font_pt,
            font_pt + 2);
    fputs("\\begin{longtable}[l]{@{}", out);
    for (size_t i = 0; i < table->column_count; i++) {
        const be_column_kind kind = table->columns[i].kind;
        if (kind == BE_COLUMN_PROSE && prose * CHARACTER_EM * font_pt > left * LINE_PT) {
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
    for (size_t i = 0; i < table->cells.count; i++) {
        write_cell(out, table, i, table->cells.items[i]);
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
    .blocks = {[BE_BLOCK_HEADING] = {"\\section*{", "}"},
               [BE_BLOCK_SUBHEADING] = {"\\subsection*{", "}"},
               [BE_BLOCK_ITEM] = {"\\item ", ""},
               [BE_BLOCK_WARNING] = {"\\textbf{Warning:} ", ""}},
    .list = {"\\begin{itemize}\\setlength{\\itemsep}{0pt}\n", "\\end{itemize}\n"},
    .grid_columns = 12,
};
