/* The profiler on CPU code, from plain C. It needs no CUDA. */
#include <breakeven.h>
#include <string.h>

int main(void) {
    static char from[1 << 20];
    static char to[1 << 20];
    be_profiler *profiler = NULL;
    be_timing time;
    BE_CHECK(be_profiler_create(&profiler, be_host_device(), NULL));
    while (be_profiler_next(profiler)) {
        memcpy(to, from, sizeof to);
        __asm__ volatile("" : : "r"(to), "r"(from) : "memory"); /* or the copy would be left out */
    }
    BE_CHECK(be_profiler_result(profiler, &time));
    printf("copying 1 MiB takes %.1f us (%.1f to %.1f)\n", 1e6 * time.median_s, 1e6 * time.low_s,
           1e6 * time.high_s);
    be_profiler_destroy(profiler);
    return 0;
}
