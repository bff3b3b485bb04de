/* Programs in C++. PSIM_CXX chooses the compiler, and with it the library, that they are tried on.
 */
#include "tests/support/command.h"

#include <dlfcn.h>

#define RUN "psimrun --summary none --compute none "
#define PROGRAMS "\"$PSIM_SOURCE\"/tests/mpi/programs/"

START_TEST(each_rank_has_what_a_process_has_under_open_mpi)
{
    output_of("psimcxx -std=c++17 -pthread " PROGRAMS "objects.cpp -o objects");
    const char *ways[] = {"", "--machine ring16 --stacks shared --eager-limit 0"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
        output_of("echo word | psimrun -np 6 %s ./objects | diff - " PROGRAMS
                  "objects.expected >&2",
                  ways[i]);
}
END_TEST

static const struct {
    const char *line, *output;
} scenes[] = {
    /* 1.5 s or 3 s, and then an hour. The date starts at 1704067200. */
    {"-np 2 ./scenes clocks",
     "3601500000 1704070801 3601.500000\n3603000000 1704070803 3603.000000\n"},
    {"-np 3 ./scenes print 2>log | sort && sort log",
     "rank 0 255 wide\nrank 1 0xff wide\nrank 2 255 wide\nlog 0\nlog 1\nlog 2\n"},
    {"-np 1024 ./scenes print 2>log | sort -u | wc -l | tr -d ' '", "1024\n"},
    {"-np 3 ./scenes reopen && cat 0 1 2", "wordordrd"},
    {"-np 2 ./scenes exit", ""},
};

static const struct {
    const char *scene;
    int status;
    const char *message;
} failures[] = {
    {"at", 1, "<at>: rank 2 at 0 s: uncaught exception of type std::out_of_range: vector"},
    {"throw", 1, "<throw>: rank 1 at 0 s: uncaught exception of type Unnamed\n"},
    {"thread", 1, "<far>: a thread of rank 1: *std::runtime_error: far away"},
    {"wait", 3, "rank 1 waits to receive from rank 0 with tag 0 (<receive>) in MPI_Recv"},
};

static void check_random_device(void)
{
    const char *drawn = output_of(RUN "-np 3 ./scenes random");
    ck_assert_str_eq(output_of(RUN "-np 3 ./scenes random"), drawn);
    ck_assert(g_str_has_prefix(drawn, output_of(RUN "-np 2 ./scenes random")));
    ck_assert_str_eq(output_of("for seed in 1 2; do " RUN "-np 3 --seed $seed ./scenes random; done"
                               " | tr ' ' '\\n' | sort -u | wc -l | tr -d ' '"),
                     "12\n");
}

START_TEST(clocks_streams_and_failures_belong_to_a_rank)
{
    output_of("cp " PROGRAMS
              "scenes.cpp . && psimcxx -O2 -pthread scenes.cpp -o scenes && echo word >input");
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++)
        ck_assert_str_eq(output_of(RUN "%s", scenes[i].line), scenes[i].output);
    check_random_device();
    for (size_t i = 0; i < G_N_ELEMENTS(failures); i++) {
        const char *errors =
            error_of(failures[i].status, RUN "-np 3 ./scenes %s", failures[i].scene);
        const char *pattern = pattern_with_lines("scenes.cpp", failures[i].message);
        ck_assert_msg(g_pattern_match_simple(pattern, errors), "no %s in\n%s", pattern, errors);
    }
    assert_contains(error_of(3, "strip -g scenes && " RUN "-np 3 ./scenes wait"),
                    "compile with -g");

    const char *row =
        output_of("psim sweep cluster --program scenes --vary nodes=2 --format json -- random");
    ck_assert_int_gt(json_integer(row, "time_ps"), 0); /* it sends nothing, so this was counted */
}
END_TEST

START_TEST(c_and_cxx_link_together)
{
    scratch_file("part.c", "int class = 7;\nint from_c(void) { return class++; }\n", -1);
    scratch_file("main.cc",
                 "extern \"C\" {\n#include <mpi.h>\nint from_c(void);\n}\n"
                 "namespace grid { int halve(int *); }\n"
                 "int main() { int *n = new int(from_c()); MPI_Init(0, 0); MPI_Finalize();\n"
                 "    return grid::halve(n) != 3; }\n",
                 -1);
    scratch_file("grid.C", "namespace grid { int halve(int *n) { return *n / 2; } }\n", -1);
    output_of("psimcc -c part.c && psimcxx -ansi -pedantic -Wall -Wextra -Werror -c main.cc");
    output_of("psimcxx main.o part.o grid.C -o both && " RUN "-np 3 ./both");
    output_of("echo '#include <iostream>\nint x = !(std::cout << 7);' >print.cxx && psimcc -c "
              "main.cc && PSIM_CXX= psimcc main.o part.o grid.C print.cxx -lstdc++ -o by_c");
    ck_assert_str_eq(output_of(RUN "-np 2 ./by_c"), "7\n7");
    assert_contains(error_of(1, "psimcxx main.o part.o"),
                    "undefined reference to grid::halve(int*)");
    if (!dlsym(RTLD_DEFAULT, "__cxa_throw")) /* or psim was linked with that library too */
        assert_contains(error_of(1, "psimcc main.o part.o grid.C"), "link with psimcxx");
    assert_contains(error_of(2, "psimrun main.cc"), "psimcxx main.cc -o main");
}
END_TEST

/* Each rank catches its own number, and must still have it after the others have caught theirs. */
START_TEST(an_algorithm_keeps_its_exceptions_apart)
{
    scratch_file(
        "catcher.cpp",
        "#include <psim.h>\n"
        "static void run(const PsimGroup *group, const PsimCollective *) {\n"
        "    try { try { throw group->rank; } catch (int) { psim_barrier(group, "
        "&psim_barrier_tree); throw; }\n"
        "    } catch (int rank) { if (rank != group->rank) psim_fail(group, \"mixed up\"); }\n"
        "}\n"
        "static const PsimAlgorithm catcher = {\n"
        "    .name = g_intern_string(\"catcher\"), .family = &psim_barrier_family, .run = "
        "{.collective = run}};\n"
        "PSIM_EXPORT(&catcher);\n",
        -1);
    output_of("psimcxx catcher.cpp -o catcher");
    ck_assert_str_eq(json_field(output_of("psim -p 5 --program catcher --format json"), "verified"),
                     "true");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_rank_has_what_a_process_has_under_open_mpi);
    tcase_add_test(tests, clocks_streams_and_failures_belong_to_a_rank);
    tcase_add_test(tests, c_and_cxx_link_together);
    tcase_add_test(tests, an_algorithm_keeps_its_exceptions_apart);
}
