#include "tests/support/command.h"

#include <sys/wait.h>

#define FORMATTED(format)                                                                          \
    __extension__({                                                                                \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        char *text = g_strdup_vprintf(format, arguments);                                          \
        va_end(arguments);                                                                         \
        keep(text);                                                                                \
    })

static Finished run_line(const char *line)
{
    const char *build = g_getenv("PSIM_BUILD");
    ck_assert_msg(build != NULL, "set PSIM_BUILD to the build folder, or use 'make check'");
    g_autofree char *path = g_strconcat(build, ":", g_getenv("PATH"), NULL);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "PATH", path, true);
    const char *argv[] = {"/bin/sh", "-c", line, NULL};
    char *out = NULL;
    char *err = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)argv, environment, G_SPAWN_DEFAULT, NULL, NULL, &out, &err,
                      &status, NULL))
        ck_abort_msg("cannot run %s", line);
    return (Finished){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), keep(out),
                      keep(err)};
}

Finished shell(const char *format, ...)
{
    return run_line(FORMATTED(format));
}

const char *output_of(const char *format, ...)
{
    const char *line = FORMATTED(format);
    Finished finished = run_line(line);
    if (finished.status != 0)
        ck_abort_msg("%.500s\nended with %d:\n%.3000s", line, finished.status, finished.err);
    return finished.out;
}

const char *error_of(int status, const char *format, ...)
{
    const char *line = FORMATTED(format);
    Finished finished = run_line(line);
    if (finished.status != status || *finished.out)
        ck_abort_msg("%.500s\nended with %d, not %d:\n%.1500s%.1500s", line, finished.status,
                     status, finished.out, finished.err);
    return finished.err;
}

const char *json_field(const char *json, const char *name)
{
    g_autofree char *key = g_strdup_printf("\"%s\":", name);
    const char *start = strstr(json, key);
    if (!start) {
        ck_abort_msg("there is no field %s in %.3000s", name, json);
        return "";
    }
    start += strlen(key);
    if (*start != '"')
        return keep(g_strndup(start, strcspn(start, ",}")));
    const char *end = start + 1;
    while (*end && *end != '"')
        end += *end == '\\' ? 2 : 1;
    return keep(g_strndup(start, (gsize)(end + 1 - start)));
}

int64_t json_integer(const char *json, const char *name)
{
    const char *text = json_field(json, name);
    gint64 value = 0;
    if (!g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, &value, NULL))
        ck_abort_msg("%s is %s, which is no integer", name, text);
    return value;
}

const char *pattern_with_lines(const char *source, const char *message)
{
    g_auto(GStrv) lines = g_strsplit(file_contents(source), "\n", -1);
    GString *pattern = g_string_new("*");
    g_string_append_printf(pattern, "%s*", message);
    for (int i = 0; lines[i]; i++) {
        const char *comment = strstr(lines[i], "; /* ");
        if (!comment)
            continue;
        comment += strlen("; /* ");
        g_autofree char *name = g_strdup_printf("<%.*s>", (int)strcspn(comment, " "), comment);
        g_autofree char *site = g_strdup_printf("%s:%d", source, i + 1);
        g_string_replace(pattern, name, site, 0);
    }
    return keep(g_string_free(pattern, false));
}
