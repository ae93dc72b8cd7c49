/* All that the front end knows of each back end. Its worker's code is in src/worker/backends/. */
#ifndef BE_MODEL_BACKENDS_H
#define BE_MODEL_BACKENDS_H

#include "breakeven_variant.h"

typedef enum { BE_OTHER_COMPILER, BE_GCC, BE_CLANG, BE_NVC } be_compiler_family;

enum { BE_MOST_PHRASES = 6 };

/* A subject and its details. Each names a fact in braces, or several to try as in {a|b}, and is
 * left out if that is missing. */
typedef const char *const be_sentence_form[BE_MOST_PHRASES];

typedef struct {
    const char *name; /* of its worker, and in results */
    bool is_gpu;
    bool is_cuda;    /* its code has blocks, may use tensor cores, and has a sanitizer */
    bool is_offload; /* its code is target regions, and its first call may compile them */
    /* Its threads are OpenMP's: they are set up before a process starts, and stay out of the
     * probe's way when they are ours. */
    bool has_openmp_threads;
    const char *thread_limit; /* the worker's fact that `max` means; NULL for all the CPUs */

    /* For a user's code. */
    be_compiler_family offloader; /* the compiler whose target regions it runs, if any */
    bool needs_library_paths;     /* those that this build was made with */
    const char *link_option;      /* this and the next may be NULL */
    const char *link_script;      /* in src/edge/ */

    /* Its words. */
    const char *title, *found; /* its line in `doctor`, with facts in braces */
    const char *optional;      /* "built without ..."; NULL if every build has it */
    const char *cases;         /* "... are skipped"; NULL to say nothing */
    /* For the methods: how its built-in variants were compiled, which for offload code follows
     * their names; and the library that they may use. */
    be_sentence_form compiled, library;
} be_backend_info;

extern const be_backend_info be_backends[BE_BACKEND_COUNT];

/* These two speak for their devices: they measure the ceilings, and run code that asks for no
 * other back end. Without the second, no other works on the GPU. */
extern const be_backend_id be_cpu_backend, be_gpu_backend;

/* What results name as the back end of a whole program, which needs none. */
extern const char be_command_backend[];

bool be_backend_is_gpu(be_backend_id backend);

/* The one that runs this family's target regions; for a family that has none, gcc's. */
be_backend_id be_backend_offloading(be_compiler_family family);

/* A row of zeros for a name that none has. */
const be_backend_info *be_backend_named(const char *name);

#endif
