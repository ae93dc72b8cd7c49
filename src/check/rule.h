/* The sizes that some code is written for, if that is not all of them. */
#ifndef BE_CHECK_RULE_H
#define BE_CHECK_RULE_H

#include "model/workload.h"
#include "support/text.h"

typedef struct {
    bool square;
    size_t multiples[BE_MAX_DIMS]; /* 0 and 1 both allow any value */
    bool powers_of_two[BE_MAX_DIMS];
} be_rule;

/* Reads 128, or m=128,n=64. Both readers take NULL for no rule. */
be_status be_read_multiples(be_arena *arena, const be_workload *workload, const char *text,
                            be_rule *rule);
/* The same text; "" if every value is allowed. */
const char *be_multiples_text(be_arena *arena, const be_workload *workload, be_rule rule);
/* Reads the names of dimensions, with commas between them. */
be_status be_read_powers_of_two(be_arena *arena, const be_workload *workload, const char *text,
                                be_rule *rule);
const char *be_powers_of_two_text(be_arena *arena, const be_workload *workload, be_rule rule);
/* "for multiples of 128 in m and n", "for square sizes", "for powers of two in n", several of
 * those, or "". */
const char *be_rule_words(be_arena *arena, const be_workload *workload, be_rule rule);

/* Rounds the dimensions up until they follow the rule. */
void be_follow_rule(const be_workload *workload, be_rule rule, size_t *dims);
/* The least rule that implies both. */
be_rule be_both_rules(be_rule first, be_rule second);
be_rule be_multiples_of(size_t step);

#endif
