/* Arguments and defines. */
#include "model/own_code.h"

bool be_arg_is_pointer(const be_arg *arg) {
    return arg->kind == BE_ARG_OPERAND || arg->kind == BE_ARG_WORKSPACE ||
           arg->kind == BE_ARG_STREAM;
}

const char *be_args_text(be_arena *arena, const be_own_code *own) {
    const char *texts[BE_MAX_ARGUMENTS];
    for (size_t i = 0; i < own->arg_count; i++) {
        texts[i] = own->args[i].text;
    }
    return be_join_words(arena, (be_words){texts, own->arg_count}, ", ");
}

const char *be_define_lines(be_arena *arena, be_defines defines) {
    const char *lines = "";
    for (size_t i = 0; i < defines.count; i++) {
        lines = be_arena_format(arena, "%s#define %s %s\n", lines, defines.items[i].name,
                                defines.items[i].value);
    }
    return lines;
}

size_t be_bind_defines(be_defines defines, be_binding *bindings) {
    size_t bound = 0;
    for (size_t i = 0; i < defines.count; i++) {
        const be_define *define = &defines.items[i];
        char *end = NULL;
        const long long value = strtoll(define->value, &end, 0); /* as the compiler reads it */
        if (end != define->value && *end == '\0') {
            bindings[bound++] = (be_binding){define->name, (double)value, false};
        }
    }
    return bound;
}
