/* Runs a loop under the profiler. */
#include "worker/time/loop.h"

#include <math.h>
#include <string.h>

enum { BRIEF_SAMPLES = 5 };

static be_status call_variant(void *context) {
    const be_bench *bench = context;
    return bench->loaded.variant.run(&bench->call);
}

static be_status restore_operands(void *context) {
    return be_bench_restore(context);
}

be_loop be_loop_of_calls(be_bench *bench, bool by_wall) {
    const bool restores = be_bench_needs_restoring(bench);
    return (be_loop){.call = call_variant,
                     .context = bench,
                     .by_wall = by_wall,
                     .cold = bench->request->cold,
                     .restore = restores ? restore_operands : NULL};
}

static be_status launch_nothing(void *context) {
    (void)context;
    return be_this_backend.gpu->empty_launch();
}

be_loop be_loop_of_empty_launches(bool by_wall) {
    return (be_loop){.call = launch_nothing, .by_wall = by_wall};
}

be_profiler_options be_sampling_options(const be_request *request, bool briefly) {
    be_profiler_options options = be_profiler_defaults();
    options.precision = request->precision;
    options.max_time_s = request->max_time_s;
    options.warmup_s = briefly ? 0 : fmin(options.warmup_s, request->max_time_s / 2);
    options.max_samples = briefly ? BRIEF_SAMPLES : BE_MAX_KERNEL_SAMPLES;
    return options;
}

typedef struct {
    const be_bench *bench;
    be_loop loop;
    be_status status;
} running;

static void before_call(void *context) {
    running *self = context;
    if (self->status == BE_OK) {
        self->status = self->loop.restore(self->loop.context);
    }
}

static void before_sample(void *context, size_t index) {
    running *self = context;
    if (self->loop.before_sample != NULL) {
        self->loop.before_sample(self->loop.context, index);
    }
    if (self->status == BE_OK && self->loop.cold) {
        self->status = be_this_backend.flush_cache();
        self->status = self->status == BE_OK ? be_bench_ready(self->bench) : self->status;
    }
}

static be_status sample(running *self, be_profiler *profiler, be_timing *timing) {
    const be_device *device = be_this_backend.memory->device();
    while (be_profiler_next(profiler)) {
        BE_TRY(self->status);
        BE_TRY(self->loop.call(self->loop.context));
        BE_TRY(self->loop.by_wall && !self->loop.waits_itself ? be_synchronize(device) : BE_OK);
    }
    return be_profiler_result(profiler, timing);
}

be_status be_run_loop(const be_bench *bench, be_loop loop, be_profiler_options options,
                      be_timing *timing) {
    static double seconds[BE_MAX_KERNEL_SAMPLES];
    running self = {.bench = bench, .loop = loop};
    options.context = &self;
    options.before_sample = before_sample;
    options.before_call = loop.restore != NULL ? before_call : NULL;
    options.max_batch = loop.cold ? 1 : options.max_batch;
    be_profiler *profiler = NULL;
    BE_TRY(be_bench_ready(bench));
    BE_TRY(be_profiler_create(
        &profiler, loop.by_wall ? be_host_device() : be_this_backend.memory->device(), &options));
    const be_status status = sample(&self, profiler, timing);
    if (status == BE_OK) {
        timing->seconds = memcpy(seconds, timing->seconds, timing->samples * sizeof *seconds);
    }
    be_profiler_destroy(profiler);
    return status == BE_OK ? be_bench_finish(bench) : status;
}
