/* Whole-number arithmetic over names, for shapes, grids and arguments: + - * / and brackets.
 * Division rounds up, so n/256 blocks cover n, unless the expression does that itself in one of C's
 * two ways: (n+255)/256 and (n-1)/256+1. n//2 rounds down. BE_INVALID is a fault in the text, and
 * BE_UNSUPPORTED one in these values only. */
#ifndef BE_SUPPORT_EXPRESSION_H
#define BE_SUPPORT_EXPRESSION_H

#include "breakeven.h"

typedef struct {
    const char *name;
    double value;
    bool is_dimension;
} be_binding;

typedef struct {
    const be_binding *bindings;
    size_t count;
} be_scope;

be_status be_evaluate(const char *text, be_scope scope, double *value);

/* Up to `most` expressions joined by x: TILExTILE, 32 x BM/4. */
be_status be_evaluate_shape(const char *text, be_scope scope, size_t most, double *values,
                            size_t *count);

bool be_is_identifier(const char *text);

#endif
