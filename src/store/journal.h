/* The journal: a run's facts, then each trial as it ends, appended with a checksum. Whatever a
 * crash leaves of it, the whole records can be read. Its format is private to one version. */
#ifndef BE_STORE_JOURNAL_H
#define BE_STORE_JOURNAL_H

#include "model/ledger.h"
#include "support/file.h"

typedef struct {
    const char *path;
    int file;
    size_t size_bytes; /* of its whole records */
    double synced_s;
} be_journal;

/* Opens or creates it, and holds it against other runs until be_journal_close. */
be_status be_journal_open(be_journal *journal, const char *path);
/* Removes it too, if `finished` or if it is empty. */
void be_journal_close(be_journal *journal, bool finished);

/* Reads what it holds; no facts means that no run has begun. */
be_status be_journal_read(be_journal *journal, be_arena *arena, be_facts *facts, be_ledger *ledger);
/* The same on bytes. Returns how many of them are whole records. */
size_t be_journal_parse(be_bytes bytes, be_arena *arena, be_facts *facts, be_ledger *ledger);

be_status be_journal_clear(be_journal *journal);
/* Empties it, and writes the facts. */
be_status be_journal_begin(be_journal *journal, const be_facts *facts);
be_status be_journal_append(be_journal *journal, const be_trial *trial);

#endif
