/* The lines of a text file, which may be compressed by gzip. zlib expands it a piece at a time, so
 * a file that expands without end takes no more memory than any other. */
#ifndef BE_WORKLOADS_SPMV_LINES_H
#define BE_WORKLOADS_SPMV_LINES_H

#include <breakeven.h>
#include <string.h>
#include <zlib.h>

enum { LONGEST_LINE = 1023 };

typedef struct {
    gzFile file;
    size_t text_bytes;      /* read so far */
    size_t most_text_bytes; /* the caller may raise it as it goes */
    bool after_return;
    be_status status;
    size_t number;               /* of the line, from 1 */
    char line[LONGEST_LINE + 1]; /* without its end, and without a comment from % on */
} line_reader;

#define FAIL_AT(reader, format, ...)                                                               \
    be_fail(BE_INVALID, "line %zu: " format, (reader)->number, __VA_ARGS__)

static be_status why_it_ends(const line_reader *reader) {
    int error = Z_OK;
    const char *cause = gzerror(reader->file, &error);
    switch (error) {
    case Z_OK:
        return BE_OK;
    case Z_BUF_ERROR:
        return FAIL_AT(reader, "%s", "the gzip file is cut short");
    case Z_DATA_ERROR:
        return FAIL_AT(reader, "%s", "the gzip file is damaged here or further on");
    default:
        return FAIL_AT(reader, "cannot read %s", cause);
    }
}

/* EOF also after a failure, which is left in `status`. */
static inline int next_byte(line_reader *reader) {
    const int byte = gzgetc(reader->file);
    if (byte < 0) {
        reader->status = why_it_ends(reader);
        return EOF;
    }
    if (++reader->text_bytes > reader->most_text_bytes) {
        reader->status =
            FAIL_AT(reader, "the text%s is over the limit of %zu bytes up to here",
                    gzdirect(reader->file) ? "" : " that gzip gives", reader->most_text_bytes);
        return EOF;
    }
    return byte;
}

/* A line ends with LF, CRLF or CR. The first keeps its %, which marks the banner. */
static be_status read_line(line_reader *reader, bool *found) {
    const bool is_first = ++reader->number == 1;
    int byte = next_byte(reader);
    byte = byte == '\n' && reader->after_return ? next_byte(reader) : byte;
    *found = byte != EOF;
    size_t length = 0;
    for (bool in_comment = false; byte != EOF && byte != '\n' && byte != '\r';
         byte = next_byte(reader)) {
        in_comment |= byte == '%' && !is_first;
        if (in_comment) {
            continue;
        }
        if (is_first && byte < ' ' && byte != '\t') {
            return FAIL_AT(reader, "%s",
                           "this is not ASCII or UTF-8 text. If it is a tar archive, unpack it and "
                           "name the .mtx file inside; so too for zip, bzip2, xz, zstd, or gzip "
                           "used twice. Save UTF-16 as UTF-8");
        }
        if (byte == '\0') {
            return FAIL_AT(reader, "%s", "it has a NUL byte, so this is not ASCII or UTF-8 text");
        }
        if (length == LONGEST_LINE) {
            return FAIL_AT(reader, "it is over the limit of %d characters", LONGEST_LINE);
        }
        reader->line[length++] = (char)byte;
    }
    reader->line[length] = '\0';
    reader->after_return = byte == '\r';
    return reader->status;
}

#endif
