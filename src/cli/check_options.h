/* The options of `check`, written out as a sweep, so that they mean here just what they mean there.
 */
#ifndef BE_CLI_CHECK_OPTIONS_H
#define BE_CLI_CHECK_OPTIONS_H

#include "cli/command.h"
#include "model/plan.h"

/* Positions in the command's table. The sweep's own keys come first. */
typedef enum {
    BE_CHECK_WORKLOAD,
    BE_CHECK_SIZES,
    BE_CHECK_TYPE,
    BE_CHECK_DATA,
    BE_CHECK_SCALARS,
    BE_CHECK_NAME,
    BE_CHECK_LABEL,
    BE_CHECK_ENTRY,
    BE_CHECK_SETUP,
    BE_CHECK_TEARDOWN,
    BE_CHECK_ARGS,
    BE_CHECK_WORKSPACE,
    BE_CHECK_BLOCK,
    BE_CHECK_GRID,
    BE_CHECK_SHARED,
    BE_CHECK_THREADS,
    BE_CHECK_SET,
    BE_CHECK_DEFINE,
    BE_CHECK_CONSTANTS,
    BE_CHECK_COMPILER,
    BE_CHECK_FLAGS,
    BE_CHECK_LIBS,
    BE_CHECK_OPERANDS,
    BE_CHECK_PRECISION,
    BE_CHECK_TOLERANCE,
    BE_CHECK_READS_OUTPUT,
    BE_CHECK_DEVICE,
    BE_CHECK_KEYS, /* those that follow are no keys of a sweep */
    BE_CHECK_MULTIPLES = BE_CHECK_KEYS,
    BE_CHECK_POWERS_OF_TWO,
    BE_CHECK_SQUARE,
    BE_CHECK_SANITIZER
} be_check_option;

/* With several blocks or thread counts, and a size of 1, where the options leave those open. The
 * caller frees the plan, on failure too. */
be_status be_plan_check(const be_cli_command *command, const be_arguments *arguments,
                        be_plan *plan);

/* --device takes a variant's `device` as well as a GPU's number. NULL if that one is not given. */
const char *be_check_device(const be_arguments *arguments, bool numbered);

#endif
