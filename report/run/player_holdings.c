/* A collective's data for the player; report/web/collective.js describes the fields. */
#include "report/run/player_writer.h"

/* A slot's colour is that of the rank that its block is from, or else is for, or of its part. */
static int colour_of(const PsimHoldings *holdings, PsimSlot where)
{
    return holdings->has_origins        ? where.origin
           : holdings->has_destinations ? where.destination
                                        : holdings->part_of[where.element];
}

/* Returns the number of each slot among those that are shown; to be freed. */
static int *write_slots(const Writer *writer, const PsimHoldings *holdings)
{
    int *numbers = g_new0(int, psim_slot_count(holdings)), shown = 0;
    json_open(writer->json, "slots", '[');
    for (int slot = 0; slot < psim_slot_count(holdings); slot++) {
        if (!psim_slot_is_shown(holdings, slot))
            continue;
        PsimSlot where = psim_slot(holdings, slot);
        g_autofree char *name = slot_name(holdings, slot);
        json_open(writer->json, NULL, '[');
        write_items(writer->json, COUNTS(name_number(writer, name), colour_of(holdings, where)));
        if (holdings->has_destinations)
            json_signed(writer->json, NULL, where.destination);
        json_close(writer->json, ']');
        numbers[slot] = shown++;
    }
    json_close(writer->json, ']');
    return numbers;
}

/* Many changes bring the same contents, so the JSON of those is kept once, in `contents`. */
static guint contents_number(const Writer *contents, const Writer *writer, const GPtrArray *terms)
{
    const PsimHoldings *holdings = writer->trace->holdings;
    g_autofree char *brief = terms_briefly(holdings, terms);
    g_autofree char *words = terms_in_words(holdings, terms);
    g_autoptr(GArray) ranks =
        ranks_in_terms(holdings, (PsimLabel *const *)terms->pdata, holdings->sums ? terms->len : 0);
    g_autoptr(GString) json = g_string_new(NULL);
    json_open(json, NULL, '[');
    json_text(json, NULL, brief);
    json_count(json, NULL, name_number(writer, words));
    for (guint i = 0; i < ranks->len; i++) {
        NumberRange range = g_array_index(ranks, NumberRange, i);
        write_items(json, COUNTS(range.first, range.last));
    }
    json_close(json, ']');
    return name_number(contents, json->str);
}

static void write_changes(const Writer *writer, const PsimHoldings *holdings, const int *slots)
{
    GString *json = writer->json;
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    Writer contents = {.names = list, .numbers = numbers};
    json_open(json, "changes", '[');
    for (guint i = 0; i < holdings->changes->len; i++) {
        const PsimHoldingChange *change = &g_array_index(holdings->changes, PsimHoldingChange, i);
        if (!psim_slot_is_shown(holdings, change->slot))
            continue;
        json_open(json, NULL, '[');
        write_items(json, COUNTS(change->rank, slots[change->slot], change->time, change->round));
        if (change->terms->len > 0)
            json_count(json, NULL, contents_number(&contents, writer, change->terms));
        json_close(json, ']');
    }
    json_close(json, ']');
    json_open(json, "contents", '[');
    for (guint i = 0; i < list->len; i++)
        json_literal(json, NULL, list->pdata[i]);
    json_close(json, ']');
}

/* A rank has its result from the last change to its output on. */
static void write_results(GString *json, const PsimHoldings *holdings)
{
    g_autofree PsimHoldingChange *last = g_new0(PsimHoldingChange, holdings->ranks);
    for (guint i = 0; i < holdings->changes->len; i++) {
        const PsimHoldingChange *change = &g_array_index(holdings->changes, PsimHoldingChange, i);
        if (psim_slot_is_output(holdings, change->rank, change->slot)) {
            last[change->rank].time = MAX(last[change->rank].time, change->time);
            last[change->rank].round = MAX(last[change->rank].round, change->round);
        }
    }
    json_open(json, "results", '[');
    for (int rank = 0; rank < holdings->ranks; rank++)
        if (holdings->has_result[rank])
            write_list(json, COUNTS(rank, last[rank].time, last[rank].round));
    json_close(json, ']');
}

void write_holdings(const Writer *writer)
{
    const PsimHoldings *holdings = writer->trace->holdings;
    GString *json = writer->json;
    if (writer->trace->why_no_holdings && !holdings)
        report_paragraph(writer->omissions, "The nodes show no data, as %s.",
                         writer->trace->why_no_holdings);
    if (!holdings) {
        json_literal(json, "holdings", NULL);
        return;
    }
    if (writer->run->job.workload.iterations > 1)
        report_paragraph(writer->omissions, "The data are followed through the first iteration.");
    bool has_blocks = holdings->has_origins || holdings->has_destinations;
    json_open(json, "holdings", '{');
    json_text(json, "legend", holdings_legend(holdings));
    json_bool(json, "hasValues", holdings->has_values);
    json_bool(json, "areSums", holdings->sums);
    json_bool(json, "hasOrigins", holdings->has_origins);
    json_signed(json, "places", psim_places(holdings));
    json_signed(json, "colours", has_blocks ? holdings->ranks : holdings->parts);
    g_autofree int *slots = write_slots(writer, holdings);
    write_changes(writer, holdings, slots);
    write_results(json, holdings);
    json_close(json, '}');
}
