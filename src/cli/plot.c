/* breakeven plot: figures from results files. */
#include "cli/command.h"
#include "cli/inputs.h"
#include "model/figure_kinds.h"
#include "report/figures/figures.h"

enum { OUTPUT, FORMAT, BASELINE, KIND, COLUMNS, BARE, SIZE, VARIANT };

static be_status plot(const be_arguments *arguments, const be_input_files *inputs) {
    static const char *const images[] = {"png", "pdf", "svg"};
    be_figures figures = {.page = {.wide = arguments->choices[COLUMNS] == 1,
                                   .bare = arguments->values[BARE] != NULL}};
    const char *folder = arguments->values[OUTPUT];
    if (folder == NULL) {
        folder = be_path_join(&figures.arena, "plots",
                              be_path_stem(&figures.arena, arguments->operands[0]));
    }
    be_print_warnings(stderr, inputs);
    be_draw_figures(&figures, &inputs->files, arguments->every[KIND]);
    for (size_t i = 0; i < figures.omissions.count; i++) {
        be_print_warning(stderr, figures.omissions.items[i]);
    }
    const be_status status =
        be_save_figures(&figures, folder, images[arguments->choices[FORMAT]], stdout);
    be_figures_free(&figures);
    return status;
}

static be_status run(const be_arguments *arguments) {
    be_input_files inputs;
    be_status status = be_input_files_read(&inputs, arguments->operands, arguments->operand_count,
                                           arguments->values[BASELINE]);
    if (status == BE_OK) {
        status = be_pick_cases(&inputs.arena, inputs.analyses, inputs.files.count,
                               arguments->every[SIZE], arguments->every[VARIANT]);
    }
    if (status == BE_OK) {
        status = plot(arguments, &inputs);
    }
    be_input_files_free(&inputs);
    return status;
}

/* The choices start after the first bar. */
#define AS_CHOICE(name, ...) "|" #name
#define AS_HELP(name, help, ...) "\n      " #name ": " help

const be_cli_command be_plot_command = {
    .name = "plot",
    .example = "sum.h5 --kind speedup -o figures",
    .operands = "FILE.h5...",
    .summary =
        "draw figures, each with its gnuplot script and data; files of one workload are overlaid",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .options =
        {
            [OUTPUT] = {"output", 'o', "DIR", "plots/<name of the first file> by default"},
            [FORMAT] = {"format", 0, "png|pdf|svg", "png by default"},
            [BASELINE] = {"baseline", 0, "VARIANT", "take speedups over this, not the sweep's own"},
            [KIND] = {"kind", 0, &BE_FIGURE_KINDS(AS_CHOICE)[1],
                      "only these, whatever the sweep chose; may be repeated:" BE_FIGURE_KINDS(
                          AS_HELP)},
            [COLUMNS] = {"columns", 0, "1|2", "the width, in columns of a two-column paper"},
            [BARE] = {"bare", 0, NULL,
                      "no title and no notes; they go to NAME.txt and NAME.tex as its caption"},
            [SIZE] = BE_SIZE_OPTION,
            [VARIANT] = BE_VARIANT_OPTION,
        },
    .run = run,
};
