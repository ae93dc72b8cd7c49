/* Reads a command's words by its option table. */
#include "cli/options.h"

#include <getopt.h>
#include <string.h>

#include "support/quantity.h"
#include "support/text.h"

enum { OPERAND = 1, FIRST_LONG = 256 };

static be_option option_of(be_arena *arena, const be_key *key) {
    const char *usual = key->option.otherwise != NULL ? key->option.otherwise : be_key_default(key);
    const char *help = usual[0] != '\0' && key->option.value != NULL
                           ? be_arena_format(arena, "%s (%s)", key->help, usual)
                           : key->help;
    return (be_option){be_replaced(arena, key->name, "_", "-"), key->option.letter,
                       key->option.value, be_replaced(arena, help, "`", ""), key};
}

be_options be_list_options(be_arena *arena, const be_cli_command *command) {
    const be_key *const tables[] = {be_sweep_keys, be_variant_keys};
    BE_LIST(be_option) all = {0};
    for (size_t i = 0; command->takes_keys && i < BE_COUNT(tables); i++) {
        for (const be_key *key = tables[i]; key->name != NULL; key++) {
            if (be_key_is_option(key)) {
                BE_PUSH(all, option_of(arena, key));
            }
        }
    }
    const size_t key_count = all.count;
    for (size_t i = 0; i < BE_MAX_OPTIONS && command->options[i].name != NULL; i++) {
        BE_PUSH(all, command->options[i]);
    }
    const be_options options = {be_arena_allocate(arena, all.count, sizeof *all.items), all.count,
                                key_count};
    for (size_t i = 0; i < all.count; i++) {
        options.items[i] = all.items[i];
    }
    free(all.items);
    return options;
}

static be_status choose(be_arena *arena, const be_option *option, const char *value,
                        size_t *choice) {
    const be_words names = be_split_at(arena, option->value, "|");
    *choice = be_find_name(value, names.items, names.count);
    if (*choice == names.count) {
        return be_fail(BE_INVALID, "unknown --%s '%s'; %s", option->name, value,
                       be_suggest(arena, value, names.items, names.count));
    }
    return BE_OK;
}

static be_status take(be_arena *arena, be_options options, int code, const char *value,
                      be_arguments *arguments) {
    size_t i = 0;
    while (code != FIRST_LONG + (int)i && code != options.items[i].letter) {
        i++;
    }
    const be_option *option = &options.items[i];
    if (option->value != NULL && value[0] == '\0') {
        return be_fail(BE_INVALID, "--%s needs a value", option->name);
    }
    if (option->key != NULL) {
        arguments->keys[arguments->key_count++] = (be_given_key){option->key, value};
        return BE_OK;
    }
    const size_t own = i - options.key_count;
    arguments->values[own] = value;
    arguments->every[own] = be_extended(arena, arguments->every[own], BE_WORDS(value));
    if (option->value != NULL && strchr(option->value, '|') != NULL) {
        return choose(arena, option, value, &arguments->choices[own]);
    }
    return BE_OK;
}

static be_status unknown(be_arena *arena, const char *command, be_options options,
                         const char *word) {
    const char **names = be_arena_allocate(arena, options.count, sizeof *names);
    for (size_t i = 0; i < options.count; i++) {
        names[i] = be_arena_format(arena, "--%s", options.items[i].name);
    }
    return be_fail(BE_INVALID, "%s has no option '%s'; %s", command, word,
                   be_suggest(arena, word, names, options.count));
}

be_status be_parse_arguments(be_arena *arena, const be_cli_command *command, int count,
                             char **words, be_arguments *arguments, bool *wants_help) {
    const be_options options = be_list_options(arena, command);
    struct option *table = be_arena_allocate(arena, options.count + 2, sizeof *table);
    table[0] = (struct option){"help", no_argument, NULL, 'h'};
    const char *letters = "-:h"; /* operands come in order, and getopt prints nothing */
    for (size_t i = 0; i < options.count; i++) {
        const be_option *option = &options.items[i];
        table[i + 1] =
            (struct option){option->name, option->value != NULL, NULL, FIRST_LONG + (int)i};
        if (option->letter != 0) {
            letters =
                be_arena_format(arena, "%s%c%s", letters, option->letter, option->value ? ":" : "");
        }
    }
    char **operands = be_arena_allocate(arena, (size_t)count, sizeof *operands);
    *arguments =
        (be_arguments){.operands = operands,
                       .keys = be_arena_allocate(arena, (size_t)count, sizeof(be_given_key))};
    optind = 0;
    for (int code; (code = getopt_long(count, words, letters, table, NULL)) != -1;) {
        if (code == 'h') {
            *wants_help = true;
            return BE_OK;
        }
        if (code == '?') {
            return unknown(arena, command->name, options,
                           optopt > 0 && optopt < FIRST_LONG ? be_arena_format(arena, "-%c", optopt)
                                                             : words[optind - 1]);
        }
        if (code == ':') {
            return be_fail(BE_INVALID, "%s needs a value", words[optind - 1]);
        }
        if (code == OPERAND) {
            operands[arguments->operand_count++] = optarg;
        } else {
            BE_TRY(take(arena, options, code, optarg != NULL ? optarg : "", arguments));
        }
    }
    if (command->passes_on != NULL) {
        arguments->passed_on = words + optind;
        arguments->passed_on_count = (size_t)(count - optind);
    }
    while (command->passes_on == NULL && optind < count) {
        operands[arguments->operand_count++] = words[optind++];
    }
    if (arguments->operand_count < command->min_operands) {
        return be_fail(BE_INVALID, "%s needs %s; see breakeven %s --help", command->name,
                       command->operands, command->name);
    }
    if (arguments->operand_count > command->max_operands) {
        return be_fail(BE_INVALID, "'%s' is one argument too many; see breakeven %s --help",
                       operands[command->max_operands], command->name);
    }
    return BE_OK;
}

be_status be_option_count(const char *option, const char *text, size_t least, size_t most,
                          size_t *count) {
    uint64_t value = 0;
    if (be_parse_count(text, &value) != BE_OK) {
        return be_fail(BE_INVALID, "--%s: %s", option, be_last_error());
    }
    if (value < least || value > most) {
        return be_fail(BE_INVALID, "--%s: %s is not between %zu and %zu", option, text, least,
                       most);
    }
    *count = (size_t)value;
    return BE_OK;
}
