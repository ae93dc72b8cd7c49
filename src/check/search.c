/* The guesses are too many to try in every combination, so it sets causes apart. Zeroed outputs and
 * ample shared memory harm no code, so every guess has them, and they are taken away at the end. On
 * a square size the order of the dimensions cannot matter, so what fails there is not tried in
 * other orders. */
#include "check/search.h"

#include <string.h>

#include "check/candidates.h"
#include "check/sizes.h"
#include "support/machine.h"

/* It usually takes seconds, but the user's own sizes may be large, and a wrong guess may hang. */
static const double LONGEST_SEARCH_S = 60;
static const char AMPLE_SHARED_BYTES[] = "49152";

/* A launch, as the worker gets it. */
typedef struct {
    be_value block, grid;
    bool strayed;        /* out of the operands, or crashed */
    bool was_ever_right; /* at the first size */
} tried_launch;

typedef struct {
    be_session *session;
    const be_setting *setting;
    be_size_list sizes;
    bool starts_square;
    be_guess generous;
    be_permutations dimension_orders;
    be_arrangements arrangements;
    BE_LIST(tried_launch) tried, lone_blocks;
    double deadline_s;
    be_found found;
    be_guess best;
} search;

static bool is_over(const search *self) {
    return self->found == BE_FOUND_FOR_ROUND_SIZES || be_now_s() > self->deadline_s;
}

static bool has_strayed(const be_tally *tally) {
    return tally->failed &&
           (tally->outcome.status != BE_CASE_WRONG || tally->outcome.fault == BE_FAULT_GUARD);
}

/* Where the results are close, it lowers the guess's precision until they pass. */
static be_tally glance(const search *self, be_guess *guess) {
    static const be_precision claims[] = {BE_FP32, BE_TF32, BE_FP16, BE_BF16};
    const be_tally first = be_glance(self->session, guess, self->setting, self->sizes);
    for (size_t i = 0; first.outcome.fault == BE_FAULT_PRECISION && i < BE_COUNT(claims); i++) {
        be_guess coarser = *guess;
        coarser.lowers_precision = true;
        coarser.precision = claims[i];
        const be_tally tally = be_glance(self->session, &coarser, self->setting, self->sizes);
        if (tally.passed > first.passed && tally.outcome.fault != BE_FAULT_PRECISION) {
            *guess = coarser;
            return tally;
        }
    }
    return first;
}

static be_tally consider(search *self, be_guess guess) {
    const be_tally tally = glance(self, &guess);
    const be_found found = be_is_right(tally)                        ? BE_FOUND_FOR_ROUND_SIZES
                           : tally.passed > 0 && self->starts_square ? BE_FOUND_FOR_ONE_SIZE
                                                                     : BE_FOUND_NOTHING;
    if (found > self->found) {
        self->found = found;
        self->best = guess;
    }
    return tally;
}

static bool same_shape(be_value a, be_value b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Whether the launch cannot be made, or on a square comes to one that was never right, or to a
 * larger grid than one that strayed. */
static bool is_hopeless(search *self, const be_guess *guess, tried_launch *launch) {
    be_request request;
    be_reply refusal;
    if (!be_guessed_request(self->session, guess, self->setting, self->sizes.items, &request,
                            &refusal)) {
        return self->tried.count > 0;
    }
    *launch = (tried_launch){request.code.block, request.code.grid};
    bool hopeless = false;
    for (size_t i = 0; self->starts_square && i < self->tried.count; i++) {
        const tried_launch *earlier = &self->tried.items[i];
        const bool is_repeat = !earlier->was_ever_right && same_shape(earlier->grid, launch->grid);
        const bool strays = earlier->strayed && earlier->grid.x <= launch->grid.x &&
                            earlier->grid.y <= launch->grid.y;
        hopeless |= same_shape(earlier->block, launch->block) && (is_repeat || strays);
    }
    return hopeless;
}

/* Whether it gives some parameter an operand of another size, which could end the straying. */
static bool changes_sizes(const search *self, const be_permutation *order) {
    const be_size *size = self->sizes.items;
    be_layout layout;
    bool changes = false;
    if (be_lay_out_operands(be_size_workload(self->session->checker->plan, size), size->dims,
                            &layout) == BE_OK) {
        for (size_t i = 0; i < layout.operand_count; i++) {
            changes |= layout.operands[i].bytes != layout.operands[order->to[i]].bytes;
        }
    }
    return changes;
}

static void try_arguments(search *self, const be_guess *launched, size_t arrangement_count,
                          tried_launch *tried) {
    bool *is_ruled_out = be_allocate(arrangement_count, sizeof *is_ruled_out);

    for (size_t dims = 0; dims < self->dimension_orders.count; dims++) {
        for (size_t i = 0; i < arrangement_count && !is_over(self); i++) {
            const be_arrangement *arrangement = &self->arrangements.items[i];
            if (is_ruled_out[i] || (tried->strayed && !changes_sizes(self, &arrangement->order))) {
                continue;
            }
            be_guess guess = be_reordered(self->session, *launched, &arrangement->order,
                                          &self->dimension_orders.items[dims]);
            guess.transposed = arrangement->transposed;
            const be_tally tally = consider(self, guess);
            is_ruled_out[i] = self->starts_square && tally.passed == 0;
            tried->was_ever_right |= tally.passed > 0;
            tried->strayed |= i == 0 && is_ruled_out[i] && has_strayed(&tally);
        }
    }
    free(is_ruled_out);
}

static bool covers(be_value block, be_value other) {
    return block.x >= other.x && block.y >= other.y && block.z >= other.z;
}

/* A block that is too large for the code's tiles crashes it, which costs a second. One such block,
 * launched alone, rules out every grid, and every larger block too. */
static bool is_too_large(search *self, be_value block) {
    for (size_t i = 0; i < self->lone_blocks.count; i++) {
        const tried_launch *lone = &self->lone_blocks.items[i];
        if (lone->strayed ? covers(block, lone->block) : same_shape(block, lone->block)) {
            return lone->strayed;
        }
    }
    static const char *one[] = {"1"};
    be_guess guess = self->generous;
    guess.block = block;
    guess.grid = (be_words){one, 1};
    const be_tally tally =
        be_glance(self->session, &guess, self->setting, (be_size_list){self->sizes.items, 1});
    const bool crashed = tally.failed && tally.outcome.status != BE_CASE_WRONG;
    BE_PUSH(self->lone_blocks, (tried_launch){.block = block, .strayed = crashed});
    return crashed;
}

static void try_launch(search *self, const be_launch *launch) {
    if (launch->block.x > 0 && is_too_large(self, launch->block)) {
        return;
    }
    be_guess guess = self->generous;
    guess.block = launch->block;
    guess.grid = launch->grid;
    tried_launch tried = {0};
    if (!is_hopeless(self, &guess, &tried)) {
        try_arguments(self, &guess, launch->is_common ? self->arrangements.count : 1, &tried);
        BE_PUSH(self->tried, tried);
    }
}

static bool still_passes(const search *self, const be_guess *guess) {
    const be_size_list sizes = {self->sizes.items,
                                self->found == BE_FOUND_FOR_ONE_SIZE ? 1 : self->sizes.count};
    return be_is_right(be_try(self->session, guess, self->setting, sizes));
}

/* The least that passes, of the usual amounts: so many elements for each thread of a block. */
static void trim_shared(search *self) {
    static const char *const amounts[] = {"", "2*", "3*", "4*", "8*"};
    be_guess guess = self->best;
    guess.shared = NULL;
    const be_value block = guess.block.x > 0 ? guess.block : self->setting->values[0];
    const be_workload *workload = be_size_workload(self->session->checker->plan, self->sizes.items);
    const char *element_bytes = self->session->checker->plan->has_fixed_type
                                    ? be_arena_format(&self->session->arena, "%zu",
                                                      be_types[be_result_type(workload)].bytes)
                                    : "real_bytes";
    for (size_t i = 0; !still_passes(self, &guess); i++) {
        if (i == BE_COUNT(amounts)) {
            return;
        }
        guess.shared = be_arena_format(&self->session->arena, "%sblock_x%s*%s", amounts[i],
                                       block.y > 1 ? "*block_y" : "", element_bytes);
    }
    self->best = guess;
}

static void trim(search *self) {
    be_guess poisoned = self->best;
    poisoned.reads_output = false;
    if (still_passes(self, &poisoned)) {
        self->best = poisoned;
    }
    if (self->best.shared != NULL) {
        trim_shared(self);
    }
}

static bool has_dynamic_shared_memory(be_session *session) {
    const char *text = be_source_text(session);
    for (const char *at = text; (at = be_find_word(at, "extern")) != NULL; at++) {
        if (be_find_word(be_arena_copy(&session->arena, at, strcspn(at, ";({")), "__shared__")) {
            return session->entry->own->form == BE_FORM_KERNEL;
        }
    }
    return false;
}

be_found be_search(be_session *session, const be_tally *failure, bool may_transpose,
                   be_guess *guess) {
    search self = {.session = session,
                   .setting = failure->setting,
                   .sizes = be_round_sizes(session, guess, &failure->size),
                   .generous = *guess,
                   .dimension_orders = be_list_dimension_orders(session, guess),
                   .arrangements = be_list_arrangements(session, may_transpose),
                   .deadline_s = be_now_s() + LONGEST_SEARCH_S};
    self.starts_square = be_size_is_square(session->workload, self.sizes.items[0].dims);
    self.generous.reads_output = true;
    self.generous.shared = has_dynamic_shared_memory(session) ? AMPLE_SHARED_BYTES : NULL;
    const be_launches launches = be_list_launches(session, failure->setting);
    for (size_t i = 0; i < launches.count && !is_over(&self); i++) {
        try_launch(&self, &launches.items[i]);
    }
    if (self.found != BE_FOUND_FOR_ROUND_SIZES && is_over(&self)) {
        fprintf(session->out, "The search for other options was given up after %g s.\n",
                LONGEST_SEARCH_S);
    }
    if (self.found != BE_FOUND_NOTHING && !still_passes(&self, &self.best)) {
        self.found = BE_FOUND_NOTHING; /* it passed the glance by luck */
    }
    if (self.found != BE_FOUND_NOTHING) {
        trim(&self);
        *guess = self.best;
    }
    free(launches.items);
    free(self.tried.items);
    free(self.lone_blocks.items);
    free(self.arrangements.items);
    free(self.dimension_orders.items);
    return self.found;
}
