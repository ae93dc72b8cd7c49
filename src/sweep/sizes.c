/* Sizes and ranges of sizes. */
#include "sweep/sizes.h"

#include <math.h>

#include "support/quantity.h"

/* One item of the list: a single size, or a range of square ones. */
typedef struct {
    be_size first;
    size_t step;  /* 0 for a single size, or if it multiplies */
    double times; /* 0 unless it multiplies */
    double count;
} span;

be_size be_square_size(const be_workload *workload, size_t extent) {
    be_size size = {0};
    for (size_t i = 0; i < be_dim_count(workload); i++) {
        size.dims[i] = extent;
    }
    return size;
}

static be_status read_size(const be_workload *workload, const be_node *node, be_size *size) {
    const char *text = "";
    size_t count = 0;
    BE_TRY(be_read_text(node, "sizes", &text));
    BE_TRY(be_at(node, "sizes", be_parse_shape(text, be_dim_count(workload), size->dims, &count)));
    if (count == 1) {
        *size = be_square_size(workload, size->dims[0]);
    } else if (count != be_dim_count(workload)) {
        return be_fail_at(node, "sizes: '%s' has %zu dimensions; %s takes one, or all %zu", text,
                          count, workload->name, be_dim_count(workload));
    }
    return BE_OK;
}

static size_t extent_at(const span *range, double index) {
    if (range->times == 0) {
        return range->first.dims[0] + (size_t)index * range->step;
    }
    const long double extent = roundl(range->first.dims[0] * powl(range->times, index));
    return (size_t)fminl(extent, 2 * (long double)BE_MAX_COUNT);
}

static be_status read_range(const be_workload *workload, const be_node *node, span *range) {
    enum { FROM, TO, TIMES, STEP, KEYS };
    static const char *const keys[KEYS] = {"from", "to", "times", "step"};
    const be_node *values[KEYS];
    BE_TRY(be_read_map(node, "a range", keys, KEYS, values));
    if (values[FROM] == NULL || values[TO] == NULL ||
        (values[TIMES] == NULL) == (values[STEP] == NULL)) {
        return be_fail_at(node, "a range needs `from`, `to`, and either `times` or `step`");
    }
    size_t from = 1;
    size_t to = 1;
    BE_TRY(be_read_count(values[FROM], "from", 1, BE_MAX_COUNT, &from));
    BE_TRY(be_read_count(values[TO], "to", 1, BE_MAX_COUNT, &to));
    BE_TRY(be_read_count(values[STEP], "step", 1, BE_MAX_COUNT, &range->step));
    BE_TRY(be_read_real(values[TIMES], "times", be_parse_real, &range->times));
    if (from > to) {
        return be_fail_at(node, "the range is reversed: from %zu is above to %zu", from, to);
    }
    range->first = be_square_size(workload, from);
    if (range->step > 0) {
        const size_t steps = (to - from) / range->step;
        range->count = (double)steps + 1;
        return BE_OK;
    }
    if (range->times <= 1) {
        return be_fail_at(values[TIMES], "times must be above 1, or the range would never end");
    }
    /* The logarithms can be a hair off either way, so the last size is tried. */
    const double last = round(log((double)to / (double)from) / log(range->times));
    range->count = last + (extent_at(range, last) <= to);
    return BE_OK;
}

static be_status read_span(const be_workload *workload, const be_node *node, span *result) {
    *result = (span){.count = 1};
    return node->kind == BE_NODE_MAP ? read_range(workload, node, result)
                                     : read_size(workload, node, &result->first);
}

be_status be_count_sizes(const be_workload *workload, const be_node *sizes, double *count) {
    BE_TRY(be_require_items(sizes, "sizes"));
    *count = 0;
    for (size_t i = 0; i < be_item_count(sizes); i++) {
        span item;
        BE_TRY(read_span(workload, be_item(sizes, i), &item));
        *count += item.count;
    }
    return BE_OK;
}

void be_visit_sizes(const be_workload *workload, const be_node *sizes,
                    void (*visit)(void *context, be_size size), void *context) {
    for (size_t i = 0; i < be_item_count(sizes); i++) {
        span item;
        read_span(workload, be_item(sizes, i), &item);
        visit(context, item.first);
        for (size_t j = 1; j < (size_t)item.count; j++) {
            visit(context, be_square_size(workload, extent_at(&item, (double)j)));
        }
    }
}
