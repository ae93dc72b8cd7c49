/* breakeven submit: a sweep on a Slurm cluster. */
#include "cli/options.h"
#include "cli/shared.h"
#include "run/slurm.h"

enum { SHARDS, OUTPUT, WAIT, FORCE, REQUIRE_GPU };

/* A slip in the file should not wait in the queue to be found. */
static be_status check_sweep(const char *path, size_t shards) {
    be_sweep_context context = be_local_context();
    context.shards = shards;
    be_plan plan;
    const be_status status = be_sweep_read(path, &context, &plan);
    be_plan_free(&plan);
    return status;
}

static be_status submit(const be_arguments *arguments) {
    const char *const *values = arguments->values;
    be_submission submission = {.sweep = arguments->operands[0],
                                .output = values[OUTPUT],
                                .wait = values[WAIT] != NULL,
                                .force = values[FORCE] != NULL,
                                .require_gpu = values[REQUIRE_GPU] != NULL,
                                .options = arguments->passed_on,
                                .option_count = arguments->passed_on_count};
    if (values[SHARDS] == NULL || values[OUTPUT] == NULL) {
        return be_fail(BE_INVALID, "submit needs --shards N and -o FILE.h5");
    }
    BE_TRY(be_option_count("shards", values[SHARDS], 1, BE_MAX_SHARDS, &submission.shards));
    BE_TRY(check_sweep(submission.sweep, submission.shards));
    if (be_file_exists(submission.output) && !submission.force) {
        return be_fail(BE_INVALID, "%s exists; --force replaces it", submission.output);
    }
    BE_TRY(be_submit(&submission));
    return submission.wait ? be_judge_file(submission.output) : BE_OK;
}

const be_cli_command be_submit_command = {
    .name = "submit",
    .operands = "SWEEP.yaml",
    .summary = "run a sweep as a Slurm job array, and merge its shards",
    .min_operands = 1,
    .max_operands = 1,
    .passes_on = "SBATCH_OPTION...",
    .options = {[SHARDS] = {"shards", 0, "N", "how many tasks; required"},
                [OUTPUT] = {"output", 'o', "FILE.h5", "where to; required"},
                [WAIT] = {"wait", 0, NULL, "return when the merge has ended"},
                [FORCE] = {"force", 0, NULL, "discard earlier shards, and replace the file"},
                [REQUIRE_GPU] = {"require-gpu", 0, NULL, "fail on a node without a GPU"}},
    .run = submit,
};
