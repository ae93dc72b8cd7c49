/* Joins the like warnings of several files. */
#include "report/captions.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    be_warning warning; /* for a mark or for failures, that of all its owners together */
    const char *fact;   /* for the other kinds */
    const char *owners;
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

static void join(be_arena *arena, joined_list *all, const be_named_file *source,
                 be_warning warning) {
    const bool adds_up = warning.kind == BE_WARNING_MARK || warning.kind == BE_WARNING_FAILURES;
    const char *fact = adds_up ? "" : be_say_warning_briefly(arena, source->analysis, &warning);
    for (size_t i = 0; i < all->count; i++) {
        joined *known = &all->items[i];
        if (known->warning.kind == warning.kind && known->warning.mark == warning.mark &&
            strcmp(known->fact, fact) == 0) {
            known->warning.cases = both(arena, known->warning.cases, warning.cases);
            known->warning.count += warning.count;
            known->owners = be_join(arena, known->owners, ", ", source->name);
            known->owner_count++;
            return;
        }
    }
    BE_PUSH(*all, (joined){warning, fact, source->name, 1});
}

be_sentences be_caption_warnings(be_arena *arena, const be_named_file *sources, size_t count,
                                 be_focus focus) {
    joined_list all = {0};
    for (const be_named_file *source = sources; source < sources + count; source++) {
        const be_warnings own = be_warnings_of(arena, source->analysis, focus);
        for (size_t i = 0; i < own.count; i++) {
            join(arena, &all, source, own.items[i]);
        }
        free(own.items);
    }
    be_sentences sentences = {0};
    /* What is true of all comes first, or it would seem to be of the files named before it. */
    for (size_t i = 0; i < 2 * all.count; i++) {
        const joined *one = &all.items[i % all.count];
        const bool is_of_all = one->owner_count >= count;
        if (is_of_all == (i < all.count)) {
            const char *fact =
                one->fact[0] != '\0'
                    ? one->fact
                    : be_say_warning_briefly(arena, sources->analysis, &one->warning);
            BE_PUSH(sentences, be_join(arena, is_of_all ? "" : one->owners, ": ", fact));
        }
    }
    free(all.items);
    return sentences;
}

be_sentences be_caption_warnings_of_files(be_arena *arena, const be_files *files, be_focus focus) {
    be_named_file *sources = be_arena_allocate(arena, files->count, sizeof *sources);
    for (size_t i = 0; i < files->count; i++) {
        sources[i] = (be_named_file){&files->analyses[i], be_say_file(arena, files, i)};
    }
    return be_caption_warnings(arena, sources, files->count, focus);
}
