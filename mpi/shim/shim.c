/* The part of psim that is linked into every program: it passes calls on to psim. Its definitions
 * are hidden, so that only the program sees them, and weak, so that a program may have a `time` or
 * an MPI_Send of its own. It has no variables: a program without any is loaded once for all ranks.
 */
#include "generated/checksum.h"
#include "mpi/shim/link.h"

#include <dlfcn.h>
#include <stdbool.h>

#define QUOTE_(text) #text
#define QUOTE(text) QUOTE_(text)
#define SYMBOL(name) __asm__(QUOTE(__USER_LABEL_PREFIX__) #name)
#define REPLACEABLE __attribute__((weak, visibility("hidden")))
#define KNOWN_AS(name) SYMBOL(name) REPLACEABLE

/* The linker puts hot functions there. A rank's turn then touches fewer pages of its copy. */
#define BESIDE_MAIN __attribute__((hot))

/* ---- What psim looks for ---- */

REPLACEABLE void psim_start_cxx(void)
{
}

#ifdef __ELF__
__attribute__((weak)) PsimMain program_main SYMBOL(main);
REPLACEABLE const char __dso_handle = 0; /* psimcc links no start files, which define it */

__attribute__((section(".data.rel.ro")))
PsimShim psim_shim = {PSIM_SHIM_MARK HEADERS_CHECKSUM, NULL, program_main, psim_start_cxx};
#else
PsimShim psim_shim = {PSIM_SHIM_MARK HEADERS_CHECKSUM, NULL, NULL, psim_start_cxx};
#endif

/* ---- MPI ---- */

#define BIND(type, symbol, name, parameters, arguments)                                            \
    BESIDE_MAIN type shim_##symbol parameters KNOWN_AS(symbol);                                    \
    type shim_##symbol parameters                                                                  \
    {                                                                                              \
        psim_shim.host->caller = __builtin_return_address(0);                                      \
        return psim_shim.host->mpi_##name arguments;                                               \
    }

#define PSIM_MPI(type, name, parameters, arguments)                                                \
    BIND(type, MPI_##name, name, parameters, arguments)                                            \
    BIND(type, PMPI_##name, name, parameters, arguments)
#include <mpi_table.h>

/* ---- The C library ---- */

#define FORWARD_FUNCTION(type, name, parameters, arguments)                                        \
    type shim_##name parameters KNOWN_AS(name);                                                    \
    type shim_##name parameters                                                                    \
    {                                                                                              \
        return psim_shim.host->libc_##name arguments;                                              \
    }

#define FORWARD_PROCEDURE(name, parameters, arguments)                                             \
    void shim_##name parameters KNOWN_AS(name);                                                    \
    void shim_##name parameters                                                                    \
    {                                                                                              \
        psim_shim.host->libc_##name arguments;                                                     \
    }

PSIM_REPLACED(FORWARD_FUNCTION, FORWARD_PROCEDURE)

/* Those that take any number of arguments. */
#define FORWARD_ERR(name)                                                                          \
    void shim_##name(int status, const char *format, ...) KNOWN_AS(name);                          \
    void shim_##name(int status, const char *format, ...)                                          \
    {                                                                                              \
        va_list rest;                                                                              \
        va_start(rest, format);                                                                    \
        psim_shim.host->libc_v##name(status, format, rest);                                        \
        va_end(rest);                                                                              \
    }

#define FORWARD_EXEC(name, kind)                                                                   \
    int shim_##name(const char *file, const char *first, ...) KNOWN_AS(name);                      \
    int shim_##name(const char *file, const char *first, ...)                                      \
    {                                                                                              \
        va_list rest;                                                                              \
        va_start(rest, first);                                                                     \
        int result = psim_shim.host->exec_list(kind, file, first, rest);                           \
        va_end(rest);                                                                              \
        return result;                                                                             \
    }

FORWARD_ERR(err)
FORWARD_ERR(errx)
FORWARD_EXEC(execl, 'l')
FORWARD_EXEC(execlp, 'p')
FORWARD_EXEC(execle, 'e')

/* ---- Counting ---- */

/* The compiler calls this in each basic block. It returns 0 because a `void main` exits with
 * whatever its last call returned. */
BESIDE_MAIN __attribute__((visibility("hidden"))) int count_block(void)
    SYMBOL(__sanitizer_cov_trace_pc);
int count_block(void)
{
    const PsimHost *host = psim_shim.host;
    uintptr_t frame = (uintptr_t)__builtin_dwarf_cfa();
    bool is_due = __builtin_expect(frame - host->stack_bottom < host->stack_size, 1) &&
                  --*host->blocks_left < 0;
    return __builtin_expect(is_due, 0) ? host->checkpoint() : 0;
}

/* ---- Started without psim ---- */

/* The system runs this in an ordinary executable that was started by itself, and in a shared
 * library that has a shim of its own. Plain calls of exec and exit would come to the shim. */
__attribute__((constructor(101))) static void run_one_rank(int argc, char **argv)
{
    if (psim_shim.host)
        return;
    void (*refuse)(const void *) =
        (void (*)(const void *))dlsym(RTLD_DEFAULT, "psim_refuse_library");
    if (refuse) {
        refuse(&psim_shim);
        return;
    }
    int (*execute)(const char *, char **) =
        (int (*)(const char *, char **))dlsym(RTLD_DEFAULT, "execvp");
    void (*leave)(int) = (void (*)(int))dlsym(RTLD_DEFAULT, "_exit");
    char *words[argc + 4];
    words[0] = "psimrun";
    words[1] = "-np";
    words[2] = "1";
    for (int i = 0; i <= argc; i++)
        words[i + 3] = argv[i];
    fprintf(stderr, "%s: running one rank; for more, use psimrun -np 4 %s\n", argv[0], argv[0]);
    execute(words[0], words);
    fprintf(stderr, "%s: psimrun is not on the PATH: add psim's folder to it\n", argv[0]);
    leave(127);
}
