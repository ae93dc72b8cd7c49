/* Reads a key by its row. */
#include "support/quantity.h"
#include "sweep/reading.h"

const char *be_key_default(const be_key *key) {
    if (key->preset != NULL) {
        return key->preset;
    }
    return key->otherwise != NULL ? key->otherwise : "";
}

bool be_key_is_option(const be_key *key) {
    return key->option.value != NULL || key->option.notation == BE_OPTION_SWITCH;
}

const char *be_folder_of(const be_reading *in, const be_node *node) {
    return node->file != NULL ? be_path_folder(&in->plan->arena, node->file) : in->folder;
}

be_status be_read_key(be_reading *in, const be_key *key, const be_node *value, void *target) {
    be_arena *arena = &in->plan->arena;
    if (value == NULL && key->preset != NULL) {
        value = be_text_node(arena, in->root, key->preset);
    }
    if (key->read != NULL) {
        return key->read(in, value);
    }
    void *field = (char *)target + key->offset;
    switch (key->type) {
    case BE_KEY_TEXT:
        *(const char **)field = "";
        return be_read_text(value, key->name, field);
    case BE_KEY_LINE:
        return be_read_line(arena, value, key->name, field);
    case BE_KEY_SWITCH:
        return be_read_switch(value, key->name, field);
    case BE_KEY_WHOLE:
        return be_read_count(value, key->name, key->least, key->most, field);
    case BE_KEY_SECONDS:
        return be_read_real(value, key->name, be_parse_seconds, field);
    case BE_KEY_FRACTION:
        return be_read_real(value, key->name, be_parse_fraction, field);
    case BE_KEY_CHOICES:
        return be_read_choices(value, key->name, key->choices, key->choice_count, field);
    default:
        return be_read_keys(in, key->inner, value, key->name, target);
    }
}

be_status be_read_keys(be_reading *in, const be_key *keys, const be_node *map, const char *what,
                       void *target) {
    be_words names = {0};
    for (const be_key *key = keys; key->name != NULL; key++) {
        names = be_extended(&in->plan->arena, names, BE_WORDS(key->name));
    }
    BE_TRY(be_check_map(map, what, names.items, names.count));
    for (const be_key *key = keys; key->name != NULL; key++) {
        BE_TRY(be_read_key(in, key, be_map_value(map, key->name), target));
    }
    return BE_OK;
}
