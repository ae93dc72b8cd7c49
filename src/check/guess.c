/* Applies a guess, and writes it as options. */
#include "check/guess.h"

#include <string.h>

#include "model/language.h"

be_own_code be_guessed_code(be_arena *arena, const be_checker *checker, const be_guess *guess) {
    const be_entry *entry = checker->plan->entries.items[0];
    be_own_code own = *entry->own;
    if (guess->args != NULL) {
        own.args = guess->args;
        own.arg_count = guess->arg_count;
    }
    own.grid = guess->grid.count > 0 ? guess->grid : own.grid;
    own.shared = guess->shared != NULL ? guess->shared : own.shared;
    own.reads_output |= guess->reads_output;
    if (guess->unoptimised) {
        BE_ADD_WORDS(arena, own.flags, "-O0");
    }
    /* It gives the sanitizer the source's lines, and leaves the code as it is. */
    if (be_main_language(own.files) == BE_CUDA) {
        BE_ADD_WORDS(arena, own.flags, "-lineinfo");
    }
    return own;
}

const char *be_block_text(be_arena *arena, be_value block) {
    if (block.z > 1) {
        return be_arena_format(arena, "%zux%zux%zu", block.x, block.y, block.z);
    }
    return block.y > 1 ? be_arena_format(arena, "%zux%zu", block.x, block.y)
                       : be_arena_format(arena, "%zu", block.x);
}

/* A setting's `params` name its values in their order. */
static void set_parameter(be_arena *arena, be_setting *setting, const char *start, be_value value) {
    const be_words words = be_split_words(arena, setting->params);
    for (size_t i = 0; i < words.count && i < BE_MAX_PARAMS; i++) {
        if (be_starts_with(words.items[i], start)) {
            words.items[i] = be_arena_format(arena, "%s%s", start, be_block_text(arena, value));
            setting->values[i] = value;
        }
    }
    setting->params = be_join_words(arena, words, " ");
}

be_setting be_guessed_setting(be_arena *arena, const be_setting *setting, const be_guess *guess) {
    be_setting guessed = *setting;
    if (guess->block.x > 0) {
        set_parameter(arena, &guessed, "block=", guess->block);
        guessed.unfit = NULL;
    }
    if (guess->threads > 0) {
        set_parameter(arena, &guessed, "threads=", (be_value){guess->threads, 1, 1});
        guessed.threads = guess->threads;
    }
    return guessed;
}

bool be_sees_dimension(const be_checker *checker, const be_guess *guess, size_t dim) {
    be_arena arena = {0};
    const be_own_code own = be_guessed_code(&arena, checker, guess);
    const bool sees = be_is_told(&own, checker->plan->workload->dims[dim]);
    be_arena_free(&arena);
    return sees;
}

be_rule be_rule_in_force(const be_checker *checker, const be_guess *guess) {
    be_rule rule = be_both_rules(checker->rule, guess->rule);
    for (size_t i = 0; !checker->names_sizes && i < be_dim_count(checker->plan->workload); i++) {
        rule.square |= !be_sees_dimension(checker, guess, i);
    }
    return rule;
}

static void add_option(be_arena *arena, be_words *words, const char *option, const char *value) {
    if (value != NULL && value[0] != '\0') {
        const bool is_plain = strpbrk(value, "*() ") == NULL;
        BE_ADD_WORDS(arena, *words, option,
                     is_plain ? value : be_arena_format(arena, "'%s'", value));
    }
}

const char *be_guessed_options(be_arena *arena, const be_checker *checker, const be_guess *guess) {
    const be_workload *workload = checker->plan->workload;
    const be_own_code own = be_guessed_code(arena, checker, guess);
    be_words words = {0};
    if (guess->args != NULL) {
        add_option(arena, &words, "--args", be_replaced(arena, be_args_text(arena, &own), " ", ""));
    }
    if (guess->block.x > 0) {
        add_option(arena, &words, "--block", be_block_text(arena, guess->block));
    }
    add_option(arena, &words, "--grid", be_join_words(arena, guess->grid, ","));
    add_option(arena, &words, "--shared", guess->shared);
    if (guess->reads_output) {
        BE_ADD_WORDS(arena, words, "--reads-output");
    }
    if (guess->lowers_precision) {
        add_option(arena, &words, "--precision", be_precision_names[guess->precision]);
    }
    if (be_multiples_text(arena, workload, guess->rule)[0] != '\0') {
        add_option(arena, &words, "--multiples",
                   be_multiples_text(arena, workload, be_both_rules(checker->rule, guess->rule)));
    }
    if (be_powers_of_two_text(arena, workload, guess->rule)[0] != '\0') {
        add_option(
            arena, &words, "--powers-of-two",
            be_powers_of_two_text(arena, workload, be_both_rules(checker->rule, guess->rule)));
    }
    if (guess->rule.square) {
        BE_ADD_WORDS(arena, words, "--square");
    }
    return be_join_words(arena, words, " ");
}
