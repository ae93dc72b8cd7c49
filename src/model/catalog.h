/* The built-in workloads and variants, and the names of their properties. */
#ifndef BE_MODEL_CATALOG_H
#define BE_MODEL_CATALOG_H

#include "model/variant.h"

/* make generates these two. They end with NULL, and with an entry whose name is NULL. */
extern const be_workload *const be_workloads[];
extern const be_variant_info be_catalog[];

enum { BE_PRECISION_COUNT = BE_EXACT + 1, BE_UNIT_COUNT = BE_UNIT_TENSOR_SPLIT + 1 };

extern const char *const be_backend_names[BE_BACKEND_COUNT];
extern const char *const be_precision_names[BE_PRECISION_COUNT];
extern const char *const be_unit_names[BE_UNIT_COUNT];

bool be_backend_is_gpu(be_backend_id backend);

/* NULL if there is none of that name. */
const be_workload *be_builtin_workload(const char *name);

#endif
