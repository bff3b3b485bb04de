/* Errors are GErrors whose code is the exit status that they lead to. */
#ifndef PSIM_SIM_ERROR_H
#define PSIM_SIM_ERROR_H

#include <glib.h>
#include <stdbool.h>

G_BEGIN_DECLS

typedef enum {
    PSIM_ERROR_FAILED = 1, /* a wrong result, a failed program or a failed write */
    PSIM_ERROR_INPUT = 2,
    PSIM_ERROR_DEADLOCK = 3,
    PSIM_ERROR_LIMIT = 4,
    PSIM_ERROR_INTERRUPTED = 130, /* as a shell reports Ctrl-C */
} PsimErrorCode;

#define PSIM_ERROR (psim_error_quark())
GQuark psim_error_quark(void);

/* Sets `error` and yields false, so that a check reads `return psim_refuse(...)`.
 * A message names the cause, then the remedy; it starts in lower case and has no full stop. */
#define psim_refuse(error, code, ...) (g_set_error(error, PSIM_ERROR, code, __VA_ARGS__), false)

G_END_DECLS

#endif
