/* The files that every message passes through, compiled as one. Inlining across them saves a
 * quarter of a message's instructions, without the slow links of link-time optimisation. */

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "sim/containers/event_queue.c"
#include "sim/containers/heap.c"
#include "sim/coroutine/coroutine.c"
#include "sim/matching.c"
#include "sim/memory.c"
#include "sim/messaging.c"
#include "sim/network.c"
#include "sim/pipelined.c"
#include "sim/rounds.c"
/* NOLINTEND(bugprone-suspicious-include) */
