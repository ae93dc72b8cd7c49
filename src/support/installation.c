/* Finds the installation from the running program. */
#include "support/installation.h"

#include <limits.h>
#include <unistd.h>

#include "support/file.h"

const char *be_installed(be_arena *arena, const char *path) {
    char self[PATH_MAX] = "";
    const char *bin =
        readlink("/proc/self/exe", self, sizeof self - 1) > 0 ? be_path_folder(arena, self) : ".";
    return be_path_join(arena, be_path_folder(arena, bin), path);
}
