/* The journal and the results file, in a scratch folder. */
#include "unit.h"

#include <math.h>

#include "model/columns.h"
#include "store/journal.h"
#include "store/results_file.h"

enum { TRIALS = 3 };

static be_arena arena;
static char folder[] = "/tmp/breakeven-test-XXXXXX";

static const char *path_of(const char *name) {
    return be_path_join(&arena, folder, name);
}

static be_bytes contents(const char *name) {
    be_bytes bytes = {0};
    assert_ok(be_file_read(&arena, path_of(name), 1 << 24, &bytes));
    return bytes;
}

static void append_trial(be_journal *journal, uint32_t number) {
    const be_sample sample = {.seconds = number + 0.5};
    assert_ok(
        be_journal_append(journal, &(be_trial){7, number, {.sample_count = 1}, "", &sample, NULL}));
}

/* Fills `ends` with where the facts and each trial end. */
static be_bytes sample_journal(size_t ends[1 + TRIALS]) {
    be_journal journal;
    assert_ok(be_journal_open(&journal, path_of("journal")));
    assert_ok(be_journal_begin(&journal, &(be_facts){&(be_fact){0, "cpu", "ours"}, 1, 1}));
    ends[0] = journal.size_bytes;
    for (uint32_t i = 0; i < TRIALS; i++) {
        append_trial(&journal, i);
        ends[1 + i] = journal.size_bytes;
    }
    be_journal_close(&journal, false);
    return contents("journal");
}

static void assert_reads_up_to(be_bytes bytes, const size_t ends[1 + TRIALS], size_t damage) {
    size_t whole = 0;
    while (whole <= TRIALS && ends[whole] <= damage) {
        whole++;
    }
    be_facts facts = {0};
    be_ledger ledger = {0};
    assert_int_equal(be_journal_parse(bytes, &arena, &facts, &ledger),
                     whole > 0 ? ends[whole - 1] : 0);
    assert_string_equal(be_fact_text(&facts, 0, "cpu"), whole > 0 ? "ours" : "");
    const be_history history = be_ledger_find(&ledger, 7);
    assert_int_equal(history.count, whole > 0 ? whole - 1 : 0);
    assert_true(history.count == 0 ||
                history.latest->samples->seconds == (double)history.count - 0.5);
    be_ledger_free(&ledger);
    free(facts.items);
}

static void a_journal_cut_or_damaged_anywhere_gives_the_records_before(void **state) {
    (void)state;
    size_t ends[1 + TRIALS];
    const be_bytes bytes = sample_journal(ends);
    for (size_t at = 0; at <= bytes.size; at++) {
        assert_reads_up_to((be_bytes){bytes.bytes, at}, ends, at);
        bytes.bytes[at] ^= 0x10;
        assert_reads_up_to(bytes, ends, at);
        bytes.bytes[at] ^= 0x10;
    }
}

static void a_torn_record_is_written_over(void **state) {
    (void)state;
    size_t ends[1 + TRIALS];
    const be_bytes whole = sample_journal(ends);
    assert_ok(be_file_replace(path_of("torn"), whole.bytes, whole.size - 3));
    be_journal journal, rival;
    be_facts facts = {0};
    be_ledger ledger = {0};
    assert_ok(be_journal_open(&journal, path_of("torn")));
    assert_fails(be_journal_open(&rival, path_of("torn")), BE_INVALID, "another run");
    assert_ok(be_journal_read(&journal, &arena, &facts, &ledger));
    append_trial(&journal, TRIALS - 1);
    be_journal_close(&journal, false);
    assert_int_equal(contents("torn").size, whole.size);
    assert_memory_equal(contents("torn").bytes, whole.bytes, whole.size);
    be_ledger_free(&ledger);
    free(facts.items);
}

static void results_come_back_whole_and_give_the_same_bytes(void **state) {
    (void)state;
    be_results written = be_results_empty();
    written.title = "Größe";
    for (uint32_t row = 0; row < 3000; row++) { /* several blocks of rows */
        be_record record = be_record_empty();
        record.id = (uint64_t)row << 33;
        record.status = row % 2 == 0 ? BE_CASE_OK : BE_CASE_TIMEOUT;
        record.reason = be_arena_format(&arena, "%.*d", (int)(row % 1500), 0);
        record.type = row % 3 == 0 ? "double" : "uint8";
        record.data = row % 5 == 0 ? "./Größe 1.mtx" : "";
        record.timing = row % 7 == 0 ? "wall" : "events";
        record.host_operands = row % 11 == 0;
        record.restored = row % 13 == 0;
        record.tolerance = row / 4.0;
        record.threads_seen = row + 1;
        record.shared_card = row % 17 == 0;
        record.least_bytes = row * 8.0;
        record.item_name = row % 2 == 0 ? "keys" : "";
        record.items = row * 3.0;
        record.disturbed = row % 19 == 0;
        record.probe_s = row / 8.0;
        record.setup_upload_bytes = row * 5.0;
        BE_PUSH(written.cases, record);
        if (record.status == BE_CASE_OK) {
            BE_PUSH(written.samples, (be_sample){1.0 / (row + 1), row, 2, BE_PHASE_LATENCY, 1});
        }
    }
    be_results read;
    assert_ok(be_results_write(path_of("a.h5"), &written));
    assert_ok(be_results_read(path_of("a.h5"), &read));
    assert_string_equal(read.title, "Größe");
    assert_int_equal(read.cases.count, 3000);
    for (size_t row = 0; row < 3000; row++) {
        const be_record *record = &read.cases.items[row];
        assert_string_equal(record->reason, written.cases.items[row].reason);
        assert_true(record->id == row << 33 && record->status == written.cases.items[row].status);
        assert_string_equal(record->type, written.cases.items[row].type);
        assert_string_equal(record->data, written.cases.items[row].data);
        assert_string_equal(record->timing, written.cases.items[row].timing);
        assert_true(record->host_operands == (row % 11 == 0) &&
                    record->restored == (row % 13 == 0));
        assert_true(record->tolerance == (double)row / 4 && record->threads_seen == row + 1 &&
                    record->shared_card == (row % 17 == 0) &&
                    record->least_bytes == (double)row * 8);
        assert_true(record->items == (double)row * 3);
        assert_true(record->disturbed == (row % 19 == 0) && record->probe_s == (double)row / 8 &&
                    record->setup_upload_bytes == (double)row * 5);
        assert_string_equal(record->item_name, row % 2 == 0 ? "keys" : "");
        assert_true(isnan(record->joules) && record->sample_count == (row + 1) % 2);
    }
    assert_memory_equal(read.samples.items, written.samples.items, 1500 * sizeof(be_sample));
    assert_ok(be_results_write(path_of("b.h5"), &read));
    assert_int_equal(contents("a.h5").size, contents("b.h5").size);
    assert_memory_equal(contents("a.h5").bytes, contents("b.h5").bytes, contents("a.h5").size);
    be_results_free(&read);
    be_results_free(&written);
}

static int make_folder(void **state) {
    (void)state;
    return mkdtemp(folder) == NULL;
}

static int remove_folder(void **state) {
    (void)state;
    be_remove_tree(folder);
    be_arena_free(&arena);
    return 0;
}

/* A file is read up to the first column that its format lacks. */
static void every_column_has_help_and_new_ones_come_last(void **state) {
    (void)state;
    for (size_t i = 0; i < BE_STORED_TABLE_COUNT; i++) {
        const be_field *fields = be_stored_tables[i].fields;
        for (size_t j = 0; j < be_stored_tables[i].field_count; j++) {
            assert_true(fields[j].help[0] != '\0');
            assert_in_range(fields[j].since, j > 0 ? fields[j - 1].since : 0, BE_FORMAT_VERSION);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_journal_cut_or_damaged_anywhere_gives_the_records_before),
        cmocka_unit_test(a_torn_record_is_written_over),
        cmocka_unit_test(results_come_back_whole_and_give_the_same_bytes),
        cmocka_unit_test(every_column_has_help_and_new_ones_come_last),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
