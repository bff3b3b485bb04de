/* Puts, gets and accumulates. The origin's data is copied at the call, and acts on the target when
 * its message arrives. What was fetched reaches the origin's buffer only when the access is
 * completed, so that a program which looks too early sees what it might see anywhere. */
#include "mpi/windows/window.h"

#include "sim/units.h"

#include <string.h>

/* A call's arguments. */
typedef struct {
    Buffer data, result;  /* without a type if the call has none */
    const void *expected; /* by MPI_Compare_and_swap */
    int target;
    MPI_Aint displacement;
    int count;
    MPI_Datatype type;
    MPI_Op op; /* a put replaces, and a get has no operator */
    bool is_atomic;
} Order;

typedef struct Access {
    PsimActive message; /* there, and back if it fetches */
    struct Access *next;
    int holders; /* its link, and any request */
    Rank *rank;
    Mention mention;
    Link *link;
    const Target *target;
    Buffer data, result; /* the first only in a run that is checked */
    uint64_t checksum;
    Reducer reducer;   /* without a type unless there is something to compute */
    size_t sent, held; /* the bytes of the data, and of the target's elements */
    char *operand, *old, *expected;
    PsimRequest *local, *remote; /* how it completes; the first is NULL once it is settled */
    Range ranges[];
} Access;

/* ---- At the target ---- */

/* A window may lie on a stack, which is gone once its rank has ended. */
static void copy_ranges(const Access *access, char *packed, size_t bytes, bool writes)
{
    const Rank *owner = access->target->owner;
    for (const Range *range = access->ranges; bytes > 0 && !owner->ended; range++) {
        size_t taken = MIN(bytes, range->end - range->start);
        char *place = psim_find_memory(mpi_world(owner), mpi_world(owner)->rank,
                                       mpi_address(range->start, 0));
        if (place && writes && owner == access->rank && memcmp(place, packed, taken) != 0)
            access->rank->quick_syncs = 0; /* it is working, and not spinning */
        if (place)
            memcpy(writes ? place : packed, writes ? packed : place, taken);
        packed += taken;
        bytes -= taken;
    }
}

static void finish(PsimActive *message)
{
    const Access *access = (Access *)message;
    psim_raise(mpi_world(access->rank), access->remote);
}

static void arrive(PsimActive *message)
{
    Access *access = (Access *)message;
    bool writes = true;
    if (access->old) {
        copy_ranges(access, access->old, access->held, false);
        writes = !access->expected || memcmp(access->expected, access->old, access->held) == 0;
    }
    if (access->reducer.type && access->sent > 0)
        mpi_combine(access->old, access->operand, access->sent / access->reducer.type->size,
                    &access->reducer);
    if (writes)
        copy_ranges(access, access->operand, access->sent, true);
    if (access->result.type)
        mpi_reply(access->rank, message, access->held, finish);
    else
        finish(message);
}

/* ---- Completing ---- */

static void let_go(Access *access)
{
    if (--access->holders == 0)
        mpi_free(access->rank, access);
}

/* Completes it at the origin. */
static void settle(Access *access)
{
    Rank *rank = access->rank;
    if (!access->local)
        return;
    mpi_await_and_detach(rank, g_steal_pointer(&access->local));
    if (access->data.type) {
        mpi_check_unchanged(rank, access->checksum, mpi_checksum(rank, &access->data),
                            access->mention.call, access->mention.site);
        mpi_release_type(rank, access->data.type);
    }
    if (access->result.type) {
        mpi_unpack(&access->result, access->old, access->held);
        mpi_release_type(rank, access->result.type);
        access->link->local_flushes++;
    }
}

void mpi_complete_locally(Link *link)
{
    for (; link->first_unsettled; link->first_unsettled = link->first_unsettled->next)
        settle(link->first_unsettled);
}

void mpi_complete_accesses(Window *window, Link *link)
{
    if (!link->first)
        return;
    mpi_complete_locally(link);
    while (link->first) {
        Access *access = link->first;
        mpi_await_and_detach(window->rank, access->remote);
        link->first = access->next;
        let_go(access);
    }
    link->flushes++;
    g_queue_unlink(&window->busy_links, &link->among_busy);
}

void mpi_complete_all_accesses(Window *window)
{
    while (window->busy_links.head)
        mpi_complete_accesses(window, window->busy_links.head->data);
}

Mention mpi_first_access(const Link *link)
{
    return link->first->mention;
}

static int end_request(G_GNUC_UNUSED Rank *rank, Request *request, G_GNUC_UNUSED MPI_Status *status,
                       G_GNUC_UNUSED bool waited)
{
    settle(request->state);
    let_go(request->state);
    return MPI_SUCCESS;
}

/* ---- Checking a call ---- */

/* The predefined type that all of a type consists of, or NULL. */
static const Datatype *element_of(const Datatype *type)
{
    if (!type->recipe || type->recipe->part_count == 0)
        return type;
    const Datatype *element = NULL;
    for (size_t i = 0; i < type->recipe->part_count; i++) {
        if (type->recipe->parts[i]->size == 0 && type->size > 0)
            continue;
        const Datatype *next = element_of(type->recipe->parts[i]);
        if (!next || (element && next != element))
            return NULL;
        element = next;
    }
    return element;
}

static Reducer reducer_for(Rank *rank, MPI_Op op, const Datatype *type)
{
    if (!mpi_operator_name(op))
        mpi_fail(rank, MPI_ERR_OP,
                 "the operator must be a predefined one, such as MPI_SUM or MPI_REPLACE");
    if (op >= MPI_REPLACE || type->size == 0)
        return (Reducer){0};
    const Datatype *element = element_of(type);
    if (!element)
        mpi_fail(rank, MPI_ERR_TYPE,
                 "the target's datatype mixes predefined types: accumulate each by itself");
    return mpi_reducer(rank, op, element->object.handle);
}

/* The rules are those for a message from one buffer to the other. */
static void check_fit(Rank *rank, Buffer from, Buffer to, const char *source, const char *sink)
{
    size_t bytes = mpi_buffer_bytes(from), room = mpi_buffer_bytes(to);
    if (bytes > room)
        mpi_fail(rank, MPI_ERR_TRUNCATE,
                 "mismatched counts: the %s comes to %s, but the %s holds only %s: make them agree",
                 source, psim_show_size(bytes).text, sink, psim_show_size(room).text);
    if (!mpi_signatures_agree(mpi_signature(from.type, bytes), mpi_signature(to.type, bytes)))
        mpi_fail(rank, MPI_ERR_TYPE,
                 "mismatched types: the %s is %s, but the %s is %s: make them agree", source,
                 from.type->name, sink, to.type->name);
}

static size_t count_ranges(Buffer buffer)
{
    if (mpi_buffer_bytes(buffer) == 0)
        return 0;
    return buffer.type->is_dense ? 1 : buffer.count * buffer.type->piece_count;
}

static Range range_at(Buffer buffer, size_t index)
{
    const Datatype *type = buffer.type;
    const Piece *piece = &type->pieces[index % type->piece_count];
    uintptr_t start = buffer.address + index / type->piece_count * (uintptr_t)type->extent +
                      (uintptr_t)piece->offset;
    return (Range){start, start + (type->is_dense ? mpi_buffer_bytes(buffer) : piece->bytes)};
}

static void check_range(Rank *rank, const Target *target, Range range)
{
    int owner = mpi_world(target->owner)->rank;
    while (target->attached && range.start != range.end) {
        const Range *found =
            g_tree_lookup(target->attached, &(Range){range.start, range.start + 1});
        if (!found)
            mpi_fail(rank, MPI_ERR_RMA_RANGE,
                     "it reaches memory that rank %d has not attached to its window (%s): the "
                     "displacement must be an address from that rank's MPI_Get_address",
                     owner, target->site);
        range.start += MIN(found->end - range.start, range.end - range.start);
    }
    uintptr_t first = range.start - (uintptr_t)target->base, size = (uintptr_t)target->size;
    if (range.start != range.end && (first > size || range.end - range.start > size - first))
        mpi_fail(rank, MPI_ERR_RMA_RANGE,
                 "it reaches bytes %td to %td of rank %d's window, which has %td (%s): check the "
                 "count, and that the displacement is in units of %s",
                 (MPI_Aint)first, (MPI_Aint)(range.end - 1 - (uintptr_t)target->base), owner,
                 target->size, target->site, psim_show_size((uint64_t)target->unit).text);
}

/* Moves the target's elements to where the displacement says. */
static void place_in_window(Rank *rank, const Target *target, MPI_Aint displacement, Buffer *there)
{
    MPI_Aint offset;
    if (displacement < 0 && !target->attached)
        mpi_fail(rank, MPI_ERR_DISP, "a displacement cannot be negative, and this one is %td",
                 displacement);
    if (__builtin_mul_overflow(displacement, target->unit, &offset))
        mpi_fail(rank, MPI_ERR_RMA_RANGE, "the displacement %td is far outside the window (%s)",
                 displacement, target->site);
    there->address = (uintptr_t)target->base + (uintptr_t)offset;
    for (size_t i = 0; i < count_ranges(*there); i++)
        check_range(rank, target, range_at(*there, i));
}

/* ---- Starting ---- */

static size_t aligned(size_t bytes)
{
    return (bytes + _Alignof(max_align_t) - 1) & -_Alignof(max_align_t);
}

static char *take_room(char **next, size_t bytes)
{
    *next += aligned(bytes);
    return *next - aligned(bytes);
}

static Access *new_access(Rank *rank, const Order *order, Buffer there, Reducer reducer)
{
    size_t sent = order->data.type ? mpi_buffer_bytes(order->data) : 0;
    size_t held = mpi_buffer_bytes(there), range_count = count_ranges(there);
    size_t head = sizeof(Access) + range_count * sizeof(Range);
    bool reads = order->result.type || reducer.type;
    char *next = mpi_alloc(
        rank, aligned(head) + aligned(sent) + (reads + !!order->expected) * aligned(held), 1);
    Access *access = (Access *)take_room(&next, head);
    *access = (Access){.holders = 1,
                       .rank = rank,
                       .mention = mpi_this_call(rank),
                       .result = order->result,
                       .reducer = reducer,
                       .sent = sent,
                       .held = held,
                       .operand = take_room(&next, sent)};
    for (size_t i = 0; i < range_count; i++)
        access->ranges[i] = range_at(there, i);
    if (sent > 0)
        mpi_pack(&order->data, access->operand);
    if (reads)
        access->old = memset(take_room(&next, held), 0, held);
    if (order->expected)
        access->expected = memcpy(next, order->expected, held);
    if (order->result.type)
        mpi_hold_type(order->result.type);
    if (sent > 0 && rank->run->options.journal) {
        access->data = order->data;
        access->checksum = mpi_checksum(rank, &order->data);
        mpi_hold_type(order->data.type);
    }
    return access;
}

static void launch(Window *window, Link *link, Access *access)
{
    const PsimGroup *world = mpi_world(window->rank);
    access->link = link;
    access->target = &window->shared->targets[link->target];
    if (!link->first)
        g_queue_push_tail_link(&window->busy_links, &link->among_busy);
    link->last = *(link->first ? &link->last->next : &link->first) = access;
    if (!link->first_unsettled)
        link->first_unsettled = access;

    access->message = mpi_window_message(window, link->target, arrive);
    access->message.bytes = access->sent + (access->expected ? access->held : 0);
    access->remote = psim_signal_new(access->mention.site, world, NULL);
    access->local = psim_start_active(world, &access->message);
    if (access->result.type) {
        psim_detach(world, access->local);
        access->local = psim_share(access->remote);
    }
}

static int start(Window *window, Order order, MPI_Request *handle)
{
    static const RequestClass of_access = {.end = end_request};
    Rank *rank = window->rank;
    Buffer there = mpi_buffer(rank, window, order.count, order.type); /* for the checks alone */
    Reducer reducer = reducer_for(rank, order.op, there.type);
    if (order.target == MPI_PROC_NULL) {
        if (handle)
            *handle = mpi_hand_out_result(rank, EMPTY_STATUS);
        return mpi_end_call(rank);
    }
    Link *link = mpi_link_to(window, order.target);
    Target *target = &window->shared->targets[order.target];
    if (order.data.type)
        check_fit(rank, order.data, there, "origin's data", "target");
    if (order.result.type)
        check_fit(rank, there, order.result, "target's data", "origin's buffer");
    place_in_window(rank, target, order.displacement, &there);
    Span span = mpi_span_of_access(window, link, order.result.type);
    if (handle && !mpi_is_locked(window, link))
        mpi_fail(rank, MPI_ERR_RMA_SYNC,
                 "it gives a request only under a lock: lock the target, or use the plain call");

    if (order.is_atomic && (order.result.type || order.op == MPI_REPLACE))
        mpi_vary_order(rank);
    Access *access = new_access(rank, &order, there, reducer);
    for (size_t i = 0; i < count_ranges(there); i++)
        mpi_leave_footprint(target,
                            (Footprint){access->ranges[i], span, access->mention,
                                        mpi_world(rank)->rank, order.data.type, order.is_atomic});
    launch(window, link, access);
    if (handle) {
        access->holders++;
        *handle = mpi_hand_out(rank, psim_share(access->local), &of_access, access);
    }
    return mpi_end_call(rank);
}

/* ---- The calls ---- */

#define AT_TARGET                                                                                  \
    .target = target, .displacement = displacement, .count = target_count, .type = target_type

/* Both forms of a call, from the Order that it makes and its parameters. */
#define DEFINE_ACCESS(plain, with_request, order, ...)                                             \
    int plain(__VA_ARGS__, MPI_Win win)                                                            \
    {                                                                                              \
        BEGIN_COMMUNICATION(rank);                                                                 \
        Window *window = mpi_window(rank, win);                                                    \
        return start(window, order, NULL);                                                         \
    }                                                                                              \
    int with_request(__VA_ARGS__, MPI_Win win, MPI_Request *request)                               \
    {                                                                                              \
        BEGIN_COMMUNICATION(rank);                                                                 \
        Window *window = mpi_window(rank, win);                                                    \
        REQUIRE(request);                                                                          \
        return start(window, order, request);                                                      \
    }

/* With MPI_NO_OP, the origin's arguments are not looked at. */
static Buffer operand_for(Rank *rank, MPI_Op op, const void *data, int count, MPI_Datatype type)
{
    return op == MPI_NO_OP ? (Buffer){0} : mpi_buffer(rank, data, count, type);
}

DEFINE_ACCESS(MPI_Put, MPI_Rput,
              ((Order){mpi_buffer(rank, data, count, type), AT_TARGET, .op = MPI_REPLACE}),
              const void *data, int count, MPI_Datatype type, int target, MPI_Aint displacement,
              int target_count, MPI_Datatype target_type)

DEFINE_ACCESS(MPI_Get, MPI_Rget,
              ((Order){
                  .result = mpi_buffer(rank, result, count, type), AT_TARGET, .op = MPI_NO_OP}),
              void *result, int count, MPI_Datatype type, int target, MPI_Aint displacement,
              int target_count, MPI_Datatype target_type)

DEFINE_ACCESS(MPI_Accumulate, MPI_Raccumulate,
              ((Order){operand_for(rank, op, data, count, type), AT_TARGET, op, .is_atomic = true}),
              const void *data, int count, MPI_Datatype type, int target, MPI_Aint displacement,
              int target_count, MPI_Datatype target_type, MPI_Op op)

DEFINE_ACCESS(MPI_Get_accumulate, MPI_Rget_accumulate,
              ((Order){operand_for(rank, op, data, count, type),
                       mpi_buffer(rank, result, result_count, result_type), AT_TARGET, op,
                       .is_atomic = true}),
              const void *data, int count, MPI_Datatype type, void *result, int result_count,
              MPI_Datatype result_type, int target, MPI_Aint displacement, int target_count,
              MPI_Datatype target_type, MPI_Op op)

static Order order_for_one(Rank *rank, const void *data, void *result, MPI_Datatype type,
                           int target, MPI_Aint displacement, MPI_Op op)
{
    if (element_of(mpi_datatype(rank, type)) != mpi_datatype(rank, type))
        mpi_fail(rank, MPI_ERR_TYPE,
                 "the datatype must be a predefined one: MPI_Get_accumulate takes others");
    return (Order){operand_for(rank, op, data, 1, type),
                   mpi_buffer(rank, result, 1, type),
                   .target = target,
                   displacement,
                   1,
                   type,
                   op,
                   .is_atomic = true};
}

int MPI_Fetch_and_op(const void *data, void *result, MPI_Datatype type, int target,
                     MPI_Aint displacement, MPI_Op op, MPI_Win win)
{
    BEGIN_COMMUNICATION(rank);
    Window *window = mpi_window(rank, win);
    return start(window, order_for_one(rank, data, result, type, target, displacement, op), NULL);
}

int MPI_Compare_and_swap(const void *data, const void *expected, void *result, MPI_Datatype type,
                         int target, MPI_Aint displacement, MPI_Win win)
{
    BEGIN_COMMUNICATION(rank);
    Window *window = mpi_window(rank, win);
    REQUIRE(expected);
    Order order = order_for_one(rank, data, result, type, target, displacement, MPI_REPLACE);
    const Datatype *compared = order.data.type;
    if (compared->piece_count > 1 || (compared->basis > UINT64 && compared->basis != BOOLEAN))
        mpi_fail(rank, MPI_ERR_TYPE, "%s cannot be compared here: use a type of integers",
                 compared->name);
    order.expected = expected;
    return start(window, order, NULL);
}
