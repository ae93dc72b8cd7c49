/* The table of back ends. */
#include "unit.h"

#include "model/backends.h"

static void every_back_end_has_a_whole_row(void **state) {
    (void)state;
    for (be_backend_id id = 0; id < BE_BACKEND_COUNT; id++) {
        const be_backend_info *row = &be_backends[id];
        assert_true(row->name && row->title && row->found && row->compiled[0]);
        assert_ptr_equal(be_backend_named(row->name), row);
        assert_true(row->is_gpu || !(row->is_cuda || row->is_offload));
        assert_true(row->offloader == BE_OTHER_COMPILER ||
                    be_backend_offloading(row->offloader) == id);
        /* Its worker's answer is known by the time that the others on the GPU would start. */
        assert_true(!row->is_gpu || id >= be_gpu_backend);
    }
    assert_null(be_backend_named("none such")->name);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_back_end_has_a_whole_row)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
