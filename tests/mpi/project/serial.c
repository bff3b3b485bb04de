/* A program of the same project that uses no MPI. */
#include "count.h"

#include <stdio.h>

int main(void)
{
    return printf("%ld\n", count_up(3)) < 0;
}
