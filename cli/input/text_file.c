#include "cli/input/text_file.h"

#include "sim/units.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BYTE_ORDER_MARK = 0xFEFF, DOS_END_OF_FILE = 0x1A, ESCAPE = 0x1B };

/* ---- From bytes to text ---- */

typedef enum { EIGHT_BIT, UTF16_LE, UTF16_BE } Encoding;

/* Without a byte order mark, UTF-16 is known by the zero byte in each ASCII character. */
static Encoding find_encoding(const char *bytes, size_t length)
{
    enum { SAMPLE = 4096 };
    if (length >= 2 && memcmp(bytes, "\xFF\xFE", 2) == 0)
        return UTF16_LE;
    if (length >= 2 && memcmp(bytes, "\xFE\xFF", 2) == 0)
        return UTF16_BE;
    size_t pairs = MIN(length, SAMPLE) / 2, little = 0, big = 0;
    for (size_t i = 0; i < pairs; i++) {
        little += bytes[2 * i] != 0 && bytes[2 * i + 1] == 0;
        big += bytes[2 * i] == 0 && bytes[2 * i + 1] != 0;
    }
    if (length % 2 != 0 || MAX(little, big) <= pairs / 4)
        return EIGHT_BIT;
    return little > big ? UTF16_LE : UTF16_BE;
}

/* Text has no control characters but white space, a terminal's colours and a final Ctrl-Z. */
static bool is_binary(const char *bytes, size_t length)
{
    Encoding encoding = find_encoding(bytes, length);
    size_t width = encoding == EIGHT_BIT ? 1 : 2, count = length / width;
    for (size_t i = 0; i < count; i++, bytes += width) {
        guchar low = (guchar)bytes[encoding == UTF16_BE];
        bool is_control = low < ' ' && (width == 1 || bytes[encoding == UTF16_LE] == 0);
        if (is_control && (low < '\t' || low > '\r') && low != ESCAPE &&
            !(low == DOS_END_OF_FILE && i + 1 == count))
            return true;
    }
    return false;
}

static const char *advice_on_binary(const char *bytes, size_t length)
{
    if (length >= 4 &&
        (memcmp(bytes, "PK\3\4", 4) == 0 || memcmp(bytes, "\xD0\xCF\x11\xE0", 4) == 0))
        return "export a spreadsheet as CSV, or unpack an archive";
    if (length >= 2 && memcmp(bytes, "\x1F\x8B", 2) == 0)
        return "unpack it with gunzip";
    return "check that it is the right file, and save it as plain text in UTF-8";
}

/* Converts only the bytes that are not UTF-8, since a file edited on two systems has some of each.
 * The five bytes that Windows-1252 leaves undefined become replacement characters. */
static char *from_windows_1252(const char *bytes, size_t length)
{
    GIConv converter = g_iconv_open("UTF-8", "WINDOWS-1252");
    if ((gintptr)converter == -1)
        return NULL;
    GString *text = g_string_sized_new(length);
    for (const char *end = bytes + length, *stop; bytes < end; bytes = stop + 1) {
        bool is_valid = g_utf8_validate_len(bytes, (gsize)(end - bytes), &stop);
        g_string_append_len(text, bytes, stop - bytes);
        if (is_valid)
            break;
        char character[4] = "\uFFFD", *in = (char *)stop, *out = character;
        if (g_iconv(converter, &in, &(gsize){1}, &out, &(gsize){3}) == 0)
            *out = '\0';
        g_string_append(text, character);
    }
    g_iconv_close(converter);
    return g_string_free(text, FALSE);
}

static bool is_non_breaking_space(gunichar character)
{
    return character == 0x00A0 || character == 0x2007 || character == 0x202F;
}

/* In place, since no replacement is longer than what it replaces. */
static void normalize(char *text)
{
    static const char first_bytes[] = "\r\x1A\xC2\xE2\xEF"; /* of the characters to replace */
    char *out = text + strcspn(text, first_bytes);
    for (const char *in = out, *next; *in != '\0'; in = next) {
        while (*in >= ' ' && *in <= '~' && in[1] != '\0') /* only for speed */
            *out++ = *in++;
        gunichar character = (guchar)*in < 0x80 ? (guchar)*in : g_utf8_get_char(in);
        next = g_utf8_next_char(in);
        if (character == '\r') {
            /* \r\r\n is one line end that was converted twice. */
            next += next[0] == '\n' ? 1 : next[0] == '\r' && next[1] == '\n' ? 2 : 0;
            *out++ = '\n';
        } else if (is_non_breaking_space(character)) {
            *out++ = ' ';
        } else if (character != BYTE_ORDER_MARK && character != DOS_END_OF_FILE) {
            while (in < next)
                *out++ = *in++;
        }
    }
    *out = '\0';
}

/* Takes over `bytes`, which must have room for a terminator, so that a large file of UTF-8 is not
 * in memory twice. */
static char *decode(char *bytes, size_t length, GError **error)
{
    g_autofree char *original = bytes;
    if (is_binary(bytes, length)) {
        g_set_error(error, PSIM_ERROR, PSIM_ERROR_INPUT, "this is binary data, not text: %s",
                    advice_on_binary(bytes, length));
        return NULL;
    }
    bytes[length] = '\0';
    Encoding encoding = find_encoding(bytes, length);
    char *text;
    if (encoding != EIGHT_BIT)
        text = g_convert(bytes, (gssize)length, "UTF-8",
                         encoding == UTF16_LE ? "UTF-16LE" : "UTF-16BE", NULL, NULL, NULL);
    else if (g_utf8_validate_len(bytes, length, NULL))
        text = g_steal_pointer(&original);
    else
        text = from_windows_1252(bytes, length);

    if (text)
        normalize(text);
    else
        g_set_error(error, PSIM_ERROR, PSIM_ERROR_INPUT, "the text is %s: save it again, as UTF-8",
                    encoding == EIGHT_BIT ? "in an encoding that this system cannot convert"
                                          : "UTF-16 but damaged or cut short");
    return text;
}

char *text_decode(const char *bytes, size_t length, GError **error)
{
    char *copy = g_malloc(length + 1);
    if (length > 0)
        memcpy(copy, bytes, length);
    return decode(copy, length, error);
}

/* ---- Reading a file ---- */

const char *text_file_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

/* Returns 0 or a value of errno, with EFBIG for more than `max_bytes`. `*bytes` is given room for a
 * terminator. It stops early at binary data, so that /dev/zero is not read up to the limit. */
static int read_all(int descriptor, uint64_t max_bytes, char **bytes, size_t *length)
{
    enum { FIRST_BLOCK = 64 * 1024, LARGEST_READ = 1 << 30 };
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return errno;
    uint64_t known_size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    for (size_t capacity = 0; MAX(*length, known_size) <= max_bytes;) {
        if (*length == capacity) {
            if (*length == FIRST_BLOCK && is_binary(*bytes, *length))
                return 0;
            uint64_t expected = known_size >= *length ? known_size : 2 * *length;
            capacity = capacity == 0 ? FIRST_BLOCK : MIN(expected, max_bytes) + 1;
            char *larger = g_try_realloc(*bytes, capacity + 1);
            if (!larger)
                return ENOMEM;
            *bytes = larger;
        }
        ssize_t count = read(descriptor, *bytes + *length, MIN(capacity - *length, LARGEST_READ));
        if (count == 0)
            return 0;
        if (count > 0)
            *length += (size_t)count;
        else if (errno != EINTR)
            return errno;
    }
    return EFBIG;
}

/* The usual causes are in psim's own words, which do not change with the locale. */
static const char *reason_for(int cause)
{
    return cause == ENOENT || cause == ENOTDIR
               ? "no such file; check the name and the current directory"
           : cause == EISDIR ? "it is a directory; name a file inside it"
           : cause == EACCES ? "permission denied; make it readable"
                             : g_strerror(cause);
}

char *text_file_read(const char *path, const char *what, uint64_t max_bytes, GError **error)
{
    g_autofree char *name = g_utf8_make_valid(text_file_name(path), -1), *bytes = NULL;
    size_t length = 0;
    bool is_named = strcmp(path, "-") != 0;
    int descriptor = is_named ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    int cause = descriptor < 0 ? errno : read_all(descriptor, max_bytes, &bytes, &length);
    if (is_named && descriptor >= 0)
        close(descriptor);

    char *text = NULL;
    if (cause == EFBIG)
        g_set_error(error, PSIM_ERROR, PSIM_ERROR_LIMIT,
                    "%s: the %s is larger than the limit of %s: check that it is the right file, "
                    "or shorten it",
                    name, what, psim_show_size_briefly(max_bytes).text);
    else if (cause == ENOMEM)
        g_set_error(error, PSIM_ERROR, PSIM_ERROR_LIMIT,
                    "%s: the %s does not fit in memory: shorten it", name, what);
    else if (cause != 0)
        g_set_error(error, PSIM_ERROR, PSIM_ERROR_INPUT, "cannot read the %s '%s': %s", what, name,
                    reason_for(cause));
    else
        text = decode(g_steal_pointer(&bytes), length, error);
    if (cause == 0 && !text)
        g_prefix_error(error, "%s: ", name);
    return text;
}
