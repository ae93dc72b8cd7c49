/* Compact tables with a row for each size and a column for each variant. */
#include "report/views/view.h"

typedef enum { RATES, SPEEDUPS, PAYOFFS } grid_kind;

typedef struct {
    const be_report *report;
    grid_kind kind;
    be_charge charge;
    bool starred; /* some number so far */
} grid;

static const char *say_number(const grid *self, const be_measured *entry) {
    be_arena *arena = self->report->arena;
    return entry == NULL ? ""
           : self->kind == RATES
               ? be_say_number(arena, be_rate_of(self->report->scope, entry).value)
           : self->kind == SPEEDUPS ? be_say_ratio(arena, be_charged_speedup(entry, self->charge))
                                    : be_say_count(arena, be_payoff_calls(entry));
}

static bool has_number(const grid *self, const be_series *series) {
    for (size_t i = 0; i < series->count; i++) {
        if (!series->points[i].group->left_out &&
            say_number(self, series->points[i].best[self->charge])[0] != '\0') {
            return true;
        }
    }
    return false;
}

static const char *say_cell(grid *self, const be_point *point) {
    const be_measured *best = point != NULL ? point->best[self->charge] : NULL;
    const char *number = say_number(self, best);
    if (best == NULL || number[0] == '\0') {
        return point != NULL && point->fault != NULL ? be_outcome_name(point->fault) : "";
    }
    self->starred |= be_is_starred(best, self->charge);
    return be_join(self->report->arena, number, "", be_total_flag(best, self->charge));
}

/* Adds none if all its variants' cells would be empty. */
static void add_row(grid *self, be_view *view, const be_group *group, const be_series **shown,
                    size_t count) {
    be_arena *arena = self->report->arena;
    bool any = false;
    for (size_t i = 0; i < count && !any; i++) {
        any = say_cell(self, be_point_at(shown[i], group))[0] != '\0';
    }
    if (any) {
        const bool has_baseline = self->kind != RATES && group->baseline != NULL;
        be_number_cell(view, "size", be_say_size(arena, group));
        be_name_cell(view, "baseline", has_baseline ? be_say_case(arena, group->baseline) : "");
        for (size_t i = 0; i < count; i++) {
            be_number_cell(view, be_say_variant(arena, shown[i]->first),
                           say_cell(self, be_point_at(shown[i], group)));
        }
        be_end_row(view);
    }
}

/* As many tables as it takes to keep each within the page, with the sizes on the axis first. */
static void add_grid(const be_report *report, grid_kind kind, be_charge charge,
                     const char *caption) {
    const be_case_scope *scope = report->scope;
    grid self = {report, kind, charge, false};
    const be_series **shown =
        be_arena_allocate(report->arena, scope->series_count, sizeof(be_series *));
    size_t count = 0;
    for (size_t i = 0; i < scope->series_count; i++) {
        shown[count] = &scope->series[i];
        count += !shown[count]->left_out && has_number(&self, shown[count]);
    }
    if (count > 0) {
        be_add_text(report->document, BE_BLOCK_CAPTION, caption);
    }
    for (size_t first = 0, most = report->format->grid_columns; first < count; first += most) {
        be_view view = {.document = report->document};
        const size_t columns = count - first < most ? count - first : most;
        for (int on_axis = 1; on_axis >= 0; on_axis--) {
            for (size_t i = 0; i < scope->group_count; i++) {
                if (scope->groups[i].on_axis == on_axis && !scope->groups[i].left_out) {
                    add_row(&self, &view, &scope->groups[i], shown + first, columns);
                }
            }
        }
    }
    if (self.starred) {
        be_add_text(report->document, BE_BLOCK_PARAGRAPH, be_total_flag_note);
    }
}

void be_add_throughput_grid(const be_report *report) {
    add_grid(report, RATES, BE_KERNEL_ALONE,
             be_arena_format(report->arena,
                             "%s without transfers, with each variant's best parameters:",
                             report->scope->rate_unit));
}

void be_add_speedup_grids(const be_report *report) {
    const char *baseline = be_say_baseline(report->arena, report->analysis, report->scope);
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        add_grid(report, SPEEDUPS, charge,
                 be_arena_format(report->arena, "Speedup over %s, %s:", baseline,
                                 be_charge_name(report->scope->record, charge)));
    }
}

void be_add_payoff_grids(const be_report *report) {
    for (be_charge charge = BE_WITH_PINNED; charge < BE_CHARGE_COUNT; charge++) {
        add_grid(report, PAYOFFS, charge,
                 be_arena_format(report->arena,
                                 "Calls between one copy in and one copy out that it takes to beat "
                                 "the baseline, %s; none where the kernel alone does not win:",
                                 be_charge_name(report->scope->record, charge)));
    }
}
