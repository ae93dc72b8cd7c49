/* Each guess is a variant of its own, which borrows the programs that are compiled already. */
#include "check/session.h"

#include <string.h>

#include "check/simulation.h"
#include "compile/copies.h"
#include "edge/shape.h"
#include "model/programs.h"
#include "run/request.h"

static const double TIMEOUT_S = 10;
/* The first call of offloaded code compiles it for the card. */
static const double OFFLOAD_TIMEOUT_S = 30;

be_session be_session_open(const be_checker *checker, FILE *out) {
    const be_entry *entry = checker->plan->entries.items[0];
    const be_backend_id backend = entry->info.backend;
    be_session self = {.checker = checker,
                       .workload = checker->plan->workload,
                       .entry = entry,
                       .backend = &be_backends[backend],
                       .environment = be_environment_create(NULL),
                       .out = out,
                       .quiet = be_allocated(fopencookie(NULL, "w", (cookie_io_functions_t){0}))};
    self.workers = be_workers_create(checker->device_index);
    self.workers.simulates = self.simulates = entry->own->is_simulated;
    bool wanted[BE_BACKEND_COUNT] = {false};
    wanted[backend] = true;
    be_environment_probe(&self.environment, &self.workers, wanted);
    self.unrunnable =
        self.environment.statuses[backend] == BE_CASE_OK ? NULL : self.environment.reasons[backend];
    return self;
}

void be_session_close(be_session *session) {
    be_workers_stop(&session->workers);
    be_environment_free(&session->environment);
    free(session->compiled.items);
    fclose(session->quiet);
    be_arena_free(&session->arena);
}

static void note_trouble(be_session *session, be_status status) {
    if (status != BE_OK && session->trouble == BE_OK) {
        session->trouble = status;
        session->trouble_text = be_arena_text(&session->arena, be_last_error());
        session->out = session->quiet;
    }
}

static be_entry *amended_entry(be_session *session, const be_guess *guess) {
    be_own_code *own = be_arena_allocate(&session->arena, 1, sizeof *own);
    be_entry *entry = be_arena_allocate(&session->arena, 1, sizeof *entry);
    *own = be_guessed_code(&session->arena, session->checker, guess);
    *entry = *session->entry;
    entry->own = own;
    if (guess->lowers_precision) {
        entry->names_precision = true;
        entry->info.precision = guess->precision;
    }
    return entry;
}

/* Operands of one type, and dimensions, can change places without a new compilation. */
static bool takes_same_arguments(const be_own_code *a, const be_own_code *b, bool in_any_order) {
    bool same = a->arg_count == b->arg_count;
    for (size_t i = 0; same && i < a->arg_count; i++) {
        same = in_any_order ? a->args[i].kind == b->args[i].kind
                            : strcmp(a->args[i].text, b->args[i].text) == 0;
    }
    return same;
}

static bool can_stand_for(const be_program *compiled, const be_program *wanted, bool in_any_order) {
    return compiled->own->files.items == wanted->own->files.items &&
           compiled->real == wanted->real && compiled->defines.items == wanted->defines.items &&
           strcmp(compiled->constants, wanted->constants) == 0 &&
           compiled->own->flags.count == wanted->own->flags.count && /* a guess only adds -O0 */
           (takes_same_arguments(compiled->own, wanted->own, false) ||
            (in_any_order && compiled->status == BE_CASE_OK &&
             takes_same_arguments(compiled->own, wanted->own, true)));
}

static bool borrow(const be_session *session, size_t count, be_program *wanted, bool in_any_order) {
    for (size_t i = count; i-- > 0;) {
        if (can_stand_for(session->compiled.items[i], wanted, in_any_order)) {
            be_program borrowed = *session->compiled.items[i];
            borrowed.own = wanted->own;
            borrowed.info = wanted->info;
            *wanted = borrowed;
            return true;
        }
    }
    return false;
}

/* Settings and sizes as a guess has them, with their programs. */
typedef struct {
    be_setting *settings;
    be_size *sizes;
    size_t first_program; /* in the plan; the rest are theirs too */
} prepared;

/* Without `messages` it is a trial, for which a program with another order of arguments will do. */
static prepared prepare(be_session *session, const be_guess *guess, const be_setting *settings,
                        size_t setting_count, be_size_list sizes, FILE *messages) {
    be_plan *plan = session->checker->plan;
    const be_entry *entry = amended_entry(session, guess);
    const prepared self = {be_arena_allocate(&session->arena, setting_count, sizeof *settings),
                           be_arena_allocate(&session->arena, sizes.count, sizeof *sizes.items),
                           plan->programs.count};
    for (size_t i = 0; i < sizes.count; i++) {
        self.sizes[i] = sizes.items[i];
    }
    note_trouble(session, be_shape_other_sizes(plan, self.sizes, sizes.count));
    for (size_t i = 0; i < setting_count; i++) {
        self.settings[i] = be_guessed_setting(&session->arena, &settings[i], guess);
        self.settings[i].entry = entry;
        for (size_t j = 0; j < sizes.count; j++) {
            be_add_program(plan, &self.settings[i], &self.sizes[j]);
        }
    }
    const size_t had = session->compiled.count;
    for (size_t i = self.first_program; i < plan->programs.count; i++) {
        if (!borrow(session, had, plan->programs.items[i], messages == NULL)) {
            BE_PUSH(session->compiled, plan->programs.items[i]);
        }
    }
    if (session->compiled.count > had && session->trouble == BE_OK) {
        note_trouble(session, be_compile_for(&session->environment, plan,
                                             messages != NULL ? messages : session->quiet));
    }
    return self;
}

/* A failed static_assert rules out one set of macros. It is a failure only if it rules out all. */
const be_program *be_build_all(be_session *session, const be_guess *guess, be_size_list sizes,
                               FILE *messages) {
    const be_plan *plan = session->checker->plan;
    const size_t first =
        prepare(session, guess, plan->settings.items, plan->settings.count, sizes, messages)
            .first_program;
    bool any_built = false;
    for (size_t i = first; i < plan->programs.count; i++) {
        if (be_case_failed(plan->programs.items[i]->status)) {
            return plan->programs.items[i];
        }
        any_built |= plan->programs.items[i]->status == BE_CASE_OK &&
                     !be_is_oracles(plan, plan->programs.items[i]);
    }
    return any_built || first == plan->programs.count ? NULL : plan->programs.items[first];
}

static bool request_for(const be_session *session, prepared tried, const be_guess *guess,
                        size_t size, be_request *request, be_reply *refusal) {
    if (session->trouble != BE_OK) {
        be_reply_set(refusal, BE_CASE_SKIPPED, session->trouble_text);
        return false;
    }
    const bool made = be_make_request(session->checker->plan, tried.settings, &tried.sizes[size],
                                      request, refusal);
    request->ask = BE_ASK_VERIFY;
    request->transposed = guess->transposed;
    return made;
}

bool be_guessed_request(be_session *session, const be_guess *guess, const be_setting *setting,
                        const be_size *size, be_request *request, be_reply *refusal) {
    const prepared tried = prepare(session, guess, setting, 1, (be_size_list){size, 1}, NULL);
    return request_for(session, tried, guess, 0, request, refusal);
}

static be_tally try_sizes(be_session *session, const be_guess *guess, const be_setting *setting,
                          be_size_list sizes, bool glance) {
    const prepared tried = prepare(session, guess, setting, 1, sizes, NULL);
    const double timeout_s = session->backend->is_offload ? OFFLOAD_TIMEOUT_S : TIMEOUT_S;
    be_tally tally = {.setting = setting, .params = tried.settings->params, .reason = ""};
    for (size_t i = 0; i < sizes.count && !tally.failed; i++) {
        be_request request = {0};
        be_reply reply;
        if (request_for(session, tried, guess, i, &request, &reply)) {
            request.glance = glance;
            be_workers_ask(&session->workers, session->entry->info.backend, &request, timeout_s,
                           &reply);
        }
        tally.has_shared_memory |= reply.outcome.shared_bytes > 0;
        tally.passed += reply.outcome.status == BE_CASE_OK;
        tally.skipped += reply.outcome.status == BE_CASE_SKIPPED;
        tally.failed = be_case_failed(reply.outcome.status);
        if (reply.outcome.status != BE_CASE_OK) {
            tally.size = tried.sizes[i];
            tally.outcome = reply.outcome;
            /* No glance's reason is printed, and finding the lines takes longer than the glance. */
            const bool has_places =
                session->simulates && !glance && reply.outcome.fault == BE_FAULT_DEVICE;
            tally.reason = be_one_line(be_with_own_names(
                &session->arena, session->entry->own->files,
                has_places ? be_with_source_lines(session, request.code.path, reply.text)
                           : reply.text));
        }
        if (reply.outcome.fault == BE_FAULT_UNSIMULATED) {
            note_trouble(session, be_refuse_unsimulated(session, tally.reason));
        }
    }
    return tally;
}

be_tally be_try(be_session *session, const be_guess *guess, const be_setting *setting,
                be_size_list sizes) {
    return try_sizes(session, guess, setting, sizes, false);
}

be_tally be_glance(be_session *session, const be_guess *guess, const be_setting *setting,
                   be_size_list sizes) {
    return try_sizes(session, guess, setting, sizes, true);
}

bool be_is_right(be_tally tally) {
    return !tally.failed && tally.passed > 0;
}

const char *be_failure_text(be_session *session, const be_tally *tally) {
    return be_arena_format(
        &session->arena, "%s at %s: %s", be_case_status_names[tally->outcome.status],
        be_size_label(&session->arena, session->checker->plan, &tally->size), tally->reason);
}

static void blank_comments(char *text) {
    while ((text = strchr(text, '/')) != NULL) {
        const char *end = text[1] == '/'   ? strchrnul(text, '\n')
                          : text[1] == '*' ? strstr(text + 2, "*/")
                                           : NULL;
        if (end != NULL) {
            memset(text, ' ', (size_t)(end - text) + (text[1] == '*' ? strlen("*/") : 0));
        }
        text++;
    }
}

const char *be_source_text(be_session *session) {
    const be_sources *sources = &session->checker->plan->sources;
    char *text = be_arena_text(&session->arena, "");
    for (size_t i = 0; i < sources->count; i++) {
        text = be_arena_format(&session->arena, "%s%s\n", text, sources->items[i].text);
    }
    blank_comments(text);
    return text;
}
