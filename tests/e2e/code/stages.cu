// Sends pageable memory to the card and back, and prints how many CPUs its own thread has, and how
// many threads with all of OpenMP's places the copies have started.
#include <breakeven.h>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <filesystem>
#include <numeric>
#include <omp.h>
#include <sched.h>
#include <vector>

static int cpus_of(pid_t thread) {
    cpu_set_t cpus;
    return sched_getaffinity(thread, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 0;
}

static int threads_with_all_cpus() {
    int count = 0;
    for (const auto &thread : std::filesystem::directory_iterator("/proc/self/task")) {
        const int cpus = cpus_of(std::atoi(thread.path().filename().c_str()));
        count += cpus > 1 && cpus == omp_get_num_places();
    }
    return count;
}

int main() {
    std::vector<int> sent((1 << 23) + 3), returned(sent.size());
    std::iota(sent.begin(), sent.end(), 0);
    const size_t size_bytes = sent.size() * sizeof(int);
    void *on_card = nullptr;
    if (cudaMalloc(&on_card, size_bytes) != cudaSuccess) {
        return 1;
    }
    const int before = threads_with_all_cpus();
    BE_CHECK(be_cuda_upload(on_card, {sent.data(), 1, size_bytes, 0}));
    BE_CHECK(be_cuda_download({returned.data(), 1, size_bytes, 0}, on_card));
    std::printf("%d %d\n", cpus_of(0), threads_with_all_cpus() - before);
    return returned != sent;
}
