/* A document as LaTeX: whole, with tables that may run over pages; or only its tables, as floats
 * for a two-column paper, where the text around each becomes its caption and its notes. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "report/escape.h"
#include "report/formats/latex_table.h"
#include "support/text.h"

enum { LARGEST_PT = 8, SMALLEST_PT = 5 }; /* of a whole document's tables */

/* The text of IEEE's and ACM's pages is at least 504 pt wide and 620 pt high. The rest of the
 * height is for the caption and the notes. */
static const be_latex_page two_columns = {.width_pt = 500,
                                          .character_pt = 3.7,
                                          .lines = 44,
                                          .begin = "\\begin{tabular}",
                                          .below_titles = "",
                                          .end = "\\bottomrule\n\\end{tabular}"};

/* LaTeX does not keep a heading with a longtable. */
#define ROOM(lines)                                                                                \
    "\\par\\ifdim\\dimexpr\\pagegoal-\\pagetotal<" #lines "\\baselineskip\\newpage\\fi\n"

/* A4 on its side, in Computer Modern, whose small sizes are wider in proportion. */
static be_latex_page landscape(int font_pt) {
    return (be_latex_page){.width_pt = 750,
                           .character_pt = 4.4 - 0.32 * (LARGEST_PT - font_pt),
                           .lines = SIZE_MAX,
                           .keeps_repeats = true,
                           .begin = "\\begin{longtable}[l]",
                           .below_titles = "\\endhead\n\\bottomrule\n\\endfoot\n",
                           .end = "\\end{longtable}"};
}

/* Smaller type comes before a cut, which would put a case's marks pages away from its numbers. */
static void write_table(FILE *out, const be_table *table) {
    be_arena arena = {0};
    be_sentences tables = {0};
    int font_pt = LARGEST_PT + 1;
    do {
        const be_latex_page page = landscape(--font_pt);
        free(tables.items);
        tables = be_latex_tables(&arena, table, &page);
    } while (tables.count > 1 && font_pt > SMALLEST_PT);
    for (size_t i = 0; i < tables.count; i++) {
        fprintf(out, "{\\fontsize{%d}{%d}\\selectfont\\setlength{\\tabcolsep}{3pt}\n%s}\n", font_pt,
                font_pt + 2, tables.items[i]);
    }
    free(tables.items);
    be_arena_free(&arena);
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
    .stacks_intervals = true,
};

/* LaTeX itself measures the table, and gives it both columns if one is too narrow. Only a font that
 * is wider than the publishers' makes it shrink. */
static const char FLOAT_MACROS[] =
    "% Needs the packages array, booktabs and graphicx, and T1 font encoding.\n"
    "\\ifdefined\\betable\\else\\newsavebox{\\betable}\\fi\n"
    "\\providecommand{\\befloatin}[4]{\\begin{#1}[tp]\\centering\\caption{#2}\\label{#3}"
    "\\usebox{\\betable}\\par\\smallskip\\parbox{\\linewidth}{\\footnotesize\\sloppy #4}"
    "\\end{#1}}\n"
    "\\providecommand{\\befloat}[4]{\\sbox{\\betable}{\\fontsize{8}{9.5}\\selectfont"
    "\\setlength{\\tabcolsep}{3pt}#3}"
    "\\ifdim\\wd\\betable>\\textwidth"
    "\\sbox{\\betable}{\\resizebox{\\textwidth}{!}{\\usebox{\\betable}}}\\fi"
    "\\ifdim\\wd\\betable>\\columnwidth\\befloatin{table*}{#1}{#2}{#4}"
    "\\else\\befloatin{table}{#1}{#2}{#4}\\fi}\n";

static bool is_note(const be_block *block) {
    return block->kind == BE_BLOCK_PARAGRAPH || block->kind == BE_BLOCK_ITEM;
}

static const char *as_sentence(be_arena *arena, const char *text) {
    const size_t length = strlen(text) - (be_ends_with(text, ":") || be_ends_with(text, "."));
    return be_enclose(arena, "", be_arena_copy(arena, text, length), ".");
}

/* A list of flags or of CPUs can be wider than a column, so it may break after a comma or a slash.
 */
static const char *prose_of(be_arena *arena, const be_block *block) {
    const char *text =
        be_join(arena, block->kind == BE_BLOCK_WARNING ? "Warning" : "", ": ", block->text);
    text = be_replaced(arena, be_escaped(arena, be_write_latex, text), ",", ",\\allowbreak{}");
    return be_replaced(arena, be_replaced(arena, text, "/", "/\\allowbreak{}"), "\\allowbreak{} ",
                       " ");
}

/* The paragraphs that follow a run of tables. Floats drift apart, so each carries every warning
 * too. */
static const char *notes_of(be_document *document, const be_block *block) {
    be_arena *arena = &document->arena;
    const be_block *end = document->blocks.items + document->blocks.count;
    const char *notes = "";
    while (block < end && block->kind == BE_BLOCK_TABLE) {
        block++;
    }
    for (; block < end && (is_note(block) || block->kind == BE_BLOCK_WARNING); block++) {
        notes = be_join(arena, notes, " ", is_note(block) ? prose_of(arena, block) : "");
    }
    for (block = document->blocks.items; block < end; block++) {
        notes = be_join(arena, notes, " ",
                        block->kind == BE_BLOCK_WARNING ? prose_of(arena, block) : "");
    }
    return notes;
}

static void write_floats(FILE *out, be_document *document, const be_block *table,
                         const char *caption, size_t *floats) {
    be_arena *arena = &document->arena;
    const be_sentences tables = be_latex_tables(arena, table->table, &two_columns);
    const char *notes = notes_of(document, table);
    for (size_t i = 0; i < tables.count; i++) {
        const char *which = tables.count > 1
                                ? be_arena_format(arena, " Part %zu of %zu.", i + 1, tables.count)
                                : "";
        const char *number = ++*floats > 1 ? be_arena_format(arena, "-%zu", *floats) : "";
        fprintf(out, "\n\\befloat{%s%s}{tab:%s%s}{%%\n%s}{%s}\n",
                be_escaped(arena, be_write_latex, caption), which, document->name, number,
                tables.items[i], notes);
    }
    free(tables.items);
}

static void write_as_floats(FILE *out, be_document *document) {
    be_arena *arena = &document->arena;
    const char *topic = document->topic;
    const char *caption = "";
    size_t floats = 0;
    fprintf(out, "%s%s", FLOAT_MACROS, be_latex_macros);
    for (size_t i = 0; i < document->blocks.count; i++) {
        const be_block *block = &document->blocks.items[i];
        if (block->kind == BE_BLOCK_HEADING || block->kind == BE_BLOCK_SUBHEADING) {
            topic = be_join(arena, document->topic, ": ", block->text);
            caption = "";
        } else if (block->kind == BE_BLOCK_CAPTION) {
            caption = as_sentence(arena, block->text);
        } else if (block->kind == BE_BLOCK_TABLE && block->table->column_count > 0) {
            write_floats(out, document, block,
                         be_join(arena, as_sentence(arena, topic), " ", caption), &floats);
        }
    }
    for (size_t i = 0; floats == 0 && i < document->blocks.count; i++) {
        const be_block *block = &document->blocks.items[i];
        if (is_note(block) || block->kind == BE_BLOCK_WARNING) {
            fprintf(out, "\n{\\sloppy %s\\par}\n", prose_of(arena, block));
        }
    }
}

const be_format be_floats_format = {
    .whole = write_as_floats, .grid_columns = 16, .stacks_intervals = true, .for_manuscript = true};
