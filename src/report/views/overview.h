/* The overview in words: what its tables, its figure and its macros share. */
#ifndef BE_REPORT_VIEWS_OVERVIEW_H
#define BE_REPORT_VIEWS_OVERVIEW_H

#include "analysis/matches.h"
#include "report/files.h"
#include "report/words.h"

/* Of their figures, and in macros. */
extern const char *const be_overview_names[BE_OVERVIEW_KINDS];

be_overview be_overview_of_files(be_arena *arena, const be_files *files, be_overview_kind kind);

/* Its type, data, cache and machine where those do not go without saying; and its workload with
 * them. */
const char *be_say_overview_input(be_arena *arena, const be_files *files,
                                  const be_overview *overview, const be_overview_row *row);
const char *be_say_overview_row(be_arena *arena, const be_files *files, const be_overview *overview,
                                const be_overview_row *row);

const char *be_say_overview_hardware(be_arena *arena, const be_files *files,
                                     const be_overview *overview);
/* "with a warm cache", and so on; "" for whole programs. `says_cold` is for a table or a figure,
 * whose rows and columns do that. */
const char *be_say_overview_cache(const be_overview *overview, bool says_cold);
/* A sentence on the rows whose offload is at a size of its own; or "". */
const char *be_say_offload_sizes(be_arena *arena, const be_overview *overview);
/* "16 threads on 8 cores", of the best CPU code. */
const char *be_say_overview_threads(be_arena *arena, const be_overview *overview);
/* The "+" of any row, for a number that is made from them all. */
const char *be_overview_flag(const be_overview *overview, be_match which);

/* How to read its speedups of that topic. */
const char *be_overview_note(be_arena *arena, const be_files *files, const be_overview *overview,
                             be_topic topic);
/* What to beware of. The caller frees `items`. */
be_sentences be_overview_warnings(be_arena *arena, const be_files *files,
                                  const be_overview *overview);
/* The same for a figure, whose key says how many rows each mean covers. */
be_sentences be_overview_caption_warnings(be_arena *arena, const be_files *files,
                                          const be_overview *overview);

/* Appends those of them that are not about any one file, for every kind of overview. */
void be_warn_of_overviews(be_arena *arena, const be_files *files, be_sentences *warnings);

/* Of the fastest GPU code, against the best CPU code. Empty for a row that has one size alone. */
const char *be_say_overview_crossing(be_arena *arena, const be_overview_row *row, be_charge charge);

/* The ceiling that binds; or the CPU's and the GPU's, if they differ. */
const char *be_say_bound(be_arena *arena, const be_split *split);

/* Those that calls may repay, from the cheapest. */
enum { BE_REPAID_CHARGES = 4 };
extern const be_charge be_repaid_charges[BE_REPAID_CHARGES];

/* "3" or "never"; "(2 to 4)". */
const char *be_say_calls(be_arena *arena, double calls);
const char *be_say_calls_interval(be_arena *arena, be_estimate calls);
/* How the calls are counted, and what the rows without a count would need. */
const char *be_reuse_note(be_arena *arena, const be_overview *overview);

#endif
