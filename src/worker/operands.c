/* Allocates, fills and moves the operands. */
#include "worker/operands.h"

#include <string.h>

#include "lib/device.h"
#include "support/random.h"
#include "worker/backend.h"
#include "worker/parallel.h"

enum { GUARD_BYTES = 65536, STAGGER_BYTES = 1280 };

size_t be_operand_elements(const be_operands *operands, size_t index) {
    return (size_t)(operands->layout.operands[index].rows *
                    operands->layout.operands[index].columns);
}

static size_t bytes_of(const be_operands *operands, size_t index) {
    return (size_t)operands->layout.operands[index].bytes;
}

unsigned char be_poison_byte(be_type type) {
    return type == BE_INT32 ? 0x80 : 0xFF;
}

static be_status fits(double needed_bytes, double free_bytes, const char *where) {
    if (needed_bytes > free_bytes) {
        return be_fail(BE_NO_MEMORY, "needs %.0f bytes (%.3g GiB) of %s memory; %.3g GiB is free",
                       needed_bytes, needed_bytes / 0x1p30, where, free_bytes / 0x1p30);
    }
    return BE_OK;
}

static be_status fits_device(double needed_bytes) {
    if (be_this_backend.gpu == NULL) {
        return fits(needed_bytes, be_available_bytes(), "host");
    }
    double free_bytes = 0;
    BE_TRY(be_this_backend.gpu->free_bytes(&free_bytes));
    return fits(needed_bytes, free_bytes, "GPU");
}

be_status be_operands_create(be_operands *operands, const be_workload *workload,
                             const be_request *request, double spare_bytes) {
    *operands = (be_operands){.workload = workload,
                              .seed = request->seed,
                              .problem.parallel = be_parallel,
                              .held = BE_INPUTS_NONE};
    memcpy(operands->problem.dims, request->dims, sizeof request->dims);
    const be_layout *layout = &operands->layout;
    BE_TRY(be_lay_out(workload, request->dims, &operands->layout));
    double host_bytes = spare_bytes + layout->footprint_bytes;
    for (size_t i = 0; i < layout->operand_count; i++) {
        host_bytes += workload->operands[i].access == BE_INOUT ? layout->operands[i].bytes : 0;
    }
    if (be_this_backend.gpu != NULL) {
        BE_TRY(fits_device(layout->footprint_bytes));
    } else {
        host_bytes += layout->footprint_bytes;
    }
    BE_TRY(fits(host_bytes, be_available_bytes(), "host"));
    for (size_t i = 0; i < layout->operand_count; i++) {
        BE_TRY(be_host_device()->allocate(&operands->problem.operands[i], bytes_of(operands, i)));
        if (workload->operands[i].access == BE_INOUT) {
            BE_TRY(be_host_device()->allocate(&operands->mirrors[i], bytes_of(operands, i)));
        } else {
            operands->mirrors[i] = operands->problem.operands[i];
        }
    }
    return BE_OK;
}

static void destroy_buffers(be_operands *operands) {
    for (size_t i = 0; i < BE_MAX_OPERANDS; i++) {
        be_buffer_destroy(operands->buffers[i]);
        operands->buffers[i] = NULL;
    }
    operands->held = BE_INPUTS_NONE;
}

void be_operands_destroy(be_operands *operands) {
    destroy_buffers(operands);
    be_buffer_destroy(operands->workspace);
    for (size_t i = 0; i < BE_MAX_OPERANDS; i++) {
        if (operands->mirrors[i] != NULL && operands->mirrors[i] != operands->problem.operands[i]) {
            be_host_device()->release(operands->mirrors[i], bytes_of(operands, i));
        }
        if (operands->problem.operands[i] != NULL) {
            be_host_device()->release(operands->problem.operands[i], bytes_of(operands, i));
        }
    }
    *operands = (be_operands){0};
}

/* The guards are signalling NaNs, each buffer's its own: a stray read spoils the result, and no
 * arithmetic on them writes the same bits back. Their sizes differ, so that the operands do not
 * all start in one cache set. */
static be_status new_buffer(be_buffer **buffer, size_t index, be_type type,
                            be_buffer_options options) {
    options.guard_bytes = GUARD_BYTES + index * STAGGER_BYTES;
    options.guard_pattern =
        type == BE_DOUBLE ? 0x7FF4000000005A00U + index : (0x7FA05A00U + index) * 0x100000001U;
    return be_buffer_create(buffer, be_this_backend.device(), &options);
}

static void touch(void *memory, size_t begin, size_t end) {
    memset((char *)memory + begin, 0, end - begin);
}

/* Linux puts a page near the thread that first touches it. */
static void place(void *memory, size_t size_bytes, size_t threads) {
    if (be_this_backend.gpu == NULL) {
        be_parallel_on(threads, size_bytes, touch, memory);
    }
}

static be_status create_buffers(be_operands *operands, size_t threads) {
    destroy_buffers(operands);
    operands->threads = SIZE_MAX;
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        const be_operand *operand = &operands->workload->operands[i];
        const size_t size = bytes_of(operands, i);
        /* As an output, any buffer gives its device pointer before it has been uploaded. */
        BE_TRY(new_buffer(&operands->buffers[i], i, operand->type,
                          (be_buffer_options){
                              .size_bytes = size, .access = BE_OUT, .host = operands->mirrors[i]}));
        place(be_buffer_gpu(operands->buffers[i]), size, threads);
        if (operand->access == BE_OUT) { /* faulting it in during a download would be slow */
            be_parallel(size, (double)size / 4, touch, operands->mirrors[i]);
        }
    }
    operands->threads = threads;
    return BE_OK;
}

be_status be_operands_prepare(be_operands *operands, const be_request *request,
                              size_t workspace_bytes, be_call *call) {
    be_buffer_destroy(operands->workspace);
    operands->workspace = NULL;
    if (operands->buffers[0] == NULL || operands->threads != request->threads) {
        BE_TRY(create_buffers(operands, request->threads));
    }
    if (operands->transposed != request->transposed) {
        operands->transposed = request->transposed;
        operands->held = BE_INPUTS_NONE;
    }
    const bool times_copies =
        request->ask == BE_ASK_MEASURE && request->transfers != BE_NO_TRANSFERS;
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        if (times_copies) {
            BE_TRY(be_buffer_pin(operands->buffers[i], request->transfers == BE_PINNED));
        }
        call->operands[i] = be_buffer_gpu(operands->buffers[i]);
    }
    if (workspace_bytes > 0) {
        BE_TRY(fits_device((double)workspace_bytes));
        BE_TRY(new_buffer(&operands->workspace, BE_MAX_OPERANDS, BE_FLOAT,
                          (be_buffer_options){.size_bytes = workspace_bytes, .access = BE_OUT}));
        call->workspace = be_buffer_gpu(operands->workspace);
        place(call->workspace, workspace_bytes, request->threads);
    }
    return BE_OK;
}

typedef struct {
    void *values;
    be_type type;
    uint64_t seed;
} filling;

static void fill_random(void *context, size_t begin, size_t end) {
    const filling job = *(const filling *)context;
    for (size_t i = begin; i < end; i++) {
        const uint64_t bits = be_random_at(job.seed, i);
        const double value = (double)(int64_t)bits * 0x0.ffffffp-63; /* no float rounds to 1 */
        if (job.type == BE_FLOAT) {
            ((float *)job.values)[i] = (float)value;
        } else if (job.type == BE_DOUBLE) {
            ((double *)job.values)[i] = value;
        } else {
            ((int32_t *)job.values)[i] = (int32_t)(bits % 2001) - 1000;
        }
    }
}

/* Turns the mirror to column-major, or `back`, if the code is to get it that way. */
static void turn(const be_operands *operands, size_t index, bool back) {
    if ((operands->transposed >> index & 1) == 0) {
        return;
    }
    const size_t width = be_type_bytes(operands->workload->operands[index].type);
    const size_t count = be_operand_elements(operands, index);
    const size_t columns = (size_t)(back ? operands->layout.operands[index].rows
                                         : operands->layout.operands[index].columns);
    char *values = operands->mirrors[index];
    char *before = memcpy(be_allocate(count, width), values, count * width);
    for (size_t i = 0; i < count; i++) {
        memcpy(values + (i % columns * (count / columns) + i / columns) * width, before + i * width,
               width);
    }
    free(before);
}

static be_status upload(be_operands *operands, size_t index) {
    turn(operands, index, false);
    const be_status status = be_buffer_to_gpu(operands->buffers[index]);
    turn(operands, index, true);
    return status;
}

be_status be_operands_download(be_operands *operands, size_t index) {
    BE_TRY(be_buffer_to_cpu(operands->buffers[index]));
    turn(operands, index, true);
    return BE_OK;
}

be_status be_operands_checksum(be_operands *operands, size_t index, uint64_t *sum) {
    return be_this_backend.checksum(be_buffer_gpu(operands->buffers[index]),
                                    bytes_of(operands, index), sum);
}

be_status be_operands_load(be_operands *operands, be_inputs inputs) {
    if (operands->held == inputs) {
        return BE_OK;
    }
    const be_workload *workload = operands->workload;
    operands->held = BE_INPUTS_NONE;
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        const size_t count = be_operand_elements(operands, i);
        if (workload->operands[i].access != BE_OUT) {
            be_parallel(count, 4 * (double)count, fill_random,
                        &(filling){operands->problem.operands[i], workload->operands[i].type,
                                   be_random_at(operands->seed, i)});
        }
    }
    if (inputs != BE_INPUTS_RANDOM) {
        workload->exact_inputs(&operands->problem, inputs == BE_INPUTS_EXACT_WIDE);
    } else if (workload->inputs != NULL) {
        workload->inputs(&operands->problem);
    }
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        if (workload->operands[i].access == BE_IN) {
            BE_TRY(upload(operands, i));
            BE_TRY(be_operands_checksum(operands, i, &operands->input_sums[i]));
        }
    }
    operands->held = inputs;
    return BE_OK;
}

be_status be_operands_reset(be_operands *operands, bool zeros) {
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        const be_operand *operand = &operands->workload->operands[i];
        if (operand->access == BE_OUT) {
            BE_TRY(be_buffer_fill(operands->buffers[i], zeros ? 0 : be_poison_byte(operand->type)));
        } else if (operand->access == BE_INOUT) {
            memcpy(operands->mirrors[i], operands->problem.operands[i], bytes_of(operands, i));
            BE_TRY(upload(operands, i));
        }
    }
    return operands->workspace == NULL
               ? BE_OK
               : be_buffer_fill(operands->workspace, be_poison_byte(BE_FLOAT));
}
