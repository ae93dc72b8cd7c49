/* Names the numbers of results files. */
#include "report/macros.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/columns.h"
#include "report/escape.h"
#include "report/figures/names.h"
#include "report/macro_keys.h"
#include "report/views/claims.h"
#include "report/views/models.h"
#include "report/views/overview.h"
#include "report/warnings.h"
#include "support/text.h"

/* A value that is gone, as when a case has failed, stops LaTeX rather than leaving a gap. */
static const char MACROS[] =
    "\\providecommand{\\bedefine}[2]{\\expandafter\\gdef\\csname "
    "be/\\detokenize{#1}\\endcsname{#2}}\n"
    "\\providecommand{\\beifvalue}[3]{\\ifcsname be/\\detokenize{#1}\\endcsname#2\\else#3\\fi}\n"
    "\\providecommand{\\bevalue}[1]{\\beifvalue{#1}{\\csname be/\\detokenize{#1}\\endcsname}"
    "{\\PackageError{breakeven}{These results have no value \\detokenize{#1}}{}}}\n";

static void define_columns(be_macro_place parent, const be_record *record) {
    for (size_t i = 0; i < be_case_table->field_count; i++) {
        const be_field *field = &be_case_table->fields[i];
        const double value = field->has_macro ? be_field_number(field, record) : NAN;
        if (strcmp(field->unit, "s") == 0) {
            be_define_time(parent, field->name, value);
        } else {
            be_define(parent, field->name,
                      be_enclose(parent.arena, "", be_say_number(parent.arena, value),
                                 be_enclose(parent.arena, " ", field->unit, "")));
        }
    }
}

static void define_point(be_macro_place variant, const be_case_scope *scope,
                         const be_point *point) {
    be_arena arena = {0};
    variant.arena = &arena;
    const be_macro_place at = be_macro_below(variant, be_say_size(&arena, point->group));
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        const be_measured *best = point->best[charge];
        if (best != NULL) {
            be_define_time(at, be_macro_with_charge(&arena, "time", charge),
                           be_charged_time(best, charge).value);
            be_define_estimate(at, be_macro_with_charge(&arena, "speedup", charge),
                               be_charged_speedup(best, charge));
            be_define_upload(at, best, charge);
        }
    }
    const be_measured *best = point->best[BE_KERNEL_ALONE];
    if (best != NULL) {
        be_define(at, "rate", be_say_rate(&arena, scope, best));
        be_define(at, "roofline", be_say_percent(&arena, best->roofline));
        be_define(at, "params", best->record->params);
        be_define(at, "setup-calls", be_say_count(&arena, best->setup_calls));
        define_columns(at, best->record);
    }
    be_arena_free(&arena);
}

static void define_series(be_macro_place variant, const be_analysis *analysis,
                          const be_case_scope *scope, const be_series *series) {
    be_arena *arena = variant.arena;
    for (be_charge charge = 0;
         be_is_challenger(analysis->baseline, series) && charge < BE_CHARGE_COUNT; charge++) {
        const be_crossing crossing = be_find_crossing(series, charge);
        be_define(variant, be_macro_with_charge(arena, "break-even", charge),
                  be_say_crossing(arena, &crossing));
        be_define(variant, be_macro_with_charge(arena, "wins-from", charge),
                  crossing.wins != NULL ? be_say_size(arena, crossing.wins) : "");
    }
    for (size_t i = 0; i < series->count; i++) {
        if (!series->points[i].group->left_out) {
            define_point(variant, scope, &series->points[i]);
        }
    }
}

static void define_claims(be_macro_place parent, be_judgements claims) {
    for (const be_judgement *judged = claims.items; judged < claims.items + claims.count;
         judged++) {
        const be_macro_place claim =
            be_macro_below(be_macro_below(parent, "claim"), judged->claim->name);
        be_define(claim, "verdict", be_claim_verdict_names[judged->verdict]);
        be_define_estimate(claim, "speedup", judged->speedup);
        be_define(claim, "setup-calls", be_say_count(parent.arena, judged->setup_calls));
    }
}

static void define_file(be_macro_place file, const be_analysis *analysis) {
    be_arena *arena = file.arena;
    be_define(file, "gpu", be_say_fact(arena, analysis, "gpu"));
    be_define(file, "cpu", be_say_fact(arena, analysis, "cpu"));
    be_define(file, "threads", be_say_fact(arena, analysis, "cpu_threads"));
    define_claims(file, be_judge_claims(arena, analysis, &analysis->results->claims));
    for (size_t i = 0; i < analysis->scope_count; i++) {
        const be_case_scope *scope = &analysis->scopes[i];
        const char *suffix = be_scope_suffix(arena, scope, analysis, 1);
        const be_macro_place input = suffix[0] != '\0' ? be_macro_below(file, suffix) : file;
        for (const be_series *series = scope->series; series < scope->series + scope->series_count;
             series++) {
            if (!series->left_out) {
                define_series(be_macro_below(input, series->first->record->variant), analysis,
                              scope, series);
            }
        }
    }
}

/* A share that has no number has no key, so that a manuscript cannot print one. */
static void define_models(be_macro_place root, const be_models *models) {
    const be_macro_place shares = be_macro_below(root, be_models_names[models->kind]);
    const be_macro_place across =
        be_macro_below(root, models->kind == BE_OF_CALLS ? "portability" : "portability-programs");
    for (size_t i = 0; i < models->variant_count; i++) {
        const be_measured *entry = models->variants[i];
        const char *variant = be_with_caveats(root.arena, entry->record->variant, entry);
        const bool spans = models->platforms.count > 1;
        const be_portability all = be_portability_of(models, i, models->rows, models->count);
        if (spans && all.kind != BE_NOT_MEASURED) {
            be_define_estimate(be_macro_below(across, variant), "percent", all.percent);
            be_define(be_macro_below(across, variant), "workloads",
                      be_say_count(root.arena, (double)all.workloads));
        }
        for (const be_model_row *row = models->rows; row < models->rows + models->count; row++) {
            const char *workload = row->group->record->workload;
            be_define_estimate(be_macro_below(be_macro_below(across, variant), workload), "percent",
                               spans ? be_portability_of(models, i, row, 1).percent
                                     : be_no_estimate());
            for (size_t j = 0; j < models->platforms.count; j++) {
                const be_macro_place machine =
                    spans ? be_macro_below(shares, models->platforms.items[j].name) : shares;
                be_define_estimate(be_macro_below(be_macro_below(machine, variant), workload),
                                   "percent", be_reportable(row->shares[j][i].percent));
            }
        }
    }
}

/* As comments, as one value, and in LaTeX's log. Users' text stays out of the log. */
static void define_warnings(be_macro_place root, const be_files *files) {
    be_sentences warnings =
        be_warnings_of_files(root.arena, files, (be_focus){.has_speedups = true});
    be_warn_of_overviews(root.arena, files, &warnings);
    for (size_t i = 0; i < warnings.count; i++) {
        fputs("% Warning: ", root.out);
        be_write_plain(root.out, warnings.items[i]);
        putc('\n', root.out);
    }
    if (warnings.count > 0) {
        be_define(root, "warnings",
                  be_join_words(root.arena, (be_words){warnings.items, warnings.count}, " "));
        fputs("\\PackageWarningNoLine{breakeven}{These numbers come with warnings, which are at "
              "the top of their file}\n",
              root.out);
    }
    free(warnings.items);
}

void be_write_macros(FILE *out, const be_files *files) {
    be_arena arena = {0};
    const be_macro_place root = {out, &arena, ""};
    fputs("% Made by breakeven. Write \\bevalue{KEY} for any of the keys below.\n", out);
    fputs(MACROS, out);
    fputs(be_latex_macros, out);
    define_warnings(root, files);
    for (be_overview_kind kind = 0; kind < BE_OVERVIEW_KINDS; kind++) {
        const be_overview overview = be_overview_of_files(&arena, files, kind);
        if (kind == BE_OF_CALLS || overview.count > 0) {
            be_define_overview(be_macro_below(root, be_overview_names[kind]), &overview);
        }
        const be_models models = be_models_of(&arena, kind, files->analyses, files->count);
        define_models(root, &models);
    }
    define_claims(root, be_judge_studies(&arena, be_claimants_of(&arena, files), files->count));
    for (size_t i = 0; i < files->count; i++) {
        define_file(be_macro_below(root, be_name_of_file(files, i)), &files->analyses[i]);
    }
    be_arena_free(&arena);
}
