/* Several steps in each pass over memory. The plain loops do 5 operations for each cell that they
 * read and write, and wait for memory. Here a tile goes through up to 32 steps while it is in the
 * cache. Tiles overlap, so that threads need not wait for each other within a pass, and the steps
 * move down a tile as a wavefront: the 3.5-D blocking of Nguyen and others (2010), in two
 * dimensions. */
#include "../isa.h"

#if BE_WITH_CODE

#include <omp.h>

#include "grids.h"
#include "tuned/one_step.h"

#define BE_ISA_BODY "jacobi/tuned/wavefront.h"
#include "../each_isa.h"

static BE_ISA_FUNCTIONS(relax_tile);
static BE_ISA_FUNCTIONS(relax_cells);

/* The spare grid comes first in the workspace, and then the threads' rings. */
static size_t rings_offset_bytes(const plan *job) {
    return job->passes > 1 ? be_divide_up(job->m * job->n, LINE) * BE_LINE_BYTES : 0;
}

static size_t workspace_bytes(const be_call *call) {
    const plan job = plan_for(call);
    return rings_offset_bytes(&job) + (job.depth > 1 ? job.threads * sizeof(ring) : 0);
}

static void relax_tile(const be_call *call, const plan *job, size_t pass, size_t index,
                       size_t thread) {
    const span steps = piece_of(job->steps, 1, pass, job->passes);
    const tile part = {.from = grid_before(call, pass, job->passes),
                       .to = grid_after(call, pass, job->passes),
                       .steps = steps.end - steps.begin,
                       .rows = piece_of(job->m, 1, index / job->tiles_across, job->tiles_down),
                       .columns =
                           piece_of(job->n, LINE, index % job->tiles_across, job->tiles_across)};
    ring *rings = (ring *)((char *)call->workspace + rings_offset_bytes(job));
    relax_tile_for[be_isa_of(call)](job, part, &rings[thread]);
}

/* Every thread of the team calls it, or one thread outside any team. */
static void relax(const be_call *call, const plan *job, size_t thread) {
    const be_isa isa = be_isa_of(call);
    const span share = piece_of(job->m * job->n, LINE, thread, job->threads);
    for (size_t pass = 0; pass < job->passes; pass++) {
        if (job->depth == 1) {
            relax_cells_for[isa](job, grid_before(call, pass, job->passes),
                                 grid_after(call, pass, job->passes), share);
        } else {
#pragma omp for schedule(dynamic) nowait
            for (size_t index = 0; index < job->tiles_down * job->tiles_across; index++) {
                relax_tile(call, job, pass, index, thread);
            }
        }
        if (job->threads > 1 && pass + 1 < job->passes) {
#pragma omp barrier
        }
    }
}

static be_status run(const be_call *call) {
    const plan job = plan_for(call);
    if (job.threads == 1) {
        relax(call, &job, 0);
    } else {
#pragma omp parallel
        relax(call, &job, (size_t)omp_get_thread_num());
    }
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_tuned",
             .workload = "jacobi",
             .summary = "up to 32 steps in each pass over memory",
             .backend = BE_BACKEND_OPENMP,
             .precision = BE_FP32,
             .params = "threads=max " BE_ISA_PARAMETER,
             .any_real = true},
    BE_CODE(.applies = be_isa_applies, .workspace_bytes = workspace_bytes, .run = run),
};
