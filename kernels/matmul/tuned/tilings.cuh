// The tiles that cuda_tuned has. A type may lack some, and the sizes in a name are those for
// floats.
#pragma once

#include "plan.cuh"
#include "strips.cuh"

namespace {

// In the order of the `tile` parameter.
enum class Tile : size_t {
    ANY,
    LARGE,
    MEDIUM,
    SMALL,
    SHALLOW,
    SHALLOWEST,
    SQUARE,
    SMALLEST,
    FLAT,
    TALL,
    LARGE_96,
    MEDIUM_96,
    SQUARE_48,
    NARROW_16X128_SHALLOW,
    NARROW_64X32_SHALLOW,
    NARROW_128X32,
    NARROW_128X16,
    NARROW_64X16,
    NARROW_64X8,
    NARROW_32X16,
    NARROW_32X32,
    NARROW_32X64,
    NARROW_8X64,
    NARROW_16X16,
    NARROW_16X32,
    NARROW_16X64,
    NARROW_40X64,
    DIRECT_2X1,
    DIRECT_4X1,
    DIRECT_8X1,
    DIRECT_4X4,
    DIRECT_1X8,
    DIRECT_1X32,
    DIRECT_1X128,
    DIRECT_4X32,
    DIRECT_4X128,
    STRIP_2,
    STRIP_8
};

// Strips, and narrow tiles with short steps, are slow on a longer k. The count of work does not see
// that, so they are then taken only by name.
constexpr size_t SHORT_K = 128;

struct Tiling {
    Tile name;
    size_t longest_k;
    unsigned m, n, k, resident, shared_bytes;
    Method method;
    Plan (*whole_tiles)(Problem);
    be_status (*launch)(Problem, Plan, be_real *, Gate);
};

template <typename S> constexpr Tiling tiling(Tile name, size_t longest_k = SIZE_MAX) {
    if constexpr (S::METHOD == Method::STRIP) {
        return {name, longest_k, S::M,      S::N,           S::K,
                0,    0,         S::METHOD, whole_tiles<S>, launch_strips<S>};
    } else {
        return {name,        longest_k,       S::M,      S::N,           S::K,
                S::RESIDENT, S::SHARED_BYTES, S::METHOD, whole_tiles<S>, launch_plan<S>};
    }
}

constexpr Tiling TILINGS[] = {
#if BE_REAL_BYTES == 8
    tiling<TileShape<128, 128, 16, 8, 8, 1, 4, 1>>(Tile::LARGE),
    tiling<TileShape<64, 128, 16, 4, 8, 1, 4, 1>>(Tile::MEDIUM),
    tiling<TileShape<32, 64, 16, 4, 4, 1, 4, 4>>(Tile::SMALL),
    tiling<NarrowShape<32, 32, 16, 2, 4, 1, 3, 7>>(Tile::SHALLOW),
    tiling<TileShape<64, 64, 16, 4, 8, 1, 3, 3>>(Tile::SQUARE),
    tiling<TileShape<32, 32, 32, 4, 8, 4, 5, 2>>(Tile::SMALLEST),
    tiling<TileShape<32, 128, 16, 4, 8, 1, 3, 3>>(Tile::FLAT),
    tiling<NarrowShape<64, 32, 16, 4, 4, 1, 3, 5>>(Tile::TALL),
    tiling<TileShape<96, 128, 16, 6, 8, 1, 4, 1>>(Tile::LARGE_96),
    tiling<TileShape<96, 64, 16, 6, 8, 1, 4, 2>>(Tile::MEDIUM_96),
    tiling<TileShape<48, 64, 16, 6, 4, 1, 5, 3>>(Tile::SQUARE_48),
    tiling<TileShape<16, 128, 16, 2, 8, 1, 3, 4>>(Tile::NARROW_16X128_SHALLOW),
    tiling<TileShape<64, 32, 16, 4, 4, 1, 4, 4>>(Tile::NARROW_64X32_SHALLOW),
    tiling<NarrowShape<64, 8, 32, 4, 2, 2, 3, 3>>(Tile::NARROW_64X8),
    tiling<NarrowShape<32, 16, 32, 2, 4, 2, 3, 5>>(Tile::NARROW_32X16),
    tiling<TileShape<32, 32, 64, 4, 4, 4, 4, 1>>(Tile::NARROW_32X32),
    tiling<TileShape<32, 64, 32, 4, 8, 2, 4, 2>>(Tile::NARROW_32X64),
    tiling<NarrowShape<16, 16, 64, 2, 4, 4, 3, 4>>(Tile::NARROW_16X16),
    tiling<NarrowShape<16, 64, 32, 2, 4, 1, 3, 3>>(Tile::NARROW_16X64),
    tiling<DirectShape<2, 1, 256, 8, 4>>(Tile::DIRECT_2X1),
    tiling<DirectShape<8, 1, 32, 2, 20>>(Tile::DIRECT_8X1),
    tiling<DirectShape<4, 4, 128, 4, 6>>(Tile::DIRECT_4X4),
    tiling<DirectShape<1, 8, 256, 8, 4>>(Tile::DIRECT_1X8),
    tiling<DirectShape<1, 32, 256, 8, 4>>(Tile::DIRECT_1X32),
#else
    tiling<TileShape<128, 256, 16, 8, 16, 1, 2, 1>>(Tile::LARGE),
    tiling<TileShape<64, 128, 32, 8, 16, 4, 2, 1>>(Tile::MEDIUM),
    tiling<TileShape<32, 64, 32, 8, 8, 4, 3, 2>>(Tile::SMALL),
    tiling<TileShape<64, 128, 16, 8, 8, 1, 2, 4>>(Tile::SHALLOW),
    tiling<TileShape<64, 128, 8, 8, 8, 1, 3, 4>>(Tile::SHALLOWEST),
    tiling<TileShape<64, 64, 16, 4, 8, 1, 3, 5>>(Tile::SQUARE),
    tiling<TileShape<32, 32, 32, 8, 4, 4, 3, 4>>(Tile::SMALLEST),
    tiling<TileShape<32, 128, 8, 4, 8, 1, 4, 5>>(Tile::FLAT),
    tiling<TileShape<128, 32, 16, 8, 4, 1, 3, 4>>(Tile::TALL),
    tiling<NarrowShape<16, 128, 16, 4, 4, 1, 2, 8>>(Tile::NARROW_16X128_SHALLOW),
    tiling<NarrowShape<64, 32, 8, 8, 4, 1, 3, 12>>(Tile::NARROW_64X32_SHALLOW, SHORT_K),
    tiling<NarrowShape<128, 32, 32, 8, 4, 1, 2, 4>>(Tile::NARROW_128X32),
    tiling<NarrowShape<128, 16, 32, 8, 8, 4, 3, 3>>(Tile::NARROW_128X16),
    tiling<NarrowShape<64, 16, 16, 4, 4, 1, 3, 12>>(Tile::NARROW_64X16, SHORT_K),
    tiling<NarrowShape<64, 8, 32, 4, 4, 4, 3, 6>>(Tile::NARROW_64X8),
    tiling<NarrowShape<32, 32, 32, 4, 4, 2, 3, 7>>(Tile::NARROW_32X32),
    tiling<NarrowShape<32, 64, 16, 4, 4, 1, 4, 6>>(Tile::NARROW_32X64),
    tiling<NarrowShape<8, 64, 64, 4, 4, 4, 3, 4>>(Tile::NARROW_8X64),
    tiling<NarrowShape<16, 16, 128, 2, 4, 8, 3, 4>>(Tile::NARROW_16X16),
    tiling<NarrowShape<16, 32, 128, 4, 4, 8, 3, 3>>(Tile::NARROW_16X32),
    tiling<NarrowShape<16, 64, 64, 4, 8, 8, 3, 2>>(Tile::NARROW_16X64),
    tiling<NarrowShape<40, 64, 32, 10, 8, 4, 4, 3>>(Tile::NARROW_40X64),
    tiling<DirectShape<2, 1, 256, 8, 6>>(Tile::DIRECT_2X1),
    tiling<DirectShape<4, 1, 128, 4, 12>>(Tile::DIRECT_4X1),
    tiling<DirectShape<8, 1, 32, 4, 20>>(Tile::DIRECT_8X1),
    tiling<DirectShape<4, 4, 128, 4, 8>>(Tile::DIRECT_4X4),
    tiling<DirectShape<1, 8, 256, 8, 4>>(Tile::DIRECT_1X8),
    tiling<DirectShape<1, 32, 512, 8, 2>>(Tile::DIRECT_1X32),
    tiling<DirectShape<1, 128, 256, 8, 4>>(Tile::DIRECT_1X128),
    tiling<DirectShape<4, 32, 256, 8, 2>>(Tile::DIRECT_4X32),
    tiling<DirectShape<4, 128, 128, 8, 4>>(Tile::DIRECT_4X128),
#endif
    tiling<StripShape<2>>(Tile::STRIP_2, SHORT_K),
    tiling<StripShape<8>>(Tile::STRIP_8, SHORT_K),
};

} // namespace
