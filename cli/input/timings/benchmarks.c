/* The banners by which benchmarks announce their tables, and what each tool's sizes mean. */
#include "cli/input/timings/table.h"

#include <stdlib.h>

typedef struct {
    Benchmark benchmark;
    Line *banner, *end;
    bool is_pingpong, is_named, is_known; /* the last: psim has its operation */
} Section;

static bool mentions(const Line *line, const char *pattern)
{
    return line->is_comment && g_regex_match_simple(pattern, line->text, G_REGEX_CASELESS, 0);
}

/* ---- Banners ---- */

static const char *family_in(const Line *banner)
{
    static const char *const families[][2] = {
        {"non-blocking|neighbo|persistent|Benchmarking I|local|multi|bandwidth|rate", NULL},
        {"reduce.?scatter", "reduce-scatter"},
        {"all.?reduce", "allreduce"},
        {"reduce", "reduce"},
        {"all.?gather", "allgather"},
        {"all.?to.?all", "alltoall"},
        {"gather", "gather"},
        {"scatter", "scatter"},
        {"broadcast|bcast", "broadcast"},
        {"barrier", "barrier"},
        {"sendrecv", "permutation"},
        {"pingpong|OSU MPI\\S* Latency", "round-trip"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        if (mentions(banner, families[i][0]))
            return families[i][1];
    return NULL;
}

/* False if the line is no banner. Older versions of nccl-tests do not name their operation. */
static bool read_banner(Line *line, const Section *previous, Section *section)
{
    static const char osu_others[] = "bandwidth|reduce|broadcast|bcast|gather|scatter|all-?to-?all|"
                                     "barrier|neighborhood|message rate|collect";
    *section = (Section){.banner = line, .is_named = true};
    if (strstr(line->text, "Benchmarking") && mentions(line, "^\\W*Benchmarking [\\w-]+\\W*$")) {
        section->benchmark = (Benchmark){TOOL_IMB, .counts_blocks = mentions(line, "_block")};
        section->is_pingpong = mentions(line, "PingPong");
    } else if (strstr(line->text, "OSU ")) {
        section->benchmark.tool = TOOL_OSU;
        section->is_pingpong = !mentions(line, osu_others);
    } else if (strstr(line->text, "Collective test starting: ")) {
        section->benchmark.tool = TOOL_NCCL;
        section->is_pingpong = mentions(line, "sendrecv_perf");
    } else if (strstr(line->text, "nThread ") && !(previous && previous->banner == line - 1)) {
        *section = (Section){{.tool = TOOL_NCCL}, line, .is_pingpong = true, .is_known = true};
    } else {
        return false;
    }
    section->benchmark.family = section->is_named ? family_in(line) : NULL;
    section->is_known |= section->benchmark.family != NULL;
    return true;
}

static void count_ranks(Section *section)
{
    g_autoptr(GHashTable) hosts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Benchmark *benchmark = &section->benchmark;
    for (const Line *line = section->banner; line < section->end; line++) {
        const char *count = strstr(line->text, "#processes = "), *host = strstr(line->text, " on ");
        if (count && benchmark->tool == TOOL_IMB && benchmark->ranks == 0)
            benchmark->ranks = (int)CLAMP(strtol(strchr(count, '=') + 1, NULL, 10), 0, G_MAXINT);
        if (host && benchmark->tool == TOOL_NCCL && mentions(line, "^\\W*Rank +\\d+ ")) {
            host += strspn(host + 3, " ") + 3;
            g_hash_table_add(hosts, g_strndup(host, strcspn(host, " ")));
            benchmark->ranks++;
        }
    }
    benchmark->nodes = (int)g_hash_table_size(hosts);
}

static GArray *find_sections(const TimingTable *table)
{
    GArray *sections = g_array_new(false, false, sizeof(Section));
    for (Line *line = table->lines; line < table->end; line++) {
        Section *last =
            sections->len > 0 ? &g_array_index(sections, Section, sections->len - 1) : NULL;
        Section section;
        if (!line->is_comment || !read_banner(line, last, &section))
            continue;
        if (last)
            last->end = line;
        section.end = table->end;
        g_array_append_val(sections, section);
    }
    return sections;
}

static void leave_out(const Section *section)
{
    for (Line *line = section->banner; line < section->end; line++)
        line->is_comment = true;
}

/* ---- Choosing ---- */

static bool keep_pingpongs(TimingTable *table, const Section *sections, size_t count)
{
    static const char *const pingpongs[] = {NULL, "osu_latency", "IMB-MPI1 PingPong",
                                            "sendrecv_perf"};
    bool has_pingpong = false;
    for (const Section *section = sections; section < sections + count; section++) {
        has_pingpong |= section->is_pingpong;
        if (!section->is_pingpong)
            leave_out(section);
    }
    return has_pingpong || input_refuse(&table->input, NULL,
                                        "this benchmark is no ping-pong: give the output of %s",
                                        pingpongs[sections[count - 1].benchmark.tool]);
}

static bool ask_which(const TimingTable *table, const Section *sections, size_t count,
                      const char *family)
{
    enum { MOST_LISTED = 40 };
    g_autoptr(GString) list = g_string_new(NULL);
    size_t likely = 0;
    for (size_t i = 0; i < count; i++) {
        const Benchmark *benchmark = &sections[i].benchmark;
        likely =
            likely == 0 && family && g_strcmp0(benchmark->family, family) == 0 ? i + 1 : likely;
        if (i >= MOST_LISTED)
            continue;
        g_string_append_printf(list, "\n  %zu, from line %zu: %s", i + 1,
                               input_line_number(&table->input, sections[i].banner->start),
                               benchmark->family ? benchmark->family : "some other operation");
        if (benchmark->ranks > 0)
            g_string_append_printf(list, " on %d ranks", benchmark->ranks);
    }
    return input_refuse(&table->input, NULL, "it holds %zu table%s: pick one, as in --table %zu%s",
                        count, count == 1 ? "" : "s", MAX(likely, 1), list->str);
}

static bool keep_one(TimingTable *table, Section *sections, size_t count, const TimingHints *hints)
{
    for (size_t i = 0; i < count; i++)
        count_ranks(&sections[i]);
    guint64 number = 1;
    if (hints->table ? !g_ascii_string_to_unsigned(hints->table, 10, 1, count, &number, NULL)
                     : count > 1)
        return ask_which(table, sections, count, hints->family);
    const Section *chosen = &sections[number - 1];
    if (!chosen->is_known)
        return input_refuse(&table->input, chosen->banner->start,
                            "psim has no such operation: give the times of a ping-pong or of a "
                            "blocking collective");
    for (Line *line = table->lines; line < table->end; line++)
        line->is_comment |= line < chosen->banner || line >= chosen->end;
    table->benchmark = chosen->benchmark;
    return true;
}

static bool read_sweep_titles(TimingTable *table)
{
    for (const Line *line = table->lines; line < table->end; line++) {
        if (g_str_has_prefix(line->text, "Simulated time of "))
            table->source = SOURCE_PSIM;
        else if (table->source == SOURCE_PSIM && strstr(line->text, ", iterations "))
            return input_refuse(&table->input, line->start,
                                "each time covers several iterations: sweep with --format csv");
    }
    return true;
}

bool timing_benchmarks_choose(TimingTable *table, const TimingHints *hints)
{
    static const Source sources[] = {SOURCE_OTHER, SOURCE_OSU, SOURCE_IMB, SOURCE_OTHER};
    g_autoptr(GArray) found = find_sections(table);
    Section *sections = (Section *)(void *)found->data;
    if (found->len == 0)
        return read_sweep_titles(table);
    table->source = sources[sections[found->len - 1].benchmark.tool];
    return hints->setting_named ? keep_one(table, sections, found->len, hints)
                                : keep_pingpongs(table, sections, found->len);
}

bool benchmark_sizes_are_totals(const Benchmark *benchmark, const char *family)
{
    static const char *const in_blocks[] = {"allgather", "alltoall", "gather", "scatter", NULL};
    if (g_str_equal(family, "reduce-scatter"))
        return benchmark->tool != TOOL_NONE && !benchmark->counts_blocks;
    return benchmark->tool == TOOL_NCCL && g_strv_contains(in_blocks, family);
}
