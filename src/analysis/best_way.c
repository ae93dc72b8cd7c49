/* Finds the shortest total at each size, over all GPU variants and ways to copy. */
#include "analysis/best_way.h"

static bool starts_from(const be_measured *entry, be_charge memory) {
    return be_has_value(be_charged_time(entry, memory)) ||
           (memory == BE_WITH_PAGEABLE && be_has_value(be_charged_time(entry, BE_WITH_STAGED)));
}

static bool is_plain(const be_measured *entry, be_charge memory) {
    return !entry->record->host_operands && be_has_value(be_charged_time(entry, memory));
}

static const be_measured *best_from(const be_group *group, be_charge memory) {
    const be_measured *best = NULL;
    for (size_t i = 0; i < group->count; i++) {
        const be_measured *entry = group->entries[i];
        if (be_on_gpu(entry->record) && be_may_lead(entry) && starts_from(entry, memory)) {
            best = best == NULL || entry->total.value < best->total.value ? entry : best;
        }
    }
    return best;
}

static const be_measured *best_with(const be_group *group, be_charge charge, bool tensor_cores) {
    const be_measured *plain = NULL;
    const be_measured *own = NULL;
    for (size_t i = 0; i < group->count; i++) {
        const be_measured *entry = group->entries[i];
        if (be_on_gpu(entry->record) && be_may_lead(entry) &&
            (tensor_cores || !be_uses_tensor_cores(entry->record))) {
            const be_measured **best = entry->record->host_operands ? &own : &plain;
            *best = be_faster(*best, entry, charge);
        }
    }
    return plain != NULL && charge != BE_KERNEL_ALONE ? plain : be_faster(plain, own, charge);
}

static const be_measured *best_of_all(const be_group *group, be_charge charge) {
    return best_with(group, charge, true);
}

static const be_measured *best_ordinary(const be_group *group, be_charge charge) {
    return best_with(group, charge, false);
}

static be_series series_of(be_arena *arena, const be_case_scope *scope,
                           const be_measured *(*choose)(const be_group *, be_charge)) {
    const be_series ways = {.points =
                                be_arena_allocate(arena, scope->group_count, sizeof(be_point)),
                            .count = scope->group_count};
    for (size_t i = 0; i < ways.count; i++) {
        ways.points[i].group = &scope->groups[i];
        for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
            ways.points[i].best[charge] = choose(&scope->groups[i], charge);
        }
    }
    return ways;
}

be_series be_gpu_at_its_best(be_arena *arena, const be_case_scope *scope) {
    return series_of(arena, scope, best_of_all);
}

be_series be_gpu_without_tensor_cores(be_arena *arena, const be_case_scope *scope) {
    return series_of(arena, scope, best_ordinary);
}

static bool is_news(const be_series *ways, be_charge memory) {
    bool has_plain = false;
    bool beats_plain = false;
    for (const be_point *point = ways->points; point < ways->points + ways->count; point++) {
        for (size_t i = 0; i < point->group->count; i++) {
            const be_measured *entry = point->group->entries[i];
            has_plain |= be_may_lead(entry) && is_plain(entry, memory);
        }
        beats_plain |= point->best[memory] != NULL && !is_plain(point->best[memory], memory);
    }
    return be_has_copies(memory) && has_plain && beats_plain;
}

be_series be_best_way(be_arena *arena, const be_case_scope *scope) {
    const be_series ways = series_of(arena, scope, best_from);
    for (be_charge memory = 0; memory < BE_CHARGE_COUNT; memory++) {
        const bool kept = is_news(&ways, memory);
        for (size_t i = 0; !kept && i < ways.count; i++) {
            ways.points[i].best[memory] = NULL;
        }
    }
    return ways;
}
