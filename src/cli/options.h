/* Parsing, help and the manual page, all from the commands' option tables. */
#ifndef BE_CLI_OPTIONS_H
#define BE_CLI_OPTIONS_H

#include "cli/command.h"
#include "support/memory.h"

/* words[0] is the command's name. */
be_status be_parse_arguments(be_arena *arena, const be_cli_command *command, int count,
                             char **words, be_arguments *arguments, bool *wants_help);

/* The whole number, from `least` to `most`, that was given to an option. */
be_status be_option_count(const char *option, const char *text, size_t least, size_t most,
                          size_t *count);

typedef struct {
    be_option *items;
    size_t count, key_count;
} be_options;

/* The keys that a command takes, and then its own options. */
be_options be_list_options(be_arena *arena, const be_cli_command *command);

void be_print_help(FILE *stream, const be_cli_command *const *commands, size_t count);
void be_print_command_help(const be_cli_command *command);
void be_print_manual(const be_cli_command *const *commands, size_t count);

#endif
