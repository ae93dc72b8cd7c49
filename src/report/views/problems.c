/* The cases that have no time, gathered by their reason, failures first. */
#include <ctype.h>
#include <string.h>

#include "analysis/order.h"
#include "report/views/view.h"

enum { MOST_ROWS = 60 };

/* Reasons that differ only in their numbers are one reason. */
static int compare_wording(const char *a, const char *b) {
    while (*a != '\0' && *b != '\0') {
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
            a += strspn(a, "0123456789.");
            b += strspn(b, "0123456789.");
        } else if (*a == *b) {
            a++;
            b++;
        } else {
            break;
        }
    }
    return BE_ORDER((unsigned char)*a, (unsigned char)*b);
}

static int by_reason(const be_measured *a, const be_measured *b) {
    return BE_FIRST_OF(BE_ORDER(b->record->status, a->record->status),
                       strcmp(be_outcome_name(a), be_outcome_name(b)),
                       strcmp(a->record->variant, b->record->variant),
                       compare_wording(a->record->reason, b->record->reason));
}

static const char *say_reason(be_arena *arena, const be_measured *entry) {
    if (be_bar_of(entry) != NULL) {
        return be_arena_format(arena, "a call took %s; %s",
                               be_say_seconds(arena, entry->reading.time.value),
                               be_bar_of(entry)->meaning);
    }
    return entry->record->status == BE_CASE_OK ? "the file has no samples" : entry->record->reason;
}

static void add_row(const be_report *report, be_view *view, be_entries alike) {
    be_arena *arena = report->arena;
    const be_measured *entry = alike.items[0];
    const be_record *first = entry->record;
    const char *input = be_say_input(arena, first, be_contrast_of(first, report->analysis, 1));
    bool same_words = true;
    for (size_t i = 1; i < alike.count; i++) {
        same_words &= strcmp(alike.items[i]->record->reason, first->reason) == 0;
    }
    be_name_cell(view, "status", be_outcome_name(entry));
    be_name_cell(view, "variant", be_say_variant(arena, entry));
    be_number_cell(view, "cases", be_say_count(arena, (double)alike.count));
    be_name_cell(view, "the first",
                 be_join(arena, input, ", ", be_join(arena, first->size, " ", first->params)));
    be_prose_cell(view, "reason",
                  be_join(arena, say_reason(arena, entry), " ",
                          same_words ? "" : "(the others' numbers differ)"));
    be_end_row(view);
}

void be_add_problems(const be_report *report) {
    const be_entries all = be_entries_of(report->arena, report->analysis);
    be_entries untimed = {all.items, 0};
    for (size_t i = 0; i < all.count; i++) {
        if (!be_has_value(all.items[i]->time)) {
            untimed.items[untimed.count++] = all.items[i];
        }
    }
    const be_runs reasons = be_runs_of(report->arena, untimed, by_reason);
    be_view view = {.document = report->document};
    size_t unlisted = untimed.count;
    for (size_t i = 0; i < reasons.count && i < MOST_ROWS; i++) {
        add_row(report, &view, reasons.items[i]);
        unlisted -= reasons.items[i].count;
    }
    if (unlisted > 0) {
        BE_SAY(report, BE_BLOCK_PARAGRAPH, "The csv format also lists the other %s.",
               be_say_plural(report->arena, unlisted, "case"));
    }
}
