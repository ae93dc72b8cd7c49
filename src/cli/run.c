/* breakeven run: reads the sweeps, claims their outputs, and runs them one after another. */
#include <string.h>

#include "cli/options.h"
#include "cli/shared.h"
#include "run/preview.h"
#include "run/study.h"
#include "support/text.h"

enum { OUTPUT, DRY_RUN, COMPILE_ONLY, RESUME, FORCE, REQUIRE_GPU, DEVICE, SHARD, MACHINE };

static be_status read_shard(const char *text, be_sweep_context *context) {
    char index[32];
    const char *slash = strchr(text, '/');
    if (slash == NULL || slash - text >= (ptrdiff_t)sizeof index) {
        return be_fail(BE_INVALID, "--shard takes I/N, such as 0/4; shards count from 0");
    }
    snprintf(index, sizeof index, "%.*s", (int)(slash - text), text);
    BE_TRY(be_option_count("shard", slash + 1, 1, BE_MAX_SHARDS, &context->shards));
    return be_option_count("shard", index, 0, context->shards - 1, &context->shard);
}

static be_status preview(be_study *study) {
    double seconds = 0;
    for (be_job *job = study->jobs; job < study->jobs + study->count; job++) {
        BE_TRY(be_find_backends(study, job));
        if (study->count > 1) {
            printf("%s:\n", job->plan.name);
        }
        seconds += be_print_preview(stdout, &job->plan, &job->environment);
        fputs(study->count > 1 ? "\n" : "", stdout);
    }
    char duration[BE_DURATION_BYTES];
    if (study->count > 1) {
        printf("%zu sweeps: roughly %s\n", study->count, be_duration_text(seconds, duration));
    }
    return BE_OK;
}

static be_status compile_only(be_study *study) {
    size_t troubled = 0;
    for (be_job *job = study->jobs; job < study->jobs + study->count; job++) {
        const be_status status = be_compile_job(study, job);
        be_commands_free(&job->commands);
        if (status != BE_OK && (status != BE_WRONG || study->count == 1)) {
            return status;
        }
        troubled += status != BE_OK;
    }
    return troubled == 0 ? BE_OK : be_fail_some_sweeps(BE_WRONG, troubled, study->count);
}

/* All of them before anything is measured, so that a file in the way is not found an hour later. */
static be_status claim_outputs(be_study *study, const be_arguments *arguments) {
    be_arena *arena = arguments->arena;
    const bool resume = arguments->values[RESUME] != NULL;
    const char *output = arguments->values[OUTPUT];
    const bool is_shard = arguments->values[SHARD] != NULL;
    be_words names = {0};
    BE_TRY(be_name_results(arena, arguments->operands, study->count, &names));
    for (size_t i = 0; is_shard && i < study->count; i++) {
        names.items[i] =
            be_arena_format(arena, "%s-shard%zu", names.items[i], study->jobs->plan.shard);
    }
    be_words paths = {0};
    if (output == NULL) {
        paths = be_default_outputs(arena, names, resume);
    } else {
        BE_TRY(be_outputs_at(arena, output, names, &paths));
    }
    const bool force = arguments->values[FORCE] != NULL;
    bool was_stopped = false;
    for (size_t i = 0; i < paths.count; i++) {
        BE_TRY(be_output_claim(&study->jobs[i].output, paths.items[i], resume, force));
        was_stopped |= study->jobs[i].output.is_unfinished;
    }
    /* With both options, only a stopped run keeps its finished files: it has just replaced them. */
    for (size_t i = 0; force && !was_stopped && i < paths.count; i++) {
        be_output_start_afresh(&study->jobs[i].output);
    }
    return BE_OK;
}

/* Failed cases, or a sweep that cannot be resumed, do not keep the others from running. */
static be_status run_jobs(be_study *study) {
    be_status worst = BE_OK;
    size_t troubled = 0;
    for (be_job *job = study->jobs; job < study->jobs + study->count; job++) {
        be_results results = be_results_empty();
        be_status status = be_run_job(study, job, &results);
        be_workers_stop(&study->workers);
        status = status == BE_OK ? be_judge_results(job->output.path, &results) : status;
        be_results_free(&results);
        be_output_close(&job->output);
        be_commands_free(&job->commands);
        fflush(stdout);
        if (study->count == 1 || (status != BE_OK && status != BE_WRONG && status != BE_INVALID)) {
            return status;
        }
        if (status != BE_OK) {
            fprintf(stderr, "%s: %s\n", job->plan.name, be_last_error());
            worst = worst == BE_INVALID ? worst : status;
            troubled++;
        }
        be_release_interrupts();
        if (be_interrupted() && job + 1 < study->jobs + study->count) {
            return be_fail(BE_SYSTEM, "interrupted. To go on, run the same command with --resume");
        }
    }
    return worst == BE_OK ? BE_OK : be_fail_some_sweeps(worst, troubled, study->count);
}

static be_status run_study(be_study *study, const be_arguments *arguments) {
    const char *const *values = arguments->values;
    be_sweep_context context = be_local_context();
    BE_TRY(values[SHARD] == NULL ? BE_OK : read_shard(values[SHARD], &context));
    for (size_t i = 0; i < study->count; i++) {
        BE_TRY(be_sweep_read(arguments->operands[i], &context, &study->jobs[i].plan));
    }
    if (values[DRY_RUN] != NULL) {
        return preview(study);
    }
    if (values[COMPILE_ONLY] != NULL) {
        return compile_only(study);
    }
    BE_TRY(claim_outputs(study, arguments));
    return run_jobs(study);
}

static be_status run(const be_arguments *arguments) {
    size_t device_index = 0;
    BE_TRY(be_device_option(arguments->values[DEVICE], &device_index));
    BE_TRY(be_check_machine_name(arguments->values[MACHINE]));
    be_study study = {
        .jobs = be_arena_allocate(arguments->arena, arguments->operand_count, sizeof(be_job)),
        .count = arguments->operand_count,
        .require_gpu = arguments->values[REQUIRE_GPU] != NULL,
        .names_device = arguments->values[DEVICE] != NULL};
    for (size_t i = 0; i < study.count; i++) {
        study.jobs[i] = (be_job){be_plan_empty(), be_environment_create(arguments->values[MACHINE]),
                                 be_output_unclaimed()};
    }
    study.workers = be_workers_create(device_index);
    const be_status status = run_study(&study, arguments);
    be_workers_stop(&study.workers);
    for (be_job *job = study.jobs; job < study.jobs + study.count; job++) {
        be_job_free(job);
    }
    return status;
}

const be_cli_command be_run_command = {
    .name = "run",
    .example = "sweep.yaml -o sum.h5",
    .operands = "SWEEP.yaml...",
    .summary = "verify and time the cases of each sweep, and store the results",
    .min_operands = 1,
    .max_operands = BE_MAX_SWEEPS,
    .options = {[OUTPUT] = {"output", 'o', "PATH",
                            "a file, or a folder for SWEEP.h5 (results/SWEEP-TIME.h5)"},
                [DRY_RUN] = {"dry-run", 0, NULL, "list the cases and estimate the time"},
                [COMPILE_ONLY] = {"compile-only", 0, NULL,
                                  "compile and build your code, and run nothing"},
                [RESUME] = {"resume", 0, NULL, "go on with an interrupted run, if there is one"},
                [FORCE] = {"force", 0, NULL, "replace an existing file"},
                [REQUIRE_GPU] = {"require-gpu", 0, NULL, "fail if there is no GPU"},
                [DEVICE] = {"device", 0, "N", "which of the visible GPUs (0)"},
                [SHARD] = {"shard", 0, "I/N", "run part I of N, counting from 0"},
                [MACHINE] = BE_MACHINE_OPTION},
    .run = run,
};
