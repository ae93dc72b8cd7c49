/* One sweep of a run, from its plan to its results file. */
#include "run/study.h"

#include <string.h>

#include "analysis/refine.h"
#include "edge/shape.h"
#include "model/programs.h"
#include "run/commands.h"
#include "store/results_file.h"
#include "support/text.h"
#include "sweep/sweep.h"

enum { MOST_REFINEMENTS = 12, MOST_SIZES_PER_REFINEMENT = 32 };

/* The lack of a GPU is said once, and not again for each back end that needs one. */
static void note_absent(be_study *study, const be_environment *environment, const bool *wanted) {
    for (be_backend_id backend = 0; backend < BE_BACKEND_COUNT; backend++) {
        const bool follows = be_backend_is_gpu(backend) && backend != be_gpu_backend &&
                             study->absent[be_gpu_backend];
        const be_case_status status = environment->statuses[backend];
        if (wanted[backend] && status == BE_CASE_SKIPPED && !study->absent[backend] && !follows &&
            be_backends[backend].cases != NULL) {
            fprintf(stderr, "%s are skipped: %s\n", be_backends[backend].cases,
                    environment->reasons[backend]);
        }
        study->absent[backend] =
            follows || (wanted[backend] ? status != BE_CASE_OK : study->absent[backend]);
    }
}

/* Only a sweep that asks for energy is told why it gets none, and keeps that fact. */
static void note_no_energy(const be_plan *plan, be_facts *facts) {
    size_t kept = 0;
    for (size_t i = 0; i < facts->count; i++) {
        const bool is_reason = strcmp(facts->items[i].key, "no_energy") == 0;
        if (is_reason && plan->energy) {
            fprintf(stderr, "Energy is left out: %s\n", facts->items[i].value);
        }
        if (!is_reason || plan->energy) {
            facts->items[kept++] = facts->items[i];
        }
    }
    facts->count = kept;
}

be_status be_find_backends(be_study *study, be_job *job) {
    bool wanted[BE_BACKEND_COUNT] = {false};
    wanted[be_cpu_backend] = true;
    for (size_t i = 0; i < job->plan.entries.count; i++) {
        const be_backend_id backend = job->plan.entries.items[i]->info.backend;
        wanted[backend] = true;
        wanted[be_gpu_backend] |= be_backend_is_gpu(backend);
    }
    wanted[be_gpu_backend] |= study->require_gpu || study->workers.device_index > 0;
    be_environment_probe(&job->environment, &study->workers, wanted);
    const be_case_status gpu = job->environment.statuses[be_gpu_backend];
    const char *reason = job->environment.reasons[be_gpu_backend];
    if (gpu == BE_CASE_ERROR && study->names_device) {
        return be_fail(BE_INVALID, "--device: %s", reason);
    }
    if (gpu != BE_CASE_OK && study->require_gpu) {
        return be_fail(BE_UNSUPPORTED, "--require-gpu: %s", reason);
    }
    note_absent(study, &job->environment, wanted);
    note_no_energy(&job->plan, &job->environment.facts);
    return BE_OK;
}

/* For the sizes that the plan has gained since the last time. */
static be_status prepare_sizes(const be_study *study, be_job *job) {
    BE_TRY(be_shape_sizes(&job->plan));
    if (be_is_of_programs(&job->plan)) {
        return be_build_commands(job, &study->workers);
    }
    be_add_programs(&job->plan);
    return be_compile_for(&job->environment, &job->plan, stderr);
}

static size_t say_if_unbuilt(const char *name, bool failed, const char *reason) {
    if (failed) {
        fprintf(stderr, "error: %s: %s\n", name, reason);
    }
    return failed;
}

be_status be_compile_job(be_study *study, be_job *job) {
    const be_plan *plan = &job->plan;
    const be_builds *builds = &job->commands.builds;
    memset(study->absent, true, sizeof study->absent); /* no case is skipped, so that is not said */
    BE_TRY(be_find_backends(study, job));
    for (be_backend_id backend = 0; backend < BE_BACKEND_COUNT; backend++) {
        job->environment.statuses[backend] = BE_CASE_OK; /* as on the node that will run it */
    }
    BE_TRY(prepare_sizes(study, job));
    size_t failed = 0;
    for (size_t i = 0; i < plan->programs.count; i++) {
        const be_program *program = plan->programs.items[i];
        failed +=
            say_if_unbuilt(program->info->name, be_case_failed(program->status), program->reason);
    }
    for (size_t i = 0; i < builds->builds.count; i++) {
        const be_built *built = builds->builds.items[i];
        failed += say_if_unbuilt(built->setting->entry->info.name,
                                 be_case_failed(built->ending.status), built->ending.reason);
    }
    be_print_warnings_among(stderr, &job->environment.facts);
    const size_t count = plan->programs.count + builds->builds.count;
    fprintf(stderr, "%s: %zu build%s, of which %zu failed\n", plan->name, count, be_plural(count),
            failed);
    return failed == 0 ? BE_OK : be_fail(BE_WRONG, "%zu of %zu builds failed", failed, count);
}

static bool add_refined_sizes(be_job *job, const be_facts *facts) {
    size_t extents[MOST_SIZES_PER_REFINEMENT];
    be_results so_far = be_collect_results(&job->plan, facts, &job->output.ledger);
    const size_t count = be_refine_extents(&so_far, job->plan.refine, extents, BE_COUNT(extents));
    be_results_free(&so_far);
    bool added = false;
    for (size_t i = 0; i < count && job->plan.cases.count < BE_MAX_CASES; i++) {
        added |= be_plan_add_square(&job->plan, extents[i]);
    }
    return added;
}

static be_status measure(be_study *study, be_job *job, const be_facts *facts) {
    be_runner runner = {job, &study->workers, &study->progress, study->absent};
    for (const be_job *next = job + 1; next < study->jobs + study->count; next++) {
        if (!next->output.complete) {
            be_add_work_left(next, study->absent, &runner.later);
        }
    }
    size_t refinements = 0;
    be_status status = BE_OK;
    do {
        status = refinements > 0 ? prepare_sizes(study, job) : BE_OK;
        status = status == BE_OK ? be_run_cases(&runner) : status;
    } while (status == BE_OK && job->plan.refine > 0 && !be_interrupted() &&
             refinements++ < MOST_REFINEMENTS && add_refined_sizes(job, facts));
    be_hard_verdicts_free(&runner.verdicts);
    return status;
}

static be_status store(be_job *job, const be_facts *facts, be_results *results) {
    be_output *output = &job->output;
    *results = be_collect_results(&job->plan, facts, &output->ledger);
    results->partial |= be_interrupted();
    if (results->partial && be_output_has_older_file(output, results)) {
        return be_fail(BE_SYSTEM,
                       "interrupted; %s is still the earlier file, and %s has what was finished",
                       output->path, output->journal.path);
    }
    BE_TRY(be_output_write(output, results));
    return !results->partial
               ? BE_OK
               : be_fail(BE_SYSTEM, "interrupted; %s has what was finished, marked as partial",
                         output->path);
}

static be_status begin(be_study *study, be_job *job) {
    if (job->output.facts.count > 0) {
        const size_t done = job->output.ledger.trial_count;
        fprintf(stderr, "Resuming after %zu finished trial%s\n", done, be_plural(done));
        return BE_OK;
    }
    if (job->plan.ceilings) {
        be_environment_add_ceilings(&job->environment, &study->workers, study->ceilings);
    }
    return be_journal_begin(&job->output.journal, &job->environment.facts);
}

be_status be_run_job(be_study *study, be_job *job, be_results *results) {
    be_plan *plan = &job->plan;
    BE_TRY(be_find_backends(study, job));
    /* For all the sweeps at once, or --resume would take a later one's old file for a new one. */
    for (be_job *next = job; next < study->jobs + study->count; next++) {
        BE_TRY(be_output_reserve(&next->output));
    }
    BE_TRY(prepare_sizes(study, job));
    be_environment_add_plan(&job->environment, plan);
    BE_TRY(be_output_check_same(&job->output, &job->environment.facts));
    if (job->output.complete) {
        fputs("Nothing to resume: the run is complete\n", stderr);
        return be_results_read(job->output.path, results);
    }
    BE_TRY(begin(study, job));
    be_catch_interrupts();
    const be_facts *facts =
        job->output.facts.count > 0 ? &job->output.facts : &job->environment.facts;
    fprintf(stderr, "%s: %zu case%s\n", plan->name, plan->cases.count,
            be_plural(plan->cases.count));
    be_print_warnings_among(stderr, facts);
    be_status status = measure(study, job, facts);
    be_workers_stop(&study->workers);
    status = status == BE_OK ? store(job, facts, results) : status;
    return status != BE_SYSTEM ? status
                               : be_fail(status, "%s. To go on, run the same command with --resume",
                                         be_last_error());
}
