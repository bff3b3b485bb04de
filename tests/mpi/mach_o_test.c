/* Programs for macOS, as far as they can be tried elsewhere: LLVM's tools build and inspect them,
 * and scripts stand in for codesign and atos. None is run. `.ci/run macos` has the tools. */
#include "mpi/image/sites.h"
#include "tests/support/command.h"

/* With glibc's headers, and no library: the loader is left to find every function. */
#define CLANG                                                                                      \
    "clang -target %s-apple-macos12 -U__nonnull %s -I\"$PSIM_SOURCE\" -I\"$PSIM_BUILD\" -w "       \
    "$(psimcc --showme:compile | sed 's/-fsanitize[^ ]*//')"

static const struct {
    const char *processor, *kind;
} ways[] = {{"arm64", "-bundle"}, {"x86_64", "-bundle"}, {"arm64", "-execute"}};

static size_t number_after(const char *listing, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    ck_assert_msg(g_regex_match(regex, listing, 0, &match), "no %s in\n%.3000s", pattern, listing);
    return g_ascii_strtoull(keep(g_match_info_fetch(match, 1)), NULL, 16);
}

static void build(const char *processor, const char *kind)
{
    const char *headers = g_str_equal(processor, "arm64")
                              ? "-isystem /usr/aarch64-linux-gnu/include"
                              : "-isystem /usr/include -isystem /usr/include/x86_64-linux-gnu";
    scratch_file("ring.c",
                 "#include <mpi.h>\nint count;\n"
                 "__attribute__((constructor)) static void first(void) { count++; }\n"
                 "int main(void) { MPI_Init(0, 0); return MPI_Finalize(); }\n",
                 -1);
    output_of(CLANG " -fsanitize-coverage=trace-pc -c ring.c", processor, headers);
    output_of(CLANG
              " -D_GNU_SOURCE -c \"$PSIM_SOURCE\"/mpi/shim/shim.c && llvm-ar rc shim.a shim.o",
              processor, headers);
    output_of("$(clang -print-prog-name=ld64.lld) -arch %s -platform_version macos 12 12 %s "
              "-undefined dynamic_lookup -u _psim_shim ring.o shim.a -o ring",
              processor, kind);
}

static void add_tool(const char *name, const char *script)
{
    scratch_file(name, script, -1);
    output_of("chmod +x %s", name);
    g_autofree char *here = g_get_current_dir();
    g_setenv("PATH", keep(g_strconcat(here, ":", g_getenv("PATH"), NULL)), true);
}

START_TEST(a_program_is_read_as_llvm_reads_it)
{
    build(ways[_i].processor, ways[_i].kind);
    const char *imports = output_of("llvm-nm -u ring");
    assert_contains(imports, "_dlsym");
    assert_lacks(imports, "psim");
    assert_lacks(imports, "tlv");

    add_tool("codesign", "#!/bin/sh\ncp \"$4\" signed && printf signature >>\"$4\"\n");
    Image image;
    PsimHost host;
    ck_assert(mpi_image_read(&image, "ring", "ring", &host, NULL));
    ck_assert(g_str_has_suffix(image.bytes + image.loaded_size - strlen("signature"), "signature"));

    const char *before = output_of("llvm-objdump --macho --private-headers ring");
    size_t base = number_after(before, "segname __TEXT\\s+vmaddr (\\w+)");
    ck_assert_uint_eq(image.shim,
                      number_after(output_of("llvm-nm ring"), "(\\w+) . _psim_shim") - base);
    ck_assert_uint_eq(image.constructors.start,
                      number_after(before, "__mod_init_func.*?addr (\\w+)") - base);
    ck_assert_uint_eq(image.constructors.size,
                      2 * sizeof(void *)); /* the program's and the shim's */
    assert_contains(before, "S_MOD_INIT_FUNC_POINTERS");
    assert_lacks(output_of("llvm-objdump --macho --private-headers signed"), "S_MOD_INIT");

    add_tool("atos", "#!/bin/sh\n[ \"$5 $6\" = '0x100000010 0x100000020' ] || exit\n"
                     "echo 'f(int) (in program) (ring.c:4)'; echo 'g() (in program) + 12'\n");
    const Site *sites[] = {mpi_site(&image, 0x10), mpi_site(&image, 0x20)};
    mpi_name_sites(&image);
    ck_assert_str_eq(sites[0]->text, "ring.c:4");
    ck_assert_str_eq(sites[1]->text, "g()");
    mpi_image_clear(&image);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_program_is_read_as_llvm_reads_it, 0, G_N_ELEMENTS(ways));
}
