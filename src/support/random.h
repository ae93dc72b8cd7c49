/* Seeded random numbers, by the SplitMix64 mixing function (Steele, Lea and Flood, 2014). */
#ifndef BE_SUPPORT_RANDOM_H
#define BE_SUPPORT_RANDOM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __CUDACC__
#define BE_ANYWHERE __host__ __device__
#else
#define BE_ANYWHERE
#endif

/* Number `index` of the sequence `seed`. Having no state, it is the same on any thread. */
BE_ANYWHERE static inline uint64_t be_random_at(uint64_t seed, uint64_t index) {
    uint64_t z = seed + (index + 1) * 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
}

static inline uint64_t be_random_next(uint64_t *state) {
    return be_random_at(0, (*state)++ * 0xD1342543DE82EF95U);
}

/* Uniform in [0, 1). */
static inline double be_random_unit(uint64_t *state) {
    return (double)(be_random_next(state) >> 11) * 0x1p-53;
}

#endif
