/* What --steps prints: the stages of a sort, or the rounds of a collective. */
#include "algorithms/sort/family/family.h"
#include "report/figures/stage_table.h"
#include "report/run/runs.h"

#include <string.h>

/* ---- A sort ---- */

/* How many figures of --key-base make one digit of a radix sort; 0 if no whole number does. */
static int figures_in_digit(const PsimSort *sort)
{
    uint64_t base = psim_base_value(sort->options->key_base), power = base;
    int figures = 1;
    for (; power < sort->options->radix_base; power *= base)
        figures++;
    return power == sort->options->radix_base && sort->least >= 0 ? figures : 0;
}

/* As in 10[10]01 for the second digit; a `digit` of 0 marks none. */
static char *marked_key(const PsimSort *sort, int64_t key, int digit)
{
    int figures = figures_in_digit(sort);
    if (digit == 0 || figures == 0)
        return g_strdup(psim_spell_key(sort, key).text);
    PsimKeyText whole =
        psim_spell_key_in(psim_base_value(sort->options->key_base), (uint64_t)sort->greatest, key);
    int end = MAX((int)strlen(whole.text) - (digit - 1) * figures, 0),
        first = MAX(end - figures, 0);
    return g_strdup_printf("%.*s[%.*s]%s", first, whole.text, end - first, whole.text + first,
                           whole.text + end);
}

static StageCell keys_cell(const PsimSort *sort, const PsimSnapshot *keys, int digit)
{
    StageCell cell = {phrases_new(), .count = keys ? keys->count : 0};
    for (size_t i = 0; keys && i < keys->kept; i++)
        g_ptr_array_add(cell.words, marked_key(sort, keys->keys[i], digit));
    return cell;
}

static int digit_of(const PsimStage *stage)
{
    gint64 digit = 0;
    if (g_str_has_prefix(stage->title, "digit "))
        g_ascii_string_to_signed(stage->title + strlen("digit "), 10, 1, 64, &digit, NULL);
    return (int)digit;
}

/* As in "ranks 0–3: pivot 7" and "ranks 4–7: pivot 21". */
static void add_notes(GPtrArray *notes, const PsimStage *stage, int ranks)
{
    int present = 0;
    for (int rank = 0; rank < ranks; rank++)
        present += stage->ranks[rank].keys != NULL;
    for (int first = 0, end = 1; first < ranks; first = end++) {
        const char *note = stage->ranks[first].note;
        while (end < ranks && g_strcmp0(stage->ranks[end].note, note) == 0)
            end++;
        if (!note)
            continue;
        if (end - first == ranks || (first == 0 && present == 1))
            phrases_add(notes, "%s", note);
        else if (end - first == 1)
            phrases_add(notes, "rank %d: %s", first, note);
        else
            phrases_add(notes, "ranks %d–%d: %s", first, end - 1, note);
    }
}

/* A rank that skips a stage still has the keys of its last. In a grid, a note takes their place. */
static Figure *sort_table(const PsimStages *stages, const PsimAlgorithm *algorithm,
                          const PsimSort *sort)
{
    int ranks = stages->rank_count;
    int columns = algorithm->sort.holds_rows            ? 1
                  : algorithm->shape == PSIM_SHAPE_GRID ? ranks / psim_squarest_rows(ranks)
                                                        : ranks;
    StageTable *table = stage_table_new(ranks, columns, "key");
    g_autofree const PsimSnapshot **latest = g_new0(const PsimSnapshot *, ranks);
    for (guint i = 0; i < stages->list->len; i++) {
        const PsimStage *stage = stages->list->pdata[i];
        StageRow *row = stage_table_add(table, stage->title);
        for (int rank = 0; rank < ranks; rank++) {
            const PsimRankStage *own = &stage->ranks[rank];
            latest[rank] = own->keys ? own->keys : latest[rank];
            row->cells[rank] = keys_cell(sort, latest[rank], digit_of(stage));
            row->cells[rank].instead = stage_table_is_grid(table) ? own->note : NULL;
            if (own->details)
                phrases_add(row->notes, "rank %d %s", rank, own->details);
        }
        if (!stage_table_is_grid(table))
            add_notes(row->notes, stage, ranks);
    }
    table->is_cut_short = stages->is_cut_short;
    return &table->figure;
}

/* ---- A collective ---- */

enum { MOST_PLACES = 32, MOST_MESSAGES_LISTED = 16 };

static int by_slot(const void *a, const void *b)
{
    return GPOINTER_TO_INT(a) - GPOINTER_TO_INT(b);
}

static int by_round(const void *a, const void *b)
{
    return (*(const PsimHoldingChange *const *)a)->round -
           (*(const PsimHoldingChange *const *)b)->round;
}

/* `held` has the terms of each slot. A short row has a place for every slot, even an empty one. */
static StageCell holdings_cell(const PsimHoldings *holdings, GTree *held)
{
    GPtrArray *words = phrases_new();
    int places = psim_places(holdings);
    if (places == 0 || places > MOST_PLACES) {
        for (GTreeNode *node = g_tree_node_first(held); node; node = g_tree_node_next(node))
            g_ptr_array_add(words, terms_briefly(holdings, g_tree_node_value(node)));
        return (StageCell){words, .count = words->len};
    }
    for (int slot = 0; words->len < (guint)places; slot++) {
        const GPtrArray *terms = g_tree_lookup(held, GINT_TO_POINTER(slot));
        if (psim_slot_is_shown(holdings, slot))
            g_ptr_array_add(words, terms ? terms_briefly(holdings, terms) : g_strdup("·"));
    }
    return (StageCell){words, .count = words->len};
}

static int by_source(const void *a, const void *b)
{
    return (*(const PsimMessage *const *)a)->source - (*(const PsimMessage *const *)b)->source;
}

/* A row with the messages of a round as its notes, or NULL if there were none. */
static StageRow *add_round(StageTable *table, const PsimTrace *trace, int round)
{
    const GPtrArray *cargoes = trace->holdings->cargoes;
    const PsimMessage *all = psim_messages_find(trace->messages, 1);
    g_autoptr(GPtrArray) sent = g_ptr_array_new();
    for (guint i = 0; i < cargoes->len; i++)
        if (cargoes->pdata[i] && all[i].round == round)
            g_ptr_array_add(sent, (void *)&all[i]);
    if (sent->len == 0)
        return NULL;
    g_ptr_array_sort(sent, by_source);

    const char *phase = ((const PsimMessage *)sent->pdata[0])->phase;
    g_autofree char *title = g_strdup_printf("round %d%s%s", round, *phase ? ": " : "", phase);
    StageRow *row = stage_table_add(table, title);
    for (guint i = 0; i < sent->len && sent->len <= MOST_MESSAGES_LISTED; i++) {
        const PsimMessage *message = sent->pdata[i];
        g_autofree char *cargo = cargo_in_words(trace->holdings, cargoes->pdata[message - all]);
        if (cargo)
            phrases_add(row->notes, "%d to %d, %s", message->source, message->destination, cargo);
    }
    return row;
}

static GPtrArray *shown_changes_by_round(const PsimHoldings *holdings)
{
    GPtrArray *changes = g_ptr_array_new();
    for (guint i = 0; i < holdings->changes->len; i++) {
        PsimHoldingChange *change = &g_array_index(holdings->changes, PsimHoldingChange, i);
        if (psim_slot_is_shown(holdings, change->slot))
            g_ptr_array_add(changes, change);
    }
    g_ptr_array_sort(changes, by_round);
    return changes;
}

static void apply(const GPtrArray *held, const PsimHoldingChange *change)
{
    if (change->terms->len > 0)
        g_tree_insert(held->pdata[change->rank], GINT_TO_POINTER(change->slot), change->terms);
    else
        g_tree_remove(held->pdata[change->rank], GINT_TO_POINTER(change->slot));
}

static Figure *collective_table(const PsimTrace *trace)
{
    const PsimHoldings *holdings = trace->holdings;
    int ranks = holdings->ranks;
    const char *noun = holdings->has_values ? "number" : holdings->in_pieces ? "piece" : "block";
    StageTable *table = stage_table_new(ranks, ranks, noun);
    g_autoptr(GPtrArray) changes = shown_changes_by_round(holdings);
    g_autoptr(GPtrArray) held = g_ptr_array_new_with_free_func((GDestroyNotify)g_tree_unref);
    for (int rank = 0; rank < ranks; rank++)
        g_ptr_array_add(held, g_tree_new(by_slot));

    guint next = 0;
    for (int round = 0; next < changes->len; round++) {
        table->is_cut_short = table->rows->len == psim_most_stages(ranks);
        if (table->is_cut_short)
            break;
        while (next < changes->len && ((PsimHoldingChange *)changes->pdata[next])->round == round)
            apply(held, changes->pdata[next++]);
        StageRow *row =
            round == 0 ? stage_table_add(table, "input") : add_round(table, trace, round);
        for (int rank = 0; row && rank < ranks; rank++)
            row->cells[rank] = holdings_cell(holdings, held->pdata[rank]);
    }
    return &table->figure;
}

void report_stages(Report *report, const PsimTrace *trace, const PsimJobRun *run)
{
    report_section(report, "Stages", CARD_WIDE);
    if (trace->holdings) {
        report_paragraph(report, "after each round%s, %s",
                         run->job.workload.iterations > 1 ? " of the first iteration" : "",
                         holdings_legend(trace->holdings));
        report_add(report, (Block){.figure = collective_table(trace)});
    } else if (trace->why_no_holdings) {
        report_paragraph(report, "--steps shows no data, as %s", trace->why_no_holdings);
    } else if (trace->stages->list->len > 0) {
        PsimSortOptions options;
        PsimSort sort = psim_sort_outline(&run->job, &options);
        report_paragraph(report, "the keys of each rank after each step");
        report_add(report, (Block){.figure = sort_table(trace->stages, run->job.algorithm, &sort)});
        if (psim_sort_uses_radix(&run->job) && sort.least >= 0 && figures_in_digit(&sort) == 0)
            report_paragraph(report, "to see the digit in use, give a --radix-base that is a power "
                                     "of --key-base");
    }
}
