/* The launches and copies of one call on the GPU, and their form as text from a worker. */
#ifndef BE_MODEL_ACTIVITY_H
#define BE_MODEL_ACTIVITY_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "support/memory.h"

enum { BE_MOST_ACTIVITIES = 200, BE_LONGEST_KERNEL_NAME = 80 };

typedef enum {
    BE_ACTIVITY_KERNEL,
    BE_ACTIVITY_COPY_IN,
    BE_ACTIVITY_COPY_OUT,
    BE_ACTIVITY_COPY, /* within the device */
    BE_ACTIVITY_FILL,
    BE_ACTIVITY_KINDS,
    /* Of memory on the card. These are traced only in whole programs, and never stored. */
    BE_ACTIVITY_ALLOCATION,
    BE_ACTIVITY_RELEASE
} be_activity_kind;

extern const char *const be_activity_kind_names[BE_ACTIVITY_KINDS];

typedef struct {
    uint32_t row; /* of its case */
    be_activity_kind kind;
    double start_s; /* after the call's first activity began */
    double seconds;
    const char *name, *grid, *block; /* these and the registers for a kernel; otherwise "" and 0 */
    uint32_t registers;
    uint64_t bytes; /* of a copy or a fill */
} be_activity;

typedef BE_LIST(be_activity) be_activities;

typedef struct {
    /* In which the card ran kernels, or filled or copied its own memory; NAN if records were lost.
     */
    double device_s;
    uint32_t launches;
    double setup_upload_bytes; /* what the variant's set-up copies in; NAN if not known */
    be_activities activities;  /* the first ones, in order */
} be_trace_of_call;

bool be_crosses_bus(be_activity_kind kind);

/* As a tracer gives it. */
typedef struct {
    be_activity_kind kind;
    uint64_t start_ns, end_ns;
    const char *symbol; /* these four for a kernel */
    uint32_t grid[3], block[3], registers;
    uint64_t bytes;
} be_timed_activity;

typedef BE_LIST(be_timed_activity) be_timed_activities;

void be_sort_by_start(be_timed_activities *activities);
/* A tracer gives an activity without times for any that it has lost. */
bool be_is_whole(const be_timed_activities *activities);
/* The time with copies in, with copies out, or for any other kind with work within the card.
 * Activities may overlap, and such time counts once. */
double be_busy_s(const be_timed_activities *sorted, be_activity_kind like);
/* `name_of` makes a declaration of a symbol, in new memory; NULL if that has been done. The caller
 * frees the activities. */
be_trace_of_call be_trace_of(be_arena *arena, const be_timed_activities *sorted,
                             char *(*name_of)(const char *symbol));

/* `sum<float>` of `void ns::sum<float>(float*, int)`, cut to the longest length. */
const char *be_kernel_name(be_arena *arena, const char *declaration);

void be_write_trace(FILE *text, const be_trace_of_call *trace);
/* Leaves out what it cannot read. The caller frees the activities; their text goes to the arena. */
be_trace_of_call be_read_trace(be_arena *arena, const char *text);

#endif
