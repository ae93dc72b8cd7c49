/* The break-even table: a row for each GPU variant and each way to charge for transfers. */
#include <string.h>

#include "analysis/best_way.h"
#include "report/views/view.h"

static const be_column columns[] = {
    {"variant", BE_COLUMN_NAME},
    {"timed", BE_COLUMN_NAME},
    {"break-even", BE_COLUMN_NAME},
    {"sizes compared", BE_COLUMN_NAME},
    {"speedup at the largest", BE_COLUMN_NUMBER},
    {"95% interval", BE_COLUMN_NUMBER},
    {"calls to pay off", BE_COLUMN_NAME},
    {"note", BE_COLUMN_PROSE},
};

static const char *say_range(be_arena *arena, const be_group *from, const be_group *to) {
    return be_join(arena, be_say_size(arena, from), " to ",
                   from != to ? be_say_size(arena, to) : "");
}

/* What the bracket alone would hide: ties, and sizes at which the variant fails. */
static const char *say_note(be_arena *arena, const be_series *series, const be_crossing *crossing) {
    const char *note = "";
    if (crossing->first_tie != NULL) {
        note =
            be_join(arena, crossing->wins_between_ties ? "within noise or winning" : "within noise",
                    " at ", say_range(arena, crossing->first_tie, crossing->last_tie));
    }
    for (size_t i = 0; i < series->count; i++) {
        const be_point *point = &series->points[i];
        for (size_t j = 0; point->best[BE_KERNEL_ALONE] == NULL && j < point->count; j++) {
            if (be_is_faulty(point->entries[j])) {
                return be_join(arena, note, "; ",
                               be_join(arena, "fails", " at ", be_say_size(arena, point->group)));
            }
        }
    }
    return note;
}

/* At the size from which the kernel alone wins, and at the largest. */
static const char *say_payoff(be_arena *arena, const be_series *series, be_charge charge,
                              const be_group *largest) {
    const be_group *first = be_find_crossing(series, BE_KERNEL_ALONE).wins;
    const be_group *const sizes[] = {first != NULL && first < largest ? first : NULL, largest};
    const char *all = "";
    for (size_t i = 0; be_has_copies(charge) && i < BE_COUNT(sizes); i++) {
        const be_measured *best =
            sizes[i] != NULL ? be_point_at(series, sizes[i])->best[charge] : NULL;
        const char *calls = best != NULL ? be_say_count(arena, be_payoff_calls(best)) : "";
        if (calls[0] != '\0') {
            all = be_join(arena, all, ", ",
                          be_join(arena, calls, " at ", be_say_size(arena, sizes[i])));
        }
    }
    return all;
}

static void add_row(const be_report *report, be_table *table, const be_series *series,
                    be_charge charge, const be_crossing *crossing) {
    be_arena *arena = report->arena;
    const be_measured *last = be_point_at(series, crossing->largest)->best[charge];
    const be_estimate speedup = be_charged_speedup(last, charge);
    const bool is_best_way = series->first == NULL;
    const char *note = say_note(arena, series, crossing);
    if (is_best_way) {
        note = be_join(arena, be_enclose(arena, "", be_say_way(arena, last), " at the largest"),
                       "; ", note);
    }
    /* A manuscript has no room for it, and the interval is there. */
    if (be_is_starred(last, charge) && !report->format->for_manuscript) {
        note = be_join(arena, note, "; ", "imprecise_total at the largest");
    }
    BE_ADD_ROW(table, is_best_way ? "best way" : be_say_variant(arena, series->first),
               is_best_way ? be_enclose(arena, "from ", be_charge_transfers[charge], " memory")
                           : be_say_charge(series->first, charge),
               be_say_crossing(arena, crossing),
               say_range(arena, crossing->smallest, crossing->largest),
               be_enclose(arena, "", be_say_factor(arena, speedup), be_upload_flag(last, charge)),
               be_say_interval(arena, speedup),
               say_payoff(arena, series, charge, crossing->largest), note);
}

/* Starts the table with its first row. */
static void add_rows(const be_report *report, be_table **table, const be_series *series) {
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        const be_crossing crossing = be_find_crossing(series, charge);
        if (crossing.kind == BE_CROSSING_UNMEASURED) {
            continue;
        }
        if (*table == NULL) {
            *table = be_add_table(report->document, columns, BE_COUNT(columns));
        }
        add_row(report, *table, series, charge, &crossing);
    }
}

void be_add_breakeven(const be_report *report, const be_case_scope *scope) {
    be_table *table = NULL;
    for (size_t i = 0; i < scope->series_count; i++) {
        if (be_is_challenger(report->analysis->baseline, &scope->series[i])) {
            add_rows(report, &table, &scope->series[i]);
        }
    }
    const be_series best_way = be_best_way(report->arena, scope);
    add_rows(report, &table, &best_way);
    if (table != NULL) {
        BE_SAY(report, BE_BLOCK_PARAGRAPH,
               "Against %s, along %s. \"A to B\": the variant loses at A, and wins at B and at "
               "every larger size compared. Calls to pay off: how many calls between one copy in "
               "and one copy out it takes to win at that size. %s",
               be_say_baseline(report->arena, report->analysis, scope),
               strchr(scope->record->size, 'x') == NULL ? "the sizes"
               : scope->square_axis                     ? "the square sizes, each named by its side"
                                                        : "all sizes in order of work",
               be_queue_note);
    }
}
