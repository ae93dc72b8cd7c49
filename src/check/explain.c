/* Tests for races and stray accesses, and otherwise says what was seen. */
#include <ctype.h>
#include <stdarg.h>
#include <string.h>

#include "check/diagnose.h"
#include "check/sizes.h"

enum { MOST_SIZES_NAMED = 4 };

void be_say(const be_session *session, const char *label, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(session->out, "%s: ", label);
    vfprintf(session->out, format, arguments);
    fputc('\n', session->out);
    fflush(session->out);
    va_end(arguments);
}

bool be_is_right_alone(be_session *session, const be_guess *guess, const be_examined *findings) {
    const be_tally *failure = &findings->failure;
    be_guess alone = *guess;
    alone.threads = 1;
    alone.unoptimised = findings->stage == BE_STAGE_UNOPTIMISED;
    return failure->setting->threads > 1 && be_is_right(be_try(session, &alone, failure->setting,
                                                               (be_size_list){&failure->size, 1}));
}

static void blame_threads(be_session *session, const be_examined *findings) {
    const size_t threads = findings->failure.setting->threads;
    if (findings->stage == BE_STAGE_UNOPTIMISED) {
        be_say(session, "Cause",
               "a race on shared variables. With -O0 it is right on one thread and fails on %zu; "
               "the optimiser hides that by keeping them in registers.",
               threads);
    } else if (findings->failure.outcome.unsteady) {
        be_say(session, "Cause",
               "a race. It is right on one thread, and on %zu its results change between runs.",
               threads);
    } else {
        be_say(session, "Cause", "it is right on one thread, but not on %zu.", threads);
        be_say(session, "Hint", "work may be left over when it is divided among the threads.");
    }
    be_say(session, "Hint",
           "look for shared variables that should be private. What is declared before a parallel "
           "loop is shared, such as an inner loop's index or a sum: declare it inside, or name it "
           "in `private` or `reduction`.");
}

static bool blames_sanitizer(be_session *session, const be_sanitized *found) {
    if (found->cause != NULL) {
        be_say(session, "Cause", "%s", found->cause);
    }
    if (found->cause == NULL && found->doubt != NULL) {
        be_say(session, "Seen", "%s.", found->doubt);
    }
    return found->cause != NULL;
}

/* A failure at a large size is sought at a small one, as a sanitizer is slow. */
static bool asks_sanitizer(be_session *session, const be_guess *guess,
                           const be_examined *findings) {
    const be_tally *failure = &findings->failure;
    if (failure->outcome.status == BE_CASE_TIMEOUT) {
        return false;
    }
    const bool is_small =
        findings->stage == BE_STAGE_AWKWARD && be_is_our_size(session, &failure->size);
    const be_sanitized found = be_sanitize(session, guess, &failure->setting, 1,
                                           is_small ? (be_size_list){&failure->size, 1}
                                                    : be_sanitizer_sizes(session, guess));
    return blames_sanitizer(session, &found);
}

/* The last name before a declaration's brackets. */
static const char *declared_name(be_arena *arena, const char *declaration) {
    const char *end = declaration + strcspn(declaration, "[,;");
    while (end > declaration && isspace((unsigned char)end[-1])) {
        end--;
    }
    const char *start = end;
    while (start > declaration && (isalnum((unsigned char)start[-1]) || start[-1] == '_')) {
        start--;
    }
    return be_arena_copy(arena, start, (size_t)(end - start));
}

/* Of a lone kernel's file no host code runs, so nothing can set it. */
static bool sees_unset_constant(be_session *session) {
    const be_own_code *own = session->entry->own;
    const char *at = own->setup[0] == '\0' ? be_source_text(session) : "";
    const bool is_kernel = own->form == BE_FORM_KERNEL;
    for (; (at = be_find_word(at, "__constant__")) != NULL; at++) {
        if (at[strcspn(at, "=;")] != ';') {
            continue;
        }
        const char *name = declared_name(&session->arena, at);
        if (is_kernel) {
            be_say(session, "Seen",
                   "the __constant__ variable %s is never set: only the kernel runs, not `main`.",
                   name);
        }
        be_say(session, "Hint",
               "%s the __constant__ %s, set it in a function that takes the same arguments, and "
               "name that with --setup (`setup` in a sweep).",
               is_kernel ? "if the kernel reads" : "if only `main` sets", name);
        return is_kernel;
    }
    return false;
}

static bool sees_unsteadiness(be_session *session, const be_tally *failure) {
    if (!failure->outcome.unsteady) {
        return false;
    }
    be_say(session, "Seen", "its results change between runs on the same inputs.");
    be_say(session, "Hint",
           "that is the mark of a race: %s. Memory that is read before it is set, and state that "
           "is kept between calls, look the same.",
           session->backend->is_cuda
               ? "a missing __syncthreads() after a tile is loaded or after it is used, or threads "
                 "that write to one place"
               : "a shared variable that should be private, or threads that write to one place");
    return true;
}

static void tell_sizes(be_session *session, const be_guess *guess, const be_tally *failure) {
    const be_size_list sizes = be_awkward_sizes(session, guess);
    be_words right = {0};
    be_words wrong = {0};
    for (size_t i = 0; i < sizes.count; i++) {
        const be_tally tally =
            be_glance(session, guess, failure->setting, (be_size_list){&sizes.items[i], 1});
        be_words *list = tally.failed ? &wrong : &right;
        const char *label = be_size_label(&session->arena, session->checker->plan, &sizes.items[i]);
        *list = tally.skipped > 0 ? *list : be_extended(&session->arena, *list, BE_WORDS(label));
    }
    const bool names_right = right.count < wrong.count;
    const be_words few = names_right ? right : wrong;
    if (few.count > 0 && few.count <= MOST_SIZES_NAMED) {
        be_say(session, "Seen", "of %zu sizes, it is %s only at %s.", right.count + wrong.count,
               names_right ? "right" : "wrong", be_join_words(&session->arena, few, "; "));
    } else if (wrong.count > 0) {
        be_say(session, "Seen", "it is wrong at %zu of %zu sizes.", wrong.count,
               right.count + wrong.count);
    }
}

static bool stops_after_one_block(be_session *session, const be_guess *guess,
                                  const be_tally *failure) {
    const be_value block = be_guessed_setting(&session->arena, failure->setting, guess).values[0];
    be_layout layout;
    if (session->entry->own->form != BE_FORM_KERNEL ||
        be_lay_out_operands(session->workload, failure->size.dims, &layout) != BE_OK) {
        return false;
    }
    const size_t columns = (size_t)layout.operands[layout.first_output].columns;
    return failure->outcome.first_wrong == block.x ||
           failure->outcome.first_wrong == block.y * columns;
}

static const char *hint_for(be_session *session, const be_guess *guess, const be_tally *failure) {
    if (failure->outcome.status == BE_CASE_TIMEOUT) {
        return "a loop may never end, or threads may wait for one another.";
    }
    switch (failure->outcome.fault) {
    case BE_FAULT_GUARD:
        return "a bounds check may be missing, or off by one.";
    case BE_FAULT_INPUT:
        return "it writes to an input. If it needs room to work in, --workspace gives it some.";
    case BE_FAULT_UNWRITTEN:
        return stops_after_one_block(session, guess, failure)
                   ? "the gap begins where the first block ends, as it does with threadIdx.x alone "
                     "as the index (or threadIdx.y). Use blockIdx.x * blockDim.x + threadIdx.x."
                   : "a loop or the grid may stop short of some elements.";
    case BE_FAULT_VALUE:
        return "work out the first wrong element by hand, and follow its indices through the code.";
    case BE_FAULT_PRECISION:
        return "if an error of that size is meant, --tolerance allows it.";
    case BE_FAULT_STALE:
        return "it is right on the first inputs, so it may keep a copy of them, or its answer, "
               "from one call to the next. The same address need not hold the same values.";
    default:
        return failure->outcome.status == BE_CASE_WRONG ||
                       failure->outcome.status == BE_CASE_CRASHED ||
                       failure->outcome.fault == BE_FAULT_DEVICE
                   ? "an index may be far out of range."
                   : NULL;
    }
}

static void describe(be_session *session, const be_guess *guess, const be_examined *findings) {
    const be_tally *failure = &findings->failure;
    if (findings->stage == BE_STAGE_UNOPTIMISED) {
        be_say(session, "Hint",
               "the optimiser may hide a variable that is shared or never set, or an index that is "
               "out of range.");
        return;
    }
    if (findings->stage == BE_STAGE_LARGE) {
        be_say(session, "Seen", "it is right at every small size, and fails at a large one.");
        be_say(session, "Hint",
               "an array, a grid or a workspace may have a fixed size, or threads may race.");
        return;
    }
    if (findings->stage == BE_STAGE_HARD_DATA) {
        be_say(session, "Seen", "it is right at every small size, and fails on other data.");
        be_say(session, "Hint",
               "it may count on something that holds only for the first data, such as that no two "
               "values are equal, that rows are short, or that counts are small.");
        return;
    }
    if (failure->outcome.status == BE_CASE_WRONG && failure->outcome.fault != BE_FAULT_STALE) {
        tell_sizes(session, guess, failure);
    }
    bool sees_a_size = false;
    for (size_t i = 0; i < be_dim_count(session->workload); i++) {
        sees_a_size |= be_sees_dimension(session->checker, guess, i);
    }
    const char *hint = sees_a_size || session->checker->names_sizes
                           ? hint_for(session, guess, failure)
                           : "it is not told the size. If that is a macro, --constants sets it; if "
                             "it is fixed, name it with --sizes.";
    if (hint != NULL) {
        be_say(session, "Hint", "%s", hint);
    }
    const be_fault fault = failure->outcome.fault;
    if ((fault == BE_FAULT_VALUE || fault == BE_FAULT_UNWRITTEN) &&
        be_find_word(be_source_text(session), "__shared__") != NULL) {
        be_say(session, "Hint", "shared memory does not start as zeros, so set all that is read.");
    }
}

static void compare_settings(be_session *session, const be_examined *findings) {
    const be_setting *right = findings->right;
    const be_setting *wrong = findings->failure.setting;
    if (right != NULL) {
        be_say(session, "Seen", "it is right with %s, but not with %s.", right->params,
               right->defines.items != wrong->defines.items ? "other values of its macros"
                                                            : findings->failure.params);
    }
}

void be_explain(be_session *session, const be_guess *guess, const be_examined *findings) {
    if (findings->failure.outcome.fault == BE_FAULT_STACK) { /* its reason says all */
        return;
    }
    if (findings->stage == BE_STAGE_SANITIZER) {
        if (!blames_sanitizer(session, &findings->sanitized)) {
            be_say(session, "Seen", "under the sanitizer, %s", findings->sanitized.wrong);
            be_say(session, "Hint",
                   "the sanitizer changes the threads' timing, which can bring out a race.");
        }
        return;
    }
    if (be_is_right_alone(session, guess, findings)) {
        blame_threads(session, findings);
        return;
    }
    compare_settings(session, findings);
    if (findings->stage == BE_STAGE_UNOPTIMISED) {
        be_say(session, "Seen", "it fails only with -O0.");
    }
    /* The simulator answers at once, and what it finds is a fault whatever the constants hold. */
    if (session->simulates && asks_sanitizer(session, guess, findings)) {
        return;
    }
    if (!sees_unset_constant(session) &&
        (session->simulates || !asks_sanitizer(session, guess, findings)) &&
        !sees_unsteadiness(session, &findings->failure)) {
        describe(session, guess, findings);
    }
}
