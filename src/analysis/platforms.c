/* Groups machines, and names them as briefly as tells them apart. */
#include "analysis/platforms.h"

#include <fnmatch.h>
#include <string.h>

#include "support/text.h"

static bool is_filler(const char *word) {
    static const char *const fillers[] = {
        "NVIDIA", "GeForce",  "Tesla", "+([0-9])GB", "HBM*",   "Intel", "AMD",       "*[0-9]th",
        "Gen",    "Platinum", "Gold",  "Silver",     "Bronze", "CPU",   "Processor", "*-Core*"};
    bool found = false;
    for (size_t i = 0; i < BE_COUNT(fillers); i++) {
        found |= fnmatch(fillers[i], word, FNM_CASEFOLD | FNM_EXTMATCH) == 0;
    }
    return found;
}

/* "Intel(R) Xeon(R) Gold 6148 CPU @ 2.40GHz" is "Xeon 6148". */
static const char *briefly(be_arena *arena, const char *model) {
    const be_words words =
        be_split_words(arena, be_replaced(arena, be_replaced(arena, model, "(R)", ""), "(TM)", ""));
    be_words kept = {0};
    for (size_t i = 0; i < words.count; i++) {
        if (strcmp(words.items[i], "@") == 0 || strcmp(words.items[i], "with") == 0) {
            break;
        }
        if (!is_filler(words.items[i])) {
            BE_ADD_WORDS(arena, kept, words.items[i]);
        }
    }
    return kept.count > 0 ? be_join_words(arena, kept, " ") : model;
}

typedef enum { BRIEF, WITH_THREADS, IN_FULL } detail_level;

static const char *name_of(be_arena *arena, const be_machine *machine, detail_level detail) {
    const char *given = be_machine_text(machine, "machine");
    const char *const keys[] = {"gpu", "cpu"};
    be_words parts = {0};
    for (size_t i = 0; i < BE_COUNT(keys); i++) {
        const char *model = be_machine_text(machine, keys[i]);
        if (model[0] != '\0') {
            BE_ADD_WORDS(arena, parts, detail == IN_FULL ? model : briefly(arena, model));
        }
    }
    const char *hardware = parts.count > 0 ? be_join_words(arena, parts, " + ") : "unknown machine";
    if (detail == BRIEF) {
        return given[0] != '\0' ? given : hardware;
    }
    const char *number = be_machine_text(machine, "cpu_model");
    if (detail == IN_FULL && number[0] != '\0') {
        hardware = be_arena_format(arena, "%s (%s)", hardware, number);
    }
    return be_arena_format(arena, "%s%s%s, %s threads", given, given[0] != '\0' ? ": " : "",
                           hardware, be_machine_text(machine, "cpu_threads"));
}

static void tell_apart(be_arena *arena, be_platforms all, detail_level detail) {
    bool *clashes = be_arena_allocate(arena, all.count, sizeof *clashes);
    for (size_t i = 0; i < all.count; i++) {
        for (size_t j = 0; j < all.count; j++) {
            clashes[i] |= i != j && strcmp(all.items[i].name, all.items[j].name) == 0;
        }
    }
    for (size_t i = 0; i < all.count; i++) {
        if (clashes[i]) {
            all.items[i].name = name_of(arena, all.items[i].machine, detail);
        }
    }
}

static const be_platform *find(const be_platforms *all, const be_machine *machine) {
    const be_platform *like = NULL;
    size_t likes = 0;
    for (const be_platform *next = all->items; next < all->items + all->count; next++) {
        if (be_agree_in(next->machine, machine, "machine") &&
            be_same_hardware(next->machine, machine)) {
            if (be_agree_in(next->machine, machine, "gpu")) {
                return next;
            }
            like = next;
            likes++;
        }
    }
    return likes == 1 ? like : NULL;
}

/* A case of a damaged file may be of a part that has no facts. */
const be_platform *be_platform_of(const be_platforms *platforms, const be_machine *machine) {
    const be_platform *found = find(platforms, machine);
    return found != NULL ? found : platforms->items;
}

bool be_was_run_again(const be_platforms *platforms, const be_analysis *run,
                      const be_analysis *analyses, size_t count) {
    for (const be_analysis *other = analyses; other < analyses + count; other++) {
        if (strcmp(other->results->name, run->results->name) == 0 &&
            strcmp(be_workload_of(other), be_workload_of(run)) == 0 &&
            be_date_order(other, run) > 0 &&
            be_platform_of(platforms, other->machines.items) ==
                be_platform_of(platforms, run->machines.items)) {
            return true;
        }
    }
    return false;
}

be_platforms be_platforms_of(be_arena *arena, const be_analysis *analyses, size_t count) {
    BE_LIST(const be_machine *) machines = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < analyses[i].machines.count; j++) {
            BE_PUSH(machines, &analyses[i].machines.items[j]);
        }
    }
    be_platforms found = {be_arena_allocate(arena, machines.count, sizeof(be_platform)), 0};
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < machines.count; i++) {
            const be_machine *machine = machines.items[i];
            const bool has_card = be_machine_text(machine, "gpu")[0] != '\0';
            if (has_card == (pass == 0) && find(&found, machine) == NULL) {
                found.items[found.count++] = (be_platform){machine, name_of(arena, machine, BRIEF)};
            }
        }
    }
    be_platforms ordered = {be_arena_allocate(arena, found.count, sizeof(be_platform)), 0};
    bool *is_placed = be_arena_allocate(arena, found.count, sizeof *is_placed);
    for (size_t i = 0; i < machines.count; i++) {
        const ptrdiff_t which = be_platform_of(&found, machines.items[i]) - found.items;
        if (!is_placed[which]) {
            ordered.items[ordered.count++] = found.items[which];
        }
        is_placed[which] = true;
    }
    free(machines.items);
    tell_apart(arena, ordered, WITH_THREADS);
    tell_apart(arena, ordered, IN_FULL);
    return ordered;
}
