/* Reads a user's variant. Which keys it has depends on what its files turn out to offer. */
#include "sweep/own_code.h"

#include <string.h>

#include "model/language.h"
#include "support/quantity.h"
#include "sweep/arguments.h"

typedef enum {
    CPU_FUNCTION = 1,
    OFFLOAD_FUNCTION = 2,
    CUDA_FUNCTION = 4,
    KERNEL = 8,
    DESCRIPTOR = 16,
    PLAIN_CODE = CPU_FUNCTION | OFFLOAD_FUNCTION | CUDA_FUNCTION | KERNEL,
    ANY_CODE = PLAIN_CODE | DESCRIPTOR
} code_kind;

static const struct {
    const char *name;
    unsigned kinds;
    const char *purpose; /* to explain it to other kinds */
} KEYS[] = {
    {"name", ANY_CODE},
    {"label", ANY_CODE},
    {"sizes", ANY_CODE},
    {"type", ANY_CODE},
    {"transfers", ANY_CODE},
    {"source", ANY_CODE},
    {"define", ANY_CODE},
    {"constants", ANY_CODE},
    {"compiler", ANY_CODE},
    {"flags", ANY_CODE},
    {"libs", ANY_CODE},
    {"device", ANY_CODE},
    {"precision", ANY_CODE},
    {"tolerance", ANY_CODE},
    {"reads_output", ANY_CODE},
    {"entry", PLAIN_CODE, "a function or a kernel"},
    {"setup", PLAIN_CODE, "a function or a kernel"},
    {"teardown", PLAIN_CODE, "a function or a kernel"},
    {"args", PLAIN_CODE, "a function or a kernel"},
    {"workspace", PLAIN_CODE, "a function or a kernel"},
    {"operands", OFFLOAD_FUNCTION | CUDA_FUNCTION | DESCRIPTOR,
     "a host function in CUDA, or with `device: gpu`"},
    {"threads", CPU_FUNCTION, "code on the CPU"},
    {"block", CUDA_FUNCTION | KERNEL, "CUDA code"},
    {"grid", KERNEL, "a kernel that `entry` names"},
    {"shared", KERNEL, "a kernel that `entry` names"},
};

static code_kind kind_of(const be_entry *entry) {
    if (entry->own->form != BE_FORM_FUNCTION) {
        return entry->own->form == BE_FORM_KERNEL ? KERNEL : DESCRIPTOR;
    }
    const be_backend_info *backend = &be_backends[entry->info.backend];
    if (backend->is_cuda) {
        return CUDA_FUNCTION;
    }
    return backend->is_offload ? OFFLOAD_FUNCTION : CPU_FUNCTION;
}

/* A descriptor that could not be read has parameters that we do not know. */
static be_status check_keys(const be_node *node, const be_draft *draft) {
    const char *names[BE_COUNT(KEYS) + BE_MAX_PARAMS];
    const be_node *values[BE_COUNT(names)];
    size_t count = 0;
    for (; count < draft->axis_count; count++) {
        names[count] = draft->axes[count].name;
    }
    for (size_t i = 0; i < BE_COUNT(KEYS) && draft->entry->own->unread == NULL; i++) {
        const be_node *value = be_map_value(node, KEYS[i].name);
        if (be_find_name(KEYS[i].name, names, count) < count) {
            continue;
        }
        if (KEYS[i].kinds & kind_of(draft->entry)) {
            names[count++] = KEYS[i].name;
        } else if (value != NULL) {
            return be_fail_at(value, "unknown key '%s' here: it is for %s", KEYS[i].name,
                              KEYS[i].purpose);
        }
    }
    return draft->entry->own->unread != NULL ? BE_OK
                                             : be_read_map(node, "a variant", names, count, values);
}

static be_status read_function(const be_node *node, const char *key, bool is_plain_name,
                               const char **function) {
    BE_TRY(be_read_text(be_map_value(node, key), key, function));
    if ((*function)[0] != '\0' &&
        (is_plain_name ? !be_is_identifier(*function) : strpbrk(*function, ";\"\\\r\n") != NULL)) {
        return be_fail_at(node, "'%s' cannot be a function's name; give that as `%s`", *function,
                          key);
    }
    return BE_OK;
}

static be_status read_device(const be_node *node, be_own_code *own, be_variant_info *info) {
    static const char *const devices[] = {"cpu", "gpu"};
    const be_node *given = be_map_value(node, "device");
    const bool was_gpu = be_backend_is_gpu(info->backend);
    size_t is_gpu = was_gpu;
    BE_TRY(be_read_choice(given, "device", devices, BE_COUNT(devices), &is_gpu));
    own->names_device = given != NULL;
    if (was_gpu && !is_gpu) {
        return be_fail_at(given, "device: %s is GPU code", own->files.items[0]);
    }
    info->backend = is_gpu && !was_gpu ? be_backend_offloading(BE_GCC) : info->backend;
    return BE_OK;
}

static be_status read_operands(const be_node *node, be_variant_info *info) {
    static const char *const places[] = {"device", "host"};
    size_t on_host = info->host_operands;
    BE_TRY(be_read_choice(be_map_value(node, "operands"), "operands", places, BE_COUNT(places),
                          &on_host));
    info->host_operands = on_host && be_backend_is_gpu(info->backend);
    return BE_OK;
}

static be_status read_precision(const be_plan *plan, const be_node *node, be_entry *entry) {
    static const be_unit units[BE_PRECISION_COUNT] = {[BE_TF32] = BE_UNIT_TENSOR_TF32,
                                                      [BE_FP16] = BE_UNIT_TENSOR_FP16,
                                                      [BE_BF16] = BE_UNIT_TENSOR_FP16};
    if (node == NULL) {
        return BE_OK;
    }
    const be_real_id widest = plan->reals[BE_REAL_DOUBLE] ? BE_REAL_DOUBLE : BE_REAL_FLOAT;
    const be_precision best = be_default_precision(plan->typed[widest].descriptor);
    size_t precision = best;
    BE_TRY(be_read_choice(node, "precision", be_precision_names,
                          best == BE_EXACT ? BE_PRECISION_COUNT : BE_EXACT, &precision));
    if (precision == BE_FP64 && best != BE_FP64) {
        return be_fail_at(node, "precision: fp64 needs a workload with double outputs");
    }
    entry->names_precision = true;
    entry->info.precision = (be_precision)precision;
    entry->info.unit = be_backends[entry->info.backend].is_cuda ? units[precision] : BE_UNIT_FP32;
    return BE_OK;
}

static be_status read_call(be_plan *plan, const be_node *node, be_defines defines, be_own_code *own,
                           const char *name) {
    const be_language_id language = be_main_language(own->files);
    const bool is_plain_name = language == BE_C || language == BE_FORTRAN;
    const be_node *grid = be_map_value(node, "grid");
    if (own->entry[0] == '\0' && own->form == BE_FORM_FUNCTION) {
        own->entry = name;
    }
    BE_TRY(read_function(node, "entry", is_plain_name, &own->entry));
    BE_TRY(read_function(node, "setup", is_plain_name, &own->setup));
    BE_TRY(read_function(node, "teardown", is_plain_name, &own->teardown));
    BE_TRY(be_read_text(be_map_value(node, "workspace"), "workspace", &own->workspace));
    BE_TRY(be_read_args(plan, be_map_value(node, "args"), defines, own));
    if (be_item_count(grid) > 3) {
        return be_fail_at(grid, "grid takes x, y and z at most");
    }
    BE_TRY(be_read_words(&plan->arena, grid, "grid", &own->grid));
    return be_read_text(be_map_value(node, "shared"), "shared", &own->shared);
}

static void add_parameters(be_plan *plan, const be_node *node, be_draft *draft) {
    const code_kind kind = kind_of(draft->entry);
    if (kind == DESCRIPTOR) {
        be_add_declared_axes(plan, draft);
    } else if (kind == CPU_FUNCTION) {
        draft->axes[draft->axis_count++] = (be_axis){"threads", BE_AXIS_THREADS, "max"};
    } else if (kind == KERNEL || (kind == CUDA_FUNCTION && be_map_value(node, "block") != NULL)) {
        const char *block = be_dim_count(plan->workload) > 1 ? "16x16" : "256";
        draft->axes[draft->axis_count++] = (be_axis){"block", BE_AXIS_BLOCK, block};
    }
    for (size_t i = 0; i < draft->axis_count; i++) {
        draft->axes[i].values = be_map_value(node, draft->axes[i].name);
    }
}

/* A case is labelled with its parameters and its defines in one row. */
static be_status add_defines(const be_node *node, be_defines defines, be_draft *draft) {
    draft->define_count = defines.count;
    for (size_t i = 0; i < defines.count; i++) {
        for (size_t j = 0; j < draft->axis_count; j++) {
            if (strcmp(draft->axes[j].name, defines.items[i].name) == 0) {
                return be_fail_at(node->items[2 * i],
                                  "define: %s is also a key of this variant, so its cases could "
                                  "not be told apart; give the macro another name",
                                  defines.items[i].name);
            }
        }
        draft->axes[draft->axis_count++] =
            (be_axis){defines.items[i].name, BE_AXIS_DEFINE, "", node->items[2 * i + 1]};
    }
    return BE_OK;
}

static be_status inspect(be_plan *plan, const be_node *node, const be_sweep_context *context,
                         be_defines defines, be_own_code *own, be_variant_info *info) {
    const bool is_cuda = be_main_language(own->files) == BE_CUDA;
    *info = (be_variant_info){.name = be_path_stem(&plan->arena, own->files.items[0]),
                              .backend = is_cuda ? be_gpu_backend : be_cpu_backend,
                              .any_real = true};
    own->form = is_cuda ? BE_FORM_KERNEL : BE_FORM_FUNCTION;
    BE_TRY(be_read_text(be_map_value(node, "name"), "name", &info->name));
    BE_TRY(read_function(node, "entry", false, &own->entry));
    /* A function that is named, in a language without kernels, leaves nothing to find out. */
    if (context->inspect_code != NULL && (is_cuda || own->entry[0] == '\0')) {
        BE_TRY(context->inspect_code(plan, defines, own, info));
    }
    if (info->workload != NULL && !be_same_name(info->workload, plan->workload->name)) {
        return be_fail_at(node, "%s is a variant of %s, not of %s", own->files.items[0],
                          info->workload, plan->workload->name);
    }
    info->workload = plan->workload->name;
    return BE_OK;
}

be_status be_draft_own_code(be_plan *plan, const be_node *node, const char *folder,
                            const be_sweep_context *context, be_draft *draft) {
    be_own_code *own = be_arena_allocate(&plan->arena, 1, sizeof *own);
    *own = (be_own_code){.place =
                             node->file[0] != '\0'
                                 ? be_arena_format(&plan->arena, "%s:%u: ", node->file, node->line)
                                 : "",
                         .folder = folder,
                         .compiler = "",
                         .entry = "",
                         .setup = "",
                         .teardown = "",
                         .shared = "0",
                         .workspace = "0"};
    be_defines defines = {0};
    be_variant_info info;
    BE_TRY(be_read_own_files(plan, node, own, &defines));
    BE_TRY(inspect(plan, node, context, defines, own, &info));
    BE_TRY(read_device(node, own, &info));
    if (be_backends[info.backend].offloader == BE_GCC && context->offload_backend != NULL) {
        info.backend = context->offload_backend(&plan->arena, own);
    }
    BE_TRY(read_operands(node, &info));
    be_start_draft(plan, &info, defines.count, draft);
    draft->entry->own = own;
    add_parameters(plan, node, draft);
    BE_TRY(check_keys(node, draft));
    BE_TRY(add_defines(be_map_value(node, "define"), defines, draft));
    BE_TRY(read_precision(plan, be_map_value(node, "precision"), draft->entry));
    BE_TRY(be_read_real(be_map_value(node, "tolerance"), "tolerance", be_parse_fraction,
                        &draft->entry->tolerance));
    BE_TRY(own->form == BE_FORM_DESCRIPTOR ? BE_OK
                                           : read_call(plan, node, defines, own, info.name));
    return be_read_switch(be_map_value(node, "reads_output"), "reads_output", &own->reads_output);
}
