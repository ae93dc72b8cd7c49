/* Asks the simulator for faults, and finds their lines. */
#include "check/simulation.h"

#include <string.h>

#include "compile/copies.h"
#include "simulator/control.h"
#include "support/process.h"

/* Following every access is slow. */
static const double TIMEOUT_S = 30;

be_status be_refuse_unsimulated(const be_session *session, const char *why) {
    return be_fail(BE_UNSUPPORTED, "%s was not checked, as the simulator cannot run it: %s",
                   session->entry->own->files.items[0], why);
}

/* addr2line gives a line for each function that is inlined there, the innermost first. */
static const char *source_line(be_session *session, const char *library, const char *offset) {
    be_arena *arena = &session->arena;
    be_finished found;
    if (be_process_run(arena, (const char *[]){"addr2line", "-i", "-e", library, offset, NULL},
                       NULL, &found) == BE_OK) {
        const be_words lines = be_split_at(arena, found.output.bytes, "\n");
        for (size_t i = 0; i < lines.count; i++) {
            const char *line = lines.items[i];
            if (line[0] == '/' && strstr(line, "/" BE_COPIES_CUDA "/") == NULL &&
                strstr(line, "/include/c++/") == NULL) {
                const char *note = strstr(line, " (discriminator");
                return be_with_own_names(
                    arena, session->entry->own->files,
                    note != NULL ? be_arena_copy(arena, line, (size_t)(note - line)) : line);
            }
        }
    }
    return "an unknown line";
}

const char *be_with_source_lines(be_session *session, const char *library, const char *said) {
    const char *mark = strstr(said, BE_SIM_PLACE);
    if (mark == NULL) {
        return said;
    }
    const char *offset = mark + strlen(BE_SIM_PLACE);
    const size_t digits = strspn(offset, "0123456789abcdef");
    return be_arena_format(
        &session->arena, "%.*s%s%s", (int)(mark - said), said,
        source_line(session, library, be_arena_copy(&session->arena, offset, digits)),
        be_with_source_lines(session, library, offset + digits));
}

/* Asks until a request fails, and returns what was said of that one; or NULL. */
static const char *first_failure(be_session *session, const be_request *requests, size_t count,
                                 be_scrutiny scrutiny, be_outcome *outcome) {
    for (size_t i = 0; i < count; i++) {
        be_request request = requests[i];
        be_reply reply;
        request.scrutiny = scrutiny;
        be_workers_ask(&session->workers, session->entry->info.backend, &request, TIMEOUT_S,
                       &reply);
        *outcome = reply.outcome;
        if (be_case_failed(outcome->status)) {
            return be_one_line(be_arena_text(
                &session->arena, be_with_source_lines(session, request.code.path, reply.text)));
        }
    }
    return NULL;
}

be_sanitized be_watch_simulation(be_session *session, const be_request *requests, size_t count) {
    be_arena *arena = &session->arena;
    be_sanitized found = {.notes = "every access followed: none strays, and no race was found\n"};
    be_outcome outcome = {0};
    /* Whatever ends this run is at least a doubt, so right code needs no second. */
    const char *doubt = first_failure(session, requests, count, BE_WATCH_DOUBTS, &outcome);
    if (doubt == NULL) {
        return found;
    }
    found.doubt = outcome.fault == BE_FAULT_DEVICE ? doubt : NULL;
    const char *failure = found.doubt != NULL
                              ? first_failure(session, requests, count, BE_WATCH_FAULTS, &outcome)
                              : doubt;
    found.notes = "";
    if (failure == NULL) {
        found.notes = be_arena_format(
            arena, "warning: %s. The results were right here, but CUDA does not promise that.\n",
            doubt);
    } else if (outcome.fault == BE_FAULT_DEVICE) {
        found.cause = be_arena_format(arena, "%s.", failure);
    } else if (outcome.status == BE_CASE_WRONG) {
        found.wrong = failure;
    } else {
        found.notes = be_arena_format(arena, "its accesses could not be followed: %s\n", failure);
    }
    return found;
}
