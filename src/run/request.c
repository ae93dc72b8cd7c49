/* Builds requests, and works out a user's kernel's grid and arguments. */
#include "run/request.h"

#include <math.h>
#include <string.h>

static be_status evaluate(const char *key, const char *text, be_scope scope, double least,
                          size_t *result) {
    double value = 0;
    BE_TRY(be_evaluate(text, scope, &value));
    if (!(value >= least && value <= 0x1p53)) {
        return be_fail(BE_UNSUPPORTED, "%s %s comes to %g", key, text, value);
    }
    *result = (size_t)value;
    return BE_OK;
}

static be_status set_grid(const be_plan *plan, const be_own_code *own, const size_t *dims,
                          be_scope scope, be_user_code *code) {
    size_t sides[3] = {1, 1, 1};
    for (size_t i = 0; i < own->grid.count; i++) {
        BE_TRY(evaluate("the grid's", own->grid.items[i], scope, 1, &sides[i]));
    }
    if (own->grid.count == 0) {
        be_layout layout;
        BE_TRY(be_lay_out(plan->workload, dims, &layout));
        sides[0] =
            (size_t)ceil(layout.operands[layout.first_output].columns / (double)code->block.x);
        sides[1] = (size_t)ceil(layout.operands[layout.first_output].rows / (double)code->block.y);
    }
    code->grid = (be_value){sides[0], sides[1], sides[2]};
    return evaluate("shared", own->shared, scope, 0, &code->shared_bytes);
}

static be_status number_for(const char *word, const be_program *program, be_scope scope,
                            double *value) {
    const char *text = word;
    for (size_t i = 0; i < program->define_count; i++) {
        text = strcmp(program->defines[i].name, word) == 0 ? program->defines[i].value : text;
    }
    if (text == word && be_is_identifier(word)) {
        return be_evaluate(word, scope, value);
    }
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && end[*end == 'f'] == '\0'
               ? BE_OK
               : be_fail(BE_INVALID, "the argument %s is %s, which is not a number", word, text);
}

static be_status set_argument(const be_plan *plan, const be_program *program, size_t index,
                              be_scope scope, be_kernel_argument *argument) {
    const char *word = program->entry->own->args.items[index];
    const char type = program->parameters[index];
    argument->operand = be_find_operand(plan->workload, word);
    if (type == 'p') {
        return BE_OK;
    }
    double value = 0;
    BE_TRY(number_for(word, program, scope, &value));
    if ((type == 'i' && fabs(value) > INT32_MAX) || (type == 'l' && fabs(value) > 0x1p62)) {
        return be_fail(BE_UNSUPPORTED, "%s = %.0f does not fit the kernel's %d-bit parameter", word,
                       value, type == 'i' ? 32 : 64);
    }
    switch (type) {
    case 'i':
        argument->value.i32 = (int32_t)value;
        break;
    case 'l':
        argument->value.i64 = (int64_t)value;
        break;
    case 'f':
        argument->value.f32 = (float)value;
        break;
    default:
        argument->value.f64 = value;
    }
    return BE_OK;
}

static be_status set_launch(const be_plan *plan, const be_setting *setting, const size_t *dims,
                            be_user_code *code) {
    const be_program *program = &plan->programs.items[setting->program];
    const be_own_code *own = setting->entry->own;
    be_binding bindings[BE_MAX_BINDINGS];
    code->block = setting->values[0];
    const be_scope scope = be_launch_scope(plan->workload, dims, program, code->block, bindings);
    snprintf(code->symbol, sizeof code->symbol, "%s", program->symbol);
    BE_TRY(set_grid(plan, own, dims, scope, code));
    code->argument_count = own->args.count;
    for (size_t i = 0; i < own->args.count; i++) {
        BE_TRY(set_argument(plan, program, i, scope, &code->arguments[i]));
    }
    return BE_OK;
}

static bool refuse(be_reply *refusal, be_case_status status, const char *reason) {
    be_reply_set(refusal, status, reason);
    return false;
}

bool be_make_request(const be_plan *plan, const be_setting *setting, const size_t *dims,
                     be_request *request, be_reply *refusal) {
    const be_entry *entry = setting->entry;
    memset(request, 0, sizeof *request);
    request->threads = setting->threads;
    request->claim = entry->info.precision;
    request->seed = plan->seed;
    request->transfers = BE_NO_TRANSFERS;
    request->precision = plan->precision;
    request->max_time_s = plan->max_time_s;
    memcpy(request->dims, dims, sizeof request->dims);
    memcpy(request->params, setting->values, sizeof request->params);
    snprintf(request->workload, sizeof request->workload, "%s",
             plan->workload_library != NULL ? plan->workload_library : plan->workload->name);
    if (entry->own == NULL) {
        snprintf(request->variant, sizeof request->variant, "%s", entry->info.name);
        return true;
    }
    const be_program *program = &plan->programs.items[setting->program];
    if (program->status != BE_CASE_OK) {
        return refuse(refusal, program->status, program->reason);
    }
    if (setting->unfit != NULL) {
        return refuse(refusal, BE_CASE_SKIPPED, setting->unfit);
    }
    request->reads_output = entry->own->reads_output;
    snprintf(request->user.path, sizeof request->user.path, "%s", program->path);
    const be_status status = entry->info.backend == BE_BACKEND_CUDA
                                 ? set_launch(plan, setting, dims, &request->user)
                                 : BE_OK;
    return status == BE_OK ||
           refuse(refusal, status == BE_UNSUPPORTED ? BE_CASE_SKIPPED : BE_CASE_ERROR,
                  be_last_error());
}
