/* Watching a run as it happens. An observer changes no simulated time. */
#ifndef PSIM_SIM_OBSERVER_H
#define PSIM_SIM_OBSERVER_H

#include "sim/machine.h"
#include "sim/psim.h"

typedef enum {
    PSIM_STEP_TRANSFER,
    PSIM_STEP_COMPUTE,
    PSIM_STEP_LINK, /* a copy to or from an accelerator */
    PSIM_STEP_IDLE,

    /* Only with pipelined switching. */
    PSIM_STEP_OVERHEAD, /* a process's own part in sending or receiving */
    PSIM_STEP_BOOKING,  /* a message holds a resource */
} PsimStepKind;

/* What a pipelined message books, in this order. Within a node, it books the memory in place of
 * cards and channels. */
typedef enum {
    PSIM_SEND_PORT,
    PSIM_CARD_OUT,
    PSIM_CHANNEL,
    PSIM_CARD_IN,
    PSIM_MEMORY,
    PSIM_RECEIVE_PORT,
    PSIM_RESOURCE_KINDS,
} PsimResourceKind;

/* Something that takes time. Steps are reported as they start, and so in order of `start`. With
 * pipelined switching, though, a booking is reported when it is made, which is at `taken`. So is
 * the transfer, which is then the flight from the last booking to the arrival. */
typedef struct {
    PsimStepKind kind;
    uint64_t id;    /* 1, 2, 3, ... */
    uint64_t cause; /* the step that it waited for last, which ends as it starts; or 0 */
    PsimTime start, end;
    int rank; /* who computes, or who sent the message */
    int node; /* where that happens, or where this transfer starts */
    const char *phase;
    uint64_t bytes; /* of the message, or through memory */
    uint64_t ops;
    bool on_accelerator; /* it computes there, and not on the node */

    /* Transfers and bookings only. A stored and forwarded message makes one for each hop. */
    uint64_t message; /* 1, 2, 3, ... in order of posting */
    int destination;  /* the rank that the message is for */
    int to;           /* the node where this transfer ends */
    int hops;
    int tag;
    const char *site;
    PsimTime latency; /* the part of its duration that is not β·n */
    PsimTime ready;   /* from here it waited for the send port, ... */
    PsimTime taken;   /* ... and from here for the receive port and the channels */

    PsimLevel level; /* of the link that a transfer, a booking or an overhead is for */

    /* Bookings only. A channel's `node` and `to` are the vertices at its ends. */
    PsimResourceKind resource;
    int64_t lane; /* of a channel; or which of its node's cards it is */

    uint64_t misses; /* of a computation that only waits for memory */

    bool in_background; /* a non-blocking collective spends this time, and not the rank itself */
    bool is_one_sided;  /* no receive takes the message */
} PsimStep;

/* Any function may be NULL. They may be called on a process's small stack. */
typedef struct {
    void (*step)(void *data, const PsimStep *step);
    /* From psim_show_keys; the keys and the label last only for the call. */
    void (*keys)(void *data, int rank, PsimTime now, PsimVector keys, const char *label);
    void (*finish)(void *data, int rank, PsimTime now);
    void *data;

    /* From psim_keys_changed. */
    void (*keys_changed)(void *data, int rank, PsimTime now, PsimVector keys);

    /* A rank posts a send or a receive, and a receive is complete. Messages are numbered as in a
     * step. The contents last only for the call, and may have no data. */
    void (*send)(void *data, uint64_t message, int rank, int destination, PsimVector contents);
    void (*receive)(void *data, int rank);
    void (*deliver)(void *data, uint64_t message, PsimTime now);

    /* From psim_explain_step. */
    void (*explain)(void *data, int rank, const char *text);
} PsimObserver;

#endif
