/* Puts a report's sections in order, with their headings and warnings. */
#include "report/report.h"

#include "report/figures/names.h"
#include "report/views/claims.h"
#include "report/views/view.h"
#include "report/warnings.h"
#include "support/text.h"

typedef enum {
    ITS_OWN,   /* it adds those that it needs */
    QUIET,     /* it has no speedups, so alone it needs none on the baseline */
    NO_MARKS,  /* the same, and it shows no case, or its own text covers the marked ones */
    IF_ALONE,  /* it has, but in a whole report the findings' warnings are near enough */
    WITH_THEM, /* it always carries the warnings */
} warning_rule;

typedef struct {
    const char *heading;
    void (*add)(const be_report *report);
    void (*add_for_scope)(const be_report *report, const be_case_scope *scope);
    warning_rule warnings;
    bool long_form; /* a whole report for a terminal leaves it out */
    bool across;    /* it is about all the files together */
} section_info;

static void add_claims(const be_report *report) {
    be_add_claims_table(report->document, be_claimants_of(report->arena, report->files),
                        report->files->count);
}

/* In the order of BE_SECTION_NAMES. */
static const section_info sections[] = {
    {"Overview", be_add_overview, NULL, ITS_OWN, false, true},
    {"Findings", be_add_findings, NULL, WITH_THEM, false, false},
    {"Claims", add_claims, NULL, IF_ALONE, false, true},
    {"Break-even", NULL, be_add_breakeven, IF_ALONE, false, false},
    {"Figures", be_add_figures, NULL, IF_ALONE, true, true},
    {"Speedup", NULL, be_add_speedup_grids, WITH_THEM, true, false},
    {"Throughput", NULL, be_add_throughput_grid, QUIET, true, false},
    {"Calls that pay for a transfer", NULL, be_add_payoff_grids, IF_ALONE, true, false},
    {"Best parameters", NULL, be_add_best, QUIET, false, false},
    {"Cases", NULL, be_add_cases, WITH_THEM, false, false},
    {"Set-up", NULL, be_add_setup, QUIET, false, false},
    {"Where a call spends its time", NULL, be_add_launches, QUIET, false, false},
    {"Energy and kernel resources", NULL, be_add_hardware, QUIET, false, false},
    {"Cases without a time", be_add_problems, NULL, QUIET, false, false},
    {"Ceilings", be_add_ceilings, NULL, NO_MARKS, false, false},
    {"Methods", be_add_methods, NULL, NO_MARKS, true, false},
    {"Environment", be_add_environment, NULL, QUIET, false, false},
};

/* Returns the length of the document with the heading. */
static size_t open_heading(be_document *document, be_block_kind kind, const char *heading) {
    if (heading != NULL) {
        be_add_text(document, kind, heading);
    }
    return document->blocks.count;
}

/* Takes the heading back if nothing came under it, and says whether anything did. */
static bool close_heading(be_document *document, const char *heading, size_t opened) {
    const bool filled = document->blocks.count > opened;
    if (heading != NULL && !filled) {
        document->blocks.count--;
    }
    return filled;
}

static bool shows_no_mark(const void *context, const be_measured *entry, be_mark mark) {
    (void)context;
    (void)entry;
    (void)mark;
    return false;
}

static void add_warnings(const be_report *report, const section_info *section, bool alone) {
    const warning_rule rule = section->warnings;
    be_sentences warnings = {0};
    if (rule == ITS_OWN) {
        return;
    }
    if (section->across && report->files->count > 1) {
        warnings = be_warnings_of_files(report->arena, report->files, (be_focus){0});
    } else if (rule == WITH_THEM || alone) {
        const be_focus focus = {.has_speedups = rule == WITH_THEM || rule == IF_ALONE,
                                .shows = rule == NO_MARKS ? shows_no_mark : NULL};
        warnings = be_say_warnings(report->arena, report->analysis, focus);
    }
    be_add_warnings(report->document, "", &warnings);
}

static void add_section(const be_report *report, const section_info *section, bool alone) {
    be_document *document = report->document;
    const be_analysis *analysis = report->analysis;
    const size_t index = (size_t)(analysis - report->files->analyses);
    const char *file =
        report->files->count > 1 && !section->across ? be_name_of_file(report->files, index) : "";
    const char *heading = be_join(report->arena, file, ": ", alone ? "" : section->heading);
    heading = heading[0] != '\0' ? heading : NULL;
    const size_t opened =
        open_heading(document, alone ? BE_BLOCK_SUBHEADING : BE_BLOCK_HEADING, heading);
    if (section->add != NULL) {
        section->add(report);
    }
    for (size_t i = 0; section->add_for_scope != NULL && i < analysis->scope_count; i++) {
        const be_case_scope *scope = &analysis->scopes[i];
        const char *name = analysis->scope_count > 1
                               ? be_join(report->arena, alone ? file : "", ": ",
                                         be_say_scope_heading(report->arena, analysis, scope))
                               : NULL;
        const size_t scope_opened = open_heading(document, BE_BLOCK_SUBHEADING, name);
        section->add_for_scope(report, scope);
        close_heading(document, name, scope_opened);
    }
    if (close_heading(document, heading, opened)) {
        add_warnings(report, section, alone);
    }
}

static void add_alone(be_report report, int section) {
    const be_files *files = report.files;
    const be_words names =
        be_split_words(report.arena, be_replaced(report.arena, BE_SECTION_NAMES, "|", " "));
    const bool of_one = files->count == 1 && section != BE_OVERVIEW_SECTION;
    report.document->name =
        be_join(report.arena, of_one ? be_slug(report.arena, be_name_of_file(files, 0)) : "", "-",
                names.items[section]);
    report.document->topic =
        be_join(report.arena, of_one ? be_say_title(files->analyses->results) : "", ": ",
                sections[section].heading);
    for (size_t i = 0; i < (sections[section].across ? 1 : files->count); i++) {
        report.analysis = &files->analyses[i];
        add_section(&report, &sections[section], true);
    }
}

static bool belongs(const be_report *report, size_t section) {
    return (!sections[section].long_form || report->format != &be_text_format) &&
           (section != BE_OVERVIEW_SECTION || be_has_several_workloads(report->files));
}

void be_build_report(be_document *document, const be_files *files, const be_format *format,
                     int section) {
    be_report report = {document, &document->arena, files, files->analyses, format};
    if (section != BE_ALL_SECTIONS) {
        add_alone(report, section);
        return;
    }
    const bool several = files->count > 1;
    document->title = several ? be_arena_format(report.arena, "A study of %zu sweeps", files->count)
                              : be_say_title(files->analyses->results);
    for (size_t i = 0; several && i < BE_COUNT(sections); i++) {
        if (sections[i].across && belongs(&report, i)) {
            add_section(&report, &sections[i], false);
        }
    }
    for (; report.analysis < files->analyses + files->count; report.analysis++) {
        for (size_t i = 0; i < BE_COUNT(sections); i++) {
            if (!(several && sections[i].across) && belongs(&report, i)) {
                add_section(&report, &sections[i], false);
            }
        }
    }
}
