/* Marks in words: their names, their flags on numbers, and their warnings. */
#ifndef BE_REPORT_MARKS_H
#define BE_REPORT_MARKS_H

#include "analysis/warnings.h"
#include "report/words.h"

const char *be_say_marks(be_arena *arena, const be_measured *entry);

/* Appends a BE_WARNING_MARK, naming the variants that have the mark. */
void be_warn_of_mark(be_arena *arena, const be_warning *warning, be_sentences *sentences);
/* The same without reasons and advice. Its cases may be from several files. */
const char *be_say_mark_briefly(be_arena *arena, const be_warning *warning);

/* What follows a number with transfers: "+" if it leaves out what set-up copies, which a warning
 * explains, and "*" if it rests on an imprecise total, which this note explains. */
const char *be_total_flag(const be_measured *entry, be_charge charge);
bool be_is_starred(const be_measured *entry, be_charge charge);
extern const char be_total_flag_note[];
/* The "+" alone, for a number that has its interval or its marks beside it. */
const char *be_upload_flag(const be_measured *entry, be_charge charge);

/* The column for be_setup_calls in any table. */
extern const char be_setup_calls_title[];

#endif
