/* The files that every message passes through, compiled as one so that they can be inlined. */

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "mpi/calls/point_to_point.c"
#include "mpi/calls/replay.c"
#include "mpi/calls/request.c"
#include "mpi/rank/call.c"
#include "mpi/rank/rank.c"
#include "mpi/rank/turns.c"
#include "mpi/types/buffer.c"
/* NOLINTEND(bugprone-suspicious-include) */
