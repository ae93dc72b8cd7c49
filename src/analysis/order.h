/* Pieces of sort orders, and the runs of equal items that sorting leaves. */
#ifndef BE_ANALYSIS_ORDER_H
#define BE_ANALYSIS_ORDER_H

#include "analysis/measured.h"

/* The first of some comparisons that is not a tie. */
#define BE_FIRST_OF(...)                                                                           \
    be_first_of((const int[]){__VA_ARGS__}, sizeof((const int[]){__VA_ARGS__}) / sizeof(int))

int be_first_of(const int *orders, size_t count);

/* 0 for two cases of one scope, which may be in different files. */
int be_scope_order(const be_record *a, const be_record *b);

typedef int be_entry_order(const be_measured *a, const be_measured *b);

/* Ties keep the sweep's order. */
void be_sort_entries(be_measured **entries, size_t count, be_entry_order *order);

/* All of an analysis's. */
be_entries be_entries_of(be_arena *arena, const be_analysis *analysis);

typedef struct {
    be_entries *items;
    size_t count;
} be_runs;

/* A sorted copy of the entries, split where they do not tie. */
be_runs be_runs_of(be_arena *arena, be_entries entries, be_entry_order *order);

int be_by_variant_name(const be_measured *a, const be_measured *b);

#endif
