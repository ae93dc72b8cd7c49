/* The short table that closes an experiment: a row or two for each results file. */
#include <string.h>

#include "analysis/best_way.h"
#include "analysis/headline.h"
#include "report/report.h"
#include "report/views/view.h"

/* The table has no room for intervals, so it marks a speedup whose interval is wider than this. */
static const double ROUGH = 0.1;

typedef struct {
    be_arena *arena;
    be_view view;
    const be_case_scope *scope;
    const char *label;
    bool any_gpu, any_call, any_crossing, any_rough, any_star, any_held_back;
} summary;

static const char *say_speedup(summary *rows, const be_headline *headline, const be_measured *entry,
                               be_charge charge) {
    const be_estimate speedup = be_speedup_over(headline->against, entry, charge);
    if (!be_has_value(speedup)) {
        return be_say_factor(rows->arena, speedup);
    }
    const bool rough = !be_has_interval(speedup) || be_estimate_reach(speedup) > ROUGH;
    rows->any_rough |= rough;
    rows->any_star |= be_is_starred(entry, charge);
    return be_enclose(rows->arena, rough ? "~" : "", be_say_factor(rows->arena, speedup),
                      be_total_flag(entry, charge));
}

/* Against a GPU baseline, only one side would pay for its copies. */
static be_charge count_charges(const be_headline *headline) {
    if (headline->against == NULL) {
        return 0;
    }
    return be_leaves_out_copies(headline->against->record) ? BE_WITH_PINNED : BE_CHARGE_COUNT;
}

/* `charged` has the case, or NULL, for each charge; `series` is NULL for a row without break-even.
 */
static void add_row(summary *rows, const be_headline *headline, const char *name,
                    const be_measured *const *charged, const be_series *series) {
    be_arena *arena = rows->arena;
    be_view *view = &rows->view;
    const char *against = headline->against != NULL ? be_say_case(arena, headline->against) : "";
    const be_charge end =
        be_has_own_timer(rows->scope->record) ? BE_CHARGE_COUNT : BE_WHOLE_PROCESS;
    be_name_cell(view, "sweep", rows->label);
    be_number_cell(view, "size", be_say_size(arena, headline->best->group));
    be_name_cell(view, "fastest", name);
    be_number_cell(view, "rate",
                   series != NULL ? be_say_rate(arena, rows->scope, headline->best) : "");
    be_name_cell(view, "against",
                 be_enclose(arena, headline->baseline[0] != '\0' ? "" : "best CPU: ", against, ""));
    for (be_charge charge = BE_KERNEL_ALONE; charge < end; charge++) {
        const char *title =
            be_is_program(rows->scope->record)
                ? be_join(arena, "speedup", ", ", be_charge_name(rows->scope->record, charge))
            : be_has_copies(charge) ? be_join(arena, be_charge_transfers[charge], " ", "copies")
            : rows->any_gpu         ? "speedup, no copies"
                                    : "speedup";
        const bool applies = charge < count_charges(headline) && charged[charge] != NULL;
        be_number_cell(view, title,
                       applies ? say_speedup(rows, headline, charged[charge], charge) : "");
    }
    be_number_cell(
        view, be_setup_calls_title,
        be_say_count(arena, be_setup_calls(charged[BE_KERNEL_ALONE], headline->against)));
    for (be_charge charge = 0; charge < end; charge++) {
        const bool applies = series != NULL && charge < count_charges(headline) &&
                             be_is_challenger(headline->baseline, series);
        const be_crossing crossing =
            applies ? be_find_crossing_over(headline->baseline, series, charge) : (be_crossing){0};
        const char *bracket = be_say_bracket(arena, crossing);
        be_name_cell(view, be_break_even_title(arena, rows->scope->record, charge), bracket);
        rows->any_crossing |= bracket[0] != '\0';
        rows->any_held_back |= bracket[0] != '\0' && crossing.held_back != NULL;
    }
    be_end_row(view);
}

/* The columns are ways of copying, so the best way's row holds only a winner that the row above
 * lacks, and no break-even, which may rest on another way at each size. */
static void add_headline(summary *rows, const be_headline *headline) {
    const be_series *series = be_series_of(rows->scope, headline->best);
    const be_point *shown = be_point_at(series, headline->best->group);
    add_row(rows, headline, be_say_case(rows->arena, headline->best), shown->best, series);
    const be_series ways = be_best_way(rows->arena, rows->scope);
    const be_measured *winners[BE_CHARGE_COUNT] = {NULL};
    const char *names = "";
    for (be_charge memory = 0; memory < count_charges(headline); memory++) {
        const be_measured *winner = be_point_at(&ways, shown->group)->best[memory];
        const be_charge way = winner != NULL ? be_charge_of(winner->record->transfers) : memory;
        if (winner != NULL && winner != shown->best[way]) {
            const char *name = be_say_way(rows->arena, winner);
            names = strcmp(names, name) != 0 ? be_join(rows->arena, names, ", ", name) : names;
            winners[way] = winner;
        }
    }
    if (names[0] != '\0') {
        add_row(rows, headline, be_join(rows->arena, "best way", ": ", names), winners, NULL);
    }
}

/* Its label has the type and data, and the cache mode unless that is the usual one alone. */
static void add_scope(summary *rows, const be_files *files, be_named_file file) {
    const be_analysis *analysis = file.analysis;
    const be_record *record = rows->scope->record;
    const bool usual =
        strcmp(record->cache, "cold") != 0 && !be_contrast_of(record, analysis, 1).cache;
    const be_contrast contrast = be_contrast_of(record, files->analyses, files->count);
    rows->label = BE_JOIN(rows->arena, ", ", be_say_file(rows->arena, file),
                          be_say_input(rows->arena, record, contrast), usual ? "" : record->cache);
    rows->any_call |= !be_is_program(record);
    be_headline headlines[BE_MOST_HEADLINES];
    const size_t count = be_summarise(analysis, rows->scope, files->plain, headlines);
    for (size_t i = 0; i < count; i++) {
        add_headline(rows, &headlines[i]);
    }
}

void be_build_summary(be_document *document, const be_files *files) {
    document->name = "summary";
    document->topic = "The fastest code of each sweep";
    summary rows = {&document->arena,
                    {.document = document},
                    .any_gpu = be_any_gpu_leads(files->analyses, files->count)};
    const be_named_file *named = be_name_files(rows.arena, files);
    for (size_t i = 0; i < files->count; i++) {
        for (size_t j = 0; j < files->analyses[i].scope_count; j++) {
            rows.scope = &files->analyses[i].scopes[j];
            add_scope(&rows, files, named[i]);
        }
    }
    be_warn_of_files(document, files);
    const char *const notes[] = {
        rows.any_rough
            ? be_arena_format(rows.arena,
                              "~ marks a rough speedup: its 95%% interval is not within +/-%g%%.",
                              100 * ROUGH)
            : NULL,
        rows.any_star ? be_total_flag_note : NULL,
        rows.any_crossing ? be_crossing_note(rows.arena, rows.any_call) : NULL,
        rows.any_held_back ? "A win does not count towards break-even where the CPU code's time is "
                             "mostly that of starting its threads, and one thread was not tried."
                           : NULL,
    };
    for (size_t i = 0; i < BE_COUNT(notes); i++) {
        if (notes[i] != NULL) {
            be_add_text(document, BE_BLOCK_PARAGRAPH, notes[i]);
        }
    }
}
