/* The machines that a file's cases ran on, and the limits that they set on a case. */
#ifndef BE_ANALYSIS_MACHINE_H
#define BE_ANALYSIS_MACHINE_H

#include "model/results.h"

/* The environment of one part of a file. */
typedef struct {
    uint32_t part;
    be_facts facts;
} be_machine;

typedef struct {
    const be_machine *items; /* in order of part; at least one, which may have no facts */
    size_t count;
} be_machines;

be_machines be_machines_of(be_arena *arena, const be_facts *environment);

/* One without facts if the part has none. */
const be_machine *be_machine_of_part(const be_machines *machines, uint32_t part);

/* "" if absent. */
const char *be_machine_text(const be_machine *machine, const char *key);
/* NAN unless it is a positive, finite number. */
double be_machine_number(const be_machine *machine, const char *key);

bool be_agree_in(const be_machine *a, const be_machine *b, const char *key);
/* Whether the processor, its threads, the card and the name agree, as far as both have them. */
bool be_same_hardware(const be_machine *a, const be_machine *b);

/* Whether the case's variant was compiled from a user's source. Format 1 does not say. */
bool be_is_own_code(const be_machine *machine, const be_record *record);

/* Of the last level, on the case's device. */
double be_last_cache_bytes(const be_machine *machine, const be_record *record);

bool be_on_gpu(const be_record *record);
/* Whether its operands need copies that are no part of the time of its call. */
bool be_leaves_out_copies(const be_record *record);
/* Whether it says so. Code in FP64 may use them without a word. */
bool be_uses_tensor_cores(const be_record *record);
/* A whole program, whose total is its wall time; and one whose time is its own timer's. */
bool be_is_program(const be_record *record);
bool be_has_own_timer(const be_record *record);

/* The measured limits of the memory and the arithmetic units that a case uses; NAN if unknown, as
 * integer rates are. */
typedef struct {
    double bytes_per_s, flops_per_s;
} be_roof;

be_roof be_roof_of(const be_machine *machine, const be_record *record);

/* The least time that its roof allows the case. NAN if an unknown limit could be the bound, or if
 * the case's time includes copies. */
double be_roof_time_s(const be_machine *machine, const be_record *record);

#endif
