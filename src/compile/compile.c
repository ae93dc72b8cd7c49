/* Compiles a plan's programs on all CPUs, and turns what the compilers say into statuses. */
#include "compile/compile.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "compile/compilation.h"
#include "support/machine.h"
#include "support/text.h"

/* Kernels are compiled for this where there is no card to ask. */
static const char STAND_IN_ARCH[] = "sm_90";

typedef struct {
    be_plan *plan;
    const char *gpu_arch;
    FILE *messages;
    bool *wanted;
    atomic_size_t next;
    pthread_mutex_t lock; /* for the plan and the messages */
    BE_LIST(const be_entry *) shown;
} batch;

static int by_name(const void *left, const void *right) {
    return strcmp(((const be_source *)left)->name, ((const be_source *)right)->name);
}

static void keep_sources(be_plan *plan, const be_compilation *job) {
    plan->compiled_hash += job->key; /* a sum, as jobs end in any order */
    for (size_t i = 0; i < job->sources.count; i++) {
        const be_source *source = &job->sources.items[i];
        size_t j = 0;
        while (j < plan->sources.count && by_name(&plan->sources.items[j], source) != 0) {
            j++;
        }
        if (j == plan->sources.count) {
            BE_PUSH(plan->sources, (be_source){be_arena_text(&plan->arena, source->name),
                                               be_arena_text(&plan->arena, source->text)});
        }
    }
    be_sort(plan->sources.items, plan->sources.count, sizeof(be_source), by_name);
}

/* We read the compilers' messages, so they must not be translated. */
static void speak_english(void) {
    setenv("LC_ALL", "C", 1);
}

be_status be_compile_workload(be_plan *plan, be_user_file file) {
    speak_english();
    be_compilation job = {.file = file};
    const char *library = "";
    be_status status = be_build_c_workload(&job, &library);
    if (status == BE_OK) {
        plan->workload_library = be_arena_text(&plan->arena, library);
        keep_sources(plan, &job);
        status = be_load_workload(library, &plan->workload);
        status = status == BE_OK ? BE_OK : be_fail(status, "%s: %s", file.name, be_last_error());
    } else if (job.messages[0] != '\0') {
        be_fail(status, "%s:\n%s", be_last_error(), job.messages);
    }
    be_compilation_close(&job);
    return status;
}

/* A line that says this combination of defines cannot be, or NULL. */
static const char *constraint_in(be_arena *arena, const char *messages) {
    static const char *const signs[] = {"static assertion failed", "static_assert failed",
                                        "uses too much shared data"};
    for (size_t i = 0; i < BE_COUNT(signs); i++) {
        const char *line = be_line_with(arena, messages, signs[i]);
        if (line != NULL) {
            return strstr(line, signs[i]);
        }
    }
    return NULL;
}

static const char *first_error_in(be_arena *arena, const char *messages) {
    static const char *const signs[] = {"undefined reference", "error:", "error ", "fatal"};
    const char *line = NULL;
    for (size_t i = 0; line == NULL && i < BE_COUNT(signs); i++) {
        line = be_line_with(arena, messages, signs[i]);
    }
    return line != NULL ? line : be_last_error();
}

static void show_once(batch *self, const be_entry *entry, const char *messages) {
    for (size_t i = 0; i < self->shown.count; i++) {
        if (self->shown.items[i] == entry) {
            return;
        }
    }
    BE_PUSH(self->shown, entry);
    fprintf(self->messages, "%s does not compile:\n%s", entry->own->file.name, messages);
}

static void record(batch *self, be_compilation *job, be_status status, be_program *program) {
    be_arena *arena = &self->plan->arena;
    const char *constraint =
        status == BE_INVALID ? constraint_in(&job->arena, job->messages) : NULL;
    const char *reason = status == BE_OK ? "" : be_last_error();
    program->status = status == BE_OK ? BE_CASE_OK : BE_CASE_ERROR;
    if (constraint != NULL || status == BE_UNSUPPORTED) {
        program->status = BE_CASE_SKIPPED;
        reason = constraint != NULL ? constraint : reason;
    } else if (status == BE_INVALID && job->messages[0] != '\0') {
        reason = first_error_in(&job->arena, job->messages);
        show_once(self, program->entry, job->messages);
    }
    program->reason = be_arena_text(arena, reason);
    program->path = be_arena_text(arena, program->path != NULL ? program->path : "");
    program->symbol = be_arena_text(arena, program->symbol != NULL ? program->symbol : "");
    program->parameters = be_arena_text(arena, program->parameters ? program->parameters : "");
    keep_sources(self->plan, job);
}

static void *compile_some(void *argument) {
    batch *self = argument;
    const be_workload *workload = self->plan->workload;
    for (size_t i; (i = self->next++) < self->plan->programs.count;) {
        be_program *program = &self->plan->programs.items[i];
        if (!self->wanted[i]) {
            continue;
        }
        be_compilation job = {.file = program->entry->own->file,
                              .flags = program->entry->own->flags};
        const be_status status = program->entry->info.backend == BE_BACKEND_CUDA
                                     ? be_build_kernel(&job, workload, self->gpu_arch, program)
                                     : be_build_c_variant(&job, workload, program);
        pthread_mutex_lock(&self->lock);
        record(self, &job, status, program);
        pthread_mutex_unlock(&self->lock);
        be_compilation_close(&job);
    }
    return NULL;
}

static bool mentions(be_words words, const char *name) {
    for (size_t i = 0; i < words.count; i++) {
        if (strstr(words.items[i], name) != NULL) {
            return true;
        }
    }
    return false;
}

/* A misspelt define would give one kernel many labels. */
static void warn_of_unused(const be_plan *plan, const be_program *program, FILE *messages) {
    const be_own_code *own = program->entry->own;
    for (size_t i = 0; program->status == BE_CASE_OK && i < program->define_count; i++) {
        const char *name = program->defines[i].name;
        bool used = strstr(own->entry, name) != NULL || strstr(own->shared, name) != NULL ||
                    mentions(own->args, name) || mentions(own->grid, name);
        for (size_t j = 0; j < plan->sources.count; j++) {
            used |= strstr(plan->sources.items[j].text, name) != NULL;
        }
        if (!used) {
            fprintf(messages, "warning: %s does not mention %s, which the sweep defines\n",
                    own->file.name, name);
        }
    }
}

static bool is_entrys_first(const be_plan *plan, size_t index) {
    return index == 0 || plan->programs.items[index - 1].entry != plan->programs.items[index].entry;
}

void be_compile_programs(be_plan *plan, const char *gpu_arch, FILE *messages) {
    speak_english();
    batch self = {.plan = plan,
                  .gpu_arch = gpu_arch[0] != '\0' ? gpu_arch : STAND_IN_ARCH,
                  .messages = messages,
                  .wanted = be_allocate(plan->programs.count, sizeof(bool)),
                  .lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < plan->programs.count; i++) {
        self.wanted[i] = gpu_arch[0] != '\0' || is_entrys_first(plan, i) ||
                         plan->programs.items[i].entry->info.backend != BE_BACKEND_CUDA;
    }
    be_cpus cpus;
    be_find_cpus(0, &cpus);
    pthread_t threads[CPU_SETSIZE];
    size_t started = 0;
    while (started + 1 < cpus.max_threads && started + 1 < plan->programs.count &&
           pthread_create(&threads[started], NULL, compile_some, &self) == 0) {
        started++;
    }
    compile_some(&self);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
    for (size_t i = 0; i < plan->programs.count; i++) {
        if (is_entrys_first(plan, i)) {
            warn_of_unused(plan, &plan->programs.items[i], messages);
        }
    }
    free(self.wanted);
    free(self.shown.items);
}
