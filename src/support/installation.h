/* Where the program's other parts are. A build folder is laid out like an installation. */
#ifndef BE_SUPPORT_INSTALLATION_H
#define BE_SUPPORT_INSTALLATION_H

#include "support/memory.h"

/* The absolute path of `path` under the folder that holds our bin/. */
const char *be_installed(be_arena *arena, const char *path);

/* Ours within the folder that an XDG variable names, or else within `in_home`. */
const char *be_xdg_folder(be_arena *arena, const char *variable, const char *in_home);

/* make lists there what it did not build, in lines of `part: reason`. */
const char *be_not_built_file(be_arena *arena);

/* Its reason for a back end or a workload, or "" if that was built. */
const char *be_why_not_built(be_arena *arena, const char *part);

/* The same for a built-in variant, apart from its back end. */
const char *be_why_variant_not_built(be_arena *arena, const char *workload, const char *variant);

#endif
