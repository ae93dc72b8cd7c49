/* Sets a variant up, and calls it. */
#include "worker/bench.h"

#include <math.h>
#include <string.h>

#include "edge/load.h"
#include "worker/stage.h"

be_status be_bench_ready(const be_bench *bench) {
    if (be_this_backend.use_teams != NULL) {
        be_this_backend.use_teams(bench->request->teams);
    }
    return be_this_backend.use_threads == NULL
               ? BE_OK
               : be_this_backend.use_threads(bench->request->threads);
}

static void forget_results(be_bench *bench) {
    be_reference_destroy(&bench->reference);
    memset(bench->passed, 0, sizeof bench->passed);
}

void be_bench_release(be_bench *bench) {
    be_operands_destroy(&bench->operands);
    forget_results(bench);
}

static void draw(be_bench *bench, uint64_t number) {
    if (bench->operands.draw != number) {
        be_operands_draw(&bench->operands, number);
        forget_results(bench);
    }
}

void be_bench_draw_again(be_bench *bench) {
    draw(bench, bench->operands.draw + 1);
}

static be_status set_up_problem(be_bench *bench) {
    const be_problem_id *id = &bench->request->problem;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits are what is meant */
    if (memcmp(&bench->operands.id, id, sizeof *id) == 0) {
        draw(bench, 0);
        return BE_OK;
    }
    be_bench_release(bench);
    const be_workload *workload = NULL;
    BE_TRY(be_load_workload(id->workload, &workload));
    const be_status status = be_operands_create(&bench->operands, workload, bench->request,
                                                be_reference_bytes(workload, id->dims));
    if (status != BE_OK) {
        be_bench_release(bench);
    }
    return status;
}

be_status be_bench_open(be_bench *bench, const be_request *request, be_reply *reply) {
    const be_variant *variant = &bench->loaded.variant;
    be_call *call = &bench->call;
    bench->request = request;
    bench->reply = reply;
    bench->is_set_up = false;
    bench->spoils_setup = false;
    bench->cause_is_tested = false;
    bench->findings = (be_findings){0};
    *call = (be_call){.cold = request->cold};
    memcpy(call->dims, request->problem.dims, sizeof call->dims);
    memcpy(call->scalars, request->problem.scalars, sizeof call->scalars);
    memcpy(call->params, request->params, sizeof call->params);
    BE_TRY(be_load_variant(request, call, &bench->loaded, &reply->outcome));
    BE_TRY(be_bench_ready(bench));
    BE_TRY(set_up_problem(bench));
    BE_TRY(variant->applies == NULL ? BE_OK : variant->applies(call));
    const size_t workspace_bytes =
        variant->workspace_bytes == NULL ? 0 : variant->workspace_bytes(call);
    BE_TRY(be_operands_prepare(&bench->operands, request, workspace_bytes, call));
    return be_this_backend.simulate == NULL ? BE_OK : be_this_backend.simulate(bench);
}

void be_bench_close(be_bench *bench) {
    if (bench->is_set_up && bench->loaded.variant.teardown != NULL) {
        bench->loaded.variant.teardown(bench->call.state);
    }
    bench->is_set_up = false;
    bench->call.state = NULL;
}

be_status be_bench_finish(const be_bench *bench) {
    BE_TRY(be_synchronize(be_this_backend.memory->device()));
    const char *refusal = bench->loaded.watch->refusal;
    return refusal == NULL ? BE_OK : be_fail(BE_DEVICE, "a launch failed: %s", refusal);
}

static be_status set_up(be_bench *bench, double *seconds) {
    be_bench_close(bench);
    if (bench->loaded.variant.setup != NULL) {
        BE_TRY(be_bench_finish(bench));
        BE_TRY(be_bench_ready(bench));
        const double start_s = be_now_s();
        BE_TRY(bench->loaded.variant.setup(&bench->call, &bench->call.state));
        BE_TRY(be_bench_finish(bench));
        *seconds = be_now_s() - start_s;
    }
    bench->is_set_up = true;
    return BE_OK;
}

be_status be_bench_set_up_again(be_bench *bench) {
    return set_up(bench, &(double){0});
}

/* What set-up makes, such as a matrix in another format, holds for one set of inputs. */
static be_status set_up_variant(be_bench *bench, be_inputs inputs) {
    be_bench_close(bench);
    BE_TRY(be_operands_load(&bench->operands, inputs));
    if (bench->loaded.variant.setup != NULL) {
        BE_TRY(be_operands_reset(&bench->operands, bench->request->reads_output));
        BE_TRY(be_poison_workspace(&bench->operands));
    }
    /* The longest counts, as a later one may find the work of the first in a cache. */
    double seconds = NAN;
    BE_TRY(set_up(bench, &seconds));
    bench->reply->outcome.setup_s = fmax(bench->reply->outcome.setup_s, seconds);
    return BE_OK;
}

/* With device pointers, code that stays on the host crashes. With host memory it would be right. */
static be_status check_used_gpu(const be_bench *bench, size_t launches_before) {
    const be_code *code = &bench->request->code;
    if (code->host_operands && code->form != BE_FORM_KERNEL && !code->uses_gpu_libraries &&
        bench->loaded.watch->launches == launches_before) {
        return be_fail(BE_INVALID,
                       "it ran on the host: it launched no kernel and no target region, "
                       "so its time is not a GPU's");
    }
    return BE_OK;
}

static be_status reset_variant(be_bench *bench) {
    if (bench->loaded.variant.reset == NULL) {
        return BE_OK;
    }
    BE_TRY(be_bench_finish(bench));
    BE_TRY(be_bench_ready(bench));
    BE_TRY(bench->loaded.variant.reset(&bench->call));
    return be_bench_finish(bench);
}

static bool is_set_up_for(const be_bench *bench, be_inputs inputs) {
    return bench->is_set_up && bench->operands.held == inputs;
}

/* A sanitizer, for which the guards are left out, would take too long over this. */
static be_status poison_shared_memory(const be_bench *bench) {
    const be_gpu *gpu = be_this_backend.gpu;
    return gpu == NULL || gpu->poison_shared_memory == NULL || bench->request->unguarded
               ? BE_OK
               : gpu->poison_shared_memory();
}

be_status be_bench_prepare_call(be_bench *bench, be_inputs inputs) {
    BE_TRY(is_set_up_for(bench, inputs) ? BE_OK : set_up_variant(bench, inputs));
    BE_TRY(be_operands_reset(&bench->operands, bench->request->reads_output));
    BE_TRY(bench->loaded.variant.setup == NULL ? be_poison_workspace(&bench->operands) : BE_OK);
    BE_TRY(reset_variant(bench));
    return poison_shared_memory(bench);
}

be_status be_bench_call(be_bench *bench) {
    BE_TRY(be_bench_ready(bench));
    const size_t launches = bench->loaded.watch->launches;
    BE_TRY(bench->loaded.variant.run(&bench->call));
    BE_TRY(be_bench_finish(bench));
    return check_used_gpu(bench, launches);
}

static be_status call_of(void *bench) {
    return be_bench_call(bench);
}

/* The built-in variants keep only counters and plans there, which no call finds half done. Code
 * with a `reset` sees to it itself. */
static bool may_spoil_setup(const be_bench *bench) {
    return bench->request->code.is_users && bench->request->ask != BE_ASK_VERIFY &&
           bench->loaded.variant.setup != NULL && bench->operands.workspace != NULL &&
           bench->loaded.variant.reset == NULL && bench->operands.draw == 0;
}

be_status be_bench_call_afresh(be_bench *bench, be_inputs inputs) {
    const bool is_watched =
        inputs == BE_INPUTS_RANDOM && !is_set_up_for(bench, inputs) && may_spoil_setup(bench);
    BE_TRY(be_bench_prepare_call(bench, inputs));
    return is_watched ? be_watch_workspace(&bench->operands, call_of, bench, &bench->spoils_setup)
                      : be_bench_call(bench);
}

bool be_bench_needs_restoring(const be_bench *bench) {
    return bench->spoils_setup || bench->loaded.variant.reset != NULL ||
           be_needs_restoring(&bench->operands, bench->request->reads_output);
}

/* A copy of the workspace would not do: the variant's other state may have moved on with it. */
be_status be_bench_restore_state(be_bench *bench) {
    return bench->spoils_setup ? be_bench_set_up_again(bench) : reset_variant(bench);
}

be_status be_bench_restore(be_bench *bench) {
    BE_TRY(be_operands_restore(&bench->operands));
    return be_bench_restore_state(bench);
}

be_status be_bench_download(be_bench *bench) {
    be_operands *operands = &bench->operands;
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        BE_TRY(be_is_result(&operands->workload->operands[i]) ? be_operands_download(operands, i)
                                                              : BE_OK);
    }
    return BE_OK;
}

be_status be_bench_try_pattern(be_bench *bench, be_pattern pattern, be_reference *reference,
                               bool *usable) {
    be_operands *operands = &bench->operands;
    const be_workload *workload = operands->workload;
    operands->pattern = pattern;
    operands->held = BE_INPUTS_NONE;
    BE_TRY(be_bench_call_afresh(bench, BE_INPUTS_PATTERN));
    BE_TRY(be_bench_download(bench));
    be_enter_workload(workload, "judging a result");
    *usable = workload->compare == NULL ||
              workload->compare(&operands->problem, operands->mirrors) == BE_OK;
    be_reference_tabulate(reference, operands);
    be_leave_workload();
    *usable &= reference->failure[0] == '\0';
    return BE_OK;
}
