/* The methods paragraph's sentences on how each variant was timed. */
#include <math.h>
#include <string.h>

#include "analysis/order.h"
#include "report/views/methods.h"

static bool by_unknown_clock(const be_measured *entry) {
    return be_on_gpu(entry->record) && entry->record->timing[0] == '\0';
}

static bool by_events(const be_measured *entry) {
    return strcmp(entry->record->timing, "events") == 0;
}

static bool by_wall_clock(const be_measured *entry) {
    return strcmp(entry->record->timing, "wall") == 0;
}

static bool has_own_latency(const be_measured *entry) {
    return by_events(entry) && be_has_value(entry->latency);
}

static bool copies_itself(const be_measured *entry) {
    return entry->record->host_operands;
}

static bool was_restored(const be_measured *entry) {
    return entry->record->restored;
}

bool be_was_set_up(const be_measured *entry) {
    return isfinite(entry->record->setup_s);
}

const char *be_say_variants(const be_report *report, const char *before, be_case_test *test,
                            const char *after) {
    const be_runs variants = be_runs_of(
        report->arena, be_entries_of(report->arena, report->analysis), be_by_variant_name);
    be_sentences wholly = {0};
    be_sentences partly = {0};
    for (size_t i = 0; i < variants.count; i++) {
        be_measured *const *entries = variants.items[i].items;
        bool any = false;
        bool all = true;
        for (size_t j = 0; j < variants.items[i].count; j++) {
            any |= be_has_value(entries[j]->time) && test(entries[j]);
            all &= !be_has_value(entries[j]->time) || test(entries[j]);
        }
        be_add_once(all ? &wholly : &partly, any ? entries[0]->record->variant : "");
    }
    be_add_once(&wholly, be_enclose(report->arena, "some cases of ",
                                    be_say_list(report->arena, &partly), ""));
    return be_enclose(report->arena, before, be_say_list(report->arena, &wholly), after);
}

/* What the GPU's times leave out, but for those of code that makes its own copies. */
static const char *say_left_out(const be_report *report, bool as_exception) {
    bool any_time = false;
    bool any_total = false;
    for (size_t i = 0; i < report->analysis->count; i++) {
        const be_measured *entry = &report->analysis->entries[i];
        if (be_leaves_out_copies(entry->record)) {
            any_time |= be_has_value(entry->time);
            any_total |= be_has_value(entry->total);
        }
    }
    if (any_total) {
        return be_arena_format(report->arena,
                               " %s times leave out transfers; times with transfers are wall time "
                               "for copying in, one call and copying out.",
                               as_exception ? "Other kernel" : "Kernel");
    }
    return !any_time      ? ""
           : as_exception ? " Other GPU times leave out transfers."
                          : " GPU times leave out transfers.";
}

const char *be_say_timing(const be_report *report) {
    const char *copying = be_say_variants(report, " The times of ", copies_itself,
                                          " include the copies that the code makes itself.");
    const be_words sentences = BE_WORDS(
        be_say_variants(report, " CUDA events, which leave out launch latency, timed ", by_events,
                        "."),
        be_say_variants(
            report, " The host's clock, read around each call and a wait for the whole GPU, timed ",
            by_wall_clock, "; those times include launch latency."),
        be_say_variants(report,
                        " One call and the wait for it was also timed by the host's clock, for ",
                        has_own_latency, "."),
        be_say_variants(report, " The clock that timed ", by_unknown_clock, " was not recorded."),
        copying, say_left_out(report, copying[0] != '\0'),
        be_say_variants(report, " For ", was_restored,
                        ", operands that the call changes were restored before "
                        "each timed call, outside the timing."),
        be_say_variants(report, " The times of ", be_was_set_up,
                        " leave out a set-up that is done once for the inputs."));
    return be_join_words(report->arena, sentences, "");
}
