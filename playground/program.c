/* mpi/program.h and checks in a browser, which cannot load a program. */
#include "playground/playground.h"

#include "mpi/journal.h"
#include "mpi/program.h"
#include "study/check/check.h"

#include <stdio.h>
#include <unistd.h>

const PsimFamily psim_program_family = {.name = "program"};

PsimProgram *psim_program_open(G_GNUC_UNUSED const char *path, G_GNUC_UNUSED const char *name,
                               G_GNUC_UNUSED bool repeats, GError **error)
{
    g_set_error_literal(error, PSIM_ERROR, PSIM_ERROR_INPUT, NO_PROGRAMS_HERE);
    return NULL;
}

void psim_program_free(G_GNUC_UNUSED PsimProgram *program)
{
}

const PsimAlgorithm *const *psim_program_algorithms(G_GNUC_UNUSED const PsimProgram *program)
{
    return NULL;
}

void psim_program_use_full_name(G_GNUC_UNUSED PsimProgram *program)
{
}

const char *const psim_mpi_functions[] = {NULL};

bool psim_check_run(G_GNUC_UNUSED const PsimCheck *check, GError **error)
{
    return psim_refuse(error, PSIM_ERROR_INPUT, NO_PROGRAMS_HERE);
}

void psim_exit_at_once(int status, const char *message)
{
    fprintf(stderr, "psim: %s\n", message);
    _exit(status);
}
