/* Gives variants their colours and markers, as places in the arrays of plots/templates/style.gp. */
#include "report/figures/pens.h"

#include <string.h>

/* HASHED_COLOURS is a prime, so names that differ in one character never share a colour. */
enum { CHOSEN_COLOURS = 18, HASHED_COLOURS = 103, HASH_BASE = 55 };
/* From a filled marker, this many places lead to the hollow one; repeated, they reach all. */
enum { TO_HOLLOW = 5 };

/* Plain code has the hollow marker and a lighter shade of its tuned kin. Libraries that never meet
 * in one workload share a colour. */
static const struct {
    const char *variant;
    size_t colour, marker;
} built_ins[] = {
    {"serial", 10, 10},
    {"openmp", 5, 6},
    {"openmp_tuned", 1, 1},
    {"openblas", 3, 3},
    {"fftw", 3, 3},
    {"gnu_parallel", 3, 3},
    {"mkl", 7, 8},
    {"openmp_target", 9, 7},
    {"openmp_target_clang", 11, 11},
    {"openmp_target_tuned", 2, 2},
    {"cuda_naive", 6, 5},
    {"cuda", 8, 9},
    {"cuda_tiled", 14, 9},
    {"cuda_grid_stride", 15, 12},
    {"cuda_tuned", 0, 0},
    {"cuda_pipelined", 12, 13},
    {"cuda_split", 13, 12},
    {"cublas", 4, 4},
    {"cub", 4, 4},
    {"cufft", 4, 4},
    {"cusparse", 4, 4},
    {"cublas_lt", 16, 9},
    {"cublas_tf32", 17, 8},
};

be_curve be_look_of(const char *variant) {
    for (size_t i = 0; i < BE_COUNT(built_ins); i++) {
        if (strcmp(built_ins[i].variant, variant) == 0) {
            return (be_curve){
                .label = variant, .colour = built_ins[i].colour, .marker = built_ins[i].marker};
        }
    }
    size_t hash = 0;
    for (const char *at = variant; *at != '\0'; at++) {
        hash = (hash * HASH_BASE + (unsigned char)*at) % HASHED_COLOURS;
    }
    return (be_curve){
        .label = variant, .colour = CHOSEN_COLOURS + hash, .marker = hash % TO_HOLLOW};
}

be_curve *be_looks_of(be_arena *arena, be_words variants) {
    be_curve *looks = be_arena_allocate(arena, variants.count, sizeof *looks);
    const be_curve *owners[BE_PENS] = {0};
    for (size_t i = 0; i < variants.count; i++) {
        looks[i] = be_look_of(variants.items[i]);
        owners[looks[i].marker] = owners[looks[i].marker] ? owners[looks[i].marker] : &looks[i];
    }
    /* Only now, so that a curve that must move displaces no other. */
    for (be_curve *look = looks; look < looks + variants.count; look++) {
        for (size_t tries = 0; tries < BE_PENS && owners[look->marker] != look; tries++) {
            look->marker = (look->marker + TO_HOLLOW) % BE_PENS;
            owners[look->marker] = owners[look->marker] ? owners[look->marker] : look;
        }
    }
    return looks;
}
