/* Threads that work beside their caller. A new thread inherits its creator's CPUs, and OpenMP may
 * have bound that to one; these get all that the process was started on. */
#ifndef BE_LIB_HELPERS_H
#define BE_LIB_HELPERS_H

#include <pthread.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

size_t be_helper_cpu_count(void);
bool be_start_helper(pthread_t *thread, void *(*work)(void *), void *argument);

#ifdef __cplusplus
}
#endif

#endif
