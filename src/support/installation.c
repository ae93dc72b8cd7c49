/* Finds the installation from the running program. */
#include "support/installation.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/file.h"
#include "support/machine.h"

const char *be_installed(be_arena *arena, const char *path) {
    char self[PATH_MAX] = "";
    const char *bin =
        readlink("/proc/self/exe", self, sizeof self - 1) > 0 ? be_path_folder(arena, self) : ".";
    return be_path_join(arena, be_path_folder(arena, bin), path);
}

const char *be_xdg_folder(be_arena *arena, const char *variable, const char *in_home) {
    const char *base = getenv(variable);
    const char *home = getenv("HOME");
    if (base == NULL || base[0] == '\0') {
        base = be_path_join(arena, home != NULL ? home : ".", in_home);
    }
    return be_path_absolute(arena, be_path_join(arena, base, "breakeven"));
}

const char *be_not_built_file(be_arena *arena) {
    return be_installed(arena, "libexec/breakeven/not-built");
}

const char *be_why_not_built(be_arena *arena, const char *part) {
    return be_system_value(arena, be_not_built_file(arena), be_arena_format(arena, "%s:", part));
}

const char *be_why_variant_not_built(be_arena *arena, const char *workload, const char *variant) {
    const char *reason = be_why_not_built(arena, workload);
    return reason[0] != '\0'
               ? reason
               : be_why_not_built(arena, be_arena_format(arena, "%s/%s", workload, variant));
}
