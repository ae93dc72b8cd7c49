/* Lists a plan's cases. */
#include "run/preview.h"

#include "model/catalog.h"
#include "run/progress.h"
#include "support/text.h"

double be_print_preview(FILE *out, const be_plan *plan, const be_environment *environment) {
    double seconds = 0;
    size_t skipped = 0;
    const char *size = "";
    be_arena arena = {0};
    fprintf(out, "%-18s %-18s %-5s %-9s %s\n", "size", "variant", "cache", "transfers", "params");
    for (size_t i = 0; i < plan->cases.count; i++) {
        const be_case *which = &plan->cases.items[i];
        const be_setting *setting = &plan->settings.items[which->setting];
        const be_variant_info *info = &setting->entry->info;
        if (i == 0 || which[-1].size != which->size) {
            size = be_size_label(&arena, plan, &plan->sizes.items[which->size]);
        }
        fprintf(out, "%-18s %-18s %-5s %-9s %s\n", size, info->name, be_cache_names[which->cold],
                be_backend_is_gpu(info->backend) ? be_transfers_names[which->transfers] : "-",
                setting->params[0] != '\0' ? setting->params : "-");
        if (environment->statuses[info->backend] == BE_CASE_OK) {
            seconds += (double)plan->trials * be_estimate_trial_s(plan, which, setting->threads);
        } else {
            skipped++;
        }
    }
    for (size_t i = 0; i < plan->data.count; i++) {
        seconds += plan->data.items[i].read_s;
    }
    be_arena_free(&arena);
    char duration[BE_DURATION_BYTES];
    fprintf(out, "\n%zu case%s of %s with %zu trial%s each", plan->cases.count,
            be_plural(plan->cases.count), plan->workload->name, plan->trials,
            be_plural(plan->trials));
    if (skipped > 0) {
        fprintf(out, ", %zu of them skipped on this machine", skipped);
    }
    fprintf(out, ": roughly %s\n", be_duration_text(seconds, duration));
    return seconds;
}
