/* The data of a collective in words: what a rank holds, and what a message carries. */
#include "report/run/runs.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_RANGES = 4, MOST_LISTED = 4 };

/* ---- Sets of numbers ---- */

/* For numbers that come in rising order. */
static void add_to_ranges(GArray *ranges, int number)
{
    NumberRange *last =
        ranges->len > 0 ? &g_array_index(ranges, NumberRange, ranges->len - 1) : NULL;
    if (last && number <= last->last + 1)
        last->last = number;
    else
        g_array_append_vals(ranges, &(NumberRange){number, number}, 1);
}

static int count_in(const GArray *ranges)
{
    int count = 0;
    for (guint i = 0; i < ranges->len; i++)
        count += g_array_index(ranges, NumberRange, i).last -
                 g_array_index(ranges, NumberRange, i).first + 1;
    return count;
}

static void append_ranges(GString *text, const GArray *ranges, const char *comma)
{
    for (guint i = 0; i < ranges->len; i++) {
        NumberRange range = g_array_index(ranges, NumberRange, i);
        g_string_append_printf(text, "%s%d", i > 0 ? comma : "", range.first);
        if (range.last > range.first)
            g_string_append_printf(text, "–%d", range.last);
    }
}

/* As in "rank 3", "ranks 0, 4–7" or "16 ranks". */
static void append_named(GString *text, const char *noun, const GArray *ranges)
{
    if (ranges->len > MOST_RANGES) {
        g_string_append(text, psim_show_count_of((uint64_t)count_in(ranges), noun).text);
        return;
    }
    g_string_append_printf(text, "%s%s ", noun, count_in(ranges) > 1 ? "s" : "");
    append_ranges(text, ranges, ", ");
}

GArray *ranks_in_terms(const PsimHoldings *holdings, PsimLabel *const *terms, guint count)
{
    GArray *ranges = g_array_new(false, false, sizeof(NumberRange));
    for (int rank = 0; rank < holdings->ranks; rank++)
        for (guint i = 0; i < count; i++)
            if (psim_label_has(terms[i], rank))
                add_to_ranges(ranges, rank);
    return ranges;
}

/* ---- Blocks and pieces ---- */

static bool is_all_to_all(const PsimHoldings *holdings)
{
    return holdings->has_origins && holdings->has_destinations;
}

static bool is_one_vector(const PsimHoldings *holdings)
{
    return !holdings->has_origins && !holdings->has_destinations;
}

/* Pieces count from 1, and blocks, like their ranks, from 0. */
static int number_of(const PsimHoldings *holdings, int slot)
{
    PsimSlot where = psim_slot(holdings, slot);
    if (is_one_vector(holdings))
        return holdings->part_of[where.element] + holdings->in_pieces;
    return slot / holdings->elements;
}

static void append_parts(GString *text, const PsimHoldings *holdings, const GArray *numbers)
{
    int ranks = holdings->ranks;
    if (is_all_to_all(holdings) && count_in(numbers) > MOST_LISTED) {
        g_string_append(text, psim_show_count_of((uint64_t)count_in(numbers), "block").text);
    } else if (is_all_to_all(holdings)) {
        for (guint i = 0; i < numbers->len; i++) {
            NumberRange range = g_array_index(numbers, NumberRange, i);
            for (int block = range.first; block <= range.last; block++)
                g_string_append_printf(text, "%s%d→%d", text->len > 0 ? " " : "", block % ranks,
                                       block / ranks);
        }
    } else if (is_one_vector(holdings) && count_in(numbers) == holdings->parts) {
        g_string_append(text, holdings->sums ? "" : "the vector");
    } else if (is_one_vector(holdings) && holdings->in_pieces) {
        append_named(text, "piece", numbers);
        g_string_append_printf(text, " of %d", holdings->parts);
    } else {
        append_named(text, "block", numbers);
    }
}

char *slot_name(const PsimHoldings *holdings, int slot)
{
    PsimSlot where = psim_slot(holdings, slot);
    if (is_all_to_all(holdings))
        return g_strdup_printf("block from %d for %d", where.origin, where.destination);
    g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(NumberRange));
    add_to_ranges(numbers, number_of(holdings, slot));
    GString *name = g_string_new(NULL);
    append_parts(name, holdings, numbers);
    return g_string_free(name->len > 0 ? name : g_string_append(name, "the vector"), false);
}

/* ---- What a rank holds ---- */

static void append_sum(GString *text, const PsimHoldings *holdings, PsimLabel *const *term)
{
    g_autoptr(GArray) ranks = ranks_in_terms(holdings, term, 1);
    g_string_append(text, count_in(ranks) > 1 ? "sum of " : "input of ");
    append_named(text, "rank", ranks);
}

static void append_term(GString *text, const PsimHoldings *holdings, PsimLabel *const *term)
{
    PsimSlot where = psim_slot(holdings, (*term)->slot);
    g_autoptr(GArray) ranks = ranks_in_terms(holdings, term, holdings->sums);
    if (holdings->has_values)
        g_string_append_printf(text, "%" PRId64, (*term)->value);
    else if (holdings->sums && ranks->len > MOST_RANGES)
        g_string_append_printf(text, "Σ%d", count_in(ranks));
    else if (holdings->sums)
        append_ranges(text, ranks, ",");
    else if (is_all_to_all(holdings))
        g_string_append_printf(text, "%d→%d", where.origin, where.destination);
    else if (is_one_vector(holdings) && holdings->parts == 1)
        g_string_append(text, "data");
    else
        g_string_append_printf(text, "%d", number_of(holdings, (*term)->slot));
}

char *terms_briefly(const PsimHoldings *holdings, const GPtrArray *terms)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(terms->len, MOST_LISTED); i++)
        append_term(g_string_append(text, i > 0 ? "+" : ""), holdings,
                    (PsimLabel *const *)&terms->pdata[i]);
    return g_string_free(g_string_append(text, terms->len > MOST_LISTED ? "+…" : ""), false);
}

char *terms_in_words(const PsimHoldings *holdings, const GPtrArray *terms)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GArray) ranks =
        ranks_in_terms(holdings, (PsimLabel *const *)terms->pdata, terms->len);
    if (holdings->sums && terms->len == 1) {
        append_sum(text, holdings, (PsimLabel *const *)terms->pdata);
    } else if (holdings->sums) {
        append_named(text, "rank", ranks);
        g_string_append_printf(text, ", in %u terms still to add", terms->len);
    }
    return g_string_free(text, false);
}

const char *holdings_legend(const PsimHoldings *holdings)
{
    if (holdings->has_values)
        return "the numbers that each rank holds";
    if (holdings->sums)
        return "the ranks whose inputs are in each sum";
    if (is_all_to_all(holdings))
        return "the blocks that each rank holds, as origin→destination";
    if (is_one_vector(holdings) && holdings->parts == 1)
        return "the ranks that hold the vector";
    return holdings->in_pieces ? "the pieces that each rank holds"
                               : "the blocks that each rank holds";
}

/* ---- What a message carries ---- */

static int by_number(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static GArray *parts_in(const PsimHoldings *holdings, const GPtrArray *cargo)
{
    g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(int));
    for (guint i = 0; i < cargo->len; i++)
        g_array_append_vals(numbers,
                            &(int){number_of(holdings, ((PsimLabel *)cargo->pdata[i])->slot)}, 1);
    g_array_sort(numbers, by_number);
    GArray *ranges = g_array_new(false, false, sizeof(NumberRange));
    for (guint i = 0; i < numbers->len; i++)
        add_to_ranges(ranges, g_array_index(numbers, int, i));
    return ranges;
}

static bool are_sums_of_the_same_ranks(const PsimHoldings *holdings, const GPtrArray *cargo)
{
    PsimLabel *const *labels = (PsimLabel *const *)cargo->pdata;
    for (guint i = 1; i < cargo->len; i++)
        if (!psim_labels_have_same_ranks(holdings, labels[0], labels[i]))
            return false;
    return true;
}

char *cargo_in_words(const PsimHoldings *holdings, const GPtrArray *cargo)
{
    if (!cargo || cargo->len == 0)
        return NULL;
    GString *text = g_string_new(NULL);
    g_autoptr(GArray) parts = parts_in(holdings, cargo);
    append_parts(text, holdings, parts);
    if (holdings->sums) {
        g_string_append(text, text->len > 0 ? ": " : "");
        if (are_sums_of_the_same_ranks(holdings, cargo))
            append_sum(text, holdings, (PsimLabel *const *)cargo->pdata);
        else
            g_string_append(text, "partial sums");
    }
    for (guint i = 0; holdings->has_values && cargo->len <= MOST_LISTED && i < cargo->len; i++)
        g_string_append_printf(text, "%s%" PRId64, i > 0 ? " " : " = ",
                               ((const PsimLabel *)cargo->pdata[i])->value);
    return g_string_free(text, false);
}
