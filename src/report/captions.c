/* Joins the like warnings of several files. */
#include "report/captions.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    be_warning warning; /* for a mark or for failures, that of all its owners together */
    const char *fact;   /* for the other kinds */
    be_named_file owners;
    size_t owner_count;
} joined;

typedef BE_LIST(joined) joined_list;

static be_entries both(be_arena *arena, be_entries a, be_entries b) {
    be_entries all = {be_arena_allocate(arena, a.count + b.count, sizeof(be_measured *)), 0};
    for (; all.count < a.count + b.count; all.count++) {
        all.items[all.count] =
            all.count < a.count ? a.items[all.count] : b.items[all.count - a.count];
    }
    return all;
}

static void join(be_arena *arena, joined_list *all, const be_named_file *file, be_warning warning) {
    const bool adds_up = warning.kind == BE_WARNING_MARK || warning.kind == BE_WARNING_FAILURES;
    const char *fact = adds_up ? "" : be_say_warning_briefly(arena, file->analysis, &warning);
    for (size_t i = 0; i < all->count; i++) {
        joined *known = &all->items[i];
        if (known->warning.kind == warning.kind && known->warning.mark == warning.mark &&
            strcmp(known->fact, fact) == 0) {
            known->warning.cases = both(arena, known->warning.cases, warning.cases);
            known->warning.count += warning.count;
            be_list_file(arena, &known->owners, *file);
            known->owner_count++;
            return;
        }
    }
    BE_PUSH(*all, (joined){warning, fact, *file, 1});
}

be_sentences be_caption_warnings(be_arena *arena, const be_named_file *files, size_t count,
                                 be_focus focus) {
    joined_list all = {0};
    for (const be_named_file *file = files; file < files + count; file++) {
        const be_warnings own = be_warnings_of(arena, file->analysis, focus);
        for (size_t i = 0; i < own.count; i++) {
            join(arena, &all, file, own.items[i]);
        }
        free(own.items);
    }
    be_sentences sentences = {0};
    for (size_t i = 0; i < all.count; i++) {
        const joined *one = &all.items[i];
        const char *fact = one->fact[0] != '\0'
                               ? one->fact
                               : be_say_warning_briefly(arena, files->analysis, &one->warning);
        /* Names before it would seem to hold for the next sentences too. */
        const int length = (int)strlen(fact) - be_ends_with(fact, ".");
        BE_PUSH(sentences, one->owner_count >= count
                               ? fact
                               : be_arena_format(arena, "%.*s (in %s).", length, fact,
                                                 be_say_file(arena, one->owners)));
    }
    free(all.items);
    return sentences;
}

be_sentences be_caption_warnings_of_files(be_arena *arena, const be_files *files, be_focus focus) {
    return be_caption_warnings(arena, be_name_files(arena, files), files->count, focus);
}
