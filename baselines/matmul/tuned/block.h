/* The work of one core on one block of B. */
#ifndef BE_MATMUL_TUNED_BLOCK_H
#define BE_MATMUL_TUNED_BLOCK_H

#include "micro_kernel.h"

/* C(m,n) = A(m,k) B(k,n) on pieces of larger matrices, or += if `accumulate`. */
typedef struct {
    size_t m, n, k;
    const float *a, *b;
    float *c;
    size_t a_stride;
    size_t b_stride; /* also that of C */
    bool accumulate;
} be_product;

/* Copies B into panels of the kernel's width, each contiguous, in the order that it reads them. */
void be_block_pack(const be_micro_kernel *kernel, const be_product *block, float *restrict packed);

/* Computes rows [first_row, end_row) of C from the packed B. */
void be_block_multiply(const be_micro_kernel *kernel, const be_product *block, const float *packed,
                       size_t first_row, size_t end_row);

#endif
