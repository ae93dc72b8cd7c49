/* A methods paragraph for a paper, made only of what the file holds. */
#include <stdlib.h>
#include <string.h>

#include "report/views/methods.h"

static const char *say_cache(const be_analysis *analysis) {
    bool warm = false;
    bool cold = false;
    for (size_t i = 0; i < analysis->scope_count; i++) {
        *(strcmp(analysis->scopes[i].record->cache, "cold") == 0 ? &cold : &warm) = true;
    }
    return warm && cold ? "a warm or a cold cache" : cold ? "a cold cache" : "a warm cache";
}

/* Without its full stop. A workload may make its inputs anything, so they are not called random. */
static const char *say_inputs(const be_report *report) {
    be_arena *arena = report->arena;
    be_sentences names = {0};
    bool unnamed = report->analysis->scope_count == 0;
    for (size_t i = 0; i < report->analysis->scope_count; i++) {
        const char *data = report->analysis->scopes[i].record->data;
        unnamed |= data[0] == '\0';
        be_add_once(&names, be_enclose(arena, "\"", data, "\""));
    }
    const char *start = names.count > 1 ? "the data sets " : "the data set ";
    const char *named = be_enclose(arena, start, be_say_list(arena, &names), "");
    return be_arena_format(
        arena, "Inputs were %s%s",
        be_join(arena, unnamed ? "generated from a fixed seed" : "", " or ", named),
        be_phrase(report, " (hash of the files' contents: ", "data_hash", ")"));
}

static const char *say_types(const be_report *report) {
    const be_analysis *analysis = report->analysis;
    be_sentences types = {0};
    for (size_t i = 0; i < analysis->scope_count; i++) {
        be_add_once(&types, analysis->scopes[i].record->type);
    }
    const char *start = types.count > 1 ? "The element types were " : "The element type was ";
    return be_enclose(report->arena, start, be_say_list(report->arena, &types), ". ");
}

/* With its caveats if they hold in every scope. */
static const char *say_common_baseline(const be_report *report) {
    const be_analysis *analysis = report->analysis;
    const char *common = NULL;
    bool alike = true;
    for (size_t i = 0; i < analysis->scope_count; i++) {
        const char *name = be_say_baseline(report->arena, analysis, &analysis->scopes[i]);
        alike &= common == NULL || strcmp(name, common) == 0;
        common = name;
    }
    return common != NULL && alike ? common : be_say_baseline(report->arena, analysis, NULL);
}

static bool is_reduced(const be_measured *entry) {
    return entry->reduced;
}

static bool has_one_trial(const be_measured *entry) {
    return entry->marks[BE_MARK_ONE_TRIAL];
}

static const char *say_retakes(const be_results *results) {
    for (size_t i = 0; i < results->cases.count; i++) {
        if (results->cases.items[i].probe_s > 0) {
            return " A trial in which other work slowed the CPU was taken again, and if it stayed "
                   "so, it was left out where three others were undisturbed.";
        }
    }
    return "";
}

static const char *say_statistics(const be_report *report) {
    if (report->analysis->results->trials <= 1) {
        return "A time is the median of the samples; its 95% interval, where there are six or "
               "more, comes from their order statistics, and leaves out the variation "
               "between processes.";
    }
    return be_arena_format(
        report->arena,
        "Trials were separate processes, in shuffled order. A time is the median of the trial "
        "medians; the 95%% interval of two or more is Student's t on their logarithms, and no "
        "narrower than the order statistics within the trials allow.%s%s",
        say_retakes(report->analysis->results),
        be_say_variants(report, " Only one trial was finished for ", has_one_trial,
                        ", so those intervals leave out the variation between processes."));
}

static const char *say_speedups(const be_report *report) {
    be_arena *arena = report->arena;
    const char *reduced = be_say_variants(
        report, " A lower precision than the element type's was declared for ", is_reduced, ".");
    const bool passes_over = reduced[0] != '\0' && report->analysis->baseline[0] == '\0';
    return be_arena_format(arena,
                           "%s Speedups are over %s%s at the same size. Where parameters were "
                           "swept, a variant stands for its fastest set at each size.",
                           reduced, say_common_baseline(report),
                           passes_over ? " in full precision" : "");
}

/* They belong in the paragraph itself, which is copied into papers without what stands beside it.
 */
static const char *say_warnings(const be_report *report) {
    const be_sentences warnings = be_say_warnings_of_cases(report->arena, report->analysis);
    const char *all = be_join_some(report->arena, " ", (be_words){warnings.items, warnings.count});
    free(warnings.items);
    return be_enclose(report->arena, " ", all, "");
}

void be_add_methods(const be_report *report) {
    const be_results *results = report->analysis->results;
    if (be_measures_programs(report->analysis)) {
        BE_SAY(report, BE_BLOCK_PARAGRAPH, "%s%s%s %s%s%s", be_say_system(report),
               be_phrase(report, "The scalars were ", "scalars", ". "), be_say_programs(report),
               say_statistics(report), say_speedups(report), say_warnings(report));
        return;
    }
    BE_SAY(report, BE_BLOCK_PARAGRAPH,
           "%s%s%s%s. Each timed case was verified on the CPU before and after timing. It ran in "
           "%s%s with %s, and was sampled until its median was known to %g%% or a limit on time or "
           "samples was reached. %s%s%s%s",
           be_say_system(report), say_types(report),
           be_phrase(report, "The scalars were ", "scalars", ". "), say_inputs(report),
           results->partial ? "up to " : "", be_say_plural(report->arena, results->trials, "trial"),
           say_cache(report->analysis), 100 * results->precision, say_statistics(report),
           be_say_timing(report), say_speedups(report), say_warnings(report));
}
