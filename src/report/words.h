/* Numbers and names as tables, sentences and figures all show them. What does not exist, a NAN or
 * an infinity included, is "". */
#ifndef BE_REPORT_WORDS_H
#define BE_REPORT_WORDS_H

#include "analysis/crossing.h"
#include "support/text.h"

typedef BE_LIST(const char *) be_sentences;

/* Three significant digits, or all the digits before the point: 0.0123, 12.3, 51612. */
const char *be_say_number(be_arena *arena, double number);
const char *be_say_count(be_arena *arena, double count); /* 0 is "" too */
const char *be_say_seconds(be_arena *arena, double seconds);
const char *be_say_percent(be_arena *arena, double fraction);
/* With a decimal prefix: 51.6 TFLOP/s. */
const char *be_say_amount(be_arena *arena, double amount, const char *unit);

/* 12.3; 12.3x; 12.1 to 12.6; 12.3x (12.1 to 12.6). Of a ratio that is too uncertain, the interval
 * is "" and the others say so. */
const char *be_say_ratio(be_arena *arena, be_estimate ratio);
const char *be_say_factor(be_arena *arena, be_estimate ratio);
const char *be_say_interval(be_arena *arena, be_estimate estimate);
const char *be_say_speedup(be_arena *arena, be_estimate speedup);

/* "1 case", "2 cases". */
const char *be_say_plural(be_arena *arena, size_t count, const char *noun);
/* Both with `separator` between, or whichever is not "". */
const char *be_join(be_arena *arena, const char *first, const char *separator, const char *second);
/* The same for any number of texts. */
const char *be_join_some(be_arena *arena, const char *separator, be_words texts);
#define BE_JOIN(arena, separator, ...) be_join_some(arena, separator, BE_WORDS(__VA_ARGS__))
/* `text` between the other two, or "" if it is. */
const char *be_enclose(be_arena *arena, const char *before, const char *text, const char *after);
/* Leaves out "" and repeats. */
void be_add_once(be_sentences *words, const char *word);
/* "a", "a and b", "a, b and c". Frees the list. */
const char *be_say_list(be_arena *arena, be_sentences *words);

/* Sorts words so that 8 comes before 16, drops repeats, and returns how many are left. */
size_t be_sort_unique(const char **words, size_t count);
int be_natural_order(const void *left, const void *right);

/* In the scope's `rate_unit`. */
be_estimate be_rate_of(const be_case_scope *scope, const be_measured *entry);
const char *be_say_rate(be_arena *arena, const be_case_scope *scope, const be_measured *entry);

/* `name`, followed by what makes the entry's times unlike the others': a lower precision, or
 * copies of its own. */
const char *be_with_caveats(be_arena *arena, const char *name, const be_measured *entry);
const char *be_say_variant(be_arena *arena, const be_measured *entry);
/* The same, with its parameters if it has others at this size. */
const char *be_say_case(be_arena *arena, const be_measured *entry);
/* With the caveats that it has in `scope`, which may be NULL. */
const char *be_say_baseline(be_arena *arena, const be_analysis *analysis,
                            const be_case_scope *scope);
/* The charge's name; but code that makes its own copies is never "kernel alone". */
const char *be_say_charge(const be_measured *entry, be_charge charge);
/* A winner of be_best_way: its variant, and how it copies unless that is the plain way. */
const char *be_say_way(be_arena *arena, const be_measured *entry);
const char *be_say_title(const be_results *results);

/* A square size by one of its sides. */
const char *be_say_size(be_arena *arena, const be_group *group);
const char *be_say_crossing(be_arena *arena, const be_crossing *crossing);
/* The same, but "" for one size alone, which says nothing of where the crossing is. */
const char *be_say_bracket(be_arena *arena, be_crossing crossing);
const char *be_crossing_note(be_arena *arena, bool of_calls);
extern const char be_queue_note[], be_too_uncertain[];

/* The different values of one fact over a file's parts. */
const char *be_say_fact(be_arena *arena, const be_analysis *analysis, const char *key);
const char *be_say_hardware(be_arena *arena, const be_analysis *analysis);
/* The same for several files, with "or" between machines that differ. */
const char *be_say_all_hardware(be_arena *arena, const be_analysis *analyses, size_t count);

#endif
