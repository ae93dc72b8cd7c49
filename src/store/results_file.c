/* The results file. docs/interfaces.md describes it; released columns never change. */
#include "store/results_file.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/hdf5_dataset.h"
#include "store/hdf5_table.h"
#include "store/migrate.h"
#include "support/child.h"
#include "support/file.h"

/* A column that came with this format, and one that its table has always had. */
#define SINCE(format, record, member, kind)                                                        \
    {                                                                                              \
        .name = #member, .type = BE_FIELD_##kind, .offset = offsetof(record, member),              \
        .since = (format)                                                                          \
    }
#define FIELD(record, member, kind) SINCE(0, record, member, kind)
#define LAYOUT(since, name, fields, record)                                                        \
    { name, fields, BE_COUNT(fields), sizeof(record), since }

static const be_field case_fields[] = {
    FIELD(be_record, id, U64),
    FIELD(be_record, part, U32),
    FIELD(be_record, workload, TEXT),
    FIELD(be_record, size, TEXT),
    FIELD(be_record, variant, TEXT),
    FIELD(be_record, label, TEXT),
    FIELD(be_record, params, TEXT),
    FIELD(be_record, device, TEXT),
    FIELD(be_record, precision, TEXT),
    FIELD(be_record, unit, TEXT),
    FIELD(be_record, cache, TEXT),
    FIELD(be_record, transfers, TEXT),
    {"status", BE_FIELD_NAME, offsetof(be_record, status), be_case_status_names,
     BE_CASE_STATUS_COUNT, 0},
    FIELD(be_record, reason, TEXT),
    FIELD(be_record, threads, U32),
    FIELD(be_record, trials, U32),
    FIELD(be_record, batch, U32),
    FIELD(be_record, tuned, BOOL),
    FIELD(be_record, extent, DOUBLE),
    FIELD(be_record, square, BOOL),
    FIELD(be_record, flops, DOUBLE),
    FIELD(be_record, bytes, DOUBLE),
    FIELD(be_record, footprint_bytes, DOUBLE),
    FIELD(be_record, error, DOUBLE),
    FIELD(be_record, floor_s, DOUBLE),
    FIELD(be_record, joules, DOUBLE),
    FIELD(be_record, clock_mhz, DOUBLE),
    FIELD(be_record, throttle, TEXT),
    FIELD(be_record, registers, U32),
    FIELD(be_record, shared_bytes, U32),
    FIELD(be_record, occupancy, DOUBLE),
    SINCE(2, be_record, backend, TEXT),
    SINCE(2, be_record, own_workload, BOOL),
    SINCE(2, be_record, type, TEXT),
    SINCE(2, be_record, data, TEXT),
    SINCE(2, be_record, timing, TEXT),
    SINCE(2, be_record, host_operands, BOOL),
    SINCE(2, be_record, restored, BOOL),
    SINCE(2, be_record, tolerance, DOUBLE),
    SINCE(2, be_record, threads_seen, U32),
    SINCE(2, be_record, shared_card, BOOL),
    SINCE(2, be_record, least_bytes, DOUBLE),
    SINCE(2, be_record, device_s, DOUBLE),
    SINCE(2, be_record, launches, U32),
    SINCE(2, be_record, item_name, TEXT),
    SINCE(2, be_record, items, DOUBLE),
    SINCE(2, be_record, setup_s, DOUBLE),
    SINCE(3, be_record, disturbed, BOOL),
    SINCE(3, be_record, probe_s, DOUBLE),
    SINCE(3, be_record, setup_upload_bytes, DOUBLE),
};

static const be_field sample_fields[] = {
    {.name = "case", .type = BE_FIELD_U32, .offset = offsetof(be_sample, row)},
    FIELD(be_sample, trial, U16),
    FIELD(be_sample, phase, U8),
    FIELD(be_sample, throttled, U8),
    FIELD(be_sample, seconds, DOUBLE),
};
static const be_field activity_fields[] = {
    {.name = "case", .type = BE_FIELD_U32, .offset = offsetof(be_activity, row)},
    {"kind", BE_FIELD_NAME, offsetof(be_activity, kind), be_activity_kind_names, BE_ACTIVITY_KINDS,
     0},
    FIELD(be_activity, name, TEXT),
    FIELD(be_activity, start_s, DOUBLE),
    FIELD(be_activity, seconds, DOUBLE),
    FIELD(be_activity, grid, TEXT),
    FIELD(be_activity, block, TEXT),
    FIELD(be_activity, registers, U32),
    FIELD(be_activity, bytes, U64),
};
static const be_field fact_fields[] = {FIELD(be_fact, part, U32), FIELD(be_fact, key, TEXT),
                                       FIELD(be_fact, value, TEXT)};
static const be_field source_fields[] = {FIELD(be_source, name, TEXT),
                                         FIELD(be_source, text, TEXT)};
static const be_field figure_fields[] = {
    FIELD(be_figure_choice, figure, U32), FIELD(be_figure_choice, kind, TEXT),
    FIELD(be_figure_choice, title, TEXT), FIELD(be_figure_choice, variant, TEXT),
    FIELD(be_figure_choice, label, TEXT)};
static const be_field claim_fields[] = {
    FIELD(be_claim_row, name, TEXT),       FIELD(be_claim_row, variant, TEXT),
    FIELD(be_claim_row, over, TEXT),       FIELD(be_claim_row, over_roofline, BOOL),
    FIELD(be_claim_row, transfers, TEXT),  FIELD(be_claim_row, over_transfers, TEXT),
    FIELD(be_claim_row, at_least, DOUBLE), FIELD(be_claim_row, at_most, DOUBLE),
    FIELD(be_claim_row, mean, BOOL),       FIELD(be_claim_row, size, TEXT),
    FIELD(be_claim_row, type, TEXT),       FIELD(be_claim_row, data, TEXT),
    FIELD(be_claim_row, cache, TEXT),      FIELD(be_claim_row, over_s, DOUBLE),
    FIELD(be_claim_row, copy, TEXT),       FIELD(be_claim_row, over_copy, TEXT),
};
static const be_field root_fields[] = {
    FIELD(be_results, name, TEXT),
    FIELD(be_results, title, TEXT),
    FIELD(be_results, baseline, TEXT),
    FIELD(be_results, precision, DOUBLE),
    FIELD(be_results, trials, U32),
    FIELD(be_results, partial, BOOL),
    FIELD(be_results, shard, U32),
    FIELD(be_results, shards, U32),
    SINCE(2, be_results, from_format_1, BOOL),
};

typedef struct {
    uint32_t format_version;
    const char *phases; /* what the numbers in /samples' phase column mean, for other readers */
} stamp;

static const be_field stamp_fields[] = {FIELD(stamp, format_version, U32),
                                        SINCE(1, stamp, phases, TEXT)};

static const be_hdf5_layout cases = LAYOUT(1, "cases", case_fields, be_record);
static const be_hdf5_layout samples = LAYOUT(1, "samples", sample_fields, be_sample);
static const be_hdf5_layout activities = LAYOUT(2, "launches", activity_fields, be_activity);
static const be_hdf5_layout environment = LAYOUT(1, "environment", fact_fields, be_fact);
static const be_hdf5_layout sources = LAYOUT(1, "sources", source_fields, be_source);
static const be_hdf5_layout figures = LAYOUT(1, "figures", figure_fields, be_figure_choice);
static const be_hdf5_layout claims = LAYOUT(2, "claims", claim_fields, be_claim_row);
static const be_hdf5_layout root = LAYOUT(1, "/", root_fields, be_results);
static const be_hdf5_layout whole_stamp = LAYOUT(1, "/", stamp_fields, stamp);

static bool write_contents(hid_t file, const be_results *r) {
    const stamp ours = {BE_FORMAT_VERSION, "0 kernel, 1 total, 2 copy_in, 3 copy_out, 4 latency"};
    return be_hdf5_write_attributes(file, &whole_stamp, &ours) &&
           be_hdf5_write_attributes(file, &root, r) &&
           be_hdf5_write_text(file, "sweep", r->sweep) &&
           be_hdf5_write_table(file, &cases, r->cases.items, r->cases.count) &&
           be_hdf5_write_table(file, &samples, r->samples.items, r->samples.count) &&
           be_hdf5_write_table(file, &activities, r->activities.items, r->activities.count) &&
           be_hdf5_write_table(file, &environment, r->environment.items, r->environment.count) &&
           be_hdf5_write_table(file, &sources, r->sources.items, r->sources.count) &&
           be_hdf5_write_table(file, &figures, r->figures.items, r->figures.count) &&
           be_hdf5_write_table(file, &claims, r->claims.items, r->claims.count);
}

/* The file is made in memory: HDF5 does not recover well from a write that fails on disk. */
be_status be_results_write(const char *path, const be_results *results) {
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    be_hdf5_image image;
    const hid_t file = be_hdf5_new_file(&image);
    const bool written = file >= 0 && write_contents(file, results);
    const bool closed = be_hdf5_close_file(file, &image);
    const be_status status = written && closed
                                 ? be_file_replace(path, image.bytes, image.size)
                                 : be_fail(BE_SYSTEM, "HDF5 could not lay out %s", path);
    H5free_memory(image.bytes);
    return status;
}

#define READ_LIST(reader, layout, empty, list)                                                     \
    be_hdf5_read_table(reader, layout, empty, (void **)&(list).items, &(list).count)

/* Points each case at its samples, which must be in order and belong to `ok` cases alone. */
static bool index_samples(be_results *results) {
    uint64_t previous = 0;
    for (size_t i = 0; i < results->samples.count; i++) {
        const be_sample *sample = &results->samples.items[i];
        const uint64_t order =
            (uint64_t)sample->row << 24 | (uint64_t)sample->trial << 8 | sample->phase;
        if (sample->row >= results->cases.count || sample->phase >= BE_PHASE_COUNT ||
            order < previous || !isfinite(sample->seconds) || sample->seconds < 0) {
            return false;
        }
        previous = order;
        be_record *record = &results->cases.items[sample->row];
        if (record->status != BE_CASE_OK) {
            return false;
        }
        if (record->sample_count++ == 0) {
            record->first_sample = i;
        }
    }
    return true;
}

/* The same for its launches and copies. */
static bool index_activities(be_results *results) {
    for (size_t i = 0; i < results->activities.count; i++) {
        const be_activity *activity = &results->activities.items[i];
        if (activity->row >= results->cases.count || (i > 0 && activity->row < activity[-1].row)) {
            return false;
        }
        be_record *record = &results->cases.items[activity->row];
        if (record->activity_count++ == 0) {
            record->first_activity = i;
        }
    }
    return true;
}

static be_status read_contents(const char *path, hid_t file, be_results *r) {
    be_hdf5_reader reader = {file, &r->text, .format = 0}; /* which asks for the version alone */
    stamp found = {0};
    if (!be_hdf5_read_attributes(&reader, &whole_stamp, &found)) {
        return be_fail(BE_INVALID, "%s is damaged, or an HDF5 file but not breakeven results",
                       path);
    }
    if (found.format_version > BE_FORMAT_VERSION) {
        return be_fail(
            BE_INVALID,
            "%s has format %u, which is newer than this breakeven's %d; update breakeven", path,
            found.format_version, BE_FORMAT_VERSION);
    }
    reader.format = found.format_version;
    const be_record empty = be_record_empty();
    if (reader.format == 0 || !be_hdf5_read_attributes(&reader, &root, r) ||
        !be_hdf5_read_text(file, "sweep", &r->text, &r->sweep) ||
        !READ_LIST(&reader, &cases, &empty, r->cases) ||
        !READ_LIST(&reader, &samples, NULL, r->samples) ||
        !READ_LIST(&reader, &activities, NULL, r->activities) ||
        !READ_LIST(&reader, &environment, NULL, r->environment) ||
        !READ_LIST(&reader, &sources, NULL, r->sources) ||
        !READ_LIST(&reader, &figures, NULL, r->figures) ||
        !READ_LIST(&reader, &claims, NULL, r->claims) || !index_samples(r) ||
        !index_activities(r)) {
        return be_fail(BE_INVALID,
                       "%s is damaged, or not breakeven results: a table fails its checksum, is "
                       "missing, or does not fit format %u",
                       path, found.format_version);
    }
    if (reader.format == 1) {
        be_migrate_format_1(r);
    }
    return BE_OK;
}

static be_status why_unopened(const char *path) {
    static const char signature[] = {'\211', 'H', 'D', 'F', '\r', '\n', '\032', '\n'};
    char start[sizeof signature] = "";
    FILE *file = fopen(path, "rbe");
    const size_t got = file != NULL ? fread(start, 1, sizeof start, file) : 0;
    const int cause = file == NULL || ferror(file) ? errno : 0;
    if (file != NULL) {
        fclose(file);
    }
    if (cause != 0) {
        return be_fail(BE_INVALID, "cannot read %s: %s", path, strerror(cause));
    }
    size_t wrong_bytes = 0;
    for (size_t i = 0; i < got; i++) {
        wrong_bytes += start[i] != signature[i];
    }
    if (wrong_bytes == 0 || (wrong_bytes == 1 && got == sizeof signature)) {
        return be_fail(BE_INVALID, "%s is truncated or damaged", path);
    }
    return be_fail(BE_INVALID, "%s is not an HDF5 file, so not breakeven results", path);
}

static be_status read_file(const char *path, be_results *results) {
    const hid_t file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);
    if (file < 0) {
        return why_unopened(path);
    }
    const be_status status = read_contents(path, file, results);
    H5Fclose(file);
    if (status != BE_OK) {
        be_results_free(results);
    }
    return status;
}

/* The limit is on processor time, so a slow disk cannot reach it. */
static be_status try_reading(void *data) {
    const char *path = *(const char **)data;
    enum { LEAST_S = 5, BYTES_PER_S = 1 << 20 };
    struct stat info = {0};
    stat(path, &info);
    const rlim_t limit_s = LEAST_S + (rlim_t)info.st_size / BYTES_PER_S;
    setrlimit(RLIMIT_CPU, &(struct rlimit){limit_s, limit_s});
    close(STDERR_FILENO);
    be_results results = be_results_empty();
    read_file(path, &results);
    return BE_OK;
}

/* HDF5 trusts what a file without checksums says, and can crash or loop on it. */
static be_status check_hdf5_survives(const char *path) {
    if (be_try_in_child(try_reading, &path, sizeof path, 0) != BE_OK) {
        return be_fail(BE_INVALID, "%s is damaged: reading it crashed, hung or ran out of memory",
                       path);
    }
    return BE_OK;
}

be_status be_results_read(const char *path, be_results *results) {
    *results = be_results_empty();
    /* Files are never changed in place, and locks fail on some network file systems. */
    setenv("HDF5_USE_FILE_LOCKING", "FALSE", 0);
    H5dont_atexit(); /* its clean-up cannot free what a damaged file left, and says so at length */
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    BE_TRY(check_hdf5_survives(path));
    return read_file(path, results);
}
