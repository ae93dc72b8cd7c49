/* The pulls between a block of targets, one in each lane, and a run of sources, which are broadcast
 * to them. It is included once for each instruction set; see each_isa.h. */
#include "block.h"
#include "inverse_cube.h"

#undef GROUP_VECTORS
/* A vector of targets takes six registers, and AVX-512 has 32 of them. */
#define GROUP_VECTORS (BE_VECTOR_BYTES == 64 ? 4 : 2)

/* Adds the pulls of `count` sources to `vectors` vectors of targets, from `first` on. Unless
 * `reactions` is NULL, it gets each lane's pulls on the sources, AXES vectors for each source. */
BE_TARGET BE_INLINE void BE_NAMED(pull_group)(block *targets, size_t first, size_t vectors,
                                              const be_real *sources, size_t count,
                                              be_real softening, be_reals *reactions) {
    const be_stored_reals *at[BODY_REALS];
    for (size_t k = 0; k < BODY_REALS; k++) {
        at[k] = (const be_stored_reals *)&targets->bodies[k][first];
    }
    be_reals sums[AXES][GROUP_VECTORS] = {{{0}}};
    for (size_t j = 0; j < count; j++) {
        const be_real *source = sources + BODY_REALS * j;
        be_reals back[AXES] = {{0}};
#pragma GCC unroll 3
        for (size_t axis = 0; reactions != NULL && axis < AXES; axis++) {
            back[axis] = reactions[AXES * j + axis];
        }
#pragma GCC unroll 4
        for (size_t v = 0; v < vectors; v++) {
            const be_reals dx = source[0] - at[0][v];
            const be_reals dy = source[1] - at[1][v];
            const be_reals dz = source[2] - at[2][v];
            const be_reals d[AXES] = {dx, dy, dz};
            const be_reals scale =
                BE_NAMED(inverse_cube)(softening * softening + dx * dx + dy * dy + dz * dz);
#pragma GCC unroll 3
            for (size_t axis = 0; axis < AXES; axis++) {
                sums[axis][v] += scale * source[MASS] * d[axis];
                back[axis] -= scale * at[MASS][v] * d[axis];
            }
        }
#pragma GCC unroll 3
        for (size_t axis = 0; reactions != NULL && axis < AXES; axis++) {
            reactions[AXES * j + axis] = back[axis];
        }
    }
#pragma GCC unroll 12
    for (size_t k = 0; k < AXES * vectors; k++) {
        ((be_stored_reals *)&targets->sums[k % AXES][first])[k / AXES] += sums[k % AXES][k / AXES];
    }
}

BE_TARGET BE_INLINE void BE_NAMED(pull_block)(const be_call *call, block *targets, span from,
                                              be_reals *reactions) {
    const be_real *sources = (const be_real *)call->operands[0] + BODY_REALS * from.begin;
    const size_t count = from.end - from.begin;
    const be_real softening = (be_real)call->scalars[0];
    size_t i = 0;
    for (; i + (GROUP_VECTORS - 1) * BE_LANES < targets->count; i += GROUP_VECTORS * BE_LANES) {
        BE_NAMED(pull_group)(targets, i, GROUP_VECTORS, sources, count, softening, reactions);
    }
    for (; i < targets->count; i += BE_LANES) {
        BE_NAMED(pull_group)(targets, i, 1, sources, count, softening, reactions);
    }
}

BE_TARGET BE_INLINE void BE_NAMED(add_sums)(const be_call *call, const block *targets, span to) {
    be_real *accelerations = (be_real *)call->operands[1] + AXES * to.begin;
    for (size_t i = 0; i < targets->count; i++) {
        for (size_t axis = 0; axis < AXES; axis++) {
            accelerations[AXES * i + axis] += (be_real)(SCALE_FACTOR * targets->sums[axis][i]);
        }
    }
}

/* Adds the pulls of `from` to the accelerations of `to`, which is at most a block. */
BE_TARGET static void BE_NAMED(pull)(const be_call *call, span to, span from) {
    /* Short sums that are then added up lose fewer digits than one long one. */
    enum { RUN = 1024 };
    block targets;
    load_block(&targets, call->operands[0], to);
    for (size_t j = from.begin; j < from.end; j += RUN) {
        BE_NAMED(pull_block)(call, &targets, (span){j, be_min_size(j + RUN, from.end)}, NULL);
    }
    BE_NAMED(add_sums)(call, &targets, to);
}

/* The same, and also those of `to` on `from`. The two must not overlap. */
BE_TARGET static void BE_NAMED(pull_each_other)(const be_call *call, span to, span from) {
    enum { RUN = 64 }; /* whose reactions stay in L1 */
    block targets;
    load_block(&targets, call->operands[0], to);
    for (size_t j = from.begin; j < from.end; j += RUN) {
        const span run = {j, be_min_size(j + RUN, from.end)};
        be_reals reactions[AXES * RUN] = {{0}};
        BE_NAMED(pull_block)(call, &targets, run, reactions);
        be_real *accelerations = (be_real *)call->operands[1] + AXES * j;
        for (size_t i = 0; i < AXES * (run.end - j); i++) {
            accelerations[i] += (be_real)(SCALE_FACTOR * be_sum_of_lanes(reactions[i]));
        }
    }
    BE_NAMED(add_sums)(call, &targets, to);
}
