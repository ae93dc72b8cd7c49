/* Orders of arguments, and layouts of operands. */
#include <string.h>

#include "check/candidates.h"

/* Beyond this many there are too many orders, and only pairs change places. */
enum { MOST_SHUFFLED = 4, MOST_TRANSPOSED = 4 };

static be_permutation as_given(void) {
    be_permutation order;
    for (size_t i = 0; i < BE_MAX_OPERANDS; i++) {
        order.to[i] = i;
    }
    return order;
}

/* Every order of `count` things, those that are the fewest exchanges away first. */
static be_permutations list_orders(size_t count) {
    be_permutations orders = {0};
    BE_PUSH(orders, as_given());
    for (size_t from = 0; from < (count > MOST_SHUFFLED ? 1 : orders.count); from++) {
        for (size_t pair = 0; pair < count * count; pair++) {
            be_permutation order = orders.items[from];
            order.to[pair / count] = orders.items[from].to[pair % count];
            order.to[pair % count] = orders.items[from].to[pair / count];
            bool is_new = true;
            for (size_t i = 0; i < orders.count; i++) {
                is_new &= memcmp(&orders.items[i], &order, sizeof order) != 0;
            }
            if (is_new) {
                BE_PUSH(orders, order);
            }
        }
    }
    return orders;
}

static bool has_arguments(const be_session *session) {
    return session->entry->own->form != BE_FORM_DESCRIPTOR;
}

be_permutations be_list_dimension_orders(const be_session *session, const be_guess *guess) {
    const bool matters =
        has_arguments(session) && !be_rule_in_force(session->checker, guess).square;
    return list_orders(matters ? be_dim_count(session->workload) : 0);
}

static bool keeps_types(const be_workload *workload, const be_permutation *order) {
    bool keeps = true;
    for (size_t i = 0; i < be_operand_count(workload); i++) {
        keeps &= workload->operands[i].type == workload->operands[order->to[i]].type;
    }
    return keeps;
}

/* a + b passes as b + a too, but that is not what the code meant. */
static bool keeps_inputs_in_order(const be_workload *workload, const be_permutation *order) {
    bool keeps = true;
    for (size_t i = 0, last = 0; i < be_operand_count(workload); i++) {
        if (!be_is_result(&workload->operands[order->to[i]])) {
            keeps &= order->to[i] >= last;
            last = order->to[i];
        }
    }
    return keeps;
}

static void add_orders(const be_workload *workload, be_permutations orders,
                       bool with_inputs_in_order, be_arrangements *list) {
    for (size_t i = 0; i < orders.count; i++) {
        if (keeps_types(workload, &orders.items[i]) &&
            keeps_inputs_in_order(workload, &orders.items[i]) == with_inputs_in_order) {
            BE_PUSH(*list, (be_arrangement){orders.items[i], 0});
        }
    }
}

/* None both reorders and transposes: the two can undo each other, as AB is (B'A')'. */
be_arrangements be_list_arrangements(const be_session *session, bool may_transpose) {
    const be_workload *workload = session->workload;
    unsigned matrices = 0;
    for (size_t i = 0; may_transpose && i < be_operand_count(workload); i++) {
        const be_operand *operand = &workload->operands[i];
        matrices |= (unsigned)(operand->rows != NULL && operand->columns != NULL) << i;
    }
    const be_permutations orders =
        list_orders(has_arguments(session) ? be_operand_count(workload) : 0);
    be_arrangements list = {0};
    add_orders(workload, orders, true, &list);
    const bool has_few = __builtin_popcount(matrices) <= MOST_TRANSPOSED;
    for (unsigned some = matrices; some > 0; some = has_few ? (some - 1) & matrices : 0) {
        BE_PUSH(list, (be_arrangement){as_given(), some});
    }
    add_orders(workload, orders, false, &list);
    free(orders.items);
    return list;
}

be_guess be_reordered(be_session *session, be_guess guess, const be_permutation *operands,
                      const be_permutation *dims) {
    const be_workload *workload = session->workload;
    const be_own_code own = be_guessed_code(&session->arena, session->checker, &guess);
    be_arg *args = be_arena_allocate(&session->arena, own.arg_count, sizeof *args);
    bool is_changed = false;
    for (size_t i = 0; i < own.arg_count; i++) {
        args[i] = own.args[i];
        if (args[i].kind == BE_ARG_OPERAND) {
            args[i].index = operands->to[args[i].index];
            args[i].text = workload->operands[args[i].index].name;
        }
        for (size_t dim = 0; dim < be_dim_count(workload); dim++) {
            if (args[i].kind == BE_ARG_EXPRESSION &&
                strcmp(own.args[i].text, workload->dims[dim]) == 0) {
                args[i].text = workload->dims[dims->to[dim]];
            }
        }
        is_changed |= strcmp(args[i].text, own.args[i].text) != 0;
    }
    if (is_changed) {
        guess.args = args;
        guess.arg_count = own.arg_count;
    }
    return guess;
}

/* The parts of a list of arguments. All but the last three are kinds of default argument. */
typedef enum { END, INPUTS, OUTPUTS, DIMS, SCALARS, WORKSPACE, ONE_DIM, ALPHA, BETA } part;

/* ONE_DIM stands for all of a square's. ALPHA and BETA are BLAS's. */
static const part USUAL_LISTS[][8] = {
    {DIMS, SCALARS, INPUTS, OUTPUTS, WORKSPACE},
    {INPUTS, OUTPUTS, ONE_DIM, SCALARS, WORKSPACE},
    {DIMS, ALPHA, INPUTS, BETA, OUTPUTS, SCALARS, WORKSPACE},
    {OUTPUTS, INPUTS, DIMS, SCALARS, WORKSPACE},
    {INPUTS, OUTPUTS, DIMS, ALPHA, BETA, SCALARS, WORKSPACE},
    {ONE_DIM, SCALARS, INPUTS, OUTPUTS, WORKSPACE},
    {OUTPUTS, INPUTS, ONE_DIM, SCALARS, WORKSPACE},
    {DIMS, SCALARS, OUTPUTS, INPUTS, WORKSPACE},
    {SCALARS, INPUTS, OUTPUTS, DIMS, WORKSPACE},
    {INPUTS, OUTPUTS, SCALARS, DIMS, WORKSPACE},
};

static part part_of(const be_workload *workload, const be_arg *arg) {
    switch (arg->kind) {
    case BE_ARG_OPERAND:
        return be_is_result(&workload->operands[arg->index]) ? OUTPUTS : INPUTS;
    case BE_ARG_EXPRESSION:
        return DIMS;
    case BE_ARG_SCALAR:
        return SCALARS;
    default:
        return WORKSPACE;
    }
}

bool be_usual_arguments(be_session *session, size_t number, be_guess *guess) {
    if (number >= BE_COUNT(USUAL_LISTS)) {
        return false;
    }
    const be_workload *workload = session->workload;
    const be_own_code *own = session->entry->own;
    be_arg *args = be_arena_allocate(&session->arena, own->arg_count + 2, sizeof *args);
    size_t count = 0;
    for (const part *next = USUAL_LISTS[number]; *next != END; next++) {
        for (size_t i = 0; i < own->arg_count; i++) {
            if (part_of(workload, &own->args[i]) == *next) {
                args[count++] = own->args[i];
            }
        }
        if (*next == ONE_DIM) {
            args[count++] = (be_arg){workload->dims[be_dim_count(workload) / 2], BE_ARG_EXPRESSION};
        } else if (*next == ALPHA || *next == BETA) {
            args[count++] = (be_arg){*next == ALPHA ? "1.0" : "0.0", BE_ARG_NUMBER};
        }
    }
    guess->args = args;
    guess->arg_count = count;
    return true;
}
