/* gcc turns each target region into a call of this function, which has no public header. */
#ifndef BE_WORKER_GOMP_H
#define BE_WORKER_GOMP_H

#include <stddef.h>

typedef void be_region_starter(int device, void (*body)(void *), size_t count, void **addresses,
                               size_t *sizes, unsigned short *kinds, unsigned flags, void **depend,
                               void **arguments);

be_region_starter GOMP_target_ext;

#endif
