/* Key values and attributes. A callback may call MPI, and so change the attributes of any object:
 * nothing here keeps a pointer to one across a callback. */
#include "mpi/objects/labels.h"

/* ---- Key values ---- */

typedef struct Keyval {
    Object object;
    HandleKind kind;
    CopyFunction *on_copy; /* either may be NULL */
    DeleteFunction *on_delete;
    void *extra;
    bool is_freed; /* its attributes can still be read and deleted */
    int holders;   /* its attributes, and the program until it frees it */
} Keyval;

static const char *plural(HandleKind kind)
{
    return kind == COMMUNICATOR ? "communicators" : kind == DATATYPE ? "datatypes" : "windows";
}

static bool is_predefined(int keyval)
{
    return keyval >= MPI_TAG_UB && keyval <= MPI_WIN_MODEL;
}

static void check_kind(Rank *rank, HandleKind kind, HandleKind of_key)
{
    if (kind != of_key)
        mpi_fail(rank, MPI_ERR_KEYVAL, "the key value is for %s: make another for %s",
                 plural(of_key), plural(kind));
}

static Keyval *own_key(Rank *rank, HandleKind kind, int keyval)
{
    if (is_predefined(keyval))
        mpi_fail(rank, MPI_ERR_KEYVAL,
                 "the key value is predefined and can only be read: make one of your own");
    Keyval *key = mpi_object(rank, KEYVAL, keyval);
    check_kind(rank, kind, key->kind);
    return key;
}

static void release(Rank *rank, Keyval *key)
{
    if (--key->holders == 0)
        mpi_object_free(rank, &key->object);
}

int mpi_create_keyval(Rank *rank, HandleKind kind, CopyFunction *on_copy, DeleteFunction *on_delete,
                      int *keyval, void *extra)
{
    REQUIRE_IN_CALL(rank, keyval);
    Keyval *key = mpi_object_new(rank, KEYVAL, sizeof *key);
    *key = (Keyval){key->object, kind, on_copy, on_delete, extra, .holders = 1};
    *keyval = key->object.handle;
    return MPI_SUCCESS;
}

int mpi_free_keyval(Rank *rank, HandleKind kind, int *keyval)
{
    REQUIRE_IN_CALL(rank, keyval);
    Keyval *key = own_key(rank, kind, *keyval);
    if (key->is_freed)
        mpi_fail(rank, MPI_ERR_KEYVAL, "the key value has been freed already");
    key->is_freed = true;
    release(rank, key);
    *keyval = MPI_KEYVAL_INVALID;
    return MPI_SUCCESS;
}

/* ---- Attributes ---- */

static size_t count_attributes(const Rank *rank, int handle)
{
    return mpi_read_label(rank, handle)->attributes.count;
}

static Attribute attribute_at(const Rank *rank, int handle, size_t index)
{
    return ((const Attribute *)mpi_read_label(rank, handle)->attributes.data)[index];
}

static bool find_attribute(const Rank *rank, int handle, const Keyval *key, size_t *index)
{
    PsimVector attributes = mpi_read_label(rank, handle)->attributes;
    for (*index = 0; *index < attributes.count; ++*index)
        if (((const Attribute *)attributes.data)[*index].key == key)
            return true;
    return false;
}

/* The caller holds the key for it. */
static void attach(Rank *rank, int handle, Attribute attribute)
{
    PsimVector *attributes = &mpi_label(rank, handle)->attributes;
    mpi_insert_at(rank, attributes, attributes->count, &attribute);
}

static _Noreturn void fail_for_callback(Rank *rank, const char *kind, int code)
{
    mpi_fail(rank, code, "the %s callback of an attribute returned %d: it must return MPI_SUCCESS",
             kind, code);
}

/* It is off the object while its callback runs, and comes back if that fails. */
static void delete_at(Rank *rank, int handle, size_t index)
{
    Attribute attribute = attribute_at(rank, handle, index);
    Keyval *key = attribute.key;
    mpi_remove_at(&mpi_label(rank, handle)->attributes, index);
    if (key->on_delete) {
        Interrupted call;
        mpi_begin_callback(rank, &call);
        int code = key->on_delete(handle, key->object.handle, attribute.value, key->extra);
        mpi_end_callback(rank, &call);
        if (code != MPI_SUCCESS) {
            PsimVector *attributes = &mpi_label(rank, handle)->attributes;
            mpi_insert_at(rank, attributes, MIN(index, attributes->count), &attribute);
            fail_for_callback(rank, "delete", code);
        }
    }
    release(rank, key);
}

int mpi_delete_attr(Rank *rank, HandleKind kind, int handle, int keyval)
{
    size_t index;
    if (find_attribute(rank, handle, own_key(rank, kind, keyval), &index))
        delete_at(rank, handle, index);
    return MPI_SUCCESS;
}

int mpi_set_attr(Rank *rank, HandleKind kind, int handle, int keyval, void *value)
{
    mpi_delete_attr(rank, kind, handle, keyval);
    Keyval *key = own_key(rank, kind, keyval);
    key->holders++;
    attach(rank, handle, (Attribute){key, value});
    return MPI_SUCCESS;
}

/* The callers answer for the predefined keys of their own kind. */
int mpi_get_attr(Rank *rank, HandleKind kind, int handle, int keyval, void *value, int *flag)
{
    REQUIRE_IN_CALL(rank, value);
    REQUIRE_IN_CALL(rank, flag);
    if (is_predefined(keyval))
        check_kind(rank, kind, keyval < MPI_WIN_BASE ? COMMUNICATOR : WINDOW);
    size_t index;
    *flag = find_attribute(rank, handle, own_key(rank, kind, keyval), &index);
    if (*flag)
        *(void **)value = attribute_at(rank, handle, index).value;
    return MPI_SUCCESS;
}

void mpi_copy_attributes(Rank *rank, int from, int to)
{
    for (size_t i = 0; i < count_attributes(rank, from); i++) {
        Attribute original = attribute_at(rank, from, i);
        Keyval *key = original.key;
        if (!key->on_copy)
            continue;
        void *value = NULL;
        int is_copied = false;
        key->holders++;
        Interrupted call;
        mpi_begin_callback(rank, &call);
        int code = key->on_copy(from, key->object.handle, key->extra, original.value,
                                (void *)&value, &is_copied);
        mpi_end_callback(rank, &call);
        if (code == MPI_SUCCESS && is_copied)
            attach(rank, to, (Attribute){key, value});
        else
            release(rank, key);
        if (code != MPI_SUCCESS) {
            mpi_forget_object(rank, to);
            fail_for_callback(rank, "copy", code);
        }
    }
}

void mpi_forget_object(Rank *rank, int handle)
{
    for (size_t count; (count = count_attributes(rank, handle)) > 0;)
        delete_at(rank, handle, count - 1);
    mpi_remove_label(rank, handle);
}

/* ---- The predefined callbacks ---- */

int MPI_DUP_FN(G_GNUC_UNUSED int handle, G_GNUC_UNUSED int keyval, G_GNUC_UNUSED void *extra,
               void *in, void *out, int *flag)
{
    *(void **)out = in;
    *flag = true;
    return MPI_SUCCESS;
}

int MPI_NULL_COPY_FN(G_GNUC_UNUSED int handle, G_GNUC_UNUSED int keyval, G_GNUC_UNUSED void *extra,
                     G_GNUC_UNUSED void *in, G_GNUC_UNUSED void *out, int *flag)
{
    *flag = false;
    return MPI_SUCCESS;
}

int MPI_NULL_DELETE_FN(G_GNUC_UNUSED int handle, G_GNUC_UNUSED int keyval,
                       G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *extra)
{
    return MPI_SUCCESS;
}
