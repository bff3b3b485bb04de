/* Sleeps and clocks, in simulated time. */
#include "mpi/calls/request.h"
#include "mpi/rank/turns.h"

#include <errno.h>
#include <sys/resource.h>
#include <sys/timeb.h>
#include <sys/times.h>
#include <unistd.h>

/* Runs begin on 1 January 2024 and a second later for each --seed after 1, so that a program
 * that seeds with the time is repeatable and can still be varied. */
enum { FIRST_DATE = 1704067200, DATES = 100000000 };

static PsimTime elapsed(void)
{
    return mpi_running ? mpi_read_clock(mpi_running) : 0;
}

static struct timespec as_timespec(time_t start, PsimTime time)
{
    return (struct timespec){.tv_sec = start + time / PSIM_SECOND,
                             .tv_nsec = time % PSIM_SECOND / PSIM_NS};
}

static struct timespec date(void)
{
    uint64_t seed = mpi_running ? mpi_running->run->job->workload.seed : 1;
    return as_timespec(FIRST_DATE - 1 + (time_t)(seed % DATES), elapsed());
}

/* ---- Sleeping ---- */

static PsimWide span_of(uint64_t count, PsimTime unit)
{
    return (PsimWide)count * (uint64_t)unit;
}

static int sleep_for(PsimWide duration)
{
    mpi_idle(psim_time_clamp(duration), "sleeping");
    mpi_forget_idling(mpi_running);
    return 0;
}

unsigned psim_libc_sleep(unsigned seconds)
{
    return (unsigned)sleep_for(span_of(seconds, PSIM_SECOND));
}

int psim_libc_usleep(unsigned microseconds)
{
    return sleep_for(span_of(microseconds, PSIM_US));
}

int psim_libc_nanosleep(const struct timespec *span, G_GNUC_UNUSED struct timespec *left)
{
    if (span->tv_sec < 0 || span->tv_nsec < 0 || span->tv_nsec >= PSIM_SECOND / PSIM_NS) {
        errno = EINVAL;
        return -1;
    }
    return sleep_for(span_of((uint64_t)span->tv_sec, PSIM_SECOND) +
                     span_of((uint64_t)span->tv_nsec, PSIM_NS));
}

/* ---- Clocks ---- */

clock_t psim_libc_clock(void)
{
    return (clock_t)(elapsed() / (PSIM_SECOND / CLOCKS_PER_SEC));
}

time_t psim_libc_time(time_t *copy)
{
    time_t now = date().tv_sec;
    if (copy)
        *copy = now;
    return now;
}

int psim_libc_gettimeofday(struct timeval *now, G_GNUC_UNUSED void *zone)
{
    struct timespec exact = date();
    if (now)
        *now = (struct timeval){.tv_sec = exact.tv_sec,
                                .tv_usec = (suseconds_t)(exact.tv_nsec / 1000)};
    return 0;
}

int psim_libc_clock_gettime(clockid_t which, struct timespec *now)
{
    *now = which == CLOCK_REALTIME ? date() : as_timespec(0, elapsed());
    return 0;
}

int psim_libc_timespec_get(struct timespec *now, int base)
{
    *now = date();
    return base;
}

int psim_libc_ftime(struct timeb *now)
{
    struct timespec exact = date();
    *now =
        (struct timeb){.time = exact.tv_sec, .millitm = (unsigned short)(exact.tv_nsec / 1000000)};
    return 0;
}

double psim_libc_omp_get_wtime(void)
{
    return (double)elapsed() / (double)PSIM_SECOND;
}

/* All time counts as the rank's own use of the processor, as if its MPI waited busily. */
clock_t psim_libc_times(struct tms *used)
{
    clock_t ticks = (clock_t)(elapsed() / (PSIM_SECOND / sysconf(_SC_CLK_TCK)));
    if (used)
        *used = (struct tms){.tms_utime = ticks};
    return ticks;
}

int psim_libc_getrusage(int who, struct rusage *used)
{
    struct timespec exact = as_timespec(0, who == RUSAGE_CHILDREN ? 0 : elapsed());
    *used = (struct rusage){.ru_utime = {exact.tv_sec, (suseconds_t)(exact.tv_nsec / 1000)}};
    return 0;
}
