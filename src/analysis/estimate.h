/* Times and ratios with their 95% intervals. docs/method.md gives the reasoning. */
#ifndef BE_ANALYSIS_ESTIMATE_H
#define BE_ANALYSIS_ESTIMATE_H

#include "model/results.h"

/* All three are NAN if there is no value, the last two if there is no interval, and the first alone
 * if it is too uncertain to be given. */
typedef struct {
    double value, low, high;
} be_estimate;

be_estimate be_no_estimate(void);
bool be_has_value(be_estimate estimate);
bool be_has_interval(be_estimate estimate);

/* Half the width of the interval, as a fraction of the value; NAN without an interval. */
double be_estimate_reach(be_estimate estimate);

/* The ratio of two independent estimates. */
be_estimate be_estimate_ratio(be_estimate above, be_estimate below);

enum { BE_WIDEST_FACTOR = 4 };

/* A ratio as it may leave the analysis: without its value, if its interval spans that factor. The
 * interval still decides verdicts. */
be_estimate be_reportable(be_estimate ratio);
bool be_is_too_uncertain(be_estimate ratio);
/* It was measured, whether or not it is too uncertain. */
bool be_is_known(be_estimate ratio);

/* An exact amount of work over a time. */
be_estimate be_estimate_rate(double work, be_estimate time);

/* A geometric mean in the making; a zeroed one is empty. Its interval runs from the mean of the
 * lows to that of the highs, which holds even if the estimates all err together. */
typedef struct {
    be_estimate logarithms;
    size_t count;
} be_mean;

/* Passes over an estimate without a value. */
void be_mean_add(be_mean *mean, be_estimate estimate);
be_estimate be_mean_of(be_mean mean);

typedef struct {
    be_estimate time; /* the median of the trials' medians */
    size_t samples, trials;
    /* On the logarithmic scale: the standard deviation of the trials' medians, and the typical
     * reach of one trial's own interval. */
    double drift, scatter;
} be_phase_time;

/* One phase of one case, whose samples are in order of trial. */
be_phase_time be_estimate_phase(const be_sample *samples, size_t count, be_phase phase);

/* What remains of each round trip without its copies, which is one call and the wait for it. */
be_estimate be_estimate_between_copies(const be_sample *samples, size_t count);

enum { BE_MOST_TRIALS_ADVISED = 100 };

/* About how many trials would bring the interval of a ratio within `room` of its value, on the
 * logarithmic scale; above BE_MOST_TRIALS_ADVISED if that many would not. `sides` has two times for
 * each of `ratios`, of which the geometric mean is meant. */
size_t be_trials_to_narrow(const be_phase_time *sides, size_t ratios, double room);

/* The 97.5% point of Student's t. */
double be_student_t(size_t degrees);

#endif
