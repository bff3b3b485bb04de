/* What psim does for a program in place of the C library. */
#ifndef PSIM_MPI_SHIM_SHIM_H
#define PSIM_MPI_SHIM_SHIM_H

#include <getopt.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/time.h>
#include <sys/types.h>
#include <time.h>

/* Each basic block counts this down, by its address, and calls the checkpoint once it is negative.
 */
extern __thread int64_t psim_blocks_left __attribute__((tls_model("initial-exec")));
void psim_checkpoint(void);

/* execl, execlp and execle, told apart by their last letter. */
int psim_exec_list(char kind, const char *file, const char *first, va_list rest);

struct rusage;
struct timeb;
struct tms;

/* The functions of the C library whose state or clock belongs to a rank. In a program, NAME is
 * psim_libc_NAME. */
/* clang-format off */
#define PSIM_REPLACED(FUNCTION, PROCEDURE) \
    PROCEDURE(exit, (int status), (status)) \
    PROCEDURE(_exit, (int status), (status)) \
    PROCEDURE(_Exit, (int status), (status)) \
    FUNCTION(int, atexit, (void (*handler)(void)), (handler)) \
    FUNCTION(int, __cxa_atexit, (void (*destroy)(void *), void *object, void *library), \
             (destroy, object, library)) \
    PROCEDURE(quick_exit, (int status), (status)) \
    FUNCTION(int, at_quick_exit, (void (*handler)(void)), (handler)) \
    PROCEDURE(verr, (int status, const char *format, va_list rest), (status, format, rest)) \
    PROCEDURE(verrx, (int status, const char *format, va_list rest), (status, format, rest)) \
    FUNCTION(int, raise, (int number), (number)) \
    FUNCTION(pid_t, getpid, (void), ()) \
    FUNCTION(int, kill, (pid_t pid, int number), (pid, number)) \
    FUNCTION(int, gethostname, (char *name, size_t room), (name, room)) \
    FUNCTION(char *, strtok, (char *text, const char *separators), (text, separators)) \
    FUNCTION(int, getopt, (int argc, char *const *argv, const char *letters), \
             (argc, argv, letters)) \
    FUNCTION(int, __posix_getopt, (int argc, char *const *argv, const char *letters), \
             (argc, argv, letters)) \
    FUNCTION(int, getopt_long, (int argc, char *const *argv, const char *letters, \
             const struct option *words, int *index), (argc, argv, letters, words, index)) \
    FUNCTION(int, getopt_long_only, (int argc, char *const *argv, const char *letters, \
             const struct option *words, int *index), (argc, argv, letters, words, index)) \
    \
    FUNCTION(int, pthread_create, (pthread_t *made, const pthread_attr_t *attributes, \
             void *(*function)(void *), void *argument), (made, attributes, function, argument)) \
    PROCEDURE(pthread_exit, (void *result), (result)) \
    FUNCTION(int, system, (const char *command), (command)) \
    FUNCTION(FILE *, popen, (const char *command, const char *mode), (command, mode)) \
    FUNCTION(pid_t, fork, (void), ()) \
    FUNCTION(pid_t, vfork, (void), ()) \
    FUNCTION(int, execv, (const char *path, char *const *argv), (path, argv)) \
    FUNCTION(int, execvp, (const char *file, char *const *argv), (file, argv)) \
    FUNCTION(int, execve, (const char *path, char *const *argv, char *const *variables), \
             (path, argv, variables)) \
    \
    FUNCTION(int, rand, (void), ()) \
    PROCEDURE(srand, (unsigned seed), (seed)) \
    FUNCTION(long, random, (void), ()) \
    PROCEDURE(srandom, (unsigned seed), (seed)) \
    FUNCTION(char *, initstate, (unsigned seed, char *state, size_t size), (seed, state, size)) \
    FUNCTION(char *, setstate, (char *state), (state)) \
    FUNCTION(double, drand48, (void), ()) \
    FUNCTION(long, lrand48, (void), ()) \
    FUNCTION(long, mrand48, (void), ()) \
    PROCEDURE(srand48, (long seed), (seed)) \
    FUNCTION(unsigned short *, seed48, (unsigned short *seed), (seed)) \
    \
    FUNCTION(unsigned, sleep, (unsigned seconds), (seconds)) \
    FUNCTION(int, usleep, (unsigned microseconds), (microseconds)) \
    FUNCTION(int, nanosleep, (const struct timespec *span, struct timespec *left), (span, left)) \
    FUNCTION(clock_t, clock, (void), ()) \
    FUNCTION(time_t, time, (time_t *copy), (copy)) \
    FUNCTION(int, gettimeofday, (struct timeval *now, void *zone), (now, zone)) \
    FUNCTION(int, clock_gettime, (clockid_t which, struct timespec *now), (which, now)) \
    FUNCTION(int, timespec_get, (struct timespec *now, int base), (now, base)) \
    FUNCTION(int, ftime, (struct timeb *now), (now)) \
    FUNCTION(clock_t, times, (struct tms *used), (used)) \
    FUNCTION(int, getrusage, (int who, struct rusage *used), (who, used)) \
    FUNCTION(double, omp_get_wtime, (void), ()) \
    \
    FUNCTION(FILE *, freopen, (const char *path, const char *mode, FILE *file), \
             (path, mode, file)) \
    FUNCTION(FILE *, freopen64, (const char *path, const char *mode, FILE *file), \
             (path, mode, file)) \
    FUNCTION(int, fclose, (FILE *file), (file)) \
    FUNCTION(int, fileno, (FILE *file), (file)) \
    FUNCTION(int, setvbuf, (FILE *file, char *buffer, int mode, size_t size), \
             (file, buffer, mode, size)) \
    PROCEDURE(setbuf, (FILE *file, char *buffer), (file, buffer)) \
    PROCEDURE(setlinebuf, (FILE *file), (file)) \
    FUNCTION(ssize_t, read, (int descriptor, void *data, size_t size), (descriptor, data, size)) \
    FUNCTION(ssize_t, write, (int descriptor, const void *data, size_t size), \
             (descriptor, data, size))
/* clang-format on */

#define PSIM_DECLARE_FUNCTION(type, name, parameters, arguments) type psim_libc_##name parameters;
#define PSIM_DECLARE_PROCEDURE(name, parameters, arguments) void psim_libc_##name parameters;
PSIM_REPLACED(PSIM_DECLARE_FUNCTION, PSIM_DECLARE_PROCEDURE)

#endif
