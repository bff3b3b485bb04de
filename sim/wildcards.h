/* For a library that decides itself which message each receive from any rank takes.
 *
 * Such a receive is *held*: it takes nothing until the decider accepts one of its offers. The
 * decider is called at a standstill, when nothing else can happen, so every message that could be
 * there is. Libraries' own tags are never held. Ranks are those of the whole run, and each function
 * is about the process of the group that it is given. */
#ifndef PSIM_SIM_WILDCARDS_H
#define PSIM_SIM_WILDCARDS_H

#include "sim/psim.h"

/* It gets psim_run_argument, and returns false if there was nothing to decide. */
typedef bool PsimDecider(void *run_argument);

/* Before any message is sent. */
void psim_hold_wildcards(const PsimGroup *group, PsimDecider *decider);

/* A held receive, or what a probe looks for. */
typedef struct {
    PsimRequest *receive; /* NULL for a probe */
    int context, tag;
    const char *site;
} PsimWildcard;

/* Moves on to the next held receive that may have an offer, starting from one that is all zeros. */
bool psim_next_wildcard(const PsimGroup *group, PsimWildcard *wildcard);

/* Whether the source's first message that fits is there, and no earlier receive could take it. */
bool psim_has_offer(const PsimGroup *group, const PsimWildcard *wildcard, int source);

/* For the decider. */
void psim_accept_offer(const PsimGroup *group, const PsimWildcard *wildcard, int source);

/* After a held receive is cancelled, since later ones may have waited behind it. */
void psim_match_behind_wildcards(const PsimGroup *group);

/* The first waits until the decider calls the second. */
void psim_await_decision(const PsimGroup *group);
void psim_end_wait(const PsimGroup *group);

#endif
