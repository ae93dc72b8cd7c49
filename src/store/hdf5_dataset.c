/* Chooses the parts of HDF5's format that have checksums. */
#include "store/hdf5_dataset.h"

enum { MOST_ATTRIBUTES = 64 };

/* HDF5 calls this in place of free() as it closes the file. */
static herr_t keep_image(void *bytes, H5FD_file_image_op_t when, void *image) {
    (void)when;
    ((be_hdf5_image *)image)->bytes = bytes;
    return 0;
}

static void *share_image(void *image) {
    return image;
}

static herr_t leave_image(void *image) {
    (void)image;
    return 0;
}

hid_t be_hdf5_new_file(be_hdf5_image *image) {
    *image = (be_hdf5_image){0};
    const hid_t creation = H5Pcreate(H5P_FILE_CREATE);
    H5Pset_obj_track_times(creation, false);
    /* Attributes stay in the header: in a heap, a long one would have no checksum. */
    H5Pset_attr_phase_change(creation, MOST_ATTRIBUTES, 0);
    const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fapl_core(access, (size_t)1 << 22, false);
    H5Pset_file_image_callbacks(access, &(H5FD_file_image_callbacks_t){.image_free = keep_image,
                                                                       .udata_copy = share_image,
                                                                       .udata_free = leave_image,
                                                                       .udata = image});
    /* Headers have had checksums since 1.8, but an index of chunks only since 1.10. */
    H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110);
    const hid_t file = H5Fcreate("/dev/null/in-memory", H5F_ACC_TRUNC, creation, access);
    H5Pclose(access);
    H5Pclose(creation);
    return file;
}

/* H5Fget_file_image gives only the size: its copy has a wrong checksum in the superblock, in which
 * it clears the "open" flag. */
bool be_hdf5_close_file(hid_t file, be_hdf5_image *image) {
    const ssize_t size =
        H5Fflush(file, H5F_SCOPE_GLOBAL) >= 0 ? H5Fget_file_image(file, NULL, 0) : 0;
    image->size = size > 0 ? (size_t)size : 0;
    return H5Fclose(file) >= 0 && size > 0 && image->bytes != NULL;
}

/* Closes `space` and `properties`. */
static hid_t new_dataset(hid_t file, const char *name, hid_t type, hid_t space, hid_t properties) {
    H5Pset_obj_track_times(properties, false); /* the same results give the same bytes */
    const hid_t dataset = H5Dcreate2(file, name, type, space, H5P_DEFAULT, properties, H5P_DEFAULT);
    H5Pclose(properties);
    H5Sclose(space);
    return dataset;
}

hid_t be_hdf5_new_list(hid_t file, const char *name, hid_t type, size_t count, size_t chunk_rows) {
    const hid_t properties = H5Pcreate(H5P_DATASET_CREATE);
    if (count > 0) {
        H5Pset_chunk(properties, 1, &(hsize_t){chunk_rows});
        /* Samples repeat their case, and each text is padded to the longest in its column. */
        H5Pset_shuffle(properties);
        H5Pset_deflate(properties, 1);
        H5Pset_fletcher32(properties);
    }
    return new_dataset(file, name, type, H5Screate_simple(1, &(hsize_t){count}, NULL), properties);
}

hid_t be_hdf5_new_value(hid_t file, const char *name, hid_t type) {
    if (H5Tget_size(type) > BE_HDF5_HEADER_BYTES) {
        return be_hdf5_new_list(file, name, type, 1, 1);
    }
    const hid_t properties = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_layout(properties, H5D_COMPACT);
    return new_dataset(file, name, type, H5Screate(H5S_SCALAR), properties);
}
