/* Lists the hard inputs. */
#include "model/hard_data.h"

#include <math.h>
#include <string.h>

static const double SMALL_WORK = 0x1p22;
static const double WORK_FOR_EACH_RESULT = 256;

bool be_has_special_data(const be_plan *plan, const be_size *size) {
    const be_data_choice data = be_size_data(plan, size);
    const char *special = plan->workload->special_data;
    be_arena arena = {0};
    const be_words kinds = be_split_words(&arena, special != NULL ? special : "");
    const bool has =
        data.path == NULL && be_find_name(data.name, kinds.items, kinds.count) < kinds.count;
    be_arena_free(&arena);
    return has;
}

be_hard_sizes be_list_hard_sizes(const be_plan *plan, const be_entry *entry, const be_size *like) {
    const be_data_choice data = be_size_data(plan, like);
    const size_t kinds = be_kind_count(plan->workload);
    be_hard_sizes sizes = {0};
    if (data.path != NULL && kinds == 0) {
        return sizes;
    }
    be_size size = {.real = like->real, .data = like->data, .hard = true, .hard_kind = data.kind};
    memcpy(size.dims, like->dims, sizeof size.dims);
    memcpy(size.scalar_cuts, like->scalar_cuts, sizeof size.scalar_cuts);
    sizes.items[sizes.count++] = size;
    for (size_t kind = 0; kind < kinds && !be_has_special_data(plan, like); kind++) {
        if (kind != data.kind) {
            sizes.items[sizes.count] = size;
            sizes.items[sizes.count++].hard_kind = kind;
        }
    }
    if (isnan(entry->tolerance)) { /* that was chosen for inputs whose errors cancel */
        size.ties = true;
        sizes.items[sizes.count++] = size;
    }
    return sizes;
}

double be_hard_data_cost(const be_plan *plan, const be_size *size) {
    const be_workload *workload = be_size_workload(plan, size);
    be_layout layout;
    if (be_lay_out(workload, size->dims, &layout) != BE_OK) {
        return INFINITY;
    }
    double work = layout.work + layout.footprint_bytes;
    for (size_t i = 0; i < layout.operand_count; i++) {
        work += be_is_result(&workload->operands[i])
                    ? WORK_FOR_EACH_RESULT * layout.operands[i].elements
                    : 0;
    }
    return work / SMALL_WORK;
}
