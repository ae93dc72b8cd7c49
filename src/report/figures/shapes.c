/* Speedups over many shapes, sorted from the worst to the best, as their sizes give no order. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/order.h"
#include "analysis/rivals.h"
#include "report/figures/subject.h"

enum { MOST_DRAWN = 300 };

static const double PANEL_PT = 100;

/* One device's variants under one charge. */
typedef struct {
    bool on_gpu;
    be_charge charge;
    bool over_library;
    be_sentences rivals;
    be_panel panel;
} contest;

static size_t count_picked(const be_case_scope *scope) {
    size_t count = 0;
    for (size_t i = 0; i < scope->group_count; i++) {
        count += !scope->groups[i].left_out;
    }
    return count;
}

static const char *say_standing(be_arena *arena, const be_track *track, const be_ranking *ranking) {
    const size_t shapes = count_picked(track->sheet->scope);
    return be_arena_format(
        arena, "%s: %s, wins %zu, loses %zu%s", track->look.label,
        be_say_factor(arena, ranking->mean), ranking->wins, ranking->losses,
        ranking->count < shapes ? be_arena_format(arena, " of %zu", ranking->count) : "");
}

typedef struct {
    be_sentences worst, setups;
    size_t uncertain, without_interval;
} findings;

static void note_findings(be_arena *arena, const be_track *track, const be_ranking *ranking,
                          findings *found) {
    const be_duel *worst = NULL;
    double calls = NAN;
    for (const be_duel *duel = ranking->duels; duel < ranking->duels + ranking->count; duel++) {
        worst = worst == NULL && be_has_value(duel->speedup) ? duel : worst;
        calls = fmax(calls, be_setup_calls(duel->entry, duel->rival));
    }
    const char *name = be_join(arena, " for", " ", track->look.label);
    if (worst != NULL) {
        BE_PUSH(found->worst, be_arena_format(arena, "%s%s (%s)", worst->entry->record->size, name,
                                              be_say_factor(arena, worst->speedup)));
    }
    be_add_once(&found->setups, be_enclose(arena, "", be_say_count(arena, calls),
                                           be_join(arena, " calls", "", name)));
}

static void add_track(be_canvas *canvas, contest *one, const be_track *track, findings *found) {
    be_arena *arena = canvas->arena;
    const be_ranking ranking = be_rank_shapes(arena, track->series, one->charge, one->over_library);
    be_curve curve = track->look;
    curve.label = say_standing(arena, track, &ranking);
    for (size_t i = 0; i < ranking.count; i++) {
        const be_duel *duel = &ranking.duels[i];
        be_show_case(canvas, duel->entry);
        be_show_case(canvas, duel->rival);
        be_add_once(&one->rivals, be_say_variant(arena, duel->rival));
        found->without_interval += be_has_value(duel->speedup) && !be_has_interval(duel->speedup);
        found->uncertain += !be_has_value(duel->speedup);
        if (be_is_sampled(i, ranking.count, MOST_DRAWN)) {
            be_add_dot(arena, &curve, (double)i + 1, duel->speedup);
        }
    }
    be_add_curve(&one->panel, curve);
    canvas->shows_copies |= be_has_copies(one->charge) && curve.count > 0;
    if (one->charge == BE_KERNEL_ALONE) {
        note_findings(arena, track, &ranking, found);
    }
}

/* Its key takes at least `key_lines`, so that frames side by side are level. */
static void put_contest(be_canvas *canvas, contest *one, const be_record *record,
                        size_t key_lines) {
    be_arena *arena = canvas->arena;
    const char *over = one->rivals.count > 1 ? "over the fastest of" : "over";
    const char *rivals = be_join(arena, over, " ", be_say_list(arena, &one->rivals));
    const char *charge =
        one->on_gpu || be_is_program(record) ? be_charge_name(record, one->charge) : "";
    be_put_line(canvas,
                be_join(arena, be_join(arena, one->on_gpu ? "GPU code" : "CPU code", " ", rivals),
                        ", ", charge));
    const double below_key_pt = canvas->top_pt + (double)key_lines * BE_LINE_PT + 4;
    be_put_curve_key(canvas, &one->panel, 1);
    canvas->top_pt = fmax(canvas->top_pt, below_key_pt);
    be_axis_include(&one->panel.y, 1);
    be_put_panel(canvas, &one->panel, PANEL_PT);
    be_script(canvas,
              "set arrow from graph 0, first 1 to graph 1, first 1 nohead back lc rgb ink\n");
}

/* Below each other in one column, and in pairs in two. */
static void put_contests(be_canvas *canvas, contest *all, size_t count, const be_record *record) {
    const size_t across = canvas->page.wide && count > 1 ? 2 : 1;
    double top_pt = 0;
    double bottom_pt = canvas->top_pt;
    for (size_t i = 0; i < count; i++) {
        top_pt = i % across == 0 ? bottom_pt : top_pt;
        canvas->top_pt = top_pt;
        be_use_strip(canvas, i % across, across);
        put_contest(canvas, &all[i], record,
                    across == 2 && (i ^ 1) < count ? all[i ^ 1].panel.count : 0);
        bottom_pt = fmax(bottom_pt, canvas->top_pt);
    }
    canvas->top_pt = bottom_pt;
    be_use_strip(canvas, 0, 1);
}

static void put_findings(be_canvas *canvas, findings *found) {
    be_arena *arena = canvas->arena;
    be_remark(canvas,
              "Each curve is sorted by itself. The key gives its geometric mean, and at how "
              "many shapes the whole interval is above 1 and below 1.");
    be_remark(canvas, be_enclose(arena, "Speedups without an interval count as neither: ",
                                 be_say_count(arena, (double)found->without_interval), "."));
    be_remark(canvas,
              be_enclose(arena, "The worst shape is ", be_say_list(arena, &found->worst), "."));
    be_remark(canvas, be_enclose(arena, "Set-up, which times leave out, is repaid within ",
                                 be_say_list(arena, &found->setups), "."));
    be_remark(canvas, found->uncertain > 0 ? "A gap is a speedup too uncertain to draw." : "");
}

static void draw_file(const be_subject *subject) {
    be_arena *arena = subject->arena;
    const be_case_scope *scope = subject->sheets->scope;
    const size_t shapes = count_picked(scope);
    if (shapes < 2) {
        return;
    }
    be_canvas *canvas =
        be_begin_figure(subject, be_arena_format(arena, "Speedups at %zu shapes", shapes));
    contest *all = be_arena_allocate(arena, 2 * (size_t)BE_CHARGE_COUNT, sizeof *all);
    size_t count = 0;
    findings found = {0};
    for (size_t i = 2 * (size_t)BE_KERNEL_ALONE; i < 2 * (size_t)BE_CHARGE_COUNT; i++) {
        contest *one = &all[count];
        *one = (contest){
            i % 2 == 0, (be_charge)(i / 2),
            .panel = {.x = {"shapes, from the worst to the best", BE_SCALE_LINEAR, .counts = true},
                      .y = {"speedup"}}};
        one->over_library =
            one->charge == BE_KERNEL_ALONE && be_library_is_rival(scope, one->on_gpu);
        for (size_t j = 0; j < subject->track_count; j++) {
            if (be_on_gpu(subject->tracks[j].series->first->record) == one->on_gpu) {
                add_track(canvas, one, &subject->tracks[j], &found);
            }
        }
        count += one->panel.count > 0;
        if (one->panel.count == 0) {
            free(one->rivals.items);
        }
    }
    put_contests(canvas, all, count, scope->record);
    put_findings(canvas, &found);
    if (count > 0) {
        be_end_figure(subject, canvas, subject->sheets->tag);
    } else {
        be_canvas_close(canvas, "");
    }
}

void be_draw_shapes(const be_subject *subject) {
    be_draw_each_file(subject, draw_file);
}
