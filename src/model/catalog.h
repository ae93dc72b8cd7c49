/* The built-in workloads and variants, and the names of their properties. */
#ifndef BE_MODEL_CATALOG_H
#define BE_MODEL_CATALOG_H

#include "model/backends.h"

/* What be_real can be. */
typedef enum { BE_REAL_FLOAT, BE_REAL_DOUBLE, BE_REAL_COUNT } be_real_id;

typedef struct {
    const char *id;               /* matmul/cuda_naive */
    const be_variant *descriptor; /* compiled without its code */
} be_builtin;

/* make lists the files in these two. Each ends with a row of NULLs. */
extern const be_workload *const be_builtin_workloads[][BE_REAL_COUNT];
extern const be_builtin be_builtin_variants[];

enum { BE_PRECISION_COUNT = BE_EXACT + 1, BE_UNIT_COUNT = BE_UNIT_TENSOR_SPLIT + 1 };

extern const char *const be_real_names[BE_REAL_COUNT];
extern const char *const be_precision_names[BE_PRECISION_COUNT];
extern const char *const be_unit_names[BE_UNIT_COUNT];

#endif
