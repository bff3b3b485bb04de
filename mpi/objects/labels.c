#include "mpi/objects/labels.h"

#include <string.h>

Labels *mpi_labels(Rank *rank)
{
    if (!rank->labels) {
        rank->labels = mpi_alloc(rank, 1, sizeof(Labels));
        *rank->labels = (Labels){0};
    }
    return rank->labels;
}

/* The link that points to an object's label, or else the null one at the end of its bucket. */
static Label **link_to(Labels *labels, int handle)
{
    Label **link = &labels->buckets[handle % LABEL_BUCKETS];
    while (*link && (*link)->handle != handle)
        link = &(*link)->next;
    return link;
}

Label *mpi_label(Rank *rank, int handle)
{
    Label **link = link_to(mpi_labels(rank), handle);
    if (!*link) {
        Label *label = mpi_alloc(rank, 1, sizeof *label);
        *label = (Label){.handle = handle,
                         .hints = psim_alloc(mpi_world(rank), 0, sizeof(Hint)),
                         .attributes = psim_alloc(mpi_world(rank), 0, sizeof(Attribute))};
        *link = label;
    }
    return *link;
}

const Label *mpi_read_label(const Rank *rank, int handle)
{
    static const Label empty;
    const Label *label = rank->labels ? *link_to(rank->labels, handle) : NULL;
    return label ? label : &empty;
}

void mpi_remove_label(Rank *rank, int handle)
{
    Label **link = rank->labels ? link_to(rank->labels, handle) : NULL;
    if (!link || !*link)
        return;
    Label *label = *link;
    *link = label->next;
    const Hint *hints = label->hints.data;
    for (size_t i = 0; i < label->hints.count; i++) {
        mpi_free(rank, hints[i].key);
        mpi_free(rank, hints[i].value);
    }
    mpi_free(rank, hints);
    mpi_free(rank, label->attributes.data);
    mpi_free(rank, label->name);
    mpi_free(rank, label);
}

/* ---- Lists and texts ---- */

void mpi_insert_at(const Rank *rank, PsimVector *list, size_t index, const void *element)
{
    psim_resize(mpi_world(rank), list, list->count + 1);
    char *place = (char *)list->data + index * list->width;
    memmove(place + list->width, place, (list->count - 1 - index) * list->width);
    memcpy(place, element, list->width);
}

void mpi_remove_at(PsimVector *list, size_t index)
{
    char *place = (char *)list->data + index * list->width;
    list->count--;
    memmove(place, place + list->width, (list->count - index) * list->width);
}

char *mpi_copy_text(const Rank *rank, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(mpi_alloc(rank, size, 1), text, size);
}

/* ---- Names ---- */

int mpi_set_name(Rank *rank, int handle, const char *name)
{
    if (!name)
        mpi_fail(rank, MPI_ERR_ARG, "the name is null: pass a string");
    char kept[MPI_MAX_OBJECT_NAME];
    g_strlcpy(kept, name, sizeof kept);
    Label *label = mpi_label(rank, handle);
    mpi_free(rank, label->name);
    label->name = mpi_copy_text(rank, g_strchomp(kept));
    return MPI_SUCCESS;
}

int mpi_get_name(Rank *rank, int handle, const char *usual, char *name, int *length)
{
    REQUIRE_IN_CALL(rank, name);
    REQUIRE_IN_CALL(rank, length);
    const char *own = mpi_read_label(rank, handle)->name;
    *length = (int)g_strlcpy(name, own ? own : usual, MPI_MAX_OBJECT_NAME);
    return MPI_SUCCESS;
}
