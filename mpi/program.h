/* A file built by psimcc, as the algorithms that it holds. An MPI program is one algorithm of a
 * family of its own, so whatever runs or reports on algorithms works on it. */
#ifndef PSIM_MPI_PROGRAM_H
#define PSIM_MPI_PROGRAM_H

#include "algorithms/algorithm.h"

typedef struct PsimProgram PsimProgram;

extern const PsimFamily psim_program_family;

/* Before standard input is lost, for a process whose children open programs that repeat. */
void psim_programs_keep_input(void);

/* `name` is what messages call the file. If it `repeats`, all of its runs read the same standard
 * input, even in different processes. NULL on an error. */
PsimProgram *psim_program_open(const char *path, const char *name, bool repeats, GError **error);

/* Its code stays loaded, since outcomes point to its text. */
void psim_program_free(PsimProgram *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PsimProgram, psim_program_free)

/* Ends with NULL. */
const PsimAlgorithm *const *psim_program_algorithms(const PsimProgram *program);

/* An MPI program is called by the last part of its name, until another has the same. */
void psim_program_use_full_name(PsimProgram *program);

/* The source line of the first of some sites that has one, or NULL. Sites of 0 are passed over. */
const char *psim_program_line(PsimProgram *program, const uint32_t *sites, size_t count);

/* The source line that a message about one of its runs in this process names first, or NULL. */
const char *psim_program_line_in(const PsimProgram *program, const char *message);

static inline bool psim_is_program(const PsimJob *job)
{
    return job->algorithm && job->algorithm->family == &psim_program_family;
}

/* ---- For when a run cannot be unwound, and its process must end at once ---- */

/* Writes what the running program has printed so far. */
void psim_program_flush(void);

/* Why it ended. The status is 0 until there is a reason. */
typedef struct {
    int status;
    char message[512];
    struct Image *image; /* whose sites the message has yet to name, or NULL */
} PsimLastWords;

/* Their message as it is to be shown, and freed; for the supervisor. */
char *psim_read_last_words(const PsimLastWords *words);

/* Names a place for this process's last words, in memory that its supervisor shares. Without one,
 * they go to standard error. */
void psim_leave_last_words_in(PsimLastWords *words);

/* Flushes, leaves the message and exits. A signal handler may call it. */
_Noreturn void psim_exit_at_once(int status, const char *message);

#endif
