/* Calls the workload's `shape`, `flops` and `bytes`. */
#include "edge/shape.h"

#include <math.h>
#include <string.h>

#include "support/child.h"
#include "support/machine.h"
#include "support/quantity.h"

enum { LONGEST_SHAPE_S = 600, LONGEST_COUNTS_S = 30 };

static void one_by_one(size_t count, double cost, void (*body)(void *, size_t, size_t),
                       void *context) {
    (void)cost;
    body(context, 0, count);
}

typedef struct {
    const be_workload *workload;
    be_problem problem;
} question;

static be_status answer_shape(void *data) {
    question *asked = data;
    be_fail(BE_INVALID, "the workload refuses it");
    return asked->workload->shape(&asked->problem);
}

be_status be_ask_shape(const be_plan *plan, be_real_id real, be_data data,
                       size_t dims[BE_MAX_EXTENTS]) {
    const be_workload *workload = plan->typed[real].descriptor;
    const size_t given = data.file == NULL ? be_dim_count(workload) : 0;
    question asked = {workload, {.parallel = one_by_one, .data = data, .seed = plan->seed}};
    const be_problem *problem = &asked.problem;
    memcpy(asked.problem.dims, dims, given * sizeof *dims);
    memcpy(asked.problem.scalars, plan->typed[real].scalars, sizeof problem->scalars);
    const be_status status = be_try_in_child(answer_shape, &asked, sizeof asked, LONGEST_SHAPE_S);
    if (status == BE_SYSTEM) {
        return be_fail(status, "the workload %s failed in its .shape: %s", workload->name,
                       be_last_error());
    }
    BE_TRY(status);
    for (size_t i = given; i < be_extent_count(workload); i++) {
        if (problem->dims[i] > BE_MAX_COUNT ||
            (problem->dims[i] == 0 && i < be_dim_count(workload))) {
            return be_fail(BE_INVALID, "the workload's .shape makes %s = %zu",
                           be_extent_name(workload, i), problem->dims[i]);
        }
        dims[i] = problem->dims[i];
    }
    return BE_OK;
}

typedef struct {
    const be_plan *plan;
    const be_size *sizes;
    size_t count, reached;
} counting;

static be_status count_work(void *data) {
    counting *job = data;
    for (; job->reached < job->count; job->reached++) {
        const be_size *size = &job->sizes[job->reached];
        be_layout layout;
        if (be_lay_out(be_size_workload(job->plan, size), size->dims, &layout) == BE_OK &&
            !(layout.flops >= 0 && layout.bytes >= 0 && isfinite(layout.flops + layout.bytes))) {
            return be_fail(BE_INVALID, "they come to %g and %g", layout.flops, layout.bytes);
        }
    }
    return BE_OK;
}

be_status be_try_work_counts(const be_plan *plan, const be_size *sizes, size_t count) {
    counting job = {plan, sizes, count, 0};
    if (!be_has_own_workload(plan) || count == 0 ||
        be_try_in_child(count_work, &job, sizeof job, LONGEST_COUNTS_S) == BE_OK) {
        return BE_OK;
    }
    be_arena arena = {0};
    be_fail(BE_INVALID, "the workload %s failed in its .flops or .bytes at the size %s: %s",
            plan->workload->name, be_size_text(&arena, plan->workload, sizes[job.reached].dims),
            be_last_error());
    be_arena_free(&arena);
    return BE_INVALID;
}

/* A size far beyond the machine's memory might take the workload for ever. */
static be_status check_room(const be_workload *workload, const size_t *dims) {
    size_t least[BE_MAX_EXTENTS];
    for (size_t i = 0; i < BE_MAX_EXTENTS; i++) {
        least[i] = i < be_dim_count(workload) ? dims[i] : 1;
    }
    be_layout layout;
    if (be_lay_out_operands(workload, least, &layout) == BE_OK &&
        layout.footprint_bytes > be_available_bytes()) {
        return be_fail(BE_UNSUPPORTED, "needs over %.0f bytes of host memory; %.3g GiB is free",
                       layout.footprint_bytes, be_available_bytes() / 0x1p30);
    }
    return BE_OK;
}

static be_status shape_size(be_plan *plan, be_size *size) {
    if (size->shaped) {
        return BE_OK;
    }
    size->shaped = true;
    be_status status = BE_OK;
    if (plan->workload->shape != NULL) {
        const be_data data = {.kind = be_size_data(plan, size).kind};
        status = check_room(be_size_workload(plan, size), size->dims);
        status = status == BE_OK ? be_ask_shape(plan, size->real, data, size->dims) : status;
    }
    if (status != BE_OK) {
        const bool skipped = status == BE_UNSUPPORTED || status == BE_NO_MEMORY;
        size->status = skipped ? BE_CASE_SKIPPED : BE_CASE_ERROR;
        size->reason = be_arena_text(&plan->arena, be_last_error());
    }
    return status == BE_SYSTEM ? BE_INVALID : BE_OK;
}

be_status be_shape_other_sizes(be_plan *plan, be_size *sizes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        BE_TRY(shape_size(plan, &sizes[i]));
    }
    return be_try_work_counts(plan, sizes, count);
}

be_status be_shape_sizes(be_plan *plan) {
    for (size_t i = 0; i < plan->cases.count; i++) {
        BE_TRY(shape_size(plan, &plan->sizes.items[plan->cases.items[i].size]));
    }
    return be_try_work_counts(plan, plan->sizes.items, plan->sizes.count);
}
