/* The cases that have no time, gathered by their reason, failures first. */
#include <ctype.h>
#include <stdlib.h>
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

static void add_row(const be_report *report, be_table *table, be_measured *const *alike,
                    size_t count) {
    be_arena *arena = report->arena;
    const be_record *first = alike[0]->record;
    const char *input = be_say_input(arena, first, be_contrast_of(first, report->analysis, 1));
    const char *which =
        be_join(arena, input, ", ", be_join(arena, first->size, " ", first->params));
    bool same_words = true;
    for (size_t i = 1; i < count; i++) {
        same_words &= strcmp(alike[i]->record->reason, first->reason) == 0;
    }
    const char *reason = say_reason(arena, alike[0]);
    BE_ADD_ROW(table, be_outcome_name(alike[0]), be_say_variant(arena, alike[0]),
               be_say_count(arena, (double)count), which,
               be_join(arena, reason, " ", same_words ? "" : "(the others' numbers differ)"));
}

void be_add_problems(const be_report *report) {
    static const be_column columns[] = {
        {"status", BE_COLUMN_NAME},    {"variant", BE_COLUMN_NAME}, {"cases", BE_COLUMN_NUMBER},
        {"the first", BE_COLUMN_NAME}, {"reason", BE_COLUMN_PROSE},
    };
    const be_analysis *analysis = report->analysis;
    be_measured **untimed = be_allocate(analysis->count, sizeof(be_measured *));
    size_t count = 0;
    for (size_t i = 0; i < analysis->count; i++) {
        if (!be_has_value(analysis->entries[i].time)) {
            untimed[count++] = &analysis->entries[i];
        }
    }
    be_sort_entries(untimed, count, by_reason);
    be_table *table = count > 0 ? be_add_table(report->document, columns, BE_COUNT(columns)) : NULL;
    size_t next = 0;
    while (next < count && be_row_count(table) < MOST_ROWS) {
        const size_t alike = be_run_length(untimed + next, count - next, by_reason);
        add_row(report, table, untimed + next, alike);
        next += alike;
    }
    if (next < count) {
        BE_SAY(report, BE_BLOCK_PARAGRAPH, "The csv format also lists the other %s.",
               be_say_plural(report->arena, count - next, "case"));
    }
    free(untimed);
}
