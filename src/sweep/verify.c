/* Reads `verify`, and refuses a sweep of whole programs whose numbers would mislead. */
#include <string.h>

#include "program/builds.h"
#include "support/quantity.h"
#include "sweep/reading.h"

static be_status read_patterns(be_arena *arena, const be_node *node, const char *key,
                               size_t least_groups, be_words *patterns) {
    BE_TRY(be_require_items(node, key));
    for (size_t i = 0; i < be_item_count(node); i++) {
        const char *pattern = "";
        BE_TRY(be_read_pattern(be_item(node, i), key, least_groups, SIZE_MAX, &pattern));
        BE_ADD_WORDS(arena, *patterns, pattern);
    }
    return BE_OK;
}

static be_status read_file(const be_node *file, const be_node *as, be_verification *verify) {
    BE_TRY(be_read_shell_text(file, "file", &verify->file));
    if (verify->file[0] == '/' || strstr(verify->file, "..") != NULL ||
        strstr(verify->file, "{data}") != NULL) {
        return be_fail_at(file, "file: it is removed before each run, so it must be within the "
                                "variant's folder");
    }
    const char *names[BE_RECORD + 1] = {[BE_RECORD] = "text"};
    for (size_t i = 0; i < BE_RECORD; i++) {
        names[i] = be_types[i].name;
    }
    size_t type = BE_RECORD;
    BE_TRY(be_read_choice(as, "as", names, BE_COUNT(names), &type));
    verify->is_binary = type != BE_RECORD;
    verify->type = (be_type)type;
    return as == NULL || file != NULL ? BE_OK : be_fail_at(as, "as: it is for a `file`");
}

static be_status parse_tolerance(const char *text, double *fraction) {
    return strcmp(text, "0") == 0 ? BE_OK : be_parse_fraction(text, fraction);
}

static be_status read_verify_map(be_plan *plan, const be_node *node) {
    enum { EXPECT, REJECT, VALUES, OUTPUT, AS, TOLERANCE, ABSOLUTE, KEYS };
    static const char *const keys[KEYS] = {"expect", "reject",    "values",  "file",
                                           "as",     "tolerance", "absolute"};
    const be_node *values[KEYS];
    be_verification *verify = &plan->verify;
    BE_TRY(be_read_map(node, "verify", keys, KEYS, values));
    BE_TRY(read_patterns(&plan->arena, values[EXPECT], "expect", 0, &verify->expect));
    BE_TRY(read_patterns(&plan->arena, values[REJECT], "reject", 0, &verify->reject));
    BE_TRY(read_patterns(&plan->arena, values[VALUES], "values", 1, &verify->values));
    BE_TRY(read_file(values[OUTPUT], values[AS], verify));
    BE_TRY(be_read_real(values[TOLERANCE], "tolerance", parse_tolerance, &verify->tolerance));
    BE_TRY(be_read_real(values[ABSOLUTE], "absolute", be_parse_real, &verify->absolute));
    if (be_needs_reference(verify)) {
        return plan->reference[0] != '\0'
                   ? BE_OK
                   : be_fail_at(node, "verify: say whose output is right, as in `reference: %s`",
                                plan->entries.items[0]->info.name);
    }
    return values[TOLERANCE] == NULL && values[ABSOLUTE] == NULL
               ? BE_OK
               : be_fail_at(node, "verify: a tolerance is for `values` or a `file`");
}

static be_status read_verify(be_reading *in, const be_node *node) {
    be_verification *verify = &in->plan->verify;
    verify->is_none =
        node != NULL && node->kind == BE_NODE_TEXT && be_same_name(node->text, "none");
    BE_TRY(node != NULL && node->kind == BE_NODE_MAP ? read_verify_map(in->plan, node) : BE_OK);
    if (!verify->is_none && !be_needs_reference(verify) &&
        verify->expect.count + verify->reject.count == 0) {
        return be_fail_at(node != NULL ? node : in->root,
                          "the sweep must say how to tell a right run, as in `verify: {expect: "
                          "PASS}`, or `verify: {values: 'checksum: (\\S+)', tolerance: 1e-6}` with "
                          "a `reference`; or else `verify: none`");
    }
    return be_needs_reference(verify) || in->plan->reference[0] == '\0'
               ? BE_OK
               : be_fail_at(be_map_value(in->root, "reference"),
                            "reference: nothing would be compared with it; give `verify` its "
                            "`values` or a `file`");
}

static be_status check_braces(be_plan *plan, const be_draft *draft, be_defines values) {
    const be_shell_command *command = &draft->command;
    be_words texts = BE_WORDS(command->line, command->build, plan->verify.file);
    for (size_t i = 0; i < command->env.count; i++) {
        BE_ADD_WORDS(&plan->arena, texts, command->env.items[i].value);
    }
    for (size_t i = 0; i < texts.count; i++) {
        BE_TRY(be_at(draft->node, draft->entry.info.name,
                     be_fill_braces(&plan->arena, texts.items[i], values, BE_FOR_SHELL,
                                    &(const char *){NULL})));
    }
    for (size_t i = 0; i < values.count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (strcmp(values.items[i].name, values.items[j].name) == 0) {
                return be_fail_at(draft->node, "{%s} would have two meanings; rename one",
                                  values.items[i].name);
            }
        }
    }
    return BE_OK;
}

/* What the sweep varies must reach the program, or one time would stand under many labels. */
static be_status check_is_told(be_plan *plan, const be_draft *draft) {
    const be_size *first = plan->sizes.items;
    const char *untold = NULL;
    for (size_t i = 0; i < plan->sizes.count; i++) {
        const be_size *size = &plan->sizes.items[i];
        for (size_t dim = 0; dim < be_dim_count(plan->workload); dim++) {
            const char *name = plan->workload->dims[dim];
            untold = size->dims[dim] != first->dims[dim] && !be_command_takes(&draft->command, name)
                         ? name
                         : untold;
        }
    }
    untold = plan->data.count > 1 && !be_command_takes(&draft->command, "data") ? "data" : untold;
    for (size_t i = 0; i < draft->defines.count; i++) {
        const char *name = draft->defines.items[i].name;
        untold = be_command_takes(&draft->command, name) ? untold : name;
    }
    return untold == NULL ? BE_OK
                          : be_fail_at(draft->node,
                                       "%s is never told {%s}; put that in its `command`, `build` "
                                       "or `env`",
                                       draft->entry.info.name, untold);
}

static be_status check_commands(be_reading *in) {
    be_plan *plan = in->plan;
    const be_words others = BE_WORDS("cache", "transfers", "energy");
    for (size_t i = 0; i < others.count; i++) {
        const be_node *node = be_map_value(in->root, others.items[i]);
        if (node != NULL) {
            return be_fail_at(node, "%s: it is not for whole programs", others.items[i]);
        }
    }
    /* They count no work, so they have no roofline. */
    plan->ceilings &= be_map_value(in->root, "ceilings") != NULL;
    const be_draft *first = in->drafts.items[0];
    for (size_t i = 0; i < in->drafts.count; i++) {
        const be_draft *draft = in->drafts.items[i];
        if ((draft->command.timer.match == NULL) != (first->command.timer.match == NULL)) {
            return be_fail_at(draft->node,
                              "only one of %s and %s has `time`, and a program's own timer cannot "
                              "be compared with another's wall time; give it to all or to none",
                              first->entry.info.name, draft->entry.info.name);
        }
        const be_setting *setting = &plan->settings.items[draft->entry.first_setting];
        BE_TRY(check_braces(plan, draft,
                            be_brace_values(&plan->arena, plan, setting, plan->sizes.items)));
        BE_TRY(check_is_told(plan, draft));
    }
    return BE_OK;
}

be_status be_read_verify(be_reading *in, const be_node *node) {
    in->plan->verify.file = "";
    if (!be_is_of_programs(in->plan)) {
        return node == NULL ? BE_OK
                            : be_fail_at(node, "verify: it is for whole programs; other variants "
                                               "are always verified, element by element");
    }
    BE_TRY(read_verify(in, node));
    return check_commands(in);
}
