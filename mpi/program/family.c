/* The life of a run: loading the ranks, calling main, and cleaning up. */
#include "mpi/calls/ledger.h"
#include "mpi/calls/request.h"
#include "mpi/program/launch.h"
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

/* ---- Before ---- */

static bool load_ranks(Launch *launch, GError **error)
{
    PsimProgram *program = launch->program;
    if (program->image.has_globals && launch->size > MOST_COPIES)
        return psim_refuse(error, PSIM_ERROR_LIMIT,
                           "a program with global or static variables runs on at most %s ranks: "
                           "use fewer, or make the variables of %s local",
                           psim_show_count(MOST_COPIES).text, program->name);
    MainFunction *main_function = NULL;
    for (int i = 0; i < launch->size; i++) {
        if (!main_function || program->image.has_globals) {
            void *copy = program->unused_copy
                             ? g_steal_pointer(&program->unused_copy)
                             : mpi_image_load(&program->image, program->name, error);
            if (!copy)
                return false;
            main_function = (MainFunction *)dlsym(copy, "main");
            if (i == 0)
                launch->openmp_level = (int (*)(void))dlsym(copy, "omp_get_level");
        }
        launch->ranks[i].main = main_function;
    }
    return true;
}

/* Each rank gets its own, since programs change them. */
static bool give_arguments(Launch *launch, GError **error)
{
    const char *arguments = launch->options.arguments ? launch->options.arguments : "";
    g_autofree char *name = g_shell_quote(launch->program->name);
    g_autofree char *number =
        g_strdup_printf("%" G_GUINT64_FORMAT, (guint64)launch->options.number);
    g_autoptr(GString) line = g_string_new(arguments);
    if (launch->options.has_number && g_string_replace(line, "{}", number, 0) == 0)
        g_string_append_printf(line, " %s", number);
    g_string_prepend(g_string_prepend_c(line, ' '), name);
    g_auto(GStrv) argv = NULL;
    if (!g_shell_parse_argv(line->str, NULL, &argv, NULL))
        return psim_refuse(
            error, PSIM_ERROR_INPUT,
            "--arguments has a quote that is not closed: give the arguments after -- instead");
    for (int i = 0; i < launch->size; i++)
        launch->ranks[i].argv = g_strdupv(argv);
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
    if (job->options.stacks == PSIM_STACKS_AUTO && psim_ranks(job) <= MOST_PRIVATE_STACKS)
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
    Launch *launch = trial->state;
    adapt_job(&trial->job);
    *launch = (Launch){
        .options = trial->job.workload.program,
        .job = &trial->job,
        .program = (PsimProgram *)trial->job.algorithm,
        .size = psim_ranks(&trial->job),
        .process_id = getpid(),
        .folder = open(".", O_RDONLY | O_CLOEXEC),
    };
    launch->ranks = g_new0(Rank, (gsize)launch->size + RANKS_AHEAD);
    mpi_rehearsal_init(&launch->rehearsal, launch->size);
    allow_more_files();
    mpi_start_meter(launch);
    mpi_watch_for_empty_loops(trial->job.options.limits.time > 0);
    return mpi_ledgers_open(launch, error) && give_arguments(launch, error) &&
           load_ranks(launch, error) && mpi_streams_open(launch, error);
}

/* ---- During ---- */

static void run_rank(const PsimGroup *world, PsimTrial *trial)
{
    Launch *launch = trial->state;
    Rank *rank = &launch->ranks[world->rank];
    rank->launch = launch;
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

void mpi_end_rank(Rank *rank, int status)
{
    mpi_check_memory(rank);
    mpi_pause(rank);
    mpi_streams_end_lines(rank);
    mpi_warn_of_requests(rank);
    rank->ended = true;
    rank->exit_status = status & 0xff;
    psim_exit(mpi_world(rank));
}

/* ---- After ---- */

static void release(PsimTrial *trial)
{
    Launch *launch = trial->state;
    mpi_watch_for_empty_loops(false);
    mpi_streams_close(launch);
    mpi_ledgers_close(launch);
    mpi_rehearsal_clear(&launch->rehearsal);
    for (int i = 0; i < launch->size; i++)
        g_strfreev(launch->ranks[i].argv);
    g_free(launch->ranks);

    /* What the program may have changed, and psim's output depends on. */
    setlocale(LC_ALL, "C");
    if (launch->folder >= 0) {
        (void)!fchdir(launch->folder);
        close(launch->folder);
    }
}

const PsimFamily psim_program_family = {
    .name = "program",
    .summary = "an MPI program",
    .needs_own_process = true,
    .data_bytes = rank_bytes,
    .needs_data = needs_data,
    .check = check,
    .process = run_rank,
    .state_size = sizeof(Launch),
    .prepare = prepare,
    .conclude = mpi_conclude,
    .explain = mpi_explain,
    .release = release,
};
