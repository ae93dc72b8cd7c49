/* Gathers the facts. docs/interfaces.md lists them. */
#include "run/environment.h"

#include <ftw.h>
#include <math.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "compile/compile.h"
#include "run/libraries.h"
#include "run/patience.h"
#include "run/settings.h"
#include "support/build_info.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/installation.h"
#include "support/machine.h"
#include "support/text.h"

static const double CEILINGS_TIMEOUT_S = 60, CEILINGS_LIFE_S = 300;

/* The first value for a key stands, and an empty one is left out. */
static void add(be_environment *self, const char *key, const char *value) {
    if (value[0] != '\0' && be_fact_text(&self->facts, 0, key)[0] == '\0') {
        BE_PUSH(self->facts, (be_fact){0, be_arena_text(&self->arena, key),
                                       be_one_line(be_arena_text(&self->arena, value))});
    }
}

void be_environment_add(be_environment *environment, const char *key, const char *value) {
    add(environment, key, value);
}

static void add_hash(be_environment *self, const char *key, uint64_t hash) {
    add(self, key, be_arena_format(&self->arena, "%016llx", (unsigned long long)hash));
}

static void add_lines(be_environment *self, char *lines) {
    while (lines != NULL) {
        char *value = strsep(&lines, "\n");
        const char *key = strsep(&value, "=");
        add(self, key, value != NULL ? value : "");
    }
}

static uint64_t hash_of_files;

static int add_file_hash(const char *path, const struct stat *info, int kind, struct FTW *place) {
    (void)info;
    be_bytes file = {0};
    if (kind == FTW_F && be_file_map(path, SIZE_MAX - 1, &file) == BE_OK) {
        /* A sum, as a folder lists its files in any order. */
        hash_of_files += be_hash(be_hash_text(0, path + place->base), file.bytes, file.size);
        be_file_unmap(file);
    }
    return 0;
}

/* That folder holds all the built-in code that is measured. */
static uint64_t build_hash(be_arena *arena) {
    hash_of_files = be_hash_text(0, BE_VERSION);
    nftw(be_installed(arena, "libexec/breakeven"), add_file_hash, 4, 0);
    return hash_of_files;
}

/* Clouds give processors of several generations one name, and those of Arm have none. */
static const char *cpu_model(be_arena *arena) {
    const char *const keys[] = {"cpu family", "model", "CPU implementer", "CPU part"};
    be_words numbers = {0};
    for (size_t i = 0; i < BE_COUNT(keys); i++) {
        const char *number = be_system_value(arena, "/proc/cpuinfo", keys[i]);
        if (number[0] != '\0') {
            BE_ADD_WORDS(arena, numbers, number);
        }
    }
    return be_join_words(arena, numbers, "/");
}

static void add_machine(be_environment *self) {
    be_arena *arena = &self->arena;
    struct utsname system;
    uname(&system);
    be_cpus cpus;
    be_find_cpus(0, &cpus);
    add(self, "host", system.nodename);
    add(self, "os",
        be_arena_format(arena, "%s, %s %s",
                        be_system_value(arena, "/etc/os-release", "PRETTY_NAME"), system.sysname,
                        system.release));
    add(self, "cpu", be_system_value(arena, "/proc/cpuinfo", "model name"));
    add(self, "cpu", system.machine);
    add(self, "cpu_model", cpu_model(arena));
    add(self, "cpu_threads", be_arena_format(arena, "%zu", cpus.max_threads));
    add(self, "cpu_cores", be_arena_format(arena, "%zu", cpus.cores));
    add(self, "cpu_simd",
        be_widest_simd(be_arena_format(arena, "%s %s",
                                       be_system_value(arena, "/proc/cpuinfo", "flags"),
                                       be_system_value(arena, "/proc/cpuinfo", "Features"))));
    add(self, "cores_differ", cpus.differ ? "1" : "0");
    const double cache_bytes = be_cache_bytes(&cpus);
    add(self, "cpu_cache_bytes",
        cache_bytes > 0 ? be_arena_format(arena, "%.0f", cache_bytes) : "");
    add(self, "openmp_settings",
        be_settings_in_force(arena, BE_WORDS("OMP_", "GOMP_", "KMP_", "LIBOMP")));
    add(self, "library_settings",
        be_settings_in_force(arena, BE_WORDS("OPENBLAS_", "MKL_", "CUDA_VISIBLE_DEVICES")));
    add(self, "gpu_settings",
        be_settings_in_force(arena,
                             BE_WORDS("CUBLAS", "CUDA_AUTO_BOOST", "CUDA_DEVICE_", "CUDA_DISABLE_",
                                      "CUDA_FORCE_", "CUDA_MODULE_", "CUDA_MPS_", "CUDA_SCALE_")));
    if (be_slurm_job_cpus() < (double)cpus.count) {
        add(self, "warning.slurm",
            "Slurm did not confine the job to its CPUs, so other jobs on the node may have shared "
            "them; submit with --exclusive.");
    }
}

be_environment be_environment_create(const char *machine) {
    be_environment self = {0};
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&(time_t){time(NULL)}));
    add(&self, "date", date);
    add(&self, "version", BE_VERSION);
    add(&self, "commit", be_build.commit);
    add_hash(&self, "build", build_hash(&self.arena));
    add(&self, "cc", be_build.cc);
    add(&self, "cflags", be_build.cflags);
    add(&self, "nvcc", be_build.nvcc);
    add(&self, "nvccflags", be_build.nvccflags);
    add(&self, "machine", machine != NULL ? machine : "");
    add_machine(&self);
    for (size_t i = 0; i < BE_BACKEND_COUNT; i++) {
        self.statuses[i] = BE_CASE_SKIPPED;
        self.reasons[i] = "";
    }
    return self;
}

void be_environment_free(be_environment *environment) {
    free(environment->facts.items);
    be_arena_free(&environment->arena);
}

void be_environment_probe(be_environment *environment, be_workers *workers,
                          const bool wanted[BE_BACKEND_COUNT]) {
    add(environment, "openmp_binding",
        be_settings_in_force(&environment->arena, BE_WORDS("OMP_P", "GOMP_CPU_AFFINITY")));
    const char *preloaded = getenv("LD_PRELOAD"); /* jemalloc, tcmalloc and their like */
    add(environment, "allocator",
        be_settings_in_force(&environment->arena,
                             preloaded != NULL && strstr(preloaded, "alloc") != NULL
                                 ? BE_WORDS("MALLOC_", "GLIBC_TUNABLES", "LD_PRELOAD")
                                 : BE_WORDS("MALLOC_", "GLIBC_TUNABLES")));
    const char *ignored = be_settings_ignored(&environment->arena);
    bool wants_gpu = false;
    for (be_backend_id backend = 0; backend < BE_BACKEND_COUNT; backend++) {
        wants_gpu |= wanted[backend] && be_backend_is_gpu(backend);
    }
    if (ignored[0] != '\0' && wants_gpu) {
        add(environment, "warning.ignored_settings",
            be_arena_format(
                &environment->arena,
                "The GPU cases ran without %s, which would have changed their timing or "
                "their arithmetic.",
                ignored));
    }
    for (be_backend_id backend = 0; backend < BE_BACKEND_COUNT; backend++) {
        be_reply reply;
        if (!wanted[backend]) {
            continue;
        }
        if (be_backend_is_gpu(backend) && environment->reasons[be_gpu_backend][0] != '\0') {
            be_reply_set(&reply, environment->statuses[be_gpu_backend],
                         environment->reasons[be_gpu_backend]);
        } else {
            be_workers_start(workers, backend, &reply);
        }
        environment->statuses[backend] = reply.outcome.status;
        if (reply.outcome.status == BE_CASE_OK) {
            add_lines(environment, reply.text);
        } else {
            environment->reasons[backend] = be_arena_text(&environment->arena, reply.text);
        }
    }
}

be_status be_compile_for(const be_environment *environment, be_plan *plan, FILE *messages) {
    return be_compile_programs(plan, be_fact_text(&environment->facts, 0, "gpu_arch"),
                               environment->statuses, messages);
}

void be_print_warnings_among(FILE *out, const be_facts *facts) {
    for (size_t i = 0; i < facts->count; i++) {
        if (be_starts_with(facts->items[i].key, "warning.")) {
            fprintf(out, "warning: %s\n", facts->items[i].value);
        }
    }
}

size_t be_most_threads(be_backend_id backend, size_t max_threads) {
    if (be_backends[backend].thread_limit == NULL) {
        return max_threads;
    }
    be_environment self = {0};
    be_workers workers = {0};
    be_reply reply;
    be_workers_start(&workers, backend, &reply);
    be_workers_stop(&workers);
    add_lines(&self, reply.text);
    const double limit = be_fact_number(&self.facts, 0, be_backends[backend].thread_limit);
    be_environment_free(&self);
    return isnan(limit) ? max_threads : (size_t)limit;
}

static void warn_of_settings(be_environment *self, const be_plan *plan) {
    const double max_threads = be_fact_number(&self->facts, 0, "cpu_threads");
    double threads = 0;
    for (size_t i = 0; i < plan->settings.count; i++) {
        threads = fmax(threads, (double)plan->settings.items[i].threads);
    }
    if (threads > max_threads) {
        add(self, "warning.threads",
            be_arena_format(&self->arena,
                            "Some cases use more threads than the %.0f that this run may use, "
                            "and are slowed by sharing them.",
                            max_threads));
    }
    if (threads > 0) {
        be_warn_if_busy((size_t)fmin(threads, max_threads), plan->max_time_s);
    }
    for (size_t i = 0; i < plan->entries.count; i++) {
        const be_entry *entry = plan->entries.items[i];
        for (size_t j = 0; entry->own != NULL && j < entry->own->flags.count; j++) {
            const char *flag = entry->own->flags.items[j];
            if (strcmp(flag, be_backends[entry->info.backend].is_cuda ? "-G" : "-O0") == 0) {
                add(self, be_arena_format(&self->arena, "warning.flags.%zu", i),
                    be_arena_format(&self->arena, "%s was built without optimisation (%s).",
                                    entry->info.name, flag));
            }
        }
    }
}

static void add_inputs(be_environment *self, const be_plan *plan) {
    const be_real_id real = plan->reals[BE_REAL_DOUBLE] ? BE_REAL_DOUBLE : BE_REAL_FLOAT;
    const be_typed_workload *typed = &plan->typed[real];
    const char *scalars = "";
    for (size_t i = 0; i < be_scalar_count(plan->workload); i++) {
        const be_scalar *scalar = &typed->descriptor->scalars[i];
        scalars =
            be_arena_format(&self->arena, "%s%s%s=%.*g", scalars, i > 0 ? " " : "", scalar->name,
                            scalar->type == BE_FLOAT ? 7 : 15, typed->scalars[i]);
    }
    add(self, "scalars", scalars);
    uint64_t files = 0;
    for (size_t i = 0; i < plan->data.count; i++) {
        const be_data_choice *data = &plan->data.items[i];
        files = data->path != NULL ? be_hash(files, &data->version.hash, sizeof data->version.hash)
                                   : files;
    }
    if (files != 0) {
        add_hash(self, "data_hash", files);
    }
}

static void add_compilers(be_environment *self, const be_plan *plan) {
    for (size_t i = 0; i < plan->programs.count; i++) {
        const be_program *program = plan->programs.items[i];
        if (program->status == BE_CASE_OK) {
            add(self, be_arena_format(&self->arena, "compiler.%s", program->info->name),
                program->compiler);
        }
    }
}

void be_environment_add_plan(be_environment *environment, const be_plan *plan) {
    be_arena *arena = &environment->arena;
    uint64_t sources = plan->linked_hash;
    for (size_t i = 0; i < plan->sources.count; i++) {
        sources = be_hash_text(sources, plan->sources.items[i].text);
    }
    add(environment, "seed", be_arena_format(arena, "%llu", (unsigned long long)plan->seed));
    add(environment, "shard", be_arena_format(arena, "%zu/%zu", plan->shard, plan->shards));
    add_hash(environment, "sweep_hash", be_hash_text(0, plan->text));
    add_inputs(environment, plan);
    add_compilers(environment, plan);
    add_lines(environment, be_library_facts(arena, plan, environment->statuses));
    if (plan->sources.count > 0 || plan->programs.count > 0 || be_is_of_programs(plan)) {
        add_hash(environment, "sources_hash", sources);
        add_hash(environment, "compiled_hash", plan->compiled_hash);
    }
    warn_of_settings(environment, plan);
}

void be_environment_add_ceilings(be_environment *environment, be_workers *workers,
                                 be_ceilings known[BE_BACKEND_COUNT]) {
    static const be_request request = {.ask = BE_ASK_CEILINGS};
    const be_backend_id measuring[] = {be_cpu_backend, be_gpu_backend};
    const double start_s = be_now_s();
    for (size_t i = 0; i < BE_COUNT(measuring); i++) {
        be_reply reply;
        if (environment->statuses[measuring[i]] != BE_CASE_OK) {
            continue;
        }
        be_ceilings *ceilings = &known[measuring[i]];
        if (ceilings->lines == NULL || be_now_s() > ceilings->until_s) {
            be_workers_ask(workers, measuring[i], &request, CEILINGS_TIMEOUT_S, &reply);
            if (reply.outcome.status != BE_CASE_OK) {
                add(environment, "warning.ceilings",
                    be_arena_format(&environment->arena, "The ceilings were not all measured: %s.",
                                    reply.text));
                continue;
            }
            *ceilings = (be_ceilings){be_arena_text(&environment->arena, reply.text),
                                      be_now_s() + CEILINGS_LIFE_S};
        }
        add_lines(environment, be_arena_text(&environment->arena, ceilings->lines));
    }
    add(environment, "ceilings_took_s",
        be_arena_format(&environment->arena, "%.2f", be_now_s() - start_s));
}
