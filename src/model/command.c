/* The braces in a command. */
#include "model/command.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool be_needs_reference(const be_verification *verify) {
    return verify->values.count > 0 || verify->file[0] != '\0';
}

/* The length of the name in the braces that open at `at`, or 0. ${NAME} is the shell's. */
static size_t name_length(const char *text, const char *at) {
    if (at[0] != '{' || (at > text && at[-1] == '$') || isdigit((unsigned char)at[1])) {
        return 0;
    }
    size_t length = 0;
    while (isalnum((unsigned char)at[1 + length]) || at[1 + length] == '_') {
        length++;
    }
    return at[1 + length] == '}' ? length : 0;
}

static be_status look_up(be_arena *arena, be_defines values, const char *name, const char **value) {
    be_words names = {0};
    for (size_t i = 0; i < values.count; i++) {
        if (strcmp(values.items[i].name, name) == 0) {
            *value = values.items[i].value;
            return BE_OK;
        }
        BE_ADD_WORDS(arena, names, values.items[i].name);
    }
    return be_fail(BE_INVALID,
                   "{%s} has no value here; %s (braces that are meant for another program need a "
                   "space inside)",
                   name, be_suggest(arena, name, names.items, names.count));
}

/* `open` is the quote that the line has open at this place, or 0. It is closed around the value. */
static void put_quoted(be_arena *arena, FILE *out, const char *value, char open) {
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.,:/+-";
    const char quote[] = {open, '\0'};
    if (value[0] != '\0' && value[strspn(value, plain)] == '\0') {
        fputs(value, out);
    } else {
        fprintf(out, "%s'%s'%s", quote, be_replaced(arena, value, "'", "'\\''"), quote);
    }
}

static be_status fill(be_arena *arena, const char *text, be_defines values, be_quoting quoting,
                      FILE *out) {
    char open = 0;
    for (const char *at = text; *at != '\0'; at++) {
        const size_t length = name_length(text, at);
        if (length > 0) {
            const char *value = "";
            BE_TRY(look_up(arena, values, be_arena_copy(arena, at + 1, length), &value));
            if (quoting == BE_FOR_SHELL) {
                put_quoted(arena, out, value, open);
            } else {
                fputs(value, out);
            }
            at += length + 1;
            continue;
        }
        if (quoting == BE_FOR_SHELL && *at == '\\' && open != '\'' && at[1] != '\0') {
            fputc(*at++, out);
        } else if (*at == open) {
            open = 0;
        } else if (open == 0 && (*at == '\'' || *at == '"')) {
            open = *at;
        }
        fputc(*at, out);
    }
    return BE_OK;
}

be_status be_fill_braces(be_arena *arena, const char *text, be_defines values, be_quoting quoting,
                         const char **filled) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *out = be_allocated(open_memstream(&bytes, &size));
    const be_status status = fill(arena, text, values, quoting, out);
    fclose(out);
    *filled = be_arena_copy(arena, bytes, size);
    free(bytes);
    return status;
}

static bool takes(const char *text, const char *name) {
    bool found = false;
    for (const char *at = text; *at != '\0'; at++) {
        found |= name_length(text, at) == strlen(name) && be_starts_with(at + 1, name);
    }
    return found;
}

bool be_command_takes(const be_shell_command *command, const char *name) {
    bool found = takes(command->line, name) || takes(command->build, name);
    for (size_t i = 0; i < command->env.count; i++) {
        found |= takes(command->env.items[i].value, name);
    }
    return found;
}
