/* Claims, resumes and finishes an output. */
#include "store/output.h"

#include <ctype.h>
#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "model/conditions.h"
#include "store/results_file.h"
#include "support/text.h"

static const char FOLDER[] = "results";
static const char JOURNAL_ENDING[] = ".journal";

/* The last in order of the files in `folder` that are named `start`, a digit, and then end in
 * `end`; or NULL. */
static const char *last_named(be_arena *arena, const char *folder, const char *start,
                              const char *end, size_t length) {
    const char *last = NULL;
    DIR *listing = opendir(folder);
    for (const struct dirent *file; listing != NULL && (file = readdir(listing)) != NULL;) {
        const char *name = file->d_name;
        if (be_starts_with(name, start) && isdigit((unsigned char)name[strlen(start)]) &&
            be_ends_with(name, end) && (length == 0 || strlen(name) == length) &&
            (last == NULL || strcmp(name, last) > 0)) {
            last = be_arena_text(arena, name);
        }
    }
    if (listing != NULL) {
        closedir(listing);
    }
    return last;
}

static be_words paths_in(be_arena *arena, const char *folder, be_words names, const char *ending) {
    const be_words paths = {be_arena_allocate(arena, names.count, sizeof(const char *)),
                            names.count};
    for (size_t i = 0; i < names.count; i++) {
        paths.items[i] =
            be_arena_format(arena, "%s%s%s%s.h5", folder, be_ends_with(folder, "/") ? "" : "/",
                            names.items[i], ending);
    }
    return paths;
}

static const char *stamp_of(be_arena *arena, time_t when) {
    char stamp[32];
    strftime(stamp, sizeof stamp, "-%Y%m%dT%H%M%SZ", gmtime(&when));
    return be_arena_text(arena, stamp);
}

/* "" if none has a journal. */
static const char *latest_begun(be_arena *arena, be_words names) {
    const size_t stamp_length = strlen(stamp_of(arena, time(NULL)));
    const char *ending = be_arena_format(arena, ".h5%s", JOURNAL_ENDING);
    const char *latest = "";
    for (size_t i = 0; i < names.count; i++) {
        const size_t length = strlen(names.items[i]);
        const char *journal =
            last_named(arena, FOLDER, be_arena_format(arena, "%s-", names.items[i]), ending,
                       length + stamp_length + strlen(ending));
        const char *stamp =
            journal != NULL ? be_arena_copy(arena, journal + length, stamp_length) : "";
        latest = strcmp(stamp, latest) > 0 ? stamp : latest;
    }
    return latest;
}

be_words be_default_outputs(be_arena *arena, be_words names, bool resume) {
    const char *begun = resume ? latest_begun(arena, names) : "";
    if (begun[0] != '\0') {
        return paths_in(arena, FOLDER, names, begun);
    }
    for (time_t now = time(NULL);; now++) { /* two runs can start within one second */
        const be_words paths = paths_in(arena, FOLDER, names, stamp_of(arena, now));
        bool taken = false;
        for (size_t i = 0; i < paths.count; i++) {
            taken |= be_file_exists(paths.items[i]) ||
                     be_file_exists(be_arena_format(arena, "%s%s", paths.items[i], JOURNAL_ENDING));
        }
        if (!taken) {
            return paths;
        }
    }
}

be_status be_outputs_at(be_arena *arena, const char *place, be_words names, be_words *paths) {
    struct stat info;
    const bool is_folder =
        be_ends_with(place, "/") || (stat(place, &info) == 0 && S_ISDIR(info.st_mode));
    if (!is_folder && names.count == 1) {
        *paths = be_extended(arena, (be_words){0}, BE_WORDS(place));
        return BE_OK;
    }
    if (!is_folder && (be_ends_with(place, ".h5") || be_file_exists(place))) {
        return be_fail(BE_INVALID,
                       "-o %s: each sweep has a results file of its own, so give a folder", place);
    }
    *paths = paths_in(arena, place, names, "");
    return BE_OK;
}

be_output be_output_unclaimed(void) {
    return (be_output){.journal.file = -1};
}

/* A run that was killed while it wrote the file leaves its temporary one. */
static void remove_leftovers(be_output *output) {
    be_arena *arena = &output->arena;
    const char *folder = be_path_folder(arena, output->path);
    const char *start = be_arena_format(arena, "%s.", be_path_name(output->path));
    for (const char *name; (name = last_named(arena, folder, start, ".tmp", 0)) != NULL;) {
        if (unlink(be_path_join(arena, folder, name)) != 0) {
            break;
        }
    }
}

static be_status adopt_finished(be_output *output) {
    be_results results;
    if (be_results_read(output->path, &results) != BE_OK) {
        return be_fail(BE_INVALID, "%s; --force replaces it", be_last_error());
    }
    output->complete = !results.partial;
    for (size_t i = 0; i < results.environment.count; i++) {
        const be_fact *fact = &results.environment.items[i];
        BE_PUSH(output->facts, (be_fact){fact->part, be_arena_text(&output->arena, fact->key),
                                         be_arena_text(&output->arena, fact->value)});
    }
    be_results_free(&results);
    return output->complete
               ? BE_OK
               : be_fail(BE_INVALID, "%s is partial, but %s is gone; --force starts again",
                         output->path, output->journal.path);
}

/* An empty file that stands beside an output from --force until the new results are whole. */
static const char *due_path(be_output *output) {
    return be_arena_format(&output->arena, "%s.due", output->path);
}

void be_output_start_afresh(be_output *output) {
    be_ledger_free(&output->ledger);
    output->facts.count = 0;
    output->complete = false;
    output->is_forced = true;
}

be_status be_output_claim(be_output *output, const char *path, bool resume, bool force) {
    *output = be_output_unclaimed();
    output->path = path;
    be_arena *arena = &output->arena;
    struct stat info;
    if ((stat(path, &info) == 0 && !S_ISREG(info.st_mode)) || be_ends_with(path, "/")) {
        return be_fail(BE_INVALID, "%s is not a plain file; give -o a file's name", path);
    }
    BE_TRY(be_make_folders(be_path_folder(arena, path)));
    BE_TRY(be_journal_open(&output->journal, be_arena_format(arena, "%s%s", path, JOURNAL_ENDING)));
    if (force && !resume) {
        be_output_start_afresh(output);
        return BE_OK;
    }
    BE_TRY(be_journal_read(&output->journal, arena, &output->facts, &output->ledger));
    const bool has_begun = output->facts.count > 0;
    output->is_unfinished = has_begun || be_file_exists(due_path(output));
    if (output->is_unfinished) {
        remove_leftovers(output);
        return resume ? BE_OK
                      : be_fail(BE_INVALID,
                                "%s holds an unfinished run; --resume goes on with it, "
                                "and --force starts again",
                                has_begun ? output->journal.path : due_path(output));
    }
    if (!be_file_exists(path)) {
        return BE_OK;
    }
    const be_status status = resume ? adopt_finished(output)
                                    : be_fail(BE_INVALID, "%s exists; --force replaces it", path);
    if (status != BE_OK && force) {
        be_output_start_afresh(output);
    }
    return force ? BE_OK : status;
}

be_status be_output_reserve(be_output *output) {
    if (!output->is_forced) {
        return BE_OK;
    }
    output->is_forced = false;
    BE_TRY(be_file_replace(due_path(output), "", 0));
    return be_journal_clear(&output->journal);
}

static be_status check_condition(const be_output *output, const be_condition *condition,
                                 const be_facts *now) {
    const char *was = be_fact_text(&output->facts, 0, condition->key);
    const char *is = be_fact_text(now, 0, condition->key);
    /* A finished run measures nothing more, so the machine no longer matters to it. */
    const bool matters = !output->complete || condition->kind == BE_CONDITION_INPUT ||
                         condition->kind == BE_CONDITION_SHARD;
    if (!matters || !be_condition_differs(condition, was, is)) {
        return BE_OK;
    }
    be_fail(BE_INVALID, "cannot resume %s: %s changed", output->path, condition->name);
    if (!condition->is_hash) {
        be_fail(BE_INVALID, "%s from '%s' to '%s'", be_last_error(), was, is);
    }
    return be_fail(BE_INVALID, "%s. Choose another -o, or start again with --force alone",
                   be_last_error());
}

be_status be_output_check_same(const be_output *output, const be_facts *now) {
    be_arena arena = {0};
    const be_conditions conditions = be_conditions_of(&arena, &output->facts);
    be_status status = BE_OK;
    for (size_t i = 0; output->facts.count > 0 && i < conditions.count && status == BE_OK; i++) {
        status = check_condition(output, &conditions.items[i], now);
    }
    be_arena_free(&arena);
    return status;
}

bool be_output_has_older_file(const be_output *output, const be_results *results) {
    be_results found;
    if (be_results_read(output->path, &found) != BE_OK) {
        return be_file_exists(output->path);
    }
    const bool is_ours =
        found.partial && strcmp(be_fact_text(&found.environment, 0, "date"),
                                be_fact_text(&results->environment, 0, "date")) == 0;
    be_results_free(&found);
    return !is_ours;
}

be_status be_output_write(be_output *output, const be_results *results) {
    BE_TRY(be_results_write(output->path, results));
    if (!results->partial) {
        unlink(due_path(output));
        be_journal_close(&output->journal, true);
    }
    return BE_OK;
}

void be_output_close(be_output *output) {
    be_journal_close(&output->journal, false);
    be_ledger_free(&output->ledger);
    free(output->facts.items);
    be_arena_free(&output->arena);
    *output = be_output_unclaimed();
}
