/* Intercommunicators. Every third rank is on the small side, and the others are on the large one,
 * in reverse order. */
#include "forms.h"

static MPI_Comm across;
static int is_small, own, local_size, remote_size;

static void say_group(MPI_Group group)
{
    MPI_Group world;
    int count, places[MOST_RANKS], members[MOST_RANKS];
    MPI_Comm_group(WORLD, &world);
    MPI_Group_size(group, &count);
    MPI_Group_translate_ranks(group, count, fill(places, count, 0, 1), world, members);
    say_ints(members, count);
    say(";");
    MPI_Group_free(&world);
    MPI_Group_free(&group);
}

/* Says who is in it, tries it, and frees it. */
static void show_communicator(const char *label, MPI_Comm comm)
{
    int is_inter, place, sum;
    MPI_Group group;
    if (comm != MPI_COMM_NULL) {
        MPI_Comm_test_inter(comm, &is_inter);
        MPI_Comm_rank(comm, &place);
        MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, comm);
        say(" place %d sum %d:", place, sum);
        MPI_Comm_group(comm, &group);
        say_group(group);
        if (is_inter) {
            MPI_Comm_remote_group(comm, &group);
            say_group(group);
        }
        MPI_Comm_free(&comm);
    }
    show(label);
}

static void join_sides(void)
{
    MPI_Comm side;
    is_small = rank % 3 == 1;
    MPI_Comm_split(WORLD, is_small, is_small ? rank : -rank, &side);
    MPI_Comm_size(side, &local_size);
    int leader = is_small ? 0 : local_size - 1;
    MPI_Intercomm_create(side, leader, WORLD, !is_small, 7, &across);
    MPI_Comm_free(&side);
    MPI_Comm_rank(across, &own);
    MPI_Comm_size(across, &local_size);
    MPI_Comm_remote_size(across, &remote_size);
    show_ints("joined", (int[]){own, local_size, remote_size}, 3);
}

static void messages(int *out)
{
    MPI_Request sends[MOST_RANKS];
    MPI_Status status;
    for (int to = 0; to < remote_size; to++)
        MPI_Isend(&rank, 1, MPI_INT, to, to, across, &sends[to]);
    for (int i = 0; i < remote_size; i++) {
        MPI_Probe(MPI_ANY_SOURCE, own, across, &status);
        MPI_Recv(&out[status.MPI_SOURCE], 1, MPI_INT, status.MPI_SOURCE, own, across, &status);
    }
    MPI_Waitall(remote_size, sends, MPI_STATUSES_IGNORE);
    show_result("messages", out, remote_size);
}

/* ---- Collectives ---- */

/* The root is the last rank of its side. */
static void rooted(int *in, int *out, int has_root)
{
    int root = !has_root ? remote_size - 1 : own == local_size - 1 ? MPI_ROOT : MPI_PROC_NULL;
    int is_root = root == MPI_ROOT, counts[MOST_RANKS], starts[MOST_RANKS];
    lay_out(has_root ? remote_size : local_size, 1, counts, starts);
    int own_count = has_root ? 0 : counts[own];
    MPI_Datatype gaps = with_gaps();
    MPI_Op op;
    MPI_Op_create(compose, 0, &op);
    EITHER(MPI_Bcast, MPI_Ibcast, is_root ? in : out, 1, gaps, root, across);
    show_result("bcast", out, 3);
    EITHER(MPI_Reduce, MPI_Ireduce, in, out, 1, gaps, op, root, across);
    show_result("reduce", out, 3);
    EITHER(MPI_Gather, MPI_Igather, in, 1, gaps, out, 2, MPI_INT, root, across);
    show_result("gather", out, is_root ? 2 * remote_size : 1);
    EITHER(MPI_Gatherv, MPI_Igatherv, in, own_count, MPI_INT, out, counts, starts, MPI_INT, root,
           across);
    show_result("gatherv", out, is_root ? 3 * remote_size : 1);
    EITHER(MPI_Scatter, MPI_Iscatter, in, 2, MPI_INT, out, 1, gaps, root, across);
    show_result("scatter", out, 3);
    EITHER(MPI_Scatterv, MPI_Iscatterv, in, counts, starts, MPI_INT, out, own_count, MPI_INT, root,
           across);
    show_result("scatterv", out, 3);
    MPI_Op_free(&op);
    MPI_Type_free(&gaps);
}

static void both_ways(int *in, int *out)
{
    int counts[MOST_RANKS], starts[MOST_RANKS], offsets[MOST_RANKS];
    MPI_Datatype types[MOST_RANKS];
    EITHER(MPI_Barrier, MPI_Ibarrier, across);
    EITHER(MPI_Allgather, MPI_Iallgather, in, 1 + is_small, MPI_INT, out, 2 - is_small, MPI_INT,
           across);
    show_result("allgather", out, remote_size * (2 - is_small));
    lay_out(remote_size, 1, counts, starts);
    EITHER(MPI_Allgatherv, MPI_Iallgatherv, in, (own + 1) % 3, MPI_INT, out, counts, starts,
           MPI_INT, across);
    show_result("allgatherv", out, 3 * remote_size);
    EITHER(MPI_Alltoall, MPI_Ialltoall, in, is_small, MPI_INT, out, !is_small, MPI_INT, across);
    show_result("alltoall one way", out, remote_size);
    lay_out(remote_size, own, counts, starts);
    EITHER(MPI_Alltoallv, MPI_Ialltoallv, in, counts, starts, MPI_INT, out, counts, starts, MPI_INT,
           across);
    show_result("alltoallv", out, 3 * remote_size);
    for (int i = 0; i < remote_size; i++) {
        offsets[i] = starts[i] * (int)sizeof(int);
        types[i] = (own + i) % 2 ? MPI_INT : MPI_UNSIGNED;
    }
    EITHER(MPI_Alltoallw, MPI_Ialltoallw, in, counts, offsets, types, out, counts, offsets, types,
           across);
    show_result("alltoallw", out, 3 * remote_size);
}

static void reductions(int *in, int *out)
{
    int counts[MOST_RANKS] = {0};
    EITHER(MPI_Allreduce, MPI_Iallreduce, in, out, 2, MPI_INT, MPI_SUM, across);
    EITHER(MPI_Allreduce, MPI_Iallreduce, in, out, 0, MPI_INT, MPI_MAX, across);
    show_result("allreduce", out, 3);
    EITHER(MPI_Reduce_scatter_block, MPI_Ireduce_scatter_block, in, out, remote_size, MPI_INT,
           MPI_SUM, across);
    show_result("reduce_scatter_block", out, remote_size + 1);
    counts[0] = 1;
    counts[local_size - 1] += 2;
    EITHER(MPI_Reduce_scatter, MPI_Ireduce_scatter, in, out, counts, MPI_INT, MPI_SUM, across);
    show_result("reduce_scatter", out, 4);
}

/* ---- Making others from it ---- */

static void offspring(void)
{
    MPI_Comm made;
    MPI_Group side, last;
    int likeness[2];
    MPI_Comm_dup(across, &made);
    MPI_Comm_compare(across, made, &likeness[0]);
    MPI_Comm_compare(across, WORLD, &likeness[1]);
    say(" %d %d", likeness[0] == MPI_CONGRUENT, likeness[1] == MPI_UNEQUAL);
    show_communicator("dup", made);
    MPI_Comm_idup(across, &made, &under_way);
    MPI_Wait(&under_way, MPI_STATUS_IGNORE);
    show_communicator("idup", made);
    MPI_Comm_split(across, own == 2 ? MPI_UNDEFINED : own % 2 + own / 3, -own, &made);
    show_communicator("split", made);
    MPI_Comm_group(across, &side);
    MPI_Group_incl(side, 1, (int[]){local_size - 1}, &last);
    MPI_Comm_create(across, is_small ? side : last, &made);
    show_communicator("create", made);
    MPI_Group_free(&side);
    MPI_Group_free(&last);
    for (int high = 0; high < 2; high++) {
        MPI_Intercomm_merge(across, high == is_small, &made);
        show_communicator("merge", made);
    }

    made = MPI_COMM_NULL;
    if ((rank ^ 1) < size)
        MPI_Intercomm_create(MPI_COMM_SELF, 0, WORLD, rank ^ 1, 0, &made);
    show_communicator("pairs", made);
}

int main(int argc, char **argv)
{
    int in[LENGTH], out[LENGTH];
    MPI_Init(&argc, &argv);
    start();
    fill(in, LENGTH, 100 * rank + 1, 1);
    fill(out, LENGTH, -1, 0);
    if (size > 1) {
        join_sides();
        messages(out);
        for (blocks = 0; blocks < 2; blocks++) {
            rooted(in, out, is_small);
            rooted(in, out, !is_small);
            both_ways(in, out);
            reductions(in, out);
        }
        offspring();
        MPI_Comm_free(&across);
    }
    MPI_Finalize();
    return 0;
}
