/* The kinds of figure. A sweep's `figures`, `plot --kind`, their help and the drawing all come from
 * this table. To add a kind, add its row, and define be_draw_NAME in report/figures/. */
#ifndef BE_MODEL_FIGURE_KINDS_H
#define BE_MODEL_FIGURE_KINDS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name;
    const char *help;
    const char *needs;     /* what results must hold for it to be drawn */
    bool spans_workloads;  /* it is about all files together, so no one sweep can choose it */
    bool spans_machines;   /* of those, one that is also drawn unasked for one workload */
    bool drops_own_copies; /* it has nothing to show of code that makes its own copies */
    bool shows_threads;    /* it sets cases side by side by their threads */
    bool shows_speedups;
    bool needs_order; /* of the sizes; for many unordered ones, `shapes` takes its place */
    bool has_panels;  /* so that it has room for few curves */
    size_t most_rows; /* in one figure; 0 if each variant needs a marker of its own */
} be_figure_kind;

/* ROW(name, help, the other members), in the order in which they are drawn. */
#define BE_FIGURE_KINDS(ROW)                                                                       \
    ROW(overview, "each workload's speedups, and one roofline for all",                            \
        .needs = "a GPU and a CPU variant, or `serial` and another, at one size",                  \
        .spans_workloads = true)                                                                   \
    ROW(reuse, "each workload's speedup by the number of calls for each copy in and out",          \
        .needs = "CPU code and a GPU case with `transfers`; or whole programs on both, with "      \
                 "their own timers",                                                               \
        .spans_workloads = true)                                                                   \
    ROW(models, "workloads by variants, as shares of the fastest, with a panel for each machine",  \
        .needs = "two variants of one workload", .spans_workloads = true, .spans_machines = true)  \
    ROW(speedup, "speedup by size, with and without transfers, and the break-even",                \
        .needs = "a baseline and another variant at one size", .shows_speedups = true,             \
        .needs_order = true, .has_panels = true)                                                   \
    ROW(shapes, "speedups over a library or the baseline at many shapes, the worst first",         \
        .needs = "a library or a baseline, and another variant, at two sizes")                     \
    ROW(time, "the time of one call by size, with and without transfers",                          \
        .needs = "a case with a time", .needs_order = true, .has_panels = true)                    \
    ROW(throughput, "the rate by size", .needs = "a count of FLOPs or bytes", .needs_order = true) \
    ROW(ladder, "every variant's rate at one size, slowest first",                                 \
        .needs = "two variants at one size", .shows_speedups = true, .needs_order = true,          \
        .most_rows = 30)                                                                           \
    ROW(energy, "the GPU's joules for one call at one size",                                       \
        .needs = "a GPU case that was measured with `energy: true`", .most_rows = 30)              \
    ROW(blocks, "a heat map of two swept parameters, or of one by size",                           \
        .needs = "a swept parameter other than threads", .shows_threads = true)                    \
    ROW(threads, "thread scaling and parallel efficiency, at up to four sizes",                    \
        .needs = "two thread counts at one size", .drops_own_copies = true, .shows_threads = true) \
    ROW(transfers, "the shares of copy in, kernel and copy out, by size",                          \
        .needs = "a GPU case with transfers that it does not make itself",                         \
        .drops_own_copies = true)                                                                  \
    ROW(roofline, "speed against FLOPs per byte, under the measured ceilings",                     \
        .needs = "a measured ceiling that bounds a case", .drops_own_copies = true,                \
        .needs_order = true)                                                                       \
    ROW(error, "speed against error at one size",                                                  \
        .needs = "two variants with an error above zero", .needs_order = true)

#define BE_FIGURE_KIND_ID(name, ...) BE_FIGURE_##name,
enum { BE_FIGURE_KINDS(BE_FIGURE_KIND_ID) BE_FIGURE_KIND_COUNT };

extern const be_figure_kind be_figure_kinds[BE_FIGURE_KIND_COUNT];

#endif
