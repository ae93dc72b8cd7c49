/* Rounds of trials. Each round has workers of its own, and an order of its own. */
#include "run/runner.h"

#include "compile/copies.h"
#include "edge/shape.h"
#include "model/programs.h"
#include "run/commands.h"
#include "run/counters.h"
#include "run/request.h"
#include "run/standing.h"
#include "support/random.h"
#include "support/text.h"

enum { MOST_FAILURES_SHOWN = 20 };
static const double BRIEF_SHARE = 0.1; /* of a trial's time, roughly */

typedef struct {
    uint64_t order[4];
    const be_case *which;
} turn;

static int by_order(const void *left, const void *right) {
    const turn *a = left;
    const turn *b = right;
    size_t i = 0;
    while (i + 1 < BE_COUNT(a->order) && a->order[i] == b->order[i]) {
        i++;
    }
    return BE_ORDER(a->order[i], b->order[i]);
}

/* Shuffled at every level, yet a size's cases stay together, and within it a worker's, and within
 * those the ones that pin their memory: each of those changes is costly. */
static turn turn_of(const be_plan *plan, const be_case *which, uint32_t number) {
    const uint64_t round = be_random_at(plan->seed, number);
    const uint64_t size = be_random_at(round, which->size);
    const uint64_t worker = be_random_at(size, be_case_entry(plan, which)->info.backend);
    return (turn){
        {size, worker, be_random_at(worker, which->transfers), be_random_at(size, which->id)},
        which};
}

/* The trial that an unfinished case needs next. */
static uint32_t next_number(const be_standing *standing) {
    return standing->need == BE_NEEDS_SCREENING ? BE_SCREENING
           : standing->need == BE_NEEDS_TRACE   ? BE_TRACING
                                                : (uint32_t)standing->history.count;
}

static bool is_brief(uint32_t number) {
    return number == BE_SCREENING || number == BE_TRACING;
}

static double cost_of(const be_plan *plan, const be_case *which, uint32_t number) {
    const size_t threads = plan->settings.items[which->setting].threads;
    return (is_brief(number) ? BRIEF_SHARE : 1) * be_estimate_trial_s(plan, which, threads);
}

void be_add_work_left(const be_job *job, const bool *absent, be_work *work) {
    const be_plan *plan = &job->plan;
    be_standing *standings = be_find_standings(plan, &job->output.ledger);
    for (size_t i = 0; i < plan->cases.count; i++) {
        const be_case *which = &plan->cases.items[i];
        if (!absent[be_case_entry(plan, which)->info.backend] && be_is_unfinished(&standings[i])) {
            const uint32_t number = next_number(&standings[i]);
            const size_t left = number < plan->trials ? plan->trials - number : 1;
            work->trials += left;
            work->cost += (double)left * cost_of(plan, which, number);
            if (!is_brief(number) && be_is_traced(plan, which)) {
                work->trials++;
                work->cost += cost_of(plan, which, BE_TRACING);
            }
        }
    }
    free(standings);
}

static be_status prepare_other_size(be_job *job, const be_setting *setting, be_size *size) {
    BE_TRY(be_shape_other_sizes(&job->plan, size, 1));
    be_add_program(&job->plan, setting, size);
    return be_compile_for(&job->environment, &job->plan, stderr);
}

/* A workload that cannot take the size only rules it out. A failure of the machine ends the run. */
static bool prepare_aside(void *context, const be_setting *setting, be_size size,
                          be_request *request, be_reply *refusal) {
    be_runner *self = context;
    const be_status status =
        self->stoppage == BE_OK ? prepare_other_size(self->job, setting, &size) : self->stoppage;
    if (status != BE_OK || (size.hard && size.status != BE_CASE_OK)) {
        self->stoppage = status == BE_SYSTEM ? status : BE_OK;
        be_reply_set(refusal, BE_CASE_SKIPPED, be_last_error());
        return false;
    }
    const bool made = be_make_request(&self->job->plan, setting, &size, request, refusal);
    request->ask = BE_ASK_VERIFY;
    return made;
}

static void ask_aside(void *context, const be_setting *setting, const be_request *request,
                      be_reply *reply) {
    be_runner *self = context;
    be_workers_ask(self->workers, setting->entry->info.backend, request, self->job->plan.timeout_s,
                   reply);
}

static void name_own_files(const be_own_code *own, be_reply *reply) {
    be_arena arena = {0};
    snprintf(reply->text, sizeof reply->text, "%s",
             be_with_own_names(&arena, own->files, reply->text));
    be_arena_free(&arena);
}

/* Such code has not even been compiled, which a card alone would not mend. */
static void add_missing_compiler(const be_plan *plan, const be_own_code *own, be_reply *reply) {
    for (size_t i = 0; i < plan->programs.count; i++) {
        const be_program *program = plan->programs.items[i];
        if (program->own == own && program->lacks_compiler) {
            be_fail(BE_UNSUPPORTED, "%s; also, %s", reply->text, program->reason);
            be_reply_set(reply, reply->outcome.status, be_last_error());
            return;
        }
    }
}

static void try_case(be_runner *self, const be_case *which, uint32_t number, be_reply *reply) {
    const be_plan *plan = &self->job->plan;
    const be_setting *setting = &plan->settings.items[which->setting];
    const be_backend_id backend = setting->entry->info.backend;
    be_request request;
    const bool made =
        be_make_request(plan, setting, &plan->sizes.items[which->size], &request, reply);
    const be_environment *environment = &self->job->environment;
    if (environment->statuses[backend] != BE_CASE_OK &&
        (made || !be_case_failed(reply->outcome.status))) {
        be_reply_set(reply, environment->statuses[backend], environment->reasons[backend]);
        add_missing_compiler(plan, setting->entry->own, reply);
    } else if (made) {
        request.ask = number == BE_SCREENING ? BE_ASK_SCREEN
                      : number == BE_TRACING ? BE_ASK_TRACE
                                             : BE_ASK_MEASURE;
        request.cold = which->cold;
        request.transfers = which->transfers;
        request.energy = plan->energy;
        request.thorough = number == 0;
        be_workers_ask(self->workers, backend, &request, plan->timeout_s, reply);
    }
    const be_prover prover = {plan, prepare_aside, ask_aside, self};
    if (reply->outcome.status == BE_CASE_OK) {
        be_prove_at_smaller_size(&prover, setting, &plan->sizes.items[which->size], reply);
    }
    if (reply->outcome.status == BE_CASE_OK && number == 0) {
        be_pass_hard_data(&prover, &self->verdicts, which, reply);
    }
    if (be_case_failed(reply->outcome.status) && setting->entry->own != NULL) {
        name_own_files(setting->entry->own, reply);
    }
}

static void name_case(be_runner *self, const be_case *which) {
    const be_setting *setting = &self->job->plan.settings.items[which->setting];
    be_arena arena = {0};
    snprintf(self->progress->current, sizeof self->progress->current, "%s%s%s at %s",
             setting->entry->info.name, setting->params[0] != '\0' ? " " : "", setting->params,
             be_size_label(&arena, &self->job->plan, &self->job->plan.sizes.items[which->size]));
    be_one_line(self->progress->current);
    be_arena_free(&arena);
}

static be_status take_turn(be_runner *self, const be_case *which, uint32_t number) {
    be_reply reply;
    name_case(self, which);
    (be_is_of_programs(&self->job->plan) ? be_try_program : try_case)(self, which, number, &reply);
    BE_TRY(self->stoppage);
    if (number == BE_TRACING && self->job->plan.counters && !be_interrupted()) {
        BE_TRY(be_add_counters(self, which, &reply));
    }
    if (be_interrupted()) { /* a signal to the whole job may have reached the worker as well */
        return BE_OK;
    }
    /* A trace that fails costs the case only its device time. */
    const bool is_trace = number == BE_TRACING;
    const be_trial trial = {which->id,     number,
                            reply.outcome, is_trace ? reply.text : be_one_line(reply.text),
                            reply.samples, NULL};
    BE_TRY(be_journal_append(&self->job->output.journal, &trial));
    be_ledger_add(&self->job->output.ledger, &trial);
    if (!is_trace && be_case_failed(trial.outcome.status) &&
        self->failures_shown++ < MOST_FAILURES_SHOWN) {
        be_progress_clear(self->progress);
        fprintf(stderr, "%s: %s: %s\n", be_case_status_names[trial.outcome.status],
                self->progress->current, trial.reason);
    }
    if (!self->absent[be_case_entry(&self->job->plan, which)->info.backend]) {
        self->progress->done.trials++;
        self->progress->done.cost += cost_of(&self->job->plan, which, number);
    }
    be_progress_show(self->progress);
    return BE_OK;
}

/* Screening comes first, then the lowest trial that any case lacks, and traces last. False if none
 * is left. */
static bool next_round(const be_plan *plan, const be_standing *standings, uint32_t *round) {
    bool any = false;
    for (size_t i = 0; i < plan->cases.count && !(any && *round == BE_SCREENING); i++) {
        const uint32_t number = next_number(&standings[i]);
        if (be_is_unfinished(&standings[i]) &&
            (!any || number == BE_SCREENING || number < *round)) {
            *round = number;
            any = true;
        }
    }
    return any;
}

static be_status run_round(be_runner *self, const be_standing *standings, uint32_t number) {
    const be_plan *plan = &self->job->plan;
    BE_LIST(turn) turns = {0};
    for (size_t i = 0; i < plan->cases.count; i++) {
        if (be_is_unfinished(&standings[i]) && next_number(&standings[i]) == number) {
            BE_PUSH(turns, turn_of(plan, &plan->cases.items[i], number));
        }
    }
    be_sort(turns.items, turns.count, sizeof(turn), by_order);
    be_status status = BE_OK;
    for (size_t i = 0; i < turns.count && status == BE_OK && !be_interrupted(); i++) {
        status = take_turn(self, turns.items[i].which, number);
    }
    free(turns.items);
    /* A screening's samples are not kept, so it needs no process apart. */
    if (number != BE_SCREENING) {
        be_workers_stop(self->workers);
    }
    return status;
}

be_status be_run_cases(be_runner *runner) {
    const be_job *job = runner->job;
    be_progress *progress = runner->workers->progress = runner->progress;
    be_progress_start(progress);
    be_status status = BE_OK;
    for (bool more = true; more && status == BE_OK && !be_interrupted();) {
        be_standing *standings = be_find_standings(&job->plan, &job->output.ledger);
        uint32_t number = 0;
        more = next_round(&job->plan, standings, &number);
        progress->total = (be_work){progress->done.trials + runner->later.trials,
                                    progress->done.cost + runner->later.cost};
        be_add_work_left(job, runner->absent, &progress->total);
        status = more ? run_round(runner, standings, number) : BE_OK;
        free(standings);
    }
    runner->workers->progress = NULL;
    be_progress_clear(progress);
    return status;
}

void be_job_free(be_job *job) {
    be_commands_free(&job->commands);
    be_output_close(&job->output);
    be_environment_free(&job->environment);
    be_plan_free(&job->plan);
}
