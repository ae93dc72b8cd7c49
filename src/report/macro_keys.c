/* Spells the keys and the values of macros. */
#include "report/macro_keys.h"

#include <ctype.h>
#include <string.h>

#include "report/escape.h"
#include "report/words.h"

/* Any other byte of a name is written as =XX, so that two names never share a key. */
be_macro_place be_macro_below(be_macro_place parent, const char *name) {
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

void be_define(be_macro_place parent, const char *name, const char *value) {
    if (value[0] != '\0') {
        fprintf(parent.out, "\\bedefine{%s}{", be_macro_below(parent, name).key);
        be_write_latex(parent.out, value);
        fputs("}\n", parent.out);
    }
}

void be_define_time(be_macro_place parent, const char *name, double seconds) {
    const char *time = be_say_seconds(parent.arena, seconds);
    const size_t digits = strcspn(time, " ");
    if (time[0] != '\0') {
        const char *unit = time + digits + 1;
        fprintf(parent.out, "\\bedefine{%s}{%.*s\\,%s}\n", be_macro_below(parent, name).key,
                (int)digits, time, strcmp(unit, "us") == 0 ? "\\ensuremath{\\mu}s" : unit);
    }
}

void be_define_estimate(be_macro_place parent, const char *name, be_estimate estimate) {
    be_arena *arena = parent.arena;
    const bool withheld = be_is_too_uncertain(estimate);
    be_define(parent, name, be_say_ratio(arena, estimate));
    be_define(parent, be_join(arena, name, "-", "low"),
              withheld ? be_too_uncertain : be_say_number(arena, estimate.low));
    be_define(parent, be_join(arena, name, "-", "high"),
              withheld ? be_too_uncertain : be_say_number(arena, estimate.high));
}

const char *be_macro_with_charge(be_arena *arena, const char *name, be_charge charge) {
    return be_join(arena, name, "-",
                   charge == BE_ONE_CALL ? "one-call" : be_charge_transfers[charge]);
}

void be_define_upload(be_macro_place parent, const be_measured *entry, be_charge charge) {
    if (entry != NULL && be_has_copies(charge) && entry->marks[BE_MARK_SETUP_UPLOADS]) {
        be_define(parent, be_macro_with_charge(parent.arena, "setup-upload", charge),
                  be_say_amount(parent.arena, entry->record->setup_upload_bytes, "B"));
    }
}
