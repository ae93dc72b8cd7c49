/* The overview's table and notes. */
#include "report/overview.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/best_way.h"
#include "report/scopes.h"
#include "report/warnings.h"
#include "support/text.h"

const be_match_name be_match_names[BE_MATCH_COUNT] = {
    {"plain", "over plain", "GPU over the plain loop"},
    {"best", "over best CPU", "GPU over the best CPU code"},
    {"pinned", "with pinned copies", "the same, with copies from pinned memory"},
    {"pageable", "with pageable copies", "the same, with copies from pageable memory"},
    {"offload", "offload over CUDA", "OpenMP offload over CUDA"},
    {"plain-over-serial", "plain over serial", "the plain loop over serial"},
    {"best-over-serial", "best over serial", "the best CPU code over serial"},
    {"best-over-plain", "best over plain", "the best CPU code over the plain loop"},
};

const char *be_say_overview_input(be_arena *arena, const be_files *files,
                                  const be_overview_row *row) {
    const be_record *record = row->scope->record;
    const be_contrast contrast = be_contrast_of(record, files->analyses, files->count);
    const char *type = contrast.type || strcmp(record->type, "double") == 0 ? record->type : "";
    const char *input = be_join(arena, type, ", ", contrast.data ? record->data : "");
    return be_join(arena, input, ", ", strcmp(record->cache, "cold") == 0 ? "cold" : "");
}

const char *be_say_overview_row(be_arena *arena, const be_files *files,
                                const be_overview_row *row) {
    return be_join(arena, row->scope->record->workload, ", ",
                   be_say_overview_input(arena, files, row));
}

static const char *say_plain(be_arena *arena, const be_overview *overview) {
    const char **names = be_arena_allocate(arena, overview->count, sizeof *names);
    size_t count = 0;
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        const be_measured *plain =
            row->matches[overview->has_gpu ? BE_GPU_OVER_PLAIN : BE_BEST_OVER_PLAIN].second;
        if (plain != NULL) {
            names[count++] = be_say_variant(arena, plain);
        }
    }
    return be_enclose(arena, "The plain loop is ",
                      be_join_words(arena, (be_words){names, be_sort_unique(names, count)}, " or "),
                      ".");
}

static const char *say_partial_means(be_arena *arena, const be_overview *overview) {
    be_sentences parts = {0};
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        const size_t count = overview->means[which].count;
        if (count > 0 && count < overview->count) {
            BE_PUSH(parts, be_arena_format(arena, "\"%s\" covers %zu", be_match_names[which].column,
                                           count));
        }
    }
    return be_enclose(arena,
                      be_arena_format(arena, "Of the %zu workloads, the mean ", overview->count),
                      be_say_list(arena, &parts), ".");
}

static const char *say_exceptions(be_arena *arena, const be_overview *overview) {
    be_sentences elsewhere = {0};
    be_sentences copying = {0};
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        const be_measured *offload = row->matches[BE_OFFLOAD_OVER_CUDA].first;
        const be_measured *gpu = row->matches[BE_GPU_OVER_BEST].first;
        if (offload != NULL && offload->group != row->group) {
            BE_PUSH(elsewhere, be_join(arena, offload->record->workload, " at ",
                                       be_say_size(arena, offload->group)));
        }
        if (gpu != NULL && gpu->record->host_operands) {
            BE_PUSH(copying, gpu->record->workload);
        }
    }
    return be_join(
        arena, be_enclose(arena, "Offload is compared for ", be_say_list(arena, &elsewhere), "."),
        " ",
        be_enclose(arena, "For ", be_say_list(arena, &copying),
                   ", every GPU time includes copies."));
}

/* The files that the rows are from. */
static be_files files_used(be_arena *arena, const be_files *files, const be_overview *overview) {
    be_files used = {be_arena_allocate(arena, files->count, sizeof(be_analysis)),
                     be_arena_allocate(arena, files->count, sizeof(const char *)), 0, files->plain};
    for (size_t i = 0; i < files->count; i++) {
        bool is_used = false;
        for (size_t j = 0; j < overview->count; j++) {
            is_used |= overview->rows[j].file == i;
        }
        if (is_used) {
            used.analyses[used.count] = files->analyses[i];
            used.labels[used.count++] = be_name_of_file(files, i);
        }
    }
    return used;
}

const char *be_say_overview_hardware(be_arena *arena, const be_files *files,
                                     const be_overview *overview) {
    const be_files used = files_used(arena, files, overview);
    return be_enclose(arena, "Measured on ", be_say_all_hardware(arena, used.analyses, used.count),
                      ".");
}

static void add_sentence(be_sentences *sentences, const char *sentence) {
    if (sentence[0] != '\0') {
        BE_PUSH(*sentences, sentence);
    }
}

be_sentences be_overview_notes(be_arena *arena, const be_files *files,
                               const be_overview *overview) {
    const be_mean *means = overview->means;
    const bool has_copies =
        means[BE_PINNED_OVER_BEST].count + means[BE_PAGEABLE_OVER_BEST].count > 0;
    be_sentences notes = {0};
    add_sentence(&notes, be_join(arena, "Each side is its fastest code in full precision.", " ",
                                 say_plain(arena, overview)));
    add_sentence(&notes, !overview->has_gpu ? "No GPU code has a time."
                         : has_copies ? "Only the speedups from pinned and pageable memory include "
                                        "the copies to and from the GPU."
                                      : "The speedups leave out the copies to and from the GPU.");
    add_sentence(&notes, means[BE_OFFLOAD_OVER_CUDA].count > 0
                             ? "An offload time includes its runtime's cost of a launch."
                             : "");
    add_sentence(&notes, say_exceptions(arena, overview));
    add_sentence(&notes, say_partial_means(arena, overview));
    add_sentence(
        &notes,
        be_enclose(
            arena, "Nothing can be compared for ",
            be_join_words(arena, (be_words){overview->left_out, overview->left_out_count}, ", "),
            "."));
    add_sentence(&notes, be_say_overview_hardware(arena, files, overview));
    return notes;
}

static bool has_own_copies_for_a_kernel(const be_overview *overview) {
    bool found = false;
    for (size_t i = 0; i < overview->count; i++) {
        const be_measured *gpu = overview->rows[i].matches[BE_GPU_OVER_BEST].first;
        found |= gpu != NULL && gpu->record->host_operands;
    }
    return found;
}

be_sentences be_overview_warnings(be_arena *arena, const be_files *files,
                                  const be_overview *overview) {
    const be_files used = files_used(arena, files, overview);
    be_sentences warnings =
        be_warnings_of_files(arena, &used, has_own_copies_for_a_kernel(overview));
    if (be_count_machines(arena, used.analyses, used.count) > 1) {
        BE_PUSH(warnings, "The rows are from different machines, so their means describe none.");
    }
    return warnings;
}

const char *be_say_overview_crossing(be_arena *arena, const be_files *files,
                                     const be_overview_row *row, be_charge charge) {
    be_analysis *analysis = &files->analyses[row->file];
    const char *baseline = analysis->baseline;
    be_set_baseline(analysis, "");
    const be_series gpu = be_gpu_at_its_best(arena, row->scope);
    const be_crossing crossing = be_find_crossing(&gpu, charge);
    be_set_baseline(analysis, baseline);
    return crossing.smallest != crossing.largest ? be_say_crossing(arena, &crossing) : "";
}

enum { LEADING_COLUMNS = 2 };

static const char *say_code(be_arena *arena, const be_measured *entry) {
    return entry != NULL ? be_say_variant(arena, entry) : "";
}

static const char *say_match(be_arena *arena, be_estimate speedup) {
    return speedup.low == 1 && speedup.high == 1 ? "1x" : be_say_speedup(arena, speedup);
}

static void add_speedups(be_document *document, const be_files *files,
                         const be_overview *overview) {
    be_arena *arena = &document->arena;
    be_column columns[LEADING_COLUMNS + BE_MATCH_COUNT] = {{"workload", BE_COLUMN_NAME},
                                                           {"size", BE_COLUMN_NUMBER}};
    const char *cells[BE_COUNT(columns)];
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        columns[LEADING_COLUMNS + which] =
            (be_column){be_match_names[which].column, BE_COLUMN_NUMBER};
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
            cells[LEADING_COLUMNS + which] = say_match(arena, row->matches[which].speedup);
        }
        be_add_row(table, cells);
    }
    if (overview->count > 1) {
        cells[0] = "geometric mean";
        cells[1] = "";
        for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
            cells[LEADING_COLUMNS + which] = say_match(arena, be_mean_of(overview->means[which]));
        }
        be_add_row(table, cells);
    }
}

static void add_code(be_document *document, const be_files *files, const be_overview *overview) {
    static const be_column columns[] = {{"workload", BE_COLUMN_NAME},
                                        {"GPU code", BE_COLUMN_NAME},
                                        {"best CPU code", BE_COLUMN_NAME},
                                        {"offload code", BE_COLUMN_NAME},
                                        {"break-even, no copies", BE_COLUMN_NAME},
                                        {"break-even, pinned", BE_COLUMN_NAME},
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
                   say_code(arena, row->matches[BE_OFFLOAD_OVER_CUDA].first),
                   be_say_overview_crossing(arena, files, row, BE_KERNEL_ALONE),
                   be_say_overview_crossing(arena, files, row, BE_WITH_PINNED),
                   be_say_overview_crossing(arena, files, row, BE_WITH_PAGEABLE));
    }
    if (overview->has_gpu) {
        be_add_text(document, BE_BLOCK_PARAGRAPH, be_crossing_note);
    }
}

void be_add_overview(be_document *document, const be_files *files) {
    be_arena *arena = &document->arena;
    const be_overview overview = be_overview_of(arena, files->analyses, files->count, files->plain);
    if (overview.count == 0) {
        return;
    }
    add_speedups(document, files, &overview);
    const be_sentences notes = be_overview_notes(arena, files, &overview);
    be_add_text(document, BE_BLOCK_PARAGRAPH,
                be_join_words(arena, (be_words){notes.items, notes.count}, " "));
    free(notes.items);
    be_sentences warnings = be_overview_warnings(arena, files, &overview);
    be_add_warnings(document, "", &warnings);
    add_code(document, files, &overview);
}
