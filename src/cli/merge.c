/* breakeven merge: shards -> one results file. */
#include "model/merge.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "store/output.h"
#include "store/results_file.h"
#include "support/text.h"

enum { OUTPUT, FORCE, PARTIAL };

static be_status write_merged(const be_arguments *arguments, const be_shard_file *parts) {
    const char *path = arguments->values[OUTPUT];
    be_results whole;
    be_status status =
        be_merge(parts, arguments->operand_count, arguments->values[PARTIAL] != NULL, &whole);
    if (status == BE_OK) {
        be_output output;
        status = be_output_claim(&output, path, false, arguments->values[FORCE] != NULL);
        status = status == BE_OK ? be_output_write(&output, &whole) : status;
        be_output_close(&output);
    }
    for (size_t i = 0; status == BE_OK && i < whole.environment.count; i++) {
        if (be_starts_with(whole.environment.items[i].key, be_merge_warning)) {
            be_print_warning(stderr, whole.environment.items[i].value);
        }
    }
    if (status == BE_OK) {
        fprintf(stderr, "%zu case%s%s\n", whole.cases.count, be_plural(whole.cases.count),
                whole.partial ? ", marked as partial" : "");
        puts(path);
    }
    be_results_free(&whole);
    return status;
}

static be_status merge(const be_arguments *arguments) {
    if (arguments->values[OUTPUT] == NULL) {
        return be_fail(BE_INVALID, "merge needs -o FILE.h5");
    }
    be_shard_file *parts = be_allocate(arguments->operand_count, sizeof *parts);
    be_status status = BE_OK;
    for (size_t i = 0; i < arguments->operand_count && status == BE_OK; i++) {
        parts[i].path = arguments->operands[i];
        status = be_results_read(parts[i].path, &parts[i].results);
    }
    status = status == BE_OK ? write_merged(arguments, parts) : status;
    for (size_t i = 0; i < arguments->operand_count; i++) {
        be_results_free(&parts[i].results);
    }
    free(parts);
    return status;
}

const be_cli_command be_merge_command = {
    .name = "merge",
    .example = "part0.h5 part1.h5 -o all.h5",
    .operands = "PART.h5...",
    .summary = "join the shards of a sweep",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .options = {[OUTPUT] = {"output", 'o', "FILE.h5", "where to; required"},
                [FORCE] = {"force", 0, NULL, "replace an existing file"},
                [PARTIAL] = {"partial", 0, NULL, "accept missing and unfinished shards"}},
    .run = merge,
};
