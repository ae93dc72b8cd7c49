/* Heat maps of block shapes and other swept parameters: chooses their two axes. */
#include <stdlib.h>
#include <string.h>

#include "report/figures/heat.h"
#include "support/text.h"

enum { MOST_KNOBS = 32 };

typedef enum { WHOLE, BEFORE_X, AFTER_X } value_part;

/* One thing that is swept: a parameter, or one side of a block. */
typedef struct {
    const char *key; /* with its = */
    value_part part;
    size_t values; /* how many different ones */
} knob;

typedef struct {
    knob items[MOST_KNOBS]; /* the block first, and then those with the most values */
    size_t count;
} knobs;

static const char *next_word(const char *params) {
    params += strcspn(params, " ");
    return params + strspn(params, " ");
}

static const char *value_of(be_arena *arena, const be_measured *entry, const knob *turned) {
    const char *word = entry->record->params;
    while (*word != '\0' && !be_starts_with(word, turned->key)) {
        word = next_word(word);
    }
    if (*word == '\0') {
        return "";
    }
    const char *value = word + strlen(turned->key);
    const size_t before_x = strcspn(value, "x ");
    if (turned->part == AFTER_X && value[before_x] != 'x') {
        return "1";
    }
    value += turned->part == AFTER_X ? before_x + 1 : 0;
    return be_arena_copy(arena, value, turned->part == BEFORE_X ? before_x : strcspn(value, " "));
}

static const char *title_of(be_arena *arena, const knob *turned) {
    static const char *const endings[] = {"", " x", " y"};
    return be_arena_format(arena, "%.*s%s", (int)strlen(turned->key) - 1, turned->key,
                           endings[turned->part]);
}

/* Of a knob, or with NULL of the whole parameter sets. */
static size_t count_values(const be_point *point, const knob *turned) {
    be_arena arena = {0};
    const char **values = be_arena_allocate(&arena, point->count, sizeof *values);
    for (size_t i = 0; i < point->count; i++) {
        values[i] = turned != NULL ? value_of(&arena, point->entries[i], turned)
                                   : point->entries[i]->record->params;
    }
    const size_t count = be_sort_unique(values, point->count);
    be_arena_free(&arena);
    return count;
}

static void add_if_swept(knobs *found, const be_point *point, knob turned) {
    turned.values = count_values(point, &turned);
    if (turned.values < 2 || found->count == MOST_KNOBS) {
        return;
    }
    size_t place = found->count++;
    for (; place > 0; place--) {
        const knob *before = &found->items[place - 1];
        if (before->part != WHOLE || (turned.part == WHOLE && before->values >= turned.values)) {
            break;
        }
        found->items[place] = *before;
    }
    found->items[place] = turned;
}

static knobs find_knobs(be_arena *arena, const be_point *point) {
    knobs found = {0};
    const char *params = point->best[BE_KERNEL_ALONE]->record->params;
    for (const char *word = params; *word != '\0'; word = next_word(word)) {
        const size_t length = strcspn(word, "= ");
        const char *key = be_arena_copy(arena, word, length + (word[length] == '='));
        if (strcmp(key, "block=") == 0) {
            add_if_swept(&found, point, (knob){key, BEFORE_X, 0});
            add_if_swept(&found, point, (knob){key, AFTER_X, 0});
        } else if (word[length] == '=') {
            add_if_swept(&found, point, (knob){key, WHOLE, 0});
        }
    }
    return found;
}

/* The largest of the sizes at which the most parameter sets were tried. */
static const be_point *richest_point(const be_series *series) {
    const be_point *richest = NULL;
    for (size_t i = 0; i < series->count; i++) {
        const be_point *point = &series->points[i];
        if (point->best[BE_KERNEL_ALONE] != NULL && point->entries[0]->swept &&
            (richest == NULL || point->count > richest->count ||
             (point->count == richest->count &&
              point->group->on_axis >= richest->group->on_axis))) {
            richest = point;
        }
    }
    return richest;
}

static void map_two_knobs(be_heat_map *map, be_arena *arena, const be_point *point,
                          const knob *two) {
    /* A page has room for more rows than columns, but a block's x belongs across. */
    const bool block = two[0].part == BEFORE_X && two[1].part == AFTER_X;
    const bool turned = !block && two[0].values > two[1].values;
    const knob *across = &two[turned];
    const knob *down = &two[!turned];
    map->titles[0] = title_of(arena, across);
    map->titles[1] = title_of(arena, down);
    for (size_t i = 0; i < point->count; i++) {
        const be_measured *entry = point->entries[i];
        BE_PUSH(map->cases,
                (be_heat_case){{value_of(arena, entry, across), value_of(arena, entry, down)},
                               entry,
                               point->best[BE_KERNEL_ALONE]});
    }
}

/* A row for each value of one parameter, or of several that change together. Their names stand
 * once, in the title, which leaves a row's label room for all its values. */
static void map_sizes(be_heat_map *map, be_arena *arena, const be_series *series,
                      const knobs *found) {
    knobs wholes = {0};
    map->titles[0] = "size";
    map->titles[1] = "";
    for (size_t i = 0; i < found->count; i++) {
        const knob whole = {found->items[i].key, WHOLE, 0};
        if (i == 0 || strcmp(found->items[i - 1].key, whole.key) != 0) {
            wholes.items[wholes.count++] = whole;
            map->titles[1] = be_join(arena, map->titles[1], ", ", title_of(arena, &whole));
        }
    }
    for (size_t i = 0; i < series->count; i++) {
        const be_point *point = &series->points[i];
        const char *size = be_say_size(arena, point->group);
        for (size_t j = 0; j < point->count; j++) {
            const char *row = "";
            for (size_t k = 0; k < wholes.count; k++) {
                const char *value = value_of(arena, point->entries[j], &wholes.items[k]);
                row = be_join(arena, row, ", ", value[0] != '\0' ? value : "auto");
            }
            BE_PUSH(map->cases,
                    (be_heat_case){{size, row}, point->entries[j], point->best[BE_KERNEL_ALONE]});
        }
    }
}

static void draw_track(const be_subject *subject, const be_track *track, const be_point *point) {
    be_arena *arena = subject->arena;
    const knobs found = find_knobs(arena, point);
    const be_measured *best = point->best[BE_KERNEL_ALONE];
    if (found.count == 0 || (found.count == 1 && !be_on_gpu(best->record) &&
                             strcmp(found.items[0].key, "threads=") == 0)) {
        return;
    }
    /* Parameters that only change together, as in 8x8, 16x16, 32x32, would fill just a diagonal. */
    const size_t sets = count_values(point, NULL);
    const bool plane =
        found.count > 1 && sets > found.items[0].values && sets > found.items[1].values;
    be_heat_map map = {.kept = best};
    if (plane) {
        map_two_knobs(&map, arena, point, found.items);
    } else {
        map_sizes(&map, arena, track->series, &found);
    }
    be_canvas *canvas = be_begin_figure(
        subject, be_arena_format(arena, "%s: percent of its best speed at %s", track->look.label,
                                 plane ? best->record->size : "each size"));
    be_put_heat_map(canvas, &map);
    for (size_t i = 0; i < map.cases.count; i++) {
        be_show_case(canvas, map.cases.items[i].entry);
    }
    const char *fastest =
        be_join(arena, best->record->params, ", ", be_say_rate(arena, track->sheet->scope, best));
    be_remark(canvas, be_arena_format(arena, "The best at %s: %s.%s", best->record->size, fastest,
                                      plane && found.count > 2
                                          ? " Each cell has the best of the other parameters."
                                          : ""));
    be_end_figure(subject, canvas, be_join(arena, best->record->variant, " ", track->sheet->tag));
    free(map.cases.items);
}

static void draw_file(const be_subject *subject) {
    for (size_t i = 0; i < subject->track_count; i++) {
        const be_point *point = richest_point(subject->tracks[i].series);
        if (point != NULL) {
            draw_track(subject, &subject->tracks[i], point);
        }
    }
}

void be_draw_blocks(const be_subject *subject) {
    be_draw_each_file(subject, draw_file);
}
