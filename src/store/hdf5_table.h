/* Arrays of structs as HDF5 tables: packed compound rows with fixed-length UTF-8 strings, each
 * column as wide as its longest text. Both h5py and pandas read that. */
#ifndef BE_STORE_HDF5_TABLE_H
#define BE_STORE_HDF5_TABLE_H

#include <hdf5.h>

#include "breakeven.h"
#include "support/memory.h"

typedef enum {
    BE_FIELD_TEXT, /* const char * */
    BE_FIELD_NAME, /* an enum, stored as its name */
    BE_FIELD_U8,
    BE_FIELD_U16,
    BE_FIELD_U32,
    BE_FIELD_U64,
    BE_FIELD_BOOL,
    BE_FIELD_DOUBLE
} be_field_type;

typedef struct {
    const char *name;
    be_field_type type;
    size_t offset;
    const char *const *names; /* for BE_FIELD_NAME */
    size_t name_count;
    uint32_t since; /* the first format that has it, if its table is older */
} be_field;

typedef struct {
    const char *name;
    const be_field *columns;
    size_t column_count;
    size_t item_bytes;
    uint32_t since; /* the first format that has it */
} be_hdf5_layout;

/* A file must have all that its format has. What came later keeps its default. */
typedef struct {
    hid_t file;
    be_arena *arena; /* for the text */
    uint32_t format;
} be_hdf5_reader;

bool be_hdf5_write_table(hid_t file, const be_hdf5_layout *layout, const void *items, size_t count);
/* `empty` is an item of defaults, or NULL for zeros. The caller frees *items, on failure too. */
bool be_hdf5_read_table(const be_hdf5_reader *reader, const be_hdf5_layout *layout,
                        const void *empty, void **items, size_t *count);

/* One struct as the root group's attributes. */
bool be_hdf5_write_attributes(hid_t file, const be_hdf5_layout *layout, const void *item);
bool be_hdf5_read_attributes(const be_hdf5_reader *reader, const be_hdf5_layout *layout,
                             void *item);

bool be_hdf5_write_text(hid_t file, const char *name, const char *text);
bool be_hdf5_read_text(hid_t file, const char *name, be_arena *arena, const char **text);

#endif
