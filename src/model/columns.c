/* A row for each column of each table, and the rules for defaults that follow from other columns.
 */
#include "model/columns.h"

#include <math.h>
#include <string.h>

#include "support/text.h"

/* Files without `backend` had only these two built-ins with back ends of their own. */
static void backend_by_name(const be_results *results, be_record *record) {
    (void)results;
    if (strcmp(record->device, "gpu") == 0) {
        record->backend = strcmp(record->variant, "openmp_target") == 0 ? "offload" : "cuda";
    } else {
        record->backend = strcmp(record->variant, "openblas") == 0 ? "openblas" : "openmp";
    }
}

static void own_workload_by_sources(const be_results *results, be_record *record) {
    record->own_workload = results->cases.items->own_workload;
    for (size_t i = 0; record == results->cases.items && i < results->sources.count; i++) {
        record->own_workload |= be_find_word(results->sources.items[i].text, "BE_WORKLOAD") != NULL;
    }
}

/* A variant may have a lower precision than its workload, so no one case tells the type. */
static void type_by_precision(const be_results *results, be_record *record) {
    const be_record *all = results->cases.items;
    record->type = record == all ? "float" : all->type;
    for (size_t i = 0; record == all && i < results->cases.count; i++) {
        record->type = strcmp(all[i].precision, "fp64") == 0    ? "double"
                       : strcmp(all[i].precision, "exact") == 0 ? "int32"
                                                                : record->type;
    }
}

/* Of the workloads in files without `data`, only matmul now has kinds. */
static void only_kind_of_data(const be_results *results, be_record *record) {
    (void)results;
    record->data =
        !record->own_workload && strcmp(record->workload, "matmul") == 0 ? "uniform" : "";
}

static void all_bytes_if_built_in(const be_results *results, be_record *record) {
    (void)results;
    record->least_bytes = record->own_workload ? 0 : record->bytes;
}

/* clang-format off */
#define TYPE_OF(member)                                                                            \
    _Generic(member, const char *: BE_FIELD_TEXT, uint8_t: BE_FIELD_U8, uint16_t: BE_FIELD_U16,    \
             uint32_t: BE_FIELD_U32, uint64_t: BE_FIELD_U64, bool: BE_FIELD_BOOL,                  \
             double: BE_FIELD_DOUBLE)
/* clang-format on */
#define NAMED(title, item, member, in, ...)                                                        \
    {                                                                                              \
        .name = (title), .type = TYPE_OF(((item *)0)->member), .offset = offsetof(item, member),   \
        .unit = (in), .help = __VA_ARGS__                                                          \
    }
#define FIELD(item, member, ...) NAMED(#member, item, member, __VA_ARGS__)

static const be_field cases[] = {
#define COLUMN(type, ...) FIELD(be_record, __VA_ARGS__),
#define MEASURED(name, fold, ...) FIELD(be_record, name, __VA_ARGS__, .absent = NAN),
#include "model/case_columns.def"
};

_Static_assert(BE_COUNT(cases) <= BE_MOST_FIELDS, "the store has room for every column");

static const be_field samples[] = {
    NAMED("case", be_sample, row, "", "its case's row in `/cases`"),
    FIELD(be_sample, trial, "", "its trial"),
    FIELD(be_sample, phase, "",
          "0 for the call, 1 for the total with transfers, 2 and 3 for the copies in and out "
          "within that total, and 4 for one call on the GPU and the wait for it"),
    FIELD(be_sample, throttled, "", "1 if the GPU gave a reason to slow its clock"),
    FIELD(be_sample, seconds, "s", "the time, for one call"),
};

static const be_field activities[] = {
    NAMED("case", be_activity, row, "", "its case's row in `/cases`"),
    FIELD(be_activity, kind, "", "`kernel`, `copy_in`, `copy_out`, `copy` or `fill`",
          .names = be_activity_kind_names, .name_count = BE_ACTIVITY_KINDS),
    FIELD(be_activity, name, "", "a kernel's name"),
    FIELD(be_activity, start_s, "s", "its start, after that of the call's first"),
    FIELD(be_activity, seconds, "s", "its length"),
    FIELD(be_activity, grid, "", "a kernel's grid"),
    FIELD(be_activity, block, "", "a kernel's block"),
    FIELD(be_activity, registers, "", "of each thread of a kernel"),
    FIELD(be_activity, bytes, "B", "the size of a copy or a fill"),
};

static const be_field kernels[] = {
    NAMED("case", be_kernel, row, "", "its case's row in `/cases`"),
    FIELD(be_kernel, kind, "", "`kernel`, `copy` or `fill`", .names = be_activity_kind_names,
          .name_count = BE_ACTIVITY_KINDS),
    FIELD(be_kernel, name, "", "a kernel's name"),
    FIELD(be_kernel, symbol_hash, "", "a number that tells kernels of one name apart"),
    FIELD(be_kernel, launches, "", "in one call, or in one run of a program"),
    FIELD(be_kernel, seconds, "s", "their sum"),
    FIELD(be_kernel, timed_share, "", "the share of that in one reading of a program's own timer",
          .absent = NAN),
    FIELD(be_kernel, grid, "", "of its longest launch"),
    FIELD(be_kernel, block, "", "likewise"),
    FIELD(be_kernel, registers, "", "of each thread"),
    FIELD(be_kernel, shared_bytes, "B", "the shared memory of each block"),
    FIELD(be_kernel, local_bytes, "B", "the local memory of each thread, for spills and stack",
          .absent = NAN),
    FIELD(be_kernel, mode, "", "`spmd` or `generic` for a region of clang's, and otherwise `none`",
          .names = be_region_mode_names, .name_count = BE_MODES),
    FIELD(be_kernel, counted, "", "the launches that the counters are sums over"),
#define COUNTER(id, name, unit, help, ...)                                                         \
    NAMED(name, be_kernel, counters[BE_COUNTER_##id], unit, help, .absent = NAN),
#include "model/counters.def"
};

static const be_field divisions[] = {
    NAMED("case", be_division, row, "", "its case's row in `/cases`"),
    FIELD(be_division, span, "", "`call`, `run` or `timer`", .names = be_span_names,
          .name_count = BE_SPANS),
    FIELD(be_division, rounds, "", "what the rest is divided by, for a timer that gives a mean"),
    FIELD(be_division, kernels_s, "s", "the card ran kernels, or filled or copied its own memory"),
    FIELD(be_division, copies_s, "s", "otherwise, data was on its way to or from the card"),
    FIELD(be_division, waiting_s, "s", "otherwise, the host waited for the card"),
    FIELD(be_division, runtime_s, "s", "the rest"),
    FIELD(be_division, allocating_s, "s", "of that rest, CUDA allocated or freed memory"),
    FIELD(be_division, copy_calls_s, "s", "of that rest, CUDA began or ended a copy"),
    FIELD(be_division, launches, "", "of kernels"),
    FIELD(be_division, copies, "", "to and from the card"),
    FIELD(be_division, copy_bytes, "B", "their sum"),
};

static const be_field totals[] = {
    FIELD(be_trace, device_s, "s", ""),
    FIELD(be_trace, launches, "", ""),
    FIELD(be_trace, setup_upload_bytes, "B", ""),
    FIELD(be_trace, no_counters, "", ""),
};

static const be_field environment[] = {
    FIELD(be_fact, part, "", "the shard that it is true of"),
    FIELD(be_fact, key, "", "the fact's name, such as `cpu`"),
    FIELD(be_fact, value, "", "its value, as text"),
};

static const be_field sources[] = {
    FIELD(be_source, name, "", "the file's name"),
    FIELD(be_source, text, "", "its contents"),
};

static const be_field figures[] = {
    FIELD(be_figure_choice, figure, "", "a number that the rows of one figure share"),
    FIELD(be_figure_choice, kind, "", "the kind of figure"),
    FIELD(be_figure_choice, title, "", "the figure's title"),
    FIELD(be_figure_choice, variant, "", "a variant to show; empty if the choice is left open"),
    FIELD(be_figure_choice, label, "", "that variant's name in this figure"),
};

static const be_field claims[] = {
    FIELD(be_claim_row, name, "", "a name that the rows of one claim share"),
    FIELD(be_claim_row, variant, "", "the variant whose speedup is claimed"),
    FIELD(be_claim_row, over, "", "the variant that it is over, if that is named"),
    FIELD(be_claim_row, over_roofline, "", "1 if it is over the roofline"),
    FIELD(be_claim_row, transfers, "", "the transfers that the variant's time includes"),
    FIELD(be_claim_row, over_transfers, "", "the same for the other side"),
    FIELD(be_claim_row, at_least, "", "the lower bound of the speedup, or NaN"),
    FIELD(be_claim_row, at_most, "", "the upper bound, or NaN"),
    FIELD(be_claim_row, mean, "", "1 if it is about the cases' geometric mean, and not about each"),
    FIELD(be_claim_row, size, "", "the size that it is about; empty for any"),
    FIELD(be_claim_row, type, "", "the element type; empty for any"),
    FIELD(be_claim_row, data, "", "the data; empty for any"),
    FIELD(be_claim_row, cache, "", "the cache mode; empty for any"),
    FIELD(be_claim_row, over_s, "s", "the fixed time that it is over, or 0"),
    FIELD(be_claim_row, copy, "", "`in` or `out`, if the variant's side is that copy alone"),
    FIELD(be_claim_row, over_copy, "", "the same for the other side"),
    FIELD(be_claim_row, slack_s, "s", "two times that are no further apart are within the bounds",
          .since = 3),
    FIELD(be_claim_row, study, "", "how many workloads its mean is over, or 0 for this sweep alone",
          .since = 3),
};

static const be_field root[] = {
    FIELD(be_results, format_version, "", "the file's format"),
    FIELD(be_results, phases, "", "what the numbers in the `phase` of `/samples` mean"),
    FIELD(be_results, name, "", "the sweep file's name, without its folder and ending"),
    FIELD(be_results, title, "", "the sweep's title"),
    FIELD(be_results, baseline, "", "the sweep's baseline; empty for the fastest CPU case"),
    FIELD(be_results, precision, "", "the sweep's `timing.precision`, as a fraction"),
    FIELD(be_results, trials, "", "the trials asked of each case"),
    FIELD(be_results, partial, "", "1 if the run was interrupted, or shards are missing"),
    FIELD(be_results, shard, "", "which shard this file is, from 0"),
    FIELD(be_results, shards, "", "the number of shards; 1 for a whole sweep"),
};

#define TABLE_AT(member, name, since, list, item, help)                                            \
    { name, help, list, BE_COUNT(list), sizeof(item), offsetof(be_results, member), since }
#define TABLE(name, since, list, ...) TABLE_AT(list, name, since, list, __VA_ARGS__)
#define TRACES(name, since, list, ...) TABLE_AT(traces.list, name, since, list, __VA_ARGS__)

const be_stored_table be_stored_tables[BE_STORED_TABLE_COUNT] = {
    TABLE("cases", 1, cases, be_record, "one row for each case"),
    TABLE("samples", 1, samples, be_sample, "the times of the `ok` cases"),
    [BE_LAUNCH_TABLE] =
        TRACES("launches", 2, activities, be_activity, "the kernels and copies of one call"),
    [BE_KERNEL_TABLE] = TRACES("kernels", 3, kernels, be_kernel, "each kernel's sums and counters"),
    [BE_DIVISION_TABLE] = TRACES("divisions", 3, divisions, be_division, "where traced time went"),
    TABLE("environment", 1, environment, be_fact, "facts about the machine and the build"),
    TABLE("sources", 1, sources, be_source,
          "your compiled files, and the headers that they reach by relative paths"),
    TABLE("figures", 1, figures, be_figure_choice, "the sweep's choice of figures"),
    TABLE("claims", 2, claims, be_claim_row,
          "the sweep's claims, with a row for each size, type, data and cache that they name"),
};
const be_stored_table *const be_case_table = be_stored_tables;
const be_stored_table be_trace_totals = {"totals", "", totals, BE_COUNT(totals), sizeof(be_trace)};
const be_stored_table be_root_attributes = {
    "/", "attributes of the whole file", root, BE_COUNT(root), sizeof(be_results), 0, 1};

bool be_field_is_text(const be_field *field) {
    return field->type == BE_FIELD_TEXT || field->names != NULL;
}

const char *be_field_text(const be_field *field, const void *item) {
    const void *member = (const char *)item + field->offset;
    return field->names != NULL ? field->names[*(const uint32_t *)member]
                                : *(const char *const *)member;
}

double be_field_number(const be_field *field, const void *item) {
    const void *member = (const char *)item + field->offset;
    switch (field->type) {
    case BE_FIELD_U8:
    case BE_FIELD_BOOL:
        return *(const uint8_t *)member;
    case BE_FIELD_U16:
        return *(const uint16_t *)member;
    case BE_FIELD_U32:
        return *(const uint32_t *)member;
    case BE_FIELD_U64:
        return (double)*(const uint64_t *)member;
    default:
        return *(const double *)member;
    }
}

void be_empty_row(const be_stored_table *table, void *item) {
    memset(item, 0, table->item_bytes);
    for (const be_field *field = table->fields; field < table->fields + table->field_count;
         field++) {
        void *member = (char *)item + field->offset;
        if (field->type == BE_FIELD_TEXT) {
            *(const char **)member = "";
        } else if (field->type == BE_FIELD_DOUBLE) {
            *(double *)member = field->absent;
        }
    }
}
