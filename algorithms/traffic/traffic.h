/* The family of plain traffic: messages that show what α and β mean. */
#ifndef PSIM_ALGORITHMS_TRAFFIC_TRAFFIC_H
#define PSIM_ALGORITHMS_TRAFFIC_TRAFFIC_H

#include "algorithms/algorithm.h"

G_BEGIN_DECLS

struct PsimTraffic {
    PsimVector out; /* this rank's own bytes */
    PsimVector in;  /* where what it is sent must end up */
    int root, peer;
    size_t pieces;
    int source, destination; /* of this rank, under --pattern */
};

/* Only the root and its peer take part in the first two; on one node, the root is its own peer. */
extern const PsimFamily psim_one_way_family, psim_round_trip_family, psim_permutation_family;
extern const PsimFamily psim_pattern_family;

#define PSIM_PATTERNS                                                                              \
    "shift, shift:K, transpose, bit-reversal, shuffle, complement, random, or each rank's "        \
    "destination"

/* Whom each rank sends to under the job's pattern; to be freed. NULL if it does not fit the job. */
int *psim_pattern_destinations(const PsimJob *job, GError **error);

G_END_DECLS

#endif
