/* Names for the catalog. */
#include "model/catalog.h"

const char *const be_real_names[BE_REAL_COUNT] = {"float", "double"};
const char *const be_precision_names[BE_PRECISION_COUNT] = {"fp32", "fp64", "tf32",
                                                            "fp16", "bf16", "exact"};
const char *const be_unit_names[BE_UNIT_COUNT] = {"fp32", "tensor_tf32", "tensor_fp16",
                                                  "tensor_split"};
