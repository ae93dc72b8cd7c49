/* Names the numbers of results files. */
#include "report/macros.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/columns.h"
#include "report/escape.h"
#include "report/figures/names.h"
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

typedef struct {
    FILE *out;
    be_arena *arena;
    const char *key;
} place;

/* Any other byte of a name is written as =XX, so that two names never share a key. */
static place below(place parent, const char *name) {
    char *part = be_arena_allocate(parent.arena, 3 * strlen(name) + 1, 1);
    for (char *end = part; *name != '\0'; name++) {
        const unsigned char byte = (unsigned char)*name;
        end += sprintf(
            end, (byte < 0x80 && isalnum(byte)) || strchr("_-.+", byte) != NULL ? "%c" : "=%02X",
            byte);
    }
    parent.key = be_join(parent.arena, parent.key, "/", part);
    return parent;
}

static void define(place parent, const char *name, const char *value) {
    if (value[0] != '\0') {
        fprintf(parent.out, "\\bedefine{%s}{", below(parent, name).key);
        be_write_latex(parent.out, value);
        fputs("}\n", parent.out);
    }
}

static void define_time(place parent, const char *name, double seconds) {
    const char *time = be_say_seconds(parent.arena, seconds);
    const size_t digits = strcspn(time, " ");
    if (time[0] != '\0') {
        const char *unit = time + digits + 1;
        fprintf(parent.out, "\\bedefine{%s}{%.*s\\,%s}\n", below(parent, name).key, (int)digits,
                time, strcmp(unit, "us") == 0 ? "\\ensuremath{\\mu}s" : unit);
    }
}

static void define_estimate(place parent, const char *name, be_estimate estimate) {
    be_arena *arena = parent.arena;
    const bool withheld = be_is_too_uncertain(estimate);
    define(parent, name, be_say_ratio(arena, estimate));
    define(parent, be_join(arena, name, "-", "low"),
           withheld ? be_too_uncertain : be_say_number(arena, estimate.low));
    define(parent, be_join(arena, name, "-", "high"),
           withheld ? be_too_uncertain : be_say_number(arena, estimate.high));
}

static const char *with_charge(be_arena *arena, const char *name, be_charge charge) {
    return be_join(arena, name, "-",
                   charge == BE_ONE_CALL ? "one-call" : be_charge_transfers[charge]);
}

/* Beside a number with transfers, what it leaves out. `entry` may be NULL. */
static void define_upload(place parent, const be_measured *entry, be_charge charge) {
    if (entry != NULL && be_has_copies(charge) && entry->marks[BE_MARK_SETUP_UPLOADS]) {
        define(parent, with_charge(parent.arena, "setup-upload", charge),
               be_say_amount(parent.arena, entry->record->setup_upload_bytes, "B"));
    }
}

static void define_columns(place parent, const be_record *record) {
    for (size_t i = 0; i < be_case_table->field_count; i++) {
        const be_field *field = &be_case_table->fields[i];
        const double value = field->has_macro ? be_field_number(field, record) : NAN;
        if (strcmp(field->unit, "s") == 0) {
            define_time(parent, field->name, value);
        } else {
            define(parent, field->name,
                   be_enclose(parent.arena, "", be_say_number(parent.arena, value),
                              be_enclose(parent.arena, " ", field->unit, "")));
        }
    }
}

static void define_point(place variant, const be_case_scope *scope, const be_point *point) {
    be_arena arena = {0};
    variant.arena = &arena;
    const place at = below(variant, be_say_size(&arena, point->group));
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        const be_measured *best = point->best[charge];
        if (best != NULL) {
            define_time(at, with_charge(&arena, "time", charge),
                        be_charged_time(best, charge).value);
            define_estimate(at, with_charge(&arena, "speedup", charge),
                            be_charged_speedup(best, charge));
            define_upload(at, best, charge);
        }
    }
    const be_measured *best = point->best[BE_KERNEL_ALONE];
    if (best != NULL) {
        define(at, "rate", be_say_rate(&arena, scope, best));
        define(at, "roofline", be_say_percent(&arena, best->roofline));
        define(at, "params", best->record->params);
        define(at, "setup-calls", be_say_count(&arena, best->setup_calls));
        define_columns(at, best->record);
    }
    be_arena_free(&arena);
}

static void define_series(place variant, const be_analysis *analysis, const be_case_scope *scope,
                          const be_series *series) {
    be_arena *arena = variant.arena;
    for (be_charge charge = 0;
         be_is_challenger(analysis->baseline, series) && charge < BE_CHARGE_COUNT; charge++) {
        const be_crossing crossing = be_find_crossing(series, charge);
        define(variant, with_charge(arena, "break-even", charge),
               be_say_crossing(arena, &crossing));
        define(variant, with_charge(arena, "wins-from", charge),
               crossing.wins != NULL ? be_say_size(arena, crossing.wins) : "");
    }
    for (size_t i = 0; i < series->count; i++) {
        if (!series->points[i].group->left_out) {
            define_point(variant, scope, &series->points[i]);
        }
    }
}

static void define_claims(place parent, be_judgements claims) {
    for (const be_judgement *judged = claims.items; judged < claims.items + claims.count;
         judged++) {
        const place claim = below(below(parent, "claim"), judged->claim->name);
        define(claim, "verdict", be_claim_verdict_names[judged->verdict]);
        define_estimate(claim, "speedup", judged->speedup);
        define(claim, "setup-calls", be_say_count(parent.arena, judged->setup_calls));
    }
}

static void define_file(place file, const be_analysis *analysis) {
    be_arena *arena = file.arena;
    define(file, "gpu", be_say_fact(arena, analysis, "gpu"));
    define(file, "cpu", be_say_fact(arena, analysis, "cpu"));
    define(file, "threads", be_say_fact(arena, analysis, "cpu_threads"));
    define_claims(file, be_judge_claims(arena, analysis, &analysis->results->claims));
    for (size_t i = 0; i < analysis->scope_count; i++) {
        const be_case_scope *scope = &analysis->scopes[i];
        const char *suffix = be_scope_suffix(arena, scope, analysis, 1);
        const place input = suffix[0] != '\0' ? below(file, suffix) : file;
        for (const be_series *series = scope->series; series < scope->series + scope->series_count;
             series++) {
            if (!series->left_out) {
                define_series(below(input, series->first->record->variant), analysis, scope,
                              series);
            }
        }
    }
}

static void define_calls(place parent, const char *name, be_estimate calls) {
    be_arena *arena = parent.arena;
    define(parent, name, be_say_calls(arena, calls.value));
    define(parent, be_join(arena, name, "-", "low"), be_say_calls(arena, calls.low));
    define(parent, be_join(arena, name, "-", "high"), be_say_calls(arena, calls.high));
}

static void define_row(place workload, const be_overview_row *row) {
    be_arena *arena = workload.arena;
    const be_split *split = &row->split;
    define(workload, "size", be_say_size(arena, row->group));
    define_time(workload, "cpu-time",
                row->group->best_cpu != NULL ? row->group->best_cpu->time.value : NAN);
    define_time(workload, "gpu-time", row->gpu != NULL ? row->gpu->time.value : NAN);
    define(workload, "bound", be_say_bound(arena, split));
    define_estimate(workload, "ceiling-ratio", split->ceilings);
    define_estimate(workload, "efficiency-ratio", split->efficiency);
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        define_estimate(workload, be_match_names[which].key, row->matches[which].speedup);
        define_upload(workload, row->matches[which].first, be_match_names[which].charge);
    }
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        define(workload, with_charge(arena, "break-even", charge),
               be_say_overview_crossing(arena, row, charge));
        define_calls(workload, with_charge(arena, "calls", charge), row->calls[charge]);
        define_calls(workload, with_charge(arena, "calls-without-setup", charge),
                     row->calls_for_copies[charge]);
    }
}

static const char *workload_with(const be_overview *overview, be_estimate extreme, size_t row) {
    return be_is_known(extreme) ? overview->rows[row].scope->record->workload : "";
}

static void define_speedups(place all, const be_overview *overview, const char *key,
                            const be_overall *overall) {
    be_arena *arena = all.arena;
    define_estimate(all, key, overall->mean);
    define(all, be_join(arena, key, "-", "workloads"), be_say_count(arena, (double)overall->count));
    define_estimate(all, be_join(arena, key, "-", "median"), overall->median);
    define_estimate(all, be_join(arena, key, "-", "worst"), overall->least);
    define(all, be_join(arena, key, "-", "worst-workload"),
           workload_with(overview, overall->least, overall->least_row));
}

static void define_repaying(place all, const be_overview *overview, const char *key,
                            const be_overall *calls) {
    be_arena *arena = all.arena;
    define(all, be_join(arena, key, "-", "workloads"), be_say_count(arena, (double)calls->count));
    define_calls(all, be_join(arena, key, "-", "one"), calls->ones);
    define_calls(all, be_join(arena, key, "-", "median"),
                 (be_estimate){ceil(calls->median.value), ceil(calls->median.low),
                               ceil(calls->median.high)});
    define_calls(all, be_join(arena, key, "-", "most"), calls->most);
    define(all, be_join(arena, key, "-", "most-workload"),
           workload_with(overview, calls->most, calls->most_row));
}

static void define_overview(place all, const be_overview *overview) {
    be_arena *arena = all.arena;
    define(all, "workloads", be_say_count(arena, (double)overview->count));
    define(all, "threads", be_say_count(arena, overview->threads.most.value));
    define(all, "cores", be_say_count(arena, overview->cores.most.value));
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        define_speedups(all, overview, be_match_names[which].key, &overview->overall[which]);
    }
    define_estimate(all, "divided", overview->split_speedup.mean);
    define(all, "divided-workloads", be_say_count(arena, (double)overview->ceilings.count));
    define_estimate(all, "ceiling-ratio", overview->ceilings.mean);
    define_estimate(all, "efficiency-ratio", overview->efficiency.mean);
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        define_repaying(all, overview, with_charge(arena, "calls", charge),
                        &overview->calls[charge]);
        define_repaying(all, overview, with_charge(arena, "calls-without-setup", charge),
                        &overview->calls_for_copies[charge]);
    }
    for (size_t i = 0; i < overview->count; i++) {
        define_row(below(all, overview->rows[i].scope->record->workload), &overview->rows[i]);
    }
}

/* A share that has no number has no key, so that a manuscript cannot print one. */
static void define_models(place root, const be_models *models) {
    const place shares = below(root, be_models_names[models->kind]);
    const place across =
        below(root, models->kind == BE_OF_CALLS ? "portability" : "portability-programs");
    for (size_t i = 0; i < models->variant_count; i++) {
        const be_measured *entry = models->variants[i];
        const char *variant = be_with_caveats(root.arena, entry->record->variant, entry);
        const bool spans = models->platforms.count > 1;
        const be_portability all = be_portability_of(models, i, models->rows, models->count);
        if (spans && all.kind != BE_NOT_MEASURED) {
            define_estimate(below(across, variant), "percent", all.percent);
            define(below(across, variant), "workloads",
                   be_say_count(root.arena, (double)all.workloads));
        }
        for (const be_model_row *row = models->rows; row < models->rows + models->count; row++) {
            const char *workload = row->group->record->workload;
            define_estimate(below(below(across, variant), workload), "percent",
                            spans ? be_portability_of(models, i, row, 1).percent
                                  : be_no_estimate());
            for (size_t j = 0; j < models->platforms.count; j++) {
                const place machine =
                    spans ? below(shares, models->platforms.items[j].name) : shares;
                define_estimate(below(below(machine, variant), workload), "percent",
                                be_reportable(row->shares[j][i].percent));
            }
        }
    }
}

/* As comments, as one value, and in LaTeX's log. Users' text stays out of the log. */
static void define_warnings(place root, const be_files *files) {
    be_sentences warnings =
        be_warnings_of_files(root.arena, files, (be_focus){.has_speedups = true});
    be_warn_of_overviews(root.arena, files, &warnings);
    for (size_t i = 0; i < warnings.count; i++) {
        fputs("% Warning: ", root.out);
        be_write_plain(root.out, warnings.items[i]);
        putc('\n', root.out);
    }
    if (warnings.count > 0) {
        define(root, "warnings",
               be_join_words(root.arena, (be_words){warnings.items, warnings.count}, " "));
        fputs("\\PackageWarningNoLine{breakeven}{These numbers come with warnings, which are at "
              "the top of their file}\n",
              root.out);
    }
    free(warnings.items);
}

void be_write_macros(FILE *out, const be_files *files) {
    be_arena arena = {0};
    const place root = {out, &arena, ""};
    fputs("% Made by breakeven. Write \\bevalue{KEY} for any of the keys below.\n", out);
    fputs(MACROS, out);
    fputs(be_latex_macros, out);
    define_warnings(root, files);
    for (be_overview_kind kind = 0; kind < BE_OVERVIEW_KINDS; kind++) {
        const be_overview overview = be_overview_of_files(&arena, files, kind);
        if (kind == BE_OF_CALLS || overview.count > 0) {
            define_overview(below(root, be_overview_names[kind]), &overview);
        }
        const be_models models = be_models_of(&arena, kind, files->analyses, files->count);
        define_models(root, &models);
    }
    define_claims(root, be_judge_studies(&arena, be_claimants_of(&arena, files), files->count));
    for (size_t i = 0; i < files->count; i++) {
        define_file(below(root, be_name_of_file(files, i)), &files->analyses[i]);
    }
    be_arena_free(&arena);
}
