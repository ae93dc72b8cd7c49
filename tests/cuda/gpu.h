/* For tests that need a GPU. Include it after cmocka.h. */
#ifndef BE_TESTS_GPU_H
#define BE_TESTS_GPU_H

#include <string.h>

#include "breakeven.h"

/* Skips the calling test if there is no GPU, or fails it under REQUIRE_GPU=1. */
static inline void require_gpu(void) {
    if (be_synchronize(be_cuda_device()) == BE_OK) {
        return;
    }
    const char *required = getenv("REQUIRE_GPU");
    if (required != NULL && strcmp(required, "1") == 0) {
        fail_msg("REQUIRE_GPU=1, but no GPU works: %s", be_last_error());
    }
    skip();
}

#endif
