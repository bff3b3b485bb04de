/* Making and freeing windows, and finding their parts. */
#include "mpi/windows/window.h"

#include "mpi/objects/objects.h"
#include "sim/units.h"

#include <string.h>

int mpi_compare_ranges(const void *first, const void *second, G_GNUC_UNUSED void *unused)
{
    const Range *a = first, *b = second;
    return (a->start >= b->end) - (b->start >= a->end);
}

Window *mpi_window(Rank *rank, MPI_Win win)
{
    Window *window = mpi_object(rank, WINDOW, win);
    rank->on_error = window->on_error;
    return window;
}

Link *mpi_link(const Window *window, int origin, int target)
{
    gint64 key = (gint64)origin * window->shared->size + target;
    Link *link = g_hash_table_lookup(window->shared->links, &key);
    if (!link) {
        link = g_new(Link, 1);
        *link = (Link){key, origin, target, .among_busy.data = link};
        g_hash_table_add(window->shared->links, link);
    }
    return link;
}

Link *mpi_link_to(const Window *window, int target)
{
    const PsimGroup *group = mpi_window_group(window);
    mpi_check_member(window->rank, target, group->size, MPI_ERR_RANK, "in the window");
    return mpi_link(window, group->rank, target);
}

PsimActive mpi_window_message(const Window *window, int to, void (*arrive)(PsimActive *))
{
    const Rank *rank = window->rank;
    return (PsimActive){mpi_world(rank)->rank, psim_world_rank(mpi_window_group(window), to),
                        .site = rank->site, .phase = rank->call, .arrive = arrive};
}

void mpi_reply(const Rank *origin, PsimActive *message, size_t bytes, void (*arrive)(PsimActive *))
{
    *message =
        (PsimActive){message->to, message->from, bytes, message->site, message->phase, arrive};
    psim_relay_active(mpi_world(origin), message);
}

void mpi_await_and_detach(const Rank *rank, PsimRequest *request)
{
    psim_await_any(mpi_world(rank), &request, 1);
    psim_detach(mpi_world(rank), request);
}

/* ---- Making ---- */

static void clear_targets(void *data)
{
    Targets *shared = data;
    for (int i = 0; i < shared->size; i++) {
        g_clear_pointer(&shared->targets[i].attached, g_tree_destroy);
        g_clear_pointer(&shared->targets[i].footprints, g_tree_destroy);
    }
    g_hash_table_destroy(shared->links);
    g_hash_table_destroy(shared->parts);
}

static void check_size(Rank *rank, MPI_Aint size)
{
    if (size < 0)
        mpi_fail(rank, MPI_ERR_SIZE, "a size cannot be negative, and this one is %td", size);
}

/* Makes a bad pointer crash here, and not when another rank's message arrives. */
static void check_memory(Rank *rank, const void *base, MPI_Aint size)
{
    check_size(rank, size);
    if (!base && size > 0)
        mpi_fail(rank, MPI_ERR_ARG, "the memory is null: allocate it, or give a size of 0");
    mpi_touch(base, (size_t)size);
}

static void *zeroed(const Rank *rank, size_t bytes)
{
    return memset(mpi_alloc(rank, bytes, 1), 0, bytes);
}

/* Returns once every rank has described its part. */
static Window *make_window(Rank *rank, Communicator *parent, MPI_Info info, int flavor, Target own)
{
    mpi_check_info(rank, info);
    check_size(rank, own.size);
    if (own.unit <= 0)
        mpi_fail(rank, MPI_ERR_DISP,
                 "the unit of displacement is %d: give the size of an element, or 1", own.unit);
    Communicator *communicator = mpi_duplicate(rank, parent);
    int size = communicator->group.size;
    Targets *shared = mpi_shared_state(rank, communicator,
                                       sizeof *shared + (size_t)size * sizeof own, clear_targets);
    if (!shared->links) {
        shared->size = size;
        shared->links = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
        shared->parts = g_hash_table_new(NULL, NULL);
    }
    Window *window = mpi_object_new(rank, WINDOW, sizeof *window);
    *window = (Window){window->object,
                       rank,
                       communicator,
                       shared,
                       {0, window->object.handle},
                       flavor,
                       .last_sync = mpi_this_call(rank)};
    if (flavor == MPI_WIN_FLAVOR_ALLOCATE)
        own.base = window->memory = zeroed(rank, (size_t)own.size);
    if (flavor == MPI_WIN_FLAVOR_DYNAMIC)
        own.attached = g_tree_new_full(mpi_compare_ranges, NULL, g_free, NULL);
    own.owner = rank;
    own.site = rank->site;
    *mpi_own_part(window) = own;
    g_hash_table_insert(shared->parts, GINT_TO_POINTER(mpi_world(rank)->rank),
                        mpi_own_part(window));
    mpi_set_hints(rank, window->object.handle, info);
    rank->run->has_windows = true;
    mpi_synchronize(rank, communicator, NULL);
    return window;
}

int MPI_Win_create(void *base, MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, MPI_Win *made)
{
    BEGIN_COMMUNICATION(rank);
    Communicator *parent = mpi_intracommunicator(rank, comm);
    REQUIRE(made);
    check_memory(rank, base, size);
    Target own = {.base = base, .size = size, .unit = unit};
    *made = make_window(rank, parent, info, MPI_WIN_FLAVOR_CREATE, own)->object.handle;
    return mpi_end_call(rank);
}

/* The first rank to get here lays out the parts of all, one after another. */
static void share_memory(Window *window)
{
    Targets *shared = window->shared;
    const PsimGroup *group = mpi_window_group(window);
    if (shared->targets[0].base)
        return;
    uint64_t total = 0;
    bool spans_nodes = false;
    int first_node = psim_locate(psim_machine(group), psim_world_rank(group, 0)).node;
    for (int i = 0; i < shared->size; i++) {
        total = psim_add_counts(total, (uint64_t)shared->targets[i].size);
        spans_nodes |=
            psim_locate(psim_machine(group), psim_world_rank(group, i)).node != first_node;
    }
    char *next = window->memory = zeroed(window->rank, total);
    for (int i = 0; i < shared->size; next += shared->targets[i++].size)
        shared->targets[i].base = next;
    if (spans_nodes)
        mpi_remark(window->rank->run, window->rank->site,
                   "this shared window spans several nodes, which no real machine allows, and its "
                   "loads and stores cost nothing: split the ranks with MPI_Comm_split_type");
}

static int allocate(Rank *rank, int flavor, Target own, MPI_Info info, MPI_Comm comm,
                    void **base_address, MPI_Win *made)
{
    Communicator *parent = mpi_intracommunicator(rank, comm);
    REQUIRE_IN_CALL(rank, base_address);
    REQUIRE_IN_CALL(rank, made);
    Window *window = make_window(rank, parent, info, flavor, own);
    if (flavor == MPI_WIN_FLAVOR_SHARED)
        share_memory(window);
    *base_address = mpi_own_part(window)->base;
    *made = window->object.handle;
    return mpi_end_call(rank);
}

int MPI_Win_allocate(MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, void *base_address,
                     MPI_Win *made)
{
    BEGIN_COMMUNICATION(rank);
    return allocate(rank, MPI_WIN_FLAVOR_ALLOCATE, (Target){.size = size, .unit = unit}, info, comm,
                    base_address, made);
}

int MPI_Win_allocate_shared(MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm,
                            void *base_address, MPI_Win *made)
{
    BEGIN_COMMUNICATION(rank);
    return allocate(rank, MPI_WIN_FLAVOR_SHARED, (Target){.size = size, .unit = unit}, info, comm,
                    base_address, made);
}

static Window *window_of_flavor(Rank *rank, MPI_Win win, int flavor, const char *maker)
{
    Window *window = mpi_window(rank, win);
    if (window->flavor != flavor)
        mpi_fail(rank, MPI_ERR_RMA_FLAVOR, "the window (%s) is of another kind: make it with %s",
                 mpi_own_part(window)->site, maker);
    return window;
}

int MPI_Win_shared_query(MPI_Win win, int member, MPI_Aint *size, int *unit, void *base_address)
{
    BEGIN_CALL(rank);
    const Targets *shared =
        window_of_flavor(rank, win, MPI_WIN_FLAVOR_SHARED, "MPI_Win_allocate_shared")->shared;
    REQUIRE(size);
    REQUIRE(unit);
    REQUIRE(base_address);
    if (member == MPI_PROC_NULL) /* the first part that is not empty */
        for (member = 0; member < shared->size - 1 && shared->targets[member].size == 0;)
            member++;
    mpi_check_member(rank, member, shared->size, MPI_ERR_RANK, "in the window");
    *size = shared->targets[member].size;
    *unit = shared->targets[member].unit;
    *(void **)base_address = shared->targets[member].base;
    return MPI_SUCCESS;
}

/* ---- Dynamic windows ---- */

int MPI_Win_create_dynamic(MPI_Info info, MPI_Comm comm, MPI_Win *made)
{
    BEGIN_COMMUNICATION(rank);
    Communicator *parent = mpi_intracommunicator(rank, comm);
    REQUIRE(made);
    *made =
        make_window(rank, parent, info, MPI_WIN_FLAVOR_DYNAMIC, (Target){.unit = 1})->object.handle;
    return mpi_end_call(rank);
}

static GTree *attached_to(Rank *rank, MPI_Win win)
{
    Window *window = window_of_flavor(rank, win, MPI_WIN_FLAVOR_DYNAMIC, "MPI_Win_create_dynamic");
    return mpi_own_part(window)->attached;
}

int MPI_Win_attach(MPI_Win win, void *base, MPI_Aint size)
{
    BEGIN_CALL(rank);
    GTree *attached = attached_to(rank, win);
    check_memory(rank, base, size);
    Range range = {(uintptr_t)base, (uintptr_t)base + (uintptr_t)size};
    if (size == 0)
        return MPI_SUCCESS;
    if (g_tree_lookup(attached, &range))
        mpi_fail(rank, MPI_ERR_RMA_ATTACH,
                 "some of this memory is attached already: detach that first");
    Range *kept = g_memdup2(&range, sizeof range);
    g_tree_replace(attached, kept, kept);
    return MPI_SUCCESS;
}

int MPI_Win_detach(MPI_Win win, const void *base)
{
    BEGIN_CALL(rank);
    GTree *attached = attached_to(rank, win);
    Range *range = g_tree_lookup(attached, &(Range){(uintptr_t)base, (uintptr_t)base + 1});
    if (range && range->start != (uintptr_t)base)
        mpi_fail(rank, MPI_ERR_ARG,
                 "the address is inside attached memory: give the one that MPI_Win_attach got");
    if (range) /* what is empty is not kept */
        g_tree_remove(attached, range);
    return MPI_SUCCESS;
}

/* ---- Freeing ---- */

int MPI_Win_free(MPI_Win *win)
{
    BEGIN_CALL(rank);
    REQUIRE(win);
    Window *window = mpi_window(rank, *win);
    mpi_check_no_epoch(window);
    mpi_forget_object(rank, *win);
    mpi_begin_communication(rank);
    mpi_synchronize(rank, window->communicator, NULL);
    mpi_free(rank, window->memory);
    mpi_release_communicator(rank, window->communicator);
    mpi_object_free(rank, &window->object);
    *win = MPI_WIN_NULL;
    return mpi_end_call(rank);
}

void mpi_warn_of_windows(Rank *rank)
{
    const HandleTable *table = &rank->tables[WINDOW];
    for (int i = 0; i < table->count; i++) {
        const Window *window = (const Window *)table->slots[i];
        if (!window->object.named || !window->busy_links.head)
            continue;
        Mention access = mpi_first_access(window->busy_links.head->data);
        mpi_warn(rank->run, access.site,
                 "rank %d never completed this %s: end its epoch, as with MPI_Win_fence or "
                 "MPI_Win_unlock",
                 mpi_world(rank)->rank, access.call);
    }
}
