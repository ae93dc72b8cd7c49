/* The overview's two tables. */
#include "report/views/overview.h"

#include <stdlib.h>

#include "report/views/view.h"
#include "report/warnings.h"
#include "support/text.h"

enum { LEADING_COLUMNS = 2 };

static const char *say_code(be_arena *arena, const be_measured *entry) {
    return entry != NULL ? be_say_variant(arena, entry) : "";
}

static const char *say_pair(be_arena *arena, const be_match_result *match) {
    return be_join(arena, say_code(arena, match->first), " over ", say_code(arena, match->second));
}

/* Fills a match's two cells. */
static void say_match(be_arena *arena, const char **cells, be_estimate speedup, const char *flag) {
    const bool is_itself = speedup.low == 1 && speedup.high == 1;
    const size_t last = !is_itself && be_has_value(speedup) && be_has_interval(speedup);
    cells[0] = is_itself ? "1x" : be_say_factor(arena, speedup);
    cells[1] = last ? be_enclose(arena, "(", be_say_interval(arena, speedup), ")") : "";
    cells[last] = be_join(arena, cells[last], "", flag);
}

static void add_speedups(be_document *document, const be_files *files,
                         const be_overview *overview) {
    be_arena *arena = &document->arena;
    be_column columns[LEADING_COLUMNS + 2 * BE_MATCH_COUNT] = {{"workload", BE_COLUMN_NAME},
                                                               {"size", BE_COLUMN_NUMBER}};
    const char *cells[BE_COUNT(columns)];
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        be_column *pair = &columns[LEADING_COLUMNS + 2 * which];
        pair[0] = (be_column){be_match_names[which].column, BE_COLUMN_NUMBER};
        pair[1] = (be_column){"", BE_COLUMN_INTERVAL};
    }
    be_add_text(document, BE_BLOCK_CAPTION,
                overview->has_gpu ? "The GPU's speedups, with their 95% intervals:"
                                  : "Speedups on the CPU, with their 95% intervals:");
    be_table *table = be_add_table(document, columns, BE_COUNT(columns));
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        cells[0] = be_say_overview_row(arena, files, row);
        cells[1] = be_say_size(arena, row->group);
        for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
            const be_match_result *match = &row->matches[which];
            const bool has = match->first != NULL;
            say_match(arena, &cells[LEADING_COLUMNS + 2 * which],
                      has ? match->speedup : be_no_estimate(),
                      has ? be_upload_flag(match->first, be_charge_of_match(which)) : "");
        }
        be_add_row(table, cells);
    }
    if (overview->count > 1 && !overview->spans_machines) {
        cells[0] = "geometric mean";
        cells[1] = "";
        for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
            say_match(arena, &cells[LEADING_COLUMNS + 2 * which], overview->means[which], "");
        }
        be_add_row(table, cells);
    }
}

static void add_code(be_document *document, const be_files *files, const be_overview *overview) {
    static const be_column columns[] = {{"workload", BE_COLUMN_NAME},
                                        {"GPU code", BE_COLUMN_NAME},
                                        {"best CPU code", BE_COLUMN_NAME},
                                        {"offload code", BE_COLUMN_NAME},
                                        {"break-even, one call", BE_COLUMN_NAME},
                                        {"break-even, queued", BE_COLUMN_NAME},
                                        {"break-even, pinned", BE_COLUMN_NAME},
                                        {"break-even, staged", BE_COLUMN_NAME},
                                        {"break-even, pageable", BE_COLUMN_NAME}};
    be_arena *arena = &document->arena;
    be_add_text(document, BE_BLOCK_CAPTION,
                overview->has_gpu ? "The fastest code at those sizes, and the GPU's break-even "
                                    "against the best CPU code at each size:"
                                  : "The fastest code at those sizes:");
    be_table *table = be_add_table(document, columns, BE_COUNT(columns));
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        BE_ADD_ROW(table, be_say_overview_row(arena, files, row),
                   say_code(arena, row->group->best_gpu), say_code(arena, row->group->best_cpu),
                   be_join(arena, say_pair(arena, &row->matches[BE_OFFLOAD_OVER_CUDA]), "; ",
                           say_pair(arena, &row->matches[BE_PLAIN_OFFLOAD_OVER_CUDA])),
                   be_say_overview_crossing(arena, row, BE_ONE_CALL),
                   be_say_overview_crossing(arena, row, BE_KERNEL_ALONE),
                   be_say_overview_crossing(arena, row, BE_WITH_PINNED),
                   be_say_overview_crossing(arena, row, BE_WITH_STAGED),
                   be_say_overview_crossing(arena, row, BE_WITH_PAGEABLE));
    }
    if (overview->has_gpu) {
        be_add_text(document, BE_BLOCK_PARAGRAPH, be_crossing_note);
    }
}

void be_add_overview(const be_report *report) {
    be_document *document = report->document;
    const be_files *files = report->files;
    be_arena *arena = &document->arena;
    const be_overview overview = be_overview_of(arena, files->analyses, files->count, files->plain);
    be_sentences warnings = be_overview_warnings(arena, files, &overview);
    if (overview.count == 0) {
        be_add_warnings(document, "", &warnings);
        return;
    }
    add_speedups(document, files, &overview);
    const be_sentences notes = be_overview_notes(arena, files, &overview);
    be_add_text(document, BE_BLOCK_PARAGRAPH,
                be_join_words(arena, (be_words){notes.items, notes.count}, " "));
    free(notes.items);
    be_add_warnings(document, "", &warnings);
    add_code(document, files, &overview);
}
