/* MPI programs as a family of algorithms: opening a file that was built for psim, loading its
 * ranks, calling main, and cleaning up. */
#include "mpi/program.h"
#include "mpi/calls/collective.h"
#include "mpi/calls/communicator.h"
#include "mpi/calls/schedule.h"
#include "mpi/libc/libc.h"
#include "mpi/program/ending.h"
#include "mpi/rank/streams.h"
#include "sim/units.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <locale.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    STACK_SIZE = 8 << 20, /* what a process gets on Linux and macOS */
    /* Linux allows 65,530 mappings. A stack takes two, and a copy of the program up to five. */
    MOST_COPIES = 8192,
    MOST_PRIVATE_STACKS = 16384,
    MOST_FILES = 1 << 20,
};

extern char **environ; /* NOLINT(readability-redundant-declaration): macOS lacks it */

struct PsimProgram {
    PsimAlgorithm algorithm; /* first, so that a job's algorithm can be cast to its program */
    const PsimAlgorithm *const *algorithms;
    const PsimAlgorithm *only_itself[2];
    char *short_name;
    Image image;
    Copy unused_copy; /* loaded, and as the linker left it; all zeros once a rank has it */
    ProgramInput input;
};

static PsimProgram *program_of(const PsimJob *job)
{
    return (PsimProgram *)job->algorithm;
}

/* ---- The file ---- */

static int checkpoint(void)
{
    psim_checkpoint();
    return 0;
}

static PsimHost *open_host(void)
{
    mpi_host = (PsimHost){.checkpoint = checkpoint,
                          .exec_list = psim_exec_list,
                          .at_end_of_rank = mpi_at_end_of_rank,
                          .entropy = mpi_entropy,
                          .uncaught = mpi_end_with_exception,
#define PSIM_MPI(type, name, parameters, arguments) .mpi_##name = MPI_##name,
#include <mpi_table.h>
#define HOST_FUNCTION(type, name, parameters, arguments) .libc_##name = psim_libc_##name,
#define HOST_PROCEDURE(name, parameters, arguments) .libc_##name = psim_libc_##name,
                          PSIM_REPLACED(HOST_FUNCTION, HOST_PROCEDURE)};
    return &mpi_host;
}

static PsimMain *main_of(const Image *image, Copy copy)
{
    return image->is_executable ? mpi_shim_of(image, copy.base)->main
                                : (PsimMain *)dlsym(copy.handle, "main");
}

/* What a shipped descriptor always has, and so the rest of psim counts on. */
static bool check_descriptor(const PsimAlgorithm *algorithm, const char *file, GError **error)
{
    const char *missing = !algorithm->name          ? ".name"
                          : !algorithm->family      ? ".family"
                          : !algorithm->run.traffic ? ".run"
                                                    : NULL;
    return !missing ||
           psim_refuse(error, PSIM_ERROR_INPUT,
                       "an algorithm in %s has no %s: add one to its descriptor", file, missing);
}

typedef struct {
    Extent destructors;
    char *base;
} SharedCopy;

static void end_shared_copy(void *data)
{
    g_autofree SharedCopy *copy = data;
    mpi_run_destructors(copy->destructors, copy->base);
}

/* Algorithms have one copy for all ranks, which lives as long as the process. */
static void start_shared_copy(const Image *image, char *base)
{
    SharedCopy copy = {image->destructors, base};
    psim_libc___cxa_atexit(end_shared_copy, g_memdup2(&copy, sizeof copy), NULL);
    mpi_run_constructors(image, base, 0, (char *[]){NULL}, environ);
}

static bool find_algorithms(PsimProgram *program, GError **error)
{
    Copy copy = program->unused_copy;
    program->algorithms = dlsym(copy.handle, "psim_exported_algorithms");
    if (program->algorithms) {
        start_shared_copy(&program->image, copy.base);
        for (const PsimAlgorithm *const *each = program->algorithms; *each; each++)
            if (!check_descriptor(*each, program->image.name, error))
                return false;
        return true;
    }
    program->algorithm = (PsimAlgorithm){
        .name = program->short_name,
        .family = &psim_program_family,
        .idea = "An MPI program.",
    };
    program->only_itself[0] = &program->algorithm;
    program->algorithms = program->only_itself;
    return main_of(&program->image, copy) ||
           psim_refuse(error, PSIM_ERROR_INPUT,
                       "%s has no main function: add one, or name an algorithm in PSIM_EXPORT",
                       program->image.name);
}

/* One for all programs, as standard input is. */
static ProgramInput *standard_input(void)
{
    static ProgramInput input;
    if (input.descriptor == 0)
        input.descriptor = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STANDARD_STREAMS);
    return &input;
}

void psim_programs_keep_input(void)
{
    if (!standard_input()->store)
        standard_input()->store = tmpfile();
}

PsimProgram *psim_program_open(const char *path, const char *name, bool repeats, GError **error)
{
    g_autoptr(PsimProgram) program = g_new0(PsimProgram, 1);
    program->short_name = g_filename_display_basename(name);
    if (repeats)
        psim_programs_keep_input();
    program->input = *standard_input();
    Image *image = &program->image;
    if (!mpi_image_read(image, path, name, open_host(), error) ||
        !mpi_check_copied_variables(image, error) ||
        !mpi_image_load(image, &program->unused_copy, error))
        return NULL;
    psim_switch_exceptions(
        (void *(*)(void))dlsym(program->unused_copy.handle, "__cxa_get_globals"));
    return find_algorithms(program, error) ? g_steal_pointer(&program) : NULL;
}

void psim_program_free(PsimProgram *program)
{
    mpi_image_clear(&program->image);
    g_free(program->short_name);
    g_free(program);
}

const PsimAlgorithm *const *psim_program_algorithms(const PsimProgram *program)
{
    return program->algorithms;
}

void psim_program_use_full_name(PsimProgram *program)
{
    program->algorithm.name = program->image.name;
}

const char *psim_program_line(PsimProgram *program, const uint32_t *sites, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (sites[i] > 0)
            mpi_site(&program->image, sites[i]);
    mpi_name_sites(&program->image);
    for (size_t i = 0; i < count; i++)
        if (sites[i] > 0 && mpi_site(&program->image, sites[i])->has_line)
            return mpi_site(&program->image, sites[i])->text;
    return NULL;
}

const char *psim_program_line_in(const PsimProgram *program, const char *message)
{
    return mpi_first_line_in(&program->image, message);
}

/* ---- Before a run ---- */

static const char *needs_data(G_GNUC_UNUSED const PsimJob *job)
{
    return "a program computes with what it receives";
}

static bool check(const PsimJob *job, GError **error)
{
    return job->workload.iterations <= 1 ||
           psim_refuse(error, PSIM_ERROR_INPUT,
                       "an MPI program runs once: leave out --iterations, and loop in the program");
}

static bool load_ranks(ProgramRun *run, GError **error)
{
    PsimProgram *program = program_of(run->job);
    Image *image = run->image;
    if (image->has_globals && run->rank_count > MOST_COPIES)
        return psim_refuse(error, PSIM_ERROR_LIMIT,
                           "a program with global or static variables runs on at most %s ranks: "
                           "use fewer, or make the variables of %s local",
                           psim_show_count(MOST_COPIES).text, program->image.name);
    Copy copy = program->unused_copy;
    program->unused_copy = (Copy){0};
    if (copy.handle && image->copied_variables->len > 0) {
        /* The loader fills those when it makes a copy, so C++ must have started by then. */
        mpi_shim_of(image, copy.base)->start_cxx();
        copy = (Copy){0};
    }
    PsimMain *main_function = NULL;
    for (int i = 0; i < run->rank_count; i++) {
        if (i == 0 || image->has_globals) {
            if ((i > 0 || !copy.handle) && !mpi_image_load(image, &copy, error))
                return false;
            main_function = main_of(image, copy);
            mpi_image_guard(image, copy.base, true);
        }
        run->ranks[i].base = copy.base;
        run->ranks[i].host = &mpi_shim_of(image, copy.base)->host;
        run->ranks[i].main = main_function;
    }
    run->openmp_level = (int (*)(void))dlsym(copy.handle, "omp_get_level");
    return true;
}

/* Each rank gets its own, since programs change them. */
static bool give_arguments(ProgramRun *run, GError **error)
{
    const char *arguments = run->options.arguments ? run->options.arguments : "";
    g_autofree char *name = g_shell_quote(program_of(run->job)->image.name);
    g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, (guint64)run->options.number);
    g_autoptr(GString) line = g_string_new(arguments);
    if (run->options.has_number && g_string_replace(line, "{}", number, 0) == 0)
        g_string_append_printf(line, " %s", number);
    g_string_prepend(g_string_prepend_c(line, ' '), name);
    g_auto(GStrv) argv = NULL;
    if (!g_shell_parse_argv(line->str, NULL, &argv, NULL))
        return psim_refuse(
            error, PSIM_ERROR_INPUT,
            "--arguments has a quote that is not closed: give the arguments after -- instead");
    for (int i = 0; i < run->rank_count; i++)
        run->ranks[i].argv = g_strdupv(argv);
    return true;
}

/* The ranks share what the system allows one process, and each may open files of its own. */
static void allow_more_files(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0)
        return;
    /* macOS refuses the hard limit that it reports. */
    for (struct rlimit wanted = {MIN(files.rlim_max, MOST_FILES), files.rlim_max};
         wanted.rlim_cur > files.rlim_cur && setrlimit(RLIMIT_NOFILE, &wanted) != 0;)
        wanted.rlim_cur /= 2;
}

static void adapt_job(PsimJob *job)
{
    if (job->options.stack_size == 0)
        job->options.stack_size = STACK_SIZE;
    if (job->options.stacks == PSIM_STACKS_AUTO && psim_ranks(job) <= MOST_PRIVATE_STACKS &&
        psim_private_stacks_fit(psim_ranks(job), job->options.stack_size))
        job->options.stacks = PSIM_STACKS_PRIVATE;
    job->machine.node.cores = 1; /* a rank is one thread */
    job->options.computing_is_free = job->workload.program.compute == PSIM_COMPUTE_NONE;
}

static uint64_t rank_bytes(const PsimJob *job)
{
    return (uint64_t)psim_ranks(job) * (sizeof(Rank) + 4096);
}

static bool prepare(PsimTrial *trial, GError **error)
{
    ProgramRun *run = trial->state;
    adapt_job(&trial->job);
    *run = (ProgramRun){
        .options = trial->job.workload.program,
        .job = &trial->job,
        .image = &program_of(&trial->job)->image,
        .replay = mpi_replay_new(psim_ranks(&trial->job)),
        .rank_count = psim_ranks(&trial->job),
        .indexed_requests = g_hash_table_new(NULL, NULL),
        .looks = 1, /* a rank that has not polled has 0 */
        .folder = open(".", O_RDONLY | O_CLOEXEC),
    };
    run->ranks = g_new0(Rank, (gsize)run->rank_count + RANKS_PREFETCHED);
    run->notes_choices = run->options.journal || run->options.schedule > 0;
    run->schedule = mpi_schedule_new(run);
    if (run->options.journal)
        mpi_note_calls();
    allow_more_files();
    mpi_last_words_are_about(run->image);
    mpi_start_counting(run);
    mpi_watch_for_runaways(true);
    return mpi_collectives_open(run, error) && give_arguments(run, error) &&
           load_ranks(run, error) && mpi_streams_open(run, program_of(&trial->job)->input, error);
}

/* ---- On every rank ---- */

static void run_rank(const PsimGroup *world, PsimTrial *trial)
{
    ProgramRun *run = trial->state;
    Rank *rank = &run->ranks[world->rank];
    rank->run = run;
    rank->stack_top = __builtin_frame_address(0);
    mpi_communicators_init(rank, world);
    mpi_streams_hand_out(rank);
    if (run->schedule)
        psim_hold_wildcards(world, mpi_decide);
    mpi_catch_crashes();
    mpi_check_memory(rank);

    int argc = (int)g_strv_length(rank->argv);
    char **argv = mpi_alloc(rank, (size_t)argc + 1, sizeof *argv);
    memcpy(argv, rank->argv, ((size_t)argc + 1) * sizeof *argv);
    mpi_resume(rank);
    mpi_update_copied_variables();
    mpi_run_constructors(run->image, rank->base, argc, argv, environ);
    psim_libc_exit(rank->main(argc, argv, environ));
}

/* ---- After a run ---- */

/* An error that a call has returned is often the cause of the one that ends the run. */
static void append_warnings(const ProgramRun *run, GError *failure)
{
    g_autofree char *warnings = mpi_describe_warnings(run);
    g_auto(GStrv) lines = g_strsplit(warnings ? warnings : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *message = failure->message;
        failure->message = g_strconcat(message, "\n  warning: ", *line, NULL);
    }
}

static void complete_error(const ProgramRun *run, GError **error)
{
    GError *failure = error ? *error : NULL;
    if (!failure)
        return;
    append_warnings(run, failure);
    mpi_name_sites(run->image); /* those of what was left waiting, too */
    if (!mpi_name_sites_in(run->image, &failure->message)) {
        g_autofree char *message = failure->message;
        failure->message = g_strconcat(
            message,
            "\n  for source lines, compile with -g, do not strip the program, and install binutils",
            NULL);
    }
}

static bool conclude(PsimTrial *trial, GError **error)
{
    mpi_streams_close(trial->state);
    bool passed = mpi_conclude(trial->state, trial->outcome, error);
    complete_error(trial->state, error);
    return passed;
}

static void explain(PsimTrial *trial, GError **error)
{
    mpi_streams_close(trial->state);
    if (error && !mpi_explain_crash(error))
        mpi_explain(trial->state, trial->outcome->result.leftovers, error);
    complete_error(trial->state, error);
}

static void release(PsimTrial *trial)
{
    ProgramRun *run = trial->state;
    mpi_watch_for_runaways(false);
    mpi_streams_close(run);
    mpi_collectives_close(run);
    mpi_replay_free(run->replay);
    g_hash_table_destroy(run->indexed_requests);
    g_clear_pointer(&run->turns, g_hash_table_destroy);
    g_clear_pointer(&run->schedule, mpi_schedule_free);
    for (Rank *rank = run->ranks; rank < run->ranks + run->rank_count; rank++) {
        if (rank->base)
            mpi_image_guard(run->image, rank->base, false);
        mpi_drop_exit_handlers(rank);
        g_strfreev(rank->argv);
    }
    g_free(run->ranks);

    /* What the program may have changed, and psim's output depends on. */
    setlocale(LC_ALL, "C");
    if (run->folder >= 0) {
        (void)!fchdir(run->folder);
        close(run->folder);
    }
}

static void clear_outcome(PsimOutcome *outcome)
{
    g_clear_pointer(&outcome->program.buffered_send, g_free);
    g_clear_pointer(&outcome->program.collectives, g_free);
    g_clear_pointer(&outcome->program.warnings, g_free);
}

const PsimFamily psim_program_family = {
    .name = "program",
    .summary = "an MPI program",
    .needs_own_process = true,
    .data_bytes = rank_bytes,
    .needs_data = needs_data,
    .check = check,
    .process = run_rank,
    .state_size = sizeof(ProgramRun),
    .prepare = prepare,
    .conclude = conclude,
    .explain = explain,
    .release = release,
    .clear_outcome = clear_outcome,
};
