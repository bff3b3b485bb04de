/* One way to end, or to seem stuck, for each first argument, on two ranks. */
#include <err.h>
#include <mpi.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define IGNORE MPI_STATUS_IGNORE
#define IS(name) (strcmp(ending, name) == 0)

/* NOLINTBEGIN(clang-analyzer-*,bugprone-infinite-loop,cert-env33-c) */
static const char *ending;
static int rank;
static char *volatile block;
static int table[100];

static void say_goodbye(void)
{
    puts("goodbye");
}

__attribute__((destructor)) static void on_unloading(void)
{
    if (getenv("TELL_UNLOADING"))
        puts(ending ? "unloaded" : "unloaded, but never run");
}

static void *in_thread(void *unused)
{
    if (IS("exit in a thread"))
        exit(0);
    if (IS("call in a thread"))
        MPI_Barrier(WORLD);
    usleep(1);
    puts("thread");
    return unused;
}

static void leave(void)
{
    pthread_t thread;
    if (strstr(ending, "thread"))
        pthread_create(&thread, NULL, in_thread, NULL);
    if (IS("pthread_exit"))
        pthread_exit(NULL);
    if (strstr(ending, "thread"))
        pthread_join(thread, NULL);
    if (IS("quick_exit") && at_quick_exit(say_goodbye) == 0)
        quick_exit(3);
    if (IS("errx"))
        errx(4, "no %s", "luck");
    if (IS("exec") && execl("/no/such/file", "x", (char *)NULL) < 0)
        execlp("sh", "sh", "-c", "echo replaced; exit 5", (char *)NULL);
    if (strstr(ending, "killed"))
        kill(getpid(), SIGKILL);
    if (IS("terminated"))
        raise(SIGTERM);
    if (IS("waiting")) {
        printf("unfinished");
        fclose(fopen("ready", "w"));
        pause();
    }
}

static void start_children(void)
{
    if (IS("system"))
        (void)!system("echo child");
    if (IS("fork") && fork() == 0) {
        sleep(1);
        printf("child\n");
        exit(0);
    }
    if (IS("fork"))
        wait(NULL);
    if (IS("killed, with a child") && fork() == 0) {
        for (int i = 0; i < 20000; i++)
            if (poll(NULL, 0, 1) == 0 && access("row", F_OK) == 0)
                _exit(0);
        puts("psim has waited for its program's child");
        exit(0);
    }
}

static void run_away(void)
{
    for (volatile int i = 0; IS("overrun") && i < 20000; i++)
        table[i] = i;
    for (int i = 0; IS("leak") && i < 1000; i++)
        memset(block = malloc(1 << 20), 1, 1 << 20);
    while (IS("print"))
        printf("%01000d", 0);
}

/* For a message that comes late, or never. */
static void poll_for_it(void)
{
    int done = 0, index, value;
    MPI_Request request;
    if (IS("poll while it sleeps") && rank == 1) {
        sleep(7);
        MPI_Send(&rank, 1, MPI_INT, 0, 0, WORLD);
        return;
    }
    if (IS("poll and block") && rank == 1)
        MPI_Recv(&value, 1, MPI_INT, 0, 0, WORLD, IGNORE);
    if (IS("poll and block"))
        while (!done)
            MPI_Iprobe(1, 0, WORLD, &done, IGNORE);
    MPI_Irecv(&value, 1, MPI_INT, 1 - rank, 0, WORLD, &request);
    if (IS("poll until a deadline"))
        while (MPI_Wtime() < 3.5)
            MPI_Test(&request, &done, IGNORE);
    else if (IS("poll and count"))
        for (int i = 0; i < 3500000; i++)
            MPI_Test(&request, &done, IGNORE);
    else
        while (!done && (!IS("poll and nap") || usleep(5) == 0))
            MPI_Testany(1, &request, &index, &done, IGNORE);
    if (!done)
        MPI_Cancel(&request);
    MPI_Wait(&request, IGNORE);
}

int main(int argc, char **argv)
{
    ending = argv[1];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    printf("rank %d\n", rank);
    if (strstr(ending, "poll"))
        poll_for_it();
    else
        MPI_Barrier(WORLD);
    if (rank == 0) {
        start_children();
        run_away();
    }
    if (rank == 0 && IS("call in a thread"))
        leave();
    MPI_Finalize();
    if (rank == 0)
        leave();
    printf("end %d\n", rank);
    return 0;
}
/* NOLINTEND(clang-analyzer-*,bugprone-infinite-loop,cert-env33-c) */
