/* psimcc and psimrun as tools, and algorithms of users' own. */
#include "mpi/journal.h"
#include "tests/support/command.h"

#define EXAMPLES "\"$PSIM_SOURCE\"/docs/examples/"

START_TEST(psimcc_is_a_compiler_for_make)
{
    output_of("mkdir 'my headers' && echo 'double root(void);' >'my headers/root.h'");
    scratch_file(
        "root.c",
        "#include <math.h>\nint time = SQUARE;\ndouble root(void) { return sqrt(time++); }\n", -1);
    scratch_file(
        "main.c",
        "#include <mpi.h>\n#include <stdio.h>\n#include \"root.h\"\n"
        "double MPI_Wtime();\n"
        "int main() { MPI_Init(0, 0); printf(\"%g\\n\", root()); return MPI_Finalize(); }\n",
        -1);
    scratch_file(
        "Makefile",
        "CFLAGS = -ansi -O2 -DSQUARE=49 -I 'my headers'\nLDLIBS = -lm -lmpi\nmain: main.o root.o\n",
        -1);
    output_of("MAKEFLAGS= make CC=psimcc");

    Finished run =
        shell("psimrun --oversubscribe --mca btl self -f hosts -np 2 --machine=hypercube64 main");
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.out, "7\n7\n");
    assert_contains(run.err, "hypercube, 2 nodes");

    run = shell("./main");
    ck_assert_str_eq(run.out, "7\n");
    assert_contains(run.err, "psimrun -np 4 ./main");

    assert_contains(error_of(2, "head -c 2000 main >cut && psimrun cut"), "cut is damaged");
    assert_contains(error_of(2, "psimrun main.o"), "was not built by psimcc");
    assert_contains(error_of(2, "psimrun main.c"), "psimcc main.c -o main");
    assert_contains(error_of(2, "psimrun missing"), "cannot read the program missing");
    assert_contains(error_of(2, "psimrun -np 2"), "no program");
    assert_contains(error_of(2, "psimrun --eager-limt 0 main"), "--eager-limit?");
    assert_contains(error_of(2, "psimrun --collectives quicksort main"),
                    "not an algorithm for a collective");
    assert_contains(error_of(2, "psim --program main -n 4"), "give the ranks with -p");
    assert_contains(error_of(2, "psim --program main --compute counted"), "--node-rate");
    assert_contains(error_of(2, "psim --program main --output main"), "'main' is an input");
    ck_assert_str_eq(shell("./main").out, "7\n");
    assert_contains(error_of(4, "psimrun -np 9000 main"), "at most 8,192 ranks");
}
END_TEST

START_TEST(what_is_missing_fails_the_build_by_name)
{
    scratch_file("join.c",
                 "int MPI_Comm_join(int, int);\nint main(void) { return MPI_Comm_join(0, 0); }\n",
                 -1);
    assert_contains(error_of(1, "psimcc join.c -o join"),
                    "uses MPI_Comm_join, which psim does not simulate");
    ck_assert(!g_file_test("join", G_FILE_TEST_EXISTS));
    assert_contains(error_of(1, "echo 'int f(void) { return 0; }' | psimcc -x c -"),
                    "a.out has no main");
    assert_contains(error_of(1, "psimcc -c ring.f90"), "Fortran");
    assert_contains(error_of(1, "psimcc -shared join.c"), "a static library");
}
END_TEST

static const struct {
    const char *compiler, *statement, *name;
} missing_names[] = {
    {"psimcc -x c", "MPI_Session session;", "MPI_Session"},
    {"psimcc -x c", "return MPI_ERRORS_ABORT;", "MPI_ERRORS_ABORT"},
    {"psimcc -x c", "MPI_Comm_spawn(0, 0, 1, 0, 0, 0, 0, 0);", "MPI_Comm_spawn"},
    {"psimcxx -x c++", "MPI_T_finalize();", "MPI_T_finalize"},
    {"psimcxx -x c++", "return MPI::COMM_WORLD.Get_rank();", "MPI:: bindings"},
};

START_TEST(the_compiler_names_what_is_missing)
{
    const char *errors = error_of(1, "printf '#include <mpi.h>\\nint main(void) { %s }' | %s -",
                                  missing_names[_i].statement, missing_names[_i].compiler);
    assert_contains(errors, missing_names[_i].name);
    ck_assert_msg(strstr(errors, "psim does not simulate") || strstr(errors, "psim lacks"), "%s",
                  errors);
    assert_lacks(errors, "did you mean");
}
END_TEST

/* At -O2 a compiler would merge the first two calls, and jump to the third. */
START_TEST(a_line_is_exact_however_the_call_is_made)
{
    scratch_file(
        "calls.c",
        "#include <mpi.h>\n"
        "int MPI_Bcast(void *b, int n, MPI_Datatype t, int root, MPI_Comm c)\n"
        "{ return PMPI_Bcast(b, n, t, root, c); }\n"
        "int (*volatile pointer)(MPI_Comm) = MPI_Barrier;\n"
        "__attribute__((noinline)) void call(int line, int *data) {\n"
        "    if (line == 6) MPI_Send(data, 1, MPI_INT, 66, 0, MPI_COMM_WORLD);\n"
        "    else if (line == 7) MPI_Send(data, 1, MPI_INT, 77, 0, MPI_COMM_WORLD);\n"
        "    else if (line == 8) MPI_Barrier(MPI_INT);\n"
        "    else if (line == 9) pointer(MPI_INT);\n"
        "    else MPI_Bcast(data, 1, MPI_INT, 33, MPI_COMM_WORLD);\n"
        "}\n"
        "int main(int n, char **v) { MPI_Init(0, 0); call(v[1][0] - '0', &n); return 0; }\n",
        -1);
    output_of("mkdir elsewhere && cd elsewhere && psimcc -O2 -s -flto ../calls.c -o ../calls");
    for (const char *line = "36789"; *line; line++)
        assert_contains(error_of(1, "psimrun -np 1 ./calls %c", *line),
                        keep(g_strdup_printf("psim: ../calls.c:%c: rank 0", *line)));
    assert_contains(error_of(1, "strip -g calls && psimrun -np 1 ./calls 6"), "psim: call: rank 0");
}
END_TEST

START_TEST(mpis_names_are_psims_only_when_asked)
{
    scratch_file(
        "hello.c",
        "#include <mpi.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
        "int main(void) { MPI_Init(0, 0); puts(getenv(\"WORD\")); return MPI_Finalize(); }\n",
        -1);
    scratch_file("Makefile",
                 "CC = mpicc\nrun: hello by_flags\n"
                 "\t@mpirun -np 2 --tag-output --timeout 60 -x WORD=a=b ./hello\n"
                 "\t@WORD=c mpiexec -n 1 -x WORD ./by_flags\n"
                 "\t@mpiexec -genv WORD d -n 1 -wdir / $(CURDIR)/hello\n"
                 "\t@WORD=e ./by_flags\n"
                 "by_flags: hello.c\n"
                 "\tcc $(shell mpicc --showme:compile) -c $< -o $@.o\n"
                 "\tcc -pie $@.o $(shell mpic++ --showme:link) -o $@\n",
                 -1);
    output_of("mkdir real && for name in mpicc mpic++ mpirun mpiexec; do ln -s /bin/false "
              "real/$name; done");
    ck_assert_str_eq(
        output_of("PATH=$PWD/real:$PATH && eval \"$(psim env)\" && MAKEFLAGS= make -s"),
        "a=b\na=b\nc\nd\ne\n");
    ck_assert_str_eq(output_of("ls \"$PSIM_BUILD\" | grep -c '^mpi[cre]' || true"), "0\n");
    ck_assert_str_eq(
        output_of("eval \"$(psimcc -show hello.c -o 'a b')\" && psimrun -np 1 -x WORD=f 'a b'"),
        "f\n");
    assert_contains(error_of(2, "psimrun -x"), "-x needs a value");
    assert_contains(error_of(2, "psimrun -wdir nowhere hello"), "cannot enter the folder nowhere");
    assert_contains(error_of(2, "psimrun -n 1 hello : -n 1 hello"), "all ranks run one program");
    assert_contains(error_of(1, "PSIM_CC=psimcc psimcc hello.c"), "names psim's own");
    assert_contains(error_of(2, "psim env bash"), "takes no arguments");
}
END_TEST

START_TEST(a_program_has_reports_and_traces)
{
    output_of("psimcc -O2 " EXAMPLES "odd_even.c -o odd_even");
    const char *line = "psim mesh8x8 -p 16 --program ./odd_even --format json";
    const char *plain = output_of("%s -- 100", line);
    ck_assert(g_str_has_prefix(plain, "1600 keys are sorted\n{"));
    ck_assert_str_eq(output_of("%s --report run.html --trace run.csv -- 100", line), plain);
    assert_contains(file_contents("run.html"), "MPI_Sendrecv");
    output_of("%s --report alone.html -- 100 && grep -q 'odd_even.c:[1-9]' alone.html", line);
    assert_lacks(file_contents("alone.html"), "{site ");
    /* Every hop names a line of the program, even within a collective. */
    const char *hops = output_of("grep -c 'odd_even.c:[1-9]' run.csv");
    ck_assert_int_eq(g_ascii_strtoll(hops, NULL, 10), json_integer(plain, "hops"));
    ck_assert_int_eq(
        json_integer(
            output_of(
                "psim sweep mesh8x8 -p 16 --program ./odd_even --vary argument=100 --format json"),
            "time_ps"),
        json_integer(plain, "time_ps"));
    ck_assert_str_eq(output_of("%s --what-if -- 100 | grep -c sorted", line), "1\n");
}
END_TEST

START_TEST(following_the_data_of_an_own_algorithm_does_no_harm)
{
    output_of("sed 's/^    int next/    puts(\"here\");\\n&/; s/^#include <psim.h>/&\\n#include "
              "<stdio.h>/' " EXAMPLES "my_broadcast.c >loud.c && psimcc loud.c -o loud");
    ck_assert_str_eq(output_of("psim -p 3 --program loud --steps | grep -c '^here'"), "3\n");

    output_of("sed 's/call->out/psim_vector(call->out.data, 1000000, 1)/' " EXAMPLES
              "my_broadcast.c >fixed.c && psimcc fixed.c -o fixed");
    assert_contains(output_of("psim -p 3 --bytes 1MB --program fixed --steps"), "verified");
}
END_TEST

START_TEST(an_own_algorithm_is_verified_and_ranked)
{
    output_of("psimcc " EXAMPLES "my_broadcast.c -o mine");
    const char *ranked = output_of("psim -p 4 --bytes 1000 --program mine --algo "
                                   "my-broadcast,broadcast-binomial --format json");
    ck_assert_str_eq(json_field(ranked, "algorithm"), "\"broadcast-binomial\"");
    const char *own = strchr(ranked, '\n');
    ck_assert_str_eq(json_field(own, "algorithm"), "\"my-broadcast\"");
    ck_assert_str_eq(json_field(own, "verified"), "true");
    ck_assert_int_eq(json_integer(own, "time_ps"), 3 * INT64_C(20100000));

    ck_assert_str_eq(
        json_field(output_of("psim sweep --program mine --vary nodes=3 --format json"), "verified"),
        "true");

    output_of("sed /psim_sort_own_keys/d " EXAMPLES
              "my_sort.c >wrong.c && psimcc wrong.c -o wrong");
    Finished run = shell("psim --program wrong --keys 1000");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "the result of my-sort is wrong");
    assert_contains(error_of(2, "psimrun wrong --keys 1000"), "no arguments");

    output_of("sed 's/return;/exit(0);/' " EXAMPLES
              "my_sort.c >quits.c && psimcc quits.c -o quits");
    assert_contains(error_of(1, "psim --program quits --keys 1000"), "there is no result");
}
END_TEST

START_TEST(every_function_is_tested)
{
    const char *programs = output_of("cd \"$PSIM_SOURCE\"/tests/mpi/programs && cat *.c *.h");
    g_autoptr(GString) untested = g_string_new(NULL);
    ck_assert_uint_gt(g_strv_length((char **)psim_mpi_functions), 100);
    for (const char *const *name = psim_mpi_functions; *name; name++) {
        g_autofree char *call = g_strdup_printf("\\b%s\\b", *name);
        if (!g_regex_match_simple(call, programs, 0, 0))
            g_string_append_printf(untested, " %s", *name);
    }
    ck_assert_msg(untested->len == 0, "no test calls%.1000s", untested->str);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, psimcc_is_a_compiler_for_make);
    tcase_add_test(tests, what_is_missing_fails_the_build_by_name);
    tcase_add_loop_test(tests, the_compiler_names_what_is_missing, 0, G_N_ELEMENTS(missing_names));
    tcase_add_test(tests, a_line_is_exact_however_the_call_is_made);
    tcase_add_test(tests, mpis_names_are_psims_only_when_asked);
    tcase_add_test(tests, a_program_has_reports_and_traces);
    tcase_add_test(tests, every_function_is_tested);
    tcase_add_test(tests, an_own_algorithm_is_verified_and_ranked);
    tcase_add_test(tests, following_the_data_of_an_own_algorithm_does_no_harm);
}
