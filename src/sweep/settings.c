/* Expands a variant's parameters and defines into settings. */
#include <math.h>
#include <string.h>
#include <strings.h>

#include "support/quantity.h"
#include "sweep/reading.h"

enum { MAX_EXTENT = 1 << 20, MAX_PARAMS_TEXT = 1024 };

static size_t value_count(const be_axis *axis) {
    return axis->values != NULL ? be_item_count(axis->values) : 1;
}

double be_count_settings(const be_draft *draft) {
    double count = 1;
    for (size_t i = 0; i < draft->axis_count; i++) {
        count *= (double)value_count(&draft->axes[i]);
    }
    return count;
}

/* The default stands in as if it had been written at the variant's line. */
static const be_node *value_node(be_arena *arena, const be_draft *draft, const be_axis *axis,
                                 size_t index) {
    return axis->values != NULL ? be_item(axis->values, index)
                                : be_text_node(arena, draft->node, axis->spec);
}

/* One value of one axis: what the variant gets, and how it is shown. */
typedef struct {
    be_value value;
    const char *text; /* NULL for `auto`, which is not shown */
} choice;

static const char *shape_text(be_arena *arena, const size_t *sides, size_t count) {
    const char *text = be_arena_format(arena, "%zu", sides[0]);
    for (size_t i = 1; i < count; i++) {
        text = be_arena_format(arena, "%sx%zu", text, sides[i]);
    }
    return text;
}

static be_status read_shape(be_arena *arena, const be_axis *axis, const be_node *node,
                            choice *chosen) {
    if (strcmp(axis->spec, "auto") == 0 && be_same_name(node->text, "auto")) {
        *chosen = (choice){{0, 1, 1}, NULL};
        return BE_OK;
    }
    size_t sides[3] = {1, 1, 1};
    size_t wanted = 1;
    size_t count = 0;
    for (const char *at = axis->spec; *at != '\0'; at++) {
        wanted += *at == 'x';
    }
    BE_TRY(be_at(node, axis->name, be_parse_shape(node->text, wanted, sides, &count)));
    if (count < wanted) {
        return be_fail_at(node, "%s: '%s' is ambiguous; write a shape such as %s. A list is swept",
                          axis->name, node->text, axis->spec);
    }
    if (count > 1 && (sides[0] > MAX_EXTENT || sides[1] > MAX_EXTENT || sides[2] > MAX_EXTENT)) {
        return be_fail_at(node, "%s: a side may be up to %d", axis->name, MAX_EXTENT);
    }
    *chosen = (choice){{sides[0], sides[1], sides[2]}, shape_text(arena, sides, count)};
    return BE_OK;
}

/* A number, `max`, or a share of it such as max/4. */
static be_status read_threads(be_arena *arena, const be_node *node, size_t max_threads,
                              size_t *threads) {
    if (strncasecmp(node->text, "max", strlen("max")) != 0) {
        return be_read_count(node, "threads", 1, BE_MAX_THREADS, threads);
    }
    const be_binding max = {be_arena_copy(arena, node->text, strlen("max")), (double)max_threads};
    double value = 0;
    BE_TRY(be_at(node, "threads", be_evaluate(node->text, (be_scope){&max, 1}, &value)));
    *threads = (size_t)fmax(1, fmin(value, BE_MAX_THREADS));
    return BE_OK;
}

static be_status read_choice(be_arena *arena, const be_axis *axis, const be_node *node,
                             size_t max_threads, choice *chosen) {
    *chosen = (choice){{0, 1, 1}, ""};
    BE_TRY(be_read_text(node, axis->name, &chosen->text));
    switch (axis->kind) {
    case BE_AXIS_SHAPE:
        return read_shape(arena, axis, node, chosen);
    case BE_AXIS_THREADS:
        BE_TRY(read_threads(arena, node, max_threads, &chosen->value.x));
        chosen->text = shape_text(arena, &chosen->value.x, 1);
        return BE_OK;
    case BE_AXIS_WORD: {
        const be_words words = be_split_at(arena, axis->spec, "|");
        BE_TRY(be_read_choice(axis->values != NULL ? node : NULL, axis->name, words.items,
                              words.count, &chosen->value.x));
        const char *word = words.items[chosen->value.x];
        chosen->text = strcmp(word, "auto") == 0 ? NULL : word;
        return BE_OK;
    }
    default:
        return strpbrk(node->text, "\r\n") == NULL && !be_ends_with(node->text, "\\")
                   ? BE_OK
                   : be_fail_at(node, "%s: a value must be one line", axis->name);
    }
}

static be_status evaluate_block(be_plan *plan, const be_node *node, be_setting *setting,
                                choice *chosen) {
    be_binding bindings[BE_MAX_DEFINES];
    const be_scope scope = {bindings, be_bind_defines(setting->defines, bindings)};
    double values[3] = {1, 1, 1};
    size_t sides[3] = {1, 1, 1};
    size_t count = 0;
    if (be_parse_shape(node->text, 3, sides, &count) == BE_OK) {
        for (size_t i = 0; i < count; i++) {
            values[i] = (double)sides[i];
        }
    } else {
        const be_status status = be_evaluate_shape(node->text, scope, 3, values, &count);
        BE_TRY(status == BE_INVALID ? be_at(node, "block", status) : BE_OK);
        values[0] = status == BE_OK ? values[0] : 0;
    }
    for (size_t i = 0; i < 3; i++) {
        if (!(values[i] >= 1 && values[i] <= MAX_EXTENT)) {
            setting->unfit = be_arena_format(
                &plan->arena, "the sides of block %s must be from 1 to %d", node->text, MAX_EXTENT);
            return setting->defines.count > 0 ? BE_OK : be_fail_at(node, "%s", setting->unfit);
        }
        sides[i] = (size_t)values[i];
    }
    *chosen = (choice){{sides[0], sides[1], sides[2]}, shape_text(&plan->arena, sides, count)};
    return BE_OK;
}

static be_defines defines_of(be_plan *plan, const be_draft *draft, const choice *chosen) {
    const size_t first = draft->axis_count - draft->defines.count;
    be_define *defines = be_arena_allocate(&plan->arena, draft->defines.count, sizeof *defines);
    for (size_t i = 0; i < draft->defines.count; i++) {
        defines[i] = (be_define){draft->axes[first + i].name, chosen[first + i].text};
    }
    return (be_defines){defines, draft->defines.count};
}

static be_status add_setting(be_plan *plan, const be_draft *draft, const choice *chosen,
                             be_setting setting) {
    char params[MAX_PARAMS_TEXT] = "";
    size_t length = 0;
    for (size_t i = 0; i < draft->axis_count; i++) {
        const be_axis *axis = &draft->axes[i];
        if (axis->kind != BE_AXIS_DEFINE && axis->kind != BE_AXIS_COMPILER) {
            setting.values[i] = chosen[i].value;
        }
        setting.threads = axis->kind == BE_AXIS_THREADS ? chosen[i].value.x : setting.threads;
        if (chosen[i].text != NULL) {
            length += (size_t)snprintf(params + length, sizeof params - length, "%s%s=%s",
                                       length > 0 ? " " : "", axis->name, chosen[i].text);
        }
        if (length >= sizeof params) {
            return be_fail_at(draft->node, "a case's parameters may take up to %d bytes",
                              MAX_PARAMS_TEXT - 1);
        }
    }
    setting.params = be_arena_text(&plan->arena, params);
    BE_PUSH(plan->settings, setting);
    return draft->entry.own != NULL && setting.unfit == NULL
               ? be_check_expressions(plan, draft, &setting)
               : BE_OK;
}

static be_status read_axis(be_plan *plan, const be_draft *draft, const be_axis *axis,
                           size_t max_threads, choice **choices) {
    *choices = be_arena_allocate(&plan->arena, value_count(axis), sizeof **choices);
    for (size_t i = 0; i < value_count(axis); i++) {
        const be_node *node = value_node(&plan->arena, draft, axis, i);
        BE_TRY(read_choice(&plan->arena, axis, node, max_threads, &(*choices)[i]));
        if (axis->kind == BE_AXIS_BLOCK && i == 1 &&
            strcmp((*choices)[0].text, (*choices)[1].text) == 0) {
            return be_fail_at(node, "block: a list is swept; for one shape write %sx%s", node->text,
                              node->text);
        }
    }
    return BE_OK;
}

be_status be_expand_settings(be_plan *plan, be_draft *draft, size_t max_threads) {
    be_entry *entry = &draft->entry;
    choice *choices[BE_MAX_AXES];
    for (size_t i = 0; i < draft->axis_count; i++) {
        BE_TRY(read_axis(plan, draft, &draft->axes[i], max_threads, &choices[i]));
    }
    entry->first_setting = plan->settings.count;
    entry->setting_count = (size_t)be_count_settings(draft);
    size_t define_sets = 1;
    for (size_t i = draft->axis_count - draft->defines.count; i < draft->axis_count; i++) {
        define_sets *= value_count(&draft->axes[i]);
    }
    define_sets =
        define_sets > 0 ? define_sets : 1; /* no list is empty, but clang-tidy cannot tell */
    for (size_t number = 0; number < entry->setting_count; number++) {
        choice chosen[BE_MAX_AXES] = {0};
        for (size_t i = draft->axis_count, rest = number;
             i-- > 0;) { /* the last axis runs fastest */
            chosen[i] = choices[i][rest % value_count(&draft->axes[i])];
            rest /= value_count(&draft->axes[i]);
        }
        be_setting setting = {.entry = entry, .threads = !be_backend_is_gpu(entry->info.backend)};
        setting.defines =
            number < define_sets
                ? defines_of(plan, draft, chosen)
                : plan->settings.items[entry->first_setting + number % define_sets].defines;
        if (draft->axis_count > 0 && draft->axes[0].kind == BE_AXIS_BLOCK) {
            const be_node *block =
                value_node(&plan->arena, draft, draft->axes, number / define_sets);
            BE_TRY(evaluate_block(plan, block, &setting, &chosen[0]));
        }
        BE_TRY(add_setting(plan, draft, chosen, setting));
    }
    return BE_OK;
}
