/* What holds of the overview's rows together. */
#include "analysis/matches.h"

#include <math.h>
#include <stdlib.h>

#include "lib/median.h"

typedef struct {
    double median, least, most, ones;
} statistics;

/* All are NAN if any number is. */
static statistics statistics_of(double *numbers, size_t count) {
    double ones = 0;
    for (size_t i = 0; i < count; i++) {
        ones += isnan(numbers[i]) ? NAN : (double)(numbers[i] == 1);
    }
    if (count == 0 || isnan(ones)) {
        return (statistics){NAN, NAN, NAN, NAN};
    }
    const double median = be_median_of(numbers, count).median;
    return (statistics){median, numbers[0], numbers[count - 1], ones};
}

/* `values` has an item for each row. */
static be_overall overall_of(const be_overview *overview, const be_estimate *values) {
    double *middles = be_allocate(3 * overview->count, sizeof *middles);
    double *lows = middles + overview->count;
    double *highs = lows + overview->count;
    be_overall all = {0};
    be_mean mean = {0};
    for (size_t i = 0; i < overview->count; i++) {
        if (be_has_value(values[i])) {
            const bool is_first = all.count == 0;
            all.least_row =
                is_first || values[i].value < values[all.least_row].value ? i : all.least_row;
            all.most_row =
                is_first || values[i].value > values[all.most_row].value ? i : all.most_row;
            be_mean_add(&mean, values[i]);
            middles[all.count] = values[i].value;
            lows[all.count] = values[i].low;
            highs[all.count++] = values[i].high;
        }
    }
    const size_t count = overview->spans_machines ? 0 : all.count;
    const statistics middle = statistics_of(middles, count);
    const statistics low = statistics_of(lows, count);
    const statistics high = statistics_of(highs, count);
    free(middles);
    all.mean = count > 0 ? be_mean_of(mean) : be_no_estimate();
    all.median = (be_estimate){middle.median, low.median, high.median};
    all.least = (be_estimate){middle.least, low.least, high.least};
    all.most = (be_estimate){middle.most, low.most, high.most};
    all.ones = (be_estimate){middle.ones, high.ones, low.ones};
    return all;
}

/* Of one member of the rows, which `first` is in the first row. */
static be_overall of_member(const be_overview *overview, be_estimate *first, bool is_ratio) {
    be_estimate *values = be_allocate(overview->count, sizeof *values);
    const size_t offset = (size_t)((char *)first - (char *)overview->rows);
    for (size_t i = 0; i < overview->count; i++) {
        be_estimate *member = (void *)((char *)&overview->rows[i] + offset);
        values[i] = *member;
        *member = is_ratio ? be_reportable(*member) : *member;
    }
    be_overall all = overall_of(overview, values);
    free(values);
    be_estimate *const parts[] = {&all.mean, &all.median, &all.least, &all.most};
    for (size_t i = 0; is_ratio && i < BE_COUNT(parts); i++) {
        *parts[i] = be_reportable(*parts[i]);
    }
    return all;
}

/* Threads take a core each before any core gets two. */
static be_overall of_processors(const be_overview *overview, bool are_cores) {
    be_estimate *values = be_allocate(overview->count, sizeof *values);
    for (size_t i = 0; i < overview->count; i++) {
        const be_measured *cpu = overview->rows[i].group->best_cpu;
        values[i] = be_no_estimate();
        if (cpu != NULL && be_threads_used(cpu->record) > 0) {
            const double threads = be_threads_used(cpu->record);
            const double cores = be_machine_number(cpu->machine, "cpu_cores");
            values[i].value = !are_cores || threads < cores ? threads : cores;
        }
    }
    const be_overall all = overall_of(overview, values);
    free(values);
    return all;
}

void be_take_overall(be_overview *overview) {
    be_overview_row *const rows = overview->rows;
    for (be_overview_row *row = rows; row < rows + overview->count; row++) {
        for (const be_overview_row *other = rows; other < row; other++) {
            overview->spans_machines |= !be_same_hardware(row->group->entries[0]->machine,
                                                          other->group->entries[0]->machine);
        }
        row->tensor_split.efficiency = be_reportable(row->tensor_split.efficiency);
    }
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        overview->overall[which] = of_member(overview, &rows->matches[which].speedup, true);
    }
    overview->split_speedup = of_member(overview, &rows->split.speedup, true);
    overview->ceilings = of_member(overview, &rows->split.ceilings, true);
    overview->efficiency = of_member(overview, &rows->split.efficiency, true);
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        overview->calls[charge] = of_member(overview, &rows->calls[charge], false);
        overview->calls_for_copies[charge] =
            of_member(overview, &rows->calls_for_copies[charge], false);
    }
    overview->threads = of_processors(overview, false);
    overview->cores = of_processors(overview, true);
}

bool be_is_shown(const be_overview *overview, be_match which) {
    bool is_news = false;
    for (size_t i = 0; i < overview->count; i++) {
        const be_match_result *match = &overview->rows[i].matches[which];
        is_news |= match->first != NULL && !match->is_repeat;
    }
    return is_news && be_match_names[which].column != NULL;
}
