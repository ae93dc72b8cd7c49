/* The sort's loops, for each instruction set. */
#ifndef BE_SORT_TABLES_H
#define BE_SORT_TABLES_H

#include "passes.h"
#include "split.h"

#define BE_ISA_BODY "sort/tuned/loops.h"
#include "../../each_isa.h"

static BE_ISA_FUNCTIONS(copy_if_in_order);
static BE_ISA_FUNCTIONS(sort_in_passes);
static BE_ISA_FUNCTIONS(count_digits);
static BE_ISA_FUNCTIONS(split);

#endif
