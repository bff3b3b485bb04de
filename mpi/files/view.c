#include "mpi/calls/request.h"
#include "mpi/files/file.h"
#include "mpi/objects/objects.h"

/* ---- From offsets to bytes ---- */

/* Past any file, and low enough that sums do not overflow. */
#define BEYOND_FILES (UINT64_C(1) << 62)

/* From a position to the end of its piece. */
static Run piece_at(const View *view, size_t position)
{
    const Datatype *tile = &view->tile;
    if (tile->size == 0)
        return (Run){view->displacement, 0};
    size_t inside = position % tile->size, low = 0;
    for (size_t high = tile->piece_count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(view->before[middle] <= inside ? &low : &high) = middle;
    }
    inside -= view->before[low];
    uint64_t start = psim_multiply_counts(position / tile->size, (uint64_t)tile->extent);
    start = psim_add_counts(start, (uint64_t)view->displacement +
                                       (uint64_t)tile->pieces[low].offset + inside);
    return (Run){(MPI_Offset)MIN(start, BEYOND_FILES), tile->pieces[low].bytes - inside};
}

Run mpi_run_at(const View *view, size_t position, size_t most)
{
    Run run = piece_at(view, position);
    while (!view->tile.is_dense && run.bytes < most) {
        Run next = piece_at(view, position + run.bytes);
        if (next.start != run.start + (MPI_Offset)run.bytes)
            return run;
        run.bytes += next.bytes;
    }
    return (Run){run.start, most};
}

static MPI_Offset byte_offset(const View *view, uint64_t offset)
{
    uint64_t position = psim_multiply_counts(offset, view->etype_size);
    return position < BEYOND_FILES ? piece_at(view, position).start : (MPI_Offset)BEYOND_FILES;
}

void mpi_check_range(Rank *rank, const View *view, MPI_Offset offset, size_t etypes)
{
    if (offset < 0 || byte_offset(view, psim_add_counts((uint64_t)offset, etypes)) == BEYOND_FILES)
        mpi_fail(rank, MPI_ERR_ARG,
                 "the offset %lld is outside any file: compute it as an MPI_Offset, from 0",
                 offset);
    if (etypes > 0 && view->tile.size == 0)
        mpi_fail(rank, MPI_ERR_ARG, "this rank's filetype is empty: give a count of 0");
}

MPI_Offset mpi_end_of_view(const View *view, MPI_Offset size)
{
    uint64_t low = 0, high = view->tile.size > 0 ? BEYOND_FILES : 0;
    while (low < high) {
        uint64_t middle = (low + high) / 2;
        if (byte_offset(view, middle) < size)
            low = middle + 1;
        else
            high = middle;
    }
    return (MPI_Offset)low;
}

int MPI_File_get_byte_offset(MPI_File file, MPI_Offset offset, MPI_Offset *bytes)
{
    BEGIN_FILE_CALL(rank);
    const View *view = &mpi_file(rank, file)->view;
    REQUIRE(bytes);
    mpi_check_range(rank, view, offset, 0);
    *bytes = byte_offset(view, (uint64_t)offset);
    return MPI_SUCCESS;
}

/* ---- Making views ---- */

/* It has yet to be adopted. */
static View new_view(Rank *rank, MPI_Offset displacement, MPI_Datatype etype, MPI_Datatype filetype,
                     const Datarep *datarep)
{
    View view = {displacement, mpi_datatype(rank, etype), mpi_datatype(rank, filetype),
                 .datarep = datarep};
    view.etype_size = mpi_measure_stored(rank, datarep, view.etype).size;
    view.tile = datarep->translate
                    ? mpi_translate_type(rank, view.filetype, datarep->translate, datarep)
                    : *view.filetype;
    view.before = mpi_alloc(rank, view.tile.piece_count, sizeof *view.before);
    for (size_t i = 0, sum = 0; i < view.tile.piece_count; sum += view.tile.pieces[i++].bytes)
        view.before[i] = sum;
    return view;
}

View mpi_first_view(Rank *rank)
{
    return new_view(rank, 0, MPI_BYTE, MPI_BYTE, mpi_datarep(rank, "native"));
}

void mpi_clear_view(Rank *rank, const View *view)
{
    if (view->datarep->translate)
        mpi_free(rank, view->tile.pieces);
    mpi_free(rank, view->before);
    mpi_release_type(rank, view->etype);
    mpi_release_type(rank, view->filetype);
}

static void check_types(Rank *rank, const View *view, bool may_overlap)
{
    const Datatype *tile = &view->tile;
    if (!view->etype->is_committed || !view->filetype->is_committed)
        mpi_fail(rank, MPI_ERR_TYPE, "the %s has not been committed: call MPI_Type_commit first",
                 view->etype->is_committed ? "filetype" : "etype");
    if (view->etype_size == 0 || tile->size % view->etype_size != 0)
        mpi_fail(rank, MPI_ERR_TYPE,
                 "the filetype's %zu bytes are no whole number of etypes of %zu: build it from the "
                 "etype",
                 tile->size, view->etype_size);
    bool rises = tile->size == 0 || tile->extent > 0;
    MPI_Aint lowest = 0;
    for (const Piece *piece = tile->pieces; piece < tile->pieces + tile->piece_count; piece++) {
        rises &= piece->offset >= lowest;
        lowest = piece->offset + (may_overlap ? 0 : (MPI_Aint)piece->bytes);
    }
    if (!rises)
        mpi_fail(
            rank, MPI_ERR_TYPE,
            "the filetype goes backwards or overlaps itself: make its displacements rise from 0");
}

static void check_displacement(Rank *rank, const File *file, MPI_Offset displacement)
{
    if ((displacement == MPI_DISPLACEMENT_CURRENT) != !!(file->amode & MPI_MODE_SEQUENTIAL))
        mpi_fail(
            rank, MPI_ERR_ARG,
            "MPI_DISPLACEMENT_CURRENT and MPI_MODE_SEQUENTIAL go together: give both or neither");
    if (displacement < 0 && displacement != MPI_DISPLACEMENT_CURRENT)
        mpi_fail(rank, MPI_ERR_ARG,
                 "the displacement %lld is negative: compute it as an MPI_Offset, from 0",
                 displacement);
}

int MPI_File_set_view(MPI_File file, MPI_Offset displacement, MPI_Datatype etype,
                      MPI_Datatype filetype, const char *datarep, MPI_Info info)
{
    BEGIN_FILE_CALL(rank);
    mpi_file(rank, file);
    REQUIRE(datarep);
    File *own = mpi_file_for_all(rank, file);
    mpi_check_info(rank, info);
    check_displacement(rank, own, displacement);
    View view = new_view(rank, displacement, etype, filetype, mpi_datarep(rank, datarep));
    check_types(rank, &view, own->amode & MPI_MODE_RDONLY);

    MPI_Aint extent = mpi_measure_stored(rank, view.datarep, view.etype).extent;
    mpi_warn_of_accesses(rank, own);
    if (mpi_agree(rank, own, (uint64_t)g_str_hash(datarep) << 32 ^ (uint64_t)extent,
                  "representations or extents of the etype"))
        own->shared->pointer = 0;
    if (displacement == MPI_DISPLACEMENT_CURRENT)
        view.displacement = byte_offset(&own->view, (uint64_t)own->shared->earlier_pointer);
    mpi_hold_type(view.etype);
    mpi_hold_type(view.filetype);
    mpi_clear_view(rank, &own->view);
    own->view = view;
    own->pointer = 0;
    mpi_set_hints(rank, file, info);
    return mpi_end_call(rank);
}

/* ---- Asking ---- */

int MPI_File_get_view(MPI_File file, MPI_Offset *displacement, MPI_Datatype *etype,
                      MPI_Datatype *filetype, char *datarep)
{
    BEGIN_FILE_CALL(rank);
    const View *view = &mpi_file(rank, file)->view;
    REQUIRE(displacement);
    REQUIRE(etype);
    REQUIRE(filetype);
    REQUIRE(datarep);
    *displacement = view->displacement;
    *etype = mpi_hand_out_type(rank, view->etype);
    *filetype = mpi_hand_out_type(rank, view->filetype);
    g_strlcpy(datarep, view->datarep->name, MPI_MAX_DATAREP_STRING);
    return MPI_SUCCESS;
}

int MPI_File_get_type_extent(MPI_File file, MPI_Datatype type, MPI_Aint *extent)
{
    BEGIN_FILE_CALL(rank);
    const View *view = &mpi_file(rank, file)->view;
    REQUIRE(extent);
    *extent = mpi_measure_stored(rank, view->datarep, mpi_datatype(rank, type)).extent;
    return MPI_SUCCESS;
}
