/* MPI's datatypes: their results against MPICH's and the standard's, and their mistakes. */
#include "tests/support/mpi_programs.h"

START_TEST(type_maps_are_those_of_mpich)
{
    assert_output_is_expected("type_maps");
}
END_TEST

START_TEST(representations_are_the_standards)
{
    build_mpi_program("representations");
    ck_assert_str_eq(output_of("psimrun --summary none -np 2 ./representations 2>&1"), "");
}
END_TEST

static const Mistake mistakes[] = {
    {"null array", "", 1, "<indexed>: rank 0*the argument 'starts' is null"},
    {"null types", "", 1, "the argument 'types' is null"},
    {"null sides", "", 1, "the argument 'sides' is null"},
    {"pieces", "--memory-limit 1GB", 1, "<pieces>: rank 0*2,147,483,647 separate pieces"},
    {"too large", "", 1, "larger than any memory"},
    {"grid", "", 1, "the grid has 1 rank, but the size is 4"},
    {"named", "", 1, "MPI_INT is predefined and has no contents"},
    {"digits", "", 1, "no type with so many digits"},
    {"contents", "", 1, "too short for 2 integers"},
    {"kind", "", 1, "predefined and cannot be freed"},
    {"operator", "", 1, "MPI_BAND is not defined for MPI_FLOAT"},
    {"pairs", "", 1, "MPI_SUM is not defined for MPI_2REAL"},
    {"datarep", "", 1, "give \"external32\""},
    {"packed", "", 1, "4 bytes from position 0 pass the end of the 3 packed"},
};

START_TEST(mistakes_name_their_cause)
{
    assert_mistakes("data_mistakes", mistakes, G_N_ELEMENTS(mistakes));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, type_maps_are_those_of_mpich);
    tcase_add_test(tests, representations_are_the_standards);
    tcase_add_test(tests, mistakes_name_their_cause);
}
