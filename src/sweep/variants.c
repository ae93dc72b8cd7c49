/* The keys of an item under `variants`. Which of them it has depends on what its code turns out to
 * be, and a descriptor adds its parameters. */
#include <math.h>
#include <string.h>

#include "sweep/reading.h"

enum {
    CUDA_CODE = BE_CODE_CUDA_FUNCTION | BE_CODE_KERNEL,
    PLAIN_CODE = BE_CODE_CPU_FUNCTION | BE_CODE_OFFLOAD_FUNCTION | CUDA_CODE,
    OWN_CODE = PLAIN_CODE | BE_CODE_DESCRIPTOR,
    PROGRAM_CODE = BE_CODE_CPU_COMMAND | BE_CODE_GPU_COMMAND
};

static const be_key_scope OWN = {OWN_CODE, "a variant with a `source`"};
static const be_key_scope PROGRAM = {PROGRAM_CODE, "a variant with a `command`"};
static const be_key_scope USERS = {OWN_CODE | PROGRAM_CODE,
                                   "a variant with a `source` or a `command`"};
static const be_key_scope CALLED = {OWN_CODE | BE_CODE_BUILTIN, "a variant without a `command`"};
static const be_key_scope PLAIN = {PLAIN_CODE, "a function or a kernel"};
static const be_key_scope ON_CPU = {BE_CODE_CPU_FUNCTION | BE_CODE_CPU_COMMAND, "code on the CPU"};
static const be_key_scope CUDA = {CUDA_CODE, "CUDA code"};
static const be_key_scope KERNEL = {BE_CODE_KERNEL, "a kernel that `entry` names"};
static const be_key_scope GPU_HOST = {BE_CODE_OFFLOAD_FUNCTION | BE_CODE_CUDA_FUNCTION |
                                          BE_CODE_DESCRIPTOR,
                                      "a host function in CUDA, or with `device: gpu`"};

static bool is_of_workload(const be_plan *plan, const be_builtin *builtin) {
    return strcmp(builtin->descriptor->info.workload, plan->workload->name) == 0;
}

be_words be_builtin_names(be_plan *plan) {
    be_words names = {0};
    for (const be_builtin *builtin = be_builtin_variants; builtin->id != NULL; builtin++) {
        if (is_of_workload(plan, builtin)) {
            names = be_extended(&plan->arena, names, BE_WORDS(builtin->descriptor->info.name));
        }
    }
    return names;
}

static be_status find_builtin(be_plan *plan, const be_node *name, be_variant_info *info) {
    if (be_has_own_workload(plan)) {
        return be_fail_at(name, "a workload of your own has no built-in variants; give a `%s`",
                          be_is_of_programs(plan) ? "command" : "source");
    }
    for (const be_builtin *builtin = be_builtin_variants; builtin->id != NULL; builtin++) {
        if (is_of_workload(plan, builtin) && name->kind == BE_NODE_TEXT &&
            be_same_name(builtin->descriptor->info.name, name->text)) {
            *info = builtin->descriptor->info;
            return BE_OK;
        }
    }
    const be_words names = be_builtin_names(plan);
    be_read_choice(name, "variant", names.items, names.count, &(size_t){0});
    return BE_INVALID;
}

static be_status read_name(be_reading *in, const be_node *node) {
    be_draft *draft = in->draft;
    if (draft->kinds != BE_CODE_BUILTIN) {
        return be_read_text(node, "name", &draft->entry.info.name);
    }
    node = draft->node->kind == BE_NODE_MAP ? node : draft->node;
    return node != NULL ? find_builtin(in->plan, node, &draft->entry.info)
                        : be_fail_at(draft->node,
                                     "a variant needs a `name`, as in {name: openmp, threads: 2}");
}

static be_status read_sizes(be_reading *in, const be_node *node) {
    in->draft->sizes = node != NULL ? node : in->draft->sizes;
    return BE_OK;
}

static be_status read_type(be_reading *in, const be_node *node) {
    bool *reals = in->draft->entry.reals;
    BE_TRY(be_read_types(in->plan, node, reals));
    for (size_t real = 0; real < BE_REAL_COUNT; real++) {
        if (reals[real] && !in->plan->reals[real]) {
            return be_fail_at(node, "type: %s must be in the sweep's own `type` too",
                              be_real_names[real]);
        }
    }
    return BE_OK;
}

static be_status read_device(be_reading *in, const be_node *node) {
    return (in->draft->entry.command != NULL ? be_read_command_device : be_read_device)(in, node);
}

#define INTO(kind, field) .type = BE_KEY_##kind, .offset = offsetof(be_draft, field)

const be_key be_variant_keys[] = {
    {"source",
     "your own code: one file, or a list of up to 64; a pattern such as `src/*.c` stands for its "
     "files",
     .read = be_read_source, .identifies = true},
    {"command", "a whole program: a shell line, with names in braces", .read = be_read_command,
     .scope = &PROGRAM, .identifies = true},
    {"name", "any text for your own code; without a `source`, a built-in's name",
     .otherwise = "the first file's name", .read = read_name, .identifies = true,
     .option = {"TEXT"}},
    {"compiler", "the compiler for this variant alone, such as `clang++`; a list is swept",
     .otherwise = "the usual one for its language", .read = be_read_compiler, .scope = &OWN,
     .identifies = true, .option = {"PROGRAM"}},
    {"flags", "more flags for the compiler, such as `-O2 -Iinclude`", INTO(LINE, own.flags),
     .scope = &OWN, .identifies = true, .option = {"TEXT", BE_OPTION_WORDS}},
    {"libs", "libraries to link, such as `cublas`", .read = be_read_libs, .scope = &OWN,
     .identifies = true, .option = {"LIST", BE_OPTION_LIST}},
    {"define", "macros, each with a value or a list to sweep", .read = be_read_defines,
     .scope = &USERS, .identifies = true, .option = {"NAME=LIST", BE_OPTION_PAIRS, 'D'}},
    {"constants",
     "macros that follow the size, each with an expression such as `n`; the code is compiled for "
     "each size",
     .read = be_read_constants, .scope = &OWN, .identifies = true,
     .option = {"NAME=VALUE", BE_OPTION_PAIRS}},
    {"entry", "the kernel or function, such as `sum`, `ns::sum` or `tiled<TILE>`; it may be static",
     .otherwise = "the only kernel or function, or else `name`", .read = be_read_entry,
     .scope = &PLAIN, .identifies = true, .option = {"FUNCTION"}},
    {"device",
     "`gpu` builds C, C++ or Fortran for OpenMP offload, or says that a `command` launches kernels",
     .otherwise = "`cpu`; `gpu` for CUDA", .read = read_device, .scope = &USERS,
     .identifies = true},

    {"label", "its name in figures and in a manuscript's tables", INTO(TEXT, entry.label),
     .option = {"TEXT"}},
    {"sizes", "sizes in place of the sweep's", .read = read_sizes},
    {"type", "some of the sweep's types", .otherwise = "all of them", .read = read_type},
    {"cache", "cache modes in place of the sweep's", INTO(CHOICES, entry.caches),
     .choices = be_cache_names, .choice_count = BE_COUNT(be_cache_names), .scope = &CALLED},
    {"transfers", "kinds of transfers in place of the sweep's", INTO(CHOICES, entry.transfers),
     .choices = be_transfers_names, .choice_count = BE_TRANSFERS_COUNT, .scope = &CALLED},
    {"folder", "where the command is built and run", .otherwise = "the sweep file's",
     .read = be_read_folder, .scope = &PROGRAM},
    {"build", "a shell line that builds it, in a copy of the folder", .read = be_read_build,
     .scope = &PROGRAM},
    {"uses", "other files and folders for that copy", .read = be_read_uses, .scope = &PROGRAM},
    {"env", "variables for the command", .read = be_read_env, .scope = &PROGRAM},
    {"time", "the program's own timer: `match`, `unit` and perhaps `pick`",
     .otherwise = "its wall time", .read = be_read_timer_key, .scope = &PROGRAM},
    {"setup", "a function with the same arguments or with none, called first and not timed",
     INTO(TEXT, own.setup), .scope = &PLAIN, .option = {"FUNCTION"}},
    {"reset", "a function like `setup` that is called before every call, and not timed",
     INTO(TEXT, own.reset), .scope = &PLAIN, .option = {"FUNCTION"}},
    {"teardown", "a function like `setup` that is called last", INTO(TEXT, own.teardown),
     .scope = &PLAIN, .option = {"FUNCTION"}},
    {"workspace", "bytes of scratch memory on the variant's device, as an expression", "0",
     INTO(TEXT, own.workspace), .scope = &PLAIN, .option = {"BYTES"}},
    {"args", "what the code is passed, such as `m,n,k,1.0,a,b,0.0,c`",
     .otherwise = "operands, dimensions, derived sizes, scalars and any workspace",
     .read = be_read_args, .scope = &PLAIN, .option = {"LIST", BE_OPTION_LIST}},
    {"operands", "`host` for GPU code that does its own copies", .otherwise = "`device`",
     .read = be_read_operands, .scope = &GPU_HOST, .option = {"WHERE"}},
    {"threads", "CPU threads: a number, `max`, or a share such as `max/4`; a list is swept", "max",
     .read = be_read_threads, .scope = &ON_CPU,
     .option = {"LIST", BE_OPTION_LIST, .otherwise = "three counts"}},
    {"block",
     "`256`, `32x8`, or expressions over the defines, as `TILExTILE`; a list is swept. A host "
     "function gets it through `args`",
     .otherwise = "`256`; `16x16` with two or more dimensions", .read = be_read_block,
     .scope = &CUDA, .option = {"LIST", BE_OPTION_LIST, .otherwise = "four shapes"}},
    {"grid", "x, y and z, as expressions such as `n/block_x`",
     .otherwise = "one thread for each element of the first output, with x along the row",
     .read = be_read_grid, .scope = &KERNEL, .option = {"LIST", BE_OPTION_LIST}},
    {"shared", "bytes of dynamic shared memory, as an expression", "0", INTO(TEXT, own.shared),
     .scope = &KERNEL, .option = {"BYTES"}},
    {"precision",
     "the arithmetic that the code uses, which sets its tolerance: `tf32`, `fp16` or `bf16`, or "
     "`fp32` with double operands",
     .otherwise = "the outputs' type", .read = be_read_precision, .scope = &OWN,
     .option = {"NAME"}},
    {"tolerance",
     "the last resort for right code that is called wrong: a share of the largest expected value, "
     "such as `0.1%`",
     .otherwise = "from the workload", INTO(FRACTION, entry.tolerance), .scope = &OWN,
     .option = {"FRACTION"}},
    {"reads_output", "the code adds to its outputs or scales them, so they start as zeros, not NaN",
     "false", INTO(SWITCH, own.reads_output), .scope = &OWN,
     .option = {.notation = BE_OPTION_SWITCH}},
    {0},
};

/* A descriptor's parameter keeps its name for itself. */
static bool is_parameter(const be_key *key, be_words parameters) {
    return be_find_name(key->name, parameters.items, parameters.count) < parameters.count;
}

static bool is_in_scope(const be_key *key, const be_draft *draft) {
    return key->scope == NULL || (key->scope->kinds & draft->kinds) != 0;
}

/* A field gets its default even from a key that the variant lacks. */
static be_status read_keys(be_reading *in, bool identifying, be_words parameters) {
    be_draft *draft = in->draft;
    for (const be_key *key = be_variant_keys; key->name != NULL; key++) {
        const bool has = is_in_scope(key, draft) && !is_parameter(key, parameters);
        if (key->identifies == identifying && (has || key->read == NULL)) {
            BE_TRY(be_read_key(in, key, has ? be_map_value(draft->node, key->name) : NULL, draft));
        }
    }
    return BE_OK;
}

/* Adds an axis for each of a descriptor's parameters, and gives their names. */
static be_words add_parameters(be_arena *arena, be_draft *draft) {
    const be_variant_info *info = &draft->entry.info;
    be_words params = be_split_words(arena, info->params != NULL ? info->params : "");
    params.count = params.count < BE_MAX_PARAMS ? params.count : BE_MAX_PARAMS;
    for (size_t i = 0; i < params.count; i++) {
        char *spec = be_arena_text(arena, params.items[i]);
        const char *name = params.items[i] = strsep(&spec, "=");
        be_axis axis = {name, BE_AXIS_SHAPE, spec != NULL ? spec : "auto",
                        be_map_value(draft->node, name)};
        if (strcmp(name, "threads") == 0 && !be_backend_is_gpu(info->backend)) {
            axis.kind = BE_AXIS_THREADS;
        } else if (strchr(axis.spec, '|') != NULL) {
            axis.kind = BE_AXIS_WORD;
        }
        draft->axes[draft->axis_count++] = axis;
    }
    return params;
}

static be_status check_keys(be_arena *arena, const be_draft *draft, be_words parameters) {
    be_words names = parameters;
    for (const be_key *key = be_variant_keys; key->name != NULL; key++) {
        const be_node *value = be_map_value(draft->node, key->name);
        if (is_parameter(key, parameters)) {
            continue;
        }
        if (is_in_scope(key, draft)) {
            names = be_extended(arena, names, BE_WORDS(key->name));
        } else if (value != NULL && draft->kinds != BE_CODE_BUILTIN) {
            return be_fail_at(value, "unknown key '%s' here: it is for %s", key->name,
                              key->scope->words);
        }
    }
    return be_check_map(draft->node, "a variant", names.items, names.count);
}

static be_status add_draft(be_reading *in, be_draft *draft) {
    for (size_t i = 0; i < draft->axis_count; i++) {
        BE_TRY(be_require_items(draft->axes[i].values, draft->axes[i].name));
    }
    for (size_t i = 0; i < in->drafts.count; i++) {
        const be_draft *other = in->drafts.items[i];
        if ((other->kinds != BE_CODE_BUILTIN || draft->kinds != BE_CODE_BUILTIN) &&
            draft->compiler == 0 && be_same_name(other->entry.info.name, draft->entry.info.name)) {
            return be_fail_at(draft->node, "the name '%s' is already used on line %u",
                              other->entry.info.name, other->node->line);
        }
    }
    BE_PUSH(in->drafts, draft);
    BE_PUSH(in->plan->entries, &draft->entry);
    return BE_OK;
}

static be_status read_draft(be_reading *in, const be_node *node, size_t compiler) {
    be_plan *plan = in->plan;
    be_draft *draft = in->draft = be_arena_allocate(&plan->arena, 1, sizeof *draft);
    draft->node = node;
    draft->compiler = compiler;
    draft->sizes = in->sizes;
    draft->kinds = be_map_value(node, "source") != NULL ? OWN_CODE : BE_CODE_BUILTIN;
    if (draft->kinds == BE_CODE_BUILTIN && be_map_value(node, "command") != NULL) {
        draft->kinds = PROGRAM_CODE;
    }
    draft->entry.tolerance = NAN;
    memcpy(draft->entry.reals, plan->reals, sizeof plan->reals);
    memcpy(draft->entry.caches, plan->caches, sizeof plan->caches);
    memcpy(draft->entry.transfers, plan->transfers, sizeof plan->transfers);
    BE_TRY(read_keys(in, true, (be_words){0}));
    const be_words parameters = add_parameters(&plan->arena, draft);
    /* A descriptor that could not be read has parameters that we do not know. */
    if (node->kind == BE_NODE_MAP && draft->own.unread == NULL) {
        BE_TRY(check_keys(&plan->arena, draft, parameters));
    }
    BE_TRY(read_keys(in, false, parameters));
    BE_TRY(draft->entry.own != NULL ? be_finish_own_code(draft) : BE_OK);
    BE_TRY(draft->entry.command != NULL ? be_add_defines(draft) : BE_OK);
    return add_draft(in, draft);
}

/* A compiler decides more than a parameter does, such as the back end of offload code. */
be_status be_read_variant(be_reading *in, const be_node *node) {
    const size_t compilers = be_item_count(be_map_value(node, "compiler"));
    for (size_t i = 0; i == 0 || i < compilers; i++) {
        BE_TRY(read_draft(in, node, i));
    }
    return BE_OK;
}

be_status be_read_variant_name(be_plan *plan, const be_node *node, const char *key,
                               const char **name) {
    if (node == NULL) {
        return BE_OK;
    }
    const char **names = be_allocate(plan->entries.count, sizeof *names);
    for (size_t i = 0; i < plan->entries.count; i++) {
        names[i] = plan->entries.items[i]->info.name;
    }
    size_t choice = 0;
    const be_status status = be_read_choice(node, key, names, plan->entries.count, &choice);
    *name = names[choice];
    free(names);
    return status == BE_OK
               ? BE_OK
               : be_fail(status, "%s (it must be among the sweep's variants)", be_last_error());
}
