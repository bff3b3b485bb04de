/* For programs that make each collective call in both its forms. */
#ifndef FORMS_H
#define FORMS_H

#include "show.h"

enum { LENGTH = 8 * MOST_RANKS };

static int blocks;
static MPI_Request under_way;

/* The call, in the form whose turn it is. */
#define EITHER(blocking, nonblocking, ...)                                                         \
    (blocks ? blocking(__VA_ARGS__)                                                                \
            : (nonblocking(__VA_ARGS__, &under_way), MPI_Wait(&under_way, MPI_STATUS_IGNORE)))

/* Shows a result, and clears it for the next call. */
static inline void show_result(const char *label, int *values, int count)
{
    say_ints(values, count);
    fill(values, LENGTH, -1, 0);
    show(label);
}

/* Block i has (i + shift) % 3 elements. The blocks lie in reverse order, three elements apart. */
static inline void lay_out(int number, int shift, int *counts, int *starts)
{
    for (int i = 0; i < number; i++) {
        counts[i] = (i + shift) % 3;
        starts[i] = 3 * (number - 1 - i);
    }
}

/* Two ints with a gap after each. */
static inline MPI_Datatype with_gaps(void)
{
    MPI_Datatype two, padded;
    MPI_Type_vector(2, 1, 2, MPI_INT, &two);
    MPI_Type_create_resized(two, 0, 4 * sizeof(int), &padded);
    MPI_Type_commit(&padded);
    MPI_Type_free(&two);
    return padded;
}

/* An operator on those that does not commute: (a, b) stands for x → ax + b, modulo 1,009. */
static inline void compose(void *first, void *second, int *count, MPI_Datatype *type)
{
    (void)type;
    const int *f = first;
    int *g = second;
    for (int i = 0; i < 4 * *count; i += 4) {
        g[i + 2] = (f[i] * g[i + 2] + f[i + 2]) % 1009;
        g[i] = f[i] * g[i] % 1009;
    }
}

#endif
