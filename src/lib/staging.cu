// The card can only reach pinned memory. For pageable memory the driver fills a pinned buffer on
// one thread, and that memcpy sets the pace. Here several threads do it. Each has a lane: a stream
// and two pinned chunks, one of which it works on while the card copies the other. The caller
// drives the first lane, and the others' threads sleep between copies.
#include "lib/staging.cuh"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <cuda_runtime.h>
#include <mutex>
#include <semaphore.h>

#include "lib/device.h"
#include "lib/helpers.h"

namespace {

constexpr size_t CHUNK_BYTES = size_t{2} << 20;
constexpr size_t MOST_LANES = 8; // more only compete for the memory's bandwidth
// With less than this for each, waking a thread costs more than it saves.
constexpr size_t LEAST_LANE_BYTES = size_t{2} << 20;
// Nothing overlaps a lane's first piece or its last, so a small copy uses a part of each chunk.
constexpr size_t LEAST_LANE_PIECES = 4;

struct Job {
    be_host_rows host;
    char *on_card;
    bool is_upload;
    int card;
    size_t piece_bytes;
    std::atomic<size_t> next{0}; // the first byte that no lane has taken

    size_t size_bytes() const {
        return host.rows * host.row_bytes;
    }
};

struct Lane {
    cudaStream_t stream;
    char *chunks;
    cudaEvent_t copied[2];
    Job *job;
    cudaError_t error;
    bool has_thread;
    sem_t has_job, is_done;
};

struct Piece {
    size_t start, size_bytes;
};

Piece take_piece(Job &job) {
    const size_t start = std::min(job.next.fetch_add(job.piece_bytes), job.size_bytes());
    return {start, std::min(job.piece_bytes, job.size_bytes() - start)};
}

char *row_at(be_host_rows host, size_t row) {
    return static_cast<char *>(host.first) + row * host.stride_bytes;
}

// Between the host's rows and a chunk, in the job's direction.
void copy_on_host(const Job &job, Piece piece, char *chunk) {
    for (size_t done = 0; done < piece.size_bytes;) {
        const size_t within = (piece.start + done) % job.host.row_bytes;
        const size_t length = std::min(job.host.row_bytes - within, piece.size_bytes - done);
        char *run = row_at(job.host, (piece.start + done) / job.host.row_bytes) + within;
        std::memcpy(job.is_upload ? chunk + done : run, job.is_upload ? run : chunk + done, length);
        done += length;
    }
}

#define PASS_ON(call)                                                                              \
    if (const cudaError_t error = (call); error != cudaSuccess) {                                  \
        return error;                                                                              \
    }

cudaError_t upload(Lane &lane, Job &job) {
    for (size_t turn = 0;; turn ^= 1) {
        const Piece piece = take_piece(job);
        if (piece.size_bytes == 0) {
            return cudaStreamSynchronize(lane.stream);
        }
        char *chunk = lane.chunks + turn * CHUNK_BYTES;
        PASS_ON(cudaEventSynchronize(lane.copied[turn]));
        copy_on_host(job, piece, chunk);
        PASS_ON(cudaMemcpyAsync(job.on_card + piece.start, chunk, piece.size_bytes,
                                cudaMemcpyHostToDevice, lane.stream));
        PASS_ON(cudaEventRecord(lane.copied[turn], lane.stream));
    }
}

cudaError_t download(Lane &lane, Job &job) {
    Piece arriving = {0, 0};
    for (size_t turn = 0;; turn ^= 1) {
        const Piece piece = take_piece(job);
        if (piece.size_bytes > 0) {
            PASS_ON(cudaMemcpyAsync(lane.chunks + turn * CHUNK_BYTES, job.on_card + piece.start,
                                    piece.size_bytes, cudaMemcpyDeviceToHost, lane.stream));
            PASS_ON(cudaEventRecord(lane.copied[turn], lane.stream));
        }
        PASS_ON(cudaEventSynchronize(lane.copied[turn ^ 1]));
        copy_on_host(job, arriving, lane.chunks + (turn ^ 1) * CHUNK_BYTES);
        if (piece.size_bytes == 0) {
            return cudaSuccess;
        }
        arriving = piece;
    }
}

void run_lane(Lane &lane) {
    lane.error = cudaSetDevice(lane.job->card);
    if (lane.error == cudaSuccess) {
        lane.error = lane.job->is_upload ? upload(lane, *lane.job) : download(lane, *lane.job);
    }
}

void wait_for(sem_t &signal) {
    while (sem_wait(&signal) != 0) { // only a signal handler interrupts it
    }
}

void *serve_lane(void *argument) {
    Lane &lane = *static_cast<Lane *>(argument);
    for (;;) {
        wait_for(lane.has_job);
        run_lane(lane);
        sem_post(&lane.is_done);
    }
}

// A lane that gets no thread stays idle, and the others take its pieces.
bool has_thread(Lane &lane) {
    if (!lane.has_thread) {
        pthread_t thread;
        sem_init(&lane.has_job, 0, 0);
        sem_init(&lane.is_done, 0, 0);
        lane.has_thread = be_start_helper(&thread, serve_lane, &lane);
    }
    return lane.has_thread;
}

// A lane lasts as long as the process, as pinning its chunks takes far longer than a copy.
be_status open_stream(Lane &lane) {
    return lane.stream != nullptr
               ? BE_OK
               : BE_CUDA_STATUS(cudaStreamCreateWithFlags(&lane.stream, cudaStreamNonBlocking));
}

be_status open_lane(Lane &lane) {
    if (lane.chunks != nullptr) {
        return BE_OK;
    }
    BE_TRY(open_stream(lane));
    for (cudaEvent_t &event : lane.copied) {
        BE_CUDA_TRY(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    }
    return BE_CUDA_STATUS(cudaHostAlloc(&lane.chunks, 2 * CHUNK_BYTES, cudaHostAllocDefault));
}

// None, where staging does not pay.
size_t lanes_for(size_t size_bytes) {
    return size_bytes < 2 * LEAST_LANE_BYTES
               ? 0
               : std::clamp<size_t>(be_helper_cpu_count(), 1,
                                    std::min(MOST_LANES, size_bytes / LEAST_LANE_BYTES));
}

be_status copy_by_lanes(Job &job, Lane *lanes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        BE_TRY(open_lane(lanes[i]));
        lanes[i].job = &job;
    }
    job.piece_bytes =
        std::min(CHUNK_BYTES, job.size_bytes() / (count * LEAST_LANE_PIECES) / 4096 * 4096);
    size_t started = 1;
    for (; started < count && has_thread(lanes[started]); started++) {
        sem_post(&lanes[started].has_job);
    }
    run_lane(*lanes);
    cudaError_t staging = lanes->error;
    for (size_t i = 1; i < started; i++) {
        wait_for(lanes[i].is_done);
        staging = staging != cudaSuccess ? staging : lanes[i].error;
    }
    return BE_CUDA_STATUS(staging);
}

cudaError_t start_rows(const Job &job, cudaStream_t stream) {
    const be_host_rows host = job.host;
    if (host.rows > 1 && host.stride_bytes <= INT32_MAX) { // the most that cudaMemcpy2D takes
        return job.is_upload
                   ? cudaMemcpy2DAsync(job.on_card, host.row_bytes, host.first, host.stride_bytes,
                                       host.row_bytes, host.rows, cudaMemcpyHostToDevice, stream)
                   : cudaMemcpy2DAsync(host.first, host.stride_bytes, job.on_card, host.row_bytes,
                                       host.row_bytes, host.rows, cudaMemcpyDeviceToHost, stream);
    }
    for (size_t row = 0; row < host.rows; row++) {
        char *on_card = job.on_card + row * host.row_bytes;
        PASS_ON(job.is_upload ? cudaMemcpyAsync(on_card, row_at(host, row), host.row_bytes,
                                                cudaMemcpyHostToDevice, stream)
                              : cudaMemcpyAsync(row_at(host, row), on_card, host.row_bytes,
                                                cudaMemcpyDeviceToHost, stream));
    }
    return cudaSuccess;
}

be_status copy_by_driver(const Job &job, Lane &lane) {
    BE_TRY(open_stream(lane));
    BE_CUDA_TRY(start_rows(job, lane.stream));
    return BE_CUDA_STATUS(cudaStreamSynchronize(lane.stream));
}

// One direction of one card.
struct Road {
    std::mutex in_use;
    Lane lanes[MOST_LANES];
};

be_status copy(be_host_rows host, const void *on_card, bool is_upload) {
    constexpr int MOST_CARDS = 64;
    static Road roads[MOST_CARDS][2];
    if (host.rows > 1 && host.stride_bytes < host.row_bytes) {
        return be_fail(BE_INVALID, "rows of %zu bytes cannot start %zu bytes apart", host.row_bytes,
                       host.stride_bytes);
    }
    if (host.stride_bytes == host.row_bytes) {
        host = {host.first, 1, host.rows * host.row_bytes, 0};
    }
    Job job = {host, static_cast<char *>(const_cast<void *>(on_card)), is_upload};
    if (job.size_bytes() == 0) {
        return BE_OK;
    }
    BE_CUDA_TRY(cudaGetDevice(&job.card));
    if (job.card >= MOST_CARDS) {
        return be_fail(BE_UNSUPPORTED, "copies are staged for the first %d cards", MOST_CARDS);
    }
    cudaPointerAttributes memory;
    BE_CUDA_TRY(cudaPointerGetAttributes(&memory, host.first));
    const size_t count = memory.type == cudaMemoryTypeHost ? 0 : lanes_for(job.size_bytes());
    Road &road = roads[job.card][is_upload];
    const std::lock_guard<std::mutex> lock(road.in_use);
    return count > 0 ? copy_by_lanes(job, road.lanes, count) : copy_by_driver(job, road.lanes[0]);
}

} // namespace

be_status be_cuda_upload(void *to, be_host_rows from) {
    return copy(from, to, true);
}

be_status be_cuda_download(be_host_rows to, const void *from) {
    return copy(to, from, false);
}

be_status be_staged_upload(void *to, const void *from, size_t size_bytes) {
    if (lanes_for(size_bytes) == 0) {
        return be_cuda_device()->upload(to, from, size_bytes);
    }
    BE_TRY(be_synchronize(be_cuda_device()));
    return be_cuda_upload(to, {const_cast<void *>(from), 1, size_bytes, 0});
}

be_status be_staged_download(void *to, const void *from, size_t size_bytes) {
    if (lanes_for(size_bytes) == 0) {
        return be_cuda_device()->download(to, from, size_bytes);
    }
    BE_TRY(be_synchronize(be_cuda_device()));
    return be_cuda_download({to, 1, size_bytes, 0}, from);
}
