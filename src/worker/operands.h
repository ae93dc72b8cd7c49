/* The operands of one size, on the host and on the device. Every case of that size shares them. */
#ifndef BE_WORKER_OPERANDS_H
#define BE_WORKER_OPERANDS_H

#include "model/layout.h"
#include "model/protocol.h"

typedef enum {
    BE_INPUTS_RANDOM,
    BE_INPUTS_EXACT,      /* small integers */
    BE_INPUTS_EXACT_WIDE, /* and a few that need the whole mantissa */
    BE_INPUTS_NONE
} be_inputs;

typedef struct {
    const be_workload *workload;
    be_layout layout;
    uint64_t seed;
    /* The inputs as they were made, which no variant can reach, and room for the outputs. */
    be_problem problem;
    /* The host side of each buffer: the problem's own array, unless it is both in and out. */
    void *mirrors[BE_MAX_OPERANDS];
    be_buffer *buffers[BE_MAX_OPERANDS];
    be_buffer *workspace;
    size_t threads; /* that first touched the buffers */
    unsigned transposed;
    be_inputs held;
    uint64_t input_sums[BE_MAX_OPERANDS];
} be_operands;

/* These two give BE_NO_MEMORY, with the bytes needed, before they allocate. `spare_bytes` is what
 * the caller will want on the host besides. */
be_status be_operands_create(be_operands *operands, const be_workload *workload,
                             const be_request *request, double spare_bytes);
/* Gets ready for one case: pages, pinning and workspace. Points `call` at them. */
be_status be_operands_prepare(be_operands *operands, const be_request *request,
                              size_t workspace_bytes, be_call *call);
void be_operands_destroy(be_operands *operands);

/* Makes and uploads these inputs, unless the device holds them already. */
be_status be_operands_load(be_operands *operands, be_inputs inputs);
/* Fills outputs and workspace with poison, or the outputs with zeros; resets in-and-out ones. */
be_status be_operands_reset(be_operands *operands, bool zeros);
/* To `mirrors[index]`. */
be_status be_operands_download(be_operands *operands, size_t index);
be_status be_operands_checksum(be_operands *operands, size_t index, uint64_t *sum);

size_t be_operand_elements(const be_operands *operands, size_t index);
/* NaN in floating point, and a number far from any small one as an integer. */
unsigned char be_poison_byte(be_type type);

#endif
