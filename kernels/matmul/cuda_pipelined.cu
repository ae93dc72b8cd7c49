// Matmul from host memory, in blocks. While the card multiplies one pair, it fetches the next and
// sends the last block of C back, so a large product takes little longer than its uploads. Only a
// few blocks are on the card at once, so the matrices may be larger than its memory.
//
//   pipelined/blocks.cuh  chooses the blocks
//   ../pipeline.cuh       overlaps the stages
//
// A block is multiplied as by cuda_split where that takes the tensor cores, and otherwise as by
// cuda_tuned.
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "pipelined/blocks.cuh"
#include "tuned/product.cuh"
#if BE_REAL_BYTES == 4
#include "split/product.cuh"
#endif

namespace {

struct Engine {
    double multiply_adds_per_byte; // in the time that a byte takes to upload
    size_t (*workspace_bytes)(Problem);
    be_status (*multiply)(Problem, void *workspace, bool same_b);
};

size_t tuned_block_bytes(Problem block) {
    return tuned_workspace_bytes(block);
}

be_status tuned_block_product(Problem block, void *workspace, bool) {
    return tuned_product(block, workspace);
}

#if BE_REAL_BYTES == 4
size_t split_block_bytes(Problem block) {
    return tensor_workspace_bytes(block, choose_split(block, Path::AUTO));
}

be_status split_block_product(Problem block, void *workspace, bool same_b) {
    return tensor_product(block, workspace, choose_split(block, Path::AUTO), same_b);
}
#endif

Engine engine_for([[maybe_unused]] Problem p) {
#if BE_REAL_BYTES == 4
    if (split_applies(p) == BE_OK && wanted_split(p, Path::AUTO)) {
        return {2000, split_block_bytes, split_block_product};
    }
#endif
    return {500, tuned_block_bytes, tuned_block_product};
}

// A short last part may get another plan, and that may need more.
size_t bytes_on_card(const Engine &engine, const Blocks &blocks) {
    const Place last = blocks.last();
    size_t engine_bytes = 0;
    for (const size_t row : {size_t{0}, last.row}) {
        for (const size_t column : {size_t{0}, last.column}) {
            for (const size_t slab : {size_t{0}, last.slab}) {
                engine_bytes = std::max(
                    engine_bytes, engine.workspace_bytes(blocks.shape_of({row, column, slab})));
            }
        }
    }
    return layout_of(blocks).slab.end() * sizeof(be_real) + engine_bytes;
}

size_t allowed_bytes(const be_call *call) {
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    cudaMemGetInfo(&free_bytes, &total_bytes);
    const size_t mib = call->params[0].x;
    return mib == 0 ? total_bytes / 2 : std::min(mib, total_bytes >> 20) << 20;
}

struct Course {
    Engine engine;
    Blocks blocks;
};

Course course_for(const be_call *call) {
    const Engine engine = engine_for(problem_of(call));
    const size_t limit_bytes = allowed_bytes(call);
    return {engine,
            best_blocks(problem_of(call), engine.multiply_adds_per_byte, [&](const Blocks &blocks) {
                return bytes_on_card(engine, blocks) <= limit_bytes;
            })};
}

size_t workspace_bytes(const be_call *call) {
    const Course course = course_for(call);
    return bytes_on_card(course.engine, course.blocks);
}

be_status setup(const be_call *call, void **state) {
    *state = new Course(course_for(call));
    return BE_OK;
}

void teardown(void *state) {
    delete static_cast<Course *>(state);
}

be_host_rows block_of(const be_real *matrix, Cut rows, size_t row, Cut columns, size_t column) {
    return {const_cast<be_real *>(matrix) + row * rows.most * columns.length +
                column * columns.most,
            rows.size_of(row), columns.size_of(column) * sizeof(be_real),
            columns.length * sizeof(be_real)};
}

constexpr unsigned SLAB_THREADS = 256;

__global__ void add_slab(be_real *c, const be_real *slab, size_t count) {
    const size_t i = size_t{blockIdx.x} * SLAB_THREADS + threadIdx.x;
    if (i < count) {
        c[i] += slab[i];
    }
}

struct Stages {
    Problem host;
    Engine engine;
    Blocks blocks;
    be_real *memory;
    Layout layout = layout_of(blocks);

    be_status upload(size_t piece) const {
        const Place at = blocks.at(piece);
        if (piece == 0 || blocks.at(piece - 1).b != at.b) {
            BE_TRY(be_cuda_upload(memory + layout.b.of(at.b),
                                  block_of(host.b, blocks.k, at.slab, blocks.n, at.column)));
        }
        if (piece == 0 || blocks.at(piece - 1).a != at.a) {
            BE_TRY(be_cuda_upload(memory + layout.a.of(at.a),
                                  block_of(host.a, blocks.m, at.row, blocks.k, at.slab)));
        }
        return BE_OK;
    }

    be_status work(size_t piece) const {
        const Place at = blocks.at(piece);
        be_real *const c = memory + layout.c.of(at.c);
        Problem block = blocks.shape_of(at);
        block.a = memory + layout.a.of(at.a);
        block.b = memory + layout.b.of(at.b);
        block.c = at.slab == 0 ? c : memory + layout.slab.first;
        BE_TRY(engine.multiply(block, memory + layout.slab.end(),
                               piece > 0 && blocks.at(piece - 1).b == at.b));
        if (at.slab > 0) {
            const size_t count = block.m * block.n;
            add_slab<<<static_cast<unsigned>(ceil_div(count, SLAB_THREADS)), SLAB_THREADS>>>(
                c, block.c, count);
        }
        return launched();
    }

    be_status download(size_t piece) const {
        const Place at = blocks.at(piece);
        return at.slab + 1 < blocks.k.parts()
                   ? BE_OK
                   : be_cuda_download(block_of(host.c, blocks.m, at.row, blocks.n, at.column),
                                      memory + layout.c.of(at.c));
    }
};

be_status run(const be_call *call) {
    const Course &course = *static_cast<const Course *>(call->state);
    const Stages stages = {problem_of(call), course.engine, course.blocks,
                           static_cast<be_real *>(call->workspace)};
    return Pipeline(
               course.blocks.pieces(), [&](size_t piece) { return stages.upload(piece); },
               [&](size_t piece) { return stages.work(piece); },
               [&](size_t piece) { return stages.download(piece); })
        .run();
}

} // namespace

#endif

BE_VARIANT = {
    .info = {.name = "cuda_pipelined",
             .workload = "matmul",
             .summary = "from host memory, in blocks, with uploads, work and downloads overlapped",
             .backend = BE_BACKEND_CUDA,
             .precision = BE_FP32,
             .unit = BE_UNIT_TENSOR_SPLIT,
             .params = "memory_mib=auto",
             .any_real = true,
             .host_operands = true,
             .any_arch = true,
             .arch = "90a"},
    BE_CODE(.workspace_bytes = workspace_bytes, .setup = setup, .run = run, .teardown = teardown),
};
