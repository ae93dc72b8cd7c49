/* Reads OpenMP's directives. */
#include "compile/regions.h"
#include "support/text.h"

#include <string.h>

/* `if(parallel: ...)` and `if(simd: ...)` leave a region on the card. */
static bool has_if_for_target(const char *directive) {
    for (const char *at = directive; (at = be_find_word(at, "if")) != NULL; at++) {
        const char *open = be_after_spaces(at + strlen("if"));
        const char *word = be_after_spaces(open + (*open == '('));
        const size_t length = be_starts_with(word, "parallel") ? strlen("parallel")
                              : be_starts_with(word, "simd")   ? strlen("simd")
                                                               : 0;
        const char *rest = be_after_spaces(word + length);
        if (*open == '(' && (length == 0 || rest[0] != ':' || rest[1] == ':')) {
            return true;
        }
    }
    return false;
}

/* `target data`, `target enter data`, `target exit data` and `target update` run no code. */
static bool starts_region(const char *directive) {
    static const char *const moves[] = {"data", "enter", "exit", "update"};
    const char *target = be_find_word(directive, "target");
    bool starts = target != NULL;
    for (size_t i = 0; starts && i < BE_COUNT(moves); i++) {
        starts = !be_starts_with(be_after_spaces(target + strlen("target")), moves[i]);
    }
    return starts;
}

bool be_has_conditional_region(be_arena *arena, const char *preprocessed) {
    char *rest = be_arena_text(arena, preprocessed);
    for (const char *line; (line = strtok_r(rest, "\n", &rest)) != NULL;) {
        if (be_starts_with(be_after_spaces(line), "#pragma omp") && starts_region(line) &&
            has_if_for_target(line)) {
            return true;
        }
    }
    return false;
}
