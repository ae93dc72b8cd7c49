/* Formats numbers, and names cases, sizes and break-even brackets. */
#include "report/words.h"
#include "support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *be_say_number(be_arena *arena, double number) {
    if (!isfinite(number)) {
        return "";
    }
    if (number == 0) {
        return "0";
    }
    /* The power of ten after rounding, so that 9.996 reads 10.0. */
    const int power = (int)floor(log10(fabs(number) / 0.9995));
    if (power < -4 || power > 11) {
        return be_arena_format(arena, "%.2e", number);
    }
    return be_arena_format(arena, "%.*f", power >= 2 ? 0 : 2 - power, number);
}

const char *be_say_count(be_arena *arena, double count) {
    return isfinite(count) && count > 0 ? be_arena_format(arena, "%.0f", count) : "";
}

const char *be_say_seconds(be_arena *arena, double seconds) {
    static const char *const units[] = {" s", " ms", " us", " ns"};
    size_t unit = 0;
    for (; seconds < 0.9995 && unit + 1 < BE_COUNT(units); unit++) {
        seconds *= 1000;
    }
    return be_enclose(arena, "", be_say_number(arena, seconds), units[unit]);
}

const char *be_say_percent(be_arena *arena, double fraction) {
    const double percent = 100 * fraction;
    if (!isfinite(percent)) {
        return "";
    }
    const double size = fabs(percent);
    return be_arena_format(arena, "%.*f%%", size >= 9.95 ? 0 : size >= 0.095 ? 1 : 2, percent);
}

const char *be_say_amount(be_arena *arena, double amount, const char *unit) {
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P"};
    if (!isfinite(amount)) {
        return "";
    }
    size_t prefix = 0;
    for (; amount >= 999.5 && prefix + 1 < BE_COUNT(prefixes); prefix++) {
        amount /= 1000;
    }
    return be_arena_format(arena, "%s %s%s", be_say_number(arena, amount), prefixes[prefix], unit);
}

const char be_too_uncertain[] = "too uncertain";

const char *be_say_ratio(be_arena *arena, be_estimate ratio) {
    return be_is_too_uncertain(ratio) ? be_too_uncertain : be_say_number(arena, ratio.value);
}

const char *be_say_factor(be_arena *arena, be_estimate ratio) {
    return be_enclose(arena, "", be_say_ratio(arena, ratio), be_has_value(ratio) ? "x" : "");
}

const char *be_say_interval(be_arena *arena, be_estimate estimate) {
    return be_has_value(estimate) ? be_join(arena, be_say_number(arena, estimate.low), " to ",
                                            be_say_number(arena, estimate.high))
                                  : "";
}

const char *be_say_speedup(be_arena *arena, be_estimate speedup) {
    return be_join(arena, be_say_factor(arena, speedup), " ",
                   be_enclose(arena, "(", be_say_interval(arena, speedup), ")"));
}

const char *be_say_plural(be_arena *arena, size_t count, const char *noun) {
    return be_arena_format(arena, "%zu %s%s", count, noun, be_plural(count));
}

const char *be_join(be_arena *arena, const char *first, const char *separator, const char *second) {
    if (first[0] == '\0' || second[0] == '\0') {
        return first[0] == '\0' ? second : first;
    }
    return be_arena_format(arena, "%s%s%s", first, separator, second);
}

const char *be_join_some(be_arena *arena, const char *separator, be_words texts) {
    const char *all = "";
    for (size_t i = 0; i < texts.count; i++) {
        all = be_join(arena, all, separator, texts.items[i]);
    }
    return all;
}

const char *be_enclose(be_arena *arena, const char *before, const char *text, const char *after) {
    return text[0] != '\0' ? be_arena_format(arena, "%s%s%s", before, text, after) : "";
}

void be_add_once(be_sentences *words, const char *word) {
    for (size_t i = 0; i < words->count; i++) {
        if (strcmp(words->items[i], word) == 0) {
            return;
        }
    }
    if (word[0] != '\0') {
        BE_PUSH(*words, word);
    }
}

const char *be_say_list(be_arena *arena, be_sentences *words) {
    const char *all = "";
    for (size_t i = 0; i < words->count; i++) {
        all = be_join(arena, all, i + 1 < words->count ? ", " : " and ", words->items[i]);
    }
    free(words->items);
    *words = (be_sentences){0};
    return all;
}

int be_natural_order(const void *left, const void *right) {
    return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

size_t be_sort_unique(const char **words, size_t count) {
    be_sort(words, count, sizeof *words, be_natural_order);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || strcmp(words[i], words[kept - 1]) != 0) {
            words[kept++] = words[i];
        }
    }
    return kept;
}

be_estimate be_rate_of(const be_case_scope *scope, const be_measured *entry) {
    const be_record *record = entry->record;
    const double work[] = {[BE_RATE_OF_FLOPS] = record->flops,
                           [BE_RATE_OF_BYTES] = record->bytes,
                           [BE_RATE_OF_ITEMS] = record->items};
    return be_estimate_rate(work[scope->rate] / 1e9, entry->time);
}

const char *be_say_rate(be_arena *arena, const be_case_scope *scope, const be_measured *entry) {
    return be_say_amount(arena, be_rate_of(scope, entry).value * 1e9, scope->rate_unit + 1);
}

const char *be_with_caveats(be_arena *arena, const char *name, const be_measured *entry) {
    const be_record *record = entry->record;
    const bool unsaid = entry->reduced && strcasestr(name, record->precision) == NULL;
    const char *caveats = be_join(arena, unsaid ? record->precision : "", ", ",
                                  record->host_operands ? be_marks[BE_MARK_OWN_COPIES].name : "");
    return caveats[0] != '\0' ? be_arena_format(arena, "%s (%s)", name, caveats) : name;
}

const char *be_say_variant(be_arena *arena, const be_measured *entry) {
    return be_with_caveats(arena, entry->shown_name, entry);
}

const char *be_say_case(be_arena *arena, const be_measured *entry) {
    return be_join(arena, be_say_variant(arena, entry), " ",
                   entry->swept ? entry->record->params : "");
}

const char *be_say_baseline(be_arena *arena, const be_analysis *analysis,
                            const be_case_scope *scope) {
    if (analysis->baseline[0] == '\0') {
        return "the fastest CPU case";
    }
    for (size_t i = 0; scope != NULL && i < scope->series_count; i++) {
        if (strcmp(scope->series[i].first->record->variant, analysis->baseline) == 0) {
            return be_say_variant(arena, scope->series[i].first);
        }
    }
    return analysis->baseline;
}

const char *be_say_charge(const be_measured *entry, be_charge charge) {
    const bool copies = charge == BE_KERNEL_ALONE && entry->record->host_operands;
    return copies ? "with its own copies" : be_charge_name(entry->record, charge);
}

const char *be_say_way(be_arena *arena, const be_measured *entry) {
    const bool staged = be_has_value(be_charged_time(entry, BE_WITH_STAGED));
    return be_join(arena, be_say_variant(arena, entry), " ", staged ? "(staged)" : "");
}

const char *be_say_title(const be_results *results) {
    if (results->title[0] != '\0') {
        return results->title;
    }
    return results->name[0] != '\0' ? results->name : "Results";
}

const char *be_say_size(be_arena *arena, const be_group *group) {
    const char *size = group->record->size;
    return group->record->square ? be_arena_copy(arena, size, strcspn(size, "x")) : size;
}

const char *be_crossing_note(be_arena *arena, bool of_calls) {
    return be_join(arena,
                   "Break-even \"A to B\": the GPU loses at size A, and wins from B on. "
                   "A square size is named by its side.",
                   " ",
                   of_calls ? "One call includes its launch and the wait for it, which "
                              "queued calls hide; neither includes copies."
                            : "");
}

const char be_queue_note[] =
    "One call includes its launch and the wait for it. The kernel alone is the time of each call "
    "when many are queued, where the code allows that. Neither includes copies.";

const char *be_say_crossing(be_arena *arena, const be_crossing *crossing) {
    const char *loses = crossing->loses != NULL ? be_say_size(arena, crossing->loses) : "";
    const char *wins = crossing->wins != NULL ? be_say_size(arena, crossing->wins) : "";
    const char *earlier =
        crossing->earlier_win != NULL ? be_say_size(arena, crossing->earlier_win) : NULL;
    switch (crossing->kind) {
    case BE_CROSSING_BRACKETED:
        return be_arena_format(arena, "%s to %s", loses, wins);
    case BE_CROSSING_AT_MOST:
        return be_arena_format(arena, "at most %s", wins);
    case BE_CROSSING_NEVER:
        return earlier != NULL ? be_arena_format(arena, "no lasting win (last at %s)", earlier)
                               : "never in this range";
    case BE_CROSSING_UNDECIDED:
        return earlier != NULL ? be_arena_format(arena, "undecided (last win at %s)", earlier)
                               : be_join(arena, "undecided", " above ", loses);
    default:
        return "";
    }
}

const char *be_say_bracket(be_arena *arena, be_crossing crossing) {
    return crossing.smallest != crossing.largest ? be_say_crossing(arena, &crossing) : "";
}

const char *be_say_fact(be_arena *arena, const be_analysis *analysis, const char *key) {
    enum { MOST_NAMED = 3 };
    be_sentences values = {0};
    for (size_t i = 0; i < analysis->machines.count && values.count <= MOST_NAMED; i++) {
        be_add_once(&values, be_machine_text(&analysis->machines.items[i], key));
    }
    if (values.count > MOST_NAMED) {
        values.items[MOST_NAMED] = "others";
    }
    const char *all = be_join_some(arena, " or ", (be_words){values.items, values.count});
    free(values.items);
    return all;
}

/* "16 threads" would read as what the CPU cases had, so where none had them all it is "1 of 16". */
static const char *say_threads(be_arena *arena, const be_analysis *analysis) {
    const char *available = be_say_fact(arena, analysis, "cpu_threads");
    uint32_t most = 0;
    for (size_t i = 0; i < analysis->count; i++) {
        const be_measured *entry = &analysis->entries[i];
        if (!be_on_gpu(entry->record) && be_has_value(entry->time)) {
            most = entry->record->threads > most ? entry->record->threads : most;
        }
    }
    if (most > 0 && most < strtoul(available, NULL, 10)) {
        return be_arena_format(arena, "%u of %s threads", most, available);
    }
    return be_enclose(arena, "", available, strcmp(available, "1") == 0 ? " thread" : " threads");
}

const char *be_say_hardware(be_arena *arena, const be_analysis *analysis) {
    const char *threads = say_threads(arena, analysis);
    const char *name = be_say_fact(arena, analysis, "machine");
    const char *parts = be_join(arena, be_say_fact(arena, analysis, "gpu"), "; ",
                                be_join(arena, be_say_fact(arena, analysis, "cpu"), ", ", threads));
    return name[0] != '\0' ? be_join(arena, name, " ", be_enclose(arena, "(", parts, ")")) : parts;
}

const char *be_say_all_hardware(be_arena *arena, const be_analysis *analyses, size_t count) {
    const char *all = "";
    for (size_t i = 0; i < count; i++) {
        /* Of the files from one machine, the first that records the card speaks for it. */
        const bool names_card = be_say_fact(arena, &analyses[i], "gpu")[0] != '\0';
        bool is_named = false;
        for (size_t j = 0; j < count; j++) {
            const bool other_names_card = be_say_fact(arena, &analyses[j], "gpu")[0] != '\0';
            is_named |= be_same_hardware(analyses[i].machines.items, analyses[j].machines.items) &&
                        (names_card == other_names_card ? j < i : other_names_card);
        }
        all = be_join(arena, all, ", or on ", is_named ? "" : be_say_hardware(arena, &analyses[i]));
    }
    return all;
}
