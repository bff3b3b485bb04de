/* The first messages of a run, each with the round that it belongs to.
 *
 * Rounds are those of a textbook's drawing, whatever the routes and the sizes do to the times: a
 * rank sends at most one message in a round and receives at most one, and a message comes in the
 * round after all that its two ranks had done when they posted it. Only the sender posts a
 * one-sided message. */
#ifndef PSIM_STUDY_TRACE_MESSAGES_H
#define PSIM_STUDY_TRACE_MESSAGES_H

#include "sim/observer.h"

#include <glib.h>

enum { PSIM_MESSAGES_KEPT = 50000 };

typedef struct {
    int source, destination;
    uint64_t bytes;
    bool has_started;
    int round;           /* from 1; until it has started, the last one of its sender */
    PsimTime start, end; /* of its first and its last transfer */
    const char *phase;
} PsimMessage;

/* The latest rounds of a rank. */
typedef struct {
    int sent, received; /* through each of its ports */
    int done;           /* of the sends that have started and the receives that are complete */
    int ready;          /* what `done` was when it last posted a receive */
} PsimRankRounds;

typedef struct {
    GArray *list; /* of PsimMessage: number i has the id i + 1 */
    PsimRankRounds *ranks;
} PsimMessages;

PsimMessages *psim_messages_new(int ranks);
void psim_messages_free(PsimMessages *messages);

/* NULL if it was not kept. */
PsimMessage *psim_messages_find(const PsimMessages *messages, uint64_t id);

/* What an observer is told. The phase must outlive the messages. */
void psim_messages_send(PsimMessages *messages, int rank, int destination, uint64_t bytes);
void psim_messages_receive(PsimMessages *messages, int rank);
void psim_messages_transfer(PsimMessages *messages, const PsimStep *step, const char *phase);
void psim_messages_deliver(PsimMessages *messages, uint64_t id, PsimTime now);

#endif
