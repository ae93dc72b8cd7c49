/* Medians of trials, their intervals, and the intervals of ratios. */
#include "analysis/estimate.h"

#include <math.h>
#include <stdlib.h>

#include "lib/median.h"

be_estimate be_no_estimate(void) {
    return (be_estimate){NAN, NAN, NAN};
}

bool be_has_value(be_estimate estimate) {
    return !isnan(estimate.value);
}

bool be_has_interval(be_estimate estimate) {
    return !isnan(estimate.low);
}

static bool usable(double number) {
    return isfinite(number) && number > 0;
}

/* Every estimate passes through here, so none holds an infinity, a zero or half an interval. */
static be_estimate checked(double value, double low, double high) {
    if (!usable(value)) {
        return be_no_estimate();
    }
    const bool whole = usable(low) && usable(high);
    return (be_estimate){value, whole ? low : NAN, whole ? high : NAN};
}

double be_estimate_reach(be_estimate estimate) {
    return (estimate.high - estimate.low) / 2 / estimate.value;
}

be_estimate be_estimate_ratio(be_estimate above, be_estimate below) {
    const double ratio = above.value / below.value;
    const double down = hypot(log(above.value / above.low), log(below.high / below.value));
    const double up = hypot(log(above.high / above.value), log(below.value / below.low));
    return checked(ratio, ratio * exp(-down), ratio * exp(up));
}

be_estimate be_reportable(be_estimate ratio) {
    ratio.value = ratio.high >= BE_WIDEST_FACTOR * ratio.low ? NAN : ratio.value;
    return ratio;
}

bool be_is_too_uncertain(be_estimate ratio) {
    return !be_has_value(ratio) && be_has_interval(ratio);
}

bool be_is_known(be_estimate ratio) {
    return be_has_value(ratio) || be_has_interval(ratio);
}

be_estimate be_estimate_rate(double work, be_estimate time) {
    return checked(work / time.value, work / time.high, work / time.low);
}

void be_mean_add(be_mean *mean, be_estimate estimate) {
    if (be_has_value(estimate)) {
        mean->logarithms.value += log(estimate.value);
        mean->logarithms.low += log(estimate.low);
        mean->logarithms.high += log(estimate.high);
        mean->count++;
    }
}

be_estimate be_mean_of(be_mean mean) {
    const double count = mean.count > 0 ? (double)mean.count : NAN;
    return checked(exp(mean.logarithms.value / count), exp(mean.logarithms.low / count),
                   exp(mean.logarithms.high / count));
}

double be_student_t(size_t degrees) {
    static const double exact[] = {NAN, 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306};
    if (degrees < BE_COUNT(exact)) {
        return exact[degrees];
    }
    /* The expansion about the normal quantile, in powers of 1 / degrees. */
    const double x = 1 / (double)degrees;
    return 1.95996 + x * (2.37227 + x * (2.82250 + x * 2.55585));
}

typedef struct {
    double mean, deviation;
} log_spread;

/* Of the logarithms of the trials' medians. One trial shows no deviation. */
static log_spread spread_of(const double *medians, size_t trials) {
    const double n = (double)trials;
    double mean = 0;
    double squares = 0;
    for (size_t i = 0; i < trials; i++) {
        mean += log(medians[i]) / n;
    }
    for (size_t i = 0; i < trials; i++) {
        squares += pow(log(medians[i]) - mean, 2);
    }
    return (log_spread){mean, trials > 1 ? sqrt(squares / (n - 1)) : 0};
}

/* Student's interval for the mean of the logarithms of two or more trial medians. */
static be_estimate between_trials(const double *medians, size_t trials) {
    const log_spread spread = spread_of(medians, trials);
    const double half = be_student_t(trials - 1) * spread.deviation / sqrt((double)trials);
    return (be_estimate){exp(spread.mean), exp(spread.mean - half), exp(spread.mean + half)};
}

/* `down` and `up` are sums over the trials of their own intervals' squared logarithmic reach. */
static be_estimate join_trials(double *medians, size_t trials, double down, double up) {
    const be_median middle = be_median_of(medians, trials);
    /* A few trials can agree by luck, more closely than their samples warrant. */
    double low = middle.median * exp(-sqrt(down) / (double)trials);
    double high = middle.median * exp(sqrt(up) / (double)trials);
    if (trials > 1) {
        const be_estimate student = between_trials(medians, trials);
        low = fmin(low, student.low);
        high = fmax(high, student.high);
    }
    /* Many skewed trials would shrink Student's interval on to their mean, not their median. */
    if (trials >= BE_MEDIAN_MIN_SAMPLES) {
        low = fmin(low, middle.low);
        high = fmax(high, middle.high);
    }
    return checked(middle.median, low, high);
}

be_phase_time be_estimate_phase(const be_sample *samples, size_t count, be_phase phase) {
    be_phase_time result = {.time = be_no_estimate()};
    double *seconds = be_allocate(2 * count, sizeof *seconds);
    double *medians = seconds + count;
    double down = 0;
    double up = 0;
    for (size_t next = 0; next < count;) {
        const uint16_t trial = samples[next].trial;
        size_t taken = 0;
        for (; next < count && samples[next].trial == trial; next++) {
            if (samples[next].phase == phase && usable(samples[next].seconds)) {
                seconds[taken++] = samples[next].seconds;
            }
        }
        if (taken > 0) {
            const be_median own = be_median_of(seconds, taken);
            down += pow(log(own.median / own.low), 2);
            up += pow(log(own.high / own.median), 2);
            medians[result.trials++] = own.median;
            result.samples += taken;
        }
    }
    if (result.trials > 0) {
        result.drift = spread_of(medians, result.trials).deviation;
        result.scatter = sqrt(fmax(down, up) / (double)result.trials);
    }
    if (result.trials > 1 || result.samples >= BE_MEDIAN_MIN_SAMPLES) {
        result.time = join_trials(medians, result.trials, down, up);
    } else if (result.trials == 1) {
        result.time = checked(medians[0], NAN, NAN);
    }
    free(seconds);
    return result;
}

/* Moves `*next` past the first sample of that phase from there on. NAN if there is none. */
static double take_next(const be_sample *samples, size_t count, be_phase phase, size_t *next) {
    while (*next < count && samples[*next].phase != phase) {
        ++*next;
    }
    return *next < count ? samples[(*next)++].seconds : NAN;
}

/* Each trip has left one sample in each of three phases, in the same order. */
be_estimate be_estimate_between_copies(const be_sample *samples, size_t count) {
    be_sample *rests = be_allocate(count, sizeof *rests);
    size_t trips = 0;
    for (size_t i = 0, in = 0, out = 0; i < count; i++) {
        if (samples[i].phase == BE_PHASE_TOTAL) {
            rests[trips] = samples[i];
            rests[trips++].seconds -= take_next(samples, count, BE_PHASE_COPY_IN, &in) +
                                      take_next(samples, count, BE_PHASE_COPY_OUT, &out);
        }
    }
    const be_estimate time = be_estimate_phase(rests, trips, BE_PHASE_TOTAL).time;
    free(rests);
    return time;
}

/* How far, on the logarithmic scale, its interval should reach with two or more trials. */
static double expected_reach(const be_phase_time *known, size_t trials) {
    /* A median's interval is wider than a mean's by the root of pi / 2. */
    const double widening = trials >= BE_MEDIAN_MIN_SAMPLES ? sqrt(M_PI / 2) : 1;
    const double between = widening * be_student_t(trials - 1) * known->drift;
    return fmax(between, known->scatter) / sqrt((double)trials);
}

size_t be_trials_to_narrow(const be_phase_time *sides, size_t ratios, double room) {
    enum { FEWEST = 3 }; /* fewer say too little of the drift between trials */
    size_t done = BE_MOST_TRIALS_ADVISED;
    for (size_t i = 0; i < 2 * ratios; i++) {
        done = sides[i].trials < done ? sides[i].trials : done;
    }
    size_t trials = done < FEWEST ? FEWEST : done + 1;
    for (; trials <= BE_MOST_TRIALS_ADVISED; trials++) {
        double reach = 0;
        for (size_t i = 0; i < ratios; i++) {
            reach += hypot(expected_reach(&sides[2 * i], trials),
                           expected_reach(&sides[2 * i + 1], trials));
        }
        if (reach < room * (double)ratios) {
            break;
        }
    }
    return trials;
}
