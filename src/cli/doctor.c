/* breakeven doctor: what is there, what is missing, and how to get it. */
#include <string.h>

#include "cli/command.h"
#include "cli/shared.h"
#include "compile/compilers.h"

#include "run/environment.h"
#include "run/ncu.h"
#include "support/file.h"
#include "support/installation.h"
#include "support/process.h"
#include "support/text.h"

enum { DEVICE };
static const double TIMEOUT_S = 30;

static void print_line(bool found, const char *what, const char *text) {
    printf("%-8s %-15s %s\n", found ? "found" : "missing", what, text);
}

/* Prints the line of `program --version` that holds `word`. Without one, it is not what we need. */
static void check_program(be_arena *arena, const char *what, be_words program, const char *word,
                          const char *remedy) {
    const char *version = be_version_of(arena, program, NULL);
    const char *line = version != NULL ? be_line_with(arena, version, word) : NULL;
    print_line(line != NULL, what, line != NULL ? line : remedy);
}

static void print_backend(be_environment *environment, be_backend_id backend) {
    be_arena *arena = &environment->arena;
    const char *text = "";
    for (char *rest = be_arena_text(arena, be_backends[backend].found); rest != NULL;) {
        const char *words = strsep(&rest, "{");
        const char *fact =
            rest != NULL ? be_fact_text(&environment->facts, 0, strsep(&rest, "}")) : "";
        text = be_arena_format(arena, "%s%s%s", text, words, fact);
    }
    const bool found = environment->statuses[backend] == BE_CASE_OK;
    print_line(found, be_backends[backend].title, found ? text : environment->reasons[backend]);
}

static void print_backends(be_environment *environment) {
    be_arena *arena = &environment->arena;
    const be_facts *facts = &environment->facts;
#define FACT(key) be_fact_text(facts, 0, key)
    print_line(true, "CPU",
               be_arena_format(arena, "%s, %s threads", FACT("cpu"), FACT("cpu_threads")));
    for (be_backend_id backend = 0; backend < BE_BACKEND_COUNT; backend++) {
        print_backend(environment, backend);
    }
    const bool nvml = FACT("driver")[0] != '\0';
    print_line(nvml, "NVML",
               nvml ? be_arena_format(arena, "driver %s", FACT("driver"))
                    : "it comes with the NVIDIA driver; without it, no clocks and no energy");
    if (nvml && FACT("no_energy")[0] != '\0') {
        print_line(false, "energy", FACT("no_energy"));
    }
#undef FACT
}

static be_case_status ask_gpu(be_workers *workers, be_ask ask, be_reply *reply) {
    be_workers_ask(workers, be_gpu_backend, &(be_request){.ask = ask}, TIMEOUT_S, reply);
    return reply->outcome.status;
}

/* The back ends have had their own lines. */
static void print_not_built(be_arena *arena) {
    be_bytes file = {0};
    be_file_read(arena, be_not_built_file(arena), 1 << 20, &file);
    for (char *lines = file.bytes; lines != NULL;) {
        char *reason = strsep(&lines, "\n");
        const char *part = strsep(&reason, ":");
        if (reason != NULL && be_backend_named(part)->name == NULL) {
            print_line(false, part, reason + 1);
        }
    }
}

static be_status say_hello(be_workers *workers) {
    be_reply reply;
    ask_gpu(workers, BE_ASK_HELLO, &reply);
    if (strcmp(reply.text, "Hello World!") != 0) {
        return be_fail(BE_DEVICE, "the GPU's hello world failed: %s", reply.text);
    }
    printf("\n%s  (six GPU threads made the second word from the first; after Ingemar Ragnemalm)\n",
           reply.text);
    return BE_OK;
}

static be_status doctor(const be_arguments *arguments) {
    size_t device_index = 0;
    BE_TRY(be_device_option(arguments->values[DEVICE], &device_index));
    be_environment environment = be_environment_create(NULL);
    be_workers workers = be_workers_create(device_index);
    bool every[BE_BACKEND_COUNT];
    memset(every, true, sizeof every);
    be_environment_probe(&environment, &workers, every);
    print_backends(&environment);
    const bool has_gpu = environment.statuses[be_gpu_backend] == BE_CASE_OK;
    if (has_gpu) {
        be_reply reply;
        const bool traces = ask_gpu(&workers, BE_ASK_TRACER, &reply) == BE_CASE_OK;
        print_line(traces, "CUPTI", traces ? "gives device_s and launches" : reply.text);
    }
    be_arena *arena = &environment.arena;
    print_not_built(arena);
    check_program(arena, "gnuplot", BE_WORDS("gnuplot"), "gnuplot",
                  "`plot` needs it: apt-get install gnuplot-nox");
    check_program(arena, "C compiler", be_default_compiler(arena, BE_C), ".",
                  "your own .c files need one: install gcc, or set CC");
    check_program(arena, "C++ compiler", be_default_compiler(arena, BE_CXX), ".",
                  "your own C++ files need one: install g++, or set CXX");
    check_program(arena, "Fortran", be_default_compiler(arena, BE_FORTRAN), "GNU Fortran",
                  "your own Fortran files need gfortran: install it, or name it in FC");
    check_program(arena, "nvcc", be_default_compiler(arena, BE_CUDA), "release",
                  "your own .cu files need it: put the CUDA Toolkit's bin in PATH, or set NVCC");
    check_program(arena, BE_NCU, BE_WORDS(BE_NCU), "Version",
                  "only `counters: true` needs it: put Nsight Compute in PATH");
    check_program(arena, "Slurm", BE_WORDS("sbatch"), "slurm",
                  "only `submit` needs sbatch; run that on a login node");
    be_print_warnings_among(stdout, &environment.facts);
    be_status status = has_gpu ? say_hello(&workers) : BE_OK;
    for (size_t i = 0; i < BE_BACKEND_COUNT; i++) {
        if (be_case_failed(environment.statuses[i])) {
            status = be_fail(BE_SYSTEM, "a worker does not start: %s", environment.reasons[i]);
        }
    }
    be_workers_stop(&workers);
    be_environment_free(&environment);
    return status;
}

const be_cli_command be_doctor_command = {
    .name = "doctor",
    .example = "--device 0",
    .operands = "",
    .summary = "what this machine has and lacks, with remedies",
    .options = {[DEVICE] = {"device", 0, "N", "which of the visible GPUs (0)"}},
    .run = doctor,
};
