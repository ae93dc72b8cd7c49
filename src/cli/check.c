/* breakeven check: one variant, and no sweep file. */
#include "check/check.h"
#include "cli/check_options.h"
#include "cli/shared.h"

static const char *sanitizer_of(const be_arguments *arguments) {
    const char *program = arguments->values[BE_CHECK_SANITIZER];
    if (program == NULL) {
        return "compute-sanitizer";
    }
    return be_same_name(program, "none") ? NULL : program;
}

static be_status check_plan(const be_arguments *arguments, be_plan *plan, size_t device_index) {
    be_rule rule = {.square = arguments->values[BE_CHECK_SQUARE] != NULL};
    if (arguments->values[BE_CHECK_MULTIPLES] != NULL) {
        BE_TRY(be_read_multiples(plan->workload, arguments->values[BE_CHECK_MULTIPLES], &rule));
    }
    if (arguments->values[BE_CHECK_POWERS_OF_TWO] != NULL) {
        BE_TRY(be_read_powers_of_two(plan->workload, arguments->values[BE_CHECK_POWERS_OF_TWO],
                                     &rule));
    }

    const be_checker checker = {.plan = plan,
                                .rule = rule,
                                .names_sizes = arguments->values[BE_CHECK_SIZES] != NULL,
                                .names_blocks = arguments->values[BE_CHECK_BLOCK] != NULL,
                                .names_args = arguments->values[BE_CHECK_ARGS] != NULL,
                                .sanitizer = sanitizer_of(arguments),
                                .device_index = device_index};
    return be_check(&checker, stdout);
}

static be_status check(const be_arguments *arguments) {
    size_t device_index = 0;
    BE_TRY(be_device_option(be_check_device(arguments, true), &device_index));
    if (arguments->values[BE_CHECK_WORKLOAD] == NULL) {
        return be_fail(BE_INVALID, "check needs --workload NAME; `breakeven list` has the names");
    }
    be_plan plan;
    be_status status = be_plan_check(&be_check_command, arguments, &plan);
    status = status == BE_OK ? check_plan(arguments, &plan, device_index) : status;
    be_plan_free(&plan);
    return status;
}

const be_cli_command be_check_command = {
    .name = "check",
    .operands = "SOURCE...",
    .summary = "try your own code on awkward sizes, and find out why it fails",
    .min_operands = 1,
    .max_operands = BE_MAX_FILES,
    .options =
        {
            [BE_CHECK_WORKLOAD] = {"workload", 0, "NAME",
                                   "a built-in, or a workload's .c file; required"},
            [BE_CHECK_SIZES] = {"sizes", 0, "LIST", "in place of the awkward ones: 1024,35x79"},
            [BE_CHECK_TYPE] = {"type", 0, "LIST", "float, double or both"},
            [BE_CHECK_DATA] = {"data", 0, "LIST", "the workload's kinds of input, or files"},
            [BE_CHECK_SCALARS] = {"scalars", 0, "NAME=VALUE", "the workload's scalars"},
            [BE_CHECK_NAME] = {"name", 0, "TEXT", "the variant's name (the first file's)"},
            [BE_CHECK_LABEL] = {"label", 0, "TEXT", "its name in figures; nothing here"},
            [BE_CHECK_ENTRY] = {"entry", 0, "FUNCTION", "the only kernel, or else the name"},
            [BE_CHECK_SETUP] = {"setup", 0, "FUNCTION", "called first, with the same arguments"},
            [BE_CHECK_TEARDOWN] = {"teardown", 0, "FUNCTION", "called last"},
            [BE_CHECK_ARGS] = {"args", 0, "LIST", "the arguments, such as m,n,k,1.0,a,b,0.0,c"},
            [BE_CHECK_WORKSPACE] = {"workspace", 0, "BYTES", "scratch memory, such as 4*n/256"},
            [BE_CHECK_BLOCK] = {"block", 0, "LIST", "blocks to try, such as 16x16,32x8"},
            [BE_CHECK_GRID] = {"grid", 0, "LIST", "x and y, such as m/block_x,n/block_y"},
            [BE_CHECK_SHARED] = {"shared", 0, "BYTES", "dynamic shared memory"},
            [BE_CHECK_THREADS] = {"threads", 0, "LIST", "thread counts to try (max,1,3)"},
            [BE_CHECK_SET] = {"set", 0, "NAME=LIST", "a parameter of a file with a BE_VARIANT"},
            [BE_CHECK_DEFINE] = {"define", 'D', "NAME=LIST", "a macro, and the values to try"},
            [BE_CHECK_CONSTANTS] = {"constants", 0, "NAME=VALUE",
                                    "macros that follow the size: NI=m,NJ=n"},
            [BE_CHECK_COMPILER] = {"compiler", 0, "PROGRAM", "in place of the usual one"},
            [BE_CHECK_FLAGS] = {"flags", 0, "TEXT", "more flags for the compiler"},
            [BE_CHECK_LIBS] = {"libs", 0, "LIST", "libraries to link, such as cublas"},
            [BE_CHECK_OPERANDS] = {"operands", 0, "WHERE", "host, if GPU code does its own copies"},
            [BE_CHECK_PRECISION] = {"precision", 0, "NAME",
                                    "tf32, fp16 or bf16, if it is not exact FP32"},
            [BE_CHECK_TOLERANCE] = {"tolerance", 0, "FRACTION",
                                    "the error to allow, such as 1e-4 or 0.1%"},
            [BE_CHECK_READS_OUTPUT] = {"reads-output", 0, NULL, "start the output as zeros"},
            [BE_CHECK_DEVICE] = {"device", 0, "WHICH",
                                 "gpu for OpenMP offload; or a GPU's number (0)"},
            [BE_CHECK_MULTIPLES] = {"multiples", 0, "RULE", "only such sizes: 128, or m=128,n=64"},
            [BE_CHECK_POWERS_OF_TWO] = {"powers-of-two", 0, "LIST",
                                        "only those in these dimensions: n"},
            [BE_CHECK_SQUARE] = {"square", 0, NULL, "only sizes whose dimensions are equal"},
            [BE_CHECK_SANITIZER] = {"sanitizer", 0, "PROGRAM",
                                    "in place of compute-sanitizer; or none"},
        },
    .run = check,
};
