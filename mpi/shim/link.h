/* What psim and the shim in a program know of each other. The program imports no symbol for this,
 * so any linker can link it: psim finds the shim in the file, and writes its own address there. */
#ifndef PSIM_MPI_SHIM_LINK_H
#define PSIM_MPI_SHIM_LINK_H

#include "mpi/shim/shim.h"

#include <mpi.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int PsimMain(int argc, char **argv, char **environment);
typedef void PsimDestructor(void *object);

/* NOLINTBEGIN(bugprone-macro-parentheses): these are declarators */
typedef struct {
    /* Blocks count only on the stack of the running rank, and so not in its threads. */
    uintptr_t stack_bottom, stack_size;
    int64_t *blocks_left;
    const char *caller; /* the return address of the latest MPI call */

    int (*checkpoint)(void); /* returns 0 */
    int (*exec_list)(char kind, const char *file, const char *first, va_list rest);

    /* For C++. The first is false in any thread but a rank's first. */
    int (*at_end_of_rank)(PsimDestructor *destroy, void *object);
    uint32_t (*entropy)(void);
    void (*uncaught)(const char *type, const char *what);

#define PSIM_MPI(type, name, parameters, arguments) type(*mpi_##name) parameters;
#include <mpi_table.h>
#undef PSIM_MPI

#define PSIM_HOST_FUNCTION(type, name, parameters, arguments) type(*libc_##name) parameters;
#define PSIM_HOST_PROCEDURE(name, parameters, arguments) void(*libc_##name) parameters;
    PSIM_REPLACED(PSIM_HOST_FUNCTION, PSIM_HOST_PROCEDURE)
} PsimHost;
/* NOLINTEND(bugprone-macro-parentheses) */

#define PSIM_SHIM_MARK "psim's shim, for headers "

typedef struct {
    char mark[40];  /* PSIM_SHIM_MARK and the checksum of the headers */
    PsimHost *host; /* NULL in a program that was started by itself */
    PsimMain *main; /* for an ELF executable, in which dlsym cannot find it */
    void (*start_cxx)(void);
} PsimShim;

/* The rest is in the program. */
#ifdef __ELF__
__attribute__((visibility("hidden")))
#endif
extern PsimShim psim_shim;

/* Makes the standard streams of C++, before any constructor runs. */
__attribute__((visibility("hidden"))) void psim_start_cxx(void);

#ifdef __cplusplus
}
#endif

#endif
