/* Non-blocking collectives, collectives among neighbours, and the newer ways to make a
 * communicator. */
#include "forms.h"

/* ---- Each collective ---- */

static void rooted(int *in, int *out, int root)
{
    int counts[MOST_RANKS], starts[MOST_RANKS], is_root = rank == root;
    lay_out(size, 1, counts, starts);
    MPI_Datatype gaps = with_gaps();
    EITHER(MPI_Bcast, MPI_Ibcast, is_root ? in : out, is_root ? 2 : 1, is_root ? MPI_INT : gaps,
           root, WORLD);
    show_result("bcast", out, 4);
    EITHER(MPI_Gather, MPI_Igather, in, 2, MPI_INT, out, 1, gaps, root, WORLD);
    show_result("gather", out, is_root * 4 * size);
    out[root] = 77;
    EITHER(MPI_Gather, MPI_Igather, is_root ? MPI_IN_PLACE : in, 1, MPI_INT, out, 1, MPI_INT, root,
           WORLD);
    show_result("gather in place", out, is_root * size);
    EITHER(MPI_Gatherv, MPI_Igatherv, in, counts[rank], MPI_INT, out, is_root ? counts : NULL,
           is_root ? starts : NULL, MPI_INT, root, WORLD);
    show_result("gatherv", out, is_root * 3 * size);
    EITHER(MPI_Scatter, MPI_Iscatter, in, 1, gaps, out, 2, MPI_INT, root, WORLD);
    show_result("scatter", out, 3);
    EITHER(MPI_Scatterv, MPI_Iscatterv, in, counts, starts, MPI_INT, is_root ? MPI_IN_PLACE : out,
           counts[rank], MPI_INT, root, WORLD);
    show_result("scatterv in place", out, 3);
    EITHER(MPI_Reduce, MPI_Ireduce, in, is_root ? out : NULL, 2, MPI_INT, MPI_SUM, root, WORLD);
    show_result("reduce", out, 3);
    fill(out, 2, rank, -2 * rank);
    EITHER(MPI_Reduce, MPI_Ireduce, is_root ? MPI_IN_PLACE : out, is_root ? out : NULL, 2, MPI_INT,
           MPI_MIN, root, WORLD);
    show_result("reduce in place", out, 2);
    MPI_Type_free(&gaps);
}

static void among_all(int *in, int *out)
{
    int counts[MOST_RANKS], starts[MOST_RANKS];
    lay_out(size, 1, counts, starts);
    EITHER(MPI_Allgather, MPI_Iallgather, in, 1, MPI_INT, out, 1, MPI_INT, WORLD);
    show_result("allgather", out, size + 1);
    fill(out + starts[rank], counts[rank], 10 * rank, 1);
    EITHER(MPI_Allgatherv, MPI_Iallgatherv, MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, out, counts, starts,
           MPI_INT, WORLD);
    show_result("allgatherv in place", out, rank == 0 ? 3 * size : 3);
    EITHER(MPI_Alltoall, MPI_Ialltoall, in, 1, MPI_INT, out, 1, MPI_INT, WORLD);
    show_result("alltoall", out, size);
    EITHER(MPI_Alltoall, MPI_Ialltoall, MPI_IN_PLACE, 0, MPI_INT, fill(out, size, 10 * rank, 1), 1,
           MPI_INT, WORLD);
    show_result("alltoall in place", out, size);
    lay_out(size, rank, counts, starts);
    EITHER(MPI_Alltoallv, MPI_Ialltoallv, in, counts, starts, MPI_INT, out, counts, starts, MPI_INT,
           WORLD);
    show_result("alltoallv", out, 3 * size);
}

/* Two ints go between ranks whose sum is odd, and none or one between the others. */
static void with_a_type_for_each(int *in, int *out)
{
    int counts[MOST_RANKS], ints[MOST_RANKS], offsets[MOST_RANKS];
    MPI_Datatype gaps = with_gaps(), types[MOST_RANKS], plain[MOST_RANKS];
    for (int i = 0; i < size; i++) {
        int is_odd = (rank + i) % 2;
        counts[i] = is_odd || (rank + i) % 4 == 0;
        ints[i] = counts[i] + is_odd;
        offsets[i] = 3 * i * (int)sizeof(int);
        types[i] = is_odd ? gaps : MPI_INT;
        plain[i] = MPI_INT;
    }
    EITHER(MPI_Alltoallw, MPI_Ialltoallw, in, ints, offsets, plain, out, counts, offsets, types,
           WORLD);
    show_result("alltoallw", out, 3 * size);
    EITHER(MPI_Alltoallw, MPI_Ialltoallw, MPI_IN_PLACE, NULL, NULL, NULL,
           fill(out, LENGTH, 100 * rank, 1), ints, offsets, plain, WORLD);
    show_result("alltoallw in place", out, 3 * size);
    MPI_Type_free(&gaps);
}

static void reductions(int *in, int *out)
{
    int counts[MOST_RANKS], starts[MOST_RANKS];
    lay_out(size, 1, counts, starts);
    MPI_Datatype gaps = with_gaps();
    MPI_Op op;
    MPI_Op_create(compose, 0, &op);
    EITHER(MPI_Allreduce, MPI_Iallreduce, in, out, 2, gaps, op, WORLD);
    show_result("allreduce", out, 8);
    EITHER(MPI_Allreduce, MPI_Iallreduce, MPI_IN_PLACE, fill(out, 2, rank % 3, rank), 1, MPI_2INT,
           MPI_MAXLOC, WORLD);
    show_result("allreduce in place", out, 2);
    EITHER(MPI_Scan, MPI_Iscan, in, out, 1, gaps, op, WORLD);
    show_result("scan", out, 3);
    EITHER(MPI_Exscan, MPI_Iexscan, in, out, 2, MPI_INT, MPI_SUM, WORLD);
    show_result("exscan", out, rank > 0 ? 2 : 0);
    EITHER(MPI_Exscan, MPI_Iexscan, MPI_IN_PLACE, fill(out, 1, rank + 1, 0), 1, MPI_INT, MPI_PROD,
           WORLD);
    show_result("exscan in place", out, rank > 0);
    EITHER(MPI_Reduce_scatter, MPI_Ireduce_scatter, in, out, counts, MPI_INT, MPI_SUM, WORLD);
    show_result("reduce_scatter", out, 3);
    EITHER(MPI_Reduce_scatter_block, MPI_Ireduce_scatter_block, MPI_IN_PLACE,
           fill(out, size, rank, 1), 1, MPI_INT, MPI_SUM, WORLD);
    show_result("reduce_scatter_block in place", out, 1);

    int commute[2];
    MPI_Op_commutative(op, &commute[0]);
    MPI_Op_commutative(MPI_MAXLOC, &commute[1]);
    say_ints(commute, 2);
    MPI_Reduce_local(in, fill(out, 6, 2, 1), 1, gaps, op);
    MPI_Reduce_local(in, out + 4, 2, MPI_INT, MPI_SUM);
    MPI_Reduce_local(in, out, 0, MPI_INT, MPI_SUM);
    show_result("reduce_local", out, 7);
    MPI_Op_free(&op);
    MPI_Type_free(&gaps);
}

static void without_elements(int *in, int *out)
{
    int none[MOST_RANKS] = {0};
    EITHER(MPI_Barrier, MPI_Ibarrier, MPI_COMM_SELF);
    EITHER(MPI_Bcast, MPI_Ibcast, NULL, 0, MPI_INT, 0, WORLD);
    EITHER(MPI_Allreduce, MPI_Iallreduce, in, out, 0, MPI_INT, MPI_SUM, WORLD);
    EITHER(MPI_Scan, MPI_Iscan, in, out, 0, MPI_INT, MPI_SUM, WORLD);
    EITHER(MPI_Gather, MPI_Igather, in, 0, MPI_INT, out, 0, MPI_INT, 0, WORLD);
    EITHER(MPI_Alltoallv, MPI_Ialltoallv, in, none, none, MPI_INT, out, none, none, MPI_INT, WORLD);
    EITHER(MPI_Reduce_scatter, MPI_Ireduce_scatter, in, out, none, MPI_INT, MPI_SUM, WORLD);
    show_result("no elements", out, 1);
}

/* ---- Several at once ---- */

static void add_by_library(void *first, void *second, int *count, MPI_Datatype *type)
{
    MPI_Reduce_local(first, second, *count, *type, MPI_SUM);
}

/* They end in any order, among messages and a blocking collective. */
static void many_at_once(const int *in, int *out)
{
    enum { MANY = 36 };
    MPI_Request requests[MANY];
    MPI_Op add;
    MPI_Op_create(add_by_library, 1, &add);
    for (int i = 0; i < MANY; i += 3) {
        out[i] = in[i];
        MPI_Ibcast(&out[i], 1, MPI_INT, i / 3 % size, WORLD, &requests[i]);
        MPI_Iallreduce(&in[i], &out[i + 1], 1, MPI_INT, add, WORLD, &requests[i + 1]);
        MPI_Irecv(&out[i + 2], 1, MPI_INT, previous, MPI_ANY_TAG, WORLD, &requests[i + 2]);
    }
    MPI_Allreduce(in, &out[MANY], 1, MPI_INT, add, WORLD);
    for (int i = 0; i < MANY; i += 3)
        MPI_Send(&in[i], 1, MPI_INT, next, 0, WORLD);
    MPI_Wait(&requests[MANY - 2 - rank % 2], MPI_STATUS_IGNORE);
    for (int index = 0; index != MPI_UNDEFINED;)
        MPI_Waitany(MANY, requests, &index, MPI_STATUS_IGNORE);
    MPI_Op_free(&add);
    show_result("many", out, rank == size - 1 ? MANY + 1 : 3);
}

/* Ranks start them in different orders, and free what the calls use. */
static void on_two_communicators(const int *in, int *out)
{
    MPI_Comm comms[2];
    MPI_Request requests[2];
    MPI_Datatype gaps = with_gaps();
    MPI_Comm_dup(WORLD, &comms[0]);
    MPI_Comm_split(WORLD, 0, -rank, &comms[1]);
    for (int turn = 0; turn < 2; turn++) {
        int i = (rank + turn) % 2;
        MPI_Iallgather(in, 2, MPI_INT, i ? out + LENGTH / 2 : out, 1, gaps, comms[i], &requests[i]);
    }
    MPI_Type_free(&gaps);
    MPI_Comm_free(&comms[0]);
    MPI_Comm_free(&comms[1]);
    for (int flag = 0; !flag;)
        MPI_Request_get_status(requests[1], &flag, MPI_STATUS_IGNORE);
    say_ints(out + LENGTH / 2, 3);
    for (int flag = 0; !flag;)
        MPI_Testall(2, requests, &flag, MPI_STATUSES_IGNORE);
    show_result("two communicators", out, 3);
}

/* No rank knows how many messages it will get. */
static void sparse_exchange(void)
{
    int sum = 0, value, has_sent = 0, is_over = 0, flag;
    MPI_Request send, barrier;
    MPI_Issend(&next, 1, MPI_INT, rank / 3, 1, WORLD, &send);
    while (!is_over) {
        MPI_Status status;
        MPI_Iprobe(MPI_ANY_SOURCE, 1, WORLD, &flag, &status);
        if (flag) {
            MPI_Recv(&value, 1, MPI_INT, status.MPI_SOURCE, 1, WORLD, MPI_STATUS_IGNORE);
            sum += value;
        }
        if (has_sent) {
            MPI_Test(&barrier, &is_over, MPI_STATUS_IGNORE);
        } else {
            MPI_Test(&send, &has_sent, MPI_STATUS_IGNORE);
            if (has_sent)
                MPI_Ibarrier(WORLD, &barrier);
        }
    }
    show_ints("sparse exchange", &sum, 1);
}

/* ---- Neighbours ---- */

static void among_neighbours(MPI_Comm comm, int sources, int *in, int *out)
{
    int ones[MOST_RANKS], twos[MOST_RANKS], counts[MOST_RANKS], starts[MOST_RANKS];
    MPI_Aint offsets[MOST_RANKS];
    MPI_Datatype gaps = with_gaps(), types[MOST_RANKS], plain[MOST_RANKS];
    lay_out(4, 0, counts, starts);
    fill(ones, 4, 1, 0);
    fill(twos, 4, 2, 0);
    for (int i = 0; i < 4; i++) {
        offsets[i] = (MPI_Aint)sizeof(int) * 3 * i;
        types[i] = gaps;
        plain[i] = MPI_INT;
    }
    EITHER(MPI_Neighbor_allgather, MPI_Ineighbor_allgather, in, 1, gaps, out, 2, MPI_INT, comm);
    show_result("neighbor_allgather", out, 2 * sources + 1);
    EITHER(MPI_Neighbor_allgatherv, MPI_Ineighbor_allgatherv, in, 1, MPI_INT, out, ones, starts,
           MPI_INT, comm);
    show_result("neighbor_allgatherv", out, 10);
    EITHER(MPI_Neighbor_alltoall, MPI_Ineighbor_alltoall, in, 1, MPI_INT, out, 1, MPI_INT, comm);
    EITHER(MPI_Neighbor_alltoall, MPI_Ineighbor_alltoall, in, 0, MPI_INT, out, 0, MPI_INT, comm);
    show_result("neighbor_alltoall", out, sources + 1);
    EITHER(MPI_Neighbor_alltoallv, MPI_Ineighbor_alltoallv, in, twos, starts, MPI_INT, out, twos,
           starts, MPI_INT, comm);
    show_result("neighbor_alltoallv", out, 11);
    EITHER(MPI_Neighbor_alltoallw, MPI_Ineighbor_alltoallw, in, twos, offsets, plain, out, ones,
           offsets, types, comm);
    show_result("neighbor_alltoallw", out, 3 * sources);
    MPI_Type_free(&gaps);
    MPI_Comm_free(&comm);
}

static void topologies(int *in, int *out)
{
    MPI_Comm comm;
    int sides[2] = {0, 0};
    MPI_Dims_create(size, 2, sides);
    MPI_Cart_create(WORLD, 2, sides, (int[]){sides[0] > 2, 0}, 0, &comm);
    among_neighbours(comm, 4, in, out);

    /* A binary tree, from parents to children. */
    int parent = (rank - 1) / 2, children[2] = {2 * rank + 1, 2 * rank + 2};
    MPI_Dist_graph_create_adjacent(WORLD, rank > 0, &parent, (int[]){1},
                                   (children[0] < size) + (children[1] < size), children,
                                   (int[]){1, 1}, MPI_INFO_NULL, 0, &comm);
    among_neighbours(comm, rank > 0, in, out);

    /* Pairs; the odd one out is its own neighbour. */
    int index[MOST_RANKS], edges[MOST_RANKS];
    for (int i = 0; i < size; i++)
        edges[i] = (i ^ 1) < size ? i ^ 1 : i;
    MPI_Graph_create(WORLD, size, fill(index, size, 1, 1), edges, 0, &comm);
    EITHER(MPI_Neighbor_alltoall, MPI_Ineighbor_alltoall, in, 2, MPI_INT, out, 2, MPI_INT, comm);
    show_result("graph", out, 3);
    MPI_Comm_free(&comm);
}

/* ---- Communicators ---- */

static void say_members(MPI_Comm *comm)
{
    int members[MOST_RANKS], count = 0;
    if (*comm != MPI_COMM_NULL) {
        MPI_Comm_size(*comm, &count);
        MPI_Allgather(&rank, 1, MPI_INT, members, 1, MPI_INT, *comm);
        MPI_Comm_free(comm);
    }
    say_ints(members, count);
    say(";");
}

static void communicators(void)
{
    MPI_Comm ring, twins[3];
    MPI_Request requests[2];
    MPI_Cart_create(WORLD, 1, &size, (int[]){1}, 0, &ring);
    MPI_Comm_idup(ring, &twins[0], &requests[0]);
    MPI_Comm_idup(ring, &twins[1], &requests[1]);
    MPI_Comm_dup_with_info(WORLD, MPI_INFO_NULL, &twins[2]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    MPI_Comm_free(&ring);

    int got[2], kind, likeness;
    for (int i = 0; i < 2; i++)
        MPI_Isend(i ? &next : &rank, 1, MPI_INT, next, 0, twins[i], &requests[i]);
    for (int i = 1; i >= 0; i--)
        MPI_Recv(&got[i], 1, MPI_INT, previous, 0, twins[i], MPI_STATUS_IGNORE);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    MPI_Topo_test(twins[1], &kind);
    MPI_Comm_compare(twins[0], twins[2], &likeness);
    say(" %d %d", kind == MPI_CART, likeness == MPI_CONGRUENT);
    say_members(&twins[0]);
    MPI_Comm_free(&twins[1]);
    show_ints("duplicates", got, 2);

    /* Which ranks share a node depends on the machine. */
    int own;
    MPI_Comm_split_type(twins[2], rank == 1 ? MPI_UNDEFINED : MPI_COMM_TYPE_SHARED, 0,
                        MPI_INFO_NULL, &twins[0]);
    MPI_Comm_free(&twins[2]);
    say(" %d", twins[0] == MPI_COMM_NULL);
    if (twins[0] != MPI_COMM_NULL) {
        MPI_Comm_rank(twins[0], &own);
        say(" %d", own <= rank);
        MPI_Comm_free(&twins[0]);
    }
    show("split_type");
}

int main(int argc, char **argv)
{
    int in[LENGTH], out[LENGTH];
    MPI_Init(&argc, &argv);
    start();
    fill(in, LENGTH, 100 * rank + 1, 1);
    fill(out, LENGTH, -1, 0);
    rooted(in, out, size / 2);
    among_all(in, out);
    reductions(in, out);
    without_elements(in, out);
    many_at_once(in, out);
    on_two_communicators(in, out);
    sparse_exchange();
    for (blocks = 0; blocks < 2; blocks++) {
        with_a_type_for_each(in, out);
        topologies(in, out);
    }
    communicators();
    MPI_Finalize();
    return 0;
}
