// The queues of panels in shared memory, between the producer and the consumers. Each slot has two
// barriers: the copy engine completes `full`, and the consumers complete `free`.
#pragma once

#include "hopper.cuh"
#include "panels.cuh"

namespace {

constexpr unsigned BARRIER_BYTES = 8;
constexpr unsigned SLOT_BYTES = Halves::PANEL_BYTES;
static_assert(Thirds::PANEL_BYTES <= SLOT_BYTES);

struct Slot {
    unsigned panel, full, free;
    unsigned parity; // of the lap round the ring

    __device__ void fill(const char *from, unsigned bytes) const {
        barrier_wait(free, parity ^ 1);
        barrier_arrive_expecting(full, bytes);
        bulk_copy(panel, from, bytes, full);
    }

    __device__ void wait_until_full() const {
        barrier_wait(full, parity);
    }

    // For a panel that the threads have read themselves.
    __device__ void release_by_thread() const {
        barrier_arrive(free);
    }

    // For a panel that the tensor cores have read.
    __device__ void release_by_warp() const {
        if (threadIdx.x % 32 == 0) {
            barrier_arrive(free);
        }
    }
};

// Each thread keeps its own place in a ring, and visits every slot in order.
template <unsigned SLOTS_> struct Ring {
    static constexpr unsigned SLOTS = SLOTS_;
    unsigned panels, barriers;
    unsigned index = 0;
    unsigned parity = 0;

    __device__ Slot at(unsigned i) const {
        const unsigned full = barriers + 2 * i * BARRIER_BYTES;
        return {panels + i * SLOT_BYTES, full, full + BARRIER_BYTES, parity};
    }

    __device__ void init(unsigned releases) const {
        for (unsigned i = 0; i < SLOTS; i++) {
            barrier_init(at(i).full, 1);
            barrier_init(at(i).free, releases);
        }
    }

    __device__ Slot next() {
        const Slot slot = at(index);
        if (++index == SLOTS) {
            index = 0;
            parity ^= 1;
        }
        return slot;
    }
};

// Seven panels are all that shared memory holds. They come first, because the swizzle wants them
// aligned to 1024 bytes.
struct Rings {
    Ring<3> a;
    Ring<4> b;
    static constexpr unsigned SLOTS = decltype(a)::SLOTS + decltype(b)::SLOTS;
    static constexpr unsigned BYTES = SLOTS * (SLOT_BYTES + 2 * BARRIER_BYTES);

    __device__ explicit Rings(unsigned memory)
        : a{memory, memory + SLOTS * SLOT_BYTES}, b{a.at(a.SLOTS).panel, a.at(a.SLOTS).full} {}
};

} // namespace
