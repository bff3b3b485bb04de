/* A library that knows nothing of MPI, and has a variable. */
#include "count.h"

#include <stdio.h>

static volatile long total;

long count_up(long steps)
{
    if (steps < 0)
        fputs("cannot count down\n", stderr);
    while (steps-- > 0)
        total = total + 1;
    return total;
}
