/* libFuzzer target: any bytes give whole records or none. Random bytes would never pass the
 * checksum, so they are also tried cut into records with the right ones. */
#include <zlib.h>

#include "store/journal.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void parse(be_bytes bytes) {
    be_arena arena = {0};
    be_facts facts = {0};
    be_ledger ledger = {0};
    const size_t whole = be_journal_parse(bytes, &arena, &facts, &ledger);
    if (whole > bytes.size || (whole == 0) != (facts.count == 0)) {
        abort();
    }
    be_ledger_free(&ledger);
    free(facts.items);
    be_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    parse((be_bytes){(char *)data, size});
    be_bytes framed = {0};
    FILE *stream = be_allocated(open_memstream(&framed.bytes, &framed.size));
    for (size_t at = 0; at < size && at + data[at] < size; at += 1 + data[at]) {
        const uint32_t frame[] = {data[at],
                                  (uint32_t)crc32(data[at] + 1UL, data + at + 1, data[at])};
        fwrite(frame, sizeof frame, 1, stream);
        fwrite(data + at + 1, 1, data[at], stream);
    }
    fclose(stream);
    parse(framed);
    free(framed.bytes);
    return 0;
}
