/* Where a call spends its time on the GPU: for each variant, at its largest size. */
#include <math.h>
#include <string.h>

#include "report/views/view.h"

static const be_column columns[] = {
    {"variant", BE_COLUMN_NAME}, {"size", BE_COLUMN_NUMBER}, {"what", BE_COLUMN_NAME},
    {"count", BE_COLUMN_NUMBER}, {"time", BE_COLUMN_NUMBER}, {"of the call", BE_COLUMN_NUMBER},
    {"grid", BE_COLUMN_NAME},    {"block", BE_COLUMN_NAME},  {"registers", BE_COLUMN_NUMBER},
};

static const be_measured *largest_traced(const be_series *series) {
    for (size_t i = series->count; i-- > 0;) {
        const be_measured *best = series->points[i].best[BE_KERNEL_ALONE];
        if (best != NULL && best->record->activity_count > 0) {
            return best;
        }
    }
    return NULL;
}

static bool is_alike(const be_activity *a, const be_activity *b) {
    return a->kind == b->kind && strcmp(a->name, b->name) == 0 && strcmp(a->grid, b->grid) == 0 &&
           strcmp(a->block, b->block) == 0;
}

static void add_row(const be_report *report, be_table *table, const be_measured *entry,
                    const be_activity *like, size_t count, double seconds) {
    be_arena *arena = report->arena;
    const bool is_named = like->kind == BE_ACTIVITY_KERNEL;
    BE_ADD_ROW(table, be_say_case(arena, entry), entry->record->size,
               is_named ? like->name : be_activity_kind_names[like->kind],
               be_say_count(arena, (double)count), be_say_seconds(arena, seconds),
               be_say_percent(arena, seconds / entry->time.value), like->grid, like->block,
               be_say_count(arena, like->registers));
}

static void add_case(const be_report *report, be_table *table, const be_measured *entry) {
    const be_record *record = entry->record;
    const be_activity *all = report->analysis->results->activities.items + record->first_activity;
    size_t launches = 0;
    double bus_s = 0;
    for (size_t i = 0; i < record->activity_count; i++) {
        size_t count = 0;
        double seconds = 0;
        bool is_first = true;
        for (size_t j = 0; j < record->activity_count; j++) {
            is_first &= j >= i || !is_alike(&all[i], &all[j]);
            count += is_alike(&all[i], &all[j]);
            seconds += is_alike(&all[i], &all[j]) ? all[j].seconds : 0;
        }
        if (is_first) {
            add_row(report, table, entry, &all[i], count, seconds);
        }
        launches += all[i].kind == BE_ACTIVITY_KERNEL;
        bus_s += be_crosses_bus(all[i].kind) ? all[i].seconds : 0;
    }
    be_activity rest = {.name = "(later launches, not listed)", .grid = "", .block = ""};
    if (launches < record->launches) {
        add_row(report, table, entry, &rest, record->launches - launches, NAN);
    } else if (entry->time.value > record->device_s + bus_s) {
        rest.name = "(the runtime, the host and gaps)";
        add_row(report, table, entry, &rest, 0, entry->time.value - record->device_s - bus_s);
    }
}

void be_add_launches(const be_report *report, const be_case_scope *scope) {
    be_table *table = NULL;
    for (size_t i = 0; i < scope->series_count; i++) {
        const be_measured *entry = largest_traced(&scope->series[i]);
        /* One kernel that events have timed has nothing to break down. */
        if (entry != NULL &&
            (entry->record->activity_count > 1 || strcmp(entry->record->timing, "wall") == 0)) {
            table =
                table != NULL ? table : be_add_table(report->document, columns, BE_COUNT(columns));
            add_case(report, table, entry);
        }
    }
    if (table != NULL) {
        BE_SAY(
            report, BE_BLOCK_PARAGRAPH, "%s",
            "One call of each variant at its largest size, as the card timed it in a pass of its "
            "own. Work that overlaps can add up to more than the call.");
    }
}
