/* What the tuned offload variants share. */
#ifndef BE_KERNELS_QUAD_H
#define BE_KERNELS_QUAD_H

#include <breakeven_variant.h>
#include <omp.h>

enum { QUAD = 4 };

/* Its alignment lets the compiler move 16 bytes with one instruction. */
typedef struct {
    _Alignas(16) be_real at[QUAD];
} quad;

/* An array stays in registers only if all its indices are known to the compiler. */
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("unroll")

#endif
