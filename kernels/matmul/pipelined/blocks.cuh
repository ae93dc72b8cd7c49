// How cuda_pipelined cuts a product into pieces, each a block of A times a block of B.
//
// The pieces go through the slabs of k, then down the blocks of C, and then across them. A block
// that the last piece used stays on the card. So if only m is cut, B is uploaded once, and the rows
// of A and C stream past it.
#pragma once

#include <cmath>

#include "../../pipeline.cuh"
#include "../problem.cuh"

namespace {

// One dimension, cut into parts of `most`. The last may be shorter.
struct Cut {
    size_t length, most;

    size_t parts() const {
        return ceil_div(length, most);
    }
    size_t size_of(size_t part) const {
        return std::min(most, length - part * most);
    }
};

struct Place {
    size_t row, column, slab; // its part of m, of n and of k
    size_t a, b, c;           // how many other blocks of each have come before its own
};

struct Blocks {
    Cut m, n, k;

    size_t pieces() const {
        return m.parts() * n.parts() * k.parts();
    }
    Place at(size_t piece) const {
        const size_t c = piece / k.parts();
        const size_t column = c / m.parts();
        return {c % m.parts(),
                column,
                piece % k.parts(),
                m.parts() * k.parts() > 1 ? piece : 0,
                k.parts() > 1 ? piece : column,
                c};
    }
    Place last() const {
        return at(pieces() - 1);
    }
    // Its pointers are left out.
    Problem shape_of(Place piece) const {
        return {nullptr,
                nullptr,
                nullptr,
                m.size_of(piece.row),
                n.size_of(piece.column),
                k.size_of(piece.slab)};
    }
};

// The buffers that the blocks of one matrix take in turn, as a range of the workspace's elements.
struct Buffers {
    size_t first, each, count;

    size_t of(size_t block) const {
        return first + block % PIPELINE_DEPTH * each;
    }
    size_t end() const {
        return first + each * count;
    }
};

struct Layout {
    Buffers a, b, c;
    Buffers slab; // the product of a slab after the first, before it is added to C
};

Layout layout_of(const Blocks &blocks) {
    const auto buffers = [](size_t first, Cut rows, Cut columns, size_t uses) {
        return Buffers{first, buffer_elements(rows.most * columns.most),
                       std::min(uses, PIPELINE_DEPTH)};
    };
    const Place last = blocks.last();
    const Buffers a = buffers(0, blocks.m, blocks.k, last.a + 1);
    const Buffers b = buffers(a.end(), blocks.k, blocks.n, last.b + 1);
    const Buffers c = buffers(b.end(), blocks.m, blocks.n, last.c + 1);
    return {a, b, c, buffers(c.end(), blocks.m, blocks.n, last.slab > 0 ? 1 : 0)};
}

// The time of a call, as the bytes that could be uploaded in it. It only has to rank the cuts.
double estimate_bytes(const Blocks &blocks, double multiply_adds_per_byte) {
    constexpr double ROW_COST_BYTES = 256; // where a block is not whole rows of its matrix
    constexpr double DUPLEX_LOSS = 0.15;   // copies in opposite directions slow each other a little
    const auto bytes = [](Cut rows, Cut columns) {
        return rows.most *
               (double(columns.most * sizeof(be_real)) + (columns.parts() > 1) * ROW_COST_BYTES);
    };
    const double a = bytes(blocks.m, blocks.k);
    const double b = bytes(blocks.k, blocks.n);
    const double c = bytes(blocks.m, blocks.n);
    const double work =
        double(blocks.m.most) * blocks.n.most * blocks.k.most / multiply_adds_per_byte;
    // The first upload and the last download overlap with nothing, and so does one piece's work.
    const Place last = blocks.last();
    const double up = last.a * a + last.b * b;
    const double down = last.c * c;
    const double copies = std::max(up, down) + DUPLEX_LOSS * std::min(up, down);
    return a + b + work + c + std::max(copies, (blocks.pieces() - 1) * work) +
           blocks.pieces() * PIECE_COST_BYTES;
}

// Parts of about half the size, in whole tiles while they are large. After 1 comes 0.
Cut finer(Cut cut) {
    constexpr size_t TILE = 128;
    return {cut.length, cut.most > TILE ? ceil_div(cut.most, 2 * TILE) * TILE : cut.most / 2};
}

// The quickest blocks for which fits(blocks) holds. If there are none, its `most` are 0.
template <typename Fits> Blocks best_blocks(Problem p, double multiply_adds_per_byte, Fits fits) {
    Blocks best = {};
    double least_bytes = INFINITY;
    for (Cut m = {p.m, p.m}; m.most > 0; m = finer(m)) {
        for (Cut n = {p.n, p.n}; n.most > 0; n = finer(n)) {
            for (Cut k = {p.k, p.k}; k.most > 0; k = finer(k)) {
                const Blocks blocks = {m, n, k};
                const double bytes = estimate_bytes(blocks, multiply_adds_per_byte);
                if (bytes < least_bytes && fits(blocks)) {
                    best = blocks;
                    least_bytes = bytes;
                }
            }
        }
    }
    return best;
}

} // namespace
