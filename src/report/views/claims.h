/* The table of claims: what each says, its verdict, and what would decide it. */
#ifndef BE_REPORT_VIEWS_CLAIMS_H
#define BE_REPORT_VIEWS_CLAIMS_H

#include "analysis/judgement.h"
#include "report/document.h"
#include "report/files.h"

/* One results file, and what is claimed of it. */
typedef struct {
    const char *label; /* "" if it is the only one */
    const be_analysis *analysis;
    const be_claim_rows *claims;
    const be_analysis *published; /* of the same sweep, to set beside it; or NULL */
} be_claimant;

/* Each file with its own claims. */
be_claimant *be_claimants_of(be_arena *arena, const be_files *files);

typedef struct {
    size_t verdicts[BE_CLAIM_HOLDS + 1], total;
} be_claim_counts;

/* Adds nothing if there is no claim. */
be_claim_counts be_add_claims_table(be_document *document, const be_claimant *files, size_t count);

#endif
