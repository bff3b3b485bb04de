/* MPI's info objects, names, attributes, error handlers and topologies. */
#include "tests/support/mpi_programs.h"

static const char *const compared[] = {"attributes", "topologies"};

START_TEST(output_is_that_of_a_real_library)
{
    assert_output_is_expected(compared[_i]);
}
END_TEST

static const Mistake mistakes[] = {
    {"no key", "", 1, "<key>: rank 1*MPI_Info_delete: the info object has no key 'colour'"},
    {"null info", "", 1, "MPI_Info_set: the info object is MPI_INFO_NULL"},
    {"environment", "", 1, "MPI_INFO_ENV is predefined and cannot be freed"},
    {"nth key", "", 1, "there is no key 0: the info object has 0"},
    {"callback", "", 1,
     "<callback>: rank 1*MPI_Comm_delete_attr: the delete callback of an attribute returned 42"},
    {"kind", "", 1, "the key value is for communicators: make another for datatypes"},
    {"window key", "", 1, "the key value is for windows"},
    {"predefined", "", 1, "the key value is predefined and can only be read"},
    {"null flag", "", 1, "<flag>: rank 1*MPI_Comm_get_attr: the argument 'flag' is null"},
    {"freed key", "", 1, "the key value has been freed already"},
    {"too much", "--memory-limit 1GiB", 1, "MPI_Alloc_mem: *is more than the limit of 1 GiB"},
    {"base", "", 1, "MPI_Free_mem: the memory is not from MPI_Alloc_mem"},
    {"raised", "", 1, "<raised>: rank 1*the program raised error *: the mesh is torn"},
    {"class", "", 1, "is no error class: make one with MPI_Add_error_class"},
    {"string", "", 1, "is not a code of the program's own"},
    {"null sides", "", 1, "MPI_Cart_create: the argument 'sides' is null"},
    {"no graph", "", 1, "the communicator is no graph: pass the one that MPI_Graph_create made"},
    {"degrees", "", 1, "the index falls from 2 to 1 at node 2"},
    {"edge", "", 1, "there is no rank 2 for an edge to lead to: the ranks are 0 to 1"},
    {"destination", "", 1, "rank 3*there is no rank 4 for an edge to lead to"},
    {"weights", "", 1, "the weights are MPI_WEIGHTS_EMPTY"},
    {"half weighted", "", 1, "only one list of weights is MPI_UNWEIGHTED"},
    {"no source", "", 1,
     "the edges from 1 to 2: rank 1 has 1 among its destinations (<even>), and rank 2 has 0 among "
     "its sources (<odd>)"},
    {"no destination", "", 1,
     "the edges from 2 to 3: rank 2 has 0 among its destinations (<odd>), and rank 3 has 1 among "
     "its sources (<even>)"},
};

START_TEST(mistakes_are_explained_and_choices_hold)
{
    assert_mistakes("object_mistakes", mistakes, G_N_ELEMENTS(mistakes));
    ck_assert_str_eq(output_of("psimrun -np 4 ./object_mistakes facts"),
                     "./object_mistakes, fact, 4, MPI_THREAD_SINGLE, 4, 1, ' all', 1 1, 1 1\n");

    /* log₂ p rounds agree on a context, and as many bring the edges to their ends. */
    ck_assert_str_eq(output_of("psimrun -np 64 --compute none ./object_mistakes time"), "240 us\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, output_is_that_of_a_real_library, 0, G_N_ELEMENTS(compared));
    tcase_add_test(tests, mistakes_are_explained_and_choices_hold);
}
