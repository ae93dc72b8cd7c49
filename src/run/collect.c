/* Joins the plan and the ledger into results. */
#include <math.h>

#include "lib/median.h"
#include "model/catalog.h"
#include "run/runner.h"
#include "run/standing.h"

/* The built-in workloads need all their operands. Of a user's, whose counts may be generous, we
 * know only that its outputs must be written; and not even that where it judges them itself. */
static double least_bytes(const be_plan *plan, const be_workload *workload,
                          const be_layout *layout) {
    if (!be_has_own_workload(plan)) {
        return layout->bytes;
    }
    double bytes = 0;
    for (size_t i = 0; workload->compare == NULL && i < layout->operand_count; i++) {
        const be_operand *operand = &workload->operands[i];
        bytes += operand->access == BE_OUT && be_is_result(operand) ? layout->operands[i].bytes : 0;
    }
    return fmin(bytes, layout->bytes);
}

static void describe_size(const be_plan *plan, const be_size *size, be_arena *text,
                          be_record *record) {
    const be_workload *workload = be_size_workload(plan, size);
    const size_t *dims = size->dims;
    const size_t count = be_dim_count(workload);
    double volume = 1;
    for (size_t i = 0; i < count; i++) {
        volume *= (double)dims[i];
    }
    be_layout layout;
    be_lay_out(workload, dims, &layout);
    record->type = be_type_name(plan, size->real);
    record->data = plan->data.items[size->data].name;
    record->workload = plan->workload->name;
    record->own_workload = be_has_own_workload(plan);
    record->size = be_size_text(text, plan->workload, dims);
    record->square = be_size_is_square(plan->workload, dims);
    record->extent = record->square ? (double)dims[0] : pow(volume, 1 / (double)count);
    record->flops = layout.flops;
    record->bytes = layout.bytes;
    record->items = layout.items;
    record->item_name = workload->item_name != NULL ? workload->item_name : "";
    record->least_bytes = least_bytes(plan, workload, &layout);
    record->footprint_bytes = layout.footprint_bytes;
}

static void describe_case(const be_plan *plan, const be_case *which, be_record *record) {
    const be_setting *setting = &plan->settings.items[which->setting];
    const be_variant_info *info = &setting->entry->info;
    const bool gpu = be_backend_is_gpu(info->backend);
    record->id = which->id;
    record->variant = info->name;
    record->label = setting->entry->label;
    record->params = setting->params;
    record->threads = (uint32_t)setting->threads;
    record->device = gpu ? "gpu" : "cpu";
    record->backend = be_backends[info->backend].name;
    record->precision = be_precision_names[be_entry_precision(plan, setting->entry,
                                                              &plan->sizes.items[which->size])];
    record->tolerance = setting->entry->tolerance;
    record->host_operands = info->host_operands;
    record->unit = be_unit_names[info->unit];
    record->cache = be_cache_names[which->cold];
    record->transfers = gpu ? be_transfers_names[which->transfers] : "";
    if (setting->entry->command != NULL) {
        record->backend = be_command_backend;
        record->timing = setting->entry->command->timer.match != NULL ? "own" : "process";
        record->precision = record->unit = record->transfers = "";
        record->unverified = plan->verify.is_none;
    }
}

static const char *throttle_text(uint32_t reasons) {
    static const char *const texts[] = {
        "",         "power",          "thermal",          "power thermal",
        "hardware", "power hardware", "thermal hardware", "power thermal hardware"};
    return texts[reasons % BE_COUNT(texts)];
}

/* Adds the trials before this one, and then itself. */
static void add_trials(const be_trial *trial, be_record *record, uint32_t *throttle) {
    if (trial->earlier != NULL) {
        add_trials(trial->earlier, record, throttle);
    }
    const be_outcome *outcome = &trial->outcome;
    const bool is_first = trial->earlier == NULL;
    record->batch = outcome->batch > record->batch ? outcome->batch : record->batch;
    /* A sum needs each of its terms, however small its output. */
    const double summed_bytes = fmin(outcome->most_terms * sizeof(float), record->bytes);
    record->least_bytes = fmax(record->least_bytes, summed_bytes);
    record->shared_card |= outcome->shared_card != 0;
    record->threads_seen = is_first ? outcome->threads_seen : record->threads_seen;
    record->restored |= outcome->restored != 0;
    if (record->transfers[0] != '\0' && (is_first || outcome->by_wall)) {
        record->timing = outcome->by_wall ? "wall" : "events";
    }
    *throttle |= outcome->throttle;
}

/* Likewise. Which trials are left out depends on the machine's state, and never on their times. */
static void add_samples(const be_standing *standing, const be_trial *trial, bool only_quiet,
                        be_results *results, be_record *record) {
    if (trial->earlier != NULL) {
        add_samples(standing, trial->earlier, only_quiet, results, record);
    }
    const bool disturbed = be_was_disturbed(standing, trial);
    if (disturbed && only_quiet) {
        return;
    }
    record->trials++;
    record->disturbed |= disturbed;
    for (size_t i = 0; i < trial->outcome.sample_count; i++) {
        be_sample sample = trial->samples[i];
        sample.row = (uint32_t)results->cases.count;
        sample.trial = (uint16_t)trial->number;
        BE_PUSH(results->samples, sample);
    }
}

/* Of the double at `offset` in each trial's outcome. A mean needs every trial to have a value. A
 * typical value leaves out the same trials as the samples do, while an extreme is of them all. */
static double fold_trials(const be_standing *standing, const be_trial *latest, bool only_quiet,
                          size_t offset, be_fold fold) {
    const bool is_typical = fold == BE_MEAN || fold == BE_MEDIAN;
    BE_LIST(double) values = {0};
    double sum = 0;
    for (const be_trial *trial = latest; trial != NULL; trial = trial->earlier) {
        if (is_typical && only_quiet && be_was_disturbed(standing, trial)) {
            continue;
        }
        const double value = *(const double *)((const char *)&trial->outcome + offset);
        sum += value;
        if (!isnan(value)) {
            BE_PUSH(values, value);
        }
    }
    if (values.count == 0) {
        return NAN;
    }
    const double median = be_median_of(values.items, values.count).median; /* which sorts them */
    const double folded[] = {[BE_LEAST] = values.items[0],
                             [BE_MOST] = values.items[values.count - 1],
                             [BE_MEAN] = sum / (double)values.count,
                             [BE_MEDIAN] = median};
    free(values.items);
    return folded[fold];
}

static void add_trace(const be_trial *traced, be_results *results, be_record *record) {
    if (traced == NULL || traced->outcome.status != BE_CASE_OK) {
        return;
    }
    be_trace trace = be_read_trace(&results->text, traced->reason);
    record->device_s = trace.device_s;
    record->launches = trace.launches;
    record->setup_upload_bytes = trace.setup_upload_bytes;
    record->no_counters = trace.no_counters;
    be_add_rows_of_case(&results->traces, (uint32_t)results->cases.count, trace.rows);
    be_trace_rows_free(&trace.rows);
}

static void add_outcome(const be_plan *plan, const be_standing *standing, const be_trial *deciding,
                        be_results *results, be_record *record) {
    record->status = deciding->outcome.status;
    record->reason = be_arena_text(&results->text, deciding->reason);
    record->registers = deciding->outcome.registers;
    record->shared_bytes = deciding->outcome.shared_bytes;
    record->occupancy = deciding->outcome.occupancy;
    if (standing->need == BE_STOPPED) {
        record->status = BE_CASE_SKIPPED;
        record->reason = "stopped early by `tune`, as clearly slower than the best setting";
    } else if (record->status == BE_CASE_OK) {
        uint32_t throttle = 0;
        const bool only_quiet = be_has_quiet_trials(plan, standing);
        record->first_sample = results->samples.count;
        add_samples(standing, deciding, only_quiet, results, record);
        record->sample_count = results->samples.count - record->first_sample;
        add_trials(deciding, record, &throttle);
        record->throttle = throttle_text(throttle);
#define COLUMN(...)
#define MEASURED(name, fold, ...)                                                                  \
    record->name = fold_trials(standing, deciding, only_quiet, offsetof(be_outcome, name), fold);
#include "model/case_columns.def"
        add_trace(standing->history.trace, results, record);
        record->tuned = standing->competes;
    }
}

be_results be_collect_results(const be_plan *plan, const be_facts *facts, const be_ledger *ledger) {
    be_results results = {.name = plan->name,
                          .title = plan->title,
                          .sweep = plan->text,
                          .baseline = plan->baseline,
                          .precision = plan->precision,
                          .trials = (uint32_t)plan->trials,
                          .shard = (uint32_t)plan->shard,
                          .shards = (uint32_t)plan->shards};
    BE_APPEND(results.environment, *facts);
    BE_APPEND(results.sources, plan->sources);
    BE_APPEND(results.figures, plan->figures);
    BE_APPEND(results.claims, plan->claims);
    be_standing *standings = be_find_standings(plan, ledger);
    be_record sized = be_record_empty();
    for (size_t i = 0; i < plan->cases.count; i++) {
        const be_case *which = &plan->cases.items[i];
        const be_standing *standing = &standings[i];
        const be_trial *deciding = standing->need == BE_STOPPED
                                       ? standing->history.screening
                                       : be_deciding_trial(standing->history);
        if (i == 0 || which[-1].size != which->size) {
            describe_size(plan, &plan->sizes.items[which->size], &results.text, &sized);
        }
        results.partial |= be_is_unfinished(standing);
        if (deciding != NULL) {
            be_record record = sized;
            describe_case(plan, which, &record);
            add_outcome(plan, standing, deciding, &results, &record);
            BE_PUSH(results.cases, record);
        }
    }
    free(standings);
    return results;
}
