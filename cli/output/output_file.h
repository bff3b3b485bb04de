/* Output that appears whole or not at all: a file is written under another name, and takes its
 * own only when every byte is out. Devices, pipes and standard output are written directly. */
#ifndef PSIM_CLI_OUTPUT_OUTPUT_FILE_H
#define PSIM_CLI_OUTPUT_OUTPUT_FILE_H

#include "cli/output/file_kind.h"
#include "sim/error.h"

typedef struct OutputFile OutputFile;

/* NULL or "-" is standard output. Open outputs before a run, so that a bad path costs no time.
 * A path that is already an output, or that output_protect was told of, is refused, and so is a
 * file that holds another kind of thing. */
OutputFile *output_open_as(const char *path, FileKind kind, GError **error);

static inline OutputFile *output_open(const char *path, GError **error)
{
    return output_open_as(path, FILE_RESULTS, error);
}

/* Names a file that the command reads. NULL is ignored. */
void output_protect(const char *path);

/* A failure is remembered and reported by the next flush or commit. */
void output_write(OutputFile *output, const char *bytes, size_t length);
void output_write_string(OutputFile *output, const GString *text);

bool output_flush(OutputFile *output, GError **error);
bool output_commit(OutputFile *output, GError **error);
bool output_finish(OutputFile *output, const GString *text, GError **error); /* write, commit */

/* Without a commit, this leaves what was at the path as it was. */
void output_free(OutputFile *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OutputFile, output_free)

/* Removes unfinished files before a sudden exit. A signal handler may call it. */
void output_abandon_all(void);

#endif
