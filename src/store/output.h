/* A run's output: the results file, and the journal beside it. Nothing that either holds is
 * replaced without --force, and nothing is resumed under other conditions than it began in. */
#ifndef BE_STORE_OUTPUT_H
#define BE_STORE_OUTPUT_H

#include "store/journal.h"
#include "support/text.h"

typedef struct {
    be_arena arena;
    const char *path;
    be_journal journal;
    be_facts facts;     /* of the run that is being resumed; none for a fresh one */
    be_ledger ledger;   /* its trials, and then this run's */
    bool complete;      /* --resume found the finished file; `facts` are its */
    bool is_unfinished; /* a stopped run had begun it, or was to replace it */
    bool is_forced;     /* it starts afresh, and has yet to be reserved */
} be_output;

/* results/NAME-TIME.h5 for each name, all with one time: now or, to resume, the latest for which
 * any has a journal. */
be_words be_default_outputs(be_arena *arena, be_words names, bool resume);

/* FOLDER/NAME.h5 for each name; or, for one name, `place` itself unless that is a folder or ends
 * with a slash. */
be_status be_outputs_at(be_arena *arena, const char *place, be_words names, be_words *paths);

be_output be_output_unclaimed(void);

/* Changes nothing that was there. To resume by force is to start afresh only over a file that
 * cannot be resumed. The caller closes the output, on failure too. */
be_status be_output_claim(be_output *output, const char *path, bool resume, bool force);
/* As if --force alone had claimed it. */
void be_output_start_afresh(be_output *output);
/* If --force has claimed it, notes on disk that it is due to be measured. */
be_status be_output_reserve(be_output *output);

/* BE_INVALID, saying what changed, unless the run that is being resumed had these facts. */
be_status be_output_check_same(const be_output *output, const be_facts *now);

/* Whether there is a file, other than one that the run of these results left at an earlier stop. */
bool be_output_has_older_file(const be_output *output, const be_results *results);
/* Writes the results file. Unless they are partial, the journal has then done its job. */
be_status be_output_write(be_output *output, const be_results *results);
/* Leaves it unclaimed. */
void be_output_close(be_output *output);

#endif
