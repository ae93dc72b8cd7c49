/* A block of bodies, copied so that each coordinate has an array of its own. */
#ifndef BE_BASELINES_NBODY_BLOCK_H
#define BE_BASELINES_NBODY_BLOCK_H

#include <string.h>

#include "../../cache.h"
#include "../../sizes.h"

enum { AXES = 3, MASS = 3, BODY_REALS = 4, BLOCK_BODIES = 512 };

/* The bodies from `begin` up to `end`. */
typedef struct {
    size_t begin, end;
} span;

typedef struct {
    _Alignas(BE_LINE_BYTES) be_real bodies[BODY_REALS][BLOCK_BODIES];
    be_real sums[AXES][BLOCK_BODIES];
    size_t count;
} block;

/* The last line is filled up with bodies that have no mass. */
static inline void load_block(block *self, const be_real *bodies, span part) {
    self->count = part.end - part.begin;
    for (size_t i = 0; i < self->count || i % BE_LINE_REALS != 0; i++) {
        for (size_t k = 0; k < BODY_REALS; k++) {
            self->bodies[k][i] = i < self->count ? bodies[BODY_REALS * (part.begin + i) + k] : 0;
        }
        self->sums[0][i] = self->sums[1][i] = self->sums[2][i] = 0;
    }
}

#endif
