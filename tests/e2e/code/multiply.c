/* Matrix multiplies, right and wrong in many ways. A sweep picks one with `entry`. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define ARGUMENTS const float *a, const float *b, float *c, size_t m, size_t n, size_t k
#define EACH_ELEMENT(rows, terms, term)                                                            \
    for (size_t i = 0; i < (rows); i++) {                                                          \
        for (size_t j = 0; j < n; j++) {                                                           \
            float sum = 0;                                                                         \
            for (size_t p = 0; p < (terms); p++) {                                                 \
                sum += (term);                                                                     \
            }                                                                                      \
            c[i * n + j] = sum;                                                                    \
        }                                                                                          \
    }

void forwards(ARGUMENTS) {
    EACH_ELEMENT(m, k, a[i * k + p] * b[p * n + j])
}

void backwards(ARGUMENTS) {
    EACH_ELEMENT(m, k, a[i * k + k - 1 - p] * b[(k - 1 - p) * n + j])
}

/* The worst order there is: the partial sums grow as large as they can before they cancel. */
static float sum_by_sign(const float *row, const float *column, size_t n, size_t k) {
    float sum = 0;
    for (int positive = 0; positive < 2; positive++) {
        for (size_t p = 0; p < k; p++) {
            const float term = row[p] * column[p * n];
            sum += (term > 0) == positive ? term : 0;
        }
    }
    return sum;
}

void by_sign(ARGUMENTS) {
    EACH_ELEMENT(m, 1, sum_by_sign(a + i * k, b + j, n, k))
}

static float pairwise_sum(const float *row, const float *column, size_t n, size_t k) {
    return k == 1 ? *row * *column
                  : pairwise_sum(row, column, n, k / 2) +
                        pairwise_sum(row + k / 2, column + k / 2 * n, n, k - k / 2);
}

void pairwise(ARGUMENTS) {
    EACH_ELEMENT(m, 1, pairwise_sum(a + i * k, b + j, n, k))
}

void no_last_row(ARGUMENTS) {
    EACH_ELEMENT(m - 1, k, a[i * k + p] * b[p * n + j])
}

void no_last_term(ARGUMENTS) {
    EACH_ELEMENT(m, k - 1, a[i * k + p] * b[p * n + j])
}

void whole_tiles(ARGUMENTS) {
    EACH_ELEMENT(m, k / 16 * 16, a[i * k + p] * b[p * n + j])
}

void transposes_b(ARGUMENTS) {
    EACH_ELEMENT(m, k, a[i * k + p] * b[j * k + p])
}

void swaps_pitch(ARGUMENTS) {
    EACH_ELEMENT(m, k, a[(i * n + p) % (m * k)] * b[p * n + j])
}

/* One element, far from any edge, is off by one. */
void one_bad_element(ARGUMENTS) {
    forwards(a, b, c, m, n, k);
    c[m / 2 * n + n / 3] += 1;
}

static float as_tf32(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = (bits + 0x1000) & ~0x1FFFU;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

void in_tf32(ARGUMENTS) {
    EACH_ELEMENT(m, k, as_tf32(a[i * k + p]) * as_tf32(b[p * n + j]))
}

/* In BLAS's order, with int dimensions. */
void like_blas(int m, int n, int k, float alpha, const float *a, const float *b, float beta,
               float *c) {
    for (int i = 0; i < m * n; i++) {
        c[i] = alpha * pairwise_sum(a + i / n * k, b + i % n, (size_t)n, (size_t)k) + beta * c[i];
    }
}
