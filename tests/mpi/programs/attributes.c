/* Info objects, names, attributes, memory, Fortran's handles, and error codes and handlers.
 *
 * Compared with MPICH: Open MPI gives the wrong error class for a bad key value. */
#include "show.h"

#include <stdint.h>

#define FAILS(call, error_class) say(" %d", class_of(call) == (error_class))

static int class_of(int code)
{
    int error_class;
    MPI_Error_class(code, &error_class);
    return error_class;
}

/* ---- Info objects ---- */

static void say_info(MPI_Info info)
{
    char key[MPI_MAX_INFO_KEY + 1], value[MPI_MAX_INFO_VAL + 1];
    int count, length, flag;
    MPI_Info_get_nkeys(info, &count);
    for (int i = 0; i < count; i++) {
        MPI_Info_get_nthkey(info, i, key);
        MPI_Info_get_valuelen(info, key, &length, &flag);
        MPI_Info_get(info, key, length, value, &flag);
        say(" %s=%s", key, value);
    }
    say(";");
}

static void infos(void)
{
    char value[MPI_MAX_INFO_VAL + 2] = "kept";
    int length = -7, flag;
    MPI_Info info, twin;
    MPI_Info_create(&info);
    say_info(info);
    MPI_Info_set(info, "one", "1");
    MPI_Info_set(info, "two", "2");
    MPI_Info_set(info, "One", "3");
    MPI_Info_set(info, "one", "first");
    MPI_Info_dup(info, &twin);
    MPI_Info_delete(info, "two");
    say_info(info);
    MPI_Info_free(&info);
    say_info(twin);
    say(" %d", info == MPI_INFO_NULL);
    show("info");

    MPI_Info_get(twin, "none", 3, value, &flag);
    say(" %d %s", flag, value);
    MPI_Info_get_valuelen(twin, "none", &length, &flag);
    say(" %d %d", flag, length);
    show("info get");

    memset(value, 'x', sizeof value - 1);
    FAILS(MPI_Info_set(twin, value, "1"), MPI_ERR_INFO_KEY);
    FAILS(MPI_Info_set(twin, "", "1"), MPI_ERR_INFO_KEY);
    FAILS(MPI_Info_set(twin, "one", value), MPI_ERR_INFO_VALUE);
    FAILS(MPI_Info_delete(twin, "none"), MPI_ERR_INFO_NOKEY);
    FAILS(MPI_Info_get(twin, "one", -1, value, &flag), MPI_ERR_ARG);
    show("info errors");
    MPI_Info_free(&twin);
}

static void hints(void)
{
    char value[8];
    int flag;
    MPI_Comm comm;
    MPI_Info info;
    MPI_Comm_dup(WORLD, &comm);
    MPI_Info_create(&info);
    MPI_Info_set(info, "mpi_assert_no_any_tag", "true");
    MPI_Comm_set_info(comm, info);
    MPI_Info_free(&info);
    MPI_Comm_get_info(comm, &info);
    MPI_Info_get(info, "mpi_assert_no_any_tag", 7, value, &flag);
    say(" %s", flag ? value : "none");
    MPI_Info_free(&info);
    MPI_Comm_free(&comm);
    show("hints");
}

/* ---- Names ---- */

static void say_comm_name(MPI_Comm comm)
{
    char name[MPI_MAX_OBJECT_NAME];
    int length;
    MPI_Comm_get_name(comm, name, &length);
    say(" '%s' %d", name, length);
}

static void say_type_name(MPI_Datatype type)
{
    char name[MPI_MAX_OBJECT_NAME];
    int length;
    MPI_Type_get_name(type, name, &length);
    say(" '%s' %d", name, length);
}

static void names(void)
{
    char name[2 * MPI_MAX_OBJECT_NAME] = "";
    int length;
    MPI_Comm comm, twin;
    say_comm_name(WORLD);
    say_comm_name(MPI_COMM_SELF);
    MPI_Comm_dup(WORLD, &comm);
    MPI_Comm_set_name(comm, rank % 2 ? " odd" : "even");
    say_comm_name(comm);
    MPI_Comm_dup(comm, &twin);
    say_comm_name(twin);
    MPI_Comm_set_name(twin, memset(name, 'x', sizeof name - 1));
    MPI_Comm_get_name(twin, name, &length);
    say(" %d", length == MPI_MAX_OBJECT_NAME - 1);
    MPI_Comm_free(&comm);
    MPI_Comm_free(&twin);
    MPI_Comm_dup(WORLD, &comm);
    say_comm_name(comm);
    MPI_Comm_free(&comm);
    show("names of communicators");

    MPI_Datatype type;
    if (rank == 0)
        MPI_Type_set_name(MPI_SHORT, "mine");
    say_type_name(MPI_SHORT);
    say_type_name(MPI_DOUBLE_INT);
    for (int i = 0; i < 2; i++) {
        MPI_Type_contiguous(2, MPI_INT, &type);
        say_type_name(type);
        MPI_Type_set_name(type, "pair");
        say_type_name(type);
        MPI_Type_free(&type);
    }
    show("names of types");
}

/* ---- Attributes: their values point into `numbers` ---- */

static int numbers[10], callback_result = MPI_SUCCESS;

static int copy_next(MPI_Comm comm, int keyval, void *extra, void *in, void *out, int *flag)
{
    int own;
    (void)keyval;
    MPI_Comm_rank(comm, &own);
    say(" copy %d on %d with %d", *(int *)in, own, *(int *)extra);
    *(int **)out = (int *)in + 1;
    *flag = 1;
    return callback_result;
}

static int say_deleted(MPI_Comm comm, int keyval, void *value, void *extra)
{
    (void)comm, (void)keyval, (void)extra;
    say(" delete %d", *(int *)value);
    return callback_result;
}

static int say_deleted_from_type(MPI_Datatype type, int keyval, void *value, void *extra)
{
    (void)type;
    return say_deleted(MPI_COMM_NULL, keyval, value, extra);
}

static void say_attribute(MPI_Comm comm, int keyval)
{
    int *value, flag;
    MPI_Comm_get_attr(comm, keyval, (void *)&value, &flag);
    say_rank(flag ? *value : MPI_UNDEFINED);
}

static void attributes(void)
{
    int keys[3];
    MPI_Comm comm, twin;
    MPI_Comm_dup(WORLD, &comm);
    MPI_Comm_create_keyval(copy_next, say_deleted, &keys[0], &numbers[9]);
    MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, &keys[1], NULL);
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, say_deleted, &keys[2], NULL);
    say_attribute(comm, keys[0]);
    for (int i = 0; i < 3; i++)
        MPI_Comm_set_attr(comm, keys[i], &numbers[i]);
    MPI_Comm_set_attr(comm, keys[0], &numbers[5]);
    MPI_Comm_dup(comm, &twin);
    for (int i = 0; i < 3; i++)
        say_attribute(twin, keys[i]);
    MPI_Comm_delete_attr(comm, keys[2]);
    say_attribute(comm, keys[2]);
    show("attributes");

    callback_result = MPI_ERR_OTHER;
    FAILS(MPI_Comm_delete_attr(comm, keys[0]), MPI_ERR_OTHER);
    FAILS(MPI_Comm_dup(comm, &(MPI_Comm){MPI_COMM_NULL}), MPI_ERR_OTHER);
    callback_result = MPI_SUCCESS;
    say_attribute(comm, keys[0]);
    show("callbacks that fail");

    for (int i = 0; i < 3; i++)
        MPI_Comm_free_keyval(&keys[i]);
    say(" %d", keys[0] == MPI_KEYVAL_INVALID);
    MPI_Comm_free(&twin);
    MPI_Comm_dup(comm, &twin);
    MPI_Comm_free(&comm);
    MPI_Comm_free(&twin);
    show("keys freed while in use");
}

/* As a library does that keeps a communicator of its own on its user's. */
static int free_inner(MPI_Comm comm, int keyval, void *inner, void *extra)
{
    int sum;
    (void)comm, (void)extra;
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, *(MPI_Comm *)inner);
    say(" %d", sum);
    MPI_Comm_free_keyval(&keyval);
    return MPI_Comm_free(inner);
}

static void nested_calls(void)
{
    int outer_key, inner_key;
    MPI_Comm outer, inner;
    MPI_Comm_dup(WORLD, &outer);
    MPI_Comm_dup(WORLD, &inner);
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, free_inner, &outer_key, NULL);
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, say_deleted, &inner_key, NULL);
    MPI_Comm_set_attr(outer, outer_key, &inner);
    MPI_Comm_set_attr(inner, inner_key, &numbers[3]);
    MPI_Comm_free(&outer);
    say(" %d", inner == MPI_COMM_NULL);
    show("callbacks that call MPI");
}

static void other_attributes(void)
{
    int key, *value, flag;
    MPI_Keyval_create(MPI_NULL_COPY_FN, MPI_NULL_DELETE_FN, &key, NULL);
    MPI_Attr_put(WORLD, key, &numbers[4]);
    MPI_Attr_get(WORLD, key, (void *)&value, &flag);
    say(" %d %d", flag, *value);
    MPI_Attr_delete(WORLD, key);
    say_attribute(WORLD, key);
    MPI_DUP_FN(WORLD, key, NULL, &numbers[7], (void *)&value, &flag);
    say(" %d %d", flag, *value);
    MPI_Keyval_free(&key);
    show("old names");

    MPI_Datatype type, twin;
    MPI_Type_contiguous(2, MPI_INT, &type);
    MPI_Type_create_keyval(MPI_TYPE_DUP_FN, say_deleted_from_type, &key, NULL);
    MPI_Type_set_attr(MPI_INT, key, &numbers[rank % 2]);
    MPI_Type_set_attr(type, key, &numbers[2]);
    MPI_Type_dup(type, &twin);
    MPI_Type_get_attr(twin, key, (void *)&value, &flag);
    say(" %d %d", flag, flag ? *value : 0);
    MPI_Type_free(&twin);
    MPI_Type_free(&type);
    MPI_Type_delete_attr(MPI_INT, key);
    show("attributes of types");

    FAILS(MPI_Comm_set_attr(WORLD, key, NULL), MPI_ERR_KEYVAL);
    FAILS(MPI_Comm_set_attr(WORLD, MPI_TAG_UB, NULL), MPI_ERR_KEYVAL);
    FAILS(MPI_Comm_get_attr(WORLD, MPI_KEYVAL_INVALID, (void *)&value, &flag), MPI_ERR_KEYVAL);
    FAILS(MPI_Type_get_attr(MPI_INT, MPI_TAG_UB, (void *)&value, &flag), MPI_ERR_KEYVAL);
    MPI_Type_free_keyval(&key);
    show("wrong keys");
}

static int predefined(int keyval)
{
    int *value, flag;
    MPI_Comm_get_attr(WORLD, keyval, (void *)&value, &flag);
    return flag ? *value : MPI_UNDEFINED;
}

static void environment(void)
{
    int highest_tag = predefined(MPI_TAG_UB), in, level, is_main;
    MPI_Sendrecv(&rank, 1, MPI_INT, next, highest_tag, &in, 1, MPI_INT, previous, highest_tag,
                 WORLD, MPI_STATUS_IGNORE);
    say(" %d %d %d", in, highest_tag >= 32767, predefined(MPI_IO) == MPI_ANY_SOURCE);
    say_rank(predefined(MPI_HOST));
    say_rank(predefined(MPI_APPNUM));
    MPI_Query_thread(&level);
    MPI_Is_thread_main(&is_main);
    say(" %d %d %d", level == MPI_THREAD_FUNNELED, is_main, MPI_Pcontrol(1, "more", 2));
    show("environment");

    long double *memory;
    void *nothing;
    MPI_Alloc_mem(100 * sizeof *memory, MPI_INFO_NULL, (void *)&memory);
    MPI_Alloc_mem(0, MPI_INFO_NULL, (void *)&nothing);
    memory[99] = rank;
    say(" %d %d", (int)memory[99], (int)((uintptr_t)memory % _Alignof(long double)));
    say(" %d %d", MPI_Free_mem(memory), MPI_Free_mem(nothing));
    FAILS(MPI_Alloc_mem(-1, MPI_INFO_NULL, (void *)&nothing), MPI_ERR_ARG);
    show("memory");
}

static void fortran(void)
{
    say(" %d", MPI_Comm_f2c(MPI_Comm_c2f(WORLD)) == WORLD);
    say(" %d", MPI_Errhandler_f2c(MPI_Errhandler_c2f(MPI_ERRORS_RETURN)) == MPI_ERRORS_RETURN);
    say(" %d", MPI_File_f2c(MPI_File_c2f(MPI_FILE_NULL)) == MPI_FILE_NULL);
    say(" %d", MPI_Group_f2c(MPI_Group_c2f(MPI_GROUP_EMPTY)) == MPI_GROUP_EMPTY);
    say(" %d", MPI_Info_f2c(MPI_Info_c2f(MPI_INFO_ENV)) == MPI_INFO_ENV);
    say(" %d", MPI_Message_f2c(MPI_Message_c2f(MPI_MESSAGE_NO_PROC)) == MPI_MESSAGE_NO_PROC);
    say(" %d", MPI_Op_f2c(MPI_Op_c2f(MPI_SUM)) == MPI_SUM);
    say(" %d", MPI_Request_f2c(MPI_Request_c2f(MPI_REQUEST_NULL)) == MPI_REQUEST_NULL);
    say(" %d", MPI_Type_f2c(MPI_Type_c2f(MPI_INT)) == MPI_INT);
    say(" %d", MPI_Win_f2c(MPI_Win_c2f(MPI_WIN_NULL)) == MPI_WIN_NULL);

    int in[3], count;
    MPI_Status status, back;
    MPI_Fint integers[MPI_F_STATUS_SIZE];
    MPI_Sendrecv(numbers, 2, MPI_INT, next, 8, in, 3, MPI_INT, previous, 8, WORLD, &status);
    MPI_Status_c2f(&status, integers);
    MPI_Status_f2c(integers, &back);
    MPI_Get_count(&back, MPI_INT, &count);
    say(", %d %d %d", integers[MPI_F_SOURCE], integers[MPI_F_TAG], count);
    show("fortran");
}

/* ---- Errors ---- */

static void codes(void)
{
    char text[MPI_MAX_ERROR_STRING];
    int own_class, code, like_tag, length;
    MPI_Add_error_class(&own_class);
    MPI_Add_error_code(own_class, &code);
    MPI_Add_error_code(MPI_ERR_TAG, &like_tag);
    say(" %d %d", class_of(code) == own_class, class_of(like_tag) == MPI_ERR_TAG);
    say(" %d %d", own_class > MPI_ERR_LASTCODE, predefined(MPI_LASTUSEDCODE) >= own_class);
    MPI_Error_string(code, text, &length);
    say(" '%s' %d", text, length);
    MPI_Add_error_string(code, "first");
    MPI_Add_error_string(code, "second");
    MPI_Error_string(code, text, &length);
    say(" '%s' %d", text, length);
    show("codes");
}

static MPI_Comm handled;

static void say_error(MPI_Comm *comm, int *code, ...)
{
    int count;
    MPI_Comm_size(*comm, &count);
    say(" handled %d %d %d,", *comm == handled, class_of(*code) == MPI_ERR_RANK, count);
}

static void handlers(void)
{
    MPI_Comm parent;
    MPI_Errhandler handler, seen;
    MPI_Comm_dup(WORLD, &parent);
    MPI_Comm_get_errhandler(parent, &seen);
    say(" %d", seen == MPI_ERRORS_RETURN);
    MPI_Errhandler_free(&seen);
    MPI_Comm_create_errhandler(say_error, &handler);
    MPI_Comm_set_errhandler(parent, handler);
    MPI_Comm_split(parent, rank % 2, 0, &handled);
    MPI_Comm_get_errhandler(handled, &seen);
    say(" %d", seen == handler);
    MPI_Errhandler_free(&seen);
    MPI_Errhandler_free(&handler);
    MPI_Comm_free(&parent);
    say(" %d", handler == MPI_ERRHANDLER_NULL);
    FAILS(MPI_Send(&rank, 1, MPI_INT, size, 0, handled), MPI_ERR_RANK);
    FAILS(MPI_Comm_call_errhandler(handled, MPI_ERR_RANK), MPI_SUCCESS);
    FAILS(MPI_Send(&rank, 1, MPI_INT, size, 0, WORLD), MPI_ERR_RANK);
    FAILS(MPI_Comm_set_errhandler(WORLD, MPI_ERRHANDLER_NULL), MPI_ERR_ARG);
    MPI_Comm_free(&handled);
    show("handlers");
}

/* MPI_Finalize deletes the attributes of MPI_COMM_SELF first, while MPI still works. */
static int show_at_the_end(MPI_Comm comm, int keyval, void *value, void *extra)
{
    int is_finalized;
    (void)comm, (void)keyval, (void)extra;
    MPI_Finalized(&is_finalized);
    say(" %d %d", *(int *)value, is_finalized);
    show("at the end");
    return MPI_SUCCESS;
}

int main(int argc, char **argv)
{
    int key;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &(int){0});
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    start();
    fill(numbers, 10, 0, 1);
    infos();
    hints();
    names();
    attributes();
    nested_calls();
    other_attributes();
    environment();
    fortran();
    codes();
    handlers();
    for (int i = 0; i < 3; i++) {
        MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, show_at_the_end, &key, NULL);
        MPI_Comm_set_attr(MPI_COMM_SELF, key, &numbers[i]);
    }
    MPI_Finalize();
    return 0;
}
