/* The sizes that `check` tries, and its verdict. */
#include "check/check.h"

#include <string.h>

#include "support/text.h"

/* Round sizes come first: a fault that shows even there is the one to describe. */
static const be_attempt LENGTHS[] = {
    {{3072}, .round = true}, {{12288}, .round = true}, {.dims = {1000}},  {.dims = {1}},
    {.dims = {255}},         {.dims = {257}},          {.dims = {100003}}};
static const be_attempt SHAPES[] = {
    {{128, 128, 128, 1}, .round = true}, {{256, 128, 64, 1}, .round = true},
    {{256, 64, 128, 1}, .round = true},  {{128, 256, 64, 1}, .round = true},
    {{128, 64, 256, 1}, .round = true},  {{64, 256, 128, 1}, .round = true},
    {{64, 128, 256, 1}, .round = true},  {.dims = {100, 100, 100, 3}},
    {.dims = {33, 33, 33, 2}},           {.dims = {1, 1, 1, 1}},
    {.dims = {35, 79, 19, 3}},           {.dims = {129, 127, 65, 2}},
    {.dims = {128, 128, 127, 1}}};

static bool was_tried(const be_attempts *tried, const size_t *dims) {
    for (size_t i = 0; i < tried->attempts.count; i++) {
        if (memcmp(tried->attempts.items[i].dims, dims, sizeof(be_size)) == 0) {
            return true;
        }
    }
    return false;
}

static be_attempts try_sizes(const be_checker *checker, const be_setting *setting,
                             be_arena *arena) {
    const size_t dim_count = be_dim_count(checker->plan->workload);
    be_attempts tried = {.setting = setting};
    for (size_t i = 0; i < (dim_count == 1 ? BE_COUNT(LENGTHS) : BE_COUNT(SHAPES)); i++) {
        be_attempt attempt = dim_count == 1 ? LENGTHS[i] : SHAPES[i];
        memset(attempt.dims + dim_count, 0, (BE_MAX_DIMS - dim_count) * sizeof(size_t));
        if (was_tried(&tried, attempt.dims)) {
            continue;
        }
        be_request request;
        be_reply reply;
        if (checker->make_request(checker->plan, setting, attempt.dims, &request, &reply)) {
            checker->ask(checker->context, &request, &reply);
        }
        attempt.square = be_size_is_square(checker->plan->workload, attempt.dims);
        attempt.outcome = reply.outcome;
        attempt.reason = be_one_line(be_arena_text(arena, reply.text));
        tried.passed += reply.outcome.status == BE_CASE_OK;
        tried.failed += be_case_failed(reply.outcome.status);
        BE_PUSH(tried.attempts, attempt);
        if (reply.outcome.status == BE_CASE_TIMEOUT) {
            break;
        }
    }
    return tried;
}

static void print_attempts(const be_checker *checker, const be_attempts *tried, be_arena *arena,
                           FILE *out) {
    fprintf(out, "%s: %zu of %zu sizes right\n", tried->setting->params, tried->passed,
            tried->attempts.count);
    for (size_t i = 0; i < tried->attempts.count; i++) {
        const be_attempt *attempt = &tried->attempts.items[i];
        if (tried->failed > 0 ? be_case_failed(attempt->outcome.status)
                              : attempt->outcome.status != BE_CASE_OK) {
            fprintf(out, "  %s at %s: %s\n", be_case_status_names[attempt->outcome.status],
                    be_size_text(arena, checker->plan->workload, attempt->dims), attempt->reason);
            return;
        }
    }
}

/* A kernel with shared-memory tiles of a fixed size is meant for one block shape. */
static bool is_tiled(const be_attempts *tried) {
    return tried->attempts.count > 0 && tried->attempts.items[0].outcome.shared_bytes > 0;
}

static be_status conclude(const be_checker *checker, const be_attempts *best, size_t failures,
                          FILE *out) {
    const char *name = checker->plan->entries.items[0]->own->file.name;
    if (best->passed + failures == 0) {
        return be_fail(BE_UNSUPPORTED, "%s was not checked: every size was skipped", name);
    }
    if (failures == 0) {
        fprintf(out, "\n%s passed.\n", name);
        return BE_OK;
    }
    if (best->failed > 0) {
        fputc('\n', out);
        be_diagnose(checker, best, out);
    } else if (is_tiled(best)) {
        fprintf(out,
                "\n%s passed with %s. Its shared memory suits only some blocks, so give that "
                "one in a sweep.\n",
                name, best->setting->params);
        return BE_OK;
    } else {
        fprintf(
            out, "\nLikely cause: it is right with %s but not with others. %s\n",
            best->setting->params,
            best->setting->threads > 0
                ? "Look for a variable that the threads share and should not, or for work that "
                  "is left over when it is divided among them."
                : "Use blockDim in place of a fixed number, or name the one block with --block.");
    }
    return be_fail(BE_WRONG, "%s failed the check", name);
}

be_status be_check(const be_checker *checker, FILE *out) {
    const be_plan *plan = checker->plan;
    be_arena arena = {0};
    be_attempts best = {0};
    size_t failures = 0;
    for (size_t i = 0; i < plan->settings.count; i++) {
        if (plan->settings.items[i].first_alike != i) {
            continue;
        }
        be_attempts tried = try_sizes(checker, &plan->settings.items[i], &arena);
        print_attempts(checker, &tried, &arena, out);
        fflush(out);
        failures += tried.failed;
        /* The setting that does best is the one the code was written for. */
        if (best.passed + best.failed == 0 || tried.passed > best.passed) {
            free(best.attempts.items);
            best = tried;
        } else {
            free(tried.attempts.items);
        }
    }
    const be_status status = conclude(checker, &best, failures, out);
    free(best.attempts.items);
    be_arena_free(&arena);
    return status;
}
