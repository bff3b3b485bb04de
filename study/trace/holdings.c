#include "study/trace/holdings.h"

#include "algorithms/collective/trial.h"

static void clear_change(void *change)
{
    g_ptr_array_unref(((PsimHoldingChange *)change)->terms);
}

static void free_cargo(void *cargo)
{
    if (cargo)
        g_ptr_array_unref(cargo);
}

PsimHoldings *psim_holdings_new(const PsimJob *job, int elements, guint messages)
{
    const PsimFamily *family = job->algorithm->family;
    PsimHoldings *holdings = g_new(PsimHoldings, 1);
    *holdings = (PsimHoldings){
        .ranks = psim_ranks(job),
        .root = family->has_root ? job->workload.root : 0,
        .has_destinations = family->contract->in & PSIM_HOLDS_BLOCKS,
        .has_origins = family->contract->out & PSIM_HOLDS_BLOCKS,
        .is_for_root = family->contract->out & PSIM_AT_ROOT_ONLY,
        .sums = family->reduces,
        .is_scan = family == &psim_scan_family,
        .has_values = psim_has_values(job),
        .in_pieces = job->algorithm->default_pieces,
        .elements = elements,
        .part_of = g_new0(int, elements),
        .labels = g_ptr_array_new_with_free_func(g_free),
        .changes = g_array_new(false, false, sizeof(PsimHoldingChange)),
        .cargoes = g_ptr_array_new_with_free_func(free_cargo),
        .has_result = g_new0(bool, psim_ranks(job)),
        .latest = g_hash_table_new(NULL, NULL),
    };
    g_array_set_clear_func(holdings->changes, clear_change);
    g_ptr_array_set_size(holdings->cargoes, (int)messages);
    return holdings;
}

void psim_holdings_free(PsimHoldings *holdings)
{
    g_hash_table_unref(holdings->latest);
    g_ptr_array_unref(holdings->cargoes);
    g_array_unref(holdings->changes);
    g_ptr_array_unref(holdings->labels);
    g_free(holdings->has_result);
    g_free(holdings->part_of);
    g_free(holdings);
}

/* ---- Slots ---- */

static int origins(const PsimHoldings *holdings)
{
    return holdings->has_origins ? holdings->ranks : 1;
}

PsimSlot psim_slot(const PsimHoldings *holdings, int slot)
{
    int block = slot / holdings->elements;
    return (PsimSlot){block / origins(holdings), block % origins(holdings),
                      slot % holdings->elements};
}

int psim_slot_count(const PsimHoldings *holdings)
{
    return (holdings->has_destinations ? holdings->ranks : 1) * origins(holdings) *
           holdings->elements;
}

PsimSlots psim_output_slots(const PsimHoldings *holdings, int rank)
{
    int count = origins(holdings) * holdings->elements;
    return (PsimSlots){holdings->has_destinations ? rank * count : 0,
                       holdings->is_for_root && rank != holdings->root ? 0 : count};
}

bool psim_slot_is_output(const PsimHoldings *holdings, int rank, int slot)
{
    PsimSlots output = psim_output_slots(holdings, rank);
    return slot >= output.first && slot < output.first + output.count;
}

bool psim_slot_is_shown(const PsimHoldings *holdings, int slot)
{
    int element = slot % holdings->elements;
    return holdings->has_values || element == 0 ||
           holdings->part_of[element] != holdings->part_of[element - 1];
}

int psim_places(const PsimHoldings *holdings)
{
    if (holdings->has_origins && holdings->has_destinations)
        return 0;
    int blocks = psim_slot_count(holdings) / holdings->elements;
    return blocks * (holdings->has_values ? holdings->elements : holdings->parts);
}

/* A part starts wherever a stretch of slots in some message starts, and after its end. */
void psim_holdings_find_parts(PsimHoldings *holdings)
{
    int elements = holdings->elements;
    g_autofree bool *starts_part = g_new0(bool, elements);
    for (guint i = 0; i < holdings->cargoes->len; i++) {
        const GPtrArray *cargo = holdings->cargoes->pdata[i];
        PsimLabel *const *labels = cargo ? (PsimLabel *const *)cargo->pdata : NULL;
        for (guint k = 0; cargo && k < cargo->len; k++) {
            if (k == 0 || labels[k - 1]->slot != labels[k]->slot - 1)
                starts_part[labels[k]->slot % elements] = true;
            if (k + 1 == cargo->len || labels[k + 1]->slot != labels[k]->slot + 1)
                starts_part[(labels[k]->slot + 1) % elements] = true;
        }
    }
    for (int element = 1; element < elements; element++)
        holdings->part_of[element] = holdings->part_of[element - 1] + starts_part[element];
    holdings->parts = holdings->part_of[elements - 1] + 1;
}

/* ---- Labels ---- */

static int words_of_ranks(const PsimHoldings *holdings)
{
    return (holdings->ranks + 63) / 64;
}

static PsimLabel *new_label(PsimHoldings *holdings, int slot, int64_t value)
{
    PsimLabel *label =
        g_malloc0(sizeof(PsimLabel) + (size_t)words_of_ranks(holdings) * sizeof(uint64_t));
    label->slot = slot;
    label->value = value;
    g_ptr_array_add(holdings->labels, label);
    return label;
}

typedef enum { APART, WITHIN, ACROSS } Overlap;

/* How the ranks of one label lie to those of another. */
static Overlap overlap(const PsimHoldings *holdings, const PsimLabel *label, const PsimLabel *other)
{
    uint64_t shared = 0, own = 0;
    for (int i = 0; i < words_of_ranks(holdings); i++) {
        shared |= label->ranks[i] & other->ranks[i];
        own |= label->ranks[i] & ~other->ranks[i];
    }
    return !shared ? APART : !own ? WITHIN : ACROSS;
}

bool psim_labels_have_same_ranks(const PsimHoldings *holdings, const PsimLabel *a,
                                 const PsimLabel *b)
{
    return overlap(holdings, a, b) == WITHIN && overlap(holdings, b, a) == WITHIN;
}

/* A scan passes on totals that are no part of a rank's own prefix. */
static bool is_beyond_prefix(const PsimHoldings *holdings, int rank, const PsimLabel *label)
{
    for (int later = rank + 1; holdings->is_scan && later < holdings->ranks; later++)
        if (psim_label_has(label, later))
            return true;
    return false;
}

/* ---- Changes ---- */

static void *key_of(const PsimHoldings *holdings, int rank, int slot)
{
    return GINT_TO_POINTER(slot * holdings->ranks + rank);
}

/* NULL if the rank has never held anything for the slot. */
static PsimHoldingChange *latest(const PsimHoldings *holdings, int rank, int slot)
{
    void *index;
    if (!g_hash_table_lookup_extended(holdings->latest, key_of(holdings, rank, slot), NULL, &index))
        return NULL;
    return &g_array_index(holdings->changes, PsimHoldingChange, GPOINTER_TO_UINT(index));
}

/* The change takes effect no earlier than the one before, and replaces that unless it is later. So
 * with a time and a round of 0, a sum is shown from when its last term arrived. */
static void record(PsimHoldings *holdings, PsimHoldingChange change)
{
    PsimHoldingChange *before = latest(holdings, change.rank, change.slot);
    change.time = MAX(change.time, before ? before->time : 0);
    change.round = MAX(change.round, before ? before->round : 0);
    if (before && before->time == change.time && before->round == change.round) {
        clear_change(before);
        *before = change;
        return;
    }
    g_hash_table_insert(holdings->latest, key_of(holdings, change.rank, change.slot),
                        GUINT_TO_POINTER(holdings->changes->len));
    g_array_append_val(holdings->changes, change);
}

/* The rank's terms in the label's slot that are not within it; NULL if one of them overlaps it. */
static GPtrArray *terms_beside(const PsimHoldings *holdings, int rank, const PsimLabel *label)
{
    const PsimHoldingChange *held = latest(holdings, rank, label->slot);
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    for (guint i = 0; held && i < held->terms->len; i++) {
        Overlap how = overlap(holdings, held->terms->pdata[i], label);
        if (how == ACROSS)
            return NULL;
        if (how == APART)
            g_ptr_array_add(terms, held->terms->pdata[i]);
    }
    return g_steal_pointer(&terms);
}

static void gain(PsimHoldings *holdings, int rank, const PsimLabel *label, PsimTime time, int round)
{
    GPtrArray *terms =
        is_beyond_prefix(holdings, rank, label) ? NULL : terms_beside(holdings, rank, label);
    if (!terms)
        return;
    g_ptr_array_add(terms, (void *)label);
    record(holdings, (PsimHoldingChange){rank, label->slot, time, round, terms});
}

const PsimLabel *psim_holdings_input(PsimHoldings *holdings, int rank, int index, int64_t value)
{
    int destination = index / holdings->elements, origin = holdings->has_origins ? rank : 0;
    int block = destination * origins(holdings) + origin;
    PsimLabel *label =
        new_label(holdings, block * holdings->elements + index % holdings->elements, value);
    label->ranks[rank / 64] = UINT64_C(1) << rank % 64;
    gain(holdings, rank, label, 0, 0);
    return label;
}

const PsimLabel *psim_holdings_sum(PsimHoldings *holdings, int rank, const PsimLabel *left,
                                   const PsimLabel *right)
{
    if (!left || !right || left->slot != right->slot)
        return NULL;
    PsimLabel *sum =
        new_label(holdings, left->slot, (int64_t)((uint64_t)left->value + (uint64_t)right->value));
    for (int i = 0; i < words_of_ranks(holdings); i++)
        sum->ranks[i] = left->ranks[i] | right->ranks[i];
    gain(holdings, rank, sum, 0, 0);
    return sum;
}

void psim_holdings_send(PsimHoldings *holdings, const PsimMessage *message, const GPtrArray *cargo)
{
    for (guint i = 0; i < cargo->len; i++) {
        const PsimLabel *label = cargo->pdata[i];
        int rank = message->source;
        GPtrArray *rest = psim_slot_is_output(holdings, rank, label->slot)
                              ? NULL
                              : terms_beside(holdings, rank, label);
        if (rest)
            record(holdings,
                   (PsimHoldingChange){rank, label->slot, message->start, message->round, rest});
    }
}

void psim_holdings_deliver(PsimHoldings *holdings, const PsimMessage *message,
                           const GPtrArray *cargo)
{
    for (guint i = 0; i < cargo->len; i++)
        gain(holdings, message->destination, cargo->pdata[i], message->end, message->round);
}

void psim_holdings_output(PsimHoldings *holdings, int rank, int slot, const PsimLabel *label,
                          PsimTime time, int round)
{
    const PsimHoldingChange *held = latest(holdings, rank, slot);
    const PsimLabel *only = held && held->terms->len == 1 ? held->terms->pdata[0] : NULL;
    if (only && label && only->slot == label->slot && only->value == label->value)
        return;
    GPtrArray *terms = g_ptr_array_new();
    if (label)
        g_ptr_array_add(terms, (void *)label);
    record(holdings, (PsimHoldingChange){rank, slot, time, round, terms});
}
