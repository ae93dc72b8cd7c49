/* Finds the user's functions among the parts, and compiles the parts with their wrappers. */
#ifndef BE_COMPILE_CALLS_H
#define BE_COMPILE_CALLS_H

#include "compile/wrapper.h"

typedef struct {
    be_wrapped items[4]; /* entry, setup, reset, teardown */
    size_t count;
    bool has_prototypes; /* Fortran's have been asked for */
    be_part *stand_in;   /* declares what Fortran or an object defines; may be NULL */
} be_calls;

/* `tiled` of `ns::tiled<16>`. */
const char *be_bare_name(be_arena *arena, const char *function);

/* The part in C, C++ or CUDA that declares it; NULL if there is none. */
be_part *be_part_declaring(be_recipe *recipe, const char *function);

/* Does nothing for a function that is "". BE_WRONG if no file has it. */
be_status be_add_call(be_recipe *recipe, be_calls *calls, const char *role, const char *function);

/* Compiles a part, with the wrappers that it is to have. */
be_status be_compile_part(be_recipe *recipe, be_calls *calls, be_part *part, const char *object);

#endif
