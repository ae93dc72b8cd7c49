/* Brings results that were read from an older format up to the present one. */
#ifndef BE_STORE_MIGRATE_H
#define BE_STORE_MIGRATE_H

#include "model/results.h"

/* Of the columns that format 1 lacks, fills in those that follow from the others. */
void be_migrate_format_1(be_results *results);

#endif
