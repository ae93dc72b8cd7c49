/* A recursive-descent evaluator. Doubles hold the values, as they cannot overflow unseen. */
#include "support/expression.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "support/text.h"

enum { LONGEST_EXPRESSION = 200, MOST_ADDENDS = 8 };

static const char NAME_CHARACTERS[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";

typedef struct {
    const char *text, *at;
    be_scope scope;
    bool divided_by_zero;
} reader;

/* How `/` rounds must not change with the size. So a term is also worked out with a large stand-in
 * for each dimension, and is judged by that, its form. */
typedef struct {
    double value, form;
    double addends[MOST_ADDENDS]; /* the signed forms of a sum's parts; otherwise its own form */
    size_t addend_count;
    /* Of the last addend: it is the number 1; or it divides a difference, and gained this by
     * rounding up. */
    bool is_one;
    double gain;
} term;

static term plain(double value, double form) {
    return (term){.value = value, .form = form, .addends = {form}, .addend_count = 1};
}

static double stand_in(size_t dimension) {
    return floor(1e6 * log((double)dimension + 2));
}

static be_status read_sum(reader *in, term *sum);

static bool take(reader *in, const char *symbol) {
    in->at += strspn(in->at, " \t");
    const bool found = be_starts_with(in->at, symbol);
    in->at += found ? strlen(symbol) : 0;
    return found;
}

static be_status malformed(const reader *in) {
    return be_fail(BE_INVALID,
                   "cannot read '%s' at '%s': use names, whole numbers, + - * / // and ( )",
                   in->text, in->at);
}

/* The longest known name that ends the word or stands before an x, as in TILExTILE. */
static be_status read_name(reader *in, term *value) {
    const size_t word = strspn(in->at, NAME_CHARACTERS);
    size_t longest = 0;
    for (size_t i = 0; i < in->scope.count; i++) {
        const be_binding *binding = &in->scope.bindings[i];
        const size_t length = strlen(binding->name);
        if (length > longest && be_starts_with(in->at, binding->name) &&
            (length == word || tolower((unsigned char)in->at[length]) == 'x')) {
            longest = length;
            *value = plain(binding->value, binding->is_dimension ? stand_in(i) : binding->value);
        }
    }
    if (longest > 0) {
        in->at += longest;
        return BE_OK;
    }
    be_arena arena = {0};
    const char **names = be_arena_allocate(&arena, in->scope.count, sizeof *names);
    for (size_t i = 0; i < in->scope.count; i++) {
        names[i] = in->scope.bindings[i].name;
    }
    const char *name = be_arena_copy(&arena, in->at, word);
    be_fail(BE_INVALID, "'%s' is not a dimension or a `define` with a whole number; %s", name,
            be_suggest(&arena, name, names, in->scope.count));
    be_arena_free(&arena);
    return BE_INVALID;
}

static be_status read_factor(reader *in, term *value) {
    if (take(in, "(")) {
        BE_TRY(read_sum(in, value));
        return take(in, ")") ? BE_OK : malformed(in);
    }
    if (isalpha((unsigned char)*in->at) || *in->at == '_') {
        return read_name(in, value);
    }
    if (!isdigit((unsigned char)*in->at) ||
        (in->at[0] == '0' && isdigit((unsigned char)in->at[1]))) {
        return malformed(in);
    }
    double number = 0;
    while (isdigit((unsigned char)*in->at)) {
        number = 10 * number + (*in->at++ - '0');
    }
    *value = plain(number, number);
    value->is_one = number == 1;
    return BE_OK;
}

static bool some_add_up_to(const double *addends, size_t count, double wanted) {
    return count > 0 &&
           (addends[0] == wanted || some_add_up_to(addends + 1, count - 1, wanted - addends[0]) ||
            some_add_up_to(addends + 1, count - 1, wanted));
}

static bool is_difference(const term *sum) {
    bool subtracts = false;
    for (size_t i = 1; i < sum->addend_count; i++) {
        subtracts |= sum->addends[i] < 0;
    }
    return subtracts;
}

static void divide(reader *in, term *left, term right, bool down) {
    if (right.value == 0) {
        in->divided_by_zero = true;
        return;
    }
    /* (x + d - 1) / d, for an x that is not nothing */
    down |= left->form != right.form - 1 &&
            some_add_up_to(left->addends, left->addend_count, right.form - 1);
    double (*const rounded)(double) = down ? floor : ceil;
    const double exact = left->value / right.value;
    const double gain = is_difference(left) ? rounded(exact) - floor(exact) : 0;
    *left = plain(rounded(exact), rounded(left->form / right.form));
    left->gain = gain;
}

static void add(term *sum, double sign, term right) {
    /* (x - 1) / d + 1, in either order */
    const double taken_back = sign < 0 ? 0 : right.is_one ? sum->gain : sum->is_one * right.gain;
    const bool is_spent = sign < 0 || taken_back > 0;
    sum->value += sign * right.value - taken_back;
    sum->form += sign * right.form;
    sum->is_one = right.is_one && !is_spent;
    sum->gain = is_spent ? 0 : right.gain;
    for (size_t i = 0; i < right.addend_count; i++) {
        sum->addend_count += sum->addend_count < MOST_ADDENDS; /* the last takes all the rest */
        sum->addends[sum->addend_count - 1] += sign * right.addends[i];
    }
}

static be_status read_product(reader *in, term *product) {
    BE_TRY(read_factor(in, product));
    for (bool times; (times = take(in, "*")) || take(in, "/");) {
        const bool down = !times && *in->at == '/';
        in->at += down;
        term right = {0};
        BE_TRY(read_factor(in, &right));
        if (times) {
            *product = plain(product->value * right.value, product->form * right.form);
        } else {
            divide(in, product, right, down);
        }
    }
    return BE_OK;
}

static be_status read_sum(reader *in, term *sum) {
    BE_TRY(read_product(in, sum));
    for (bool plus; (plus = take(in, "+")) || take(in, "-");) {
        term right = {0};
        BE_TRY(read_product(in, &right));
        add(sum, plus ? 1 : -1, right);
    }
    return BE_OK;
}

be_status be_evaluate_shape(const char *text, be_scope scope, size_t most, double *values,
                            size_t *count) {
    if (strlen(text) > LONGEST_EXPRESSION) {
        return be_fail(BE_INVALID, "an expression may have %d characters", LONGEST_EXPRESSION);
    }
    reader in = {.text = text, .at = text, .scope = scope};
    *count = 0;
    do {
        term value = {0};
        BE_TRY(read_sum(&in, &value));
        values[(*count)++] = value.value;
    } while (*count < most && (take(&in, "x") || take(&in, "X") || take(&in, "×")));
    if (*in.at != '\0') {
        return malformed(&in);
    }
    return in.divided_by_zero ? be_fail(BE_UNSUPPORTED, "'%s' divides by zero", text) : BE_OK;
}

be_status be_evaluate(const char *text, be_scope scope, double *value) {
    size_t count = 0;
    return be_evaluate_shape(text, scope, 1, value, &count);
}

bool be_is_identifier(const char *text) {
    return *text != '\0' && !isdigit((unsigned char)*text) &&
           text[strspn(text, NAME_CHARACTERS)] == '\0';
}
