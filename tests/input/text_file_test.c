#include "cli/input/text_file.h"
#include "tests/support/support.h"

#include <signal.h>
#include <unistd.h>

#define BYTES(literal) literal, sizeof(literal) - 1

static void expect_text(const char *bytes, size_t length, const char *expected)
{
    g_autoptr(GError) error = NULL;
    const char *text = keep(text_decode(bytes, length, &error));
    ck_assert_msg(text != NULL, "%s", error->message);
    ck_assert_str_eq(text, expected);
}

static void expect_refusal(const char *path, uint64_t max_bytes, int code, const char *message)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(text_file_read(path, "machine file", max_bytes, &error));
    assert_contains(error->message, message);
    assert_contains(error->message, text_file_name(path));
    ck_assert_int_eq(error->code, code);
}

START_TEST(every_encoding_and_line_end_gives_the_same_text)
{
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "WINDOWS-1252"};
    static const char *const line_ends[] = {"\n", "\r\n", "\r", "\r\r\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(line_ends); i++) {
        const char *end = line_ends[i];
        for (int marked = 0; marked <= (_i < 3); marked++) {
            const char *saved = keep(g_strconcat(marked ? "\ufeff" : "", "# “à” – 5 €", end, end,
                                                 "alpha: 20\u00a0µs", end, NULL));
            gsize length;
            const char *bytes =
                keep(g_convert(saved, -1, encodings[_i], "UTF-8", NULL, &length, NULL));
            expect_text(bytes, length, "# “à” – 5 €\n\nalpha: 20 µs\n");
        }
    }
}
END_TEST

START_TEST(unusual_text_is_still_text)
{
    expect_text(BYTES(""), "");
    expect_text(BYTES("\xff\xfe"), "");
    expect_text(BYTES("7\0"), "7");
    expect_text(BYTES("\xff\xfe\x3d\xd8\x00\xde"), "😀");
    expect_text(BYTES("20 µs # caf\xe9 \x81\x9f"), "20 µs # café \ufffdŸ");
    expect_text(BYTES("\x80\x8d\xe9\xff"), "€\ufffdéÿ");
    expect_text(BYTES("\xfe\xff\x01\x01\x04\x01"), "āЁ"); /* halves that look like controls */
    expect_text(BYTES("1\n\ufeff2\u202f000\n\x1a"), "1\n2 000\n");
    expect_text(BYTES("# 注释 Рр"), "# 注释 Рр");
}
END_TEST

START_TEST(what_cannot_be_read_gets_cause_and_remedy)
{
    expect_refusal("absent.yaml", 100, 2, "no such file; check the name");
    expect_refusal(".", 100, 2, "is a directory");
    expect_refusal(scratch_file("a.out", BYTES("\177ELF\2\1\1\0\0")), 100, 2, "binary data");
    expect_refusal(scratch_file("a.xlsx", BYTES("PK\3\4\24\0")), 100, 2, "as CSV");
    expect_refusal(scratch_file("a.gz", BYTES("\x1f\x8b\10\0")), 100, 2, "gunzip");
    expect_refusal(scratch_file("cut", BYTES("\xff\xfe\x31\0\x32")), 100, 2, "cut short");
    expect_refusal(scratch_file("half", BYTES("\xff\xfe\x31\0\x3d\xd8")), 100, 2, "cut short");
    expect_refusal(scratch_file("words", BYTES("\xfe\xff\0\1")), 100, 2, "binary data");
    expect_refusal("/dev/zero", UINT64_MAX, 2, "binary data");
}
END_TEST

START_TEST(the_limit_is_exact)
{
    static const size_t sizes[] = {10, 65535, 65536, 65537, 300000};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        const char *path = scratch_file("long", keep(g_strnfill(sizes[i], 'x')), -1);
        ck_assert_uint_eq(strlen(keep(text_file_read(path, "file", sizes[i], NULL))), sizes[i]);
        expect_refusal(path, sizes[i] - 1, 4, "larger than the limit");
    }
}
END_TEST

static void pipe_lines_to_standard_input(uint64_t count)
{
    int ends[2];
    ck_assert(pipe(ends) == 0);
    if (fork() == 0) {
        close(ends[0]);
        (void)signal(SIGPIPE, SIG_IGN);
        while (count > 0 && write(ends[1], "12345678\r\n", 10) == 10)
            count--;
        _exit(0);
    }
    ck_assert(dup2(ends[0], STDIN_FILENO) == STDIN_FILENO);
    close(ends[0]);
    close(ends[1]);
}

START_TEST(a_pipe_is_read_to_its_end_or_to_the_limit)
{
    pipe_lines_to_standard_input(20000);
    ck_assert_uint_eq(strlen(keep(text_file_read("-", "file", 200000, NULL))), 180000);
    pipe_lines_to_standard_input(UINT64_MAX);
    expect_refusal("-", 200000, 4, "limit of 200 kB");
    close(STDIN_FILENO);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_encoding_and_line_end_gives_the_same_text, 0, 4);
    tcase_add_test(tests, unusual_text_is_still_text);
    tcase_add_test(tests, what_cannot_be_read_gets_cause_and_remedy);
    tcase_add_test(tests, the_limit_is_exact);
    tcase_add_test(tests, a_pipe_is_read_to_its_end_or_to_the_limit);
}
