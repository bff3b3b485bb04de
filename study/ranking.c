#include "study/ranking.h"

#include "study/study.h"

#include <stdlib.h>
#include <string.h>

/* A worker's reply is this, the error's message and the fault. What else a run points to is either
 * constant or older than the worker, and so is at the same address in the parent. */
typedef struct {
    PsimJobRun run;
    int error_code;
} Reply;

/* A task is a run. The largest go first, or one of them could be left to finish alone. */
typedef struct {
    PsimJobRun *run;
    uint64_t memory;
} Task;

typedef struct {
    const PsimRankingRuns *ranking;
    const Task *tasks;
} Work;

static int by_falling_memory(const void *first, const void *second)
{
    const Task *a = first, *b = second;
    return (a->memory < b->memory) - (a->memory > b->memory);
}

static void write_reply(const PsimJobRun *run, GString *reply)
{
    Reply head = {*run, run->error ? run->error->code : 0};
    head.run.outcome.result.leftovers = NULL;
    head.run.outcome.sort.output.data = NULL;
    g_string_append_len(reply, (const char *)&head, sizeof head);
    g_string_append_c(g_string_append(reply, run->error ? run->error->message : ""), '\0');
    g_string_append(reply, run->outcome.fault ? run->outcome.fault : "");
}

static void read_reply(void *work, uint64_t task, const GString *reply)
{
    Reply head;
    memcpy(&head, reply->str, sizeof head);
    const char *message = reply->str + sizeof head, *fault = strchr(message, '\0') + 1;
    head.run.error = *message ? g_error_new_literal(PSIM_ERROR, head.error_code, message) : NULL;
    head.run.outcome.fault = *fault ? g_strdup(fault) : NULL;
    *((Work *)work)->tasks[task].run = head.run;
}

static uint64_t memory_of(PsimJob job)
{
    job.workload.keys = psim_keys_for(job.algorithm->family, &job.workload);
    return psim_job_check(&job, NULL) ? psim_job_memory(&job) : 0;
}

static void run_task(void *data, uint64_t task, PsimWorker *worker, GString *reply)
{
    const Work *work = data;
    g_auto(PsimJobRun) run = *work->tasks[task].run;
    psim_worker_reserve(worker, work->tasks[task].memory);
    work->ranking->execute(&run, work->ranking->data);
    write_reply(&run, reply);
}

static void fail_task(void *work, uint64_t task, const GError *cause, GString *reply)
{
    PsimJobRun run = *((const Work *)work)->tasks[task].run;
    run.error = (GError *)cause;
    write_reply(&run, reply);
}

bool psim_ranking_execute(PsimRankingRuns *ranking, GError **error)
{
    g_autofree Task *tasks = g_new(Task, ranking->count);
    for (size_t i = 0; i < ranking->count; i++)
        tasks[i] = (Task){&ranking->runs[i], memory_of(ranking->runs[i].job)};
    qsort(tasks, ranking->count, sizeof *tasks, by_falling_memory);
    PsimBatch batch = {
        .tasks = ranking->count,
        .noun = "runs",
        .options = ranking->batch,
        .memory = ranking->runs[0].job.options.limits.memory,
        .data = &(Work){ranking, tasks},
        .run = run_task,
        .crashed = fail_task,
        .deliver = read_reply,
    };
    return psim_batch_run(&batch, error);
}
