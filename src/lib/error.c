/* The cause of each thread's latest failure. */
#include <stdarg.h>
#include <string.h>

#include "breakeven.h"

enum { MESSAGE_BYTES = 8192 };

static _Thread_local char message[MESSAGE_BYTES];

const char *be_last_error(void) {
    return message;
}

be_status be_fail(be_status status, const char *format, ...) {
    char next[MESSAGE_BYTES]; /* the old message may be an argument */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next, sizeof next, format, arguments);
    va_end(arguments);
    memcpy(message, next, strlen(next) + 1);
    return status;
}
