/* Where the program's other parts are. A build folder is laid out like an installation. */
#ifndef BE_SUPPORT_INSTALLATION_H
#define BE_SUPPORT_INSTALLATION_H

#include "support/memory.h"

/* The absolute path of `path` under the folder that holds our bin/. */
const char *be_installed(be_arena *arena, const char *path);

#endif
