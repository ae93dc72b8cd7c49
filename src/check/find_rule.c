/* Starts from a strict rule under which the code is right, and loosens it while it stays right. */
#include "check/search.h"
#include "check/sizes.h"

static const size_t PRIMES[] = {2, 3, 5};

typedef struct {
    be_session *session;
    const be_tally *failure;
    be_guess guess;
    bool has_hung; /* once is enough */
} inquiry;

static bool adopts(inquiry *self, be_rule rule) {
    if (self->has_hung) {
        return false;
    }
    be_guess guess = self->guess;
    guess.rule = rule;
    const be_tally tally = be_glance(self->session, &guess, self->failure->setting,
                                     be_awkward_sizes(self->session, &guess));
    self->has_hung = tally.outcome.status == BE_CASE_TIMEOUT;
    self->guess = be_is_right(tally) ? guess : self->guess;
    return be_is_right(tally);
}

static bool adopts_strict_rule(inquiry *self) {
    enum { STEPS = 5 };
    static const size_t lengths[STEPS] = {256, 1024, 3072, 12288, 1000};
    static const size_t sides[STEPS] = {64, 128, 96, 80, 256};
    const bool is_flat = be_dim_count(self->session->workload) == 1;
    for (size_t i = 0; i < STEPS; i++) {
        be_rule rule = be_multiples_of(is_flat ? lengths[i] : sides[i]);
        rule.square = !is_flat;
        if (adopts(self, rule)) {
            return true;
        }
    }
    be_rule powers = be_multiples_of(is_flat ? lengths[1] : sides[0]);
    for (size_t i = 0; i < BE_MAX_DIMS; i++) {
        powers.powers_of_two[i] = true;
    }
    return adopts(self, powers);
}

/* Divides the steps of the dimensions from `first` up to `end` together. */
static void loosen(inquiry *self, size_t first, size_t end) {
    for (size_t i = 0; i < BE_COUNT(PRIMES); i++) {
        be_rule rule = self->guess.rule;
        while (rule.multiples[first] % PRIMES[i] == 0) {
            for (size_t dim = first; dim < end; dim++) {
                rule.multiples[dim] /= PRIMES[i];
            }
            if (!adopts(self, rule)) {
                break;
            }
        }
    }
}

/* Code that fails only at tiny sizes passes under some step too, but the step is not the cause. So
 * a size that is large enough, and off the step, has to fail. */
static bool needs_step(const inquiry *self, size_t dim) {
    const size_t step = self->guess.rule.multiples[dim];
    bool needs = false;
    for (size_t i = 0; i < BE_COUNT(PRIMES) && !needs; i++) {
        if (step % PRIMES[i] == 0) {
            const be_size size = be_size_past_step(self->session, &self->guess,
                                                   &self->failure->size, dim, step / PRIMES[i]);
            needs = be_glance(self->session, &self->guess, self->failure->setting,
                              (be_size_list){&size, 1})
                        .failed;
        }
    }
    return needs || step == 1;
}

bool be_find_rule(be_session *session, const be_tally *failure, be_guess *guess) {
    const size_t count = be_dim_count(session->workload);
    inquiry self = {session, failure, *guess};
    if (!be_is_our_size(session, &failure->size) || !adopts_strict_rule(&self)) {
        return false;
    }
    loosen(&self, 0, BE_MAX_DIMS);
    be_rule oblong = self.guess.rule;
    oblong.square = false;
    adopts(&self, oblong);
    for (size_t dim = 0; count > 1 && dim < count; dim++) {
        if (!be_rule_in_force(session->checker, &self.guess).square) {
            be_rule any_length = self.guess.rule;
            any_length.powers_of_two[dim] = false;
            if (self.guess.rule.powers_of_two[dim]) {
                adopts(&self, any_length);
            }
            loosen(&self, dim, dim + 1);
        }
    }
    for (size_t dim = 0; dim < count; dim++) {
        if (self.has_hung || !needs_step(&self, dim)) {
            return false;
        }
    }
    *guess = self.guess;
    return true;
}
