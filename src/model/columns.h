/* The tables of a results file and their columns. The file's layout, the defaults, the CSV's stored
 * columns, their macros and the manual's list all come from here. */
#ifndef BE_MODEL_COLUMNS_H
#define BE_MODEL_COLUMNS_H

#include "model/results.h"

enum { BE_FORMAT_VERSION = 3 };

typedef enum {
    BE_FIELD_TEXT,
    BE_FIELD_U8,
    BE_FIELD_U16,
    BE_FIELD_U32,
    BE_FIELD_U64,
    BE_FIELD_BOOL,
    BE_FIELD_DOUBLE
} be_field_type;

/* A column, and the member of a struct that holds it. */
typedef struct {
    const char *name, *unit, *help; /* the help is Markdown */
    be_field_type type;
    size_t offset;
    const char *const *names; /* of an enum, which is stored as text */
    size_t name_count;
    uint32_t since; /* the first format that has it, if its table is older */
    /* The default is "" for text, 0 for a count and `absent` for a double. In a file that lacks the
     * column, `infer` may then set it from the rest, a case at a time and in order. */
    double absent;
    void (*infer)(const be_results *results, be_record *record);
    bool has_macro; /* of a double: manuscripts can quote it under its name */
} be_field;

typedef struct {
    const char *name, *help;
    const be_field *fields;
    size_t field_count, item_bytes;
    size_t offset;  /* of its BE_LIST in be_results */
    uint32_t since; /* the first format that has it */
} be_stored_table;

enum { BE_LAUNCH_TABLE = 2, BE_KERNEL_TABLE, BE_DIVISION_TABLE }; /* their places among all */
enum { BE_STORED_TABLE_COUNT = 9, BE_MOST_FIELDS = 128 };

/* The datasets, of which /cases is the first; and the root's attributes, a be_results. */
extern const be_stored_table be_stored_tables[BE_STORED_TABLE_COUNT], be_root_attributes;
extern const be_stored_table *const be_case_table;
/* What a be_trace has beside its rows. The file has these among the columns of /cases. */
extern const be_stored_table be_trace_totals;

bool be_field_is_text(const be_field *field);
/* Of a struct of the field's table. */
const char *be_field_text(const be_field *field, const void *item);
double be_field_number(const be_field *field, const void *item);
void be_empty_row(const be_stored_table *table, void *item);

#endif
