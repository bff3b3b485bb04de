/* Random numbers, in glibc's sequences on every host.
 *
 * random() is an additive generator: word i is the sum of words i − degree and i − lag. Its state
 * is a header and `degree` words, in memory that the program may supply, however aligned. */
#include "sim/random.h"
#include "mpi/libc/libc.h"

#include <stdlib.h>
#include <string.h>

typedef struct __attribute__((packed, may_alias)) {
    uint8_t degree, lag;
    uint8_t rear, unused;
    uint32_t words[];
} Generator;

static long draw(Generator *generator)
{
    if (generator->degree == 0)
        return generator->words[0] = (generator->words[0] * 1103515245U + 12345) & 0x7fffffff;
    int front = generator->rear + generator->lag;
    if (front >= generator->degree)
        front -= generator->degree;
    uint32_t sum = generator->words[front] += generator->words[generator->rear];
    if (++generator->rear == generator->degree)
        generator->rear = 0;
    return sum >> 1;
}

static void seed_generator(Generator *generator, unsigned seed)
{
    const int64_t modulus = INT32_MAX;
    generator->rear = 0;
    generator->words[0] = seed == 0 ? 1 : seed;
    for (int i = 1; i < generator->degree; i++) {
        int64_t word = 16807 * (int64_t)(int32_t)generator->words[i - 1] % modulus;
        generator->words[i] = (uint32_t)(word < 0 ? word + modulus : word);
    }
    for (int i = 0; i < 10 * generator->degree; i++)
        draw(generator);
}

static char *make_generator(unsigned seed, char *memory, size_t size)
{
    static const Generator kinds[] = {{.degree = 63, .lag = 1},
                                      {.degree = 31, .lag = 3},
                                      {.degree = 15, .lag = 1},
                                      {.degree = 7, .lag = 3},
                                      {.degree = 0}};
    const Generator *kind = kinds;
    while (sizeof(uint32_t) * (kind->degree + 1U) > size)
        kind++;
    memcpy(memory, kind, sizeof *kind);
    seed_generator((Generator *)memory, seed);
    return memory;
}

static Generator *current(void)
{
    LibcState *state = mpi_libc();
    if (!state->generator)
        state->generator =
            make_generator(1, (char *)state->first_generator, sizeof state->first_generator);
    return (Generator *)state->generator;
}

long psim_libc_random(void)
{
    return draw(current());
}

void psim_libc_srandom(unsigned seed)
{
    seed_generator(current(), seed);
}

int psim_libc_rand(void)
{
    return (int)psim_libc_random();
}

void psim_libc_srand(unsigned seed)
{
    psim_libc_srandom(seed);
}

char *psim_libc_setstate(char *state)
{
    char *earlier = (char *)current();
    mpi_libc()->generator = state;
    return earlier;
}

char *psim_libc_initstate(unsigned seed, char *state, size_t size)
{
    return size < 2 * sizeof(uint32_t) ? NULL
                                       : psim_libc_setstate(make_generator(seed, state, size));
}

/* ---- The rand48 family, whose sequence POSIX fixes ---- */

double psim_libc_drand48(void)
{
    return erand48(mpi_libc()->rand48);
}

long psim_libc_lrand48(void)
{
    return nrand48(mpi_libc()->rand48);
}

long psim_libc_mrand48(void)
{
    return jrand48(mpi_libc()->rand48);
}

unsigned short *psim_libc_seed48(unsigned short *seed)
{
    LibcState *state = mpi_libc();
    unsigned short wanted[3] = {seed[0], seed[1], seed[2]};
    memcpy(state->earlier_rand48, state->rand48, sizeof wanted);
    memcpy(state->rand48, wanted, sizeof wanted);
    return state->earlier_rand48;
}

void psim_libc_srand48(long seed)
{
    psim_libc_seed48(
        (unsigned short[]){0x330e, (unsigned short)seed, (unsigned short)(seed >> 16)});
}

/* ---- C++'s random_device ---- */

uint32_t mpi_entropy(void)
{
    const Rank *rank = mpi_running;
    uint64_t stream =
        rank ? psim_mix(psim_mix(rank->run->job->workload.seed) + (uint64_t)mpi_world(rank)->rank)
             : 0;
    return (uint32_t)(psim_mix(stream + __atomic_add_fetch(&mpi_libc()->entropy_draws, 1,
                                                           __ATOMIC_RELAXED)) >>
                      32);
}
