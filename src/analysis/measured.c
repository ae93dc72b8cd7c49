/* The names of charges and marks, and a case's time under a charge. */
#include "analysis/measured.h"

#include <math.h>
#include <string.h>

static const char *const charge_names[BE_CHARGE_COUNT] = {
    "one call and its wait",   "kernel alone",          "with pinned transfers",
    "with pageable transfers", "with staged transfers", "whole process"};
const char *const be_charge_transfers[BE_CHARGE_COUNT] = {"",         "",       "pinned",
                                                          "pageable", "staged", "process"};

const be_mark_info be_marks[BE_MARK_COUNT] = {
    [BE_MARK_IMPRECISE] = {"imprecise",
                           "the interval is wider than the precision asked for, or there is none",
                           "Half of its width is held against `timing.precision`."},
    [BE_MARK_ONE_TRIAL] = {"one_trial", "the interval leaves out the variation between trials",
                           NULL},
    [BE_MARK_NEAR_FLOOR] = {"near_floor", "an empty launch takes at least half as long", NULL},
    [BE_MARK_IN_CACHE] = {"in_cache", "the operands fit the last-level cache, and it was warm",
                          NULL},
    [BE_MARK_ABOVE_ROOFLINE] =
        {"above_roofline", "over 5% faster than the measured memory and arithmetic ceilings allow",
         "That is natural with `in_cache`, and suspect without."},
    [BE_MARK_THROTTLED] = {"throttled", "the GPU slowed its clock during some samples",
                           "A loss of under 2% does not count."},
    [BE_MARK_OWN_COPIES] = {"own_copies", "the time includes the copies that the code makes itself",
                            NULL},
    [BE_MARK_IMPRECISE_TOTAL] =
        {"imprecise_total",
         "the total's interval is wider than the precision asked for, or there is none",
         "A table without marks puts a `*` after each number made from it."},
    [BE_MARK_TOLERANCE] =
        {"tolerance", "verified with the tolerance that the sweep sets, not with the usual bound",
         NULL},
    [BE_MARK_LARGE_ERROR] =
        {"large_error", "the result passed, but has lost over half the digits of its precision",
         "Its error is above the square root of the unit roundoff, such as 2.4e-4 for fp32."},
    [BE_MARK_THREADS_SEEN] =
        {"threads_seen", "the number of threads that worked is not the number that it was given",
         NULL},
    [BE_MARK_SHARED_CARD] = {"shared_card", "another process was using the GPU during some trial",
                             NULL},
    [BE_MARK_DISTURBED] = {"disturbed", "other work slowed the CPU during a trial that is kept",
                           NULL},
    [BE_MARK_SETUP_UPLOADS] = {"setup_uploads",
                               "its set-up copies data to the GPU, which the total leaves out",
                               "A set-up that was not traced may do so too. Under 0.01% of the "
                               "operands does not count. Tables put a `+` after each number "
                               "with transfers."},
    [BE_MARK_TOO_UNCERTAIN] =
        {"too_uncertain",
         "the interval of a speedup spans a factor of 4, so that speedup is not given", NULL},
    [BE_MARK_IMPLAUSIBLE] =
        {"implausible",
         "at this size or another, it is over 4 times as fast as its roofline allows", NULL},
    [BE_MARK_IMPOSSIBLE] =
        {"impossible", "at this size or another, no hardware could move the data in the time taken",
         NULL},
    [BE_MARK_WRONG_ELSEWHERE] = {"wrong_elsewhere",
                                 "the same code with the same parameters is wrong in another case",
                                 NULL},
    [BE_MARK_UNVERIFIED] = {"unverified", "only the program's exit status was checked", NULL},
    [BE_MARK_COARSE_TIMER] =
        {"coarse_timer",
         "the program prints too few digits of its time for the precision asked for", NULL},
    [BE_MARK_TIMER_OVER_WALL] = {"timer_over_wall",
                                 "the program's own timer reads more than its whole process took",
                                 "Its `unit` is wrong, or it adds up its threads' times."},
    [BE_MARK_HIDDEN_COPY] = {"hidden_copy",
                             "its calls read a copy of some inputs whose size is not known, so the "
                             "total uploads those inputs",
                             "Tables put a `+` after each number with transfers."},
    [BE_MARK_RESTS_ON_SETUP] = {"rests_on_setup",
                                "its lead takes more than one call to repay its set-up",
                                "`setup_calls` says how many."},
};

const char *be_charge_name(const be_record *record, be_charge charge) {
    if (charge == BE_KERNEL_ALONE && be_is_program(record)) {
        return be_has_own_timer(record) ? "own timer" : charge_names[BE_WHOLE_PROCESS];
    }
    return charge_names[charge];
}

bool be_has_copies(be_charge charge) {
    return charge >= BE_WITH_PINNED;
}

be_charge be_charge_of(const char *transfers) {
    be_charge charge = BE_WITH_STAGED;
    while (charge > BE_KERNEL_ALONE && strcmp(be_charge_transfers[charge], transfers) != 0) {
        charge--;
    }
    return charge;
}

be_estimate be_charged_time(const be_measured *entry, be_charge charge) {
    if (!be_has_copies(charge)) {
        return charge == BE_ONE_CALL ? entry->latency : entry->time;
    }
    const bool applies = charge == BE_WHOLE_PROCESS
                             ? be_has_own_timer(entry->record)
                             : strcmp(entry->record->transfers, be_charge_transfers[charge]) == 0;
    return applies ? entry->total : be_no_estimate();
}

be_estimate be_charged_speedup(const be_measured *entry, be_charge charge) {
    if (!be_has_copies(charge)) {
        return charge == BE_ONE_CALL ? entry->speedup_latency : entry->speedup;
    }
    return entry->speedup_total;
}

static bool has_time(const be_measured *entry, be_charge charge) {
    return entry != NULL && be_has_value(be_charged_time(entry, charge));
}

const be_measured *be_faster(const be_measured *a, const be_measured *b, be_charge charge) {
    if (!has_time(b, charge)) {
        return has_time(a, charge) ? a : NULL;
    }
    if (!has_time(a, charge)) {
        return b;
    }
    if (a->marks[BE_MARK_IMPLAUSIBLE] != b->marks[BE_MARK_IMPLAUSIBLE]) {
        return a->marks[BE_MARK_IMPLAUSIBLE] ? b : a;
    }
    return be_charged_time(b, charge).value < be_charged_time(a, charge).value ? b : a;
}

const be_measured *be_fastest_named(const be_group *group, const char *variant, const char *params,
                                    be_charge charge) {
    const be_measured *fastest = NULL;
    for (size_t i = 0; i < group->count; i++) {
        const be_record *record = group->entries[i]->record;
        if (strcmp(record->variant, variant) == 0 &&
            (params == NULL || strcmp(record->params, params) == 0)) {
            fastest = be_faster(fastest, group->entries[i], charge);
        }
    }
    return fastest;
}

uint32_t be_threads_used(const be_record *record) {
    return record->threads_seen > 0 ? record->threads_seen : record->threads;
}
