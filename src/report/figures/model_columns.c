/* Gives each variant a column of its own, or a part in its device's shared one. */
#include "report/figures/model_columns.h"

#include "report/figures/pens.h"

enum { COMFORTABLE_COLUMNS = 10 };

static bool is_rare(const be_models *models, size_t variant) {
    size_t rows = 0;
    for (size_t i = 0; i < models->count; i++) {
        rows += models->rows[i].has_variant[variant];
    }
    return models->variant_count > COMFORTABLE_COLUMNS && 2 * rows < models->count;
}

/* Its number must not stand without its name. */
static bool has_caveat(const be_measured *entry) {
    return entry->reduced || be_uses_tensor_cores(entry->record) || entry->record->host_operands;
}

const char *be_say_variants_left_out(be_arena *arena, const be_models *models) {
    be_sentences names = {0};
    for (size_t i = 0; i < models->variant_count; i++) {
        const be_measured *entry = models->variants[i];
        be_add_once(&names, is_rare(models, i) && has_caveat(entry) ? entry->label : "");
    }
    return be_enclose(arena, "Only the report's table has ", be_say_list(arena, &names), ".");
}

size_t be_make_model_columns(be_arena *arena, const be_models *models, be_model_column *columns) {
    size_t count = 0;
    for (int gpu = 0; gpu < 2; gpu++) {
        be_model_column others = {gpu ? "other GPU" : "other CPU", "guide",
                                  be_arena_allocate(arena, models->variant_count, sizeof(bool)),
                                  false};
        for (size_t i = 0; i < models->variant_count; i++) {
            const be_measured *entry = models->variants[i];
            if (be_on_gpu(entry->record) != gpu) {
                continue;
            }
            if (is_rare(models, i)) {
                others.holds[i] = !has_caveat(entry);
                others.is_shared |= others.holds[i];
                continue;
            }
            const size_t colour = be_look_of(entry->record->variant).colour + 1;
            columns[count] = (be_model_column){
                be_with_caveats(arena, entry->label, entry),
                be_arena_format(arena, "colour[%zu]", colour),
                be_arena_allocate(arena, models->variant_count, sizeof(bool)), false};
            columns[count++].holds[i] = true;
        }
        columns[count] = others;
        count += others.is_shared;
    }
    return count;
}

const be_share *be_share_in_column(const be_models *models, const be_model_column *held,
                                   const be_model_row *row, size_t platform) {
    const be_share *shown = NULL;
    for (size_t i = 0; i < models->variant_count; i++) {
        const be_share *next = &row->shares[platform][i];
        if (held->holds[i] && row->has_variant[i]) {
            if (next->entry != NULL && next->kind != BE_MEASURED && be_is_faulty(next->entry)) {
                return next;
            }
            const bool leads = shown == NULL || next->kind > shown->kind ||
                               next->percent.value > shown->percent.value;
            shown = leads ? next : shown;
        }
    }
    return shown;
}

const char *be_say_shared_column(be_arena *arena, const be_models *models,
                                 const be_model_column *held) {
    be_sentences names = {0};
    for (size_t i = 0; held->is_shared && i < models->variant_count; i++) {
        be_add_once(&names, held->holds[i] ? models->variants[i]->label : "");
    }
    const char *start = be_arena_format(arena, "“%s” is the fastest of ", held->label);
    return be_enclose(arena, start, be_say_list(arena, &names), ".");
}
