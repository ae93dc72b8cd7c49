/* The table of claims: what each says, its verdict, and what would decide it. */
#ifndef BE_REPORT_VIEWS_CLAIMS_H
#define BE_REPORT_VIEWS_CLAIMS_H

#include "analysis/judgement.h"
#include "report/document.h"
#include "report/files.h"

/* Each file with its own claims. */
be_claimant *be_claimants_of(be_arena *arena, const be_files *files);

typedef struct {
    size_t verdicts[BE_CLAIM_HOLDS + 1], total;
} be_claim_counts;

/* Adds nothing if there is no claim. `ours` has an item for each file, and so has `published`, with
 * the results to set beside it, unless it is NULL. */
be_claim_counts be_add_claims_table(be_document *document, const be_files *files,
                                    const be_claimant *ours, const be_claimant *published);

#endif
