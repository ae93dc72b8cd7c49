/* Each guess gets a plan of its own, which borrows the programs that are compiled already. */
#include "check/session.h"

#include <string.h>

#include "model/copies.h"
#include "model/programs.h"
#include "model/shape.h"

be_session be_session_open(const be_checker *checker, FILE *out) {
    return (be_session){.checker = checker,
                        .workload = checker->plan->workload,
                        .entry = checker->plan->entries.items[0],
                        .backend = &be_backends[checker->plan->entries.items[0]->info.backend],
                        .out = out,
                        .quiet = be_allocated(fopencookie(NULL, "w", (cookie_io_functions_t){0}))};
}

/* Only what `amend` has made anew; the rest is the checker's. */
static void free_amended(be_plan *plan) {
    be_arena_free(&plan->arena);
    be_forget_tree(plan->program_tree);
    free(plan->entries.items);
    free(plan->settings.items);
    free(plan->sizes.items);
    free(plan->cases.items);
    free(plan->programs.items);
    free(plan->sources.items);
}

void be_session_close(be_session *session) {
    for (size_t i = 0; i < session->plans.count; i++) {
        free_amended(session->plans.items[i]);
    }
    free(session->plans.items);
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

static be_plan *amend(be_session *session, const be_guess *guess, const be_setting *settings,
                      size_t setting_count, be_size_list sizes) {
    const be_plan empty = be_plan_empty();
    be_plan *plan = be_arena_allocate(&session->arena, 1, sizeof *plan);
    *plan = *session->checker->plan;
    plan->arena = empty.arena;
    plan->program_tree = NULL;
    plan->entries = empty.entries;
    plan->settings = empty.settings;
    plan->sizes = empty.sizes;
    plan->cases = empty.cases;
    plan->programs = empty.programs;
    plan->sources = empty.sources;
    BE_PUSH(session->plans, plan);
    BE_PUSH(plan->entries, amended_entry(session, guess));
    BE_APPEND(plan->sizes, sizes);
    for (size_t i = 0; i < setting_count; i++) {
        BE_PUSH(plan->settings, be_guessed_setting(&session->arena, &settings[i], guess));
        plan->settings.items[i].entry = plan->entries.items[0];
        for (size_t j = 0; j < sizes.count; j++) {
            BE_PUSH(plan->cases, (be_case){.size = j, .setting = i});
        }
    }
    note_trouble(session, be_shape_sizes(plan));
    be_add_programs(plan);
    return plan;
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
    return compiled->real == wanted->real && compiled->defines.items == wanted->defines.items &&
           strcmp(compiled->constants, wanted->constants) == 0 &&
           compiled->own->flags.count == wanted->own->flags.count && /* a guess only adds -O0 */
           (takes_same_arguments(compiled->own, wanted->own, false) ||
            (in_any_order && compiled->status == BE_CASE_OK &&
             takes_same_arguments(compiled->own, wanted->own, true)));
}

static bool borrow(const be_session *session, be_program *wanted, bool in_any_order) {
    for (size_t i = session->compiled.count; i-- > 0;) {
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

static void provide_programs(be_session *session, be_plan *plan, bool in_any_order,
                             FILE *messages) {
    BE_LIST(const be_program *) missing = {0};
    for (size_t i = 0; i < plan->programs.count; i++) {
        if (!borrow(session, plan->programs.items[i], in_any_order)) {
            BE_PUSH(missing, plan->programs.items[i]);
        }
    }
    if (missing.count > 0 && session->trouble == BE_OK) {
        note_trouble(session, session->checker->compile(session->checker->context, plan, messages));
    }
    BE_APPEND(session->compiled, missing);
    free(missing.items);
}

const be_plan *be_build_all(be_session *session, const be_guess *guess, be_size_list sizes,
                            FILE *messages) {
    const be_plan *given = session->checker->plan;
    be_plan *plan = amend(session, guess, given->settings.items, given->settings.count, sizes);
    provide_programs(session, plan, false, messages);
    return plan;
}

static const be_plan *plan_for(be_session *session, const be_guess *guess,
                               const be_setting *setting, be_size_list sizes) {
    be_plan *plan = amend(session, guess, setting, 1, sizes);
    provide_programs(session, plan, true, session->quiet);
    return plan;
}

static bool request_for(const be_session *session, const be_plan *plan, const be_guess *guess,
                        size_t size, be_request *request, be_reply *refusal) {
    if (session->trouble != BE_OK) {
        be_reply_set(refusal, BE_CASE_SKIPPED, session->trouble_text);
        return false;
    }
    const bool made = session->checker->make_request(plan, &plan->settings.items[0],
                                                     &plan->sizes.items[size], request, refusal);
    request->ask = BE_ASK_VERIFY;
    request->transposed = guess->transposed;
    return made;
}

bool be_guessed_request(be_session *session, const be_guess *guess, const be_setting *setting,
                        const be_size *size, be_request *request, be_reply *refusal) {
    const be_plan *plan = plan_for(session, guess, setting, (be_size_list){size, 1});
    return request_for(session, plan, guess, 0, request, refusal);
}

static be_tally try_sizes(be_session *session, const be_guess *guess, const be_setting *setting,
                          be_size_list sizes, bool glance) {
    const be_plan *plan = plan_for(session, guess, setting, sizes);
    be_tally tally = {.setting = setting, .params = plan->settings.items[0].params, .reason = ""};
    for (size_t i = 0; i < sizes.count && !tally.failed; i++) {
        be_request request;
        be_reply reply;
        if (request_for(session, plan, guess, i, &request, &reply)) {
            request.glance = glance;
            session->checker->ask(session->checker->context, &request, &reply);
        }
        tally.has_shared_memory |= reply.outcome.shared_bytes > 0;
        tally.passed += reply.outcome.status == BE_CASE_OK;
        tally.skipped += reply.outcome.status == BE_CASE_SKIPPED;
        tally.failed = be_case_failed(reply.outcome.status);
        if (reply.outcome.status != BE_CASE_OK) {
            tally.size = plan->sizes.items[i];
            tally.outcome = reply.outcome;
            tally.reason = be_one_line(
                be_with_own_names(&session->arena, session->entry->own->files, reply.text));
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
    const be_sources *sources = &session->plans.items[0]->sources;
    char *text = be_arena_text(&session->arena, "");
    for (size_t i = 0; i < sources->count; i++) {
        text = be_arena_format(&session->arena, "%s%s\n", text, sources->items[i].text);
    }
    blank_comments(text);
    return text;
}
