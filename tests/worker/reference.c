/* Writes a workload's inputs, and what its reference makes of them, for numpy to check.
 *
 *     reference WORKLOAD.so KIND-OR-FILE DIMENSION...
 *
 * In the current folder, NAME.in gets each input's elements, and NAME.out each result's expected
 * values, all as doubles. It prints each operand's name, rows and columns. */
#include <string.h>

#include "edge/load.h"
#include "model/layout.h"
#include "support/file.h"

enum { MOST_FILE_BYTES = 1 << 26 };

static void on_one_thread(size_t count, double cost, void (*body)(void *, size_t, size_t),
                          void *context) {
    (void)cost;
    body(context, 0, count);
}

static be_status choose_data(const be_workload *workload, const char *name, be_data *data) {
    for (size_t kind = 0; kind < be_kind_count(workload); kind++) {
        if (strcmp(workload->data[kind], name) == 0) {
            data->kind = kind;
            return BE_OK;
        }
    }
    be_bytes file = {0};
    if (name[0] != '\0') {
        BE_TRY(be_file_map(name, MOST_FILE_BYTES, &file));
        *data = (be_data){.file = name, .bytes = file.bytes, .size_bytes = file.size};
    }
    return BE_OK;
}

static FILE *create(const be_operand *operand, const char *ending) {
    char path[256];
    snprintf(path, sizeof path, "%s.%s", operand->name, ending);
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        perror(path);
        exit(1);
    }
    return file;
}

static be_status make_inputs(const be_workload *workload, const be_layout *layout,
                             be_problem *problem, be_item_shape *items) {
    for (size_t i = 0; i < layout->operand_count; i++) {
        BE_TRY(be_shape_item(&workload->operands[i], &items[i]));
        char *elements = problem->operands[i] = be_allocate((size_t)layout->operands[i].bytes, 1);
        for (size_t j = 0; j < (size_t)layout->operands[i].elements; j++) {
            be_element_type(&items[i], j)
                ->randomise(elements + be_element_offset(&items[i], j), 1, i, j);
        }
    }
    if (workload->inputs != NULL) {
        workload->inputs(problem);
    }
    return BE_OK;
}

static void write_input(const be_operand *operand, const be_item_shape *item, const char *elements,
                        size_t count) {
    FILE *file = create(operand, "in");
    for (size_t j = 0; j < count; j++) {
        const double value =
            (double)be_element_type(item, j)->read(elements + be_element_offset(item, j));
        fwrite(&value, sizeof value, 1, file);
    }
    fclose(file);
}

static void write_results(const be_workload *workload, const be_layout *layout,
                          const be_problem *problem) {
    be_expected *tables[BE_MAX_OPERANDS] = {0};
    for (size_t i = 0; i < layout->operand_count; i++) {
        tables[i] = be_allocate((size_t)layout->operands[i].elements, sizeof(be_expected));
    }
    if (workload->reference != NULL) {
        workload->reference(problem, tables);
    }
    for (size_t i = 0; i < layout->operand_count; i++) {
        if (be_is_result(&workload->operands[i])) {
            if (workload->reference_part != NULL) {
                workload->reference_part(problem, be_whole_of(layout, i), tables[i]);
            }
            FILE *file = create(&workload->operands[i], "out");
            for (size_t j = 0; j < (size_t)layout->operands[i].elements; j++) {
                const be_expected expected =
                    workload->element != NULL ? workload->element(problem, i, j) : tables[i][j];
                fwrite(&expected.value, sizeof expected.value, 1, file);
            }
            fclose(file);
        }
        free(tables[i]);
    }
}

static be_status write_all(int count, char **words) {
    static be_problem problem = {.parallel = on_one_thread, .seed = 1};
    static be_item_shape items[BE_MAX_OPERANDS];
    const be_workload *workload = NULL;
    BE_TRY(be_load_workload(words[0], &workload));
    BE_TRY(choose_data(workload, words[1], &problem.data));
    for (int i = 2; i < count && i - 2 < BE_MAX_DIMS; i++) {
        problem.dims[i - 2] = strtoul(words[i], NULL, 10);
    }
    for (size_t i = 0; i < be_scalar_count(workload); i++) {
        problem.scalars[i] = workload->scalars[i].value;
    }
    if (workload->shape != NULL) {
        BE_TRY(workload->shape(&problem));
    }
    be_layout layout;
    BE_TRY(be_lay_out(workload, problem.dims, &layout));
    BE_TRY(make_inputs(workload, &layout, &problem, items));
    for (size_t i = 0; i < layout.operand_count; i++) {
        const be_operand *operand = &workload->operands[i];
        printf("%s %.0f %.0f\n", operand->name, layout.operands[i].rows,
               layout.operands[i].columns);
        if (operand->access != BE_OUT) {
            write_input(operand, &items[i], problem.operands[i],
                        (size_t)layout.operands[i].elements);
        }
    }
    if (be_has_reference(workload)) {
        write_results(workload, &layout, &problem);
    }
    return BE_OK;
}

int main(int argc, char **argv) {
    if (argc < 3 || write_all(argc - 1, argv + 1) != BE_OK) {
        fprintf(stderr, "%s\n", argc < 3 ? "too few arguments" : be_last_error());
        return 1;
    }
    return 0;
}
