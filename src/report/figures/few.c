/* Chooses the few variants that a crowded figure shows first. */
#include <stdlib.h>
#include <string.h>

#include "analysis/order.h"
#include "report/figures/subject.h"

typedef struct {
    be_track track;
    size_t place;
    bool comes_first;
    size_t rank; /* among the variants of its back end */
} candidate;

/* Reaching a larger size goes before being faster, and full precision before both. */
static bool is_ahead(const be_measured *a, const be_measured *b) {
    return BE_FIRST_OF(BE_ORDER(a->reduced, b->reduced), BE_ORDER(b->group->work, a->group->work),
                       BE_ORDER(a->time.value, b->time.value)) < 0;
}

static int by_interest(const void *left, const void *right) {
    const candidate *a = left;
    const candidate *b = right;
    return BE_FIRST_OF(BE_ORDER(b->comes_first, a->comes_first), BE_ORDER(a->rank, b->rank),
                       BE_ORDER(a->place, b->place));
}

static int by_place(const void *left, const void *right) {
    return BE_ORDER(((const candidate *)left)->place, ((const candidate *)right)->place);
}

void be_put_few_first(be_track *tracks, size_t count, const char *plain) {
    candidate *all = be_allocate(count, sizeof *all);
    for (size_t i = 0; i < count; i++) {
        const be_measured *first = tracks[i].series->first;
        const be_measured *last = tracks[i].last;
        all[i] = (candidate){tracks[i], i,
                             .comes_first = be_is_own_code(first->machine, first->record) ||
                                            strcmp(first->record->variant, plain) == 0};
        for (const be_track *other = tracks; other < tracks + count; other++) {
            all[i].rank +=
                last == NULL || (other->last != NULL && is_ahead(other->last, last) &&
                                 strcmp(other->last->record->backend, last->record->backend) == 0);
        }
    }
    be_sort(all, count, sizeof *all, by_interest);
    be_sort(all, BE_FEW, sizeof *all, by_place);
    be_sort(all + BE_FEW, count - BE_FEW, sizeof *all, by_place);
    for (size_t i = 0; i < count; i++) {
        tracks[i] = all[i].track;
    }
    free(all);
}
