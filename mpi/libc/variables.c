/* An executable that was compiled without -fPIC has copies of the libraries' variables that it
 * uses. In a process of its own the libraries would use those too, but here they have psim's. */
#include "mpi/libc/libc.h"

#include <dlfcn.h>
#include <string.h>

static const CopiedVariable *copy_at(const Image *image, guint index)
{
    return &g_array_index(image->copied_variables, CopiedVariable, index);
}

/* It tells C++ that it needs no locks, and would not learn of a new thread. */
static const char single_threaded[] = "__libc_single_threaded";

static bool is_of_libc(const char *name)
{
    static const char *const names[] = {"stdin",
                                        "stdout",
                                        "stderr",
                                        "optarg",
                                        "optind",
                                        "opterr",
                                        "optopt",
                                        "environ",
                                        "__environ",
                                        "program_invocation_name",
                                        "program_invocation_short_name",
                                        "__progname",
                                        "__progname_full",
                                        NULL};
    return g_strv_contains(names, name);
}

/* The numbers of C++'s locale facets never change once the first stream is made. */
static bool is_facet_number(const char *name)
{
    return g_str_has_prefix(name, "_ZNSt") && g_str_has_suffix(name, "2idE");
}

bool mpi_check_copied_variables(const Image *image, GError **error)
{
    for (guint i = 0; i < image->copied_variables->len; i++) {
        const CopiedVariable *copy = copy_at(image, i);
        if (!is_of_libc(copy->name) && !is_facet_number(copy->name) &&
            strcmp(copy->name, single_threaded) != 0)
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "%s uses a library's variable %s, and was compiled without -fPIC: "
                               "add that flag, or " LINK_WITH_PSIM,
                               image->name, copy->name);
    }
    return true;
}

void mpi_update_copied_variables(void)
{
    if (!mpi_running)
        return;
    const Image *image = mpi_running->run->image;
    for (guint i = 0; i < image->copied_variables->len; i++) {
        const CopiedVariable *copy = copy_at(image, i);
        char *place = mpi_running->base + copy->place.start;
        if (is_of_libc(copy->name))
            memcpy(place, dlsym(RTLD_DEFAULT, copy->name), copy->place.size);
        else if (strcmp(copy->name, single_threaded) == 0)
            *place = false;
    }
}

void mpi_publish_copied_options(void)
{
    const Image *image = mpi_running->run->image;
    for (guint i = 0; i < image->copied_variables->len; i++) {
        const CopiedVariable *copy = copy_at(image, i);
        if (g_str_has_prefix(copy->name, "opt"))
            memcpy(dlsym(RTLD_DEFAULT, copy->name), mpi_running->base + copy->place.start,
                   copy->place.size);
    }
}
