/* Matrix multiply in standard OpenMP, built by clang, for which a team is a CUDA block and a thread
 * is a CUDA thread. The plain loop reads two numbers from memory for each multiply-add. Here a team
 * keeps slices of A and B in its shared memory, and each thread keeps a patch of C in registers.
 * The next slices are fetched while these are multiplied, so one barrier a step is enough. */
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../quad.h"

/* Of nine shapes tried on an H200, this one was the fastest from 1024 to 4096. */
enum {
    TILE_M = 128, /* a team's part of C */
    TILE_N = 128,
    TILE_K = 64 / BE_REAL_BYTES, /* the depth of a slice */
    PATCH_M = 8,                 /* a thread's part of the tile */
    PATCH_N = 8,
    THREADS = TILE_M / PATCH_M * (TILE_N / PATCH_N),
    /* Each 32 neighbouring threads, a warp, form a rectangle, so they read few different quads. */
    LANES_N = 8,
    LANES_M = 32 / LANES_N,
    WARPS_N = TILE_N / (LANES_N * PATCH_N),
    A_QUADS = TILE_M * TILE_K / QUAD / THREADS, /* that each thread fetches for a slice */
    B_QUADS = TILE_K * TILE_N / QUAD / THREADS,
    MOST_TEAMS = 1 << 30
};

/* A's slice is transposed, so that a thread's rows are neighbours. The extra quad spreads the
 * transposing stores over the memory's banks. */
typedef struct {
    quad a[TILE_K][TILE_M / QUAD + 1];
    quad b[TILE_K][TILE_N / QUAD];
} slices;

typedef struct {
    quad a[A_QUADS], b[B_QUADS];
} share;

/* The operands from a tile's corner on, and the rows and columns that C has from there. */
typedef struct {
    const be_real *a, *b;
    be_real *c;
    size_t n, k, rows, columns;
} tile;

#pragma omp declare target

/* Where `whole` is true, every quad is aligned and inside its matrix. Others are padded with 0. */
INLINE quad load(const be_real *matrix, size_t stride, size_t row, size_t rows, size_t column,
                 size_t columns, bool whole) {
    if (whole) {
        return *(const quad *)&matrix[row * stride + column];
    }
    quad loaded;
    UNROLLED for (unsigned i = 0; i < QUAD; i++) {
        loaded.at[i] = row < rows && column + i < columns ? matrix[row * stride + column + i] : 0;
    }
    return loaded;
}

INLINE void fetch(share *mine, tile t, size_t depth, unsigned thread, bool whole) {
    UNROLLED for (unsigned i = 0; i < A_QUADS; i++) {
        const unsigned row = thread / (TILE_K / QUAD) + i * (TILE_M / A_QUADS);
        const unsigned column = thread % (TILE_K / QUAD) * QUAD;
        mine->a[i] = load(t.a + depth, t.k, row, t.rows, column, t.k - depth, whole);
    }
    UNROLLED for (unsigned i = 0; i < B_QUADS; i++) {
        const unsigned row = thread / (TILE_N / QUAD) + i * (TILE_K / B_QUADS);
        const unsigned column = thread % (TILE_N / QUAD) * QUAD;
        mine->b[i] = load(t.b + depth * t.n, t.n, row, t.k - depth, column, t.columns, whole);
    }
}

INLINE void publish(slices *to, const share *mine, unsigned thread) {
    UNROLLED for (unsigned i = 0; i < A_QUADS; i++) {
        const unsigned row = thread / (TILE_K / QUAD) + i * (TILE_M / A_QUADS);
        const unsigned column = thread % (TILE_K / QUAD) * QUAD;
        UNROLLED for (unsigned j = 0; j < QUAD; j++) {
            to->a[column + j][row / QUAD].at[row % QUAD] = mine->a[i].at[j];
        }
    }
    UNROLLED for (unsigned i = 0; i < B_QUADS; i++) {
        const unsigned row = thread / (TILE_N / QUAD) + i * (TILE_K / B_QUADS);
        to->b[row][thread % (TILE_N / QUAD)] = mine->b[i];
    }
}

/* A patch is made of quads that lie a warp's width apart. These are the places of its first. */
INLINE unsigned first_row_quad(unsigned thread) {
    return thread / 32 / WARPS_N * (LANES_M * PATCH_M / QUAD) + thread % 32 / LANES_N;
}

INLINE unsigned first_column_quad(unsigned thread) {
    return thread / 32 % WARPS_N * (LANES_N * PATCH_N / QUAD) + thread % LANES_N;
}

/* What a patch needs of one column of A and one row of B. */
typedef struct {
    quad a[PATCH_M / QUAD], b[PATCH_N / QUAD];
} factors;

INLINE void read_factors(factors *to, const slices *from, unsigned depth, unsigned thread) {
    UNROLLED for (unsigned i = 0; i < PATCH_M / QUAD; i++) {
        to->a[i] = from->a[depth][first_row_quad(thread) + i * LANES_M];
    }
    UNROLLED for (unsigned j = 0; j < PATCH_N / QUAD; j++) {
        to->b[j] = from->b[depth][first_column_quad(thread) + j * LANES_N];
    }
}

INLINE void add_products(quad patch[PATCH_M][PATCH_N / QUAD], const factors *of) {
    UNROLLED for (unsigned i = 0; i < PATCH_M; i++) {
        UNROLLED for (unsigned j = 0; j < PATCH_N; j++) {
            patch[i][j / QUAD].at[j % QUAD] +=
                of->a[i / QUAD].at[i % QUAD] * of->b[j / QUAD].at[j % QUAD];
        }
    }
}

INLINE void store(quad patch[PATCH_M][PATCH_N / QUAD], tile t, unsigned thread, bool whole) {
    UNROLLED for (unsigned i = 0; i < PATCH_M; i++) {
        UNROLLED for (unsigned j = 0; j < PATCH_N / QUAD; j++) {
            const size_t row = (first_row_quad(thread) + i / QUAD * LANES_M) * QUAD + i % QUAD;
            const size_t column = (size_t)(first_column_quad(thread) + j * LANES_N) * QUAD;
            if (whole) {
                *(quad *)&t.c[row * t.n + column] = patch[i][j];
            }
            UNROLLED for (unsigned q = 0; q < QUAD; q++) {
                if (!whole && row < t.rows && column + q < t.columns) {
                    t.c[row * t.n + column + q] = patch[i][j].at[q];
                }
            }
        }
    }
}

INLINE void multiply_tile(slices shared[2], tile t, unsigned thread, bool whole) {
    quad patch[PATCH_M][PATCH_N / QUAD] = {0};
    share mine;
    factors held[2];
    fetch(&mine, t, 0, thread, whole);
    publish(&shared[0], &mine, thread);
#pragma omp barrier
    read_factors(&held[0], &shared[0], 0, thread);
    unsigned current = 0;
    for (size_t depth = 0; depth < t.k; depth += TILE_K, current ^= 1) {
        /* The last step fetches its own slices again, which keeps branches out of the loop. */
        fetch(&mine, t, depth + TILE_K < t.k ? depth + TILE_K : depth, thread, whole);
        UNROLLED for (unsigned p = 1; p < TILE_K; p++) {
            read_factors(&held[p % 2], &shared[current], p, thread);
            add_products(patch, &held[(p - 1) % 2]);
        }
        publish(&shared[current ^ 1], &mine, thread);
#pragma omp barrier
        read_factors(&held[0], &shared[current ^ 1], 0, thread);
        add_products(patch, &held[1]);
    }
    store(patch, t, thread, whole);
#pragma omp barrier
}

#pragma omp end declare target

static be_status applies(const be_call *call) {
    (void)call;
    int threads = 0;
#pragma omp target teams num_teams(1) thread_limit(THREADS) map(from : threads)
#pragma omp parallel num_threads(THREADS)
#pragma omp master
    threads = omp_get_num_threads();
    return threads == THREADS ? BE_OK
                              : be_fail(BE_UNSUPPORTED, "OpenMP starts teams of %d threads, not %d",
                                        threads, THREADS);
}

static be_status run(const be_call *call) {
    const be_real *a = call->operands[0];
    const be_real *b = call->operands[1];
    be_real *c = call->operands[2];
    const size_t m = call->dims[0];
    const size_t n = call->dims[1];
    const size_t k = call->dims[2];
    const size_t across = (n + TILE_N - 1) / TILE_N;
    const size_t tiles = (m + TILE_M - 1) / TILE_M * across;
    /* NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): the analyser does not read clauses */
    const int teams = tiles < MOST_TEAMS ? (int)tiles : MOST_TEAMS;
#pragma omp target teams num_teams(teams) thread_limit(THREADS) is_device_ptr(a, b, c)
    {
        slices shared[2];
#pragma omp allocate(shared) allocator(omp_pteam_mem_alloc)
#pragma omp parallel num_threads(THREADS)
        for (size_t i = (size_t)omp_get_team_num(); i < tiles; i += (size_t)omp_get_num_teams()) {
            const unsigned thread = (unsigned)omp_get_thread_num() % THREADS;
            const size_t row = i / across * TILE_M;
            const size_t column = i % across * TILE_N;
            const tile t = {a + row * k, b + column, c + row * n + column, n, k,
                            m - row,     n - column};
            if (t.rows >= TILE_M && t.columns >= TILE_N && n % QUAD == 0 && k % TILE_K == 0) {
                multiply_tile(shared, t, thread, true);
            } else {
                multiply_tile(shared, t, thread, false);
            }
        }
    }
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_target_tuned",
             .workload = "matmul",
             .summary = "OpenMP offload by clang, in tiles",
             .backend = BE_BACKEND_OFFLOAD_LLVM,
             .precision = BE_FP32,
             .any_real = true},
    BE_CODE(.applies = applies, .run = run),
};
