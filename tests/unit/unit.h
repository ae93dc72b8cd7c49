/* cmocka, with the headers that it needs first, and assertions on statuses. */
#ifndef BE_TESTS_UNIT_H
#define BE_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "breakeven.h"

static inline void assert_ok(be_status status) {
    if (status != BE_OK) {
        fail_msg("failed: %s", be_last_error());
        abort(); /* not reached, which cmocka's header does not say */
    }
}

static inline void assert_fails(be_status status, be_status expected, const char *cause) {
    if (status != expected || strstr(be_last_error(), cause) == NULL) {
        fail_msg("expected status %d with \"%s\"; got %d with \"%s\"", expected, cause, status,
                 status == BE_OK ? "" : be_last_error());
    }
}

#endif
