/* How this program and its workers were built. make generates the values. */
#ifndef BE_RUN_BUILD_INFO_H
#define BE_RUN_BUILD_INFO_H

typedef struct {
    const char *commit;
    const char *cc, *cflags;
    const char *nvcc, *nvcc_path, *nvccflags; /* "" without CUDA */
} be_build_info;

extern const be_build_info be_build;

#endif
