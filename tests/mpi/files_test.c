/* MPI's files: their results against Open MPI's and the standard's, their times, and mistakes. */
#include "tests/support/mpi_programs.h"

START_TEST(output_is_that_of_a_real_library)
{
    assert_output_is_expected("files");
}
END_TEST

START_TEST(formats_are_the_standards)
{
    build_mpi_program("file_formats");
    ck_assert_str_eq(output_of("psimrun --summary none -np 2 ./file_formats 2>&1"), "");
}
END_TEST

static const Mistake mistakes[] = {
    {"missing", "", 0,
     "warning: <missing>: rank ?: MPI_File_open returned an error: cannot open none: there is no "
     "such file*needs MPI_MODE_CREATE (and 3 more like it)"},
    {"fatal", "", 1, "<missing>: rank ?*MPI_File_open: cannot open none"},
    {"unchecked", "", 0, "<null>: rank*the file is MPI_FILE_NULL*check what MPI_File_open returns"},
    {"folder", "", 0, "cannot open .: it is a folder"},
    {"mode", "", 0, "give exactly one of MPI_MODE_RDONLY"},
    {"names", "", 0, "ranks 0 and 2 gave different files or modes*MPI_COMM_SELF"},
    {"alone", "", 3, "(<alone>) in MPI_File_open*has not called MPI_File_open"},
    {"unclosed", "", 0, "<unclosed>: rank ? never closed data: call MPI_File_close"},
    {"deletion", "", 0, "MPI_File_delete returned an error: cannot delete ."},
    {"uncommitted", "", 0, "the filetype has not been committed"},
    {"backwards", "", 0, "the filetype goes backwards"},
    {"empty", "", 0, "this rank's filetype is empty"},
    {"filetype", "", 0, "the filetype's 2 bytes are no whole number of etypes of 4"},
    {"datarep", "", 0, "ranks 0 and 3 gave different representations"},
    {"current", "", 0, "MPI_DISPLACEMENT_CURRENT and MPI_MODE_SEQUENTIAL go together"},
    {"offset", "", 1,
     "ranks are in different collectives*warning: <offset>: rank 0: *the offset -1 is outside"},
    {"part", "", 0, "3 bytes are no whole number of the view's etype, MPI_INT"},
    {"etype", "", 0, "<etype>: rank*MPI_File_write MPI_DOUBLE, but the view's etype is MPI_INT"},
    {"whence", "", 0, "0 is no place to seek from: give MPI_SEEK_SET"},
    {"sizes", "", 0, "ranks 0 and 1 gave different sizes"},
    {"request", "", 0, "MPI_File_iread returned an error: the argument 'request' is null"},
    {"skipped", "", 1, "ranks are in different collectives"},
    {"split", "", 0, "MPI_File_write_all_begin is under way on data: pair each _end"},
    {"twice", "", 0, "MPI_File_write_all_begin is still under way on data"},
    {"pending", "", 0,
     "<sync>: rank ? calls MPI_File_sync while its MPI_File_iwrite_at_all (<start>) is pending"},
    {"given up", "", 0, "this MPI_File_iwrite_at_all (<start>) cannot be given up"},
    {"buffering", "", 0, "the run relied on it*<send>"},
};

START_TEST(mistakes_name_their_cause)
{
    assert_mistakes("file_mistakes", mistakes, G_N_ELEMENTS(mistakes));
}
END_TEST

static const struct {
    const char *scene, *verdict;
} checks[] = {
    {"race", "race,*<shared>*MPI_File_write_shared"},
    {"ordered", ",pass,"},
    {"missing", ",pass,"},
    {"freed", ",pass,"},
    {"unchecked", "misuse,*MPI_FILE_NULL"},
    {"changed", "misuse,*changed the buffer of this MPI_File_iwrite_at_all"},
};

START_TEST(a_check_understands_files)
{
    build_mpi_program("file_mistakes");
    for (size_t i = 0; i < G_N_ELEMENTS(checks); i++) {
        Finished run = shell("psim check ./file_mistakes -p 3 --format csv -- %s", checks[i].scene);
        const char *pattern = pattern_with_lines("file_mistakes.c", checks[i].verdict);
        ck_assert_msg(g_pattern_match_simple(pattern, run.out), "'%s' should give %s, not\n%s",
                      checks[i].scene, pattern, run.out);
    }
}
END_TEST

/* A barrier has log₂ p rounds of 20 µs. One descriptor must do for all ranks. */
START_TEST(only_synchronising_takes_time)
{
    build_mpi_program("file_mistakes");
    ck_assert_str_eq(
        output_of("ulimit -n 64 && psimrun -np 256 --compute none ./file_mistakes time"),
        "0 0 160 us\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, output_is_that_of_a_real_library);
    tcase_add_test(tests, formats_are_the_standards);
    tcase_add_test(tests, mistakes_name_their_cause);
    tcase_add_test(tests, a_check_understands_files);
    tcase_add_test(tests, only_synchronising_takes_time);
}
