/* Reads, words and applies a rule for sizes. */
#include "check/rule.h"

#include <math.h>
#include <string.h>

#include "support/quantity.h"

enum { LARGEST_STEP = 1 << 20 };

static size_t step_of(be_rule rule, size_t dim) {
    return rule.multiples[dim] > 0 ? rule.multiples[dim] : 1;
}

static size_t common_multiple(size_t a, size_t b) {
    size_t multiple = a;
    while (multiple % b != 0) {
        multiple += a;
    }
    return multiple;
}

be_rule be_multiples_of(size_t step) {
    return (be_rule){.multiples = {step, step, step, step}};
}

be_rule be_both_rules(be_rule first, be_rule second) {
    be_rule both = {.square = first.square || second.square};
    for (size_t i = 0; i < BE_MAX_DIMS; i++) {
        both.multiples[i] = common_multiple(step_of(first, i), step_of(second, i));
        both.powers_of_two[i] = first.powers_of_two[i] || second.powers_of_two[i];
    }
    return both;
}

static be_status find_dimension(be_arena *arena, const be_workload *workload, const char *option,
                                const char *name, size_t *dim) {
    const size_t count = be_dim_count(workload);
    *dim = be_find_name(name, workload->dims, count);
    return *dim < count ? BE_OK
                        : be_fail(BE_INVALID, "%s: '%s' is not a dimension; %s", option, name,
                                  be_suggest(arena, name, workload->dims, count));
}

static be_words items_of(be_arena *arena, const char *text) {
    return text != NULL ? be_split_at(arena, be_replaced(arena, text, " ", ""), ",")
                        : (be_words){0};
}

be_status be_read_multiples(be_arena *arena, const be_workload *workload, const char *text,
                            be_rule *rule) {
    const be_words items = items_of(arena, text);
    for (size_t i = 0; i < items.count; i++) {
        char *item = be_arena_text(arena, items.items[i]);
        const char *name = strchr(item, '=') != NULL ? strsep(&item, "=") : NULL;
        uint64_t step = 0;
        size_t named = 0;
        if (be_parse_count(item, &step) != BE_OK || step < 1 || step > LARGEST_STEP) {
            return be_fail(BE_INVALID, "--multiples: '%s' is not a whole number from 1 to %d", item,
                           LARGEST_STEP);
        }
        BE_TRY(name != NULL ? find_dimension(arena, workload, "--multiples", name, &named) : BE_OK);
        for (size_t dim = 0; dim < be_dim_count(workload); dim++) {
            rule->multiples[dim] = name == NULL || dim == named ? step : rule->multiples[dim];
        }
    }
    return BE_OK;
}

be_status be_read_powers_of_two(be_arena *arena, const be_workload *workload, const char *text,
                                be_rule *rule) {
    const be_words items = items_of(arena, text);
    for (size_t i = 0; i < items.count; i++) {
        size_t dim = 0;
        BE_TRY(find_dimension(arena, workload, "--powers-of-two", items.items[i], &dim));
        rule->powers_of_two[dim] = true;
    }
    return BE_OK;
}

const char *be_powers_of_two_text(be_arena *arena, const be_workload *workload, be_rule rule) {
    be_words names = {0};
    for (size_t i = 0; i < be_dim_count(workload); i++) {
        names =
            rule.powers_of_two[i] ? be_extended(arena, names, BE_WORDS(workload->dims[i])) : names;
    }
    return be_join_words(arena, names, ",");
}

/* The dimensions whose step is this one's. */
static be_words alike(be_arena *arena, const be_workload *workload, be_rule rule, size_t dim) {
    be_words names = {0};
    for (size_t i = 0; i < be_dim_count(workload); i++) {
        if (step_of(rule, i) == step_of(rule, dim)) {
            names = be_extended(arena, names, BE_WORDS(workload->dims[i]));
        }
    }
    return names;
}

const char *be_multiples_text(be_arena *arena, const be_workload *workload, be_rule rule) {
    if (alike(arena, workload, rule, 0).count == be_dim_count(workload)) {
        return step_of(rule, 0) > 1 ? be_arena_format(arena, "%zu", step_of(rule, 0)) : "";
    }
    be_words items = {0};
    for (size_t i = 0; i < be_dim_count(workload); i++) {
        if (step_of(rule, i) > 1) {
            const char *item =
                be_arena_format(arena, "%s=%zu", workload->dims[i], step_of(rule, i));
            items = be_extended(arena, items, BE_WORDS(item));
        }
    }
    return be_join_words(arena, items, ",");
}

static const char *words_for_multiples(be_arena *arena, const be_workload *workload, be_rule rule) {
    const bool square = rule.square && be_dim_count(workload) > 1;
    be_words parts = {0};
    for (size_t i = 0; i < be_dim_count(workload); i++) {
        const be_words names = alike(arena, workload, rule, i);
        bool is_said = step_of(rule, i) == 1;
        for (size_t j = 0; j < i; j++) {
            is_said |= step_of(rule, j) == step_of(rule, i);
        }
        if (is_said) {
            continue;
        }
        const bool is_all = names.count == be_dim_count(workload);
        const char *part =
            be_arena_format(arena, "of %zu%s%s", step_of(rule, i), is_all ? "" : " in ",
                            is_all ? "" : be_join_words(arena, names, " and "));
        parts = be_extended(arena, parts, BE_WORDS(part));
    }
    if (parts.count == 0) {
        return square ? "for square sizes" : "";
    }
    return be_arena_format(arena, "for %smultiples %s", square ? "square sizes that are " : "",
                           be_join_words(arena, parts, ", and "));
}

const char *be_rule_words(be_arena *arena, const be_workload *workload, be_rule rule) {
    const char *multiples = words_for_multiples(arena, workload, rule);
    const char *powers = be_powers_of_two_text(arena, workload, rule);
    return powers[0] == '\0' ? multiples
                             : be_arena_format(arena, "%s%sfor powers of two in %s", multiples,
                                               multiples[0] != '\0' ? ", and " : "",
                                               be_replaced(arena, powers, ",", " and "));
}

void be_follow_rule(const be_workload *workload, be_rule rule, size_t *dims) {
    size_t common_step = 1;
    bool any_power = false;
    for (size_t i = 0; rule.square && i < be_dim_count(workload); i++) {
        common_step = common_multiple(common_step, step_of(rule, i));
        any_power |= rule.powers_of_two[i];
        dims[i] = dims[0];
    }
    for (size_t i = 0; i < be_dim_count(workload); i++) {
        const size_t step = rule.square ? common_step : step_of(rule, i);
        dims[i] = (dims[i] + step - 1) / step * step;
        if (any_power || rule.powers_of_two[i]) {
            dims[i] = (size_t)exp2(ceil(log2((double)dims[i])));
        }
    }
}
