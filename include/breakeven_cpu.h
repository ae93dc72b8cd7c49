/* What Linux says of the processor's cores and caches. The harness and the tuned CPU variants both
 * read it here. It needs no library. */
#ifndef BREAKEVEN_CPU_H
#define BREAKEVEN_CPU_H

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { BE_CPU_TEXT_BYTES = 4096 };

/* The line in one of a CPU's files, such as "cpu_capacity"; "" if there is none. `root` is put
 * before /sys, and is "" outside tests. */
static inline char *be_cpu_text(const char *root, size_t cpu, const char *name,
                                char text[BE_CPU_TEXT_BYTES]) {
    snprintf(text, BE_CPU_TEXT_BYTES, "%s/sys/devices/system/cpu/cpu%zu/%s", root, cpu, name);
    FILE *file = fopen(text, "re");
    if (file == NULL || fgets(text, BE_CPU_TEXT_BYTES, file) == NULL) {
        text[0] = '\0';
    }
    if (file != NULL) {
        fclose(file);
    }
    return text;
}

typedef struct {
    size_t size_bytes;
    size_t first_cpu, cpu_count; /* of those that share it */
} be_cpu_cache;

/* Linux numbers a CPU's caches from the core outwards; L2 is 2, and L3 is 3. Zeros if there is no
 * such cache. sysconf will not do: on AMD processors it reports the sum over the socket, also in a
 * virtual machine that can reach only one of those caches. */
static inline be_cpu_cache be_read_cpu_cache(const char *root, size_t cpu, int index) {
    be_cpu_cache cache = {0, 0, 0};
    char name[64];
    char text[BE_CPU_TEXT_BYTES];
    snprintf(name, sizeof name, "cache/index%d/shared_cpu_list", index);
    char *at = be_cpu_text(root, cpu, name, text);
    cache.first_cpu = strtoul(text, NULL, 10);
    for (; *at >= '0' && *at <= '9'; at += *at == ',') { /* 0-7,16,64-71 */
        const size_t first = strtoul(at, &at, 10);
        cache.cpu_count += 1 + (*at == '-' ? strtoul(at + 1, &at, 10) - first : 0);
    }
    if (cache.cpu_count > 0) {
        snprintf(name, sizeof name, "cache/index%d/size", index);
        cache.size_bytes = 1024 * strtoul(be_cpu_text(root, cpu, name, text), NULL, 10);
    }
    return cache;
}

typedef struct {
    size_t l2_bytes, l3_bytes; /* of one; 0 if unknown */
    size_t l3_count;
} be_caches;

/* Of the whole machine, whose CPUs are taken to be like the first. The processor itself tells of
 * L2, so that is known even in a sandbox without /sys. */
static inline be_caches be_read_caches(void) {
    be_caches caches = {0, 0, 0};
#ifdef _SC_LEVEL2_CACHE_SIZE
    const long l2_bytes = sysconf(_SC_LEVEL2_CACHE_SIZE);
    caches.l2_bytes = l2_bytes > 0 ? (size_t)l2_bytes : 0;
#endif
    const be_cpu_cache l3 = be_read_cpu_cache("", 0, 3);
    if (l3.cpu_count > 0) {
        caches.l3_bytes = l3.size_bytes;
        caches.l3_count = ((size_t)sysconf(_SC_NPROCESSORS_ONLN) + l3.cpu_count - 1) / l3.cpu_count;
    }
    return caches;
}

#endif
