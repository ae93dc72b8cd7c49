/* The tables of shares of the fastest, and of performance portability. */
#include "report/views/models.h"

#include <string.h>

#include "report/captions.h"
#include "report/views/view.h"

const char *const be_models_names[BE_OVERVIEW_KINDS] = {"models", "models-programs"};

const char *be_say_gap(const be_share *share) {
    const be_measured *entry = share->entry;
    if (share->kind == BE_MEASURED) {
        return be_is_too_uncertain(be_reportable(share->percent)) ? "uncertain" : "";
    }
    if (entry == NULL) {
        return "missing";
    }
    return entry->marks[BE_MARK_WRONG_ELSEWHERE] ? be_case_status_names[BE_CASE_WRONG]
           : entry->marks[BE_MARK_IMPLAUSIBLE]   ? be_marks[BE_MARK_IMPLAUSIBLE].name
           : be_has_value(entry->time)           ? "no rival"
                                                 : be_outcome_name(entry);
}

static const char *say_tensor_cores(const be_models *models) {
    for (size_t i = 0; i < models->variant_count; i++) {
        if (be_uses_tensor_cores(models->variants[i]->record)) {
            return "Code for tensor cores does not count as the fastest.";
        }
    }
    return "";
}

static const char *say_clock(const be_models *models) {
    size_t timers = 0;
    for (size_t i = 0; i < models->count; i++) {
        timers += be_has_own_timer(models->rows[i].group->record);
    }
    return models->kind == BE_OF_CALLS ? "Times are of the call alone, without transfers."
           : timers == models->count   ? "Times are by the programs' own timers."
           : timers == 0               ? "Times are of the whole process."
                         : "Times are by a program's own timer, or else of the whole process.";
}

const char *be_models_note(be_arena *arena, const be_files *files, const be_models *models) {
    be_analysis *used =
        be_arena_allocate(arena, models->count * models->platforms.count + 1, sizeof *used);
    size_t count = 0;
    for (const be_model_row *row = models->rows; row < models->rows + models->count; row++) {
        for (size_t i = 0; i < models->platforms.count; i++) {
            used[count] = files->analyses[row->sources[i].file];
            count += row->sources[i].group != NULL;
        }
    }
    return BE_JOIN(arena, " ", "Each variant has its best parameters.", say_tensor_cores(models),
                   say_clock(models),
                   be_enclose(arena, "Measured on ", be_say_all_hardware(arena, used, count), "."));
}

/* Whether some row has that group, or with NULL, any of that file's. */
static bool draws_on(const be_models *models, const be_group *group, size_t file) {
    bool found = false;
    for (const be_model_row *row = models->rows; row < models->rows + models->count; row++) {
        for (size_t i = 0; i < models->platforms.count; i++) {
            const be_model_source *source = &row->sources[i];
            found |= group != NULL ? source->group == group
                                   : source->group != NULL && source->file == file;
        }
    }
    return found;
}

static bool bears_on_shares(const void *context, const be_measured *entry, be_mark mark) {
    (void)mark;
    return draws_on(context, entry->group, 0);
}

be_sentences be_models_warnings(be_arena *arena, const be_files *files, const be_models *models,
                                bool for_caption) {
    const be_focus focus = {.shows = bears_on_shares,
                            .context = models,
                            .lacks_copies = true,
                            .lacks_break_even = true,
                            .lacks_energy = true};
    be_sentences warnings =
        (for_caption ? be_caption_warnings_of_files : be_warnings_of_files)(arena, files, focus);
    const be_named_file *named = be_name_files(arena, files);
    be_named_file unused = BE_NO_FILES;
    for (size_t i = 0; i < files->count; i++) {
        if (be_overview_kind_of(&files->analyses[i]) == models->kind &&
            !draws_on(models, NULL, i)) {
            be_list_file(arena, &unused, named[i]);
        }
    }
    be_add_once(&warnings, be_enclose(arena, "The shares take nothing from ",
                                      be_say_file(arena, unused), "."));
    return warnings;
}

static void name_row(const be_report *report, be_view *view, const be_model_row *row) {
    const be_record *record = row->group->record;
    be_name_cell(view, "workload",
                 be_join(report->arena, record->workload, ", ",
                         be_say_study_input(report->arena, report->files, record)));
    be_number_cell(view, "size", be_say_size(report->arena, row->group));
}

static void put_percent(be_view *view, const char *title, be_estimate percent, const char *gap) {
    be_arena *arena = &view->document->arena;
    const bool is_bare = gap[0] != '\0' || percent.low == percent.high;
    be_number_cell(view, title, gap[0] != '\0' ? gap : be_say_ratio(arena, percent));
    be_interval_cell(view,
                     is_bare ? "" : be_enclose(arena, "(", be_say_interval(arena, percent), ")"));
}

static void add_shares(const be_report *report, const be_models *models) {
    be_arena *arena = report->arena;
    be_view view = {.document = report->document};
    BE_SAY(report, BE_BLOCK_CAPTION,
           "Speed in percent of the fastest variant on each machine, with its 95%% interval:");
    for (const be_model_row *row = models->rows; row < models->rows + models->count; row++) {
        for (size_t i = 0; i < models->variant_count; i++) {
            if (row->has_variant[i]) {
                name_row(report, &view, row);
                be_name_cell(&view, "variant", be_say_variant(arena, models->variants[i]));
                for (size_t j = 0; j < models->platforms.count; j++) {
                    put_percent(&view, models->platforms.items[j].name, row->shares[j][i].percent,
                                be_say_gap(&row->shares[j][i]));
                }
                be_end_row(&view);
            }
        }
    }
}

static const char *say_why(be_arena *arena, const be_models *models, size_t variant,
                           be_portability found) {
    const be_share *share = &found.row->shares[found.platform][variant];
    const char *place = be_join(arena, models->count > 1 ? found.row->group->record->workload : "",
                                " on ", models->platforms.items[found.platform].name);
    if (!found.row->has_variant[variant] || share->kind == BE_MEASURED) {
        return "";
    }
    const bool is_skipped = share->entry != NULL && share->entry->record->status == BE_CASE_SKIPPED;
    return be_join(arena, be_join(arena, place, ": ", be_say_gap(share)), ", as ",
                   is_skipped ? share->entry->record->reason : "");
}

static void add_portability(const be_report *report, const be_models *models) {
    be_arena *arena = report->arena;
    be_view view = {.document = report->document};
    be_sentences names = {0};
    for (size_t i = 0; i < models->platforms.count; i++) {
        BE_PUSH(names, models->platforms.items[i].name);
    }
    BE_SAY(report, BE_BLOCK_CAPTION,
           "Performance portability across %s, in percent, with its 95%% interval:",
           be_say_list(arena, &names));
    for (size_t i = 0; i < models->variant_count; i++) {
        const be_portability found = be_portability_of(models, i, models->rows, models->count);
        be_name_cell(&view, "variant", be_say_variant(arena, models->variants[i]));
        put_percent(&view, "portability", found.percent,
                    found.kind == BE_NOT_MEASURED ? "not measured" : "");
        be_number_cell(&view, "workloads",
                       models->count > 1
                           ? be_arena_format(arena, "%zu of %zu", found.workloads, models->count)
                           : "");
        be_prose_cell(&view, "note", say_why(arena, models, i, found));
        be_end_row(&view);
    }
    BE_SAY(
        report, BE_BLOCK_PARAGRAPH,
        "This is Pennycook, Sewall and Lee's measure: the harmonic mean, over the machines%s, of "
        "a variant's speed as a share of the fastest there. It is 0 if the variant fails or is "
        "skipped on any machine.%s",
        models->count > 1 ? " and workloads" : "",
        models->count > 1
            ? " A workload in which it was not measured on every machine is left out."
            : be_enclose(arena, " The size is ", be_say_size(arena, models->rows->group), "."));
}

static void add_each_kind(const be_report *report, size_t least_machines,
                          void (*add)(const be_report *report, const be_models *models)) {
    const be_files *files = report->files;
    for (be_overview_kind kind = 0; kind < BE_OVERVIEW_KINDS; kind++) {
        const be_models models = be_models_of(report->arena, kind, files->analyses, files->count);
        if (models.count > 0 && models.platforms.count >= least_machines) {
            add(report, &models);
            be_add_text(report->document, BE_BLOCK_PARAGRAPH,
                        be_models_note(report->arena, files, &models));
            be_add_warnings(report->document, "",
                            be_models_warnings(report->arena, files, &models, false));
        }
    }
}

void be_add_models(const be_report *report) {
    add_each_kind(report, 1, add_shares);
}

void be_add_portability(const be_report *report) {
    add_each_kind(report, 2, add_portability);
}
