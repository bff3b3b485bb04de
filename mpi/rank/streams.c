#include "mpi/rank/streams.h"

#include "mpi/program.h"
#include "mpi/rank/journal.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* Much printing brings the next checkpoint forward, which writes it out. Only where none can come,
 * or a line has no end, are the order and the wholeness of lines given up. */
enum { BYTES_BETWEEN_CHECKPOINTS = 4 << 20, MOST_BYTES_HELD = 64 << 20, LONGEST_LINE = 16 << 20 };
enum { BYTES_TO_HOLD_A_LINE = 96 };

typedef struct {
    PsimTime time;
    uint64_t serial;
    const Rank *rank;
    int stream;
    size_t size;
    char text[];
} Lines;

static FILE *real_output; /* also here, where a program that overruns the heap cannot reach it */

/* ---- Opening. glibc and the BSDs each have their own way to put functions behind a FILE. ---- */

#ifdef HAVE_FOPENCOOKIE
typedef ssize_t Result;
typedef size_t Size;
#else
typedef int Result;
typedef int Size;
#endif

static Result read_input(G_GNUC_UNUSED void *stream, char *data, Size size)
{
    return (Result)mpi_streams_read(data, (size_t)size);
}

static Result write_output(void *stream, const char *data, Size size)
{
    return (Result)mpi_streams_write(GPOINTER_TO_INT(stream), data, (size_t)size);
}

static FILE *custom_file(int stream)
{
    bool is_input = stream == 0;
#ifdef HAVE_FOPENCOOKIE
    FILE *file = fopencookie(GINT_TO_POINTER(stream), is_input ? "r" : "w",
                             (cookie_io_functions_t){.read = read_input, .write = write_output});
#else
    FILE *file = funopen(GINT_TO_POINTER(stream), is_input ? read_input : NULL,
                         is_input ? NULL : write_output, NULL, NULL);
#endif
    /* All ranks write to one FILE, so it must hold nothing back. */
    if (file && !is_input)
        setvbuf(file, NULL, _IONBF, 0);
    return file;
}

bool mpi_streams_open(ProgramRun *run, ProgramInput input, GError **error)
{
    Streams *streams = run->streams = g_new(Streams, 1);
    *streams = (Streams){
        .held = g_sequence_new(g_free),
        .real = {stdin, stdout, stderr},
        .shared = {custom_file(0), custom_file(1), custom_file(2)},
        .no_input = fopen("/dev/null", "r"),
        .input = input,
        .input_is_terminal = isatty(STDIN_FILENO),
    };
    real_output = stdout;
    g_rec_mutex_init(&streams->lock);
    return (streams->shared[0] && streams->shared[1] && streams->shared[2] && streams->no_input) ||
           psim_refuse(error, PSIM_ERROR_FAILED, "cannot open the program's standard streams: %s",
                       g_strerror(errno));
}

void mpi_streams_hand_out(Rank *rank)
{
    const Streams *streams = rank->run->streams;
    memcpy(rank->files, streams->shared, sizeof rank->files);
    if (mpi_world(rank)->rank > 0)
        rank->files[STDIN_FILENO] = streams->no_input;
}

/* ---- Output ---- */

static void put(Streams *streams, const Rank *rank, int stream, const char *text, size_t size)
{
    FILE *file = streams->real[stream];
    if (stream == STDERR_FILENO)
        fflush(streams->real[STDOUT_FILENO]);
    if (streams->mid_line[stream] && streams->last_writer != rank)
        fputc('\n', file);
    fwrite(text, 1, size, file);
    streams->mid_line[stream] = text[size - 1] != '\n';
    if (streams->mid_line[stream])
        streams->last_writer = rank;
}

void mpi_streams_release(Streams *streams, PsimTime time)
{
    for (; streams->held_count > 0; streams->held_count--) {
        GSequenceIter *first = g_sequence_get_begin_iter(streams->held);
        const Lines *lines = g_sequence_get(first);
        if (lines->time > time)
            return;
        put(streams, lines->rank, lines->stream, lines->text, lines->size);
        streams->held_bytes -= lines->size + BYTES_TO_HOLD_A_LINE;
        g_sequence_remove(first);
    }
}

static int by_time(const void *first, const void *second, G_GNUC_UNUSED void *data)
{
    const Lines *a = first;
    const Lines *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

/* Hands on the first bytes of what a rank has printed. Another rank may yet print at an earlier
 * time if this one has computing that is not charged yet. */
static void emit(Rank *rank, int stream, size_t size)
{
    Streams *streams = rank->run->streams;
    GString *text = rank->open_lines[stream];
    PsimTime time = mpi_now(rank);
    PsimTime clock = psim_now(mpi_world(rank));
    mpi_streams_release(streams, clock);
    if (time == clock) {
        put(streams, rank, stream, text->str, size);
    } else {
        Lines *lines = g_malloc(sizeof(Lines) + size);
        *lines = (Lines){time, ++streams->serial, rank, stream, size};
        memcpy(lines->text, text->str, size);
        g_sequence_insert_sorted(streams->held, lines, by_time, NULL);
        streams->held_count++;
        streams->held_bytes += size + BYTES_TO_HOLD_A_LINE;
        if (streams->held_bytes > MOST_BYTES_HELD)
            mpi_streams_release(streams, time);
    }
    g_string_erase(text, 0, (gssize)size);
}

static void note_printing(Rank *rank, size_t size)
{
    ProgramRun *run = rank->run;
    rank->has_printed = true;
    if (!mpi_is_main_thread(rank) ||
        (run->streams->recent_bytes += size + BYTES_TO_HOLD_A_LINE) < BYTES_BETWEEN_CHECKPOINTS)
        return;
    run->streams->recent_bytes = 0;
    run->blocks_granted -= (uint64_t)psim_blocks_left;
    psim_blocks_left = 0;
}

ssize_t mpi_streams_write(int stream, const char *data, size_t size)
{
    Rank *rank = mpi_running;
    note_printing(rank, size);
    mpi_note_print(rank, stream, data, size);
    if (rank->run->options.is_quiet)
        return (ssize_t)size;
    if (rank->run->is_child)
        return write(stream, data, size);
    size_t whole = size;
    while (whole > 0 && data[whole - 1] != '\n')
        whole--;

    g_rec_mutex_lock(&rank->run->streams->lock);
    if (!rank->open_lines[stream])
        rank->open_lines[stream] = g_string_new(NULL);
    GString *text = g_string_append_len(rank->open_lines[stream], data, (gssize)size);
    if (whole > 0)
        emit(rank, stream, text->len - (size - whole));
    if (text->len > LONGEST_LINE)
        emit(rank, stream, text->len);
    g_rec_mutex_unlock(&rank->run->streams->lock);
    return (ssize_t)size;
}

void mpi_streams_tell(const Rank *rank, const char *line)
{
    if (!rank->run->options.is_quiet)
        put(rank->run->streams, NULL, STDERR_FILENO, line, strlen(line));
}

void mpi_streams_end_lines(Rank *rank)
{
    for (int stream = STDOUT_FILENO; stream < STANDARD_STREAMS; stream++)
        if (rank->open_lines[stream] && rank->open_lines[stream]->len > 0)
            emit(rank, stream, rank->open_lines[stream]->len);
}

void mpi_streams_hand_over(Rank *rank)
{
    Streams *streams = rank->run->streams;
    g_rec_mutex_lock(&streams->lock);
    mpi_streams_end_lines(rank);
    mpi_streams_release(streams, mpi_now(rank));
    fflush(streams->real[STDOUT_FILENO]);
    g_rec_mutex_unlock(&streams->lock);
}

void mpi_streams_check(const Rank *rank)
{
    FILE *output = rank->run->streams->real[STDOUT_FILENO];
    if (fflush(output) != 0 || ferror(output))
        psim_abandon(mpi_world(rank), g_error_new(PSIM_ERROR, PSIM_ERROR_FAILED,
                                                  "cannot write the program's standard output"));
}

/* It allocates and frees nothing, since the program may have wrecked the heap. */
static void write_the_rest(ProgramRun *run)
{
    Streams *streams = run->streams;
    for (GSequenceIter *each = g_sequence_get_begin_iter(streams->held); streams->held_count > 0;
         each = g_sequence_iter_next(each), streams->held_count--) {
        const Lines *lines = g_sequence_get(each);
        put(streams, lines->rank, lines->stream, lines->text, lines->size);
    }
    for (Rank *rank = run->ranks; rank < run->ranks + run->rank_count; rank++) {
        for (int stream = STDOUT_FILENO; stream < STANDARD_STREAMS; stream++) {
            GString *text = rank->open_lines[stream];
            if (text && text->len > 0) {
                put(streams, rank, stream, text->str, text->len);
                g_string_truncate(text, 0);
            }
        }
    }
    bool is_followed = run->options.ends_line;
    if (streams->mid_line[STDOUT_FILENO] && is_followed)
        fputc('\n', streams->real[STDOUT_FILENO]);
    fflush(streams->real[STDOUT_FILENO]);
    if ((streams->mid_line[STDOUT_FILENO] && !is_followed) || streams->mid_line[STDERR_FILENO])
        fputc('\n', streams->real[STDERR_FILENO]);
    memset(streams->mid_line, 0, sizeof streams->mid_line);
}

void psim_program_flush(void)
{
    if (!mpi_running)
        return;
    fflush(real_output);
    if (!mpi_running->run->is_child)
        write_the_rest(mpi_running->run);
}

void mpi_streams_close(ProgramRun *run)
{
    Streams *streams = run->streams;
    if (!streams)
        return;
    write_the_rest(run);
    mpi_running = NULL;
    mpi_use_files(streams->real);
    for (int stream = 0; stream < STANDARD_STREAMS; stream++) {
        g_clear_pointer(&streams->shared[stream], fclose);
        for (int i = 0; i < run->rank_count; i++)
            if (run->ranks[i].open_lines[stream])
                g_string_free(run->ranks[i].open_lines[stream], true);
    }
    g_clear_pointer(&streams->no_input, fclose);
    g_sequence_free(streams->held);
    g_rec_mutex_clear(&streams->lock);
    g_clear_pointer(&run->streams, g_free);
    fflush(NULL); /* the files that the program left open */
}

/* ---- Input ---- */

/* Whichever run first needs more of the input adds it to a file that all of them read. */
static ssize_t read_repeatedly(Streams *streams, char *data, size_t size)
{
    int store = fileno(streams->input.store);
    (void)!lockf(store, F_LOCK, 0);
    ssize_t got = pread(store, data, size, streams->input_offset);
    if (got == 0 && (got = read(streams->input.descriptor, data, size)) > 0)
        got = pwrite(store, data, (size_t)got, streams->input_offset);
    (void)!lockf(store, F_ULOCK, 0);
    streams->input_offset += MAX(got, 0);
    return got;
}

ssize_t mpi_streams_read(char *data, size_t size)
{
    Rank *rank = mpi_running;
    Streams *streams = rank->run->streams;
    if (mpi_world(rank)->rank > 0)
        return 0;
    if (streams->input_is_terminal) { /* someone must see the prompt */
        mpi_streams_end_lines(rank);
        mpi_streams_release(streams, PSIM_TIME_OVERFLOW);
    }
    fflush(streams->real[STDOUT_FILENO]);
    return streams->input.store ? read_repeatedly(streams, data, size)
                                : read(streams->input.descriptor, data, size);
}
