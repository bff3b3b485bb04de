/* Persistent and generalized requests, matched probes, and the less common sends. */
#include "show.h"

enum { MANY = 40, LONG = 30000 };

static void say_status(const MPI_Status *status)
{
    int count, cancelled;
    MPI_Get_count(status, MPI_INT, &count);
    MPI_Test_cancelled(status, &cancelled);
    if (status->MPI_SOURCE == MPI_ANY_SOURCE)
        say(" any");
    else
        say_rank(status->MPI_SOURCE);
    say("/%d/%d/%d", status->MPI_TAG == MPI_ANY_TAG ? -1 : status->MPI_TAG, count, cancelled);
}

static void poll_status(MPI_Request request, MPI_Status *status)
{
    for (int flag = 0; !flag;)
        MPI_Request_get_status(request, &flag, status);
}

/* ---- Persistent requests ---- */

static void persistent_sends(void)
{
    int out[4], in[4];
    MPI_Request sends[4], receives[4];
    MPI_Status statuses[4];
    MPI_Send_init(&out[0], 1, MPI_INT, next, 0, WORLD, &sends[0]);
    MPI_Ssend_init(&out[1], 1, MPI_INT, next, 1, WORLD, &sends[1]);
    MPI_Bsend_init(&out[2], 1, MPI_INT, next, 2, WORLD, &sends[2]);
    MPI_Rsend_init(&out[3], 1, MPI_INT, next, 3, WORLD, &sends[3]);
    for (int i = 0; i < 4; i++)
        MPI_Recv_init(&in[i], 1, MPI_INT, i == 1 ? MPI_ANY_SOURCE : previous, i, WORLD,
                      &receives[i]);
    for (int round = 0; round < 3; round++) {
        fill(out, 4, 100 * round + 10 * rank, 1);
        MPI_Startall(4, receives);
        MPI_Barrier(WORLD);
        MPI_Startall(4, sends);
        MPI_Waitall(4, receives, statuses);
        MPI_Waitall(4, sends, MPI_STATUSES_IGNORE);
        say_status(&statuses[round]);
        show_ints("persistent", in, 4);
    }

    int index, flag, done;
    MPI_Wait(&receives[0], statuses);
    say_status(statuses);
    MPI_Test(&sends[0], &flag, statuses);
    say(" %d", flag);
    MPI_Waitany(4, receives, &index, statuses);
    say_rank(index);
    MPI_Testsome(4, sends, &done, in, statuses);
    say_rank(done);
    for (int i = 0; i < 4; i++) {
        say(" %d", sends[i] != MPI_REQUEST_NULL);
        MPI_Request_free(&sends[i]);
        MPI_Request_free(&receives[i]);
    }
    say(" %d", sends[0] == MPI_REQUEST_NULL);
    show("not active");
}

static void persistent_with_freed_objects(void)
{
    int out[6], in[6];
    MPI_Request requests[4];
    MPI_Status statuses[4];
    MPI_Datatype even;
    MPI_Comm comm;
    MPI_Comm_dup(WORLD, &comm);
    MPI_Type_vector(3, 1, 2, MPI_INT, &even);
    MPI_Type_commit(&even);
    MPI_Recv_init(in + 1, 1, even, previous, MPI_ANY_TAG, comm, &requests[0]);
    MPI_Recv_init(in, 1, MPI_INT, MPI_PROC_NULL, 0, comm, &requests[1]);
    MPI_Send_init(out, 1, even, next, 5, comm, &requests[2]);
    MPI_Send_init(NULL, 0, MPI_INT, MPI_PROC_NULL, 0, comm, &requests[3]);
    MPI_Type_free(&even);
    MPI_Comm_free(&comm);
    for (int round = 0; round < 2; round++) {
        fill(out, 6, 100 * round + 10 * rank, 1);
        fill(in, 6, -1, 0);
        MPI_Startall(4, requests);
        if (round == 1)
            MPI_Request_free(&requests[2]);
        MPI_Waitall(4, requests, statuses);
        say_status(&statuses[0]);
        show_ints("freed objects", in, 6);
    }
    MPI_Request_free(&requests[0]);
    MPI_Request_free(&requests[1]);
    MPI_Request_free(&requests[3]);
}

static void cancel_and_restart(void)
{
    int in = -1;
    MPI_Request request;
    MPI_Status status;
    MPI_Recv_init(&in, 1, MPI_INT, previous, 6, WORLD, &request);
    MPI_Start(&request);
    MPI_Cancel(&request);
    MPI_Wait(&request, &status);
    MPI_Test_cancelled(&status, &in);
    show_ints("cancelled", &in, 1);
    for (int round = 0; round < 2; round++) {
        MPI_Start(&request);
        MPI_Send(&(int){rank + round}, 1, MPI_INT, next, 6, WORLD);
        poll_status(request, &status);
        say_status(&status);
        say(" %d", in);
        MPI_Wait(&request, &status);
        say_status(&status);
    }
    MPI_Request_free(&request);
    show("restarted");
}

/* The array stays the same while its requests end and start again. */
static void many_persistent(void)
{
    int in[MANY], indices[MANY], index, done, sum = 0;
    MPI_Request requests[MANY];
    for (int i = 0; i < MANY; i++)
        MPI_Recv_init(&in[i], 1, MPI_INT, previous, 100 + i, WORLD, &requests[i]);
    MPI_Waitany(MANY, requests, &index, MPI_STATUS_IGNORE);
    say_rank(index);
    for (int round = 0; round < 4; round++) {
        int chosen = round % 2 * (MANY - 1);
        MPI_Start(&requests[chosen]);
        MPI_Send(&round, 1, MPI_INT, next, 100 + chosen, WORLD);
        if (round == 3)
            poll_status(requests[chosen], MPI_STATUS_IGNORE);
        MPI_Waitany(MANY, requests, &index, MPI_STATUS_IGNORE);
        say(" %d=%d", index, in[chosen]);
    }
    MPI_Startall(MANY, requests);
    for (int i = 0; i < MANY; i++)
        MPI_Send(&i, 1, MPI_INT, next, 100 + i, WORLD);
    do {
        MPI_Waitsome(MANY, requests, &done, indices, MPI_STATUSES_IGNORE);
        for (int i = 0; done != MPI_UNDEFINED && i < done; i++)
            sum += in[indices[i]];
    } while (done != MPI_UNDEFINED);
    for (int i = 0; i < MANY; i++)
        MPI_Request_free(&requests[i]);
    show_ints("many", &sum, 1);
}

/* ---- Other sends, and looking at requests ---- */

static void other_sends(void)
{
    int in[2], flag;
    MPI_Request requests[3];
    MPI_Status status;
    MPI_Irecv(&in[0], 1, MPI_INT, previous, 7, WORLD, &requests[0]);
    MPI_Request_get_status(requests[0], &flag, &status);
    say(" %d", flag);
    MPI_Barrier(WORLD);
    MPI_Irsend(&rank, 1, MPI_INT, next, 7, WORLD, &requests[1]);
    MPI_Ibsend(&next, 1, MPI_INT, next, 8, WORLD, &requests[2]);
    MPI_Wait(&requests[2], MPI_STATUS_IGNORE);
    MPI_Recv(&in[1], 1, MPI_INT, previous, 8, WORLD, MPI_STATUS_IGNORE);
    poll_status(requests[1], MPI_STATUS_IGNORE);
    for (int i = 0; i < 2; i++) {
        poll_status(requests[0], &status);
        say_status(&status);
    }
    MPI_Request_free(&requests[1]);
    MPI_Wait(&requests[0], &status);
    say_status(&status);
    poll_status(MPI_REQUEST_NULL, &status);
    say_status(&status);
    show_ints("other sends", in, 2);
}

/* ---- Matched probes ---- */

static void matched_probes(void)
{
    int *out = fill(malloc(LONG * sizeof(int)), LONG, rank, 1), *in = calloc(LONG, sizeof(int));
    int own, flag = 0, reversed[3];
    MPI_Comm comm;
    MPI_Comm_split(WORLD, 0, -rank, &comm);
    MPI_Comm_rank(comm, &own);
    const int counts[] = {2, LONG, 0, 3}, starts[] = {0, 0, 20, 30};
    MPI_Request sends[4], receive;
    for (int i = 0; i < 4; i++)
        MPI_Isend(out + starts[i], counts[i], MPI_INT, (own + 1) % size, 9, comm, &sends[i]);

    MPI_Message messages[3];
    MPI_Status status;
    MPI_Mprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &messages[0], &status);
    say_status(&status);
    while (!flag)
        MPI_Improbe(status.MPI_SOURCE, 9, comm, &flag, &messages[1], MPI_STATUS_IGNORE);
    MPI_Mprobe(status.MPI_SOURCE, 9, comm, &messages[2], &status);
    say_status(&status);
    MPI_Recv(reversed, 3, MPI_INT, MPI_ANY_SOURCE, 9, comm, &status);
    say_ints(reversed, 3);
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &flag, &status);
    say(" %d", flag);
    show("probed");

    MPI_Mrecv(NULL, 0, MPI_INT, &messages[2], &status);
    say_status(&status);
    MPI_Imrecv(in, LONG, MPI_INT, &messages[1], &receive);
    MPI_Datatype backwards;
    MPI_Type_vector(2, 1, -2, MPI_INT, &backwards);
    MPI_Type_commit(&backwards);
    MPI_Mrecv(&reversed[2], 1, backwards, &messages[0], MPI_STATUS_IGNORE);
    MPI_Type_free(&backwards);
    MPI_Wait(&receive, &status);
    say_status(&status);
    say(" %d %d", in[LONG - 1], messages[0] == MPI_MESSAGE_NULL && messages[1] == messages[0]);
    show_ints("received", reversed, 3);
    MPI_Waitall(4, sends, MPI_STATUSES_IGNORE);
    MPI_Comm_free(&comm);
    free(out);
    free(in);
}

static void probes_of_nobody(void)
{
    int flag;
    MPI_Message message;
    MPI_Request request;
    MPI_Status status;
    MPI_Mprobe(MPI_PROC_NULL, 1, WORLD, &message, &status);
    say(" %d", message == MPI_MESSAGE_NO_PROC);
    say_status(&status);
    MPI_Mrecv(&flag, 1, MPI_INT, &message, &status);
    say_status(&status);
    MPI_Improbe(MPI_PROC_NULL, 1, WORLD, &flag, &message, &status);
    say(" %d %d", flag, message == MPI_MESSAGE_NO_PROC);
    MPI_Imrecv(&flag, 1, MPI_INT, &message, &request);
    MPI_Wait(&request, &status);
    say_status(&status);
    MPI_Improbe(previous, 99, WORLD, &flag, &message, &status);
    show_ints("nobody", &flag, 1);
}

/* ---- Generalized requests: the state is whether one has been cancelled ---- */

static int query(void *state, MPI_Status *status)
{
    status->MPI_SOURCE = 3;
    status->MPI_TAG = 4;
    MPI_Status_set_elements(status, MPI_INT, 5);
    return MPI_Status_set_cancelled(status, *(int *)state);
}

static int release(void *state)
{
    say(" freed %d", *(int *)state);
    return MPI_SUCCESS;
}

static int withdraw(void *state, int is_complete)
{
    say(" cancel %d", is_complete != 0);
    *(int *)state = !is_complete;
    return MPI_SUCCESS;
}

static void generalized(void)
{
    int cancelled[3] = {0}, flag, index;
    MPI_Request requests[3];
    MPI_Status status;
    for (int i = 0; i < 3; i++)
        MPI_Grequest_start(query, release, withdraw, &cancelled[i], &requests[i]);
    MPI_Testany(3, requests, &index, &flag, &status);
    say(" %d", flag);
    MPI_Cancel(&requests[1]);
    MPI_Grequest_complete(requests[1]);
    MPI_Waitany(3, requests, &index, &status);
    say(" %d", index);
    say_status(&status);

    MPI_Grequest_complete(requests[0]);
    MPI_Cancel(&requests[0]);
    poll_status(requests[0], &status);
    say_status(&status);
    MPI_Wait(&requests[0], MPI_STATUS_IGNORE);

    MPI_Grequest_complete(requests[2]);
    MPI_Request_free(&requests[2]);
    show("generalized");
}

int main(int argc, char **argv)
{
    static char room[4 * (MPI_BSEND_OVERHEAD + sizeof(int))];
    MPI_Init(&argc, &argv);
    start();
    MPI_Buffer_attach(room, sizeof room);
    persistent_sends();
    persistent_with_freed_objects();
    cancel_and_restart();
    many_persistent();
    other_sends();
    matched_probes();
    probes_of_nobody();
    generalized();
    MPI_Finalize();
    return 0;
}
