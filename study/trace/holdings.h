/* Following the data of a collective, without any help from its algorithm.
 *
 * The algorithm runs a second time, on short vectors whose elements are labels. A label names an
 * element of the input or a sum of them, and the operator of that run makes a new label from two.
 * The labels in each message say what the same message of the real run carried, and from that
 * follows what each rank holds. */
#ifndef PSIM_STUDY_TRACE_HOLDINGS_H
#define PSIM_STUDY_TRACE_HOLDINGS_H

#include "study/run.h"
#include "study/trace/messages.h"

enum { PSIM_MOST_RANKS_FOLLOWED = 1024, PSIM_MOST_LABELS_FOLLOWED = 50000 };

/* ---- holdings.c: what the ranks hold ---- */

/* The ranks' outputs, one after another if they differ in which blocks they have, are a row of
 * *slots*. Each element of the input belongs in one slot, where it may be added to others. */
typedef struct {
    int slot;
    int64_t value;
    uint64_t ranks[]; /* a bit for each rank whose input went into it */
} PsimLabel;

/* From here on a rank holds this for a slot. */
typedef struct {
    int rank, slot;
    PsimTime time;
    int round;
    GPtrArray
        *terms; /* PsimLabels that it has yet to add up, usually one; none once it is sent on */
} PsimHoldingChange;

typedef struct {
    int ranks, root;
    bool has_destinations; /* the input has a block for each rank */
    bool has_origins;      /* the output has a block from each rank */
    bool is_for_root;      /* no other rank has an output */
    bool sums, is_scan;
    bool has_values; /* the user's; others mean nothing */
    bool in_pieces;  /* of a pipeline */

    int elements; /* of a vector or a block */
    int *part_of; /* each element; no message parts two elements of the same part */
    int parts;

    GPtrArray *labels;
    GArray *changes;    /* of PsimHoldingChange; those of one rank and slot are in order */
    GPtrArray *cargoes; /* for each message of the run, its PsimLabels or NULL */
    bool *has_result;   /* each rank: it ended with the output that it should have */

    GHashTable *latest; /* the index in `changes`, by rank and slot */
} PsimHoldings;

/* Nobody holds anything yet. */
PsimHoldings *psim_holdings_new(const PsimJob *job, int elements, guint messages);
void psim_holdings_free(PsimHoldings *holdings);

static inline bool psim_label_has(const PsimLabel *label, int rank)
{
    return label->ranks[rank / 64] >> rank % 64 & 1;
}

/* A slot as the rank that its block is for, the rank that it is from, and an element of that
 * block. A rank is 0 where blocks do not differ in that. */
typedef struct {
    int destination, origin, element;
} PsimSlot;

PsimSlot psim_slot(const PsimHoldings *holdings, int slot);
int psim_slot_count(const PsimHoldings *holdings);

/* The slots of a rank's output; there may be none. */
typedef struct {
    int first, count;
} PsimSlots;

PsimSlots psim_output_slots(const PsimHoldings *holdings, int rank);
bool psim_slot_is_output(const PsimHoldings *holdings, int rank, int slot);

/* Without values, the first element of each part stands for all of it. */
bool psim_slot_is_shown(const PsimHoldings *holdings, int slot);

/* The slots that are shown, if a picture of a rank can keep a place for each. It cannot in an
 * all-to-all, where there are p² and this is 0. */
int psim_places(const PsimHoldings *holdings);

bool psim_labels_have_same_ranks(const PsimHoldings *holdings, const PsimLabel *a,
                                 const PsimLabel *b);

/* These make a label, which the holdings own, and have the rank hold it. A sum is NULL unless its
 * terms belong in one slot. */
const PsimLabel *psim_holdings_input(PsimHoldings *holdings, int rank, int index, int64_t value);
const PsimLabel *psim_holdings_sum(PsimHoldings *holdings, int rank, const PsimLabel *left,
                                   const PsimLabel *right);

/* A rank keeps a copy of what it sends only if that is part of its output. */
void psim_holdings_send(PsimHoldings *holdings, const PsimMessage *message, const GPtrArray *cargo);
void psim_holdings_deliver(PsimHoldings *holdings, const PsimMessage *message,
                           const GPtrArray *cargo);

/* What a slot of the rank's output really ended with; NULL if that is no label. */
void psim_holdings_output(PsimHoldings *holdings, int rank, int slot, const PsimLabel *label,
                          PsimTime time, int round);

/* Cuts the vectors into parts, once all cargoes are known. */
void psim_holdings_find_parts(PsimHoldings *holdings);

/* ---- labelled_run.c ---- */

/* For the first iteration of a collective. If it cannot be followed, this returns NULL and gives
 * the reason as a clause. */
PsimHoldings *psim_follow_data(const PsimJobRun *run, const PsimMessages *messages,
                               const char **why_not);

#endif
