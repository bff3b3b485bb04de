/* Sends and receives as the engine keeps them, and the queues in which they wait for a match. */
#ifndef PSIM_SIM_REQUEST_H
#define PSIM_SIM_REQUEST_H

#include "sim/containers/ticket_queue.h"
#include "sim/psim.h"

#include <glib.h>

/* What matching looks at. `source` is a rank of the whole run. */
typedef struct {
    int context, source, tag;
} Envelope;

/* A receive, or the first part of a message. Once a receive is matched, `site`, `bytes`,
 * `envelope`, `sender` and `type` describe the message that it took. */
struct PsimRequest {
    PsimRequest *next, *previous; /* in a RequestQueue */
    struct IndexEntry *entry;     /* NULL unless that has an index */
    const char *site;
    void *data;
    size_t bytes;
    Envelope envelope;
    int destination;
    int sender; /* the source's rank in the group through which it sent */
    uint32_t type;
    uint8_t mode;    /* a PsimSendMode or a PsimReceiveMode */
    uint8_t holders; /* its process, and each part of the engine until it is done with it */
    union {
        bool matched;  /* of a receive */
        bool overtook; /* of an eager message: it has arrived, but an earlier one has not */
    };
    bool is_message, complete, awaited, cancelled, watched;
};

/* What only an observer needs to know of a message. */
typedef struct {
    uint64_t id;
    const char *phase;
    PsimTime ready, taken;
} MessageNotes;

typedef struct {
    PsimRequest request;
    PsimTicket place; /* in an outbox */
    union {
        PsimRequest *receive;            /* what a synchronous message matched */
        char short_copy[sizeof(double)]; /* spares a short eager message an allocation */
        struct PsimActive *active;
    };
    MessageNotes notes[]; /* one, if the run is observed */
} Message;

/* The mode of an active message. */
enum { ACTIVE = PSIM_STANDARD + 1 };

static inline Message *as_message(PsimRequest *request)
{
    return (Message *)request;
}

static inline bool is_eager(const Message *message)
{
    return message->request.mode != PSIM_SYNCHRONOUS;
}

/* A buffered send is complete from the start, so only psim_await_buffered waits for one. */
static inline bool awaits_match(const PsimRequest *send)
{
    return send->mode == PSIM_BUFFERED && send->awaited;
}

/* Requests in order of joining: a circular list, which is indexed once searches grow long. */
typedef struct {
    PsimRequest *first;
} RequestQueue;

/* The first is for patterns. No receive has either of the others. */
enum { ANY_CONTEXT = -1, SIGNAL_CONTEXT = G_MAXINT, ACTIVE_CONTEXT = G_MAXINT - 1 };

/* Envelopes go by pointer: loading one whole, just after its fields were stored, stalls. */
static inline bool envelope_fits(const Envelope *pattern, const Envelope *envelope)
{
    return (pattern->source == envelope->source || pattern->source == PSIM_ANY) &&
           (pattern->tag == envelope->tag || pattern->tag == PSIM_ANY) &&
           (pattern->context == envelope->context || pattern->context == ANY_CONTEXT);
}

void psim_request_index_add(const RequestQueue *queue, PsimRequest *request);
void psim_request_index_remove(const RequestQueue *queue, PsimRequest *request);
void psim_request_index_free(RequestQueue *queue);
PsimRequest *psim_search_messages(RequestQueue *messages, Envelope pattern);
PsimRequest *psim_search_receives(RequestQueue *receives, Envelope envelope);

static inline PsimRequest *queue_after(const RequestQueue *queue, const PsimRequest *request)
{
    return request->next == queue->first ? NULL : request->next;
}

static inline void queue_append(RequestQueue *queue, PsimRequest *request)
{
    PsimRequest *first = queue->first;
    request->entry = NULL;
    if (!first) {
        queue->first = request->next = request->previous = request;
        return;
    }
    request->next = first;
    request->previous = first->previous;
    first->previous->next = request;
    first->previous = request;
    if (G_UNLIKELY(first->entry))
        psim_request_index_add(queue, request);
}

static inline void queue_remove(RequestQueue *queue, PsimRequest *request)
{
    if (G_LIKELY(request->next == request)) {
        queue->first = NULL;
    } else {
        if (queue->first == request)
            queue->first = request->next;
        request->previous->next = request->next;
        request->next->previous = request->previous;
    }
    if (G_UNLIKELY(request->entry))
        psim_request_index_remove(queue, request);
}

/* The earliest message that fits a pattern, or NULL. */
static inline Message *find_message(RequestQueue *messages, const Envelope *pattern)
{
    if (!messages->first || envelope_fits(pattern, &messages->first->envelope))
        return as_message(messages->first);
    return as_message(psim_search_messages(messages, *pattern));
}

/* The earliest receive whose pattern an envelope fits, or NULL. */
static inline PsimRequest *find_receive(RequestQueue *receives, const Envelope *envelope)
{
    if (!receives->first || envelope_fits(&receives->first->envelope, envelope))
        return receives->first;
    return psim_search_receives(receives, *envelope);
}

#endif
