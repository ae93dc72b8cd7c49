/* Tells make what each built-in variant needs, as its own descriptor says. */
#include <string.h>

#include "model/catalog.h"

int main(void) {
    for (const be_builtin *variant = be_builtin_variants; variant->id != NULL; variant++) {
        const be_variant_info *info = &variant->descriptor->info;
        char id[256];
        snprintf(id, sizeof id, "%s/%s", info->workload, info->name);
        if (strcmp(id, variant->id) != 0) {
            fprintf(stderr,
                    "The variant %s calls itself %s: its folder is its workload, and its "
                    "file's name is its name.\n",
                    variant->id, id);
            return EXIT_FAILURE;
        }
        printf("%s.backend := %s\n", id, be_backends[info->backend].name);
        printf("%s.types := float%s\n", id, info->any_real ? " double" : "");
        printf("%s.libs := %s\n", id, info->libs != NULL ? info->libs : "");
        printf("%s.any_arch := %s\n", id, info->any_arch ? "yes" : "");
        printf("%s.arch := %s\n", id, info->arch != NULL ? info->arch : "");
    }
    return EXIT_SUCCESS;
}
