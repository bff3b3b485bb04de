#include "mpi/image/sites.h"

#include <string.h>

#define LABEL_START "{site "
#define LOAD_ADDRESS 0x100000000 /* where atos is told that the image lies */

G_LOCK_DEFINE_STATIC(sites);

const Site *mpi_site(Image *image, size_t offset)
{
    G_LOCK(sites);
    Site *site = g_hash_table_lookup(image->sites, GSIZE_TO_POINTER(offset));
    if (!site) {
        site = g_new0(Site, 1);
        site->offset = offset;
        g_snprintf(site->text, sizeof site->text, LABEL_START "%zx}", offset);
        g_hash_table_insert(image->sites, GSIZE_TO_POINTER(offset), site);
        g_ptr_array_add(image->unnamed_sites, site);
    }
    G_UNLOCK(sites);
    return site;
}

/* ---- Naming ---- */

static bool is_system_header(const char *path)
{
    return g_regex_match_simple("^/usr/(local/)?include/|/include/c\\+\\+/|/lib(64)?/(gcc|clang)/",
                                path, G_REGEX_RAW, 0);
}

/* Inlined code has several frames, the innermost first. The first in the program's own source
 * names the site, or else the function of the last. */
static void consider_frame(Site *site, const char *function, const char *line)
{
    if (site->has_line)
        return;
    site->has_line =
        g_regex_match_simple("^[^?].*:[1-9]", line, G_REGEX_RAW, 0) && !is_system_header(line);
    if (!site->has_line) {
        /* A compiler's copies of f have names such as f.cold, or f(int) [clone .cold]. */
        g_auto(GStrv) name = g_regex_split_simple(" \\[clone |\\.[a-z]", function, G_REGEX_RAW, 0);
        if (name[0] && name[0][0] != '?')
            g_strlcpy(site->text, name[0], sizeof site->text);
        return;
    }
    /* psimcc ends the name of its working folder with a dot, so what follows is as it was typed. */
    const char *typed = strstr(line, "/./");
    g_strlcpy(site->text, typed ? typed + strlen("/./") : line, sizeof site->text);
    char *remark = strstr(site->text, " (discriminator");
    if (remark)
        *remark = '\0';
}

/* For each site: its address, and then two lines for each frame. */
static void read_addr2line(const GPtrArray *sites, char **lines)
{
    for (guint i = 0; i < sites->len && lines[0]; i++)
        for (lines++; lines[0] && lines[1] && !g_str_has_prefix(lines[0], "0x"); lines += 2)
            consider_frame(sites->pdata[i], lines[0], lines[1]);
}

/* For each site: FUNCTION (in FILE) (LINE), or + OFFSET in place of the line. */
static void read_atos(const GPtrArray *sites, char **lines)
{
    for (guint i = 0; i < sites->len && lines[i]; i++) {
        g_auto(GStrv) parts =
            g_regex_split_simple("^(.*) \\(in [^)]*\\)(?: \\((.*)\\))?", lines[i], G_REGEX_RAW, 0);
        if (g_strv_length(parts) > 2)
            consider_frame(sites->pdata[i], parts[1], parts[2]);
    }
}

/* On macOS the lines are in the object files, or in a folder beside the program. */
static char *file_for_atos(const Image *image)
{
    g_autofree char *name = g_path_get_basename(image->path);
    g_autofree char *lines =
        g_strconcat(image->path, ".dSYM/Contents/Resources/DWARF/", name, NULL);
    return g_strdup(g_file_test(lines, G_FILE_TEST_EXISTS) ? lines : "FILE");
}

static GStrv command_for(const Image *image)
{
    g_autofree char *file = file_for_atos(image);
    const char *const addr2line[] = {"addr2line", "-a", "-C", "-f", "-i", "-e", "FILE", NULL};
    const char *const atos[] = {"atos", "-l", G_STRINGIFY(LOAD_ADDRESS), "-o", file, NULL};
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (const char *const *word = image->is_mach_o ? atos : addr2line; *word; word++)
        g_strv_builder_add(words, *word);
    for (guint i = 0; i < image->unnamed_sites->len; i++) {
        const Site *site = image->unnamed_sites->pdata[i];
        g_autofree char *address =
            g_strdup_printf("%#zx", site->offset + (image->is_mach_o ? LOAD_ADDRESS : 0));
        g_strv_builder_add(words, address);
    }
    return g_strv_builder_end(words);
}

void mpi_name_sites(Image *image)
{
    GPtrArray *sites = image->unnamed_sites;
    if (sites->len == 0)
        return;
    G_LOCK(sites);
    g_auto(GStrv) words = command_for(image);
    g_autofree char *output = mpi_image_run_tool(image, (const char *const *)words, false);
    g_auto(GStrv) lines = g_strsplit(output ? output : "", "\n", -1);
    for (guint i = 0; i < sites->len; i++)
        g_strlcpy(((Site *)sites->pdata[i])->text, "an unknown line", SITE_SIZE);
    (image->is_mach_o ? read_atos : read_addr2line)(sites, lines);
    g_ptr_array_set_size(sites, 0);
    G_UNLOCK(sites);
}

bool mpi_name_sites_in(Image *image, char **text)
{
    bool all_have_lines = true;
    GString *named = g_string_new(NULL);
    const char *rest = *text;
    for (const char *label; rest && (label = strstr(rest, LABEL_START));) {
        char *end = NULL;
        const Site *site = mpi_site(image, g_ascii_strtoull(label + strlen(LABEL_START), &end, 16));
        mpi_name_sites(image);
        all_have_lines &= site->has_line;
        g_string_append(g_string_append_len(named, rest, label - rest), site->text);
        rest = end + (*end == '}');
    }
    if (rest) {
        g_string_append(named, rest);
        g_free(*text);
    }
    *text = g_string_free(named, !rest);
    return all_have_lines;
}

const char *mpi_first_line_in(const Image *image, const char *text)
{
    const char *first = NULL, *earliest = NULL;
    GHashTableIter sites;
    g_hash_table_iter_init(&sites, image->sites);
    for (void *each; g_hash_table_iter_next(&sites, NULL, &each);) {
        const Site *site = each;
        const char *at = site->has_line ? strstr(text, site->text) : NULL;
        /* Line 1 is not line 12. */
        if (at &&
            (!first || at < earliest || (at == earliest && strlen(site->text) > strlen(first)))) {
            first = site->text;
            earliest = at;
        }
    }
    return first;
}
