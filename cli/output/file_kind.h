/* What a file holds, so that an output never replaces a file of another kind. */
#ifndef PSIM_CLI_OUTPUT_FILE_KIND_H
#define PSIM_CLI_OUTPUT_FILE_KIND_H

typedef enum {
    FILE_OTHER, /* nothing that psim writes */
    FILE_PLOT,
    FILE_PAGE,
    FILE_TRACE,
    FILE_KEYS,
    FILE_MACHINE,
    FILE_RESULTS, /* which cannot be told from other text and tables */
    FILE_EMPTY,
} FileKind;

/* Of a regular file: by how it starts, or else by its name. */
FileKind file_kind_of(const char *path);

/* As in "an SVG picture". */
const char *file_kind_in_words(FileKind kind);

#endif
