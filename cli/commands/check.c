/* psim check: a verdict for each program at each point. */
#include "cli/commands/command.h"
#include "cli/input/text_file.h"
#include "cli/input/typography.h"
#include "cli/run/study_setup.h"
#include "cli/settings/machine_file.h"
#include "mpi/journal.h"
#include "report/study/studies.h"

#include <fcntl.h>
#include <unistd.h>

static const PsimAlgorithm any_program = {.name = "a program", .family = &psim_program_family};

/* ---- Reading ---- */

/* A machine file or a flag overrides them. */
static void add_usual_limits(Assignments *given)
{
    static const char *const limits[][2] = {
        {"wall-limit", "10s"}, {"memory-limit", "1GiB"}, {"time-limit", "86400s"}};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        assignments_add(given, setting_find(limits[i][0]), limits[i][1], LAYER_FILE, "psim check");
}

static bool is_machine(const char *word)
{
    return word &&
           (g_regex_match_simple("\\.(ya?ml|json)$", word, G_REGEX_CASELESS | G_REGEX_RAW, 0) ||
            (machine_exists(word) && !g_file_test(word, G_FILE_TEST_EXISTS)));
}

static GStrv list_programs(char *const *operands, const Settings *settings)
{
    g_autoptr(GStrvBuilder) programs = g_strv_builder_new();
    g_auto(GStrv) named = settings->program ? split_paths(settings->program) : NULL;
    for (char *const *each = operands; *each; each++)
        g_strv_builder_add(programs, *each);
    for (char **each = named; each && *each; each++)
        g_strv_builder_add(programs, *each);
    return g_strv_builder_end(programs);
}

static bool is_collective(const char *function)
{
    return g_regex_match_simple("^MPI_(Barrier|Bcast|(All)?reduce(_scatter(_block)?)?|(Ex)?scan|"
                                "(Scatter|(All)?gather|Alltoall)v?)$",
                                function, G_REGEX_CASELESS, 0);
}

static bool forbid(GPtrArray *forbidden, const char *name, GError **error)
{
    bool has_prefix = g_ascii_strncasecmp(name, "MPI_", 4) == 0;
    bool is_group = g_ascii_strcasecmp(name, "collectives") == 0;
    g_autofree char *full = g_strconcat(has_prefix ? "" : "MPI_", name, NULL);
    Nearest nearest = {.to = full};
    guint before = forbidden->len;
    for (const char *const *each = psim_mpi_functions; *each; each++) {
        if (is_group ? is_collective(*each) : g_ascii_strcasecmp(*each, full) == 0)
            g_ptr_array_add(forbidden, (void *)*each);
        nearest_consider(&nearest, *each);
    }
    Excerpt shown = excerpt(name, -1);
    return forbidden->len > before ||
           psim_refuse(
               error, PSIM_ERROR_INPUT,
               "--forbid: '%s' is not an MPI function that psim simulates: give one such as "
               "%s, or collectives",
               shown.text, nearest.name ? nearest.name : "MPI_Reduce");
}

static bool read_forbidden(GPtrArray *forbidden, const char *list, GError **error)
{
    g_auto(GStrv) names = g_strsplit_set(list ? list : "", ",; ", -1);
    for (char **name = names; *name; name++)
        if (**name && !forbid(forbidden, *name, error))
            return false;
    return true;
}

static bool read_pattern(GPtrArray *ignored, const Assignment *flag, GError **error)
{
    g_autofree char *text = g_utf8_make_valid(flag->text, -1);
    g_autoptr(GError) problem = NULL;
    GRegex *pattern = g_regex_new(text, 0, 0, &problem);
    if (!pattern)
        return assignment_refuse(error, flag, "%s; put \\ before a sign that stands for itself",
                                 problem->message);
    g_ptr_array_add(ignored, pattern);
    return true;
}

/* A file that an argument names is copied too, or the program would not find it. */
static bool read_lists(const CommandLine *line, GPtrArray *ignored, GPtrArray *files,
                       GError **error)
{
    for (guint i = 0; i < line->given->list->len; i++) {
        const Assignment *flag = line->given->list->pdata[i];
        if (g_str_equal(flag->setting->name, "ignore") && !read_pattern(ignored, flag, error))
            return false;
        if (!g_str_equal(flag->setting->name, "copy"))
            continue;
        if (!g_file_test(flag->text, G_FILE_TEST_IS_REGULAR))
            return assignment_refuse(error, flag, "%s is not a file: check its name", flag->text);
        g_ptr_array_add(files, flag->text);
    }
    for (char **word = line->arguments; *word; word++)
        if (!g_path_is_absolute(*word) && g_file_test(*word, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(files, *word);
    return true;
}

/* A point that the machine does not admit is the command's fault, and no program's. */
static bool check_points(const PsimStudy *study, GError **error)
{
    for (size_t point = 0; point < psim_study_points(study); point++) {
        g_auto(PsimJobRun) run = {0};
        psim_study_prepare(study, point, 0, &run);
        if (!psim_run_check(&run, error) || !psim_job_check(&run.job, error))
            return false;
        if (run.job.workload.program.schedule > 0)
            return psim_refuse(
                error, PSIM_ERROR_INPUT,
                "--schedule repeats one order: give it to psimrun, and --schedules to "
                "psim check");
    }
    return true;
}

static bool read_study(StudySetup *setup, const CommandLine *line, const char *machine,
                       GError **error)
{
    add_usual_limits(line->given);
    if (!study_setup_read_points(setup, line, (char *[]){(char *)machine, NULL}, error) ||
        !check_mpi_settings(line->given, error))
        return false;
    GPtrArray *algorithms = g_ptr_array_new();
    g_ptr_array_add(algorithms, (void *)&any_program);
    return study_setup_take_algorithms(setup, algorithms, error) &&
           check_points(&setup->study, error);
}

/* ---- Running ---- */

typedef struct {
    StudySetup *setup;
    const char *const *programs;
    Verdicts *verdicts;
} Sheet;

/* Its settings repeat the run, and for a race the run that differs. */
static void deliver(void *data, size_t program, size_t point, const PsimFinding *finding)
{
    const Sheet *sheet = data;
    verdicts_add(sheet->verdicts, sheet->programs[program], point, finding);
    g_auto(PsimJobRun) run = {0};
    psim_study_prepare(&sheet->setup->study, point, 0, &run);
    Settings settings = sheet->setup->latest;
    settings.job = run.job;
    settings.job.workload.program.schedule = finding->schedule;
    settings.program = sheet->programs[program];
    g_autoptr(Record) record = record_new();
    record_finding(record, settings.program, finding);
    settings_record(record, &settings);
    outputs_write_row(&sheet->setup->outputs, record);
}

/* Nobody could know which program asks. */
static void ignore_terminal(void)
{
    int nothing = isatty(STDIN_FILENO) ? open("/dev/null", O_RDONLY) : -1;
    if (nothing >= 0) {
        dup2(nothing, STDIN_FILENO);
        close(nothing);
    }
}

static bool run_check(StudySetup *setup, PsimCheck check, GError **error)
{
    g_autoptr(Verdicts) verdicts = verdicts_new(&setup->study);
    g_autofree char *c_compiler = path_beside_psim("psimcc");
    g_autofree char *cxx_compiler = path_beside_psim("psimcxx");
    check.c_compiler = c_compiler ? c_compiler : "psimcc";
    check.cxx_compiler = cxx_compiler ? cxx_compiler : "psimcxx";
    check.deliver = deliver;
    check.data = &(Sheet){setup, check.programs, verdicts};
    ignore_terminal();

    /* Whatever cuts the check short, the verdicts so far are kept. */
    g_autoptr(GError) stop = NULL;
    psim_check_run(&check, &stop);
    if (verdicts->total > 0) {
        g_autoptr(Report) report = verdicts_report(verdicts, &check, setup->conditions);
        outputs_write_text(&setup->outputs, report);
        if (!outputs_close(&setup->outputs, report, error))
            return false;
    }
    if (stop) {
        g_propagate_error(error, g_steal_pointer(&stop));
        return false;
    }
    uint64_t failed = verdicts->total - verdicts->counts[PSIM_CHECK_PASS];
    return failed == 0 || psim_refuse(error, PSIM_ERROR_FAILED, "%s of %s did not pass",
                                      psim_show_count(failed).text,
                                      psim_show_count_of(verdicts->total, "check").text);
}

static void free_pattern(void *pattern)
{
    g_regex_unref(pattern);
}

static bool check(const CommandLine *line, char *const *operands, GError **error)
{
    bool has_machine = is_machine(operands[0]);
    g_auto(StudySetup) setup = {0};
    if (!read_study(&setup, line, has_machine ? operands[0] : "cluster", error))
        return false;
    const Settings *settings = &setup.setup.settings;
    g_auto(GStrv) programs = list_programs(operands + has_machine, settings);
    if (!programs[0])
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "there is nothing to check: name programs or source files, as in psim "
                           "check sum.c");
    for (char **program = programs; *program; program++)
        output_protect(*program);
    output_protect(settings->reference);
    output_protect(settings->expect);

    g_autoptr(GPtrArray) forbidden = g_ptr_array_new();
    g_autoptr(GPtrArray) ignored = g_ptr_array_new_with_free_func(free_pattern);
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autofree char *expected =
        settings->expect
            ? text_file_read(settings->expect, "expected output", PSIM_MOST_PRINTED, error)
            : NULL;
    if ((settings->expect && !expected) || !read_forbidden(forbidden, settings->forbid, error) ||
        !read_lists(line, ignored, files, error) || !study_setup_open(&setup, 1, true, error))
        return false;
    return run_check(&setup,
                     (PsimCheck){&setup.study, (const char *const *)programs, expected,
                                 settings->reference, ignored, forbidden, files,
                                 settings->schedules, .wall_limit = settings->wall_limit},
                     error);
}

const Command check_command = {
    .name = "check",
    .usage = "check [MACHINE] PROGRAM... [--vary ...] [--expect FILE | --reference PROGRAM] [-- "
             "ARGUMENTS]",
    .summary = "look for races, deadlocks, misuse and wrong output in MPI programs",
    .example = "check sum.c --vary nodes=2,4,7 --expect sum.txt",
    .run = check,
};
