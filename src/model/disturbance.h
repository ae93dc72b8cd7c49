/* Decides whether other work slowed a trial on the CPU, and whether to take it again. It reads no
 * clock and no file. */
#ifndef BE_MODEL_DISTURBANCE_H
#define BE_MODEL_DISTURBANCE_H

#include "support/load.h"
#include "support/probe.h"

/* What the kernel's counts say of some stretch of time. */
typedef struct {
    double span_s;
    double lost_s; /* the most that one thread or CPU is sure to have lost to others */
    /* They could hide more: they are missing, or our own threads may have caused the waiting. */
    bool is_in_doubt;
} be_loss;

/* Threads `beyond_quota` were asked for by the user, and hold each other up. */
be_loss be_loss_between(const be_load *before, const be_load *after, bool beyond_quota);

bool be_lost_too_much(double lost_s, double span_s);

/* `best_s` is the best seen on the same CPUs, or NAN, for which both are false. */
bool be_probe_is_slow(double probe_s, double best_s);
bool be_probe_is_near(double probe_s, double best_s);

/* The values of an outcome's `disturbed`. */
typedef enum {
    BE_UNDISTURBED,
    BE_SLOWED,     /* it had its CPUs, but they were slower than they can be */
    BE_INTERRUPTED /* and so slowed without limit, as threads wait for one that has no CPU */
} be_disturbance;

be_disturbance be_judge_machine(be_loss loss, be_probe probe, double best_probe_s);

/* For how long to probe where a brief look does not settle it, given the sweep's max_time. */
double be_long_probe_s(double max_time_s);

/* What the front end knows of the machine, and allows for one trial. */
typedef struct {
    double best_probe_s; /* or NAN */
    double spare_s;      /* that the run can still spend on takes that fail */
    double timeout_s;
} be_patience;

typedef struct {
    unsigned count; /* so far, all disturbed */
    double last_s;  /* that the latest took */
    double extra_s; /* spent since the first ended */
    double trial_s; /* since the trial began */
} be_takes;

/* How long to wait before another take; NAN if there is to be none. */
double be_pause_before_retake_s(be_patience patience, be_takes takes, double max_time_s);

/* The run's spare time at its start, and after a trial. */
extern const double BE_FIRST_SPARE_S;
double be_spare_after_s(double spare_s, double trial_s, bool stayed_disturbed);

#endif
