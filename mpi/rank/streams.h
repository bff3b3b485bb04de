/* A program's standard streams: whole lines in order of simulated time, and input for rank 0. */
#ifndef PSIM_MPI_RANK_STREAMS_H
#define PSIM_MPI_RANK_STREAMS_H

#include "mpi/rank/rank.h"

/* A program's standard input, which outlives its runs. */
typedef struct {
    int descriptor; /* a copy, since a sweep's processes lose standard input */
    FILE *store;    /* what has been read of it, if runs repeat */
} ProgramInput;

typedef struct Streams {
    size_t held_count, held_bytes;
    GSequence *held; /* lines of ranks whose computing has run ahead of the clock */
    uint64_t serial;
    size_t recent_bytes; /* printed since they last brought a checkpoint forward */
    FILE *real[STANDARD_STREAMS];
    FILE *shared[STANDARD_STREAMS]; /* what ranks get; the input is rank 0's alone */
    FILE *no_input;
    bool mid_line[STANDARD_STREAMS]; /* in the real stream ... */
    const Rank *last_writer;         /* ... because of this rank */
    ProgramInput input;
    bool input_is_terminal;
    off_t input_offset;
    GRecMutex lock; /* a rank may have threads */
} Streams;

static inline void mpi_use_files(FILE *const *files)
{
    stdin = files[0];
    stdout = files[1];
    stderr = files[2];
}

bool mpi_streams_open(ProgramRun *run, ProgramInput input, GError **error);
void mpi_streams_hand_out(Rank *rank);

/* What stands behind the streams, for the running rank. */
ssize_t mpi_streams_read(char *data, size_t size);
ssize_t mpi_streams_write(int stream, const char *data, size_t size);

/* Writes the lines that were printed up to a time. */
void mpi_streams_release(Streams *streams, PsimTime time);

/* Flushes, and ends the run if the output cannot be written. */
void mpi_streams_check(const Rank *rank);

/* Writes what a rank has printed since its last newline. */
void mpi_streams_end_lines(Rank *rank);

/* Writes one line of psim's own to standard error, while the run goes on. */
void mpi_streams_tell(const Rank *rank, const char *line);

/* Before another process starts, which writes directly: hands on all that the rank has printed. */
void mpi_streams_hand_over(Rank *rank);

/* Writes all that is left and gives psim its streams back. It may be called again. */
void mpi_streams_close(ProgramRun *run);

#endif
