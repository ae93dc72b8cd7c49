/* Calls sbatch. The job scripts are fixed text; paths reach them as arguments, never as code. */
#include "run/slurm.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "model/plan.h"
#include "support/installation.h"
#include "support/process.h"
#include "support/text.h"

/* A file in the shards' folder, from --force until the merge. */
#define REPLACING "replacing"

/* Always resuming is what lets a requeued task, or one submitted again, go on where it stopped. */
static const char SHARD_SCRIPT[] =
    "#!/bin/sh\n"
    "program=$1 shards=$2 place=${3:-shard-$SLURM_ARRAY_TASK_ID.h5}\n"
    "shift 3\n"
    "exec \"$program\" run --shard \"$SLURM_ARRAY_TASK_ID/$shards\" -o \"$place\" --resume "
    "\"$@\"\n";
/* Its arguments end with each output and the start of its shards' names. Several are tried first,
 * as a study that is half merged could not be submitted again. */
static const char MERGE_SCRIPT[] =
    "#!/bin/sh\n"
    "program=$1 force=\n"
    "shift\n"
    "[ ! -e " REPLACING " ] || force=--force\n"
    "merge_all() {\n"
    "    while [ $# -gt 0 ]; do\n"
    "        \"$program\" merge -o \"${trial:-$1}\" ${trial:+--force} $force \"./$2\"[0-9]*.h5 || "
    "exit\n"
    "        shift 2\n"
    "    done\n"
    "}\n"
    "[ $# = 2 ] || { trial=trial.h5; merge_all \"$@\" >/dev/null; rm trial.h5; }\n"
    "trial=\n"
    "merge_all \"$@\"\n"
    "rm -f " REPLACING "\n";

typedef struct {
    const be_submission *submission;
    be_arena arena;
    const char *folder;
} sender;

static const char *in_folder(sender *self, const char *name) {
    return be_path_join(&self->arena, self->folder, name);
}

static bool matches(const char *setting, be_words patterns) {
    bool found = false;
    for (size_t i = 0; i < patterns.count; i++) {
        found |= fnmatch(patterns.items[i], setting, 0) == 0;
    }
    return found;
}

/* sbatch hands our variables on, and replaces only those that the new job's options set. So what
 * describes the job that we were started in, such as its CPUs, would pass for the new one's. */
static bool would_mislead(const char *setting, bool within_job) {
    const be_words for_sbatch =
        BE_WORDS("SLURM_CONF*", "SLURM_CLUSTERS=*", "SLURM_JWT=*", "SLURM_HINT=*", "SLURM_UMASK=*",
                 "SLURM_SACK_*", "SLURM_DEBUG_FLAGS=*");
    const be_words ours_to_set = BE_WORDS("SBATCH_ARRAY_INX=*", "SBATCH_WAIT=*", "SBATCH_ERROR=*");
    const be_words sized_for_job =
        BE_WORDS("CUDA_VISIBLE_DEVICES=*", "*_NUM_THREADS=*", "OMP_THREAD_LIMIT=*",
                 "OMP_PLACES=*[0-9]*", "GOMP_CPU_AFFINITY=*");
    return (be_starts_with(setting, "SLURM_") && !matches(setting, for_sbatch)) ||
           matches(setting, ours_to_set) || (within_job && matches(setting, sized_for_job));
}

static void drop_inherited(be_arena *arena) {
    const bool within_job = getenv("SLURM_JOB_ID") != NULL;
    be_words names = {0};
    for (char **setting = environ; *setting != NULL; setting++) {
        if (would_mislead(*setting, within_job)) {
            const char *name = be_arena_copy(arena, *setting, strcspn(*setting, "="));
            BE_ADD_WORDS(arena, names, name);
        }
    }
    for (size_t i = 0; i < names.count; i++) {
        unsetenv(names.items[i]);
    }
}

/* Our defaults come before the user's options, and what the job cannot do without comes after. */
static be_status call_sbatch(sender *self, be_words defaults, be_words fixed,
                             be_finished *finished) {
    be_arena *arena = &self->arena;
    const be_words users = {(const char **)self->submission->options,
                            self->submission->option_count};
    be_words argv = be_extended(arena, be_extended(arena, BE_WORDS("sbatch"), defaults), users);
    BE_ADD_WORDS(arena, argv, "--parsable", be_arena_format(arena, "--chdir=%s", self->folder));
    argv = be_extended(arena, be_extended(arena, argv, fixed), BE_WORDS(NULL));
    return be_process_run(arena, argv.items, NULL, finished);
}

static const char *start_of_shards(sender *self, size_t sweep) {
    const be_words names = self->submission->names;
    return names.count == 1 ? "shard-"
                            : be_arena_format(&self->arena, "%s-shard", names.items[sweep]);
}

static be_status refused(const be_finished *finished) {
    return be_fail(BE_INVALID, "sbatch refused the job: %s", be_one_line(finished->messages.bytes));
}

static be_status send_job(sender *self, be_words defaults, be_words fixed, be_finished *finished) {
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
    return be_arena_format(&self->arena, "--output=%s/%s",
                           be_replaced(&self->arena, self->folder, "%", "%%"), name);
}

/* Only once Slurm has said that it would take the new job. */
static be_status discard_shards(sender *self) {
    be_finished trial;
    BE_TRY(
        call_sbatch(self, BE_WORDS("--test-only"), BE_WORDS(in_folder(self, "shard.sh")), &trial));
    BE_TRY(trial.succeeded ? BE_OK : refused(&trial));
    for (size_t sweep = 0; sweep < self->submission->sweeps.count; sweep++) {
        const char *start = in_folder(self, start_of_shards(self, sweep));
        for (size_t i = 0; i < BE_MAX_SHARDS; i++) {
            unlink(be_arena_format(&self->arena, "%s%zu.h5", start, i));
            unlink(be_arena_format(&self->arena, "%s%zu.h5.journal", start, i));
        }
    }
    return be_file_replace(in_folder(self, REPLACING), "", 0);
}

bool be_is_replacing(be_arena *arena, const char *folder) {
    return be_file_exists(be_path_join(arena, folder, REPLACING));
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
                   "the merge job failed: %s. The logs are in %s; the same command resumes%s",
                   log.size > 0 ? be_one_line(log.bytes) : "it left no message", self->folder,
                   self->submission->force ? ", if you leave out --force" : "");
}

static be_status send_array(sender *self, const char *program, be_finished *array) {
    const be_submission *job = self->submission;
    be_arena *arena = &self->arena;
    be_words words = BE_WORDS(
        be_arena_format(arena, "--array=0-%zu", job->shards - 1), in_folder(self, "shard.sh"),
        program, be_arena_format(arena, "%zu", job->shards), job->sweeps.count > 1 ? "./" : "");
    for (size_t i = 0; i < job->sweeps.count; i++) {
        BE_ADD_WORDS(arena, words, be_path_absolute(arena, job->sweeps.items[i]));
    }
    words = job->require_gpu ? be_extended(arena, words, BE_WORDS("--require-gpu")) : words;
    if (job->machine != NULL) {
        BE_ADD_WORDS(arena, words, "--machine", job->machine);
    }
    return send_job(self,
                    BE_WORDS("--job-name=breakeven", "--requeue", "--open-mode=append",
                             log_option(self, "shard-%a.log")),
                    words, array);
}

/* afterany: a shard with a failed case exits with 1, and its results are still wanted. */
static be_status send_merge(sender *self, const char *program, const char *array_id,
                            be_finished *merge) {
    const be_submission *job = self->submission;
    be_arena *arena = &self->arena;
    be_words defaults = BE_WORDS("--job-name=breakeven-merge", log_option(self, "merge.log"));
    defaults = job->wait ? be_extended(arena, defaults, BE_WORDS("--wait")) : defaults;
    be_words words = BE_WORDS(be_arena_format(arena, "--dependency=afterany:%s", array_id),
                              in_folder(self, "merge.sh"), program);
    for (size_t i = 0; i < job->sweeps.count; i++) {
        BE_ADD_WORDS(arena, words, be_path_absolute(arena, job->outputs.items[i]),
                     start_of_shards(self, i));
    }
    return send_job(self, defaults, words, merge);
}

static be_status send_both(sender *self) {
    const char *program = be_installed(&self->arena, "bin/breakeven");
    be_finished array, merge;
    BE_TRY(prepare_folder(self));
    BE_TRY(send_array(self, program, &array));
    fprintf(stderr, "Shards and logs go to %s\n", self->folder);
    const be_status sent = send_merge(self, program, array.output.bytes, &merge);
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
    self.folder = be_path_absolute(&self.arena, submission->folder);
    drop_inherited(&self.arena);
    const be_status status = send_both(&self);
    be_arena_free(&self.arena);
    return status;
}
