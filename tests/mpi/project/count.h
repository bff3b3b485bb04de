#ifndef COUNT_H
#define COUNT_H

#ifdef __cplusplus
extern "C" {
#endif

/* Adds to a running total, one step at a time, and returns the total. */
long count_up(long steps);

#ifdef __cplusplus
}
#endif

#endif
