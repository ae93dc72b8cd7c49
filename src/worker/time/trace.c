/* Traces a few calls, and keeps the middle one; and then the set-up. */
#include "worker/time/trace.h"

#include <math.h>

enum { MOST_CALLS = 7 };
static const double MOST_S = 0.1;

be_status be_start_tracing(void) {
    const be_gpu *gpu = be_this_backend.gpu;
    return gpu != NULL && gpu->tracer != NULL
               ? gpu->tracer->start()
               : be_fail(BE_UNSUPPORTED, "this back end has no traces");
}

typedef struct {
    be_timed_activities activities;
    double device_s;
} traced_call;

static int by_start(const void *left, const void *right) {
    return BE_ORDER(((const be_timed_activity *)left)->start_ns,
                    ((const be_timed_activity *)right)->start_ns);
}

static int by_device_time(const void *left, const void *right) {
    return BE_ORDER(((const traced_call *)left)->device_s, ((const traced_call *)right)->device_s);
}

/* Kernels may overlap, and such time counts once. */
static double busy_s(const be_timed_activities *sorted) {
    uint64_t busy_ns = 0;
    uint64_t reached_ns = 0;
    for (size_t i = 0; i < sorted->count; i++) {
        const be_timed_activity *activity = &sorted->items[i];
        if (!be_crosses_bus(activity->kind) && activity->end_ns > reached_ns) {
            busy_ns += activity->end_ns -
                       (activity->start_ns > reached_ns ? activity->start_ns : reached_ns);
            reached_ns = activity->end_ns;
        }
    }
    return 1e-9 * (double)busy_ns;
}

/* A tracer gives an activity without times for any that it has lost. */
static bool is_whole(const be_timed_activities *activities) {
    bool whole = true;
    for (size_t i = 0; i < activities->count; i++) {
        const be_timed_activity *activity = &activities->items[i];
        whole &= activity->start_ns > 0 && activity->end_ns >= activity->start_ns;
    }
    return whole;
}

/* What `work` does, on fresh operands. */
static be_status watch(be_bench *bench, be_status (*work)(be_bench *), be_timed_activities *seen) {
    const be_tracer *tracer = be_this_backend.gpu->tracer;
    if (be_needs_restoring(&bench->operands, bench->request->reads_output)) {
        BE_TRY(be_operands_reset(&bench->operands, bench->request->reads_output));
    }
    BE_TRY(bench->is_set_up ? be_bench_restore_state(bench) : BE_OK);
    BE_TRY(bench->request->cold ? be_this_backend.flush_cache() : BE_OK);
    BE_TRY(be_bench_finish(bench));
    free(tracer->collect().items); /* the worker's own */
    BE_TRY(work(bench));
    *seen = tracer->collect();
    return BE_OK;
}

static be_status trace_call(be_bench *bench, traced_call *call) {
    BE_TRY(watch(bench, be_bench_call, &call->activities));
    be_sort(call->activities.items, call->activities.count, sizeof(be_timed_activity), by_start);
    call->device_s = busy_s(&call->activities);
    return BE_OK;
}

static be_status trace_setup(be_bench *bench, double *upload_bytes) {
    be_timed_activities seen = {0};
    if (bench->loaded.variant.setup != NULL) {
        be_bench_close(bench);
        BE_TRY(watch(bench, be_bench_set_up_again, &seen));
    }
    *upload_bytes = is_whole(&seen) ? 0 : NAN;
    for (size_t i = 0; i < seen.count; i++) {
        *upload_bytes +=
            seen.items[i].kind == BE_ACTIVITY_COPY_IN ? (double)seen.items[i].bytes : 0;
    }
    free(seen.items);
    return BE_OK;
}

static void write_call(const traced_call *call, double setup_upload_bytes, be_reply *reply) {
    be_trace_of_call trace = {.device_s = call->device_s, .setup_upload_bytes = setup_upload_bytes};
    be_arena arena = {0};
    for (size_t i = 0; i < call->activities.count; i++) {
        const be_timed_activity *seen = &call->activities.items[i];
        trace.launches += seen->kind == BE_ACTIVITY_KERNEL;
        if (i >= BE_MOST_ACTIVITIES) {
            continue;
        }
        char *name = be_this_backend.gpu->tracer->name_of(seen->symbol);
        const uint32_t *grid = seen->grid;
        const uint32_t *block = seen->block;
        const bool is_kernel = seen->kind == BE_ACTIVITY_KERNEL;
        BE_PUSH(trace.activities,
                (be_activity){
                    .kind = seen->kind,
                    .name = be_kernel_name(&arena, name),
                    .start_s = 1e-9 * (double)(seen->start_ns - call->activities.items[0].start_ns),
                    .seconds = 1e-9 * (double)(seen->end_ns - seen->start_ns),
                    .grid = is_kernel
                                ? be_arena_format(&arena, "%ux%ux%u", grid[0], grid[1], grid[2])
                                : "",
                    .block = is_kernel
                                 ? be_arena_format(&arena, "%ux%ux%u", block[0], block[1], block[2])
                                 : "",
                    .registers = seen->registers,
                    .bytes = seen->bytes});
        free(name);
    }
    FILE *text = be_allocated(fmemopen(reply->text, sizeof reply->text, "w"));
    be_write_trace(text, &trace);
    fclose(text);
    free(trace.activities.items);
    be_arena_free(&arena);
}

be_status be_trace_call(be_bench *bench) {
    traced_call calls[MOST_CALLS] = {0};
    size_t count = 0;
    be_status status = be_bench_call_afresh(bench, BE_INPUTS_RANDOM);
    const double end_s = be_now_s() + MOST_S;
    bool whole = true;
    while (status == BE_OK && count < MOST_CALLS && (count == 0 || be_now_s() < end_s)) {
        status = trace_call(bench, &calls[count]);
        whole &= is_whole(&calls[count++].activities);
    }
    double upload_bytes = NAN;
    status = status == BE_OK ? trace_setup(bench, &upload_bytes) : status;
    if (status == BE_OK) {
        const traced_call unknown = {.device_s = NAN};
        be_sort(calls, count, sizeof *calls, by_device_time);
        write_call(whole ? &calls[(count - 1) / 2] : &unknown, upload_bytes, bench->reply);
    }
    for (size_t i = 0; i < count; i++) {
        free(calls[i].activities.items);
    }
    return status;
}
