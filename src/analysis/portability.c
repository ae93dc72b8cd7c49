/* S. J. Pennycook, J. D. Sewall and V. W. Lee's performance portability, by application efficiency.
 */
#include "analysis/models.h"

static size_t worst_platform(const be_models *models, const be_model_row *row, size_t variant) {
    size_t worst = 0;
    for (size_t i = 1; i < models->platforms.count; i++) {
        worst = row->shares[i][variant].kind < row->shares[worst][variant].kind ? i : worst;
    }
    return worst;
}

/* As for a geometric mean, the interval runs from the mean of the lows to that of the highs. */
be_portability be_portability_of(const be_models *models, size_t variant, const be_model_row *rows,
                                 size_t count) {
    be_portability found = {BE_MEASURED, be_no_estimate(), .row = rows};
    be_estimate inverses = {0};
    for (const be_model_row *row = rows; row < rows + count; row++) {
        const size_t platform = worst_platform(models, row, variant);
        const be_share_kind kind = row->shares[platform][variant].kind;
        if (row->has_variant[variant] && kind < found.kind) {
            found = (be_portability){kind, found.percent, found.workloads, row, platform};
        }
        found.workloads += kind != BE_NOT_MEASURED;
        for (size_t i = 0; kind == BE_MEASURED && i < models->platforms.count; i++) {
            const be_estimate share = row->shares[i][variant].percent;
            inverses = (be_estimate){inverses.value + 1 / share.value, inverses.low + 1 / share.low,
                                     inverses.high + 1 / share.high};
        }
    }
    const double terms = (double)(found.workloads * models->platforms.count);
    if (found.kind == BE_DOES_NOT_RUN) {
        found.percent = (be_estimate){0, 0, 0};
    } else if (found.workloads > 0) {
        found.kind = BE_MEASURED;
        found.percent = be_reportable(
            (be_estimate){terms / inverses.value, terms / inverses.low, terms / inverses.high});
    } else {
        found.kind = BE_NOT_MEASURED;
    }
    return found;
}
