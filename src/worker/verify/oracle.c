/* Both sides share one piece of memory: a question, and then the operands. */
#include "worker/verify/oracle.h"

#include <errno.h>
#include <fenv.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/device.h"
#include "support/process.h"
#include "worker/adapt.h"
#include "worker/stage.h"

enum { GAP_BYTES = 1 << 16 }; /* around each operand */
/* What is unwritten holds the first in one call, and the second in another. */
static const unsigned char POISONS[] = {0xFF, 0x80};

typedef struct {
    be_problem_id problem;
    size_t offsets[BE_MAX_OPERANDS], size_bytes;
    int rounding;
    unsigned limit_s;
    bool has_returned;
    be_status status;
    char reason[512];
} question;

static be_status call_reference(question *asked) {
    static be_request request;
    static be_call call;
    request.code = asked->problem.oracle.code;
    request.threads = 1;
    memcpy(call.dims, asked->problem.dims, sizeof call.dims);
    memcpy(call.scalars, asked->problem.scalars, sizeof call.scalars);
    memcpy(call.params, asked->problem.oracle.params, sizeof call.params);
    for (size_t i = 0; i < BE_MAX_OPERANDS; i++) {
        call.operands[i] = (char *)asked + asked->offsets[i];
    }
    be_loaded loaded;
    BE_TRY(be_load_variant(&request, &call, &loaded, &(be_outcome){0}));
    const be_variant *variant = &loaded.variant;
    BE_TRY(variant->applies != NULL ? variant->applies(&call) : BE_OK);
    const size_t bytes = variant->workspace_bytes != NULL ? variant->workspace_bytes(&call) : 0;
    BE_TRY(bytes > 0 ? be_host_device()->allocate(&call.workspace, bytes) : BE_OK);
    BE_TRY(variant->setup != NULL ? variant->setup(&call, &call.state) : BE_OK);
    BE_TRY(variant->reset != NULL ? variant->reset(&call) : BE_OK);
    fesetround(asked->rounding);
    return variant->run(&call);
}

static question *map_question(int file, size_t size_bytes) {
    void *shared = mmap(NULL, size_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the system's constant */
    return shared == MAP_FAILED ? NULL : shared;
}

int be_serve_as_oracle(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    question *asked = map_question(BE_CHANNEL, (size_t)lseek(BE_CHANNEL, 0, SEEK_END));
    if (asked == NULL) {
        return 2;
    }
    alarm(asked->limit_s);
    asked->status = call_reference(asked);
    snprintf(asked->reason, sizeof asked->reason, "%s", be_last_error());
    asked->has_returned = true;
    return 0;
}

/* Ours, less what tells OpenMP where this worker's threads and target regions go. */
static char *const *settings_for_oracle(be_arena *arena) {
    be_words settings = be_extended(arena, (be_words){0}, BE_WORDS("OMP_NUM_THREADS=1"));
    for (char **at = environ; *at != NULL; at++) {
        if (!be_starts_with(*at, "OMP_")) {
            BE_ADD_WORDS(arena, settings, *at);
        }
    }
    BE_ADD_WORDS(arena, settings, NULL);
    return (char *const *)settings.items;
}

/* Not by a fork, which would take the operands' pages from under a GPU that has them pinned. */
static be_status run_oracle(int file, const question *asked) {
    const char *const argv[] = {asked->problem.oracle.worker, BE_ORACLE_ROLE, NULL};
    be_arena arena = {0};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, file, BE_CHANNEL);
    pid_t child = 0;
    const int cause = posix_spawn(&child, argv[0], &actions, NULL, (char *const *)argv,
                                  settings_for_oracle(&arena));
    posix_spawn_file_actions_destroy(&actions);
    be_arena_free(&arena);
    if (cause != 0) {
        return be_fail(BE_INVALID, "could not be started: %s", strerror(cause));
    }
    const int end = be_process_wait(child);
    if (WIFSIGNALED(end)) {
        return be_fail(BE_INVALID, "crashed: %s", strsignal(WTERMSIG(end)));
    }
    if (!asked->has_returned) {
        return be_fail(BE_INVALID, "exited with status %d", WEXITSTATUS(end));
    }
    return asked->status == BE_OK ? BE_OK : be_fail(BE_INVALID, "failed: %s", asked->reason);
}

static void fill_operands(const be_operands *operands, question *asked, unsigned char poison) {
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        char *place = (char *)asked + asked->offsets[i];
        if (operands->workload->operands[i].access == BE_OUT) {
            memset(place, poison, be_operand_bytes(operands, i));
        } else {
            memcpy(place, operands->problem.operands[i], be_operand_bytes(operands, i));
        }
    }
    asked->has_returned = false;
}

static const char *element_at(const be_operands *operands, const question *asked, size_t operand,
                              size_t index) {
    return (const char *)asked + asked->offsets[operand] +
           be_element_offset(&operands->items[operand], index);
}

static bool holds(const char *element, const be_type_info *type, unsigned char poison) {
    return memcmp(element, memset((char[sizeof(double)]){0}, poison, type->bytes), type->bytes) ==
           0;
}

/* Returns whether an output may follow from its poison, as any integer may. Those in doubt get -1
 * for their terms. */
static bool take_results(const be_operands *operands, const question *asked,
                         be_expected *const *tables) {
    bool in_doubt = false;
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        const bool is_poisoned =
            operands->workload->operands[i].access == BE_OUT && !operands->id.oracle.reads_output;
        for (size_t j = 0; tables[i] != NULL && j < be_operand_elements(operands, i); j++) {
            const be_type_info *type = be_element_type(&operands->items[i], j);
            const char *element = element_at(operands, asked, i, j);
            tables[i][j] = (be_expected){.value = (double)type->read(element)};
            if (!type->is_real && type->bytes == sizeof(uint64_t)) {
                memcpy(&tables[i][j].whole, element, sizeof(uint64_t));
            }
            if (is_poisoned && (!type->is_real || holds(element, type, POISONS[0]))) {
                tables[i][j].terms = -1;
                in_doubt = true;
            }
        }
    }
    return in_doubt;
}

static be_status settle_doubts(const be_operands *operands, const question *asked,
                               be_expected *const *tables) {
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        for (size_t j = 0; tables[i] != NULL && j < be_operand_elements(operands, i); j++) {
            const be_type_info *type = be_element_type(&operands->items[i], j);
            if (tables[i][j].terms < 0 &&
                (double)type->read(element_at(operands, asked, i, j)) != tables[i][j].value) {
                return be_fail(BE_INVALID,
                               "never writes %s at index %zu, or reads it first; see `role: inout` "
                               "and `reads_output` in the manual",
                               operands->workload->operands[i].name, j);
            }
            tables[i][j].terms = 0;
        }
    }
    return BE_OK;
}

static be_status converse(const be_operands *operands, int file, question *asked,
                          be_expected *const *tables) {
    fill_operands(operands, asked, operands->id.oracle.reads_output ? 0 : POISONS[0]);
    BE_TRY(run_oracle(file, asked));
    if (!take_results(operands, asked, tables)) {
        return BE_OK;
    }
    fill_operands(operands, asked, POISONS[1]);
    BE_TRY(run_oracle(file, asked));
    return settle_doubts(operands, asked, tables);
}

static size_t after_gap(size_t offset) {
    return (offset / GAP_BYTES + 2) * GAP_BYTES;
}

be_status be_ask_oracle(const be_operands *operands, int rounding, unsigned limit_s,
                        be_expected *const *tables) {
    question wanted = {.problem = operands->id,
                       .size_bytes = after_gap(sizeof wanted),
                       .rounding = rounding,
                       .limit_s = limit_s};
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        wanted.offsets[i] = wanted.size_bytes;
        wanted.size_bytes = after_gap(wanted.size_bytes + be_operand_bytes(operands, i));
    }
    const int file = memfd_create("reference", MFD_CLOEXEC);
    question *asked = file >= 0 && ftruncate(file, (off_t)wanted.size_bytes) == 0
                          ? map_question(file, wanted.size_bytes)
                          : NULL;
    be_status status = BE_OK;
    if (asked == NULL) {
        status = be_fail(BE_INVALID, "has no memory: %s", strerror(errno));
    } else {
        *asked = wanted;
        be_blame_reference(operands->id.oracle.name);
        status = converse(operands, file, asked, tables);
        be_blame_workload(operands->workload, "judging a result");
        munmap(asked, wanted.size_bytes);
    }
    if (file >= 0) {
        close(file);
    }
    return status == BE_OK
               ? BE_OK
               : be_fail(status, "the reference %s %s", operands->id.oracle.name, be_last_error());
}
