/* From a failure to the options that pass. A guess is named once the code has been right with it
 * and wrong without it, and options are promised only after the whole check has passed with them.
 */
#include "check/diagnose.h"

#include <string.h>

#include "check/candidates.h"
#include "check/search.h"
#include "check/sizes.h"
#include "simulator/control.h"

enum { INTERMITTENCE_GLANCES = 6 };

static void name_layout(be_session *session, unsigned transposed) {
    be_words names = {0};
    for (size_t i = 0; i < be_operand_count(session->workload); i++) {
        if (transposed >> i & 1) {
            BE_ADD_WORDS(&session->arena, names, session->workload->operands[i].name);
        }
    }
    be_say(session, "Cause",
           "it takes the operand%s %s as transposed (column-major). Here element (i, j) is at "
           "i * columns + j.",
           names.count > 1 ? "s" : "", be_join_words(&session->arena, names, ", "));
}

static void name_launch(be_session *session, const be_guess *guess) {
    be_arena *arena = &session->arena;
    if (guess->grid.count == 0) {
        be_say(session, "Cause", "it is written for blocks of %s.",
               be_block_text(arena, guess->block));
        be_say(session, "Hint", "code that is meant for any block uses blockDim, not a number.");
        return;
    }
    be_say(session, "Cause", "it needs another launch: blocks of %s, in a grid of %s.",
           be_block_text(arena, guess->block), be_join_words(arena, guess->grid, " by "));
}

static void name_rule(be_session *session, const be_guess *guess, const be_tally *failure) {
    const be_workload *workload = session->workload;
    be_say(session, "Cause", "it is right only %s.",
           be_rule_words(&session->arena, workload, guess->rule));
    if (guess->rule.square) {
        be_say(session, "Hint",
               "for other shapes, index each operand with its own row length, and run each loop to "
               "its own dimension.");
    }
    if (be_multiples_text(&session->arena, workload, guess->rule)[0] == '\0') {
        return;
    }
    be_say(session, "Hint", "%s",
           failure->outcome.fault == BE_FAULT_GUARD
               ? "at other sizes it writes outside an operand, as code does with no bounds check, "
                 "or with one that is off by one. Test the index first, as in `if (i < n)`."
               : "other sizes leave a partial block or tile. Round counts up, test each index, and "
                 "load zeros past the edges.");
}

/* The simulator can say in a moment where the code goes astray. NULL if it does not. */
static const char *find_fault(be_session *session, const be_guess *guess, const be_tally *failure) {
    const be_size_list size = {&failure->size, 1};
    return session->simulates ? be_sanitize(session, guess, &failure->setting, 1, size).cause
                              : NULL;
}

static void locate_fault(be_session *session, const be_guess *guess, const be_tally *failure) {
    const char *cause = find_fault(session, guess, failure);
    if (cause != NULL) {
        be_say(session, "Seen", "at %s, %s",
               be_size_label(&session->arena, session->checker->plan, &failure->size), cause);
    }
}

/* `without_rule` is how it failed with all of the guess but its rule. */
static void name_causes(be_session *session, const be_guess *guess, bool blames_block,
                        const be_tally *without_rule) {
    if (guess->args != NULL) {
        const be_own_code own = be_guessed_code(&session->arena, session->checker, guess);
        be_say(session, "Cause", "it takes its arguments as %s.",
               be_args_text(&session->arena, &own));
    }
    if (guess->transposed != 0) {
        name_layout(session, guess->transposed);
    }
    if (blames_block) {
        name_launch(session, guess);
    }
    if (guess->shared != NULL) {
        be_say(session, "Cause", "it needs %sdynamic shared memory, which --shared gives it.",
               strcmp(session->entry->own->shared, "0") != 0 ? "more " : "");
    }
    if (guess->reads_output) {
        be_say(
            session, "Cause",
            "it is right only if its output starts as zeros, like any code that reads its output "
            "before writing it: `c += x` does, and so does `beta * c`, even where beta is 0.");
    }
    if (guess->lowers_precision) {
        be_say(session, "Cause", "it computes in lower precision: it is as exact as %s.",
               be_precision_names[guess->precision]);
    }
    if (be_rule_words(&session->arena, session->workload, guess->rule)[0] != '\0') {
        name_rule(session, guess, without_rule);
        locate_fault(session, guess, without_rule);
    }
}

/* A guess could pass such code by luck. */
static bool is_intermittent(be_session *session, const be_guess *guess, const be_tally *failure) {
    bool passed = false;
    for (size_t i = 0; failure->outcome.unsteady && !passed && i < INTERMITTENCE_GLANCES; i++) {
        passed = be_is_right(
            be_glance(session, guess, failure->setting, (be_size_list){&failure->size, 1}));
    }
    return passed;
}

static bool is_worth_searching(be_session *session, const be_guess *guess,
                               const be_examined *findings) {
    return findings->stage == BE_STAGE_AWKWARD && findings->failure.failed &&
           findings->failure.outcome.status != BE_CASE_TIMEOUT &&
           findings->failure.outcome.fault != BE_FAULT_STALE &&
           !be_is_right_alone(session, guess, findings) &&
           !is_intermittent(session, guess, &findings->failure);
}

typedef struct {
    bool is_found;
    be_guess guess;
    bool blames_block;
    be_tally without_rule;
} remedy;

static bool changes_something(be_session *session, const be_guess *guess) {
    return guess->transposed != 0 ||
           be_guessed_options(&session->arena, session->checker, guess)[0] != '\0';
}

/* It searches on one thread, where no race can blur the answers. */
static remedy find_remedy(be_session *session, const be_guess *start, const be_tally *failure,
                          bool may_transpose) {
    be_guess guess = *start;
    guess.threads = failure->setting->threads > 1 ? 1 : 0;
    const be_found found = be_search(session, failure, may_transpose, &guess);
    const be_tally rest = found == BE_FOUND_NOTHING ? *failure
                                                    : be_try(session, &guess, failure->setting,
                                                             be_awkward_sizes(session, &guess));
    const bool has_rule = rest.failed && be_find_rule(session, &rest, &guess);
    guess.threads = 0;
    /* One square, or a wide tolerance, lets too much through to count by itself. */
    const bool is_weak = found == BE_FOUND_FOR_ONE_SIZE || guess.lowers_precision;
    const bool is_found = has_rule || (found != BE_FOUND_NOTHING && !(is_weak && rest.failed));
    return (remedy){is_found && changes_something(session, &guess), guess, guess.block.x > 0, rest};
}

/* What was found with one of our blocks may hold for that block alone. */
static be_examined confirm(be_session *session, be_guess *guess, const be_setting *setting) {
    be_examined findings = be_examine(session, guess, session->quiet, session->quiet);
    if (session->entry->own->form != BE_FORM_KERNEL || guess->block.x > 0 ||
        session->checker->names_blocks || findings.stage != BE_STAGE_AWKWARD) {
        return findings;
    }
    be_guess pinned = *guess;
    pinned.block = setting->values[0];
    const be_examined with_block = be_examine(session, &pinned, session->quiet, session->quiet);
    if (with_block.stage == BE_STAGE_AWKWARD) {
        return findings;
    }
    *guess = pinned;
    return with_block;
}

static void promise(be_session *session, const be_guess *guess) {
    const char *sizes = be_rule_words(&session->arena, session->workload,
                                      be_rule_in_force(session->checker, guess));
    fprintf(session->out, "It passes %s%sif you add: %s\n", sizes, sizes[0] != '\0' ? " " : "",
            be_guessed_options(&session->arena, session->checker, guess));
}

static void explain_rest(be_session *session, const be_guess *guess, const be_examined *rest,
                         const char *gain) {
    const char *options = be_guessed_options(&session->arena, session->checker, guess);
    if (options[0] != '\0') {
        fprintf(session->out, "%s, but it still fails, if you add: %s\n", gain, options);
    }
    if (rest->stage == BE_STAGE_BUILD) {
        be_say(session, "Seen", "%s", rest->unbuilt != NULL ? rest->unbuilt->reason : "");
        return;
    }
    if (rest->failure.failed) {
        be_say(session, "Seen", "it is then %s", be_failure_text(session, &rest->failure));
    }
    be_explain(session, guess, rest);
}

/* No option transposes an operand, but another order of the arguments can come to the same. If
 * another launch alone does, the code was never written for another layout. */
static void report_transposed(be_session *session, const be_guess *start, const be_tally *failure,
                              const remedy *found) {
    remedy other = find_remedy(session, start, failure, false);
    const bool passes =
        other.is_found && confirm(session, &other.guess, failure->setting).stage == BE_STAGE_PASSED;
    const remedy *blamed = passes && other.guess.args == start->args ? &other : found;
    name_causes(session, &blamed->guess, blamed->blames_block, &blamed->without_rule);
    if (passes) {
        promise(session, &other.guess);
    } else {
        fputs("It passes on operands that are laid out that way. No option does that, so change "
              "its indices.\n",
              session->out);
    }
}

static void report(be_session *session, const be_guess *start, const be_tally *failure,
                   const remedy *found, const be_examined *rest) {
    if (rest->stage == BE_STAGE_PASSED && found->guess.transposed != 0) {
        report_transposed(session, start, failure, found);
        return;
    }
    name_causes(session, &found->guess, found->blames_block, &found->without_rule);
    if (rest->stage == BE_STAGE_PASSED) {
        promise(session, &found->guess);
    } else {
        explain_rest(session, &found->guess, rest, "It gets further");
    }
}

/* Blocks of one thread or of one warp hide a race, and do not mend it. */
static bool hides_fault(be_session *session, const be_guess *start, const be_tally *failure,
                        be_value block) {
    return block.x > 0 && block.x * block.y * block.z <= BE_SIM_LANES &&
           find_fault(session, start, failure) != NULL;
}

/* False, with nothing said, if no guess does better than `start`. */
static bool improves(be_session *session, const be_guess *start, const be_examined *findings) {
    const be_tally *failure = &findings->failure;
    remedy found = is_worth_searching(session, start, findings)
                       ? find_remedy(session, start, failure, true)
                       : (remedy){0};
    if (!found.is_found || hides_fault(session, start, failure, found.guess.block)) {
        return false;
    }
    const be_examined rest = confirm(session, &found.guess, failure->setting);
    const bool was_luck = rest.stage == BE_STAGE_AWKWARD && failure->outcome.unsteady &&
                          rest.failure.outcome.unsteady && rest.failure.passed <= failure->passed;
    if (!was_luck) {
        report(session, start, failure, &found, &rest);
    }
    return !was_luck;
}

void be_diagnose(be_session *session, const be_examined *findings) {
    const be_guess as_given = {0};
    if (!improves(session, &as_given, findings)) {
        be_explain(session, &as_given, findings);
    }
}

void be_diagnose_misfit(be_session *session) {
    be_guess guess = {0};
    for (size_t i = 0; be_usual_arguments(session, i, &guess); i++) {
        const be_examined findings = be_examine(session, &guess, session->quiet, session->quiet);
        if (findings.stage == BE_STAGE_BUILD || findings.is_unchecked) {
            continue;
        }
        if (findings.stage == BE_STAGE_PASSED) {
            name_causes(session, &guess, false, &findings.failure);
            promise(session, &guess);
        } else if (!improves(session, &guess, &findings)) {
            explain_rest(session, &guess, &findings, "Its parameters fit");
        }
        return;
    }
}
