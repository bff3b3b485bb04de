/* Running the programs in tests/mpi/programs. */
#ifndef PSIM_TESTS_MPI_PROGRAMS_H
#define PSIM_TESTS_MPI_PROGRAMS_H

#include "tests/support/command.h"

/* Builds ./NAME from NAME.c. */
void build_mpi_program(const char *name);

/* Builds it, and runs it on 6 ranks of several machines. The last output stays in "got". */
void assert_output_is_expected(const char *name);

typedef struct {
    const char *mistake, *settings;
    int status;
    const char *message; /* for pattern_with_lines */
} Mistake;

/* Builds a program, and runs it on 4 ranks with each mistake as its argument. */
void assert_mistakes(const char *name, const Mistake *mistakes, size_t count);

#endif
