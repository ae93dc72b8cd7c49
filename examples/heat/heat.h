/* Heat spreads over a square plate of n x n cells, whose edges keep their temperature. */
#ifndef HEAT_H
#define HEAT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The next temperature of the inner cell at index i. */
#define NEXT_HEAT(plate, i, n)                                                                     \
    (0.2 *                                                                                         \
     ((plate)[i] + (plate)[(i)-1] + (plate)[(i) + 1] + (plate)[(i) - (n)] + (plate)[(i) + (n)]))

/* Each form has these two. `start` gets its device ready, before the clock starts. `solve` is given
 * two equal plates, and returns the one that has the result. */
void start(void);
double *solve(double *plate, double *spare, size_t n, size_t steps);

#ifdef __cplusplus
}
#endif

#endif
