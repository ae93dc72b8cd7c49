/* Converts between structs and packed HDF5 rows. */
#include "store/hdf5_table.h"

#include <string.h>

#include "store/hdf5_dataset.h"
#include "support/text.h"

enum { BLOCK_BYTES = 1 << 20, MAX_TEXT_BYTES = 1 << 26 };
enum { MOST_COMPRESSION = 1032 }; /* zlib's limit */

/* How rows lie in the file, and in the blocks that we read and write. */
typedef struct {
    size_t widths[BE_MOST_FIELDS];
    size_t row_bytes;
    hid_t type;
} packing;

static const be_field any_text = {.type = BE_FIELD_TEXT};

static size_t text_width(const char *text) {
    return text[0] == '\0' ? 1 : strlen(text);
}

/* The caller closes it. */
static hid_t new_type(const be_field *column, size_t text_bytes) {
    switch (be_field_is_text(column) ? BE_FIELD_TEXT : column->type) {
    case BE_FIELD_U8:
    case BE_FIELD_BOOL:
        return H5Tcopy(H5T_NATIVE_UINT8);
    case BE_FIELD_U16:
        return H5Tcopy(H5T_NATIVE_UINT16);
    case BE_FIELD_U32:
        return H5Tcopy(H5T_NATIVE_UINT32);
    case BE_FIELD_U64:
        return H5Tcopy(H5T_NATIVE_UINT64);
    case BE_FIELD_DOUBLE:
        return H5Tcopy(H5T_NATIVE_DOUBLE);
    default: {
        const hid_t text = H5Tcopy(H5T_C_S1);
        H5Tset_size(text, text_bytes);
        H5Tset_strpad(text, H5T_STR_NULLPAD);
        H5Tset_cset(text, H5T_CSET_UTF8);
        return text;
    }
    }
}

/* Given the widths of the text columns, fills in the rest. */
static void finish_packing(const be_stored_table *table, packing *packed) {
    packed->type = H5Tcreate(H5T_COMPOUND, 1);
    for (size_t c = 0; c < table->field_count; c++) {
        const hid_t member = new_type(&table->fields[c], packed->widths[c]);
        packed->widths[c] = H5Tget_size(member);
        H5Tset_size(packed->type, packed->row_bytes + packed->widths[c]);
        H5Tinsert(packed->type, table->fields[c].name, packed->row_bytes, member);
        packed->row_bytes += packed->widths[c];
        H5Tclose(member);
    }
}

static void pack(const be_field *column, size_t width, const char *item, char *cell) {
    if (be_field_is_text(column)) {
        strncpy(cell, be_field_text(column, item), width);
    } else {
        memcpy(cell, item + column->offset, width);
    }
}

/* `previous` is the item before, or NULL: most text repeats from row to row, and is kept once. */
static bool unpack(const be_field *column, size_t width, const char *cell, be_arena *arena,
                   const char *previous, char *item) {
    void *field = item + column->offset;
    if (column->type == BE_FIELD_BOOL) {
        *(bool *)field = *cell != 0;
        return true;
    }
    if (!be_field_is_text(column)) {
        memcpy(field, cell, width);
        return true;
    }
    const size_t length = strnlen(cell, width);
    const char *text = previous != NULL ? be_field_text(column, previous) : "";
    if (strncmp(text, cell, length) != 0 || text[length] != '\0') {
        text = be_arena_copy(arena, cell, length);
    }
    if (column->type == BE_FIELD_TEXT) {
        *(const char **)field = text;
        return true;
    }
    const size_t found = be_find_name(text, column->names, column->name_count);
    *(unsigned *)field = (unsigned)found;
    return found < column->name_count;
}

static bool transfer(hid_t dataset, const packing *packed, hsize_t first, hsize_t rows, bool write,
                     char *block) {
    const hid_t in_file = H5Dget_space(dataset);
    const hid_t in_memory = H5Screate_simple(1, &rows, NULL);
    H5Sselect_hyperslab(in_file, H5S_SELECT_SET, &first, NULL, &rows, NULL);
    const herr_t result =
        write ? H5Dwrite(dataset, packed->type, in_memory, in_file, H5P_DEFAULT, block)
              : H5Dread(dataset, packed->type, in_memory, in_file, H5P_DEFAULT, block);
    H5Sclose(in_memory);
    H5Sclose(in_file);
    return result >= 0;
}

static size_t rows_in_block(const packing *packed, size_t left) {
    const size_t most = BLOCK_BYTES / (packed->row_bytes + 1) + 1;
    return left < most ? left : most;
}

bool be_hdf5_write_table(hid_t file, const be_stored_table *table, be_hdf5_rows all) {
    const size_t count = all.count;
    packing packed = {0};
    for (size_t c = 0; c < table->field_count; c++) {
        packed.widths[c] = 1;
        for (size_t i = 0; be_field_is_text(&table->fields[c]) && i < count; i++) {
            const size_t width =
                strlen(be_field_text(&table->fields[c], all.items + i * table->item_bytes));
            packed.widths[c] = width > packed.widths[c] ? width : packed.widths[c];
        }
    }
    finish_packing(table, &packed);
    const hid_t dataset =
        be_hdf5_new_list(file, table->name, packed.type, count, rows_in_block(&packed, count));
    char *block = be_allocate(BLOCK_BYTES + packed.row_bytes, 1);
    bool fine = dataset >= 0;
    for (size_t first = 0; fine && first < count;) {
        const size_t rows = rows_in_block(&packed, count - first);
        char *cell = block;
        for (size_t i = first; i < first + rows; i++) {
            for (size_t c = 0; c < table->field_count; cell += packed.widths[c++]) {
                pack(&table->fields[c], packed.widths[c], all.items + i * table->item_bytes, cell);
            }
        }
        fine = transfer(dataset, &packed, first, rows, true, block);
        first += rows;
    }
    free(block);
    H5Dclose(dataset);
    H5Tclose(packed.type);
    return fine;
}

/* The size of a stored type, which this closes; 0 if it cannot be one of ours. */
static size_t stored_width(hid_t type) {
    const size_t width = type >= 0 ? H5Tget_size(type) : 0;
    H5Tclose(type);
    return width <= MAX_TEXT_BYTES ? width : 0;
}

/* Whether the dataset is a list with all our columns, and the file has room for as many rows as it
 * says it has. */
static bool measure_stored(hid_t dataset, const be_stored_table *table, packing *packed,
                           size_t *count) {
    const hid_t type = H5Dget_type(dataset);
    const hid_t space = H5Dget_space(dataset);
    bool fine = H5Sget_simple_extent_ndims(space) == 1;
    for (size_t c = 0; fine && c < table->field_count; c++) {
        const int member = H5Tget_member_index(type, table->fields[c].name);
        packed->widths[c] =
            member < 0 ? 0 : stored_width(H5Tget_member_type(type, (unsigned)member));
        fine = packed->widths[c] > 0;
    }
    *count = fine ? (size_t)H5Sget_simple_extent_npoints(space) : 0;
    const size_t row_bytes = H5Tget_size(type);
    H5Sclose(space);
    H5Tclose(type);
    hsize_t file_bytes = 0;
    const hid_t file = H5Iget_file_id(dataset);
    H5Fget_filesize(file, &file_bytes);
    H5Fclose(file);
    return fine && row_bytes > 0 && *count <= file_bytes * MOST_COMPRESSION / row_bytes;
}

bool be_hdf5_read_table(const be_hdf5_reader *reader, const be_stored_table *whole,
                        be_hdf5_rows *all) {
    if (whole->since > reader->format) {
        return true;
    }
    /* A format's new columns come after the old ones. */
    be_stored_table stored = *whole;
    const be_stored_table *table = &stored;
    while (table->fields[table->field_count - 1].since > reader->format) {
        stored.field_count--;
    }
    packing packed = {0};
    const hid_t dataset = H5Dopen2(reader->file, table->name, H5P_DEFAULT);
    if (dataset < 0 || !measure_stored(dataset, table, &packed, &all->count)) {
        H5Dclose(dataset);
        return false;
    }
    finish_packing(table, &packed);
    char *item = all->items = be_allocate(all->count, table->item_bytes);
    char *block = be_allocate(BLOCK_BYTES + packed.row_bytes, 1);
    bool fine = true;
    for (size_t first = 0; fine && first < all->count;) {
        const size_t rows = rows_in_block(&packed, all->count - first);
        fine = transfer(dataset, &packed, first, rows, false, block);
        const char *cell = block;
        for (size_t i = first; fine && i < first + rows; i++, item += table->item_bytes) {
            be_empty_row(whole, item);
            for (size_t c = 0; fine && c < table->field_count; cell += packed.widths[c++]) {
                fine = unpack(&table->fields[c], packed.widths[c], cell, reader->arena,
                              i > 0 ? item - table->item_bytes : NULL, item);
            }
        }
        first += rows;
    }
    free(block);
    H5Tclose(packed.type);
    H5Dclose(dataset);
    return fine;
}

bool be_hdf5_write_attributes(hid_t file, const be_stored_table *table, const void *item) {
    const hid_t space = H5Screate(H5S_SCALAR);
    bool fine = true;
    for (size_t c = 0; fine && c < table->field_count; c++) {
        const be_field *column = &table->fields[c];
        const char *value = be_field_is_text(column) ? be_field_text(column, item)
                                                     : (const char *)item + column->offset;
        const hid_t type = new_type(column, be_field_is_text(column) ? text_width(value) : 0);
        const hid_t attribute =
            H5Acreate2(file, column->name, type, space, H5P_DEFAULT, H5P_DEFAULT);
        fine = H5Tget_size(type) <= BE_HDF5_HEADER_BYTES && H5Awrite(attribute, type, value) >= 0;
        H5Aclose(attribute);
        H5Tclose(type);
    }
    H5Sclose(space);
    return fine;
}

/* Whether a dataspace, which this closes, holds one value. */
static bool is_single(hid_t space) {
    const bool single = H5Sget_simple_extent_npoints(space) == 1;
    H5Sclose(space);
    return single;
}

bool be_hdf5_read_attributes(const be_hdf5_reader *reader, const be_stored_table *table,
                             void *item) {
    bool fine = true;
    for (size_t c = 0; fine && c < table->field_count && table->fields[c].since <= reader->format;
         c++) {
        const be_field *column = &table->fields[c];
        const hid_t attribute = H5Aopen(reader->file, column->name, H5P_DEFAULT);
        const size_t stored = stored_width(H5Aget_type(attribute));
        const hid_t type = new_type(column, stored);
        char *cell = be_allocate(H5Tget_size(type), 1);
        fine = stored > 0 && is_single(H5Aget_space(attribute)) &&
               H5Aread(attribute, type, cell) >= 0 &&
               unpack(column, H5Tget_size(type), cell, reader->arena, NULL, item);
        free(cell);
        H5Tclose(type);
        H5Aclose(attribute);
    }
    return fine;
}

bool be_hdf5_write_text(hid_t file, const char *name, const char *text) {
    const hid_t type = new_type(&any_text, text_width(text));
    const hid_t dataset = be_hdf5_new_value(file, name, type);
    const bool fine = H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, text) >= 0;
    H5Dclose(dataset);
    H5Tclose(type);
    return fine;
}

bool be_hdf5_read_text(hid_t file, const char *name, be_arena *arena, const char **text) {
    const hid_t dataset = H5Dopen2(file, name, H5P_DEFAULT);
    const size_t width = stored_width(H5Dget_type(dataset));
    const hid_t type = new_type(&any_text, width);
    char *bytes = be_arena_allocate(arena, width + 1, 1);
    const bool fine = width > 0 && is_single(H5Dget_space(dataset)) &&
                      H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, bytes) >= 0;
    *text = bytes;
    H5Tclose(type);
    H5Dclose(dataset);
    return fine;
}
