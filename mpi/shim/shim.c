/* psimcc links this into every program. Its definitions are hidden, so that only the program sees
 * them, and weak, so that a program may have a `time` or a `random` of its own. It has no
 * variables: a program without any is loaded once for all ranks. */
#include "shim.h"

#define QUOTE_(text) #text
#define QUOTE(text) QUOTE_(text)
#define KNOWN_AS(name)                                                                             \
    __asm__(QUOTE(__USER_LABEL_PREFIX__) #name) __attribute__((weak, visibility("hidden")))

#define FORWARD_FUNCTION(type, name, parameters, arguments)                                        \
    type shim_##name parameters KNOWN_AS(name);                                                    \
    type shim_##name parameters                                                                    \
    {                                                                                              \
        return psim_libc_##name arguments;                                                         \
    }

#define FORWARD_PROCEDURE(name, parameters, arguments)                                             \
    void shim_##name parameters KNOWN_AS(name);                                                    \
    void shim_##name parameters                                                                    \
    {                                                                                              \
        psim_libc_##name arguments;                                                                \
    }

PSIM_REPLACED(FORWARD_FUNCTION, FORWARD_PROCEDURE)

/* Those that take any number of arguments. */
#define FORWARD_ERR(name)                                                                          \
    void shim_##name(int status, const char *format, ...) KNOWN_AS(name);                          \
    void shim_##name(int status, const char *format, ...)                                          \
    {                                                                                              \
        va_list rest;                                                                              \
        va_start(rest, format);                                                                    \
        psim_libc_v##name(status, format, rest);                                                   \
        va_end(rest);                                                                              \
    }

#define FORWARD_EXEC(name, kind)                                                                   \
    int shim_##name(const char *file, const char *first, ...) KNOWN_AS(name);                      \
    int shim_##name(const char *file, const char *first, ...)                                      \
    {                                                                                              \
        va_list rest;                                                                              \
        va_start(rest, first);                                                                     \
        int result = psim_exec_list(kind, file, first, rest);                                      \
        va_end(rest);                                                                              \
        return result;                                                                             \
    }

FORWARD_ERR(err)
FORWARD_ERR(errx)
FORWARD_EXEC(execl, 'l')
FORWARD_EXEC(execlp, 'p')
FORWARD_EXEC(execle, 'e')

/* The compiler calls this in each basic block. It returns 0 because a `void main` exits with
 * whatever its last call returned. */
int count_block(void) KNOWN_AS(__sanitizer_cov_trace_pc);
int count_block(void)
{
    if (__builtin_expect(--psim_blocks_left < 0, 0))
        psim_checkpoint();
    return 0;
}
