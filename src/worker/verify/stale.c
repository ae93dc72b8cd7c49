/* Timed calls all get the same inputs, and find the last one's result. These calls do not. */
#include "worker/verify/stale.h"

#include <math.h>
#include <unistd.h>

#include "support/system_files.h"
#include "worker/verify/verify.h"

/* A first call on new inputs may take this many times as long as a repeat, whose branches and
 * addresses the processor has learnt. It may take longer still by a margin: to wake threads, for
 * what a library puts off after its set-up, and for memory that it is the first to touch. */
static const double MOST_RATIO = 4;
static const double MARGIN_S = 1e-3;
static const double MARGIN_AFTER_SETUP_S = 1e-2;
static const double FIRST_TOUCH_S_PER_BYTE = 1e-8;
/* No busy machine stalls just the first calls this many times in a row. */
enum { TRIES = 8 };

static be_status call_on_spoilt_outputs(be_bench *bench) {
    const be_thread_counter *counter = be_this_backend.thread_counter;
    BE_TRY(be_spoil_outputs(&bench->operands));
    BE_TRY(be_bench_restore(bench));
    BE_TRY(be_bench_ready(bench));
    if (counter != NULL) {
        counter->start();
    }
    BE_TRY(bench->loaded.variant.run(&bench->call));
    BE_TRY(be_bench_finish(bench));
    bench->reply->outcome.threads_seen = counter != NULL ? (uint32_t)counter->count() : 0;
    return be_verify_leftovers(bench);
}

be_status be_verify_no_shortcut(be_bench *bench) {
    const be_status status = call_on_spoilt_outputs(bench);
    if (status != BE_WRONG) {
        return status;
    }
    /* The cause is named only if a fresh call is right, and the same thing then happens again. */
    char found[BE_MAX_TEXT];
    snprintf(found, sizeof found, "%s", be_last_error());
    const bool is_shortcut =
        be_verify_random(bench) == BE_OK && call_on_spoilt_outputs(bench) == BE_WRONG;
    return be_fail(BE_WRONG, "%s%s",
                   is_shortcut
                       ? "it skips its work where the output holds an earlier result, as it "
                         "does in timed calls: "
                       : "after repeated calls, ",
                   found);
}

static double resident_bytes(void) {
    be_arena arena = {0};
    const double pages = be_number_at(be_system_text(&arena, "/proc/self/statm", ""), 1);
    be_arena_free(&arena);
    return pages * (double)getpagesize();
}

typedef struct {
    double seconds, margin_s;
} first_call;

static be_status time_call(be_bench *bench, double *seconds) {
    BE_TRY(be_bench_finish(bench));
    const double start_s = be_now_s();
    BE_TRY(be_bench_call(bench));
    *seconds = be_now_s() - start_s;
    return BE_OK;
}

static be_status call_on_new_values(be_bench *bench, first_call *first) {
    be_bench_draw_again(bench);
    BE_TRY(be_bench_prepare_call(bench, BE_INPUTS_RANDOM));
    const double before_bytes = resident_bytes();
    BE_TRY(time_call(bench, &first->seconds));
    first->margin_s = (bench->loaded.variant.setup != NULL ? MARGIN_AFTER_SETUP_S : MARGIN_S) +
                      FIRST_TOUCH_S_PER_BYTE * fmax(0, resident_bytes() - before_bytes);
    return BE_OK;
}

static bool is_far_slower(first_call first, double repeat_s) {
    return first.seconds > MOST_RATIO * repeat_s + first.margin_s;
}

/* The inputs are made and uploaded again, so that the caches and threads are as they were for the
 * first call. The variant is left as a timed call would find it. */
static be_status repeat_call(be_bench *bench, double *seconds) {
    bench->operands.held = BE_INPUTS_NONE;
    BE_TRY(be_operands_load(&bench->operands, BE_INPUTS_RANDOM));
    BE_TRY(be_operands_reset(&bench->operands, bench->request->reads_output));
    BE_TRY(be_bench_restore_state(bench));
    return time_call(bench, seconds);
}

/* State in the variant's own memory cannot be seen or put back. It shows only in the time. */
static be_status check_repeats_do_the_work(be_bench *bench, first_call first) {
    const be_reply *reply = bench->reply;
    double repeat_s = INFINITY;
    for (size_t i = 0; i < reply->outcome.sample_count; i++) {
        if (reply->samples[i].phase == BE_PHASE_KERNEL) {
            repeat_s = fmin(repeat_s, reply->samples[i].seconds);
        }
    }
    for (int tries = 1; is_far_slower(first, repeat_s); tries++) {
        double again_s = 0;
        BE_TRY(repeat_call(bench, &again_s));
        if (!is_far_slower(first, again_s)) {
            break;
        }
        if (tries == TRIES) {
            bench->reply->outcome.fault = BE_FAULT_STALE;
            return be_fail(BE_WRONG,
                           "its first call on new inputs takes %.3g ms, and a repeat %.3g ms, so "
                           "timed calls live on what an earlier call has left in its own memory. "
                           "Work that is meant to be done once belongs in `setup`, and `reset` "
                           "puts state back",
                           1e3 * first.seconds, 1e3 * again_s);
        }
        BE_TRY(call_on_new_values(bench, &first));
    }
    return BE_OK;
}

be_status be_verify_new_values(be_bench *bench) {
    be_outcome *outcome = &bench->reply->outcome;
    const double error = outcome->error; /* on the inputs that every variant is timed on */
    first_call first = {0};
    BE_TRY(call_on_new_values(bench, &first));
    const be_status status = be_verify_leftovers(bench);
    if (status == BE_WRONG) {
        outcome->fault = outcome->fault == BE_FAULT_VALUE ? BE_FAULT_STALE : outcome->fault;
        return be_fail(status, "on new values at the same addresses, %s", be_last_error());
    }
    BE_TRY(status);
    outcome->error = error;
    return check_repeats_do_the_work(bench, first);
}
