/* clang turns each target region into a call of __tgt_target_kernel. The worker defines that
 * function too, so every library that it loads comes through here on its way to libomptarget.
 *
 * A false `if` clause makes no such call, so src/compile/offload.c refuses code that has one. */
#include <dlfcn.h>
#include <omp.h>
#include <stdint.h>

#include "worker/backends/gpu/gpu.h"
#include "worker/backends/offload/regions.h"
#include "worker/backends/offload/runtime.h"

const char be_runtime_fact[] = "offload_clang=" __VERSION__ "\n";

typedef int start_region(void *place, int64_t device, int32_t teams, int32_t threads, void *body,
                         void *arguments);

start_region be_start_llvm_region __asm__("__tgt_target_kernel");

int be_start_llvm_region(void *place, int64_t device, int32_t teams, int32_t threads, void *body,
                         void *arguments) {
    static start_region *in_libomptarget;
    if (in_libomptarget == NULL) {
        *(void **)&in_libomptarget = dlsym(RTLD_NEXT, "__tgt_target_kernel");
    }
    /* Any result but 0 asks the caller to run the region on the host. */
    if (be_admit_region((int)device) &&
        in_libomptarget(place, device, teams, threads, body, arguments) != 0) {
        be_region_watch.refusal = "LLVM's runtime would run a target region on the host";
    }
    return 0;
}

/* LLVM numbers only the cards that it has code for, so its numbers could mean other cards. */
be_status be_runtime_adopt_card(void) {
    const int usable = omp_get_num_devices();
    if (usable > 0 && usable != be_gpu_count()) {
        return be_fail(BE_UNSUPPORTED,
                       "clang has built for only %d of the %d cards; name them all in CUDA_ARCH, "
                       "or pick one with CUDA_VISIBLE_DEVICES",
                       usable, be_gpu_count());
    }
    /* The runtime opened the card before main, and asked that waits sleep. Waking takes up to
     * 0.15 ms, which the other back ends do not pay. */
    return be_gpu_spin_to_wait();
}

be_status be_runtime_why_on_host(void) {
    return be_fail(BE_UNSUPPORTED,
                   "OpenMP would run on the host, as LLVM's runtime finds no code for this card. "
                   "Either the build is for others (make CUDA_ARCH=%d), or clang used CUDA 13's "
                   "ptxas, whose output it does not recognise (make offload-llvm)",
                   be_gpu_arch());
}
