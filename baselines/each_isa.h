/* Includes the file BE_ISA_BODY once for each instruction set. Its vector types can then be as wide
 * as the registers: gcc keeps wider ones in memory. The path starts from this folder.
 *
 *     #define BE_ISA_BODY "scale/body.h"
 *     #include "../each_isa.h"
 *     static BE_ISA_FUNCTIONS(scale);     which is scale_for[isa]
 *
 * The body has no include guard, and may use these:
 *
 *     BE_ISA               its be_isa
 *     BE_VECTOR_BYTES      64, 32 or 16, also in #if
 *     BE_VECTOR_OF(type)   a vector of that size, which may lie wherever a `type` may
 *     BE_TARGET            to put before each function
 *     BE_NAMED(scale)      scale_avx512, scale_avx2 or scale_portable, for each name it defines */
#include "isa.h"

#define BE_VECTOR_OF(type)                                                                         \
    type __attribute__((vector_size(BE_VECTOR_BYTES), aligned(sizeof(type)), may_alias))

#ifdef __x86_64__

#define BE_ISA BE_ISA_AVX512
#define BE_VECTOR_BYTES 64
#define BE_TARGET BE_TARGET_AVX512
#define BE_NAMED(name) name##_avx512
#include BE_ISA_BODY
#undef BE_ISA
#undef BE_VECTOR_BYTES
#undef BE_TARGET
#undef BE_NAMED

#define BE_ISA BE_ISA_AVX2
#define BE_VECTOR_BYTES 32
#define BE_TARGET BE_TARGET_AVX2
#define BE_NAMED(name) name##_avx2
#include BE_ISA_BODY
#undef BE_ISA
#undef BE_VECTOR_BYTES
#undef BE_TARGET
#undef BE_NAMED

#endif

#define BE_ISA BE_ISA_PORTABLE
#define BE_VECTOR_BYTES 16
#define BE_TARGET
#define BE_NAMED(name) name##_portable
#include BE_ISA_BODY
#undef BE_ISA
#undef BE_VECTOR_BYTES
#undef BE_TARGET
#undef BE_NAMED

#undef BE_VECTOR_OF
#undef BE_ISA_BODY
