#include "mpi/files/file.h"

#include <string.h>

/* ---- By name ---- */

static const Datarep predefined[] = {
    {"native", .next = &predefined[1]},
    {"internal", .next = &predefined[2]},
    {"external32", .translate = mpi_external32},
};

static const Datarep *newest(const Rank *rank)
{
    return rank->datareps ? rank->datareps : predefined;
}

static const Datarep *find(Rank *rank, const char *name)
{
    const Datarep *datarep = newest(rank);
    while (datarep && strcmp(datarep->name, name) != 0)
        datarep = datarep->next;
    return datarep;
}

const Datarep *mpi_datarep(Rank *rank, const char *name)
{
    const Datarep *datarep = find(rank, name);
    if (!datarep)
        mpi_fail(
            rank, MPI_ERR_UNSUPPORTED_DATAREP,
            "there is no representation \"%s\": give \"native\", \"internal\" or \"external32\"",
            name);
    return datarep;
}

/* ---- Those of the program ---- */

static void begin_callback(Rank *rank, Interrupted *saved)
{
    if (rank->paused)
        mpi_switch_to(rank);
    mpi_begin_callback(rank, saved);
}

static void end_callback(Rank *rank, const Interrupted *saved, const Datarep *datarep, int code)
{
    mpi_end_callback(rank, saved);
    if (code != MPI_SUCCESS)
        mpi_fail(
            rank, MPI_ERR_CONVERSION,
            "a function of the representation \"%s\" returned error %d in place of MPI_SUCCESS",
            datarep->name, code);
}

/* The program measures whole types, so the first piece of a pair stands for both. */
static Piece translate(Rank *rank, const Datatype *type, Piece piece, const void *context)
{
    const Datarep *datarep = context;
    MPI_Aint extent = 0;
    Interrupted saved;
    begin_callback(rank, &saved);
    int code = datarep->measure(type->object.handle, &extent, datarep->extra);
    end_callback(rank, &saved, datarep, code);
    if (extent < 1 || extent > INT_MAX)
        mpi_fail(rank, MPI_ERR_CONVERSION,
                 "the representation \"%s\" gives %s an extent of %td: mend its extent function",
                 datarep->name, type->name, extent);
    return (Piece){0, piece.offset == 0 ? (size_t)extent : 0, UNTYPED};
}

int MPI_Register_datarep(const char *name, MPI_Datarep_conversion_function *reader,
                         MPI_Datarep_conversion_function *writer,
                         MPI_Datarep_extent_function *measurer, void *extra)
{
    BEGIN_FILE_CALL(rank);
    REQUIRE(name);
    REQUIRE(measurer);
    if (strlen(name) >= MPI_MAX_DATAREP_STRING)
        mpi_fail(rank, MPI_ERR_ARG, "the name is too long: keep it below MPI_MAX_DATAREP_STRING");
    if (find(rank, name))
        mpi_fail(rank, MPI_ERR_DUP_DATAREP,
                 "there is a representation \"%s\" already: choose another name", name);
    Datarep *datarep = mpi_alloc(rank, 1, sizeof *datarep);
    *datarep = (Datarep){"", translate, reader, writer, measurer, extra, newest(rank)};
    g_strlcpy(datarep->name, name, sizeof datarep->name);
    rank->datareps = datarep;
    return MPI_SUCCESS;
}

static void call_conversion(Rank *rank, const Datarep *datarep,
                            MPI_Datarep_conversion_function *function, const Buffer *buffer,
                            void *stored, size_t bytes)
{
    MPI_Count numbers = mpi_count_numbers(buffer->type, bytes);
    if (numbers > INT_MAX)
        mpi_fail(rank, MPI_ERR_COUNT,
                 "%lld numbers are too many to convert at once: use several calls", numbers);
    if (numbers == 0)
        return;
    Interrupted saved;
    begin_callback(rank, &saved);
    int code = function(mpi_address(buffer->address, 0), buffer->type->object.handle, (int)numbers,
                        stored, 0, datarep->extra);
    end_callback(rank, &saved, datarep, code);
}

static void check_unconverted(Rank *rank, const Datarep *datarep, const Buffer *buffer, size_t size)
{
    if (size != mpi_buffer_bytes(*buffer))
        mpi_fail(rank, MPI_ERR_CONVERSION,
                 "the representation \"%s\" changes the size of %s: give it a conversion function",
                 datarep->name, buffer->type->name);
}

/* ---- Any ---- */

Datatype mpi_measure_stored(Rank *rank, const Datarep *datarep, const Datatype *type)
{
    Datatype stored = *type;
    if (datarep->translate) {
        stored = mpi_translate_type(rank, type, datarep->translate, datarep);
        mpi_free(rank, stored.pieces);
    }
    return (Datatype){.size = stored.size, .extent = stored.extent};
}

void mpi_encode(Rank *rank, const Datarep *datarep, const Buffer *buffer, void *stored, size_t size)
{
    if (!datarep->measure) {
        mpi_pack_external(rank, buffer, stored);
    } else if (datarep->write) {
        call_conversion(rank, datarep, datarep->write, buffer, stored, mpi_buffer_bytes(*buffer));
    } else {
        check_unconverted(rank, datarep, buffer, size);
        mpi_pack(buffer, stored);
    }
}

void mpi_decode(Rank *rank, const Datarep *datarep, const Buffer *buffer, void *stored, size_t size,
                size_t bytes)
{
    if (!datarep->measure) {
        mpi_unpack_external(rank, buffer, stored, bytes);
    } else if (datarep->read) {
        call_conversion(rank, datarep, datarep->read, buffer, stored, bytes);
    } else {
        check_unconverted(rank, datarep, buffer, size);
        mpi_unpack(buffer, stored, bytes);
    }
}
