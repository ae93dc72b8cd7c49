/* Sizes: single ones, ranges of squares, and values for each dimension by its name. */
#include "sweep/sizes.h"

#include <math.h>

#include "support/quantity.h"

/* Values for one dimension, or for all sides of a square. */
typedef struct {
    size_t first;
    size_t step;  /* 0 for a single value, or if it multiplies */
    double times; /* 0 unless it multiplies */
    double count;
} span;

be_size be_square_size(const be_workload *workload, size_t extent) {
    be_size size = {.dims = {1}}; /* without dimensions */
    for (size_t i = 0; i < be_dim_count(workload); i++) {
        size.dims[i] = extent;
    }
    return size;
}

static size_t extent_at(const span *range, double index) {
    if (range->times == 0) {
        return range->first + (size_t)index * range->step;
    }
    const long double extent = roundl(range->first * powl(range->times, index));
    return (size_t)fminl(extent, 2 * (long double)BE_MAX_COUNT);
}

static be_status read_range(const be_node *node, span *range) {
    enum { FROM, TO, TIMES, STEP, KEYS };
    static const char *const keys[KEYS] = {"from", "to", "times", "step"};
    const be_node *values[KEYS];
    BE_TRY(be_read_map(node, "a range", keys, KEYS, values));
    if (values[FROM] == NULL || values[TO] == NULL ||
        (values[TIMES] == NULL) == (values[STEP] == NULL)) {
        return be_fail_at(node, "a range needs `from`, `to`, and either `times` or `step`");
    }
    size_t to = 1;
    BE_TRY(be_read_count(values[FROM], "from", 1, BE_MAX_COUNT, &range->first));
    BE_TRY(be_read_count(values[TO], "to", 1, BE_MAX_COUNT, &to));
    BE_TRY(be_read_count(values[STEP], "step", 1, BE_MAX_COUNT, &range->step));
    BE_TRY(be_read_real(values[TIMES], "times", be_parse_real, &range->times));
    if (range->first > to) {
        return be_fail_at(node, "the range is reversed: from %zu is above to %zu", range->first,
                          to);
    }
    if (range->step > 0) {
        const size_t steps = (to - range->first) / range->step;
        range->count = (double)steps + 1;
        return BE_OK;
    }
    if (range->times <= 1) {
        return be_fail_at(values[TIMES], "times must be above 1, or the range would never end");
    }
    /* The logarithms can be a hair off either way, so the last size is tried. */
    const double last = round(log((double)to / (double)range->first) / log(range->times));
    range->count = last + (extent_at(range, last) <= to);
    return BE_OK;
}

/* Any other map is a range, unless it has none of a range's keys. */
static bool is_by_name(const be_workload *workload, const be_node *node) {
    const bool is_range = be_map_value(node, "from") != NULL || be_map_value(node, "to") != NULL;
    bool has_all = true;
    for (size_t i = 0; i < be_dim_count(workload); i++) {
        has_all &= be_map_value(node, workload->dims[i]) != NULL;
    }
    return !is_range || (has_all && node->count / 2 == be_dim_count(workload));
}

typedef BE_LIST(span) span_list;

/* One item under `sizes`: every combination of its axes' values. A single axis makes squares. */
typedef struct {
    span_list axes[BE_MAX_DIMS];
    size_t axis_count;
} size_item;

static be_status add_span(const be_node *node, const char *key, span_list *axis) {
    span values = {.first = 1, .count = 1};
    BE_TRY(node->kind == BE_NODE_MAP ? read_range(node, &values)
                                     : be_read_count(node, key, 1, BE_MAX_COUNT, &values.first));
    BE_PUSH(*axis, values);
    return BE_OK;
}

static be_status read_by_name(const be_workload *workload, const be_node *node, size_item *item) {
    item->axis_count = be_dim_count(workload);
    BE_TRY(be_check_map(node, "a size", workload->dims, item->axis_count));
    for (size_t i = 0; i < item->axis_count; i++) {
        const be_node *values = be_map_value(node, workload->dims[i]);
        if (values == NULL) {
            return be_fail_at(node,
                              "sizes: a size by name needs every dimension, and this has no `%s`",
                              workload->dims[i]);
        }
        BE_TRY(be_require_items(values, workload->dims[i]));
        for (size_t j = 0; j < be_item_count(values); j++) {
            BE_TRY(add_span(be_item(values, j), workload->dims[i], &item->axes[i]));
        }
    }
    return BE_OK;
}

static be_status read_shape(const be_workload *workload, const be_node *node, size_item *item) {
    const size_t all = be_dim_count(workload);
    const char *text = "";
    size_t dims[BE_MAX_DIMS];
    BE_TRY(be_read_text(node, "sizes", &text));
    BE_TRY(be_at(node, "sizes", be_parse_shape(text, all, dims, &item->axis_count)));
    if (item->axis_count != 1 && item->axis_count != all) {
        return be_fail_at(node, "sizes: '%s' has %zu dimensions; %s takes one, or all %zu", text,
                          item->axis_count, workload->name, all);
    }
    for (size_t i = 0; i < item->axis_count; i++) {
        BE_PUSH(item->axes[i], (span){.first = dims[i], .count = 1});
    }
    return BE_OK;
}

static be_status read_item(const be_workload *workload, const be_node *node, size_item *item) {
    *item = (size_item){.axis_count = 1};
    if (node->kind != BE_NODE_MAP) {
        return read_shape(workload, node, item);
    }
    return is_by_name(workload, node) ? read_by_name(workload, node, item)
                                      : add_span(node, "sizes", &item->axes[0]);
}

static void free_item(size_item *item) {
    for (size_t i = 0; i < BE_MAX_DIMS; i++) {
        free(item->axes[i].items);
    }
}

static double count_item(const size_item *item) {
    double product = 1;
    for (size_t i = 0; i < item->axis_count; i++) {
        double sum = 0;
        for (size_t j = 0; j < item->axes[i].count; j++) {
            sum += item->axes[i].items[j].count;
        }
        product *= sum;
    }
    return product;
}

be_status be_count_sizes(const be_workload *workload, const be_node *sizes, double *count) {
    if (sizes != NULL && be_dim_count(workload) == 0) {
        return be_fail_at(sizes, "sizes: the workload has no `dims`");
    }
    be_status status = be_require_items(sizes, "sizes");
    *count = be_dim_count(workload) == 0;
    for (size_t i = 0; status == BE_OK && i < be_item_count(sizes); i++) {
        size_item item;
        status = read_item(workload, be_item(sizes, i), &item);
        *count += count_item(&item);
        free_item(&item);
    }
    return status;
}

typedef struct {
    const be_workload *workload;
    void (*visit)(void *context, be_size size);
    void *context;
} visitor;

/* The last dimension runs fastest. */
static void visit_from(const visitor *self, const size_item *item, size_t dim, be_size size) {
    if (dim == item->axis_count || dim == BE_MAX_DIMS) {
        self->visit(self->context, dim == 1 ? be_square_size(self->workload, size.dims[0]) : size);
        return;
    }
    for (size_t i = 0; i < item->axes[dim].count; i++) {
        const span *values = &item->axes[dim].items[i];
        for (size_t j = 0; j < (size_t)values->count; j++) {
            size.dims[dim] = extent_at(values, (double)j);
            visit_from(self, item, dim + 1, size);
        }
    }
}

void be_visit_sizes(const be_workload *workload, const be_node *sizes,
                    void (*visit)(void *context, be_size size), void *context) {
    if (be_dim_count(workload) == 0) {
        visit(context, be_square_size(workload, 1));
    }
    for (size_t i = 0; i < be_item_count(sizes); i++) {
        size_item item;
        read_item(workload, be_item(sizes, i), &item);
        visit_from(&(visitor){workload, visit, context}, &item, 0, (be_size){0});
        free_item(&item);
    }
}
