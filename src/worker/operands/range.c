/* Moves random inputs into the range that their operand names. */
#include "worker/operands/contents.h"
#include "worker/parallel.h"

typedef struct {
    char *values;
    const be_type_info *type;
    be_range range;
    uint64_t seed;
    bool ties;
} stretching;

/* Reals keep their places between the ends. Integers are drawn again, as there were too few. */
static void fit_to_range(void *context, size_t begin, size_t end) {
    const stretching job = *(const stretching *)context;
    const double half = job.range.most / 2 - job.range.least / 2;
    for (size_t i = begin; i < end; i++) {
        char *element = job.values + i * job.type->bytes;
        const double value = (double)job.type->read(element);
        if (job.type->is_real) {
            job.type->write(element, job.range.least + half + half * value);
        } else {
            const uint64_t lot = be_random_at(~job.seed, job.ties ? (uint64_t)(int64_t)value : i);
            job.type->write(element,
                            job.range.least + (long double)(lot % ((uint64_t)(2 * half) + 1)));
        }
    }
}

void be_fit_to_range(const be_operands *operands, size_t index, uint64_t seed) {
    const size_t count = be_operand_elements(operands, index);
    be_parallel(count, 16 * (double)count, fit_to_range,
                &(stretching){operands->problem.operands[index],
                              &be_types[operands->workload->operands[index].type],
                              operands->ranges[index], seed, operands->id.ties});
}
