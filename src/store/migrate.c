/* Works out what older formats did not record. */
#include "store/migrate.h"

#include <string.h>

#include "model/catalog.h"
#include "support/text.h"

/* A variant could claim a lower precision than its workload's, so no one case tells the type. */
static const char *type_of(const be_results *results, const char *workload) {
    bool exact = false;
    for (size_t i = 0; i < results->cases.count; i++) {
        const be_record *record = &results->cases.items[i];
        if (strcmp(record->workload, workload) != 0) {
            continue;
        }
        if (strcmp(record->precision, "fp64") == 0) {
            return "double";
        }
        exact |= strcmp(record->precision, "exact") == 0;
    }
    return exact ? "int32" : "float";
}

/* A user's workload may have a built-in's name. */
static bool has_own_workload(const be_results *results) {
    for (size_t i = 0; i < results->sources.count; i++) {
        if (be_find_word(results->sources.items[i].text, "BE_WORKLOAD") != NULL) {
            return true;
        }
    }
    return false;
}

/* A built-in workload had only the inputs that are now its first kind. */
static const char *first_kind_of(const char *workload) {
    for (size_t i = 0; be_builtin_workloads[i][BE_REAL_FLOAT] != NULL; i++) {
        const be_workload *built_in = be_builtin_workloads[i][BE_REAL_FLOAT];
        if (strcmp(built_in->name, workload) == 0 && built_in->data[0] != NULL) {
            return built_in->data[0];
        }
    }
    return "";
}

/* Only these two built-ins had back ends of their own. */
static const char *backend_of(const be_record *record) {
    if (strcmp(record->device, "gpu") == 0) {
        return strcmp(record->variant, "openmp_target") == 0 ? "offload" : "cuda";
    }
    return strcmp(record->variant, "openblas") == 0 ? "openblas" : "openmp";
}

void be_migrate_format_1(be_results *results) {
    const bool own_workload = has_own_workload(results);
    be_record *records = results->cases.items;
    for (size_t i = 0; i < results->cases.count; i++) {
        const bool as_before = i > 0 && strcmp(records[i].workload, records[i - 1].workload) == 0;
        records[i].type = as_before ? records[i - 1].type : type_of(results, records[i].workload);
        records[i].data = own_workload ? "" : first_kind_of(records[i].workload);
        records[i].own_workload = own_workload;
        records[i].backend = backend_of(&records[i]);
        records[i].least_bytes = own_workload ? 0 : records[i].bytes;
    }
    results->from_format_1 = true;
}
