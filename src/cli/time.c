/* breakeven time: writes a sweep for the commands on its line, runs that, and prints its table. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/options.h"
#include "cli/shared.h"
#include "program/attempt.h"
#include "run/commands.h"
#include "run/study.h"
#include "support/text.h"

enum {
    SIZES,
    VALUES,
    TOLERANCE,
    EXPECT,
    REJECT,
    TRIALS,
    MAX_TIME,
    TIMEOUT,
    OUTPUT,
    SWEEP,
    FORCE,
    MACHINE
};
enum { MOST_COMMANDS = 100 };

static const char *quoted(be_arena *arena, const char *text) {
    return be_arena_format(arena, "'%s'", be_replaced(arena, text, "'", "''"));
}

/* "key: 'value', " for each of these options that was given. */
static const char *pairs(const be_arguments *arguments, size_t first, size_t last) {
    be_arena *arena = arguments->arena;
    be_words all = {0};
    for (size_t i = first; i <= last; i++) {
        const char *key = be_replaced(arena, be_time_command.options[i].name, "-", "_");
        be_words given = {0};
        for (size_t j = 0; j < arguments->every[i].count; j++) {
            BE_ADD_WORDS(arena, given, quoted(arena, arguments->every[i].items[j]));
        }
        if (given.count > 0) {
            BE_ADD_WORDS(arena, all,
                         be_arena_format(arena, given.count > 1 ? "%s: [%s]" : "%s: %s", key,
                                         be_join_words(arena, given, ", ")));
        }
    }
    return be_join_words(arena, all, ", ");
}

/* `folder` is NULL for the sweep file's own. */
static be_bytes sweep_text(const be_arguments *arguments, const char *folder, const bool *on_gpu) {
    be_arena *arena = arguments->arena;
    const char *sizes = arguments->values[SIZES];
    const char *verify = pairs(arguments, VALUES, REJECT);
    const char *timing = pairs(arguments, TRIALS, TIMEOUT);
    be_bytes text = {0};
    FILE *out = be_allocated(open_memstream(&text.bytes, &text.size));
    fprintf(out, "workload: {name: commands%s}\n", sizes != NULL ? ", dims: [n]" : "");
    if (sizes != NULL) {
        fprintf(out, "sizes: [%s]\n", be_replaced(arena, quoted(arena, sizes), ",", "', '"));
    }
    if (arguments->values[VALUES] != NULL) {
        fprintf(out, "reference: %s\n", quoted(arena, arguments->operands[0]));
    }
    fprintf(out, verify[0] != '\0' ? "verify: {%s}\n" : "verify: none%s\n", verify);
    fprintf(out, timing[0] != '\0' ? "timing: {%s}\n" : "%s", timing);
    fputs("variants:\n", out);
    for (size_t i = 0; i < arguments->operand_count; i++) {
        const char *line = quoted(arena, arguments->operands[i]);
        fprintf(out, "  - name: %s\n    command: %s\n%s", line, line,
                on_gpu[i] ? "    device: gpu\n" : "");
        if (folder != NULL) {
            fprintf(out, "    folder: %s\n", quoted(arena, folder));
        }
    }
    fclose(out);
    const be_bytes kept = {be_arena_text(arena, text.bytes), text.size};
    free(text.bytes);
    return kept;
}

/* A line's number in that text would tell the user nothing. */
static be_status read_sweep(const be_arguments *arguments, const bool *on_gpu, be_plan *plan) {
    const be_sweep_context context = be_local_context();
    const be_status status =
        be_sweep_parse("time", sweep_text(arguments, NULL, on_gpu), &context, plan);
    const char *message = be_last_error();
    return status == BE_INVALID && be_starts_with(message, "time:")
               ? be_fail(status, "%s", message + strcspn(message, " ") + 1)
               : status;
}

/* The line does not say which commands use the GPU, so each is watched once, as if it did not. */
static be_status watch_commands(be_job *job, const be_workers *workers, bool *on_gpu) {
    const be_plan *plan = &job->plan;
    BE_TRY(be_build_commands(job, workers));
    for (size_t i = 0; i < plan->entries.count; i++) {
        const be_attempt attempt = {&job->commands, plan,
                                    &plan->settings.items[plan->entries.items[i]->first_setting],
                                    plan->sizes.items, true};
        be_attempted result;
        BE_TRY(be_make_attempt(&job->plan.arena, &attempt, &result));
        on_gpu[i] = result.gpu.launches > 0;
    }
    return be_interrupted() ? be_fail(BE_SYSTEM, "interrupted") : BE_OK;
}

static be_status find_devices(const be_arguments *arguments, be_study *study, bool *on_gpu) {
    be_job *job = study->jobs;
    be_status status = read_sweep(arguments, on_gpu, &job->plan);
    status = status == BE_OK ? watch_commands(job, &study->workers, on_gpu) : status;
    be_commands_free(&job->commands);
    be_plan_free(&job->plan);
    return status;
}

static be_status save_sweep(const be_arguments *arguments, const bool *on_gpu) {
    be_arena *arena = arguments->arena;
    const char *path = arguments->values[SWEEP];
    BE_TRY(be_make_folders(be_path_folder(arena, path)));
    const char *here = be_path_absolute(arena, ".");
    const bool is_here = strcmp(be_path_absolute(arena, be_path_folder(arena, path)), here) == 0;
    const be_bytes text = sweep_text(arguments, is_here ? NULL : here, on_gpu);
    return be_file_replace(path, text.bytes, text.size);
}

static be_status print_table(const be_arguments *arguments, const char *path) {
    char *words[] = {"report", be_arena_text(arguments->arena, path), "--section", "cases"};
    be_arguments report;
    BE_TRY(be_parse_arguments(arguments->arena, &be_report_command, BE_COUNT(words), words, &report,
                              &(bool){false}));
    report.arena = arguments->arena;
    return be_report_command.run(&report);
}

static be_status measure(const be_arguments *arguments, be_study *study, const char *path) {
    be_job *job = study->jobs;
    const bool force = arguments->values[FORCE] != NULL;
    const char *sweep = arguments->values[SWEEP];
    if (sweep != NULL && !force && be_file_exists(sweep)) {
        return be_fail(BE_INVALID, "%s exists; --force replaces it", sweep);
    }
    BE_TRY(be_output_claim(&job->output, path, false, force));
    bool on_gpu[MOST_COMMANDS] = {false};
    BE_TRY(find_devices(arguments, study, on_gpu));
    BE_TRY(sweep != NULL ? save_sweep(arguments, on_gpu) : BE_OK);
    BE_TRY(read_sweep(arguments, on_gpu, &job->plan));
    be_results results = be_results_empty();
    be_status status = be_run_job(study, job, &results);
    status = status == BE_OK ? print_table(arguments, path) : status;
    size_t failed = 0;
    for (size_t i = 0; i < results.cases.count; i++) {
        failed += results.cases.items[i].status != BE_CASE_OK;
    }
    be_results_free(&results);
    return status != BE_OK || failed == 0
               ? status
               : be_fail(BE_WRONG, "%zu case%s failed", failed, be_plural(failed));
}

static be_status run(const be_arguments *arguments) {
    BE_TRY(be_check_machine_name(arguments->values[MACHINE]));
    be_job job = {be_plan_empty(), be_environment_create(arguments->values[MACHINE]),
                  be_output_unclaimed()};
    be_study study = {.jobs = &job, .count = 1, .workers = be_workers_create(0)};
    be_builds scratch = {0};
    const char *path = arguments->values[OUTPUT];
    be_status status = path == NULL ? be_temporary_path(&scratch, &path) : BE_OK;
    status = status == BE_OK ? measure(arguments, &study, path) : status;
    be_workers_stop(&study.workers);
    be_job_free(&job);
    be_builds_free(&scratch);
    return status;
}

const be_cli_command be_time_command = {
    .name = "time",
    .example = "'./cpu {n}' './gpu {n}' --sizes 1e4,1e6",
    .operands = "COMMAND...",
    .summary = "compare whole programs, each given as one shell line",
    .min_operands = 1,
    .max_operands = MOST_COMMANDS,
    .options = {[SIZES] = {"sizes", 0, "LIST", "the values of {n}"},
                [VALUES] = {"values", 0, "PATTERN",
                            "numbers, in parentheses, that must agree with the first command's"},
                [TOLERANCE] = {"tolerance", 0, "FRACTION", "by how much they may differ (0)"},
                [EXPECT] = {"expect", 0, "PATTERN", "what every run must print"},
                [REJECT] = {"reject", 0, "PATTERN", "what no run may print"},
                [TRIALS] = {"trials", 0, "N", "the rounds, in shuffled order (3)"},
                [MAX_TIME] = {"max-time", 0, "TIME", "for how long a trial repeats a command (1s)"},
                [TIMEOUT] = {"timeout", 0, "TIME", "after this, a run is ended (60s)"},
                [OUTPUT] = {"output", 'o', "FILE.h5", "keep the results"},
                [SWEEP] = {"sweep", 0, "FILE.yaml", "write the sweep file that does the same"},
                [FORCE] = {"force", 0, NULL, "replace existing files"},
                [MACHINE] = BE_MACHINE_OPTION},
    .run = run,
};
