/* Ending the whole process with a reason. The program may have wrecked the heap, so this allocates
 * nothing. */
#include "mpi/program.h"
#include "mpi/rank/streams.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

static PsimLastWords *last_words;
static pid_t speaker; /* a program's own children have no supervisor */

void psim_leave_last_words_in(PsimLastWords *words)
{
    last_words = words;
    speaker = getpid();
}

void mpi_last_words_are_about(Image *image)
{
    if (last_words)
        last_words->image = image;
}

char *psim_read_last_words(const PsimLastWords *words)
{
    char *message = g_strndup(words->message, sizeof words->message);
    if (words->image)
        mpi_name_sites_in(words->image, &message);
    return message;
}

void psim_exit_at_once(int status, const char *message)
{
    static volatile sig_atomic_t attempts; /* flushing may crash, and lead back here */
    bool is_heard = last_words && speaker == getpid();
    if (is_heard && last_words->status == 0) {
        g_strlcpy(last_words->message, message, sizeof last_words->message);
        last_words->status = status;
    }
    if (attempts++ == 0)
        psim_program_flush();
    const char *parts[] = {"psim: ", message, "\n"};
    for (size_t i = 0; !is_heard && i < G_N_ELEMENTS(parts); i++)
        (void)!write(STDERR_FILENO, parts[i], strlen(parts[i]));
    _exit(status);
}

void mpi_give_up(PsimErrorCode code, const char *format, ...)
{
    char message[sizeof last_words->message];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    psim_exit_at_once((int)code, message);
}
