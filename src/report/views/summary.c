/* The short table that closes an experiment: a row or two for each results file. */
#include <stdlib.h>
#include <string.h>

#include "analysis/best_way.h"
#include "analysis/headline.h"
#include "report/marks.h"
#include "report/report.h"
#include "report/scopes.h"
#include "report/warnings.h"
#include "report/words.h"

/* The table has no room for intervals, so it marks a speedup whose interval is wider than this. */
static const double ROUGH = 0.1;

enum { SPEEDUP_COLUMN = 5 };

typedef struct {
    be_arena *arena;
    be_table *table;
    const be_analysis *analysis;
    const be_case_scope *scope;
    const char *label;
    bool any_crossing, any_rough, any_star, any_held_back;
} summary;

static const char *say_speedup(summary *rows, const be_headline *headline, const be_measured *entry,
                               be_charge charge) {
    const be_estimate speedup = be_speedup_over(headline->against, entry, charge);
    if (!be_has_value(speedup)) {
        return be_say_factor(rows->arena, speedup);
    }
    const bool rough = !be_has_interval(speedup) || be_estimate_reach(speedup) > ROUGH;
    rows->any_rough |= rough;
    rows->any_star |= be_is_starred(entry, charge);
    return be_enclose(rows->arena, rough ? "~" : "", be_say_factor(rows->arena, speedup),
                      be_total_flag(entry, charge));
}

/* A row's cells for each charge. */
typedef struct {
    const char *speedups[BE_CHARGE_COUNT], *crossings[BE_CHARGE_COUNT];
} comparison;

static const comparison nothing = {{"", "", "", "", ""}, {"", "", "", "", ""}};

/* Against a GPU baseline, only one side would pay for its copies. */
static be_charge count_charges(const be_headline *headline) {
    if (headline->against == NULL) {
        return 0;
    }
    return be_leaves_out_copies(headline->against->record) ? BE_WITH_PINNED : BE_CHARGE_COUNT;
}

static comparison compare(summary *rows, const be_headline *headline) {
    comparison cells = nothing;
    const be_series *series = be_series_of(rows->scope, headline->best);
    for (be_charge charge = 0; charge < count_charges(headline); charge++) {
        const be_measured *charged = be_point_at(series, headline->best->group)->best[charge];
        if (charged != NULL && charge != BE_ONE_CALL) {
            cells.speedups[charge] = say_speedup(rows, headline, charged, charge);
        }
        const be_crossing crossing = be_find_crossing_over(headline->baseline, series, charge);
        /* One size says nothing of where the crossing is. */
        if (be_is_challenger(headline->baseline, series) && crossing.smallest != crossing.largest) {
            cells.crossings[charge] = be_say_crossing(rows->arena, &crossing);
            rows->any_crossing = true;
            rows->any_held_back |= crossing.held_back != NULL;
        }
    }
    return cells;
}

static void put_row(summary *rows, const be_headline *headline, const char *name, const char *rate,
                    comparison cells) {
    be_arena *arena = rows->arena;
    const char *against = headline->against != NULL ? be_say_case(arena, headline->against) : "";
    BE_ADD_ROW(rows->table, rows->label, be_say_size(arena, headline->best->group), name, rate,
               be_enclose(arena, headline->baseline[0] != '\0' ? "" : "best CPU: ", against, ""),
               cells.speedups[BE_KERNEL_ALONE], cells.speedups[BE_WITH_PINNED],
               cells.speedups[BE_WITH_PAGEABLE], cells.speedups[BE_WITH_STAGED],
               cells.crossings[BE_ONE_CALL], cells.crossings[BE_KERNEL_ALONE],
               cells.crossings[BE_WITH_PINNED], cells.crossings[BE_WITH_PAGEABLE],
               cells.crossings[BE_WITH_STAGED]);
}

/* The columns are ways of copying, so they hold only a winner that the row above lacks, and no
 * break-even, which may rest on another way at each size. */
static void add_best_way(summary *rows, const be_headline *headline) {
    const be_series ways = be_best_way(rows->arena, rows->scope);
    const be_point *shown =
        be_point_at(be_series_of(rows->scope, headline->best), headline->best->group);
    comparison cells = nothing;
    const char *names = "";
    for (be_charge memory = 0; memory < count_charges(headline); memory++) {
        const be_measured *winner = be_point_at(&ways, shown->group)->best[memory];
        const be_charge way = winner != NULL ? be_charge_of(winner->record->transfers) : memory;
        if (winner != NULL && winner != shown->best[way]) {
            const char *name = be_say_way(rows->arena, winner);
            names = strcmp(names, name) != 0 ? be_join(rows->arena, names, ", ", name) : names;
            cells.speedups[way] = say_speedup(rows, headline, winner, way);
        }
    }
    if (names[0] != '\0') {
        put_row(rows, headline, be_join(rows->arena, "best way", ": ", names), "", cells);
    }
}

static void add_scope(summary *rows, const char *plain) {
    be_headline headlines[BE_MOST_HEADLINES];
    const size_t count = be_summarise(rows->analysis, rows->scope, plain, headlines);
    for (const be_headline *headline = headlines; headline < headlines + count; headline++) {
        if (be_on_gpu(headline->best->record)) {
            rows->table->columns[SPEEDUP_COLUMN].title = "speedup, no copies";
        }
        put_row(rows, headline, be_say_case(rows->arena, headline->best),
                be_say_rate(rows->arena, rows->scope, headline->best), compare(rows, headline));
        add_best_way(rows, headline);
    }
}

/* The scope's type and data, and its cache mode unless that is the usual one alone. */
static const char *say_setting(const summary *rows, const be_analysis *analyses, size_t count) {
    const be_record *record = rows->scope->record;
    const bool usual =
        strcmp(record->cache, "cold") != 0 && !be_contrast_of(record, rows->analysis, 1).cache;
    const char *input = be_say_input(rows->arena, record, be_contrast_of(record, analyses, count));
    return be_join(rows->arena, input, ", ", usual ? "" : record->cache);
}

void be_build_summary(be_document *document, const be_files *files) {
    static const be_column columns[] = {
        {"sweep", BE_COLUMN_NAME},
        {"size", BE_COLUMN_NUMBER},
        {"fastest", BE_COLUMN_NAME},
        {"rate", BE_COLUMN_NUMBER},
        {"against", BE_COLUMN_NAME},
        [SPEEDUP_COLUMN] = {"speedup", BE_COLUMN_NUMBER},
        {"pinned copies", BE_COLUMN_NUMBER},
        {"pageable copies", BE_COLUMN_NUMBER},
        {"staged copies", BE_COLUMN_NUMBER},
        {"break-even, one call", BE_COLUMN_NAME},
        {"break-even, queued", BE_COLUMN_NAME},
        {"break-even, pinned", BE_COLUMN_NAME},
        {"break-even, pageable", BE_COLUMN_NAME},
        {"break-even, staged", BE_COLUMN_NAME},
    };
    document->name = "summary";
    document->topic = "The fastest code of each sweep";
    summary rows = {.arena = &document->arena,
                    .table = be_add_table(document, columns, BE_COUNT(columns))};
    for (size_t i = 0; i < files->count; i++) {
        rows.analysis = &files->analyses[i];
        for (size_t j = 0; j < rows.analysis->scope_count; j++) {
            rows.scope = &rows.analysis->scopes[j];
            rows.label = be_join(rows.arena, be_name_of_file(files, i), ", ",
                                 say_setting(&rows, files->analyses, files->count));
            add_scope(&rows, files->plain);
        }
    }
    be_warn_of_files(document, files);
    if (rows.any_rough) {
        be_add_text(
            document, BE_BLOCK_PARAGRAPH,
            be_arena_format(rows.arena,
                            "~ marks a rough speedup: its 95%% interval is not within +/-%g%%.",
                            100 * ROUGH));
    }
    if (rows.any_star) {
        be_add_text(document, BE_BLOCK_PARAGRAPH, be_total_flag_note);
    }
    if (rows.any_crossing) {
        be_add_text(document, BE_BLOCK_PARAGRAPH, be_crossing_note);
    }
    if (rows.any_held_back) {
        be_add_text(document, BE_BLOCK_PARAGRAPH,
                    "A win does not count towards break-even where the CPU code's time is mostly "
                    "that of starting its threads, and one thread was not tried.");
    }
}
