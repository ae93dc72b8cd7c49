/* One trial of one case: set up, verify, time, verify again. */
#include <string.h>

#include "model/catalog.h"
#include "worker/backend.h"
#include "worker/bench.h"

enum { VERIFY_ROUNDS = 4 };

be_status be_bench_ready(const be_bench *bench) {
    return be_this_backend.use_threads == NULL
               ? BE_OK
               : be_this_backend.use_threads(bench->request->threads);
}

void be_bench_release(be_bench *bench) {
    be_operands_destroy(&bench->operands);
    be_reference_destroy(&bench->reference);
    memset(bench->passed, 0, sizeof bench->passed);
}

static be_status find_workload(const char *name, const be_workload **workload) {
    if (name[0] == '/') {
        return be_load_workload(name, workload);
    }
    *workload = be_builtin_workload(name);
    return *workload != NULL ? BE_OK : be_fail(BE_INVALID, "this worker has no workload %s", name);
}

static be_status find_variant(be_bench *bench) {
    const be_request *request = bench->request;
    if (request->variant[0] == '\0' && be_this_backend.load != NULL) {
        return be_this_backend.load(&request->user, &bench->variant, &bench->reply->outcome);
    }
    for (const be_variant *const *variant = be_linked_variants; *variant != NULL; variant++) {
        if (strcmp((*variant)->info.name, request->variant) == 0 &&
            strcmp((*variant)->info.workload, request->workload) == 0) {
            bench->variant = **variant;
            return BE_OK;
        }
    }
    return be_fail(BE_INVALID, "this worker has no variant %s; run make", request->variant);
}

static be_status set_up_size(be_bench *bench, const be_workload *workload) {
    const be_request *request = bench->request;
    be_operands *operands = &bench->operands;
    if (operands->workload == workload && operands->seed == request->seed &&
        memcmp(operands->problem.dims, request->dims, sizeof request->dims) == 0) {
        return BE_OK;
    }
    be_bench_release(bench);
    const be_status status = be_operands_create(operands, workload, request,
                                                be_reference_bytes(workload, request->dims));
    if (status != BE_OK) {
        be_bench_release(bench);
    }
    return status;
}

static be_status set_up(be_bench *bench) {
    const be_request *request = bench->request;
    const be_variant *variant = &bench->variant;
    const be_workload *workload = NULL;
    BE_TRY(find_workload(request->workload, &workload));
    BE_TRY(find_variant(bench));
    bench->call = (be_call){0};
    memcpy(bench->call.dims, request->dims, sizeof request->dims);
    memcpy(bench->call.params, request->params, sizeof request->params);
    BE_TRY(be_bench_ready(bench));
    BE_TRY(set_up_size(bench, workload));
    BE_TRY(variant->applies == NULL ? BE_OK : variant->applies(&bench->call));
    const size_t workspace_bytes =
        variant->workspace_bytes == NULL ? 0 : variant->workspace_bytes(&bench->call);
    return be_operands_prepare(&bench->operands, request, workspace_bytes, &bench->call);
}

static be_status afterwards(be_status status) {
    return status == BE_WRONG ? be_fail(status, "after repeated calls, %s", be_last_error())
                              : status;
}

static be_status measure(be_bench *bench) {
    const be_request *request = bench->request;
    /* The exact pass comes first and last, so the inputs change only twice in a case. */
    BE_TRY(be_verify_exact(bench));
    BE_TRY(be_verify_random(bench));
    BE_TRY(be_measure_kernel(bench, false));
    BE_TRY(afterwards(be_verify_leftovers(bench)));
    if (be_this_backend.gpu != NULL && request->energy) {
        BE_TRY(be_measure_energy(bench));
    }
    if (be_this_backend.gpu != NULL && request->transfers != BE_NO_TRANSFERS) {
        BE_TRY(be_measure_transfers(bench));
    }
    BE_TRY(afterwards(be_verify_random(bench)));
    return afterwards(be_verify_exact(bench));
}

static be_status verify_only(be_bench *bench) {
    for (int round = 0; round < VERIFY_ROUNDS; round++) {
        be_status status = be_verify_random(bench);
        status = status == BE_OK ? be_verify_exact(bench) : status;
        if (status == BE_WRONG) {
            bench->reply->outcome.unsteady |= round > 0;
            be_verify_steadiness(bench);
        }
        BE_TRY(status);
    }
    return BE_OK;
}

static be_status attempt(be_bench *bench) {
    BE_TRY(set_up(bench));
    switch (bench->request->ask) {
    case BE_ASK_VERIFY:
        return verify_only(bench);
    case BE_ASK_SCREEN:
        BE_TRY(be_verify_random(bench));
        return be_measure_kernel(bench, true);
    default:
        return measure(bench);
    }
}

void be_run_trial(be_bench *bench, const be_request *request, be_reply *reply) {
    bench->request = request;
    bench->reply = reply;
    be_reply_set(reply, BE_CASE_OK, "");
    const be_status status = attempt(bench);
    if (status == BE_OK) {
        return;
    }
    const be_outcome seen = reply->outcome;
    const bool skipped = status == BE_UNSUPPORTED || status == BE_NO_MEMORY;
    const be_case_status failure = status == BE_WRONG ? BE_CASE_WRONG : BE_CASE_ERROR;
    be_reply_set(reply, skipped ? BE_CASE_SKIPPED : failure, be_last_error());
    reply->outcome.fault = seen.fault;
    reply->outcome.unsteady = seen.unsteady;
    reply->outcome.first_wrong = seen.first_wrong;
    reply->outcome.registers = seen.registers;
    reply->outcome.shared_bytes = seen.shared_bytes;
}
