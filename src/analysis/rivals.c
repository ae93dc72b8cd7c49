/* Chooses a rival at each shape, and sorts the speedups over it. */
#include "analysis/rivals.h"

#include <string.h>

#include "analysis/order.h"
#include "analysis/trust.h"
#include "support/text.h"

static bool is_library(const be_measured *entry) {
    const be_words names = BE_WORDS("openblas", "mkl", "fftw", "gnu_parallel", "cublas",
                                    "cublas_lt", "cub", "cufft", "cusparse");
    return be_find_name(entry->record->variant, names.items, names.count) < names.count &&
           !be_is_own_code(entry->machine, entry->record);
}

bool be_library_is_rival(const be_case_scope *scope, bool on_gpu) {
    bool has_library = false;
    bool has_other = false;
    for (size_t i = 0; i < scope->entries.count; i++) {
        const be_measured *entry = scope->entries.items[i];
        if (be_on_gpu(entry->record) == on_gpu && be_has_value(entry->time)) {
            if (strcmp(entry->record->variant, entry->group->baseline_name) == 0) {
                return false;
            }
            *(is_library(entry) ? &has_library : &has_other) = true;
        }
    }
    return has_library && has_other;
}

/* A library itself has no rival. */
static bool is_library_against(const be_measured *other, const void *own) {
    const be_measured *entry = own;
    return is_library(other) && !is_library(entry) &&
           be_on_gpu(other->record) == be_on_gpu(entry->record);
}

/* With copies, a rival on the GPU pays for its own. */
static const be_measured *charged_alike(const be_measured *rival, be_charge charge) {
    return rival != NULL && be_leaves_out_copies(rival->record)
               ? be_fastest_named(rival->group, rival->record->variant, NULL, charge)
               : rival;
}

static int by_speedup(const void *left, const void *right) {
    const be_duel *a = left;
    const be_duel *b = right;
    return BE_FIRST_OF(BE_ORDER(a->speedup.value, b->speedup.value), BE_ORDER(a->entry, b->entry));
}

be_ranking be_rank_shapes(be_arena *arena, const be_series *series, be_charge charge,
                          bool over_library) {
    be_ranking ranking = {.duels = be_arena_allocate(arena, series->count, sizeof(be_duel))};
    be_mean mean = {0};
    bool has_rival = false;
    for (const be_point *point = series->points; point < series->points + series->count; point++) {
        const be_measured *entry = point->best[charge];
        const be_measured *rival =
            entry == NULL  ? NULL
            : over_library ? be_leader_of(point->group, BE_KERNEL_ALONE, is_library_against, entry)
                           : charged_alike(point->group->baseline, charge);
        if (rival == NULL) {
            continue;
        }
        const be_estimate charged = be_charged_time(rival, charge);
        const be_estimate speedup =
            rival == entry ? (be_estimate){1, 1, 1}
                           : be_estimate_ratio(be_has_value(charged) ? charged : rival->time,
                                               be_charged_time(entry, charge));
        ranking.duels[ranking.count++] = (be_duel){entry, rival, speedup};
        ranking.wins += speedup.low > 1;
        ranking.losses += speedup.high < 1;
        has_rival |= rival != entry;
        be_mean_add(&mean, speedup);
    }
    be_sort(ranking.duels, ranking.count, sizeof(be_duel), by_speedup);
    for (size_t i = 0; i < ranking.count; i++) {
        ranking.duels[i].speedup = be_reportable(ranking.duels[i].speedup);
    }
    ranking.mean = be_reportable(be_mean_of(mean));
    ranking.count = has_rival ? ranking.count : 0;
    return ranking;
}
