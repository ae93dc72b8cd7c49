/* The tables under an explanation's causes, and what they lack. */
#include "report/views/explanation.h"

#include <math.h>
#include <string.h>

enum { MOST_KERNELS_SHOWN = 6 };
static const double MOST_STRETCHING = 1.25;

const char *const be_part_names[BE_PARTS] = {"kernels", "copies", "runtime and launches", "waiting",
                                             "start-up and exit"};

typedef struct {
    be_document *document;
    be_arena *arena;
    const be_explanation *explanation;
    const be_side *sides[2];
    const char *names[2];
} page;

const char *be_say_basis(be_arena *arena, const be_explanation *explanation) {
    static const char *const bases[] = {[BE_UNDIVIDED] = "The times",
                                        [BE_OF_CALL] = "One call",
                                        [BE_OF_TIMER] = "What the programs' own timers cover",
                                        [BE_OF_PROCESS] = "The whole process",
                                        [BE_OF_TRACED_RUN] = "One traced run of each program"};
    const be_record *record = explanation->slow.entry->record;
    return BE_JOIN(arena, ", ", be_join(arena, bases[explanation->basis], " at ", record->size),
                   record->workload, be_say_input(arena, record, (be_contrast){0}),
                   be_is_program(record) ? "" : be_enclose(arena, "", record->cache, " cache"));
}

static const char *say_time(be_arena *arena, double seconds, const char *plus) {
    const char *time = be_say_seconds(arena, fabs(seconds));
    return fabs(seconds) < 0.5e-9 ? "0" : be_enclose(arena, seconds < 0 ? "-" : plus, time, "");
}

static void put_both(const page *self, be_view *view, const char *title, const char *name,
                     const char *slow, const char *fast) {
    be_name_cell(view, title, name);
    be_number_cell(view, self->names[0], slow);
    be_number_cell(view, self->names[1], fast);
}

static void add_part(const page *self, be_view *view, const char *name, double slow_s,
                     double fast_s) {
    if (!isnan(slow_s + fast_s)) {
        put_both(self, view, "part", name, say_time(self->arena, slow_s, ""),
                 say_time(self->arena, fast_s, ""));
        be_number_cell(view, "difference", say_time(self->arena, slow_s - fast_s, "+"));
        be_end_row(view);
    }
}

static void add_parts(const page *self) {
    const be_side *slow = self->sides[0];
    const be_side *fast = self->sides[1];
    be_add_text(self->document, BE_BLOCK_CAPTION,
                be_join(self->arena, be_say_basis(self->arena, self->explanation), "", ":"));
    be_view view = {.document = self->document};
    for (size_t i = 0; i < BE_PARTS && self->explanation->basis != BE_UNDIVIDED; i++) {
        add_part(self, &view, be_part_names[i], slow->parts_s[i], fast->parts_s[i]);
    }
    add_part(self, &view, "total", slow->total_s, fast->total_s);
}

static void add_kernel(const page *self, be_view *view, size_t side, const be_kernel_use *use) {
    be_arena *arena = self->arena;
    const be_kernel *kernel = use->kernel;
    const bool has_details = self->sides[side]->has_details && kernel->kind == BE_ACTIVITY_KERNEL;
    be_name_cell(view, "variant", self->names[side]);
    be_name_cell(view, "kernel", be_say_kernel(arena, kernel));
    be_number_cell(view, "launches", be_say_events(arena, use->launches));
    be_number_cell(view, "time", be_say_seconds(arena, use->seconds));
    be_name_cell(view, "grid", kernel->grid);
    be_name_cell(view, "block", kernel->block);
    be_number_cell(view, "registers", be_say_count(arena, kernel->registers));
    be_number_cell(view, "spills",
                   has_details && !isnan(kernel->local_bytes)
                       ? be_arena_format(arena, "%.0f B", kernel->local_bytes)
                       : "");
    be_number_cell(view, "shared",
                   has_details ? be_arena_format(arena, "%u B", kernel->shared_bytes) : "");
    be_number_cell(view, "occupancy", be_say_percent(arena, use->occupancy));
    be_name_cell(view, "mode",
                 kernel->mode != BE_NO_MODE ? be_region_mode_names[kernel->mode] : "");
    be_end_row(view);
}

static void add_kernels(const page *self) {
    be_view view = {.document = self->document};
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < self->sides[side]->kernel_count && i < MOST_KERNELS_SHOWN; i++) {
            if (view.table == NULL) {
                be_add_text(self->document, BE_BLOCK_CAPTION,
                            "The longest kernels, as traced, each with the shape of its longest "
                            "launch. Spills are all of a thread's local memory:");
            }
            add_kernel(self, &view, side, &self->sides[side]->kernels[i]);
        }
    }
}

static void add_counter(const page *self, be_view *view, const char *name,
                        const char *(*say)(be_arena *, double), double slow, double fast) {
    if (isfinite(slow) || isfinite(fast)) {
        put_both(self, view, "counter", name, say(self->arena, slow), say(self->arena, fast));
        be_end_row(view);
    }
}

static void add_counters(const page *self) {
    const be_side *slow = self->sides[0];
    const be_side *fast = self->sides[1];
    if (!slow->is_counted && !fast->is_counted) {
        return;
    }
    be_add_text(self->document, BE_BLOCK_CAPTION,
                slow->is_extrapolated || fast->is_extrapolated
                    ? "Counters from ncu, with empty caches, scaled from some of the launches:"
                    : "Counters from ncu, with empty caches:");
    be_view view = {.document = self->document};
    const double needed = slow->entry->record->bytes > 0 ? slow->entry->record->bytes : NAN;
#define ADD(name, say, member) add_counter(self, &view, name, say, slow->member, fast->member)
    add_counter(self, &view, "bytes needed", be_say_bytes, needed, needed);
    ADD("bytes moved", be_say_bytes, counters[BE_COUNTER_MEMORY_BYTES]);
    ADD("bytes loaded and stored", be_say_bytes, counters[BE_COUNTER_USED_BYTES]);
    ADD("use of sectors", be_say_percent, sector_use);
    ADD("instructions", be_say_events, counters[BE_COUNTER_INSTRUCTIONS]);
    ADD("active lanes of 32", be_say_number, active_lanes);
    ADD("sectors of local memory", be_say_events, counters[BE_COUNTER_LOCAL_SECTORS]);
    ADD("bank conflicts", be_say_events, counters[BE_COUNTER_BANK_CONFLICTS]);
    ADD("sectors of global atomics", be_say_events, counters[BE_COUNTER_ATOMICS]);
    ADD("passes of shared atomics", be_say_events, counters[BE_COUNTER_SHARED_ATOMICS]);
}

/* What is missing of one side, as the end of a sentence that starts with its name; or "". */
typedef const char *gap_finder(be_arena *arena, be_basis basis, const be_side *side);

static const char *trace_gap(be_arena *arena, be_basis basis, const be_side *side) {
    (void)arena;
    if (basis == BE_UNDIVIDED) {
        return isnan(side->entry->record->device_s)
                   ? "no trace, so the time cannot be divided. The file is older than traces, its "
                     "sweep has `trace: false`, or CUPTI gave none; `breakeven doctor` checks that"
                   : "";
    }
    return side->has_details
               ? ""
               : "a trace of format 2, which lacks spills, occupancy, OpenMP's mode and "
                 "all but a call's first 200 launches and copies. Waiting counts as "
                 "the runtime's time. A new run would give them";
}

static const char *counters_gap(be_arena *arena, be_basis basis, const be_side *side) {
    const char *reason = side->entry->record->no_counters;
    bool has_some = false;
    for (size_t i = 0; i < side->entry->traces.kernels.count; i++) {
        has_some |= side->entry->traces.kernels.items[i].counted > 0;
    }
    if (side->is_counted || (has_some && basis == BE_UNDIVIDED)) {
        return "";
    }
    return be_arena_format(arena,
                           "no counters, so bytes, instructions, sectors, banks and atomics were "
                           "not compared: %s",
                           reason[0] != '\0' ? reason
                           : has_some        ? "ncu did not see all of the traced kernels"
                                             : "run the sweep with `counters: true`");
}

static const char *timer_note(be_arena *arena, be_basis basis, const be_side *side) {
    if (basis == BE_OF_TRACED_RUN) {
        return "a run that is divided whole, as not both timers match a stretch of their traces";
    }
    if (basis != BE_OF_TIMER) {
        return "";
    }
    const uint32_t rounds = side->traced.rounds;
    return be_arena_format(arena, "a timer that, by its reading, covers %s",
                           rounds > 1 ? be_arena_format(arena, "the mean of %u rounds", rounds)
                                      : "the launches above");
}

static const char *stretching_note(be_arena *arena, be_basis basis, const be_side *side) {
    return basis != BE_UNDIVIDED && fabs(log(side->stretching)) > log(MOST_STRETCHING)
               ? be_arena_format(arena,
                                 "a trace that took %s times as long as what was timed, so its "
                                 "parts are scaled",
                                 be_say_number(arena, 1 / side->stretching))
               : "";
}

static void add_gaps(const page *self) {
    static gap_finder *const finders[] = {trace_gap, timer_note, stretching_note, counters_gap};
    be_arena *arena = self->arena;
    for (size_t i = 0; i < BE_COUNT(finders); i++) {
        const char *gaps[] = {finders[i](arena, self->explanation->basis, self->sides[0]),
                              finders[i](arena, self->explanation->basis, self->sides[1])};
        const bool are_alike = strcmp(gaps[0], gaps[1]) == 0;
        for (size_t side = 0; side < (are_alike ? 1U : 2U); side++) {
            if (gaps[side][0] != '\0') {
                be_add_text(self->document, BE_BLOCK_ITEM,
                            be_arena_format(arena, "%s has %s%s",
                                            are_alike ? "Each" : self->names[side], gaps[side],
                                            be_ends_with(gaps[side], ".") ? "" : "."));
            }
        }
    }
}

static bool is_a_side(const void *context, const be_measured *entry, be_mark mark) {
    const be_explanation *explanation = context;
    (void)mark;
    return entry == explanation->slow.entry || entry == explanation->fast.entry;
}

be_focus be_focus_of_explanation(const be_explanation *explanation) {
    return (be_focus){.shows = is_a_side,
                      .context = explanation,
                      .lacks_copies = true,
                      .lacks_break_even = true,
                      .lacks_energy = true};
}

void be_build_explanation(be_document *document, const be_analysis *analysis,
                          const be_explanation *explanation) {
    be_arena *arena = &document->arena;
    const page self = {
        document,
        arena,
        explanation,
        {&explanation->slow, &explanation->fast},
        {be_say_side(arena, &explanation->slow), be_say_side(arena, &explanation->fast)}};
    be_add_causes(document, explanation);
    add_parts(&self);
    add_kernels(&self);
    add_counters(&self);
    add_gaps(&self);
    be_add_warnings(document, "",
                    be_say_warnings(arena, analysis, be_focus_of_explanation(explanation)));
}
