/* A body for each_isa.h: the sort's loops, for the vectoriser and with their own streaming stores.
 */

BE_TARGET BE_FLAT bool BE_NAMED(copy_if_in_order)(const uint32_t *keys, uint32_t *copy,
                                                  size_t begin, size_t end, bool streaming) {
    return copy_if_in_order(BE_ISA, keys, copy, begin, end, streaming);
}

BE_TARGET BE_FLAT void BE_NAMED(sort_in_passes)(const uint32_t *keys, uint32_t *sorted, size_t n,
                                                detours via) {
    sort_in_passes(BE_ISA, keys, sorted, n, via);
}

BE_TARGET BE_FLAT uint32_t BE_NAMED(count_digits)(const uint32_t *keys, size_t n, digit d,
                                                  uint32_t other, uint32_t *counts) {
    return count_digits(keys, n, d, other, counts);
}

/* It uses up `starts`. Without `buffers`, the stores are ordinary ones. */
BE_TARGET BE_FLAT void BE_NAMED(split)(const uint32_t *keys, size_t n, digit d, size_t *starts,
                                       uint32_t *to, split_buffers *buffers) {
    if (buffers != NULL) {
        split_streaming(BE_ISA, keys, n, d, starts, to, buffers);
    } else {
        split_in_cache(keys, n, d, starts, to);
    }
}
