/* Times what a caller waits for on a GPU: one call, and round trips of copy in, call, copy out. */
#include <math.h>

#include "worker/time/loop.h"
#include "worker/time/measure.h"

/* A case has this time besides its own, so it is sampled only briefly. */
static const double LATENCY_SAMPLING_S = 0.01;

typedef struct {
    be_bench *bench;
    size_t sample;
    double copy_in_s[BE_MAX_KERNEL_SAMPLES], copy_out_s[BE_MAX_KERNEL_SAMPLES];
} trips;

static bool is_input(const be_operand *operand) {
    return operand->access != BE_OUT;
}

static be_status copy_all(const be_operands *operands, bool (*wanted)(const be_operand *),
                          be_status (*copy)(be_buffer *), double *seconds) {
    const double start_s = be_now_s();
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        BE_TRY(wanted(&operands->workload->operands[i]) ? copy(operands->buffers[i]) : BE_OK);
    }
    *seconds = be_now_s() - start_s;
    return BE_OK;
}

static be_status round_trip(void *context) {
    trips *self = context;
    const be_bench *bench = self->bench;
    BE_TRY(copy_all(&bench->operands, is_input, be_buffer_to_gpu, &self->copy_in_s[self->sample]));
    BE_TRY(bench->loaded.variant.run(&bench->call));
    BE_TRY(be_bench_finish(bench));
    return copy_all(&bench->operands, be_is_result, be_buffer_to_cpu,
                    &self->copy_out_s[self->sample]);
}

static be_status restore(void *context) {
    be_bench *bench = ((trips *)context)->bench;
    be_restore_mirrors(&bench->operands);
    return be_bench_restore(bench);
}

static void note_sample(void *context, size_t index) {
    ((trips *)context)->sample = index;
}

static void add_samples(be_reply *reply, be_phase phase, const double *seconds, size_t count) {
    for (size_t i = 0; i < count; i++) {
        reply->samples[reply->outcome.sample_count++] =
            (be_sample){.seconds = seconds[i], .phase = (uint8_t)phase};
    }
}

static void take_calls_as(be_reply *reply, be_phase phase) {
    const size_t count = reply->outcome.sample_count;
    for (size_t i = 0; i < count && reply->samples[i].phase == BE_PHASE_KERNEL; i++) {
        add_samples(reply, phase, &reply->samples[i].seconds, 1);
    }
}

/* A trip that starts from nothing. What it brings back goes to the device again, to be judged there
 * like any other result. */
static be_status make_trip_to_verify(trips *self) {
    be_operands *operands = &self->bench->operands;
    double seconds = 0;
    BE_TRY(restore(self));
    BE_TRY(be_operands_erase(operands));
    BE_TRY(round_trip(self));
    return copy_all(operands, be_is_result, be_buffer_to_gpu, &seconds);
}

be_status be_measure_transfers(be_bench *bench) {
    const be_request *request = bench->request;
    if (request->code.host_operands) { /* it has made a round trip in every call */
        take_calls_as(bench->reply, BE_PHASE_TOTAL);
        return BE_OK;
    }
    trips self = {.bench = bench};
    const be_loop loop = {.call = round_trip,
                          .context = &self,
                          .by_wall = true,
                          .waits_itself = true,
                          .cold = request->cold,
                          .restore = restore,
                          .before_sample = note_sample};
    be_profiler_options options = be_sampling_options(request, false);
    options.warmup_s = 0; /* a trip or two, as the calls have just warmed the card up */
    be_timing timing = {0};
    BE_TRY(be_run_loop(bench, loop, options, &timing));
    add_samples(bench->reply, BE_PHASE_TOTAL, timing.seconds, timing.samples);
    add_samples(bench->reply, BE_PHASE_COPY_IN, self.copy_in_s, timing.samples);
    add_samples(bench->reply, BE_PHASE_COPY_OUT, self.copy_out_s, timing.samples);
    return make_trip_to_verify(&self);
}

be_status be_measure_latency(be_bench *bench) {
    if (bench->reply->outcome.by_wall) { /* each call has been waited for */
        take_calls_as(bench->reply, BE_PHASE_LATENCY);
        return BE_OK;
    }
    be_profiler_options options = be_sampling_options(bench->request, false);
    options.warmup_s = 0;
    options.max_time_s = fmin(options.max_time_s, LATENCY_SAMPLING_S);
    be_timing timing = {0};
    BE_TRY(be_run_loop(bench, be_loop_of_calls(bench, true), options, &timing));
    add_samples(bench->reply, BE_PHASE_LATENCY, timing.seconds, timing.samples);
    return BE_OK;
}
