/* Standard error and signals: notes, progress, Ctrl-C and running out of memory. */
#ifndef PSIM_CLI_OUTPUT_CONSOLE_H
#define PSIM_CLI_OUTPUT_CONSOLE_H

#include "report/format/text.h"
#include "sim/simulation.h"
#include "study/batch.h"

/* Once, at the start. After it a failed write is an error and not a signal, and GLib's running
 * out of memory ends psim with a message and the status of a limit. */
void console_init(void);

G_GNUC_PRINTF(1, 2) void console_note(const char *format, ...);

/* The exit status for an error; the second also prints it. */
int console_status(const GError *error);
int console_fail(const GError *error);

/* Once, at the end. It may exit at once, or return the status. */
int console_finish(int status);

/* The line of progress shows only on a terminal, once psim has run for a second. */
void console_progress_clear(void);

/* Sets an error once the user has pressed Ctrl-C. If psim has not ended a moment later, or at a
 * second Ctrl-C, it is ended by force. */
bool console_check_interrupt(GError **error);

/* Ends psim by force a moment after so much real time, for code that keep_going cannot reach.
 * 0 lifts the deadline. */
void console_set_deadline(PsimTime wall_limit);

/* A run's keep_going function, with a Watch as its data. */
typedef struct {
    const char *name; /* to show in the progress; NULL to show none */
    int ranks;
    PsimTime wall_limit; /* 0: none */
    int64_t started;     /* by g_get_monotonic_time */
} Watch;

bool console_keep_going(void *data, const PsimProgress *progress, GError **error);

/* A batch's keep_going function, with the OutputFile of its results as its data. A batch keeps what
 * it has finished, so from then on SIGTERM and SIGHUP count as Ctrl-C. */
bool console_keep_batch_going(void *output, const PsimBatchProgress *progress, GError **error);

/* The same for a batch that keeps nothing unless it finishes. */
bool console_keep_ranking_going(void *data, const PsimBatchProgress *progress, GError **error);

/* The same for a batch whose one worker does all that the command does. */
bool console_keep_worker_going(void *data, const PsimBatchProgress *progress, GError **error);

/* What text written to a descriptor can use; -1 stands for a file. */
Terminal console_terminal(int descriptor);

#endif
