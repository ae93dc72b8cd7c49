/* The names of charges and marks, and a case's time under a charge. */
#include "analysis/measured.h"

#include <math.h>
#include <string.h>

const char *const be_charge_names[BE_CHARGE_COUNT] = {
    "one call and its wait", "kernel alone", "with pinned transfers", "with pageable transfers",
    "with staged transfers"};
const char *const be_charge_transfers[BE_CHARGE_COUNT] = {"", "", "pinned", "pageable", "staged"};

const be_mark_info be_marks[BE_MARK_COUNT] = {
    {"imprecise", "the interval is wider than the precision asked for, or there is none"},
    {"one_trial", "the interval leaves out the variation between trials"},
    {"near_floor", "an empty launch takes at least half as long"},
    {"in_cache", "the operands fit the last-level cache, and it was warm"},
    {"above_roofline", "over 5% faster than the measured memory and arithmetic ceilings allow"},
    {"throttled", "the GPU slowed its clock during some samples"},
    {"own_copies", "the time includes the copies that the code makes itself"},
    {"imprecise_total",
     "the total's interval is wider than the precision asked for, or there is none"},
    {"tolerance", "verified with the tolerance that the sweep sets, not with the usual bound"},
    {"large_error", "the result passed, but has lost over half the digits of its precision"},
    {"threads_seen", "the number of threads that worked is not the number that it was given"},
    {"shared_card", "another process was using the GPU during some trial"},
    {"disturbed", "other work slowed the CPU during some trial"},
    {"setup_uploads", "its set-up copies data to the GPU, which the total leaves out"},
    {"too_uncertain",
     "the interval of a speedup spans a factor of 4, so that speedup is not given"},
    {"implausible", "at this size or another, it is over 4 times as fast as its roofline allows"},
    {"impossible", "at this size or another, no hardware could move the data in the time taken"},
    {"wrong_elsewhere", "the same code with the same parameters is wrong in another case"},
};

bool be_has_copies(be_charge charge) {
    return charge >= BE_WITH_PINNED;
}

be_charge be_charge_of(const char *transfers) {
    be_charge charge = BE_CHARGE_COUNT - 1;
    while (charge > BE_KERNEL_ALONE && strcmp(be_charge_transfers[charge], transfers) != 0) {
        charge--;
    }
    return charge;
}

be_estimate be_charged_time(const be_measured *entry, be_charge charge) {
    if (!be_has_copies(charge)) {
        return charge == BE_ONE_CALL ? entry->latency : entry->time;
    }
    const bool applies = strcmp(entry->record->transfers, be_charge_transfers[charge]) == 0;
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

uint32_t be_threads_used(const be_record *record) {
    return record->threads_seen > 0 ? record->threads_seen : record->threads;
}
