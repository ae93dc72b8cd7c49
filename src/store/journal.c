/* A record is its length, its CRC and its body. The first body is the facts, as pairs of strings;
 * each later one is a trial's header, its samples and its reason. */
#include "store/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

/* A killed process loses nothing that it wrote. Syncing is for power cuts, and costs milliseconds.
 */
static const double SYNC_PERIOD_S = 2;

typedef struct {
    uint32_t size_bytes, crc;
} frame;

typedef struct {
    uint64_t id, number;
    be_outcome outcome;
} trial_header;

static uint32_t crc_of(const char *body, uint32_t size_bytes) {
    return (uint32_t)crc32(size_bytes + 1UL, (const Bytef *)body, size_bytes);
}

static be_status failed(const be_journal *journal) {
    return be_fail(BE_SYSTEM, "cannot write %s: %s", journal->path, strerror(errno));
}

be_status be_journal_open(be_journal *journal, const char *path) {
    *journal = (be_journal){.path = path, .file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666)};
    if (journal->file < 0) {
        return failed(journal);
    }
    /* Some network file systems have no locks; a run on one goes on without. */
    struct stat info;
    const bool held = flock(journal->file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (held || fstat(journal->file, &info) != 0 || info.st_nlink == 0) {
        close(journal->file);
        journal->file = -1;
        return be_fail(BE_INVALID, "another run is writing %s", path);
    }
    return BE_OK;
}

void be_journal_close(be_journal *journal, bool finished) {
    if (journal->file < 0) {
        return;
    }
    if (finished || lseek(journal->file, 0, SEEK_END) == 0) {
        unlink(journal->path);
    }
    close(journal->file);
    journal->file = -1;
}

static bool parse_facts(const char *body, size_t size, be_arena *arena, be_facts *facts) {
    if (size == 0 || body[size - 1] != '\0') {
        return false;
    }
    for (const char *key = body; key + strlen(key) + 1 < body + size;) {
        const char *value = key + strlen(key) + 1;
        BE_PUSH(*facts, (be_fact){0, be_arena_text(arena, key), be_arena_text(arena, value)});
        key = value + strlen(value) + 1;
        if (key == body + size) {
            return true;
        }
    }
    return false;
}

static bool parse_trial(const char *body, size_t size, be_ledger *ledger) {
    trial_header header;
    be_sample samples[BE_MAX_SAMPLES];
    if (size <= sizeof header || body[size - 1] != '\0') {
        return false;
    }
    memcpy(&header, body, sizeof header);
    const size_t sample_bytes = header.outcome.sample_count * sizeof *samples;
    if (header.number > BE_SCREENING || header.outcome.status >= BE_CASE_STATUS_COUNT ||
        sample_bytes > sizeof samples || sizeof header + sample_bytes >= size ||
        (header.outcome.status == BE_CASE_OK && header.number != BE_TRACING) !=
            (sample_bytes > 0)) {
        return false;
    }
    memcpy(samples, body + sizeof header, sample_bytes);
    return be_ledger_add(ledger, &(be_trial){.id = header.id,
                                             .number = (uint32_t)header.number,
                                             .outcome = header.outcome,
                                             .reason = body + sizeof header + sample_bytes,
                                             .samples = samples});
}

size_t be_journal_parse(be_bytes bytes, be_arena *arena, be_facts *facts, be_ledger *ledger) {
    size_t whole = 0;
    for (frame next; bytes.size - whole >= sizeof next; whole += sizeof next + next.size_bytes) {
        memcpy(&next, bytes.bytes + whole, sizeof next);
        const char *body = bytes.bytes + whole + sizeof next;
        if (next.size_bytes > bytes.size - whole - sizeof next ||
            crc_of(body, next.size_bytes) != next.crc ||
            !(whole == 0 ? parse_facts(body, next.size_bytes, arena, facts)
                         : parse_trial(body, next.size_bytes, ledger))) {
            break;
        }
    }
    facts->count = whole > 0 ? facts->count : 0;
    return whole;
}

be_status be_journal_read(be_journal *journal, be_arena *arena, be_facts *facts,
                          be_ledger *ledger) {
    be_arena scratch = {0};
    be_bytes bytes = {0};
    const be_status status = be_file_read(&scratch, journal->path, SIZE_MAX - 1, &bytes);
    journal->size_bytes = status == BE_OK ? be_journal_parse(bytes, arena, facts, ledger) : 0;
    be_arena_free(&scratch);
    return status;
}

be_status be_journal_clear(be_journal *journal) {
    journal->size_bytes = 0;
    return ftruncate(journal->file, 0) == 0 ? BE_OK : failed(journal);
}

typedef struct {
    char *bytes;
    size_t size;
    FILE *stream;
} record;

static void start_record(record *next) {
    next->stream = be_allocated(open_memstream(&next->bytes, &next->size));
    fwrite(&(frame){0}, sizeof(frame), 1, next->stream);
}

static void add_text(const record *next, const char *text) {
    fwrite(text, 1, strlen(text) + 1, next->stream);
}

/* It goes after the last whole record, in place of any torn one. */
static be_status end_record(be_journal *journal, record *next) {
    fclose(next->stream);
    const uint32_t body_bytes = (uint32_t)(next->size - sizeof(frame));
    memcpy(next->bytes, &(frame){body_bytes, crc_of(next->bytes + sizeof(frame), body_bytes)},
           sizeof(frame));
    const off_t end = (off_t)journal->size_bytes;
    bool written =
        lseek(journal->file, 0, SEEK_END) == end ||
        (ftruncate(journal->file, end) == 0 && lseek(journal->file, end, SEEK_SET) == end);
    written = written && be_write_all(journal->file, next->bytes, next->size);
    if (written && be_now_s() - journal->synced_s > SYNC_PERIOD_S) {
        written = fdatasync(journal->file) == 0;
        journal->synced_s = be_now_s();
    }
    const be_status status = written ? BE_OK : failed(journal);
    journal->size_bytes += written ? next->size : 0;
    free(next->bytes);
    return status;
}

be_status be_journal_begin(be_journal *journal, const be_facts *facts) {
    record next;
    start_record(&next);
    for (size_t i = 0; i < facts->count; i++) {
        add_text(&next, facts->items[i].key);
        add_text(&next, facts->items[i].value);
    }
    journal->size_bytes = 0;
    return end_record(journal, &next);
}

be_status be_journal_append(be_journal *journal, const be_trial *trial) {
    record next;
    start_record(&next);
    fwrite(&(trial_header){trial->id, trial->number, trial->outcome}, sizeof(trial_header), 1,
           next.stream);
    for (size_t i = 0; i < trial->outcome.sample_count; i++) {
        fwrite(&trial->samples[i], sizeof(be_sample), 1, next.stream);
    }
    add_text(&next, trial->reason);
    return end_record(journal, &next);
}
