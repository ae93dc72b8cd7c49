/* Gives plain functions and lone kernels a descriptor. src/compile/wrapper.c makes the functions
 * that are looked up here. */
#include "worker/adapt.h"

#include <dlfcn.h>

#include "worker/backend.h"

typedef void wrapped_function(void **arguments);

static struct {
    const be_code *code;
    void *arguments[BE_MAX_ARGUMENTS]; /* where each one lies, as a launch takes them */
    wrapped_function *entry, *setup, *reset, *teardown;
} adapted;

static size_t workspace_bytes(const be_call *call) {
    (void)call;
    return adapted.code->workspace_bytes;
}

static be_status call_setup(const be_call *call, void **state) {
    (void)call, (void)state;
    adapted.setup(adapted.arguments);
    return BE_OK;
}

static be_status call_reset(const be_call *call) {
    (void)call;
    adapted.reset(adapted.arguments);
    return BE_OK;
}

static void call_teardown(void *state) {
    (void)state;
    adapted.teardown(adapted.arguments);
}

static be_status call_function(const be_call *call) {
    (void)call;
    adapted.entry(adapted.arguments);
    return BE_OK;
}

static be_status launch_kernel(const be_call *call) {
    (void)call;
    return be_this_backend.launcher->launch(adapted.arguments);
}

static void *place_of(const be_argument *argument, be_call *call) {
    switch (argument->passing) {
    case BE_PASS_OPERAND:
        return &call->operands[argument->operand];
    case BE_PASS_WORKSPACE:
        return &call->workspace;
    case BE_PASS_STREAM:
        return &call->stream;
    default:
        return (void *)&argument->value;
    }
}

static void *symbol(void *library, const char *name) {
    return library != NULL ? dlsym(library, name) : NULL;
}

static be_variant adapt(const be_code *code, void *library, be_call *call) {
    adapted.code = code;
    for (size_t i = 0; i < code->argument_count; i++) {
        adapted.arguments[i] = place_of(&code->arguments[i], call);
    }
    *(void **)&adapted.entry = symbol(library, "be_this_entry");
    *(void **)&adapted.setup = symbol(library, "be_this_setup");
    *(void **)&adapted.reset = symbol(library, "be_this_reset");
    *(void **)&adapted.teardown = symbol(library, "be_this_teardown");
    return (be_variant){.workspace_bytes = workspace_bytes,
                        .setup = adapted.setup != NULL ? call_setup : NULL,
                        .run = code->form == BE_FORM_KERNEL ? launch_kernel
                               : adapted.entry != NULL      ? call_function
                                                            : NULL,
                        .teardown = adapted.teardown != NULL ? call_teardown : NULL,
                        .reset = adapted.reset != NULL ? call_reset : NULL};
}

static const be_watch *start_watch(void *library) {
    static const be_watch blind = {0};
    const be_watch *watch =
        be_this_backend.watch != NULL ? be_this_backend.watch : symbol(library, BE_WATCH_SYMBOL);
    if (watch == NULL) {
        return &blind;
    }
    watch->restart();
    return watch;
}

static be_status open_library(const be_request *request, void **library) {
    const char *path = request->code.path;
    *library = be_this_backend.open_library != NULL
                   ? be_this_backend.open_library(&request->code, request->threads)
                   : dlopen(path, RTLD_NOW);
    return *library != NULL ? BE_OK
                            : be_fail(BE_INVALID, "cannot load the compiled code: %s", dlerror());
}

be_status be_load_variant(const be_request *request, be_call *call, be_loaded *loaded,
                          be_outcome *outcome) {
    const be_code *code = &request->code;
    void *library = NULL;
    BE_TRY(code->is_cubin ? BE_OK : open_library(request, &library));
    loaded->watch = start_watch(library);
    if (code->form == BE_FORM_KERNEL) {
        BE_TRY(be_this_backend.launcher != NULL
                   ? be_this_backend.launcher->open(code, library, outcome)
                   : be_fail(BE_UNSUPPORTED, "this back end cannot launch a kernel"));
    }
    if (code->form == BE_FORM_DESCRIPTOR) {
        const be_variant *descriptor = symbol(library, "be_this_variant");
        loaded->variant = descriptor != NULL ? *descriptor : (be_variant){0};
    } else {
        loaded->variant = adapt(code, library, call);
    }
    return loaded->variant.run != NULL ? BE_OK
                                       : be_fail(BE_INVALID, "its BE_VARIANT has no .run function");
}
