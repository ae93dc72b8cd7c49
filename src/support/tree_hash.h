/* The hash of a file, or of a folder with all that is in it. */
#ifndef BE_SUPPORT_TREE_HASH_H
#define BE_SUPPORT_TREE_HASH_H

#include "support/file.h"

bool be_is_folder(const char *path);

/* Names count, from `path` down, and links are followed. A file's hash is that of its bytes. */
be_status be_hash_tree(const char *path, uint64_t *hash);

#endif
