/* What a run printed, as lines, and how two such differ. */
#ifndef PSIM_STUDY_CHECK_TRANSCRIPT_H
#define PSIM_STUDY_CHECK_TRANSCRIPT_H

#include "mpi/journal.h"

typedef struct {
    int rank;
    uint32_t frames[PSIM_PRINT_FRAMES];
    char text[];
} PsimLine;

/* Arrays of PsimLine, without what the patterns match, spaces at the end, or empty lines. The
 * patterns may be NULL. A text counts as the lines of one rank. */
GPtrArray *psim_transcript_of_text(const char *text, const GPtrArray *ignored);
GPtrArray *psim_transcript_of_run(const PsimJournal *journal, int stream, const GPtrArray *ignored);

/* For passing one between processes. */
void psim_transcript_pack(const GPtrArray *lines, GString *bytes);
GPtrArray *psim_transcript_unpack(const char *bytes, size_t size);

/* The first difference in words, to be freed; NULL if they differ at most in the order of lines
 * that different ranks printed. `*line` gets the actual one that it is about, or NULL. */
char *psim_transcript_difference(const GPtrArray *expected, const GPtrArray *actual,
                                 const PsimLine **line);

#endif
