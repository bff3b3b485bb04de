/* One mistake with objects or topologies for each first argument, on four ranks. Comments name the
 * lines that messages cite. The last few cases are no mistakes, but things on which libraries
 * differ. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define NO_INFO MPI_INFO_NULL
#define IS(name) (strcmp(mistake, name) == 0)

static const char *mistake;
static int rank, flag;
static void *value;

static int refuse(MPI_Comm comm, int keyval, void *attribute, void *extra)
{
    (void)keyval, (void)attribute, (void)extra;
    MPI_Comm_rank(comm, &rank);
    return 42;
}

static void in_infos(void)
{
    MPI_Info info, environment = MPI_INFO_ENV;
    MPI_Info_create(&info);
    if (IS("no key"))
        MPI_Info_delete(info, "colour"); /* key */
    if (IS("null info"))
        MPI_Info_set(MPI_INFO_NULL, "colour", "red");
    if (IS("environment"))
        MPI_Info_free(&environment);
    if (IS("nth key"))
        MPI_Info_get_nthkey(info, 0, (char[MPI_MAX_INFO_KEY]){0});
    MPI_Info_free(&info);
}

static void in_attributes(void)
{
    int key;
    MPI_Comm_create_keyval(NULL, refuse, &key, NULL);
    int same_key = key;
    MPI_Comm comm;
    MPI_Comm_dup(MPI_COMM_SELF, &comm);
    MPI_Comm_set_attr(comm, key, NULL);
    if (IS("callback"))
        MPI_Comm_delete_attr(comm, key); /* callback */
    if (IS("kind"))
        MPI_Type_set_attr(MPI_INT, key, NULL);
    if (IS("window key"))
        MPI_Comm_get_attr(WORLD, MPI_WIN_BASE, (void *)&value, &flag);
    if (IS("predefined"))
        MPI_Comm_delete_attr(WORLD, MPI_TAG_UB);
    if (IS("null flag"))
        MPI_Comm_get_attr(WORLD, key, (void *)&value, NULL); /* flag */
    MPI_Comm_free_keyval(&key);
    if (IS("freed key"))
        MPI_Comm_free_keyval(&same_key);
}

static void in_memory(void)
{
    void *pointers[4] = {NULL};
    MPI_Alloc_mem(IS("too much") ? (MPI_Aint)1 << 50 : 8, NO_INFO, (void *)&pointers[2]);
    MPI_Free_mem(IS("base") ? (void *)&pointers[2] : pointers[2]);
}

static void ignore_error(MPI_Comm *comm, int *code, ...)
{
    (void)comm, (void)code;
}

static void in_errors(void)
{
    int code;
    MPI_Errhandler handler;
    MPI_Add_error_code(MPI_ERR_OTHER, &code);
    MPI_Add_error_string(code, "the mesh is torn");
    MPI_Errhandler_get(WORLD, &handler);
    MPI_Errhandler_set(MPI_COMM_SELF, handler);
    if (IS("raised"))
        MPI_Comm_call_errhandler(MPI_COMM_SELF, code); /* raised */
    if (IS("class"))
        MPI_Add_error_code(code, &code);
    if (IS("string"))
        MPI_Add_error_string(MPI_ERR_TAG, "mine");
    MPI_Errhandler_create(ignore_error, &handler);
    MPI_Errhandler_set(MPI_COMM_SELF, handler);
    MPI_Comm_call_errhandler(MPI_COMM_SELF, code);
}

static void in_topologies(void)
{
    MPI_Comm made;
    int next = (rank + 1) % 4, previous = (rank + 3) % 4;
    if (IS("null sides"))
        MPI_Cart_create(WORLD, 1, NULL, &flag, 0, &made);
    if (IS("no graph"))
        MPI_Graphdims_get(WORLD, &flag, &flag);
    if (IS("degrees"))
        MPI_Graph_create(WORLD, 3, (int[]){1, 2, 1}, (int[]){1, 0, 2, 1}, 0, &made);
    if (IS("edge"))
        MPI_Graph_create(WORLD, 2, (int[]){1, 2}, (int[]){1, 2}, 0, &made);
    if (IS("destination"))
        MPI_Dist_graph_create(WORLD, 1, &rank, (int[]){1}, (int[]){rank + 1}, MPI_UNWEIGHTED,
                              NO_INFO, 0, &made);
    if (IS("weights"))
        MPI_Dist_graph_create(WORLD, 1, &rank, (int[]){1}, &next, MPI_WEIGHTS_EMPTY, NO_INFO, 0,
                              &made);
    const int *none = MPI_UNWEIGHTED;
    if (IS("half weighted"))
        MPI_Dist_graph_create_adjacent(WORLD, 1, &previous, &rank, 1, &next, none, 0, 0, &made);
    if (!IS("no source") && !IS("no destination"))
        return;
    int in = !IS("no source"), out = !in, *from = &previous, *to = &next;
    if (rank == 2)
        MPI_Dist_graph_create_adjacent(WORLD, in, from, none, out, to, none, 0, 0, &made); /* odd */
    else
        MPI_Dist_graph_create_adjacent(WORLD, 1, from, none, 1, to, none, 0, 0, &made); /* even */
}

static void print_value(const char *key, int length)
{
    char text[32] = "none";
    MPI_Info_get(MPI_INFO_ENV, key, length, text, &flag);
    printf("%s, ", text);
}

static void print_facts(void)
{
    int *universe, *is_global, length;
    char name[MPI_MAX_OBJECT_NAME];
    print_value("command", 31);
    print_value("argv", 4);
    print_value("maxprocs", 31);
    print_value("thread_level", 31);
    MPI_Comm_get_attr(WORLD, MPI_UNIVERSE_SIZE, (void *)&universe, &flag);
    MPI_Comm_get_attr(MPI_COMM_SELF, MPI_WTIME_IS_GLOBAL, (void *)&is_global, &flag);
    MPI_Comm_set_name(WORLD, " all  ");
    MPI_Comm_get_name(WORLD, name, &length);
    printf("%d, %d, '%s', ", *universe, *is_global, name);

    int in_grid, in_graph;
    MPI_Cart_map(WORLD, 1, (int[]){3}, &flag, &in_grid);
    MPI_Graph_map(WORLD, 1, (int[]){0}, NULL, &in_graph);
    printf("%d %d, ", in_grid == MPI_UNDEFINED, in_graph == MPI_UNDEFINED);

    MPI_Status empty = {.MPI_ERROR = MPI_ERR_OTHER};
    MPI_Comm grid = WORLD;
    MPI_Request_get_status(MPI_REQUEST_NULL, &flag, &empty);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    MPI_Cart_create(MPI_COMM_SELF, 1, (int[]){2}, &flag, 0, &grid);
    printf("%d %d\n", empty.MPI_ERROR == MPI_SUCCESS, grid == MPI_COMM_NULL);
}

static void time_a_graph(void)
{
    MPI_Comm made;
    double start = MPI_Wtime();
    MPI_Dist_graph_create(WORLD, 1, (int[]){0}, (int[]){1}, &rank, MPI_UNWEIGHTED, NO_INFO, 0,
                          &made);
    if (rank == 0)
        printf("%.0f us\n", 1e6 * (MPI_Wtime() - start));
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    mistake = argv[1];
    if (rank == 1) {
        in_infos();
        in_attributes();
        in_memory();
        in_errors();
    }
    in_topologies();
    if (IS("facts") && rank == 3)
        print_facts();
    if (IS("time"))
        time_a_graph();
    MPI_Finalize();
    return 0;
}
