/* libFuzzer target: any bytes give a sound matrix, or a message with a line. Random bytes would
 * never be a gzip file, so they are also compressed, and must then give the same. */
#define ZLIB_CONST
#include <float.h>
#include <sys/mman.h>
#include <unistd.h>

#include "workloads/spmv/matrix_market.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Low enough for short inputs to reach. */
static const matrix_limits LIMITS = {.side = INT32_MAX,
                                     .entries = 1000,
                                     .text_bytes = 3000,
                                     .spare_bytes = 1500,
                                     .bytes_per_entry = 32,
                                     .value = FLT_MAX};

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

static be_status read_soundly(const uint8_t *data, size_t size, entry_list *matrix) {
    const int file = memfd_create("matrix", 0);
    require(write(file, data, size) == (ssize_t)size);
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    const be_status status = read_matrix_market(path, &LIMITS, matrix);
    close(file);
    if (status != BE_OK) {
        require(status == BE_INVALID && strncmp(be_last_error(), "line ", 5) == 0);
        for (const char *letter = be_last_error(); *letter != '\0'; letter++) {
            require(*letter >= ' ' && *letter <= '~');
        }
        return status;
    }
    require(matrix->count > 0 && matrix->count <= 2 * LIMITS.entries);
    for (size_t k = 0; k < matrix->count; k++) {
        const entry *one = &matrix->entries[k];
        require(one->row < matrix->rows && one->column < matrix->columns && isfinite(one->value));
        require(k == 0 || place_of(one - 1) < place_of(one));
    }
    return BE_OK;
}

static size_t pack(const uint8_t *data, size_t size, uint8_t *packed, size_t room) {
    enum { WINDOW_BITS = 9, AS_GZIP = 16 };
    z_stream gzip = {.next_in = data, .avail_in = (uInt)size, .avail_out = (uInt)room};
    gzip.next_out = packed;
    require(deflateInit2(&gzip, 1, Z_DEFLATED, AS_GZIP + WINDOW_BITS, 1, Z_DEFAULT_STRATEGY) ==
            Z_OK);
    require(deflate(&gzip, Z_FINISH) == Z_STREAM_END);
    deflateEnd(&gzip);
    return gzip.total_out;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const size_t room = 2 * size + 64;
    uint8_t *packed = malloc(room);
    require(packed != NULL);
    const size_t packed_size = pack(data, size, packed, room);
    entry_list plain;
    entry_list expanded;
    const be_status status = read_soundly(data, size, &plain);
    const be_status packed_status = read_soundly(packed, packed_size, &expanded);
    if (size < 2 || memcmp(data, "\37\213", 2) != 0) {
        require(status == packed_status && plain.count == expanded.count);
        for (size_t k = 0; k < plain.count; k++) {
            require(place_of(&plain.entries[k]) == place_of(&expanded.entries[k]) &&
                    plain.entries[k].value == expanded.entries[k].value);
        }
    }
    free(expanded.entries);
    /* Cut anywhere, it is refused. */
    require(read_soundly(packed, size * 7919 % packed_size, &expanded) != BE_OK);
    free(expanded.entries);
    free(plain.entries);
    free(packed);
    return 0;
}
