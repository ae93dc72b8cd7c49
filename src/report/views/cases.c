/* The tables that list timed cases: all of them, the best of each, and what they cost. */
#include <math.h>
#include <string.h>

#include "report/views/methods.h"
#include "report/views/view.h"

typedef struct {
    const be_column *columns;
    size_t column_count;
    bool (*wanted)(const be_measured *entry);
    void (*add_row)(be_table *table, be_arena *arena, const be_case_scope *scope,
                    const be_measured *entry);
} listing;

/* By size, then in the sweep's order. Returns whether there was any row. */
static bool add_listing(const be_report *report, const be_case_scope *scope, const listing *kind) {
    be_table *table = NULL;
    for (size_t i = 0; i < scope->group_count; i++) {
        for (size_t j = 0; j < scope->groups[i].count; j++) {
            const be_measured *entry = scope->groups[i].entries[j];
            if (be_has_value(entry->time) && (kind->wanted == NULL || kind->wanted(entry))) {
                if (table == NULL) {
                    table = be_add_table(report->document, kind->columns, kind->column_count);
                }
                kind->add_row(table, report->arena, scope, entry);
            }
        }
    }
    return table != NULL;
}

static const char *say_reach(be_arena *arena, const be_measured *entry) {
    const double reach = be_estimate_reach(entry->time);
    return reach >= 10 ? ">999%" : be_say_percent(arena, reach);
}

static void add_case_row(be_table *table, be_arena *arena, const be_case_scope *scope,
                         const be_measured *entry) {
    const be_record *record = entry->record;
    const be_measured *baseline = entry->group->baseline;
    const char *flag = be_upload_flag(entry, BE_WITH_PINNED);
    BE_ADD_ROW(table, record->size, be_say_variant(arena, entry), record->params,
               be_say_seconds(arena, entry->time.value), say_reach(arena, entry),
               be_say_number(arena, be_rate_of(scope, entry).value),
               be_say_percent(arena, entry->roofline),
               isfinite(record->error) ? be_arena_format(arena, "%.1e", record->error) : "",
               baseline != NULL ? be_say_case(arena, baseline) : "",
               be_say_factor(arena, entry->speedup),
               entry != baseline ? be_say_interval(arena, entry->speedup) : "",
               be_say_seconds(arena, entry->latency.value),
               be_has_value(entry->total) ? record->transfers : "",
               be_enclose(arena, "", be_say_seconds(arena, entry->total.value), flag),
               be_enclose(arena, "", be_say_factor(arena, entry->speedup_total), flag),
               be_say_marks(arena, entry));
}

static void add_key(const be_report *report, const be_case_scope *scope) {
    bool used[BE_MARK_COUNT] = {false};
    bool any_latency = false;
    for (size_t i = 0; i < scope->group_count; i++) {
        for (size_t j = 0; j < scope->groups[i].count; j++) {
            any_latency |= be_has_value(scope->groups[i].entries[j]->latency);
            for (size_t mark = 0; mark < BE_MARK_COUNT; mark++) {
                used[mark] |= scope->groups[i].entries[j]->marks[mark];
            }
        }
    }
    BE_SAY(report, BE_BLOCK_ITEM,
           "time and speedup leave out transfers%s; total is copy in, call and copy out. "
           "+/- is half the width of the time's 95%% interval.%s",
           used[BE_MARK_OWN_COPIES] ? ", unless marked own_copies" : "",
           any_latency ? " One call includes its launch and the wait for it." : "");
    for (size_t mark = 0; mark < BE_MARK_COUNT; mark++) {
        if (used[mark]) {
            BE_SAY(report, BE_BLOCK_ITEM, "%s: %s.", be_marks[mark].name, be_marks[mark].meaning);
        }
    }
}

/* Cases that differ only in their transfers share a row. */
static const be_measured *fastest_twin(const be_measured *entry, be_charge charge) {
    const be_measured *fastest = NULL;
    for (size_t i = 0; i < entry->group->count; i++) {
        const be_measured *other = entry->group->entries[i];
        if (strcmp(other->record->variant, entry->record->variant) == 0 &&
            strcmp(other->record->params, entry->record->params) == 0) {
            fastest = be_faster(fastest, other, charge);
        }
    }
    return fastest;
}

static bool speaks_for_twins(const be_measured *entry) {
    return fastest_twin(entry, BE_KERNEL_ALONE) == entry;
}

static const char *say_total(be_arena *arena, const be_measured *entry, be_charge charge) {
    const be_measured *twin = fastest_twin(entry, charge);
    return twin != NULL ? be_join(arena, be_say_seconds(arena, twin->total.value), "",
                                  be_total_flag(twin, charge))
                        : "";
}

static void add_short_row(be_table *table, be_arena *arena, const be_case_scope *scope,
                          const be_measured *entry) {
    BE_ADD_ROW(table, be_say_size(arena, entry->group), be_say_variant(arena, entry),
               entry->swept ? entry->record->params : "", be_say_seconds(arena, entry->time.value),
               be_say_number(arena, be_rate_of(scope, entry).value),
               be_say_factor(arena, entry->speedup),
               entry != entry->group->baseline ? be_say_interval(arena, entry->speedup) : "",
               say_total(arena, entry, BE_WITH_PINNED), say_total(arena, entry, BE_WITH_PAGEABLE),
               say_total(arena, entry, BE_WITH_STAGED));
}

static bool has_imprecise_total(const be_case_scope *scope) {
    bool any = false;
    for (size_t i = 0; i < scope->group_count; i++) {
        for (size_t j = 0; j < scope->groups[i].count; j++) {
            any |= scope->groups[i].entries[j]->marks[BE_MARK_IMPRECISE_TOTAL];
        }
    }
    return any;
}

static void add_short_cases(const be_report *report, const be_case_scope *scope) {
    const be_column columns[] = {
        {"size", BE_COLUMN_NUMBER},
        {"variant", BE_COLUMN_NAME},
        {"params", BE_COLUMN_NAME},
        {"time", BE_COLUMN_NUMBER},
        {scope->rate_unit, BE_COLUMN_NUMBER},
        {"speedup", BE_COLUMN_NUMBER},
        {"95% interval", BE_COLUMN_NUMBER},
        {"total, pinned", BE_COLUMN_NUMBER},
        {"total, pageable", BE_COLUMN_NUMBER},
        {"total, staged", BE_COLUMN_NUMBER},
    };
    if (add_listing(report, scope,
                    &(listing){columns, BE_COUNT(columns), speaks_for_twins, add_short_row})) {
        BE_SAY(report, BE_BLOCK_PARAGRAPH,
               "Speedups are over %s. Only a total includes the copies to and from the GPU.%s",
               be_say_baseline(report->arena, report->analysis, scope),
               be_enclose(report->arena, " ", has_imprecise_total(scope) ? be_total_flag_note : "",
                          ""));
    }
}

void be_add_cases(const be_report *report, const be_case_scope *scope) {
    if (report->format->for_manuscript) {
        add_short_cases(report, scope);
        return;
    }
    const be_column columns[] = {
        {"size", BE_COLUMN_NUMBER},          {"variant", BE_COLUMN_NAME},
        {"params", BE_COLUMN_NAME},          {"time", BE_COLUMN_NUMBER},
        {"+/-", BE_COLUMN_NUMBER},           {scope->rate_unit, BE_COLUMN_NUMBER},
        {"of roof", BE_COLUMN_NUMBER},       {"error", BE_COLUMN_NUMBER},
        {"baseline", BE_COLUMN_NAME},        {"speedup", BE_COLUMN_NUMBER},
        {"95% interval", BE_COLUMN_NUMBER},  {"one call", BE_COLUMN_NUMBER},
        {"transfers", BE_COLUMN_NAME},       {"total", BE_COLUMN_NUMBER},
        {"total speedup", BE_COLUMN_NUMBER}, {"marks", BE_COLUMN_PROSE},
    };
    if (add_listing(report, scope, &(listing){columns, BE_COUNT(columns), NULL, add_case_row})) {
        add_key(report, scope);
    }
}

static bool is_best_of_several(const be_measured *entry) {
    return entry->best && entry->swept;
}

static void add_best_row(be_table *table, be_arena *arena, const be_case_scope *scope,
                         const be_measured *best) {
    const be_point *point = be_point_at(be_series_of(scope, best), best->group);
    const be_measured *second = NULL;
    size_t tried = 0;
    for (size_t i = 0; i < point->count; i++) {
        const be_record *record = point->entries[i]->record;
        tried += strcmp(record->transfers, best->record->transfers) == 0;
        if (strcmp(record->params, best->record->params) != 0) {
            second = be_faster(second, point->entries[i], BE_KERNEL_ALONE);
        }
    }
    const be_estimate lead =
        second != NULL ? be_speedup_over(second, best, BE_KERNEL_ALONE) : be_no_estimate();
    const bool close = second != NULL && be_contest_of(lead) != BE_WINS;
    BE_ADD_ROW(table, best->record->size, be_say_variant(arena, best), best->record->params,
               be_say_seconds(arena, best->time.value), say_reach(arena, best),
               be_say_number(arena, be_rate_of(scope, best).value),
               be_say_count(arena, (double)tried), second != NULL ? second->record->params : "",
               be_is_too_uncertain(lead) ? be_too_uncertain : be_say_percent(arena, lead.value - 1),
               be_join(arena, close ? "lead within noise" : "", "; ",
                       best->record->tuned ? "finalist, measured afresh" : ""));
}

void be_add_best(const be_report *report, const be_case_scope *scope) {
    const be_column columns[] = {
        {"size", BE_COLUMN_NUMBER},      {"variant", BE_COLUMN_NAME},
        {"best params", BE_COLUMN_NAME}, {"time", BE_COLUMN_NUMBER},
        {"+/-", BE_COLUMN_NUMBER},       {scope->rate_unit, BE_COLUMN_NUMBER},
        {"out of", BE_COLUMN_NUMBER},    {"runner-up", BE_COLUMN_NAME},
        {"slower by", BE_COLUMN_NUMBER}, {"note", BE_COLUMN_PROSE},
    };
    add_listing(report, scope,
                &(listing){columns, BE_COUNT(columns), is_best_of_several, add_best_row});
}

static void add_setup_row(be_table *table, be_arena *arena, const be_case_scope *scope,
                          const be_measured *entry) {
    (void)scope;
    const be_record *record = entry->record;
    BE_ADD_ROW(table, record->size, be_say_variant(arena, entry), record->params,
               be_has_value(entry->total) ? record->transfers : "",
               be_say_seconds(arena, record->setup_s), be_say_seconds(arena, entry->time.value),
               be_say_number(arena, record->setup_s / entry->time.value),
               record->setup_upload_bytes > 0
                   ? be_say_amount(arena, record->setup_upload_bytes, "B")
                   : "");
}

void be_add_setup(const be_report *report, const be_case_scope *scope) {
    static const be_column columns[] = {
        {"size", BE_COLUMN_NUMBER},
        {"variant", BE_COLUMN_NAME},
        {"params", BE_COLUMN_NAME},
        {"transfers", BE_COLUMN_NAME},
        {"set-up", BE_COLUMN_NUMBER},
        {"one call", BE_COLUMN_NUMBER},
        {"set-up in calls", BE_COLUMN_NUMBER},
        {"copied to the GPU", BE_COLUMN_NUMBER},
    };
    if (add_listing(report, scope,
                    &(listing){columns, BE_COUNT(columns), be_was_set_up, add_setup_row})) {
        BE_SAY(report, BE_BLOCK_PARAGRAPH, "%s",
               "Work that a variant does once for its inputs, such as a plan or a change of "
               "format. No other time, speedup or break-even size includes it.");
    }
}

static bool has_hardware_news(const be_measured *entry) {
    return entry->record->joules > 0 || entry->record->registers > 0 ||
           entry->marks[BE_MARK_THROTTLED];
}

static void add_hardware_row(be_table *table, be_arena *arena, const be_case_scope *scope,
                             const be_measured *entry) {
    (void)scope;
    const be_record *record = entry->record;
    const double joules = record->joules > 0 ? record->joules : NAN;
    BE_ADD_ROW(table, record->size, be_say_variant(arena, entry), record->params, record->transfers,
               be_say_count(arena, record->clock_mhz), record->throttle,
               be_say_number(arena, joules),
               record->flops > 0 ? be_say_number(arena, record->flops / 1e9 / joules) : "",
               be_say_count(arena, record->registers), be_say_count(arena, record->shared_bytes),
               be_say_percent(arena, record->occupancy));
}

void be_add_hardware(const be_report *report, const be_case_scope *scope) {
    static const be_column columns[] = {
        {"size", BE_COLUMN_NUMBER},
        {"variant", BE_COLUMN_NAME},
        {"params", BE_COLUMN_NAME},
        {"transfers", BE_COLUMN_NAME},
        {"lowest MHz", BE_COLUMN_NUMBER},
        {"throttled by", BE_COLUMN_NAME},
        {"joules per call", BE_COLUMN_NUMBER},
        {"GFLOP/J", BE_COLUMN_NUMBER},
        {"registers", BE_COLUMN_NUMBER},
        {"shared bytes", BE_COLUMN_NUMBER},
        {"occupancy", BE_COLUMN_NUMBER},
    };
    add_listing(report, scope,
                &(listing){columns, BE_COUNT(columns), has_hardware_news, add_hardware_row});
}
