/* Calls sbatch. The job scripts are fixed text; paths reach them as arguments, never as code. */
#include "run/slurm.h"

#include <string.h>
#include <unistd.h>

#include "model/plan.h"
#include "support/installation.h"
#include "support/process.h"
#include "support/text.h"

/* Always resuming is what lets a requeued task, or one submitted again, go on where it stopped. */
static const char SHARD_SCRIPT[] =
    "#!/bin/sh\n"
    "program=$1 sweep=$2 shards=$3\n"
    "shift 3\n"
    "exec \"$program\" run \"$sweep\" --shard \"$SLURM_ARRAY_TASK_ID/$shards\" \\\n"
    "    -o \"shard-$SLURM_ARRAY_TASK_ID.h5\" --resume \"$@\"\n";
static const char MERGE_SCRIPT[] = "#!/bin/sh\n"
                                   "program=$1 output=$2\n"
                                   "shift 2\n"
                                   "exec \"$program\" merge -o \"$output\" \"$@\" shard-*.h5\n";

typedef BE_LIST(const char *) word_list;

typedef struct {
    const be_submission *submission;
    be_arena arena;
    const char *folder;
} sender;

static const char *in_folder(sender *self, const char *name) {
    return be_path_join(&self->arena, self->folder, name);
}

/* Our defaults come before the user's options, and what the job cannot do without comes after.
 * Both lists end with NULL. */
static be_status call_sbatch(sender *self, const char *const *defaults, const char *const *fixed,
                             be_finished *finished) {
    word_list argv = {0};
    BE_PUSH(argv, "sbatch");
    for (; *defaults != NULL; defaults++) {
        BE_PUSH(argv, *defaults);
    }
    for (size_t i = 0; i < self->submission->option_count; i++) {
        BE_PUSH(argv, self->submission->options[i]);
    }
    BE_PUSH(argv, "--parsable");
    BE_PUSH(argv, be_arena_format(&self->arena, "--chdir=%s", self->folder));
    do {
        BE_PUSH(argv, *fixed);
    } while (*fixed++ != NULL);
    const be_status status = be_process_run(&self->arena, argv.items, NULL, finished);
    free(argv.items);
    return status;
}

static be_status refused(const be_finished *finished) {
    return be_fail(BE_INVALID, "sbatch refused the job: %s", be_one_line(finished->messages.bytes));
}

static be_status send_job(sender *self, const char *const *defaults, const char *const *fixed,
                          be_finished *finished) {
    BE_TRY(call_sbatch(self, defaults, fixed, finished));
    char *id = finished->output.bytes;
    id[strspn(id, "0123456789")] = '\0';
    if (id[0] == '\0') {
        return refused(finished);
    }
    fputs(finished->messages.bytes, stderr);
    puts(id);
    fflush(stdout);
    return BE_OK;
}

/* sbatch would read a % in the log's path, the folder's part included, as a pattern. */
static const char *log_option(sender *self, const char *name) {
    const char *option = "--output=";
    for (const char *at = self->folder; *at != '\0'; at++) {
        option = be_arena_format(&self->arena, "%s%s%c", option, *at == '%' ? "%" : "", *at);
    }
    return be_arena_format(&self->arena, "%s/%s", option, name);
}

/* Only once Slurm has said that it would take the new job. */
static be_status discard_shards(sender *self) {
    be_finished trial;
    BE_TRY(call_sbatch(self, (const char *[]){"--test-only", NULL},
                       (const char *[]){in_folder(self, "shard.sh"), NULL}, &trial));
    BE_TRY(trial.succeeded ? BE_OK : refused(&trial));
    for (size_t i = 0; i < BE_MAX_SHARDS; i++) {
        unlink(in_folder(self, be_arena_format(&self->arena, "shard-%zu.h5", i)));
        unlink(in_folder(self, be_arena_format(&self->arena, "shard-%zu.h5.journal", i)));
    }
    return BE_OK;
}

static be_status prepare_folder(sender *self) {
    BE_TRY(be_make_folders(self->folder));
    unlink(in_folder(self, "merge.log"));
    BE_TRY(be_file_replace(in_folder(self, "shard.sh"), SHARD_SCRIPT, strlen(SHARD_SCRIPT)));
    BE_TRY(be_file_replace(in_folder(self, "merge.sh"), MERGE_SCRIPT, strlen(MERGE_SCRIPT)));
    return self->submission->force ? discard_shards(self) : BE_OK;
}

static be_status merge_failure(sender *self) {
    be_bytes log = {0};
    be_file_read(&self->arena, in_folder(self, "merge.log"), 1 << 20, &log);
    return be_fail(BE_SYSTEM,
                   "the merge job failed: %s. The logs are in %s; the same command resumes",
                   log.size > 0 ? be_one_line(log.bytes) : "it left no message", self->folder);
}

static be_status send_both(sender *self) {
    const be_submission *job = self->submission;
    be_arena *arena = &self->arena;
    const char *program = be_installed(arena, "bin/breakeven");
    be_finished array, merge;
    BE_TRY(prepare_folder(self));
    BE_TRY(send_job(self,
                    (const char *[]){"--job-name=breakeven", "--requeue", "--open-mode=append",
                                     log_option(self, "shard-%a.log"), NULL},
                    (const char *[]){be_arena_format(arena, "--array=0-%zu", job->shards - 1),
                                     in_folder(self, "shard.sh"), program,
                                     be_path_absolute(arena, job->sweep),
                                     be_arena_format(arena, "%zu", job->shards),
                                     job->require_gpu ? "--require-gpu" : NULL, NULL},
                    &array));
    fprintf(stderr, "Shards and logs go to %s\n", self->folder);
    /* afterany: a shard with a failed case exits with 1, and its results are still wanted. */
    const be_status sent = send_job(
        self,
        (const char *[]){"--job-name=breakeven-merge", log_option(self, "merge.log"),
                         job->wait ? "--wait" : NULL, NULL},
        (const char *[]){be_arena_format(arena, "--dependency=afterany:%s", array.output.bytes),
                         in_folder(self, "merge.sh"), program, be_path_absolute(arena, job->output),
                         job->force ? "--force" : NULL, NULL},
        &merge);
    if (sent != BE_OK) {
        return be_fail(BE_SYSTEM, "the shards are job %s, but they must be merged by hand: %s",
                       array.output.bytes, be_last_error());
    }
    return merge.succeeded ? BE_OK : merge_failure(self);
}

be_status be_submit(const be_submission *submission) {
    for (size_t i = 0; i < submission->option_count; i++) {
        const char *option = submission->options[i];
        if (be_starts_with(option, "-a") || be_starts_with(option, "--ar") ||
            be_starts_with(option, "--wrap")) {
            return be_fail(BE_INVALID, "%s cannot be passed on: submit makes the array itself",
                           option);
        }
    }
    sender self = {.submission = submission};
    self.folder =
        be_arena_format(&self.arena, "%s.parts", be_path_absolute(&self.arena, submission->output));
    const be_status status = send_both(&self);
    be_arena_free(&self.arena);
    return status;
}
