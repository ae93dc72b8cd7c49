/* Puts judged claims into words. */
#include "report/views/claims.h"

#include <math.h>
#include <stdlib.h>

#include "report/views/view.h"

static const char *say_side(be_arena *arena, const char *name, const be_measured *entry,
                            const char *transfers, const char *copy) {
    const char *variant = entry != NULL ? be_say_variant(arena, entry) : name;
    return copy[0] != '\0'
               ? be_arena_format(arena, "the %s copy %s of %s", transfers, copy, variant)
               : be_join(arena, variant, " ", be_enclose(arena, "with ", transfers, " transfers"));
}

static const char *say_over(be_arena *arena, const be_claim_point *point) {
    const be_claim_row *row = point->row;
    if (row->over_s > 0) {
        return be_say_seconds(arena, row->over_s);
    }
    if (row->over[0] == '\0') {
        const bool on_cpu = point->variant != NULL && !be_on_gpu(point->variant->record);
        return row->over_roofline ? "its roofline"
               : on_cpu           ? "the fastest other CPU variant"
                                  : "the fastest CPU case";
    }
    return say_side(arena, row->over, point->over, row->over_transfers, row->over_copy);
}

static const char *say_own(be_arena *arena, const be_claim_point *point) {
    const be_claim_row *row = point->row;
    return say_side(arena, row->variant, point->variant, row->transfers, row->copy);
}

/* The sweeps of a study may each name their own. */
static const char *say_sides(be_arena *arena, const be_judgement *judged,
                             const char *(*say)(be_arena *, const be_claim_point *)) {
    be_sentences names = {0};
    be_add_once(&names, say(arena, judged->claim->study > 0 ? judged->points : &judged->worst));
    for (size_t i = 1; judged->claim->study > 0 && i < judged->point_count; i++) {
        be_add_once(&names, say(arena, &judged->points[i]));
    }
    const char *all = be_join_words(arena, (be_words){names.items, names.count}, " or ");
    free(names.items);
    return all;
}

static const char *say_claim(be_arena *arena, const be_judgement *judged) {
    const be_claim_row *claim = judged->claim;
    const char *bounds =
        isnan(claim->at_most) ? be_arena_format(arena, "at least %gx", claim->at_least)
        : isnan(claim->at_least)
            ? be_arena_format(arena, "at most %gx", claim->at_most)
            : be_arena_format(arena, "%gx to %gx", claim->at_least, claim->at_most);
    return be_arena_format(
        arena, "%s over %s: %s%s", say_sides(arena, judged, say_own),
        say_sides(arena, judged, say_over), bounds,
        claim->slack_s > 0
            ? be_enclose(arena, ", or within ", be_say_seconds(arena, claim->slack_s), "")
            : "");
}

static const char *say_place(be_arena *arena, const be_claim_point *point) {
    const be_claim_row *row = point->row;
    const char *workload = row->study > 0 ? be_workload_of(point->analysis) : "";
    if (point->group == NULL) {
        return BE_JOIN(arena, ", ", workload, row->size, row->type, row->data, row->cache);
    }
    const be_record *record = point->group->record;
    const be_contrast contrast = be_contrast_of(record, point->analysis, 1);
    return BE_JOIN(arena, ", ", workload, be_say_size(arena, point->group),
                   be_say_varying_input(arena, record, contrast),
                   contrast.cache ? record->cache : "");
}

static const char *say_where(be_arena *arena, const be_judgement *judged) {
    const char *place = say_place(arena, &judged->worst);
    if (judged->claim->study > 0 && (judged->worst.obstacle == BE_OBSTACLE_NONE ||
                                     judged->worst.obstacle != judged->obstacle)) {
        return be_say_plural(arena, judged->file_count, "sweep");
    }
    if (judged->point_count == 1 || !be_is_known(judged->speedup) || judged->claim->study > 0) {
        return place;
    }
    return judged->claim->mean
               ? be_arena_format(arena, "mean of %zu", judged->point_count)
               : be_arena_format(arena, "%s (worst%s of %zu)", place,
                                 judged->by_interval ? " interval" : "", judged->point_count);
}

static const char *say_no_time(be_arena *arena, const char *name, const be_measured *entry,
                               const char *copy) {
    if (entry == NULL) {
        return be_arena_format(arena, "%s was not run there", name);
    }
    if (copy[0] != '\0' && entry->record->host_operands) {
        return be_arena_format(arena, "%s makes its own copies, which are not timed apart", name);
    }
    return be_join(arena,
                   be_arena_format(arena, "%s has no time (%s)", name, be_outcome_name(entry)),
                   ": ", be_why_untimed(entry));
}

static const char *say_more_trials(be_arena *arena, const be_judgement *judged) {
    const size_t trials = judged->trials_to_decide;
    if (trials == 0) {
        return judged->point_count == 1
                   ? "it has no interval; more trials would give one"
                   : be_arena_format(arena,
                                     "no interval for %zu of them; more trials would give one",
                                     judged->without_interval);
    }
    return trials > BE_MOST_TRIALS_ADVISED
               ? be_arena_format(arena, "it is too near the bound for %d trials to decide",
                                 BE_MOST_TRIALS_ADVISED)
               : be_arena_format(arena, "about %zu trials would decide it", trials);
}

static const char *say_note(be_arena *arena, const be_judgement *judged) {
    const be_claim_point *point = &judged->worst;
    const be_claim_row *row = point->row;
    switch (judged->obstacle) {
    case BE_OBSTACLE_NO_TIME:
        return say_no_time(arena, row->variant, point->variant, row->copy);
    case BE_OBSTACLE_NO_OVER_TIME:
        return row->over_roofline ? "no measured ceiling bounds this case"
               : row->over[0] == '\0'
                   ? "no other CPU variant in full precision has a time to set against it"
                   : say_no_time(arena, row->over, point->over, row->over_copy);
    case BE_OBSTACLE_WRONG:
        return be_join(arena,
                       be_enclose(arena, "", be_say_case(arena, point->culprit), " is wrong"), ": ",
                       point->culprit->record->reason);
    case BE_OBSTACLE_IMPLAUSIBLE:
        return be_enclose(arena, "", be_say_case(arena, point->culprit),
                          " is too far above its roofline to be believed");
    case BE_OBSTACLE_SLOWED:
        return point->culprit->record->shared_card
                   ? "another process was using the GPU; a run with the card to itself would "
                     "decide it"
                   : "other work disturbed the CPU; a run on a quiet machine would decide it";
    case BE_OBSTACLE_MACHINES:
        return "its cases are from different machines, so they have no mean";
    case BE_OBSTACLE_INCOMPLETE:
        return be_arena_format(
            arena, "%s file lacks part of its sweep; finishing or merging it would decide it",
            row->study > 0 ? "some" : "the");
    case BE_OBSTACLE_UNLIKE_TERMS:
        return "its sweeps differ in `study`, `at_least` or `at_most`";
    case BE_OBSTACLE_REPEATED:
        return "two of its files are of one workload; give one of them";
    case BE_OBSTACLE_WORKLOADS:
        return be_arena_format(arena, "it is about %u workloads, and these results have it for %zu",
                               row->study, judged->file_count);
    default:
        break;
    }
    if (judged->verdict == BE_CLAIM_UNDECIDED) {
        return say_more_trials(arena, judged);
    }
    return point->variant->marks[BE_MARK_ONE_TRIAL]
               ? be_join(arena, "from one trial", ", so ", be_marks[BE_MARK_ONE_TRIAL].meaning)
               : "";
}

static bool leaves_out_upload(const be_measured *side, const char *transfers) {
    return side != NULL && transfers[0] != '\0' && be_leaves_out_upload(side);
}

static const char *say_result(be_arena *arena, const be_judgement *judged) {
    bool flagged = false;
    for (size_t i = 0; i < judged->point_count; i++) {
        const be_claim_point *point = judged->claim->mean ? &judged->points[i] : &judged->worst;
        flagged |= leaves_out_upload(point->variant, point->row->transfers) ||
                   leaves_out_upload(point->over, point->row->over_transfers);
    }
    return be_enclose(arena, "", be_say_factor(arena, judged->speedup), flagged ? "+" : "");
}

static const char *say_published(be_arena *arena, const be_judgement *judged) {
    if (judged == NULL) {
        return "";
    }
    const char *verdict = be_claim_verdict_names[judged->verdict];
    if (!be_is_known(judged->speedup)) {
        return judged->claim->study > 0
                   ? be_join(arena, verdict, ", no mean: ", say_where(arena, judged))
                   : be_join(arena, be_join(arena, verdict, ", ", "no time"), " at ",
                             say_place(arena, &judged->worst));
    }
    return be_join(arena, be_join(arena, verdict, ", ", be_say_speedup(arena, judged->speedup)),
                   " at ", judged->claim->mean ? "" : say_place(arena, &judged->worst));
}

static void add_rows(be_view *view, const char *label, be_judgements ours, be_judgements published,
                     be_claim_counts *counts) {
    be_arena *arena = &view->document->arena;
    for (size_t i = 0; i < ours.count; i++) {
        const be_judgement *judged = &ours.items[i];
        be_name_cell(view, "sweep", label);
        be_name_cell(view, "claim", judged->claim->name);
        be_name_cell(view, "says", say_claim(arena, judged));
        be_name_cell(view, "verdict", be_claim_verdict_names[judged->verdict]);
        be_number_cell(view, "speedup", say_result(arena, judged));
        be_number_cell(view, "95% interval", be_say_interval(arena, judged->speedup));
        be_name_cell(view, "at", say_where(arena, judged));
        be_number_cell(view, be_setup_calls_title, be_say_count(arena, judged->setup_calls));
        be_name_cell(view, "published",
                     say_published(arena, be_judgement_named(published, judged->claim->name)));
        be_prose_cell(view, "note", say_note(arena, judged));
        be_end_row(view);
        counts->verdicts[judged->verdict]++;
        counts->total++;
    }
}

be_claimant *be_claimants_of(be_arena *arena, const be_files *files) {
    be_claimant *claimants = be_arena_allocate(arena, files->count, sizeof *claimants);
    for (size_t i = 0; i < files->count; i++) {
        claimants[i] = (be_claimant){&files->analyses[i], &files->analyses[i].results->claims};
    }
    return claimants;
}

be_claim_counts be_add_claims_table(be_document *document, const be_files *files,
                                    const be_claimant *ours, const be_claimant *published) {
    be_arena *arena = &document->arena;
    const size_t compared = published != NULL ? files->count : 0;
    const be_named_file *named = be_name_files(arena, files);
    be_claim_counts counts = {0};
    be_view view = {.document = document};
    add_rows(&view, "(study)", be_judge_studies(arena, ours, files->count),
             be_judge_studies(arena, published, compared), &counts);
    for (size_t i = 0; i < files->count; i++) {
        add_rows(
            &view, files->count > 1 ? be_say_file(arena, named[i]) : "",
            be_judge_claims(arena, ours[i].analysis, ours[i].claims),
            be_judge_claims(arena, i < compared ? published[i].analysis : NULL, ours[i].claims),
            &counts);
    }
    return counts;
}

void be_add_claims(const be_report *report) {
    be_add_claims_table(report->document, report->files,
                        be_claimants_of(report->arena, report->files), NULL);
}
