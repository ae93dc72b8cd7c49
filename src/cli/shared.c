/* Wiring that several commands share. */
#include "cli/shared.h"

#include <string.h>

#include "cli/inputs.h"
#include "cli/options.h"
#include "compile/compile.h"
#include "compile/compilers.h"
#include "report/warnings.h"
#include "store/results_file.h"
#include "support/machine.h"

be_sweep_context be_local_context(void) {
    be_cpus cpus;
    be_find_cpus(0, &cpus);
    return (be_sweep_context){.max_threads = cpus.max_threads,
                              .shards = 1,
                              .load_workload = be_compile_workload,
                              .load_declared = be_compile_declared,
                              .inspect_code = be_inspect_code,
                              .offload_backend = be_offload_backend,
                              .most_threads = be_most_threads};
}

static const char *name_with_folder(be_arena *arena, const char *sweep) {
    char *folder = realpath(be_path_folder(arena, sweep), NULL);
    const char *name = be_arena_format(arena, "%s-%s", folder != NULL ? be_path_name(folder) : "",
                                       be_path_stem(arena, sweep));
    free(folder);
    return name;
}

/* Names that differ only in case are one file on some systems. */
static size_t find_namesake(const char *const *names, size_t count, size_t which) {
    size_t i = 0;
    while (i < count && (i == which || strcasecmp(names[i], names[which]) != 0)) {
        i++;
    }
    return i;
}

be_status be_name_results(be_arena *arena, char *const *sweeps, size_t count, be_words *names) {
    const char **stems = be_arena_allocate(arena, count, sizeof *stems);
    *names = (be_words){be_arena_allocate(arena, count, sizeof *stems), count};
    for (size_t i = 0; i < count; i++) {
        stems[i] = be_path_stem(arena, sweeps[i]);
    }
    for (size_t i = 0; i < count; i++) {
        names->items[i] =
            find_namesake(stems, count, i) < count ? name_with_folder(arena, sweeps[i]) : stems[i];
    }
    for (size_t i = 0; i < count; i++) {
        const size_t other = find_namesake(names->items, count, i);
        if (other < count) {
            return be_fail(BE_INVALID, "%s and %s would write the same results file; rename one",
                           sweeps[i], sweeps[other]);
        }
    }
    return BE_OK;
}

be_status be_device_option(const char *text, size_t *index) {
    *index = 0;
    return text == NULL ? BE_OK : be_option_count("device", text, 0, 1023, index);
}

be_status be_check_machine_name(const char *name) {
    enum { LONGEST = 60 };
    char line[LONGEST + 1];
    snprintf(line, sizeof line, "%s", name != NULL ? name : "");
    return name == NULL || (name[0] != '\0' && strcmp(be_one_line(line), name) == 0)
               ? BE_OK
               : be_fail(BE_INVALID, "--machine takes one line of 1 to %d bytes, such as laptop",
                         LONGEST);
}

static void warn_of_cases(const be_results *results) {
    be_analysis analysis;
    be_analyse(results, &analysis);
    const be_sentences warnings = be_say_warnings_of_cases(&analysis.arena, &analysis);
    for (size_t i = 0; i < warnings.count; i++) {
        be_print_warning(stderr, warnings.items[i]);
    }
    free(warnings.items);
    be_analysis_free(&analysis);
}

be_status be_judge_results(const char *path, const be_results *results) {
    warn_of_cases(results);
    size_t counts[BE_CASE_STATUS_COUNT] = {0};
    for (size_t i = 0; i < results->cases.count; i++) {
        counts[results->cases.items[i].status]++;
    }
    fprintf(stderr, "%zu ok", counts[BE_CASE_OK]);
    for (size_t status = BE_CASE_SKIPPED; status < BE_CASE_STATUS_COUNT; status++) {
        if (counts[status] > 0) {
            fprintf(stderr, ", %zu %s", counts[status], be_case_status_names[status]);
        }
    }
    fputc('\n', stderr);
    puts(path);
    const size_t failed = results->cases.count - counts[BE_CASE_OK] - counts[BE_CASE_SKIPPED];
    if (failed > 0) {
        return be_fail(BE_WRONG, "%zu of %zu cases failed; `breakeven report` has the reasons",
                       failed, results->cases.count);
    }
    if (counts[BE_CASE_OK] == 0 && results->shards == 1) { /* a shard may have drawn only skips */
        return be_fail(BE_WRONG, "nothing was measured: %s",
                       results->cases.count > 0 ? results->cases.items[0].reason : "no cases");
    }
    return BE_OK;
}

be_status be_judge_file(const char *path) {
    be_results results;
    BE_TRY(be_results_read(path, &results));
    const be_status status = be_judge_results(path, &results);
    be_results_free(&results);
    return status;
}

be_status be_fail_some_sweeps(be_status status, size_t failed, size_t count) {
    return be_fail(status, "%zu of %zu sweeps failed; the causes are above", failed, count);
}
