/* breakeven submit: sweeps on a Slurm cluster. */
#include "cli/options.h"
#include "cli/shared.h"
#include "run/slurm.h"
#include "store/output.h"

enum { SHARDS, OUTPUT, WAIT, FORCE, REQUIRE_GPU, MACHINE };

/* A slip in the file should not wait in the queue to be found. */
static be_status check_sweep(const char *path, size_t shards) {
    be_sweep_context context = be_local_context();
    context.shards = shards;
    be_plan plan;
    const be_status status = be_sweep_read(path, &context, &plan);
    be_plan_free(&plan);
    return status;
}

/* A failed case in one file does not hide how the others ended. */
static be_status judge_files(be_words paths) {
    if (paths.count == 1) {
        return be_judge_file(paths.items[0]);
    }
    size_t troubled = 0;
    for (size_t i = 0; i < paths.count; i++) {
        if (be_judge_file(paths.items[i]) != BE_OK) {
            fprintf(stderr, "%s: %s\n", paths.items[i], be_last_error());
            troubled++;
        }
    }
    return troubled == 0 ? BE_OK : be_fail_some_sweeps(BE_WRONG, troubled, paths.count);
}

static be_status submit(const be_arguments *arguments) {
    be_arena *arena = arguments->arena;
    const char *const *values = arguments->values;
    const size_t count = arguments->operand_count;
    be_submission submission = {.sweeps = {(const char **)arguments->operands, count},
                                .wait = values[WAIT] != NULL,
                                .force = values[FORCE] != NULL,
                                .require_gpu = values[REQUIRE_GPU] != NULL,
                                .machine = values[MACHINE],
                                .options = arguments->passed_on,
                                .option_count = arguments->passed_on_count};
    if (values[SHARDS] == NULL || values[OUTPUT] == NULL) {
        return be_fail(BE_INVALID, "submit needs --shards N and -o %s",
                       count > 1 ? "FOLDER" : "FILE.h5");
    }
    BE_TRY(be_check_machine_name(submission.machine));
    BE_TRY(be_option_count("shards", values[SHARDS], 1, BE_MAX_SHARDS, &submission.shards));
    BE_TRY(be_name_results(arena, arguments->operands, count, &submission.names));
    BE_TRY(be_outputs_at(arena, values[OUTPUT], submission.names, &submission.outputs));
    submission.folder = count > 1 ? be_path_join(arena, values[OUTPUT], "parts")
                                  : be_arena_format(arena, "%s.parts", submission.outputs.items[0]);
    const bool may_replace = submission.force || be_is_replacing(arena, submission.folder);
    for (size_t i = 0; i < count; i++) {
        BE_TRY(check_sweep(arguments->operands[i], submission.shards));
        if (be_file_exists(submission.outputs.items[i]) && !may_replace) {
            return be_fail(BE_INVALID, "%s exists; --force replaces it",
                           submission.outputs.items[i]);
        }
    }
    BE_TRY(be_submit(&submission));
    return submission.wait ? judge_files(submission.outputs) : BE_OK;
}

const be_cli_command be_submit_command = {
    .name = "submit",
    .example = "sweep.yaml --shards 8 -o all.h5 -- --gres=gpu:1",
    .operands = "SWEEP.yaml...",
    .summary = "run sweeps as a Slurm job array, and merge their shards",
    .min_operands = 1,
    .max_operands = BE_MAX_SWEEPS,
    .passes_on = "SBATCH_OPTION...",
    .options = {[SHARDS] = {"shards", 0, "N", "how many tasks; required"},
                [OUTPUT] = {"output", 'o', "PATH", "a file, or a folder for SWEEP.h5; required"},
                [WAIT] = {"wait", 0, NULL, "return when the merge has ended"},
                [FORCE] = {"force", 0, NULL, "discard earlier shards, and replace the file"},
                [REQUIRE_GPU] = {"require-gpu", 0, NULL, "fail on a node without a GPU"},
                [MACHINE] = BE_MACHINE_OPTION},
    .run = submit,
};
