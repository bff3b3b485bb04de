/* Info objects. One is no more than a handle with hints, as a communicator or a file may have. */
#include "mpi/objects/labels.h"

#include <string.h>

/* ---- Hints ---- */

static Hint *find_hint(const Rank *rank, int handle, const char *key)
{
    PsimVector hints = mpi_read_label(rank, handle)->hints;
    for (size_t i = 0; i < hints.count; i++)
        if (g_str_equal(((Hint *)hints.data)[i].key, key))
            return (Hint *)hints.data + i;
    return NULL;
}

static void set_hint(Rank *rank, int handle, const char *key, const char *value)
{
    char *copy = mpi_copy_text(rank, value);
    Hint *hint = find_hint(rank, handle, key);
    if (hint) {
        mpi_free(rank, hint->value);
        hint->value = copy;
    } else {
        PsimVector *hints = &mpi_label(rank, handle)->hints;
        mpi_insert_at(rank, hints, hints->count, &(Hint){mpi_copy_text(rank, key), copy});
    }
}

void mpi_copy_hints(Rank *rank, int from, int to)
{
    PsimVector hints = mpi_read_label(rank, from)->hints;
    for (size_t i = 0; i < hints.count; i++)
        set_hint(rank, to, ((Hint *)hints.data)[i].key, ((Hint *)hints.data)[i].value);
}

void mpi_set_hints(Rank *rank, int handle, MPI_Info info)
{
    mpi_check_info(rank, info);
    mpi_copy_hints(rank, info, handle);
}

MPI_Info mpi_get_hints(Rank *rank, int handle)
{
    const Object *info = mpi_object_new(rank, INFO, sizeof *info);
    mpi_copy_hints(rank, handle, info->handle);
    return info->handle;
}

/* ---- Checking arguments ---- */

G_GNUC_PRINTF(3, 4) static void describe(Rank *rank, const char *key, const char *format, ...)
{
    char value[MPI_MAX_INFO_VAL];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    set_hint(rank, MPI_INFO_ENV, key, value);
}

static void describe_environment(Rank *rank)
{
    g_autofree char *arguments = g_strjoinv(" ", rank->argv + 1);
    describe(rank, "command", "%s", rank->argv[0]);
    if (*arguments)
        describe(rank, "argv", "%s", arguments);
    describe(rank, "maxprocs", "%d", mpi_world(rank)->size);
    describe(rank, "thread_level", "MPI_THREAD_%s",
             rank->thread_level == MPI_THREAD_SINGLE ? "SINGLE" : "FUNNELED");
}

static void require_info(Rank *rank, MPI_Info info)
{
    if (info != MPI_INFO_ENV)
        mpi_object(rank, INFO, info);
    else if (mpi_read_label(rank, info)->hints.count == 0)
        describe_environment(rank);
}

void mpi_check_info(Rank *rank, MPI_Info info)
{
    if (info != MPI_INFO_NULL)
        require_info(rank, info);
}

/* Checks both, and returns NULL if the info object has no such key. */
static Hint *look_up(Rank *rank, MPI_Info info, const char *key)
{
    require_info(rank, info);
    if (!key || !*key || strlen(key) > MPI_MAX_INFO_KEY)
        mpi_fail(rank, MPI_ERR_INFO_KEY,
                 "the key is %s: pass a string of 1 to MPI_MAX_INFO_KEY characters",
                 !key   ? "null"
                 : *key ? "too long"
                        : "empty");
    return find_hint(rank, info, key);
}

/* ---- The calls ---- */

int MPI_Info_create(MPI_Info *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    *made = mpi_get_hints(rank, MPI_INFO_NULL);
    return MPI_SUCCESS;
}

int MPI_Info_dup(MPI_Info info, MPI_Info *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    require_info(rank, info);
    *made = mpi_get_hints(rank, info);
    return MPI_SUCCESS;
}

int MPI_Info_free(MPI_Info *info)
{
    BEGIN_CALL(rank);
    REQUIRE(info);
    if (*info == MPI_INFO_ENV)
        mpi_fail(rank, MPI_ERR_INFO, "MPI_INFO_ENV is predefined and cannot be freed");
    mpi_object_free(rank, mpi_object(rank, INFO, *info));
    mpi_remove_label(rank, *info);
    *info = MPI_INFO_NULL;
    return MPI_SUCCESS;
}

int MPI_Info_set(MPI_Info info, const char *key, const char *value)
{
    BEGIN_CALL(rank);
    look_up(rank, info, key);
    if (!value || strlen(value) > MPI_MAX_INFO_VAL)
        mpi_fail(rank, MPI_ERR_INFO_VALUE,
                 "the value is %s: pass a string of at most MPI_MAX_INFO_VAL characters",
                 value ? "too long" : "null");
    set_hint(rank, info, key, value);
    return MPI_SUCCESS;
}

int MPI_Info_delete(MPI_Info info, const char *key)
{
    BEGIN_CALL(rank);
    const Hint *hint = look_up(rank, info, key);
    if (!hint)
        mpi_fail(rank, MPI_ERR_INFO_NOKEY,
                 "the info object has no key '%s': ask with MPI_Info_get_valuelen first", key);
    mpi_free(rank, hint->key);
    mpi_free(rank, hint->value);
    PsimVector *hints = &mpi_label(rank, info)->hints;
    mpi_remove_at(hints, (size_t)(hint - (Hint *)hints->data));
    return MPI_SUCCESS;
}

int MPI_Info_get(MPI_Info info, const char *key, int length, char *value, int *flag)
{
    BEGIN_CALL(rank);
    REQUIRE(value);
    REQUIRE(flag);
    const Hint *hint = look_up(rank, info, key);
    if (length < 0)
        mpi_fail(rank, MPI_ERR_ARG, "a length cannot be negative, and this one is %d", length);
    *flag = hint != NULL;
    if (hint)
        g_strlcpy(value, hint->value, (size_t)length + 1);
    return MPI_SUCCESS;
}

int MPI_Info_get_valuelen(MPI_Info info, const char *key, int *length, int *flag)
{
    BEGIN_CALL(rank);
    REQUIRE(length);
    REQUIRE(flag);
    const Hint *hint = look_up(rank, info, key);
    *flag = hint != NULL;
    if (hint)
        *length = (int)strlen(hint->value);
    return MPI_SUCCESS;
}

int MPI_Info_get_nkeys(MPI_Info info, int *count)
{
    BEGIN_CALL(rank);
    REQUIRE(count);
    require_info(rank, info);
    *count = (int)mpi_read_label(rank, info)->hints.count;
    return MPI_SUCCESS;
}

int MPI_Info_get_nthkey(MPI_Info info, int index, char *key)
{
    BEGIN_CALL(rank);
    REQUIRE(key);
    require_info(rank, info);
    PsimVector hints = mpi_read_label(rank, info)->hints;
    if (index < 0 || (size_t)index >= hints.count)
        mpi_fail(rank, MPI_ERR_ARG, "there is no key %d: the info object has %zu, counted from 0",
                 index, hints.count);
    g_strlcpy(key, ((Hint *)hints.data)[index].key, MPI_MAX_INFO_KEY + 1);
    return MPI_SUCCESS;
}
