/* breakeven check: one source file, no sweep file. The options are written out as a sweep, so that
 * they mean here just what they mean there. */
#include <string.h>

#include "check/check.h"
#include "cli/command.h"
#include "cli/shared.h"
#include "compile/compile.h"
#include "run/environment.h"
#include "run/request.h"
#include "support/text.h"

enum { WORKLOAD, ENTRY, ARGS, BLOCK, GRID, SHARED, FLAGS, PRECISION, READS_OUTPUT, DEVICE };
static const double TIMEOUT_S = 10;

/* As YAML scalars, cut at any of `separators`. */
static void put_quoted(FILE *sweep, const char *text, const char *separators) {
    fputc('"', sweep);
    for (text += strspn(text, separators); *text != '\0'; text++) {
        if (strchr(separators, *text) != NULL) {
            text += strspn(text + 1, " ");
            fputs("\", \"", sweep);
        } else {
            const bool special = strchr("\"\\", *text) != NULL || (unsigned char)*text < ' ';
            fprintf(sweep, special ? "\\x%02x" : "%c", *text);
        }
    }
    fputc('"', sweep);
}

static void put_key(FILE *sweep, const char *key, const char *value, bool is_list) {
    if (value != NULL) {
        fprintf(sweep, "%s: %s", key, is_list ? "[" : "");
        put_quoted(sweep, value, is_list ? "," : "");
        fputs(is_list ? "], " : ", ", sweep);
    }
}

static be_status read_options(const be_arguments *arguments, const char *blocks, be_plan *plan) {
    const char *const *values = arguments->values;
    const char *source = arguments->operands[0];
    be_arena arena = {0};
    be_bytes text = {0};
    FILE *sweep = be_allocated(open_memstream(&text.bytes, &text.size));
    fputs("{sizes: 1, ", sweep);
    put_key(sweep, "workload", values[WORKLOAD], false);
    fputs("variants: {name: checked, ", sweep);
    put_key(sweep, "source", source, false);
    if (be_ends_with(source, ".cu")) {
        put_key(sweep, "entry", values[ENTRY], false);
        put_key(sweep, "block", values[BLOCK] != NULL ? values[BLOCK] : blocks, true);
    } else {
        put_key(sweep, "entry", values[ENTRY] ? values[ENTRY] : be_path_stem(&arena, source),
                false);
        put_key(sweep, "block", values[BLOCK], true);
        put_key(sweep, "threads", "max,1,3", true);
    }
    put_key(sweep, "args", values[ARGS], true);
    put_key(sweep, "grid", values[GRID], true);
    put_key(sweep, "shared", values[SHARED], false);
    put_key(sweep, "flags", values[FLAGS], false);
    put_key(sweep, "precision", values[PRECISION], false);
    fprintf(sweep, "reads_output: %s}}", values[READS_OUTPUT] != NULL ? "true" : "false");
    fclose(sweep);
    const be_sweep_context context = be_local_context();
    be_status status = be_sweep_parse("", text, &context, plan);
    if (status != BE_OK && be_starts_with(be_last_error(), ":1: ")) {
        status = be_fail(status, "%s", be_last_error() + strlen(":1: ")); /* a line of no file */
    }
    free(text.bytes);
    be_arena_free(&arena);
    return status;
}

typedef struct {
    be_workers workers;
    be_backend_id backend;
} line_to_worker;

static void ask(void *context, const be_request *request, be_reply *reply) {
    line_to_worker *line = context;
    be_request verification = *request;
    verification.ask = BE_ASK_VERIFY;
    be_workers_ask(&line->workers, line->backend, &verification, TIMEOUT_S, reply);
}

static be_status check_plan(be_plan *plan, size_t device_index) {
    be_environment environment = be_environment_create();
    line_to_worker line = {be_workers_create(device_index), plan->entries.items[0]->info.backend};
    bool wanted[BE_BACKEND_COUNT] = {false};
    wanted[line.backend] = true;
    be_environment_probe(&environment, &line.workers, wanted);
    be_compile_programs(plan, be_fact_text(&environment.facts, 0, "gpu_arch"), stderr);
    const be_program *program = plan->programs.items;
    be_status status = BE_OK;
    if (program->status != BE_CASE_OK) {
        status = be_fail(BE_WRONG, "%s", program->reason);
    } else if (environment.statuses[line.backend] != BE_CASE_OK) {
        status =
            be_fail(BE_UNSUPPORTED, "it compiles and its parameters fit, but it was not run: %s",
                    environment.reasons[line.backend]);
    } else {
        status = be_check(&(be_checker){plan, be_make_request, ask, &line}, stdout);
    }
    be_workers_stop(&line.workers);
    be_environment_free(&environment);
    return status;
}

static be_status check(const be_arguments *arguments) {
    size_t device_index = 0;
    BE_TRY(be_device_option(arguments->values[DEVICE], &device_index));
    if (arguments->values[WORKLOAD] == NULL) {
        return be_fail(BE_INVALID, "check needs --workload NAME; `breakeven list` has the names");
    }
    be_plan plan;
    be_status status = read_options(arguments, "256,64,96,1024", &plan);
    if (status == BE_OK && be_dim_count(plan.workload) > 1) {
        be_plan_free(&plan);
        status = read_options(arguments, "16x16,32x32,8x8,32x8", &plan);
    }
    status = status == BE_OK ? check_plan(&plan, device_index) : status;
    be_plan_free(&plan);
    return status;
}

const be_cli_command be_check_command = {
    .name = "check",
    .operands = "SOURCE",
    .summary = "try your .cu or .c file on awkward sizes, and name likely faults",
    .min_operands = 1,
    .max_operands = 1,
    .options = {[WORKLOAD] = {"workload", 0, "NAME",
                              "a built-in, or a workload's .c file; required"},
                [ENTRY] = {"entry", 0, "FUNCTION", "the only kernel, or for C the file's name"},
                [ARGS] = {"args", 0, "LIST", "its arguments, such as m,n,k,1.0,a,b,0.0,c"},
                [BLOCK] = {"block", 0, "LIST", "blocks to try, such as 16x16,32x8"},
                [GRID] = {"grid", 0, "LIST", "x and y, such as m/block_x,n/block_y"},
                [SHARED] = {"shared", 0, "BYTES", "dynamic shared memory"},
                [FLAGS] = {"flags", 0, "TEXT", "more flags for the compiler"},
                [PRECISION] = {"precision", 0, "NAME",
                               "tf32, fp16 or bf16, if it is not exact FP32"},
                [READS_OUTPUT] = {"reads-output", 0, NULL, "start the output as zeros"},
                [DEVICE] = {"device", 0, "N", "which of the visible GPUs (0)"}},
    .run = check,
};
