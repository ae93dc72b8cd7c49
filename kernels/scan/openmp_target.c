/* The scan on the GPU through OpenMP offload. OpenMP's own `scan` directive does not reach across
 * teams, so it is done in levels, as offload_scan.h describes. */
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../offload_scan.h"

static be_status applies(const be_call *call) {
    return scan_league_runs(call, call->dims[0]);
}

static size_t workspace_bytes(const be_call *call) {
    return scan_spare_length(call->dims[0]) * sizeof(uint32_t);
}

static be_status run(const be_call *call) {
    scan_on_card(call, call->operands[0], call->operands[1], call->dims[0], call->workspace);
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_target",
             .workload = "scan",
             .summary = "OpenMP offload, a run of elements for each lane",
             .backend = BE_BACKEND_OFFLOAD,
             .precision = BE_EXACT,
             .params = "teams=auto threads=16"},
    BE_CODE(.applies = applies, .workspace_bytes = workspace_bytes, .run = run),
};
