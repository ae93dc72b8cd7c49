/* A trace is a line of totals, and then a line for each activity with tabs between its fields. */
#include "model/activity.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/text.h"

const char *const be_activity_kind_names[BE_ACTIVITY_KINDS] = {"kernel", "copy_in", "copy_out",
                                                               "copy", "fill"};

enum { KIND, START, SECONDS, NAME, GRID, BLOCK, REGISTERS, BYTES, FIELDS };

const char *be_kernel_name(be_arena *arena, const char *declaration) {
    const char *text = be_replaced(arena, declaration, "(anonymous namespace)::", "");
    const char *start = text;
    const char *end = text;
    for (int depth = 0; *end != '\0' && (depth > 0 || *end != '('); end++) {
        depth += (*end == '<') - (*end == '>');
        start = depth == 0 && (*end == ' ' || *end == ':') ? end + 1 : start;
    }
    const size_t length = (size_t)(end - start);
    return be_one_line(length <= BE_LONGEST_KERNEL_NAME
                           ? be_arena_copy(arena, start, length)
                           : be_arena_format(arena, "%.*s...", BE_LONGEST_KERNEL_NAME - 3, start));
}

static int by_start(const void *left, const void *right) {
    return BE_ORDER(((const be_timed_activity *)left)->start_ns,
                    ((const be_timed_activity *)right)->start_ns);
}

void be_sort_by_start(be_timed_activities *activities) {
    be_sort(activities->items, activities->count, sizeof *activities->items, by_start);
}

bool be_is_whole(const be_timed_activities *activities) {
    bool whole = true;
    for (size_t i = 0; i < activities->count; i++) {
        const be_timed_activity *activity = &activities->items[i];
        whole &= activity->start_ns > 0 && activity->end_ns >= activity->start_ns;
    }
    return whole;
}

bool be_crosses_bus(be_activity_kind kind) {
    return kind == BE_ACTIVITY_COPY_IN || kind == BE_ACTIVITY_COPY_OUT;
}

double be_busy_s(const be_timed_activities *sorted, be_activity_kind like) {
    uint64_t busy_ns = 0;
    uint64_t reached_ns = 0;
    for (size_t i = 0; i < sorted->count; i++) {
        const be_timed_activity *activity = &sorted->items[i];
        const bool counts =
            be_crosses_bus(like) ? activity->kind == like : !be_crosses_bus(activity->kind);
        if (counts && activity->end_ns > reached_ns) {
            busy_ns += activity->end_ns -
                       (activity->start_ns > reached_ns ? activity->start_ns : reached_ns);
            reached_ns = activity->end_ns;
        }
    }
    return 1e-9 * (double)busy_ns;
}

static const char *shape_text(be_arena *arena, const be_timed_activity *seen,
                              const uint32_t *sides) {
    return seen->kind == BE_ACTIVITY_KERNEL
               ? be_arena_format(arena, "%ux%ux%u", sides[0], sides[1], sides[2])
               : "";
}

be_trace_of_call be_trace_of(be_arena *arena, const be_timed_activities *sorted,
                             char *(*name_of)(const char *symbol)) {
    be_trace_of_call trace = {.device_s = be_busy_s(sorted, BE_ACTIVITY_KERNEL),
                              .setup_upload_bytes = NAN};
    for (size_t i = 0; i < sorted->count; i++) {
        const be_timed_activity *seen = &sorted->items[i];
        trace.launches += seen->kind == BE_ACTIVITY_KERNEL;
        if (i >= BE_MOST_ACTIVITIES) {
            continue;
        }
        char *name = name_of != NULL ? name_of(seen->symbol) : NULL;
        BE_PUSH(
            trace.activities,
            (be_activity){.kind = seen->kind,
                          .name = be_kernel_name(arena, name != NULL ? name : seen->symbol),
                          .start_s = 1e-9 * (double)(seen->start_ns - sorted->items[0].start_ns),
                          .seconds = 1e-9 * (double)(seen->end_ns - seen->start_ns),
                          .grid = shape_text(arena, seen, seen->grid),
                          .block = shape_text(arena, seen, seen->block),
                          .registers = seen->registers,
                          .bytes = seen->bytes});
        free(name);
    }
    return trace;
}

void be_write_trace(FILE *text, const be_trace_of_call *trace) {
    fprintf(text, "%.9g\t%u\t%.0f\n", trace->device_s, trace->launches, trace->setup_upload_bytes);
    for (size_t i = 0; i < trace->activities.count; i++) {
        const be_activity *activity = &trace->activities.items[i];
        fprintf(text, "%s\t%.9g\t%.9g\t%s\t%s\t%s\t%u\t%llu\n",
                be_activity_kind_names[activity->kind], activity->start_s, activity->seconds,
                activity->name, activity->grid, activity->block, activity->registers,
                (unsigned long long)activity->bytes);
    }
}

static size_t split_fields(char *line, char **fields) {
    size_t count = 0;
    while (line != NULL && count < FIELDS) {
        fields[count++] = strsep(&line, "\t");
    }
    return count;
}

be_trace_of_call be_read_trace(be_arena *arena, const char *text) {
    be_trace_of_call trace = {.device_s = NAN, .setup_upload_bytes = NAN};
    char *rest = be_arena_text(arena, text);
    char *fields[FIELDS];
    if (split_fields(strsep(&rest, "\n"), fields) == 3) {
        trace.device_s = strtod(fields[0], NULL);
        trace.launches = (uint32_t)strtoul(fields[1], NULL, 10);
        trace.setup_upload_bytes = strtod(fields[2], NULL);
    }
    while (rest != NULL && split_fields(strsep(&rest, "\n"), fields) == FIELDS) {
        const size_t kind = be_find_name(fields[KIND], be_activity_kind_names, BE_ACTIVITY_KINDS);
        if (kind < BE_ACTIVITY_KINDS) {
            BE_PUSH(trace.activities,
                    (be_activity){.kind = (be_activity_kind)kind,
                                  .start_s = strtod(fields[START], NULL),
                                  .seconds = strtod(fields[SECONDS], NULL),
                                  .name = fields[NAME],
                                  .grid = fields[GRID],
                                  .block = fields[BLOCK],
                                  .registers = (uint32_t)strtoul(fields[REGISTERS], NULL, 10),
                                  .bytes = strtoull(fields[BYTES], NULL, 10)});
        }
    }
    return trace;
}
