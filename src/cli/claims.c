/* breakeven claims: whether results bear out what their sweeps claim. */
#include "report/views/claims.h"

#include <string.h>

#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/shared.h"
#include "report/warnings.h"

enum { FORMAT, SWEEP, PUBLISHED };

typedef struct {
    const be_arguments *arguments;
    be_input_files inputs, published;
    BE_LIST(be_plan) plans;
    be_claimant *claimants, *published_claimants; /* for each input; the second may be NULL */
} hearing;

static bool is_from(const hearing *self, size_t file, const char *name, const char *workload) {
    const be_analysis *analysis = &self->inputs.analyses[file];
    return strcmp(analysis->results->name, name) == 0 &&
           strcmp(be_workload_of(analysis), workload) == 0;
}

/* The name of the results that a sweep is about: its own, or for the only sweep, that of the only
 * results of its workload. */
static const char *name_to_match(const hearing *self, const be_plan *plan) {
    const char *only = NULL;
    for (size_t i = 0; self->plans.count == 1 && i < self->inputs.files.count; i++) {
        const char *name = self->inputs.results[i].name;
        if (is_from(self, i, name, plan->workload->name)) {
            only = only == NULL || strcmp(only, name) == 0 ? name : plan->name;
        }
    }
    return only != NULL ? only : plan->name;
}

static be_status take_claims_of(hearing *self, const char *path, const be_plan *plan) {
    const char *name = name_to_match(self, plan);
    bool used = false;
    for (size_t i = 0; i < self->inputs.files.count; i++) {
        if (is_from(self, i, name, plan->workload->name)) {
            self->claimants[i].claims = &plan->claims;
            used = true;
        }
    }
    return used ? BE_OK
                : be_fail(BE_INVALID,
                          "--sweep: none of the results are from %s; they must be of %s, and of a "
                          "sweep named %s",
                          path, plan->workload->name, plan->name);
}

static be_status read_sweeps(hearing *self) {
    const be_words paths = self->arguments->every[SWEEP];
    const be_sweep_context context = be_local_context();
    for (size_t i = 0; i < paths.count; i++) {
        BE_PUSH(self->plans, be_plan_empty());
        BE_TRY(be_sweep_read(paths.items[i], &context, &self->plans.items[i]));
    }
    for (size_t i = 0; i < self->plans.count; i++) {
        BE_TRY(take_claims_of(self, paths.items[i], &self->plans.items[i]));
    }
    return BE_OK;
}

static be_status read_published(hearing *self, const char *folder) {
    be_arena *arena = &self->inputs.arena;
    char **paths = be_arena_allocate(arena, self->inputs.files.count, sizeof *paths);
    size_t *owners = be_arena_allocate(arena, self->inputs.files.count, sizeof *owners);
    size_t count = 0;
    for (size_t i = 0; i < self->inputs.files.count; i++) {
        paths[count] = be_arena_format(arena, "%s/%s.h5", folder, self->inputs.results[i].name);
        owners[count] = i;
        count += be_file_exists(paths[count]);
    }
    if (count == 0) {
        return be_fail(BE_INVALID,
                       "--published: none of these sweeps has results there, such as %s", paths[0]);
    }
    BE_TRY(be_input_files_read(&self->published, paths, count, NULL));
    self->published_claimants =
        be_arena_allocate(arena, self->inputs.files.count, sizeof(be_claimant));
    for (size_t i = 0; i < count; i++) {
        const be_analysis *published = &self->published.analyses[i];
        const be_claimant *owner = &self->claimants[owners[i]];
        if (strcmp(be_workload_of(published), be_workload_of(owner->analysis)) == 0) {
            self->published_claimants[owners[i]] = (be_claimant){published, owner->claims};
        }
    }
    return BE_OK;
}

static void add_hardware(be_document *document, const char *whose, const be_files *files) {
    be_add_text(document, BE_BLOCK_PARAGRAPH,
                be_enclose(&document->arena, whose,
                           be_say_all_hardware(&document->arena, files->analyses, files->count),
                           "."));
}

static be_status print(const hearing *self) {
    static const be_format *const formats[] = {&be_text_format, &be_markdown_format};
    be_document document = {0};
    const be_claim_counts counts = be_add_claims_table(&document, &self->inputs.files,
                                                       self->claimants, self->published_claimants);
    if (counts.total > 0) {
        add_hardware(&document, "Measured on ", &self->inputs.files);
        if (self->published.files.count > 0) {
            add_hardware(&document, "The published results are from ", &self->published.files);
        }
        be_warn_of_files(&document, &self->inputs.files);
        be_write_document(stdout, &document, formats[self->arguments->choices[FORMAT]]);
    }
    be_document_free(&document);
    if (counts.total == 0) { /* a gate that judged nothing must not pass */
        return be_fail(BE_INVALID, "there is no claim to judge; give the sweep some `claims`, and "
                                   "name it with --sweep");
    }
    fflush(stdout);
    return counts.verdicts[BE_CLAIM_HOLDS] == counts.total
               ? BE_OK
               : be_fail(BE_WRONG, "not every claim holds: %zu holding, %zu failing, %zu undecided",
                         counts.verdicts[BE_CLAIM_HOLDS], counts.verdicts[BE_CLAIM_FAILS],
                         counts.verdicts[BE_CLAIM_UNDECIDED]);
}

static be_status hear(hearing *self) {
    const be_arguments *arguments = self->arguments;
    be_input_files *inputs = &self->inputs;
    BE_TRY(be_input_files_read(inputs, arguments->operands, arguments->operand_count, NULL));
    self->claimants = be_claimants_of(&inputs->arena, &inputs->files);
    BE_TRY(read_sweeps(self));
    const char *folder = arguments->values[PUBLISHED];
    BE_TRY(folder != NULL ? read_published(self, folder) : BE_OK);
    return print(self);
}

static be_status run(const be_arguments *arguments) {
    hearing self = {.arguments = arguments};
    const be_status status = hear(&self);
    for (size_t i = 0; i < self.plans.count; i++) {
        be_plan_free(&self.plans.items[i]);
    }
    free(self.plans.items);
    be_input_files_free(&self.published);
    be_input_files_free(&self.inputs);
    return status;
}

const be_cli_command be_claims_command = {
    .name = "claims",
    .example = "sum.h5",
    .operands = "FILE.h5...",
    .summary =
        "say whether each claim of a sweep holds, fails or is undecided; exit 1 unless all hold",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .options =
        {
            [FORMAT] = {"format", 0, "text|markdown", "text by default"},
            [SWEEP] = {"sweep", 0, "SWEEP.yaml",
                       "judge its claims, not the stored ones; may be repeated"},
            [PUBLISHED] = {"published", 0, "DIR", "also judge each claim on DIR/<sweep's name>.h5"},
        },
    .run = run,
};
