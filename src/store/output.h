/* A run's output: the results file, and the journal beside it. Nothing that either holds is
 * replaced without --force, and nothing is resumed under other conditions than it began in. */
#ifndef BE_STORE_OUTPUT_H
#define BE_STORE_OUTPUT_H

#include "store/journal.h"

typedef struct {
    be_arena arena;
    const char *path;
    be_journal journal;
    be_facts facts;   /* of the run that is being resumed; none for a fresh one */
    be_ledger ledger; /* its trials, and then this run's */
    bool complete;    /* --resume found the finished file; `facts` are its */
} be_output;

/* results/NAME-TIME.h5 or, to resume, the latest such file that has a journal. */
const char *be_default_output(be_arena *arena, const char *name, bool resume);

/* Changes nothing that was there. The caller closes the output, on failure too. */
be_status be_output_claim(be_output *output, const char *path, bool resume, bool force);

/* BE_INVALID, saying what changed, unless the run that is being resumed had these facts. */
be_status be_output_check_same(const be_output *output, const be_facts *now);

/* Writes the results file. Unless they are partial, the journal has then done its job. */
be_status be_output_write(be_output *output, const be_results *results);
void be_output_close(be_output *output);

#endif
