/* What loaders and linkers need of a program, and what psim makes of theirs. */
#include "mpi/image/image.h"
#include "tests/support/command.h"

static const char *const wordings[] = {
    "/proc/self/fd/4: undefined symbol: MPI_Put",
    "/tmp/psim-1: undefined symbol: MPI_Put, version OMPI_1",
    "dlopen(/tmp/psim-1, 0x0006): symbol not found in flat namespace '_MPI_Put'",
    "dlopen(/tmp/psim-1, 0x0006): symbol not found in flat namespace (_MPI_Put)",
    "dlopen(/tmp/psim-1, 6): Symbol not found: _MPI_Put\n  Referenced from: /tmp/psim-1",
    "Error relocating /tmp/psim-1: MPI_Put: symbol not found",
    "/tmp/psim-1: Undefined symbol \"MPI_Put\"",
};

START_TEST(every_loader_names_its_missing_symbol)
{
    ck_assert_pstr_eq(keep(mpi_missing_symbol(wordings[_i])), "MPI_Put");
    ck_assert_ptr_null(mpi_missing_symbol("libm.so.9: cannot open shared object file"));
}
END_TEST

#ifdef __ELF__

/* Apple's linker refuses to leave a thread-local variable for the loader to find. */
START_TEST(an_mpi_program_imports_nothing_from_psim)
{
    output_of("psimcc \"$PSIM_SOURCE\"/docs/examples/ring.c -o ring");
    const char *imports = output_of("nm -D -u ring");
    assert_contains(imports, "printf");
    assert_lacks(imports, "psim");
    assert_lacks(imports, "MPI_");

    output_of("psimcc \"$PSIM_SOURCE\"/docs/examples/my_sort.c -o sort");
    const char *symbols = output_of("readelf -W --dyn-syms sort");
    assert_contains(symbols, "psim_sort_family");
    assert_lacks(symbols, "TLS");
}
END_TEST

static const struct {
    const char *declaration, *value, *flags, *message;
} unfit[] = {
    {"", "0", "-no-pie", "was linked for one fixed address"},
    {"void __asan_init(void) __attribute__((weak));", "!__asan_init", "-fPIC -pie",
     "has a sanitizer"},
    {"_Thread_local int own;", "own", "-fPIE -pie", "with thread-local variables"},
    {"int elsewhere(void);", "elsewhere()", "-fPIE -pie -L. -lother -Wl,-rpath,\"$PWD\"",
     "libother.so, whose variables all ranks would share"},
};

START_TEST(an_executable_that_would_run_wrongly_is_refused)
{
    scratch_file("other.c",
                 "int MPI_Finalize(void);\nint elsewhere(void) { return MPI_Finalize(); }\n", -1);
    scratch_file("main.c",
                 keep(g_strdup_printf("int MPI_Init(int *, char ***);\n%s\n"
                                      "int main(void) { return MPI_Init(0, 0) + %s; }\n",
                                      unfit[_i].declaration, unfit[_i].value)),
                 -1);
    output_of(
        "link=$(psimcc --showme:link) && eval cc -shared -fPIC other.c $link -o libother.so && "
        "eval 'cc main.c %s' $link -o main",
        unfit[_i].flags);
    assert_contains(error_of(2, "psimrun -np 2 ./main"), unfit[_i].message);
}
END_TEST

/* Wherever the file ends, psim must say that it is not whole. */
START_TEST(a_program_that_is_cut_short_is_refused)
{
    output_of("psimcc \"$PSIM_SOURCE\"/docs/examples/ring.c -o ring");
    int64_t size = g_ascii_strtoll(output_of("wc -c <ring"), NULL, 10);
    for (int64_t kept = size - 1; kept > 4; kept = kept * 2 / 3)
        assert_contains(
            error_of(2, "head -c %" G_GINT64_FORMAT " ring >cut && psimrun cut", (gint64)kept),
            "cut is damaged");
}
END_TEST

#endif

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_loader_names_its_missing_symbol, 0, G_N_ELEMENTS(wordings));
#ifdef __ELF__
    tcase_add_test(tests, an_mpi_program_imports_nothing_from_psim);
    tcase_add_loop_test(tests, an_executable_that_would_run_wrongly_is_refused, 0,
                        G_N_ELEMENTS(unfit));
    tcase_add_test(tests, a_program_that_is_cut_short_is_refused);
#endif
}
