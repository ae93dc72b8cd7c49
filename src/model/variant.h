/* The descriptor of a variant: one way to compute a workload. Its file, named after it, defines it
 * as `BE_VARIANT = {...};` and make finds it there. */
#ifndef BE_MODEL_VARIANT_H
#define BE_MODEL_VARIANT_H

#include "breakeven_workload.h"

enum { BE_MAX_PARAMS = 4 };

/* Each back end has a worker executable of its own. */
typedef enum {
    BE_BACKEND_OPENMP,
    BE_BACKEND_OPENBLAS,
    BE_BACKEND_CUDA,
    BE_BACKEND_OFFLOAD,
    BE_BACKEND_COUNT
} be_backend_id;

/* The accuracy that a variant claims, and is held to. */
typedef enum { BE_FP32, BE_FP64, BE_TF32, BE_FP16, BE_BF16, BE_EXACT } be_precision;

/* The arithmetic units that set a variant's roofline. */
typedef enum {
    BE_UNIT_FP32,
    BE_UNIT_TENSOR_TF32,
    BE_UNIT_TENSOR_FP16,
    BE_UNIT_TENSOR_SPLIT /* three FP16 products for each useful one */
} be_unit;

/* Literals only: make copies this part's text into the front end's catalog, which so knows every
 * variant without linking any, and in a build without CUDA too. */
typedef struct {
    const char *name;
    const char *workload;
    const char *summary;
    be_backend_id backend;
    be_precision precision;
    be_unit unit;
    /* Parameters with their defaults, separated by spaces; NULL for none:
     *   block=16x16        a number or a shape
     *   threads=max        CPU threads; the back end starts and pins that many
     *   teams=auto         a number, or 0 for `auto`
     *   isa=auto|avx2|...  one of some words, passed as its position */
    const char *params;
} be_variant_info;

/* A number is x, with y and z 1. */
typedef struct {
    size_t x, y, z;
} be_value;

typedef struct {
    size_t dims[BE_MAX_DIMS];
    void *operands[BE_MAX_OPERANDS]; /* device memory, 256-byte aligned */
    be_value params[BE_MAX_PARAMS];  /* in the order of `info.params` */
    void *workspace;                 /* likewise aligned; holds garbage at the start of a call */
} be_call;

typedef struct {
    be_variant_info info;
    /* Optional: be_fail(BE_UNSUPPORTED, reason) if the case does not apply. It and
     * workspace_bytes see only dims and params. */
    be_status (*applies)(const be_call *call);
    size_t (*workspace_bytes)(const be_call *call);
    /* GPU code queues its work on the default stream and returns without waiting. */
    be_status (*run)(const be_call *call);
} be_variant;

#ifdef __cplusplus
#define BE_VARIANT extern "C" const be_variant BE_VARIANT_SYMBOL
#else
#define BE_VARIANT const be_variant BE_VARIANT_SYMBOL
#endif

#endif
