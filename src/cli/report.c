/* breakeven report: tables and text from a results file. */
#include "report/report.h"
#include "cli/command.h"
#include "report/csv.h"
#include "report/inputs.h"

enum { FORMAT, BASELINE, SECTION, SUMMARY };

/* In the order of --format. CSV is one table, not a document. */
static const be_format *const formats[] = {&be_text_format, NULL, &be_markdown_format,
                                           &be_latex_format, &be_html_format};

static be_status check_usage(const be_arguments *arguments) {
    const bool summary = arguments->values[SUMMARY] != NULL;
    const bool section = arguments->values[SECTION] != NULL;
    if (summary && section) {
        return be_fail(BE_INVALID, "choose one of --summary and --section");
    }
    if ((summary || section) && formats[arguments->choices[FORMAT]] == NULL) {
        return be_fail(BE_INVALID, "the csv format has no %s", summary ? "summary" : "sections");
    }
    if (arguments->operand_count > 1 && !summary) {
        return be_fail(BE_INVALID, "a report is of one file; --summary takes several");
    }
    return BE_OK;
}

static void print(const be_arguments *arguments, be_input_files *inputs) {
    const be_format *format = formats[arguments->choices[FORMAT]];
    if (format == NULL) {
        be_print_warnings(stderr, inputs);
        be_write_cases_csv(stdout, &inputs->analyses[0]);
        return;
    }
    be_document document = {0};
    if (arguments->values[SUMMARY] != NULL) {
        const bool chosen = arguments->values[BASELINE] != NULL;
        be_build_summary(&document, inputs->analyses, inputs->labels, inputs->count,
                         chosen ? inputs->analyses[0].baseline : "openmp");
    } else {
        const bool chosen = arguments->values[SECTION] != NULL;
        be_build_report(&document, &inputs->analyses[0], format,
                        chosen ? (int)arguments->choices[SECTION] : BE_ALL_SECTIONS);
    }
    be_write_document(stdout, &document, format);
    be_document_free(&document);
}

static be_status run(const be_arguments *arguments) {
    BE_TRY(check_usage(arguments));
    be_input_files inputs;
    const be_status status = be_input_files_read(
        &inputs, arguments->operands, arguments->operand_count, arguments->values[BASELINE]);
    if (status == BE_OK) {
        print(arguments, &inputs);
    }
    be_input_files_free(&inputs);
    return status;
}

const be_cli_command be_report_command = {
    .name = "report",
    .operands = "FILE.h5...",
    .summary = "print the times, speedups and break-even sizes in a results file",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .options =
        {
            [FORMAT] = {"format", 0, "text|csv|markdown|latex|html", "text by default"},
            [BASELINE] = {"baseline", 0, "VARIANT", "take speedups over this, not the sweep's own"},
            [SECTION] = {"section", 0, BE_SECTION_NAMES, "only this part, to go in another page"},
            [SUMMARY] = {"summary", 0, NULL, "one short table, for one or several files"},
        },
    .run = run,
};
