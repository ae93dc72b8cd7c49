/* Decides which warnings apply. */
#include "analysis/warnings.h"

#include <string.h>

#include "analysis/best_way.h"
#include "analysis/crossing.h"
#include "analysis/order.h"
#include "support/text.h"

/* The marks that a reader must not miss, the gravest first. */
static const be_mark loud_marks[] = {
    BE_MARK_WRONG_ELSEWHERE, BE_MARK_IMPOSSIBLE,    BE_MARK_IMPLAUSIBLE, BE_MARK_SHARED_CARD,
    BE_MARK_DISTURBED,       BE_MARK_TOO_UNCERTAIN, BE_MARK_TOLERANCE,   BE_MARK_LARGE_ERROR,
    BE_MARK_THREADS_SEEN,    BE_MARK_SETUP_UPLOADS, BE_MARK_OWN_COPIES,  BE_MARK_TIMER_OVER_WALL,
    BE_MARK_UNVERIFIED,      BE_MARK_COARSE_TIMER,  BE_MARK_HIDDEN_COPY, BE_MARK_RESTS_ON_SETUP,
};

typedef struct {
    be_arena *arena;
    const be_analysis *analysis;
    be_focus focus;
    be_warnings found;
} search;

/* Once, though every shard may give cause. */
static void warn_if(search *self, bool applies, be_warning_kind kind, const char *text) {
    for (size_t i = 0; i < self->found.count; i++) {
        const be_warning *known = &self->found.items[i];
        applies &= known->kind != kind || strcmp(known->text, text) != 0;
    }
    if (applies) {
        BE_PUSH(self->found, (be_warning){.kind = kind, .text = text});
    }
}

static bool is_one_of(const char *word, be_words words) {
    return be_find_name(word, words.items, words.count) < words.count;
}

/* `variant` is NULL for any. */
static bool has_time(const be_analysis *analysis, const char *variant) {
    for (size_t i = 0; i < analysis->count; i++) {
        const be_measured *entry = &analysis->entries[i];
        if (be_has_value(entry->time) &&
            (variant == NULL || strcmp(entry->record->variant, variant) == 0)) {
            return true;
        }
    }
    return false;
}

static void check_machine(search *self, const be_machine *machine) {
    for (size_t i = 0; i < machine->facts.count; i++) {
        const be_fact *fact = &machine->facts.items[i];
        warn_if(self, be_starts_with(fact->key, "warning.") && fact->value[0] != '\0',
                BE_WARNING_STORED, fact->value);
    }
    warn_if(self, be_machine_number(machine, "cores_differ") == 1, BE_WARNING_UNEVEN_CORES, "");
    const char *simd = be_machine_text(machine, "fftw_simd");
    warn_if(self,
            is_one_of(simd, BE_WORDS("none", "sse2", "avx")) &&
                is_one_of(be_machine_text(machine, "cpu_simd"), BE_WORDS("avx2", "avx512")) &&
                has_time(self->analysis, "fftw"),
            BE_WARNING_NARROW_FFTW, simd);
    const char *no_energy = be_machine_text(machine, "no_energy");
    warn_if(self, no_energy[0] != '\0' && !self->focus.lacks_energy, BE_WARNING_NO_ENERGY,
            no_energy);
}

static bool is_shown(const be_focus *focus, const be_measured *entry, be_mark mark) {
    return focus->shows == NULL || focus->shows(focus->context, entry, mark);
}

static bool is_in_scope(const be_focus *focus, const be_record *record) {
    return focus->scope == NULL || be_scope_order(focus->scope->record, record) == 0;
}

static void check_mark(search *self, be_mark mark) {
    const be_focus *focus = &self->focus;
    be_entries cases = be_entries_of(self->arena, self->analysis);
    size_t shown = 0;
    bool any = false;
    for (size_t i = 0; i < cases.count; i++) {
        be_measured *entry = cases.items[i];
        /* The words on threads tell of the unmarked cases too. */
        if ((entry->marks[mark] || mark == BE_MARK_THREADS_SEEN) &&
            is_in_scope(focus, entry->record) && is_shown(focus, entry, mark)) {
            any |= entry->marks[mark];
            cases.items[shown++] = entry;
        }
    }
    const bool is_of_speedups = mark == BE_MARK_TOO_UNCERTAIN || mark == BE_MARK_RESTS_ON_SETUP;
    const bool is_of_copies = mark == BE_MARK_SETUP_UPLOADS || mark == BE_MARK_HIDDEN_COPY;
    if (any && (!is_of_speedups || focus->has_speedups) && !(is_of_copies && focus->lacks_copies)) {
        BE_PUSH(self->found,
                (be_warning){BE_WARNING_MARK, "", mark, .cases = {cases.items, shown}});
    }
}

static void check_threads(search *self, const be_case_scope *scope) {
    const be_series gpu = be_gpu_at_its_best(self->arena, scope);
    const char *baseline = self->focus.has_speedups ? self->analysis->baseline : "";
    const be_measured *rival = be_find_crossing_over(baseline, &gpu, BE_KERNEL_ALONE).held_back;
    if (rival != NULL && !self->focus.lacks_break_even) {
        BE_PUSH(self->found, (be_warning){.kind = BE_WARNING_HELD_BACK, .rival = rival});
    }
}

static void check_baseline(search *self, const be_case_scope *scope) {
    be_entries missing = {be_arena_allocate(self->arena, scope->group_count, sizeof(be_measured *)),
                          0};
    bool lopsided = false;
    for (const be_group *group = scope->groups; group < scope->groups + scope->group_count;
         group++) {
        be_measured *timed = NULL;
        for (size_t i = 0; i < group->count; i++) {
            if (group->baseline == NULL && be_has_value(group->entries[i]->time) &&
                is_shown(&self->focus, group->entries[i], BE_MARK_TOO_UNCERTAIN)) {
                timed = group->entries[i];
            }
            lopsided |= group->baseline != NULL && be_has_value(group->entries[i]->total) &&
                        be_leaves_out_copies(group->baseline->record);
        }
        if (timed != NULL) {
            missing.items[missing.count++] = timed;
        }
    }
    warn_if(self, lopsided && !self->focus.lacks_copies, BE_WARNING_LOPSIDED, "");
    if (missing.count > 0) {
        BE_PUSH(self->found,
                (be_warning){BE_WARNING_NO_BASELINE, "", .scope = scope, .cases = missing});
    }
}

be_warnings be_warnings_of(be_arena *arena, const be_analysis *analysis, be_focus focus) {
    search self = {arena, analysis, focus, .found = {0}};
    warn_if(&self, analysis->results->partial, BE_WARNING_PARTIAL, "");
    warn_if(&self, analysis->results->shards > 1, BE_WARNING_SHARD, "");
    warn_if(&self, analysis->picks_sizes || analysis->picks_variants, BE_WARNING_PICKED, "");
    for (size_t i = 0; i < analysis->machines.count; i++) {
        check_machine(&self, &analysis->machines.items[i]);
    }
    for (size_t i = 0; i < BE_COUNT(loud_marks); i++) {
        if (be_is_marked(analysis, loud_marks[i])) {
            check_mark(&self, loud_marks[i]);
        }
    }
    for (size_t i = 0; i < analysis->scope_count; i++) {
        const be_case_scope *scope = &analysis->scopes[i];
        if (!is_in_scope(&focus, scope->record)) {
            continue;
        }
        check_threads(&self, scope);
        if (focus.has_speedups) {
            check_baseline(&self, scope);
        }
    }
    const size_t failures = be_count_failures(analysis);
    if (failures > 0) {
        BE_PUSH(self.found, (be_warning){.kind = BE_WARNING_FAILURES, .count = failures});
    }
    warn_if(&self, !has_time(analysis, NULL), BE_WARNING_NO_TIME, "");
    return self.found;
}
