/* MPI programs as a family of algorithms: opening a file that psimcc built, loading its ranks,
 * calling main, and cleaning up. */
#include "mpi/program.h"
#include "mpi/calls/collective.h"
#include "mpi/calls/communicator.h"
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
    char *name, *short_name;
    Image image;
    void *unused_copy; /* loaded, and as the linker left it */
    ProgramInput input;
};

static PsimProgram *program_of(const PsimJob *job)
{
    return (PsimProgram *)job->algorithm;
}

/* ---- The file ---- */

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

static bool find_algorithms(PsimProgram *program, GError **error)
{
    program->algorithms = dlsym(program->unused_copy, "psim_exported_algorithms");
    if (program->algorithms) {
        for (const PsimAlgorithm *const *each = program->algorithms; *each; each++)
            if (!check_descriptor(*each, program->name, error))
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
    return dlsym(program->unused_copy, "main") ||
           psim_refuse(error, PSIM_ERROR_INPUT,
                       "%s has no main function: add one, or name an algorithm in PSIM_EXPORT",
                       program->name);
}

PsimProgram *psim_program_open(const char *path, const char *name, bool repeats, GError **error)
{
    g_autoptr(PsimProgram) program = g_new0(PsimProgram, 1);
    program->name = g_strdup(name);
    program->short_name = g_filename_display_basename(name);
    program->input.descriptor = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STANDARD_STREAMS);
    if (repeats)
        program->input.store = tmpfile();
    if (!mpi_image_read(&program->image, path, name, error))
        return NULL;
    program->unused_copy = mpi_image_load(&program->image, name, error);
    return program->unused_copy && find_algorithms(program, error) ? g_steal_pointer(&program)
                                                                   : NULL;
}

void psim_program_free(PsimProgram *program)
{
    if (program->input.descriptor >= 0)
        close(program->input.descriptor);
    g_clear_pointer(&program->input.store, fclose);
    g_free(program->image.file);
    g_free(program->short_name);
    g_free(program->name);
    g_free(program);
}

const PsimAlgorithm *const *psim_program_algorithms(const PsimProgram *program)
{
    return program->algorithms;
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

static void inspect_first_copy(ProgramRun *run, const Image *image, void *copy)
{
    Dl_info place;
    const char *main_function = dlsym(copy, "main");
    dladdr(main_function, &place);
    run->globals_offset = (const char *)place.dli_fbase + image->globals_start - main_function;
    run->globals_size = image->has_globals ? image->globals_size : 0;
    run->openmp_level = (int (*)(void))dlsym(copy, "omp_get_level");
}

static bool load_ranks(ProgramRun *run, GError **error)
{
    PsimProgram *program = program_of(run->job);
    if (program->image.has_globals && run->rank_count > MOST_COPIES)
        return psim_refuse(error, PSIM_ERROR_LIMIT,
                           "a program with global or static variables runs on at most %s ranks: "
                           "use fewer, or make the variables of %s local",
                           psim_show_count(MOST_COPIES).text, program->name);
    MainFunction *main_function = NULL;
    for (int i = 0; i < run->rank_count; i++) {
        if (!main_function || program->image.has_globals) {
            void *copy = program->unused_copy
                             ? g_steal_pointer(&program->unused_copy)
                             : mpi_image_load(&program->image, program->name, error);
            if (!copy)
                return false;
            main_function = (MainFunction *)dlsym(copy, "main");
            if (i == 0)
                inspect_first_copy(run, &program->image, copy);
            mpi_image_guard(&program->image, (char *)main_function + run->globals_offset, true);
        }
        run->ranks[i].main = main_function;
    }
    return true;
}

/* Each rank gets its own, since programs change them. */
static bool give_arguments(ProgramRun *run, GError **error)
{
    const char *arguments = run->options.arguments ? run->options.arguments : "";
    g_autofree char *name = g_shell_quote(program_of(run->job)->name);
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
    if (job->workload.program.compute == PSIM_COMPUTE_NONE)
        job->machine.node = (PsimProcessor){.line = job->machine.node.line};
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
        .replay = mpi_replay_new(psim_ranks(&trial->job)),
        .rank_count = psim_ranks(&trial->job),
        .indexed_requests = g_hash_table_new(NULL, NULL),
        .looks = 1, /* a rank that has not polled has 0 */
        .folder = open(".", O_RDONLY | O_CLOEXEC),
    };
    run->ranks = g_new0(Rank, (gsize)run->rank_count + RANKS_PREFETCHED);
    allow_more_files();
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
    mpi_catch_crashes();
    mpi_check_memory(rank);

    int argc = (int)g_strv_length(rank->argv);
    char **argv = mpi_alloc(rank, (size_t)argc + 1, sizeof *argv);
    memcpy(argv, rank->argv, ((size_t)argc + 1) * sizeof *argv);
    mpi_resume(rank);
    psim_libc_exit(rank->main(argc, argv, environ));
}

/* ---- After a run ---- */

static bool conclude(PsimTrial *trial, GError **error)
{
    mpi_streams_close(trial->state);
    return mpi_conclude(trial->state, trial->outcome, error);
}

static void explain(PsimTrial *trial, GError **error)
{
    mpi_streams_close(trial->state);
    if (error && !mpi_explain_crash(&program_of(&trial->job)->image, error))
        mpi_explain(trial->state, trial->outcome->result.leftovers, error);
}

static void release(PsimTrial *trial)
{
    ProgramRun *run = trial->state;
    mpi_watch_for_runaways(false);
    mpi_streams_close(run);
    mpi_collectives_close(run);
    mpi_replay_free(run->replay);
    g_hash_table_destroy(run->indexed_requests);
    for (const Rank *rank = run->ranks; rank < run->ranks + run->rank_count; rank++) {
        if (rank->main)
            mpi_image_guard(&program_of(run->job)->image, (char *)rank->main + run->globals_offset,
                            false);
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
