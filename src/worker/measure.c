/* Times a verified variant: alone, and with its copies. */
#include <math.h>

#include "worker/backend.h"
#include "worker/bench.h"

/* The driver takes a while to answer, so the clock is not read after every sample. */
static const double CLOCK_PERIOD_S = 0.01;
/* Copies repeat well and can be long, so they get less time than the kernel. */
static const double TRANSFERS_MIN_S = 0.005;
static const double TRANSFERS_MAX_S = 0.05;
enum { TRANSFERS_MIN_SAMPLES = 3, BRIEF_SAMPLES = 5 };

typedef struct {
    be_bench *bench;
    be_status status;
    double clock_read_s;
    size_t watched; /* samples that a reading of the clock has covered */
} watch;

static be_status make_cold(const be_bench *bench) {
    if (!bench->request->cold) {
        return BE_OK;
    }
    BE_TRY(be_this_backend.flush_cache());
    return be_bench_ready(bench);
}

/* Marks the samples since the last reading, up to `end`, if the GPU is slowing itself down. */
static void read_clock(watch *self, size_t end) {
    be_reply *reply = self->bench->reply;
    double mhz = 0;
    uint32_t throttle = 0;
    if (be_this_backend.gpu != NULL && be_this_backend.gpu->read_clock(&mhz, &throttle)) {
        reply->outcome.clock_mhz = fmin(reply->outcome.clock_mhz, mhz);
        reply->outcome.throttle |= throttle;
    }
    for (; self->watched < end; self->watched++) {
        reply->samples[self->watched].throttled = throttle != 0;
    }
    self->clock_read_s = be_now_s();
}

static void before_sample(void *context, size_t index) {
    watch *self = context;
    if (index == 0) {
        self->clock_read_s = be_now_s();
    } else if (be_now_s() - self->clock_read_s > CLOCK_PERIOD_S) {
        read_clock(self, index);
    }
    if (self->status == BE_OK) {
        self->status = make_cold(self->bench);
    }
}

/* On success the caller destroys the profiler, which owns the samples. */
static be_status profile(be_status (*run)(const be_call *), const be_call *call,
                         be_profiler_options options, be_profiler **profiler, be_timing *timing) {
    options.synchronises = be_this_backend.synchronises;
    BE_TRY(be_profiler_create(profiler, be_this_backend.device(), &options));
    be_status status = BE_OK;
    while (status == BE_OK && be_profiler_next(*profiler)) {
        status = run(call);
    }
    status = status == BE_OK ? be_profiler_result(*profiler, timing) : status;
    if (status != BE_OK) {
        be_profiler_destroy(*profiler);
    }
    return status;
}

static be_status measure_floor(be_bench *bench) {
    be_outcome *outcome = &bench->reply->outcome;
    const be_profiler_options options = {
        .max_time_s = 1, .max_samples = BRIEF_SAMPLES, .max_batch = outcome->batch};
    be_profiler *profiler = NULL;
    be_timing timing = {0};
    BE_TRY(profile(be_this_backend.empty_launch, &bench->call, options, &profiler, &timing));
    outcome->floor_s = timing.median_s;
    be_profiler_destroy(profiler);
    return BE_OK;
}

static be_profiler_options options_for(const be_request *request, bool briefly) {
    be_profiler_options options = be_profiler_defaults();
    options.precision = request->precision;
    options.max_time_s = request->max_time_s;
    options.warmup_s = briefly ? 0 : fmin(options.warmup_s, request->max_time_s / 2);
    options.max_samples = briefly ? BRIEF_SAMPLES : BE_MAX_KERNEL_SAMPLES;
    options.max_batch = request->cold ? 1 : options.max_batch;
    return options;
}

be_status be_measure_kernel(be_bench *bench, bool briefly) {
    be_reply *reply = bench->reply;
    watch watching = {.bench = bench};
    be_profiler_options options = options_for(bench->request, briefly);
    options.before_sample = before_sample;
    options.context = &watching;
    be_profiler *profiler = NULL;
    be_timing timing = {0};
    BE_TRY(be_bench_ready(bench));
    BE_TRY(profile(bench->variant.run, &bench->call, options, &profiler, &timing));
    read_clock(&watching, timing.samples);
    for (size_t i = 0; i < timing.samples; i++) {
        reply->samples[i].seconds = timing.seconds[i];
        reply->samples[i].phase = BE_PHASE_KERNEL;
    }
    reply->outcome.sample_count = (uint32_t)timing.samples;
    reply->outcome.batch = (uint32_t)timing.batch;
    be_profiler_destroy(profiler);
    BE_TRY(watching.status);
    return briefly || be_this_backend.empty_launch == NULL ? BE_OK : measure_floor(bench);
}

static be_status copy_all(const be_operands *operands, be_access except,
                          be_status (*copy)(be_buffer *)) {
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        if (operands->workload->operands[i].access != except) {
            BE_TRY(copy(operands->buffers[i]));
        }
    }
    return BE_OK;
}

static be_status round_trip(const be_bench *bench, double seconds[BE_PHASE_COUNT]) {
    BE_TRY(make_cold(bench));
    const double start_s = be_now_s();
    BE_TRY(copy_all(&bench->operands, BE_OUT, be_buffer_to_gpu));
    const double uploaded_s = be_now_s();
    BE_TRY(bench->variant.run(&bench->call));
    BE_TRY(be_synchronize(be_this_backend.device()));
    const double computed_s = be_now_s();
    BE_TRY(copy_all(&bench->operands, BE_IN, be_buffer_to_cpu));
    const double end_s = be_now_s();
    seconds[BE_PHASE_TOTAL] = end_s - start_s;
    seconds[BE_PHASE_COPY_IN] = uploaded_s - start_s;
    seconds[BE_PHASE_COPY_OUT] = end_s - computed_s;
    return BE_OK;
}

be_status be_measure_transfers(be_bench *bench) {
    double seconds[BE_MAX_TOTAL_SAMPLES + 1][BE_PHASE_COUNT];
    const double limit_s = fmin(TRANSFERS_MAX_S, bench->request->max_time_s);
    const double start_s = be_now_s();
    size_t count = 0;
    for (double spent_s = 0; count <= BE_MAX_TOTAL_SAMPLES && spent_s < limit_s &&
                             (count <= TRANSFERS_MIN_SAMPLES || spent_s < TRANSFERS_MIN_S);
         spent_s = be_now_s() - start_s) {
        BE_TRY(round_trip(bench, seconds[count++]));
    }
    /* The first trip is the warm-up, unless it was long enough to need none. */
    be_reply *reply = bench->reply;
    for (unsigned phase = BE_PHASE_TOTAL; phase < BE_PHASE_COUNT; phase++) {
        for (size_t i = count > 1; i < count; i++) {
            reply->samples[reply->outcome.sample_count++] =
                (be_sample){.seconds = seconds[i][phase], .phase = (uint8_t)phase};
        }
    }
    return BE_OK;
}
