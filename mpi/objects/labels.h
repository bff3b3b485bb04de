/* Where the hints, names and attributes of objects are kept. They are apart from the objects, so
 * that one without any pays nothing, and a predefined datatype can be shared by all ranks. */
#ifndef PSIM_MPI_OBJECTS_LABELS_H
#define PSIM_MPI_OBJECTS_LABELS_H

#include "mpi/objects/objects.h"

typedef struct {
    char *key, *value;
} Hint;

typedef struct {
    struct Keyval *key;
    void *value;
} Attribute;

typedef struct Label {
    int handle;
    char *name;                   /* NULL until one is set */
    PsimVector hints, attributes; /* the oldest first */
    struct Label *next;
} Label;

enum { LABEL_BUCKETS = 61 };

typedef struct Labels {
    Label *buckets[LABEL_BUCKETS];
    int last_used_code; /* what the attribute MPI_LASTUSEDCODE points to */
} Labels;

/* These two make what is not there yet. */
Labels *mpi_labels(Rank *rank);
Label *mpi_label(Rank *rank, int handle);

/* An empty one if the object has none. */
const Label *mpi_read_label(const Rank *rank, int handle);

/* Its attributes must have been deleted. */
void mpi_remove_label(Rank *rank, int handle);

/* ---- For its lists and texts ---- */

void mpi_insert_at(const Rank *rank, PsimVector *list, size_t index, const void *element);
void mpi_remove_at(PsimVector *list, size_t index);
char *mpi_copy_text(const Rank *rank, const char *text);

#endif
