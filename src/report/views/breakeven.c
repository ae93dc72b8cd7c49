/* The break-even table: a row for each GPU variant and each way to charge for transfers. */
#include <string.h>

#include "analysis/best_way.h"
#include "report/views/view.h"

static const char *say_range(be_arena *arena, const be_group *from, const be_group *to) {
    return be_join(arena, be_say_size(arena, from), " to ",
                   from != to ? be_say_size(arena, to) : "");
}

/* What the bracket alone would hide: ties, and the first size at which the variant fails. */
static const char *say_note(be_arena *arena, const be_series *series, const be_crossing *crossing) {
    const char *fails = "";
    for (size_t i = 0; i < series->count && fails[0] == '\0'; i++) {
        fails = series->points[i].fault != NULL ? be_say_size(arena, series->points[i].group) : "";
    }
    const char *ties = crossing->first_tie != NULL
                           ? say_range(arena, crossing->first_tie, crossing->last_tie)
                           : "";
    const char *start =
        crossing->wins_between_ties ? "within noise or winning at " : "within noise at ";
    return be_join(arena, be_enclose(arena, start, ties, ""), "; ",
                   be_enclose(arena, "fails at ", fails, ""));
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

static void add_rows(const be_report *report, be_view *view, const be_series *series) {
    be_arena *arena = report->arena;
    const bool is_best_way = series->first == NULL;
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        const be_crossing crossing = be_find_crossing(series, charge);
        if (crossing.kind == BE_CROSSING_UNMEASURED) {
            continue;
        }
        const be_measured *last = be_point_at(series, crossing.largest)->best[charge];
        const be_estimate speedup = be_charged_speedup(last, charge);
        const char *way = is_best_way ? be_say_way(arena, last) : "";
        /* A manuscript has no room for it, and the interval is there. */
        const bool starred = be_is_starred(last, charge) && !report->format->for_manuscript;
        be_name_cell(view, "variant",
                     is_best_way ? "best way" : be_say_variant(arena, series->first));
        be_name_cell(view, "timed",
                     is_best_way
                         ? be_enclose(arena, "from ", be_charge_transfers[charge], " memory")
                         : be_say_charge(series->first, charge));
        be_name_cell(view, "break-even", be_say_crossing(arena, &crossing));
        be_name_cell(view, "sizes compared", say_range(arena, crossing.smallest, crossing.largest));
        be_number_cell(
            view, "speedup at the largest",
            be_enclose(arena, "", be_say_factor(arena, speedup), be_upload_flag(last, charge)));
        be_number_cell(view, "95% interval", be_say_interval(arena, speedup));
        be_name_cell(view, "calls to pay off", say_payoff(arena, series, charge, crossing.largest));
        be_prose_cell(view, "note",
                      BE_JOIN(arena, "; ", be_enclose(arena, "", way, " at the largest"),
                              say_note(arena, series, &crossing),
                              starred ? "imprecise_total at the largest" : ""));
        be_end_row(view);
    }
}

void be_add_breakeven(const be_report *report) {
    const be_case_scope *scope = report->scope;
    be_view view = {.document = report->document};
    for (size_t i = 0; i < scope->series_count; i++) {
        if (!scope->series[i].left_out &&
            be_is_challenger(report->analysis->baseline, &scope->series[i])) {
            add_rows(report, &view, &scope->series[i]);
        }
    }
    const be_series best_way = be_best_way(report->arena, scope);
    if (!report->analysis->picks_variants) {
        add_rows(report, &view, &best_way);
    }
    if (view.table != NULL) {
        BE_SAY(report, BE_BLOCK_PARAGRAPH,
               "Against %s, along %s. \"A to B\": the variant loses at A, and wins at B and at "
               "every larger size compared.%s",
               be_say_baseline(report->arena, report->analysis, scope),
               strchr(scope->record->size, 'x') == NULL ? "the sizes"
               : scope->square_axis                     ? "the square sizes, each named by its side"
                                                        : "all sizes in order of work",
               be_is_program(scope->record)
                   ? ""
                   : be_join(report->arena,
                             " Calls to pay off: how many calls between one copy in "
                             "and one copy out it takes to win at that size.",
                             " ", be_queue_note));
    }
}
