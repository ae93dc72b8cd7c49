/* The plain loop on the GPU through OpenMP offload, one lane for each option. */
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../../baselines/black_scholes/option.h"
#include "../offload.h"

static void price(const be_call *call, league wanted, league *seen) {
    const be_real *spot = call->operands[0];
    const be_real *strike = call->operands[1];
    const be_real *years = call->operands[2];
    be_real *call_price = call->operands[3];
    be_real *put_price = call->operands[4];
    const be_real rate = (be_real)call->scalars[0];
    const be_real volatility = (be_real)call->scalars[1];
    const size_t n = call->dims[0];
    const size_t reports = seen != NULL;
#pragma omp target teams num_teams(wanted.teams) thread_limit(wanted.threads)                      \
    is_device_ptr(spot, strike, years, call_price, put_price) map(from                             \
                                                                  : seen[:reports])
    if (reports) {
        report_league(seen);
    } else {
#pragma omp distribute parallel for simd
        for (size_t i = 0; i < n; i++) {
            price_option(spot[i], strike[i], years[i], rate, volatility, &call_price[i],
                         &put_price[i]);
        }
    }
}

/* Roughly, with those inside the maths library. */
static double operations(const be_call *call) {
    return 100 * (double)call->dims[0];
}

static be_status applies(const be_call *call) {
    return league_runs(call, operations(call), price);
}

static be_status run(const be_call *call) {
    price(call, league_for(call, operations(call)), NULL);
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_target",
             .workload = "black_scholes",
             .summary = "OpenMP offload",
             .backend = BE_BACKEND_OFFLOAD,
             .precision = BE_FP32,
             .params = "teams=auto threads=16",
             .any_real = true},
    BE_CODE(.applies = applies, .run = run),
};
