/* Arrays of structs as HDF5 tables: packed compound rows with fixed-length UTF-8 strings, each
 * column as wide as its longest text. Both h5py and pandas read that. */
#ifndef BE_STORE_HDF5_TABLE_H
#define BE_STORE_HDF5_TABLE_H

#include <hdf5.h>

#include "breakeven.h"
#include "model/columns.h"

/* A file must have all that its format has. What came later keeps its default. */
typedef struct {
    hid_t file;
    be_arena *arena; /* for the text */
    uint32_t format;
} be_hdf5_reader;

/* A BE_LIST of a table's items. */
typedef BE_LIST(char) be_hdf5_rows;

bool be_hdf5_write_table(hid_t file, const be_stored_table *table, be_hdf5_rows rows);
/* The caller frees the items, on failure too. */
bool be_hdf5_read_table(const be_hdf5_reader *reader, const be_stored_table *table,
                        be_hdf5_rows *rows);

/* One struct as the root group's attributes. */
bool be_hdf5_write_attributes(hid_t file, const be_stored_table *table, const void *item);
bool be_hdf5_read_attributes(const be_hdf5_reader *reader, const be_stored_table *table,
                             void *item);

bool be_hdf5_write_text(hid_t file, const char *name, const char *text);
bool be_hdf5_read_text(hid_t file, const char *name, be_arena *arena, const char **text);

#endif
