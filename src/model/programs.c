/* A plan's programs, in a tree by what they are compiled with. */
#include "model/programs.h"

#include <search.h>
#include <string.h>

static int by_ingredients(const void *left, const void *right) {
    const be_program *a = left;
    const be_program *b = right;
    if (a->own != b->own) {
        return BE_ORDER((uintptr_t)a->own, (uintptr_t)b->own);
    }
    if (a->defines.items != b->defines.items) {
        return BE_ORDER((uintptr_t)a->defines.items, (uintptr_t)b->defines.items);
    }
    return a->real != b->real ? BE_ORDER(a->real, b->real) : strcmp(a->constants, b->constants);
}

static be_status describe(be_arena *arena, const be_plan *plan, const be_setting *setting,
                          const be_size *size, be_program *program) {
    const be_own_code *own = setting->entry->own;
    *program = (be_program){.info = &setting->entry->info,
                            .own = own,
                            .real = size->real,
                            .defines = setting->defines,
                            .constants = "",
                            .status = BE_CASE_SKIPPED,
                            .reason = "it was not compiled"};
    be_binding bindings[BE_MAX_BINDINGS];
    const be_scope scope = be_expression_scope(plan, setting, size, bindings);
    for (size_t i = 0; i < own->constants.count; i++) {
        double value = 0;
        BE_TRY(be_evaluate(own->constants.items[i].value, scope, &value));
        program->constants = be_arena_format(arena, "%s#define %s %.0f\n", program->constants,
                                             own->constants.items[i].name, value);
    }
    return BE_OK;
}

static void add_program(be_plan *plan, const be_setting *setting, const be_size *size) {
    be_arena arena = {0};
    be_program wanted;
    if (setting->entry->own != NULL && size->status == BE_CASE_OK &&
        be_entry_has_type(plan, setting->entry, size) &&
        describe(&arena, plan, setting, size, &wanted) == BE_OK &&
        tfind(&wanted, &plan->program_tree, by_ingredients) == NULL) {
        be_program *program = be_arena_allocate(&plan->arena, 1, sizeof *program);
        *program = wanted;
        program->constants = be_arena_text(&plan->arena, wanted.constants);
        be_allocated(tsearch(program, &plan->program_tree, by_ingredients));
        BE_PUSH(plan->programs, program);
    }
    be_arena_free(&arena);
}

void be_add_program(be_plan *plan, const be_setting *setting, const be_size *size) {
    add_program(plan, setting, size);
    if (plan->oracle != NULL) {
        add_program(plan, plan->oracle, size);
    }
}

bool be_is_oracles(const be_plan *plan, const be_program *program) {
    return plan->oracle != NULL && plan->oracle->entry->own == program->own;
}

void be_add_programs(be_plan *plan) {
    for (size_t i = 0; i < plan->cases.count; i++) {
        const be_case *which = &plan->cases.items[i];
        be_add_program(plan, &plan->settings.items[which->setting],
                       &plan->sizes.items[which->size]);
    }
}

be_status be_find_program(const be_plan *plan, const be_setting *setting, const be_size *size,
                          const be_program **program) {
    be_arena arena = {0};
    be_program wanted;
    be_status status = describe(&arena, plan, setting, size, &wanted);
    if (status == BE_OK) {
        const be_program *const *found = tfind(&wanted, &plan->program_tree, by_ingredients);
        *program = found != NULL ? *found : NULL;
        status = found != NULL ? BE_OK : be_fail(BE_INVALID, "%s", wanted.reason);
    }
    be_arena_free(&arena);
    return status;
}
