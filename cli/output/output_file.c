#include "cli/output/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct OutputFile {
    FILE *stream;
    FileKind kind;
    char *name;      /* for messages */
    char *target;    /* NULL if it is written directly */
    char *temporary; /* NULL once it has been renamed */
    int failure;     /* the first errno */
    pid_t owner;     /* a forked worker leaves the file alone */
    OutputFile *next;
};

enum { MOST_INPUTS = 8 };

static OutputFile *open_outputs;
static struct stat inputs[MOST_INPUTS];
static int input_count;

static bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

void output_protect(const char *path)
{
    if (path && input_count < MOST_INPUTS && stat(path, &inputs[input_count]) == 0)
        input_count++;
}

static const char *remedy_for(int failure)
{
    switch (failure) {
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
        return "free some space, or write elsewhere";
    case EPIPE:
        return "the program reading it has ended";
    case ENOENT:
    case ENOTDIR:
        return "make its folder first";
    case EISDIR:
        return "give the name of a file";
    default:
        return "choose another place";
    }
}

static bool refuse_write(const OutputFile *output, int failure, GError **error)
{
    return psim_refuse(error, PSIM_ERROR_FAILED, "cannot write %s (%s): %s", output->name,
                       g_strerror(failure), remedy_for(failure));
}

/* Follows links, so that renaming replaces the file and not the link to it. */
static char *real_path(const char *path)
{
    char *resolved = realpath(path, NULL);
    char *copy = resolved ? g_strdup(resolved) : g_canonicalize_filename(path, NULL);
    free(resolved);
    return copy;
}

static bool open_temporary(OutputFile *output, const char *path, const struct stat *existing,
                           GError **error)
{
    output->target = real_path(path);
    for (const OutputFile *other = output->next; other; other = other->next)
        if (g_strcmp0(other->target, output->target) == 0)
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "%s is named for two outputs: give each its own file", output->name);
    for (int i = 0; existing && i < input_count; i++)
        if (same_file(&inputs[i], existing))
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "%s is an input of this command: write to another file",
                               output->name);
    if (existing && g_access(path, W_OK) != 0)
        return refuse_write(output, errno, error);
    FileKind held = existing ? file_kind_of(output->target) : FILE_EMPTY;
    if (held != FILE_EMPTY && held != output->kind)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "%s holds %s, and would be replaced by %s: write to another file, or "
                           "remove that one first",
                           output->name, file_kind_in_words(held),
                           output->kind == FILE_RESULTS ? "results"
                                                        : file_kind_in_words(output->kind));

    g_autofree char *folder = g_path_get_dirname(output->target);
    g_autofree char *temporary = g_build_filename(folder, ".psim-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return refuse_write(output, errno, error);
    output->temporary = g_steal_pointer(&temporary);
    if (existing)
        (void)fchmod(descriptor, existing->st_mode & 0777);
    output->stream = fdopen(descriptor, "w");
    return output->stream || refuse_write(output, errno, error);
}

static bool open_path(OutputFile *output, const char *path, GError **error)
{
    struct stat existing;
    struct stat standard;
    bool exists = stat(path, &existing) == 0;
    if (g_str_has_suffix(path, "/") || (exists && S_ISDIR(existing.st_mode)))
        return refuse_write(output, EISDIR, error);
    if (exists && fstat(STDOUT_FILENO, &standard) == 0 && same_file(&existing, &standard)) {
        output->stream = stdout; /* such as /dev/stdout: renaming would cut the shell's file off */
        return true;
    }
    if (!exists || S_ISREG(existing.st_mode))
        return open_temporary(output, path, exists ? &existing : NULL, error);
    output->stream = fopen(path, "w");
    return output->stream || refuse_write(output, errno, error);
}

OutputFile *output_open_as(const char *path, FileKind kind, GError **error)
{
    g_autoptr(OutputFile) output = g_new0(OutputFile, 1);
    output->kind = kind;
    output->owner = getpid();
    output->next = open_outputs;
    open_outputs = output;
    if (!path || strcmp(path, "-") == 0) {
        output->name = g_strdup("standard output");
        output->stream = stdout;
        return g_steal_pointer(&output);
    }
    g_autofree char *shown = g_filename_display_name(path);
    output->name = g_strdup_printf("'%s'", shown);
    return open_path(output, path, error) ? g_steal_pointer(&output) : NULL;
}

static void note_failure(OutputFile *output, bool failed)
{
    if (failed && output->failure == 0)
        output->failure = errno != 0 ? errno : EIO;
}

void output_write(OutputFile *output, const char *bytes, size_t length)
{
    if (output->failure == 0)
        note_failure(output, fwrite(bytes, 1, length, output->stream) != length);
}

void output_write_string(OutputFile *output, const GString *text)
{
    output_write(output, text->str, text->len);
}

bool output_flush(OutputFile *output, GError **error)
{
    note_failure(output, fflush(output->stream) != 0 || ferror(output->stream));
    return output->failure == 0 || refuse_write(output, output->failure, error);
}

bool output_commit(OutputFile *output, GError **error)
{
    if (!output_flush(output, error))
        return false;
    if (output->stream != stdout)
        note_failure(output, fclose(g_steal_pointer(&output->stream)) != 0);
    if (output->temporary && output->failure == 0)
        note_failure(output, g_rename(output->temporary, output->target) != 0);
    if (output->failure != 0)
        return refuse_write(output, output->failure, error);
    g_clear_pointer(&output->temporary, g_free);
    return true;
}

void output_free(OutputFile *output)
{
    if (output->stream && output->stream != stdout)
        (void)fclose(output->stream);
    if (output->temporary)
        g_unlink(output->temporary);
    OutputFile **link = &open_outputs;
    while (*link != output)
        link = &(*link)->next;
    *link = output->next;
    g_free(output->temporary);
    g_free(output->target);
    g_free(output->name);
    g_free(output);
}

bool output_finish(OutputFile *output, const GString *text, GError **error)
{
    output_write_string(output, text);
    return output_commit(output, error);
}

void output_abandon_all(void)
{
    for (const OutputFile *output = open_outputs; output; output = output->next)
        if (output->temporary && output->owner == getpid())
            unlink(output->temporary);
}
