/* Reads the keys of a variant that is a whole program. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "program/pattern.h"
#include "support/tree_hash.h"
#include "sweep/reading.h"

be_status be_read_shell_text(const be_node *node, const char *key, const char **text) {
    if (node != NULL && node->kind != BE_NODE_TEXT) {
        return be_fail_at(node, "%s: YAML takes this for a %s; put it in quotes, as in %s: '{n}'",
                          key, node->kind == BE_NODE_MAP ? "map" : "list", key);
    }
    return be_read_text(node, key, text);
}

be_status be_read_pattern(const be_node *node, const char *key, size_t least_groups,
                          size_t most_groups, const char **pattern) {
    size_t groups = 0;
    BE_TRY(be_read_text(node, key, pattern));
    BE_TRY(be_at(node, key, be_count_groups(*pattern, &groups)));
    return groups >= least_groups && groups <= most_groups
               ? BE_OK
               : be_fail_at(node, "%s: the pattern needs %s in parentheses, as in 'took (\\S+)'",
                            key, most_groups == 1 ? "just one number" : "its numbers");
}

be_status be_read_command(be_reading *in, const be_node *node) {
    be_draft *draft = in->draft;
    if (!be_is_of_programs(in->plan)) {
        return be_fail_at(node, "command: a whole program needs a workload without operands, such "
                                "as {name: heat, dims: [n]}");
    }
    if (be_map_value(draft->node, "name") == NULL) {
        return be_fail_at(draft->node, "a variant with a `command` needs a `name`");
    }
    draft->entry.command = &draft->command;
    draft->entry.info.workload = in->plan->workload->name;
    draft->entry.info.any_real = true;
    memset(draft->entry.transfers, 0, sizeof draft->entry.transfers);
    draft->entry.transfers[BE_NO_TRANSFERS] = true;
    return be_read_shell_text(node, "command", &draft->command.line);
}

be_status be_read_command_device(be_reading *in, const be_node *node) {
    static const char *const devices[] = {"cpu", "gpu"};
    size_t is_gpu = 0;
    BE_TRY(be_read_choice(node, "device", devices, BE_COUNT(devices), &is_gpu));
    in->draft->entry.info.backend = is_gpu ? be_gpu_backend : be_cpu_backend;
    in->draft->kinds = is_gpu ? BE_CODE_GPU_COMMAND : BE_CODE_CPU_COMMAND;
    return BE_OK;
}

be_status be_read_build(be_reading *in, const be_node *node) {
    in->draft->command.build = "";
    return be_read_shell_text(node, "build", &in->draft->command.build);
}

static be_status resolve(be_arena *arena, const be_node *node, const char *key, const char *folder,
                         const char **path) {
    const char *given = be_path_join(arena, folder, *path);
    char *real = realpath(given, NULL);
    if (real == NULL) {
        return be_fail_at(node, "%s: cannot find %s: %s (paths are relative to the sweep file)",
                          key, given, strerror(errno));
    }
    *path = be_arena_text(arena, real);
    free(real);
    return BE_OK;
}

be_status be_read_folder(be_reading *in, const be_node *node) {
    const char **folder = &in->draft->command.folder;
    *folder = ".";
    BE_TRY(be_read_text(node, "folder", folder));
    node = node != NULL ? node : in->draft->node;
    BE_TRY(resolve(&in->plan->arena, node, "folder", in->folder, folder));
    return be_is_folder(*folder) ? BE_OK : be_fail_at(node, "folder: %s is a file", *folder);
}

be_status be_read_uses(be_reading *in, const be_node *node) {
    be_words *uses = &in->draft->command.uses;
    BE_TRY(be_read_words(&in->plan->arena, node, "uses", uses));
    for (size_t i = 0; i < uses->count; i++) {
        BE_TRY(resolve(&in->plan->arena, be_item(node, i), "uses", in->folder, &uses->items[i]));
    }
    return BE_OK;
}

be_status be_read_env(be_reading *in, const be_node *node) {
    if (node != NULL && node->kind != BE_NODE_MAP) {
        return be_fail_at(node, "env takes names with values, as in {OMP_SCHEDULE: dynamic}");
    }
    const size_t count = node != NULL ? node->count / 2 : 0;
    be_define *items = be_arena_allocate(&in->plan->arena, count, sizeof *items);
    in->draft->command.env = (be_defines){items, count};
    for (size_t i = 0; i < count; i++) {
        const be_node *name = node->items[2 * i];
        if (!be_is_identifier(name->text)) {
            return be_fail_at(name, "env: '%s' cannot be a variable's name", name->text);
        }
        if (strcmp(name->text, "OMP_NUM_THREADS") == 0 && in->draft->kinds == BE_CODE_CPU_COMMAND) {
            return be_fail_at(name, "env: `threads` sets OMP_NUM_THREADS, and the results name it");
        }
        items[i].name = name->text;
        BE_TRY(be_read_shell_text(node->items[2 * i + 1], name->text, &items[i].value));
    }
    return BE_OK;
}

be_status be_read_timer_key(be_reading *in, const be_node *node) {
    enum { MATCH, UNIT, PICK, KEYS };
    static const char *const keys[KEYS] = {"match", "unit", "pick"};
    static const char *const units[] = {"s", "ms", "us", "ns"};
    static const double units_s[] = {1, 1e-3, 1e-6, 1e-9};
    static const char *const picks[BE_PICK_ONLY] = {"first", "last", "sum"};
    const be_node *values[KEYS];
    if (node == NULL) {
        return BE_OK;
    }
    BE_TRY(node->kind == BE_NODE_MAP ? be_read_map(node, "time", keys, KEYS, values) : BE_OK);
    if (node->kind != BE_NODE_MAP || values[MATCH] == NULL || values[UNIT] == NULL) {
        return be_fail_at(node, "time needs a pattern and a unit, as in "
                                "{match: 'solve: (\\S+) ms', unit: ms}");
    }
    be_own_timer *timer = &in->draft->command.timer;
    size_t unit = 0;
    size_t pick = BE_PICK_ONLY;
    BE_TRY(be_read_pattern(values[MATCH], "match", 1, 1, &timer->match));
    BE_TRY(be_read_choice(values[UNIT], "unit", units, BE_COUNT(units), &unit));
    BE_TRY(be_read_choice(values[PICK], "pick", picks, BE_COUNT(picks), &pick));
    timer->unit_s = units_s[unit];
    timer->pick = (be_pick)pick;
    return BE_OK;
}
