/* Scenes whose simulated times follow from the model. Usage: timing SCENE [NUMBER] */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define IGNORE MPI_STATUS_IGNORE
#define IS(name) (strcmp(scene, name) == 0)

static int rank, size;
static char bytes[1 << 20];

static void tell(const char *what)
{
    printf("%d %s %.4f\n", rank, what, MPI_Wtime() * 1e6);
}

/* The receiver comes 100 µs late. */
static void late_receiver(const char *scene, int count)
{
    static char room[200000];
    MPI_Buffer_attach(room, sizeof room);
    if (rank == 0) {
        (IS("send")    ? MPI_Send
         : IS("ssend") ? MPI_Ssend
                       : MPI_Bsend)(bytes, count, MPI_BYTE, 1, 0, WORLD);
        if (IS("detach"))
            MPI_Buffer_detach(&(void *){NULL}, &(int){0});
        tell("sent");
    } else {
        usleep(100);
        MPI_Recv(bytes, count, MPI_BYTE, 0, 0, WORLD, IGNORE);
        tell("received");
    }
}

static void clocks(void)
{
    struct timeval day;
    struct timespec monotonic;
    time_t start = time(NULL);
    sleep(3600);
    usleep(20);
    nanosleep(&(struct timespec){0, 3000}, NULL);
    gettimeofday(&day, NULL);
    clock_gettime(CLOCK_MONOTONIC, &monotonic);
    printf("%ld %ld %ld %ld %ld\n", (long)start, (long)(time(NULL) - start), (long)day.tv_usec,
           monotonic.tv_nsec, (long)clock());
}

double omp_get_wtime(void);

static void other_clocks(void)
{
    struct tms ticks;
    struct rusage used;
    usleep(2500000);
    times(&ticks);
    getrusage(RUSAGE_SELF, &used);
    printf("%.1f %ld.%ld %.1f\n", (double)ticks.tms_utime / (double)sysconf(_SC_CLK_TCK),
           (long)used.ru_utime.tv_sec, (long)used.ru_utime.tv_usec, omp_get_wtime());
}

/* Rank 1 sends the highest tag first. Whoever is first of those left must be reported, though the
 * array is reordered and shortened on the way. */
static void many_requests(int count)
{
    MPI_Request *requests = calloc((size_t)count + 1, sizeof *requests);
    MPI_Status status;
    int index, in_order = 0;
    for (int i = 0; i < count; i++) {
        if (rank == 0)
            MPI_Irecv(NULL, 0, MPI_BYTE, 1, i, WORLD, &requests[i]);
        else
            MPI_Send(NULL, 0, MPI_BYTE, 0, count - 1 - i, WORLD);
    }
    for (int left = count; rank == 0 && left > 0; left--) {
        MPI_Waitany(left, requests, &index, &status);
        in_order += status.MPI_TAG == left - 1 && requests[index] == MPI_REQUEST_NULL;
        requests[index] = requests[left - 1];
        MPI_Request first = requests[0];
        requests[0] = requests[(left - 1) / 2];
        requests[(left - 1) / 2] = first;
    }
    if (rank == 0)
        tell(in_order == count ? "in order" : "out of order");
    free(requests);
}

static void polls(void)
{
    int flag = 0;
    MPI_Request request;
    if (rank == 0) {
        while (MPI_Wtime() < 99.5e-6) {
        }
        tell("watched");
        MPI_Send(bytes, 5000, MPI_BYTE, 1, 0, WORLD);
        return;
    }
    MPI_Irecv(bytes, 5000, MPI_BYTE, 0, 0, WORLD, &request);
    while (!flag)
        MPI_Test(&request, &flag, IGNORE);
    tell("polled");
}

/* Rank 0 starts first, but has the most to do. */
static void compute(int turns)
{
    printf("%d began,", rank);
    for (volatile int i = 0; i < turns * (size - rank); i++) {
    }
    printf(" and ended\n");
}

/* Ranks that are never both waiting to send. */
static void safe_ring(int turns)
{
    for (int i = 0; i < 2 * turns; i++) {
        if ((i + rank) % 2 == 0)
            MPI_Send(bytes, 1, MPI_BYTE, (rank + 1) % size, 0, WORLD);
        else
            MPI_Recv(bytes, 1, MPI_BYTE, (rank + size - 1) % size, 0, WORLD, IGNORE);
    }
    if (rank > 0)
        MPI_Send(bytes, 1, MPI_BYTE, 0, 1, WORLD);
    for (int from = size - 1; rank == 0 && from > 0; from--)
        MPI_Recv(bytes, 1, MPI_BYTE, from, 1, WORLD, IGNORE);
    MPI_Barrier(WORLD);
}

static void redirect(void)
{
    char name[32];
    snprintf(name, sizeof name, "%d.txt", rank);
    if (rank == 1 && !freopen(name, "w", stdout))
        exit(1);
    MPI_Barrier(WORLD);
    printf("from %d", rank);
    fclose(stdout);
    if (chdir("/") != 0)
        exit(1);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &size);
    const char *scene = argv[1];
    int number = argc > 2 ? atoi(argv[2]) : 0;
    if (IS("send") || IS("ssend") || IS("bsend") || IS("detach"))
        late_receiver(scene, number);
    if (IS("clocks"))
        clocks();
    if (IS("other clocks"))
        other_clocks();
    if (IS("requests"))
        many_requests(number);
    if (IS("finalize"))
        usleep(100 * (unsigned)rank);
    if (IS("polls"))
        polls();
    if (IS("compute"))
        compute(number);
    if (IS("safe"))
        safe_ring(number);
    if (IS("redirect"))
        redirect();
    if (IS("broadcast"))
        MPI_Bcast(bytes, number, MPI_BYTE, 0, WORLD);
    if (IS("input") && scanf("%d", &number) == 1)
        usleep((unsigned)number);
    for (int i = 0; IS("echo") && i < argc; i++)
        printf("[%s]", argv[i]);
    int own_rank;
    MPI_Comm_rank(WORLD, &own_rank);
    MPI_Finalize();
    if (IS("finalize"))
        tell("finalized");
    return own_rank != rank;
}
