/* Hashes files and folders. */
#include "support/tree_hash.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "support/hash.h"

bool be_is_folder(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

static be_status hash_file(const char *path, uint64_t *hash) {
    be_bytes contents = {0};
    BE_TRY(be_file_map(path, SIZE_MAX / 2, &contents));
    *hash = be_hash(0, contents.bytes, contents.size);
    be_file_unmap(contents);
    return BE_OK;
}

/* A sum, so the order of the listing does not matter. A loop of links ends with the system's error.
 */
be_status be_hash_tree(const char *path, uint64_t *hash) {
    if (!be_is_folder(path)) {
        return hash_file(path, hash);
    }
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return be_fail(BE_INVALID, "cannot read %s: %s", path, strerror(errno));
    }
    be_arena arena = {0};
    be_status status = BE_OK;
    *hash = 1;
    for (const struct dirent *item; status == BE_OK && (item = readdir(folder)) != NULL;) {
        if (strcmp(item->d_name, ".") != 0 && strcmp(item->d_name, "..") != 0) {
            uint64_t inner = 0;
            status = be_hash_tree(be_path_join(&arena, path, item->d_name), &inner);
            *hash += be_hash_text(inner, item->d_name);
        }
    }
    closedir(folder);
    be_arena_free(&arena);
    return status;
}
