/* breakeven report: tables and text from a results file. */
#include "report/report.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "report/csv.h"
#include "report/macros.h"

enum { FORMAT, BASELINE, SECTION, SUMMARY, SIZE, VARIANT };

/* In the order of --format. CSV and macros are lists of numbers, not documents. */
static const struct {
    const be_format *document;
    void (*write)(FILE *out, const be_files *files);
    bool has_overview;
} formats[] = {{.document = &be_text_format},
               {.write = be_write_cases_csv},
               {.document = &be_markdown_format},
               {.document = &be_latex_format},
               {.document = &be_html_format},
               {.document = &be_floats_format},
               {.write = be_write_macros, .has_overview = true}};

static be_status check_usage(const be_arguments *arguments) {
    const bool summary = arguments->values[SUMMARY] != NULL;
    const bool section = arguments->values[SECTION] != NULL;
    if (summary && section) {
        return be_fail(BE_INVALID, "choose one of --summary and --section");
    }
    if ((summary || section) && formats[arguments->choices[FORMAT]].document == NULL) {
        return be_fail(BE_INVALID, "the %s format has no %s", arguments->values[FORMAT],
                       summary ? "summary" : "sections");
    }
    return BE_OK;
}

static void print(const be_arguments *arguments, const be_input_files *inputs) {
    const be_files *files = &inputs->files;
    const be_format *format = formats[arguments->choices[FORMAT]].document;
    if (format == NULL) {
        be_print_warnings(stderr, inputs);
        if (formats[arguments->choices[FORMAT]].has_overview) {
            be_print_overview_warnings(stderr, files);
        }
        formats[arguments->choices[FORMAT]].write(stdout, files);
        return;
    }
    for (size_t i = 0; format->for_manuscript && i < files->count; i++) {
        be_use_labels(&inputs->analyses[i]);
    }
    be_document document = {0};
    if (arguments->values[SUMMARY] != NULL) {
        be_build_summary(&document, files);
    } else {
        const int unless_chosen = format->for_manuscript ? BE_OVERVIEW_SECTION : BE_ALL_SECTIONS;
        const int section =
            arguments->values[SECTION] != NULL ? (int)arguments->choices[SECTION] : unless_chosen;
        be_build_report(&document, files, format, section);
        /* Apart from the output, which may be bound for a paper. */
        if (section != BE_ALL_SECTIONS && document.blocks.count == 0) {
            fprintf(stderr, "This section has nothing to show: it needs %s.\n",
                    be_section_needs(section));
        }
    }
    be_write_document(stdout, &document, format);
    be_document_free(&document);
}

static be_status run(const be_arguments *arguments) {
    BE_TRY(check_usage(arguments));
    be_input_files inputs;
    be_status status = be_input_files_read(&inputs, arguments->operands, arguments->operand_count,
                                           arguments->values[BASELINE]);
    if (status == BE_OK) {
        status = be_pick_cases(&inputs.arena, inputs.analyses, inputs.files.count,
                               arguments->every[SIZE], arguments->every[VARIANT]);
    }
    if (status == BE_OK) {
        print(arguments, &inputs);
    }
    be_input_files_free(&inputs);
    return status;
}

const be_cli_command be_report_command = {
    .name = "report",
    .example = "sum.h5 --format html > sum.html",
    .operands = "FILE.h5...",
    .summary = "print the times, speedups and break-even sizes in results files",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .options =
        {
            [FORMAT] = {"format", 0, "text|csv|markdown|latex|html|floats|macros",
                        "text by default"},
            [BASELINE] = {"baseline", 0, "VARIANT", "take speedups over this, not the sweep's own"},
            [SECTION] = {"section", 0, BE_SECTION_NAMES, "only this part, to go in another page"},
            [SUMMARY] = {"summary", 0, NULL, "one short table"},
            [SIZE] = BE_SIZE_OPTION,
            [VARIANT] = BE_VARIANT_OPTION,
        },
    .run = run,
};
