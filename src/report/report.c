/* Puts a report's sections in order, with their headings and warnings. */
#include "report/report.h"

#include <string.h>

#include "model/figure_kinds.h"
#include "report/figures/names.h"
#include "report/views/view.h"

typedef enum {
    ITS_OWN,   /* it adds those that it needs */
    QUIET,     /* it has no speedups, so alone it needs none on the baseline */
    NO_MARKS,  /* the same, and it shows no case, or its own text covers the marked ones */
    IF_ALONE,  /* it has, but in a whole report the findings' warnings are near enough */
    WITH_THEM, /* it always carries the warnings */
} warning_rule;

typedef struct {
    const char *name, *heading;
    be_section *add;
    enum { ALL_FILES, EACH_FILE, EACH_SCOPE } about;
    warning_rule warnings;
    /* A whole report for a terminal leaves out the second, and every whole one the third. */
    enum { ANYWHERE, LONG_FORM, ON_REQUEST } place;
    const char *needs;
} section_info;

enum { FIGURES_IN_VIEW = 2 };

#define AS_INFO(name, ...) {#name, __VA_ARGS__},
static const section_info sections[] = {BE_SECTIONS(AS_INFO)};

static bool shows_no_mark(const void *context, const be_measured *entry, be_mark mark) {
    (void)context;
    (void)entry;
    (void)mark;
    return false;
}

static be_sentences warnings_for(const be_report *report, const section_info *section, bool alone) {
    const warning_rule rule = section->warnings;
    if (rule != ITS_OWN && section->about == ALL_FILES && report->files->count > 1) {
        return be_warnings_of_files(report->arena, report->files, (be_focus){0});
    }
    const be_focus focus = {.has_speedups = rule == WITH_THEM || rule == IF_ALONE,
                            .shows = rule == NO_MARKS ? shows_no_mark : NULL};
    return rule == WITH_THEM || (alone && rule != ITS_OWN)
               ? be_say_warnings(report->arena, report->analysis, focus)
               : (be_sentences){0};
}

/* Returns the document's length with the heading, which may be "" for none. */
static size_t open_heading(be_document *document, be_block_kind kind, const char *heading) {
    if (heading[0] != '\0') {
        be_add_text(document, kind, heading);
    }
    return document->blocks.count;
}

/* Takes the heading back if nothing came under it, and says whether anything did. */
static bool close_heading(be_document *document, const char *heading, size_t opened) {
    const bool filled = document->blocks.count > opened;
    document->blocks.count -= !filled && heading[0] != '\0';
    return filled;
}

static void add_for_scopes(be_report report, be_section *add, const char *file) {
    const be_analysis *analysis = report.analysis;
    for (size_t i = 0; i < analysis->scope_count; i++) {
        report.scope = &analysis->scopes[i];
        const be_record *record = report.scope->record;
        const char *name =
            BE_JOIN(report.arena, ", ", record->workload,
                    be_say_varying_input(report.arena, record, be_contrast_of(record, analysis, 1)),
                    be_enclose(report.arena, "", record->cache, " cache"));
        const char *heading =
            analysis->scope_count > 1 ? be_join(report.arena, file, ": ", name) : "";
        const size_t opened = open_heading(report.document, BE_BLOCK_SUBHEADING, heading);
        add(&report);
        close_heading(report.document, heading, opened);
    }
}

static void add_section(be_report report, const section_info *section, be_block_kind kind,
                        const char *heading, const char *file, bool alone) {
    const size_t opened = open_heading(report.document, kind, heading);
    if (section->about == EACH_SCOPE) {
        add_for_scopes(report, section->add, file);
    } else {
        section->add(&report);
    }
    if (close_heading(report.document, heading, opened)) {
        be_add_warnings(report.document, "", warnings_for(&report, section, alone));
        if (kind == BE_BLOCK_FOLD) {
            be_add_text(report.document, BE_BLOCK_FOLD_END, "");
        }
    }
}

static void add_for_file(be_report report, size_t file, const section_info *section, bool alone) {
    report.analysis = &report.files->analyses[file];
    const bool names_file = report.files->count > 1 && section->about != ALL_FILES;
    const char *name = names_file ? be_say_file(report.arena, report.named[file]) : "";
    add_section(report, section, alone ? BE_BLOCK_SUBHEADING : BE_BLOCK_HEADING,
                be_join(report.arena, name, ": ", alone ? "" : section->heading), alone ? name : "",
                alone);
}

static void add_alone(be_report report, const section_info *section) {
    const be_files *files = report.files;
    const bool of_one = files->count == 1 && section != &sections[BE_OVERVIEW_SECTION];
    const char *slug = of_one ? be_slug(report.arena, be_name_of_file(files, 0)) : "";
    const char *title = of_one ? be_say_title(files->analyses->results) : "";
    report.document->name = be_join(report.arena, slug, "-", section->name);
    report.document->topic = be_join(report.arena, title, ": ", section->heading);
    for (size_t i = 0; i < (section->about == ALL_FILES ? 1 : files->count); i++) {
        add_for_file(report, i, section, true);
    }
}

/* Of one workload on one machine, these would only repeat the other sections. */
static bool is_news(const be_files *files, size_t section) {
    return (section != BE_OVERVIEW_SECTION && section != BE_SECTION_models) ||
           be_has_several_workloads(files) ||
           (section == BE_SECTION_models && be_has_several_machines(files));
}

/* Either those that are about several files together, or the rest. */
static void add_sections(be_report report, size_t file, bool together) {
    for (size_t i = 0; i < BE_COUNT(sections); i++) {
        if (together == (sections[i].about == ALL_FILES && report.files->count > 1) &&
            sections[i].place <= (report.format == &be_text_format ? ANYWHERE : LONG_FORM) &&
            is_news(report.files, i)) {
            add_for_file(report, file, &sections[i], false);
        }
    }
}

/* A sweep on a page: its findings and first figures, and then the rest, folded away. */
static void add_sweep(be_report report, size_t file) {
    const be_files *all = report.files;
    const be_files alone = {&all->analyses[file], &all->labels[file], 1, all->plain};
    const char *name = be_say_file(report.arena, report.named[file]);
    report.files = &alone;
    report.named += file;
    report.analysis = alone.analyses;
    const char *heading =
        be_arena_format(report.arena, "%s (%s)", be_say_title(alone.analyses->results), name);
    add_section(report, &sections[BE_SECTION_findings], BE_BLOCK_SUBHEADING,
                all->count > 1 ? heading : "", "", false);
    be_add_figures_of(&report, (be_words){0}, FIGURES_IN_VIEW);
    for (size_t i = 0; i < BE_COUNT(sections); i++) {
        if (i != BE_SECTION_findings && sections[i].about != ALL_FILES) {
            add_section(report, &sections[i], BE_BLOCK_FOLD, sections[i].heading, "", false);
        }
    }
}

static const char *workload_of(const be_files *files, size_t file) {
    const be_analysis *analysis = &files->analyses[file];
    return analysis->count > 0 ? analysis->entries->record->workload : files->labels[file];
}

/* The sweep that is named after the workload is the main one, and comes first. */
static void add_workload(be_report report, const char *workload) {
    const be_files *files = report.files;
    be_add_text(report.document, BE_BLOCK_CHAPTER, workload);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < files->count; i++) {
            const bool is_main = strcmp(files->analyses[i].results->name, workload) == 0;
            if (strcmp(workload_of(files, i), workload) == 0 && is_main == (pass == 0)) {
                add_sweep(report, i);
            }
        }
    }
}

static void add_page_overview(be_report report) {
    be_words kinds = {0};
    for (size_t i = 0; i < BE_FIGURE_KIND_COUNT; i++) {
        if (be_figure_kinds[i].spans_workloads) {
            BE_ADD_WORDS(report.arena, kinds, be_figure_kinds[i].name);
        }
    }
    be_add_text(report.document, BE_BLOCK_CHAPTER, sections[BE_SECTION_overview].heading);
    be_add_main_finding(&report);
    be_add_figures_of(&report, kinds, SIZE_MAX);
    be_add_text(report.document, BE_BLOCK_CONTENTS, "");
    add_section(report, &sections[BE_SECTION_overview], BE_BLOCK_CHAPTER, "All workloads", "",
                false);
}

static void add_page(be_report report) {
    const be_files *files = report.files;
    report.analysis = files->analyses;
    if (be_has_several_workloads(files)) {
        add_page_overview(report);
    } else if (files->count > 1) { /* files of one workload are overlaid */
        add_section(report, &sections[BE_SECTION_figures], BE_BLOCK_CHAPTER, "All sweeps", "",
                    false);
    }
    static const size_t across[] = {BE_SECTION_portability, BE_SECTION_models, BE_SECTION_claims};
    for (size_t i = 0; i < BE_COUNT(across); i++) {
        const section_info *section = &sections[across[i]];
        if (is_news(files, across[i])) {
            add_section(report, section,
                        across[i] == BE_SECTION_models ? BE_BLOCK_FOLD : BE_BLOCK_CHAPTER,
                        section->heading, "", false);
        }
    }
    const char **workloads = be_arena_allocate(report.arena, files->count, sizeof *workloads);
    for (size_t i = 0; i < files->count; i++) {
        workloads[i] = workload_of(files, i);
    }
    for (size_t i = 0, count = be_sort_unique(workloads, files->count); i < count; i++) {
        add_workload(report, workloads[i]);
    }
}

const char *be_section_needs(int section) {
    return sections[section].needs;
}

void be_build_report(be_document *document, const be_files *files, const be_format *format,
                     int section) {
    const be_report report = {document, &document->arena, files,
                              .named = be_name_files(&document->arena, files), .format = format};
    if (section != BE_ALL_SECTIONS) {
        add_alone(report, &sections[section]);
        return;
    }
    document->title = files->count > 1
                          ? be_arena_format(report.arena, "A study of %zu sweeps", files->count)
                          : be_say_title(files->analyses->results);
    if (format->signpost != NULL) {
        add_page(report);
        return;
    }
    add_sections(report, 0, true);
    for (size_t i = 0; i < files->count; i++) {
        add_sections(report, i, false);
    }
}
