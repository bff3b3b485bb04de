/* The three batches of a check: building, the reference's runs, and the verdicts. */
#include "study/check/subject.h"

#include <string.h>

typedef struct {
    const char *name; /* as it was given */
    char *file;       /* the program */
    char *complaint;  /* why it was not built, or NULL */
} Submission;

typedef struct {
    const PsimCheck *check;
    char *folder;        /* for what is built, and for the runs' own */
    GArray *submissions; /* the reference is the last, if there is one */
    GPtrArray *expected; /* a transcript for each point, or one for all, or none */
    GError *reference_error;
} Work;

static Submission *submission_at(const Work *work, size_t index)
{
    return &g_array_index(work->submissions, Submission, index);
}

/* ---- Building. A reply is the complaint ---- */

static void build(void *data, uint64_t task, G_GNUC_UNUSED PsimWorker *worker, GString *reply)
{
    const Submission *submission = submission_at(data, task);
    g_autoptr(GError) error = NULL;
    if (psim_needs_building(submission->name) &&
        !psim_build(((const Work *)data)->check, submission->name, submission->file, &error))
        g_string_printf(reply, "it does not build: %s", error->message);
}

static void keep_complaint(void *work, uint64_t task, const GString *reply)
{
    if (reply->len > 0)
        submission_at(work, task)->complaint = g_strdup(reply->str);
}

/* ---- One program at one point ---- */

/* Unless the replay is sure, a run without buffers decides: a wildcard may then match otherwise. */
static void look_for_buffering(const PsimSubject *subject, bool has_choices, PsimAttempt *model)
{
    bool is_needed = model->totals.buffering == PSIM_BUFFERING_NEEDED;
    if (has_choices || model->totals.buffering == PSIM_BUFFERING_UNKNOWN) {
        g_auto(PsimAttempt) strict =
            psim_attempt(subject, (PsimAttemptOptions){.is_unbuffered = true});
        if (strict.verdict == PSIM_CHECK_DEADLOCK) {
            psim_attempt_judge(
                model, PSIM_CHECK_DEADLOCK,
                g_strconcat("it works only thanks to buffering; with --eager-limit 0, ",
                            strict.reason, NULL),
                strict.line);
            return;
        }
        if (is_needed && strict.totals.buffering == PSIM_BUFFERING_NOT_NEEDED) {
            psim_attempt_judge(model, PSIM_CHECK_PASS, NULL, NULL);
            return;
        }
    }
    model->verdict = is_needed ? PSIM_CHECK_DEADLOCK : model->verdict;
}

static void compare_output(const PsimSubject *subject, const GPtrArray *expected,
                           PsimAttempt *model)
{
    const PsimLine *wrong = NULL;
    g_autofree char *difference = psim_transcript_difference(expected, model->output, &wrong);
    if (!difference)
        return;
    const char *line =
        wrong ? psim_program_line(subject->program, wrong->frames, PSIM_PRINT_FRAMES) : NULL;
    psim_attempt_judge(model, PSIM_CHECK_WRONG_OUTPUT,
                       g_strconcat(line ? line : "", line ? ": " : "", difference, NULL), line);
}

static void list_functions(const PsimJournal *journal, GString *list)
{
    for (size_t i = 0; psim_mpi_functions[i]; i++)
        if (journal->first_calls[i].was_called)
            g_string_append_printf(list, "%s%s", list->len > 0 ? " " : "", psim_mpi_functions[i]);
}

/* A reply is the finding, followed by its three texts. */
static void pack_finding(const PsimFinding *finding, GString *reply)
{
    g_string_append_len(reply, (const char *)finding, sizeof *finding);
    const char *const texts[] = {finding->reason, finding->line, finding->functions};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_string_append_c(g_string_append(reply, texts[i] ? texts[i] : ""), '\0');
}

static void pack_failure(const char *reason, GString *reply)
{
    pack_finding(&(PsimFinding){PSIM_CHECK_CRASH, .reason = reason}, reply);
}

/* Returns where the texts end. */
static const char *unpack_finding(const GString *reply, PsimFinding *finding)
{
    memcpy(finding, reply->str, sizeof *finding);
    finding->reason = reply->str + sizeof *finding;
    finding->line = strchr(finding->reason, '\0') + 1;
    finding->functions = strchr(finding->line, '\0') + 1;
    return strchr(finding->functions, '\0') + 1;
}

static void judge_mpi_program(const PsimSubject *subject, const GPtrArray *expected,
                              PsimAttempt *model, PsimFinding *finding)
{
    bool has_choices = subject->journal->has_choices;
    psim_look_for_races(subject, model, finding);
    if (model->verdict == PSIM_CHECK_PASS)
        look_for_buffering(subject, has_choices, model);
    if (model->verdict == PSIM_CHECK_PASS && expected)
        compare_output(subject, expected, model);
}

/* Algorithms against psim.h are verified by their families, up to the first that fails. */
static PsimAttempt run_in_model_order(PsimSubject *subject, bool traces_prints)
{
    for (const PsimAlgorithm *const *each = psim_program_algorithms(subject->program);; each++) {
        subject->job.algorithm = *each;
        PsimAttempt attempt =
            psim_attempt(subject, (PsimAttemptOptions){.traces_prints = traces_prints});
        if (attempt.verdict != PSIM_CHECK_PASS || !each[1])
            return attempt;
        psim_attempt_clear(&attempt);
    }
}

/* The reference is only run, and its transcript follows its finding. */
static void judge(const Work *work, size_t index, size_t point, bool is_reference, GString *reply)
{
    const Submission *submission = submission_at(work, index);
    g_autoptr(GError) error = NULL;
    g_autoptr(PsimJournal) journal = psim_journal_new();
    g_autoptr(PsimProgram) program =
        submission->complaint ? NULL
                              : psim_program_open(submission->file, submission->name, true, &error);
    if (!program || !journal) {
        pack_failure(error     ? error->message
                     : journal ? submission->complaint
                               : "out of memory",
                     reply);
        return;
    }
    PsimCheck check = *work->check;
    g_autoptr(GPtrArray) nothing = g_ptr_array_new();
    check.forbidden = is_reference ? nothing : check.forbidden;
    g_auto(PsimJobRun) run = {0};
    psim_study_prepare(check.study, point, 0, &run);
    g_autofree char *scratch = g_strdup_printf("%s/run-%zu-%zu", work->folder, index, point);
    PsimSubject subject = {&check, program, run.job, journal, scratch};
    const GPtrArray *expected = is_reference || work->expected->len == 0
                                    ? NULL
                                    : work->expected->pdata[point % work->expected->len];

    g_auto(PsimAttempt) model = run_in_model_order(&subject, expected != NULL);
    g_autoptr(GString) functions = g_string_new(NULL);
    list_functions(journal, functions);
    PsimTotals totals = model.totals;
    PsimFinding finding = {.orders = 1,
                           .functions = functions->str,
                           totals.has_finished,
                           totals.time,
                           totals.path_transfers,
                           totals.messages};
    if (psim_is_program(&subject.job) && !is_reference)
        judge_mpi_program(&subject, expected, &model, &finding);
    finding.verdict = model.verdict;
    finding.reason = model.reason;
    finding.line = model.line;
    pack_finding(&finding, reply);
    if (is_reference)
        psim_transcript_pack(model.output, reply);
}

static void fail_task(G_GNUC_UNUSED void *work, G_GNUC_UNUSED uint64_t task, const GError *cause,
                      GString *reply)
{
    pack_failure(cause->message, reply);
}

/* ---- The reference ---- */

static void run_reference(void *data, uint64_t point, G_GNUC_UNUSED PsimWorker *worker,
                          GString *reply)
{
    judge(data, ((const Work *)data)->submissions->len - 1, point, true, reply);
}

static void keep_reference(void *data, G_GNUC_UNUSED uint64_t point, const GString *reply)
{
    Work *work = data;
    PsimFinding finding;
    const char *rest = unpack_finding(reply, &finding);
    g_ptr_array_add(work->expected,
                    psim_transcript_unpack(rest, (size_t)(reply->str + reply->len - rest)));
    if (!finding.has_finished && !work->reference_error)
        work->reference_error = g_error_new(PSIM_ERROR, PSIM_ERROR_INPUT,
                                            "the reference %s must run to its end, but: %s",
                                            work->check->reference, finding.reason);
}

/* ---- The verdicts ---- */

static void run_submission(void *data, uint64_t task, G_GNUC_UNUSED PsimWorker *worker,
                           GString *reply)
{
    size_t points = psim_study_points(((const Work *)data)->check->study);
    judge(data, task / points, task % points, false, reply);
}

static void deliver_finding(void *work, uint64_t task, const GString *reply)
{
    const PsimCheck *check = ((const Work *)work)->check;
    size_t points = psim_study_points(check->study);
    PsimFinding finding;
    unpack_finding(reply, &finding);
    check->deliver(check->data, task / points, task % points, &finding);
}

/* ---- The whole ---- */

static void add_submission(const Work *work, const char *name)
{
    Submission submission = {
        name, .file = psim_needs_building(name)
                          ? g_strdup_printf("%s/%u", work->folder, work->submissions->len)
                          : g_strdup(name)};
    g_array_append_val(work->submissions, submission);
}

static void clear_submission(void *submission)
{
    g_free(((Submission *)submission)->file);
    g_free(((Submission *)submission)->complaint);
}

static void free_transcript(void *lines)
{
    g_ptr_array_unref(lines);
}

static bool run_batches(Work *work, size_t programs, GError **error)
{
    const PsimStudy *study = work->check->study;
    PsimBatch building = {work->submissions->len, "programs built", study->batch,
                          .data = work,           .run = build,     .deliver = keep_complaint};
    PsimBatch reference =
        psim_study_batch(study, psim_study_points(study), "runs of the reference", work);
    reference.run = run_reference;
    reference.crashed = fail_task;
    reference.deliver = keep_reference;
    PsimBatch verdicts =
        psim_study_batch(study, programs * psim_study_points(study), "verdicts", work);
    verdicts.run = run_submission;
    verdicts.crashed = fail_task;
    verdicts.deliver = deliver_finding;

    if (!psim_batch_run(&building, error) ||
        (work->check->reference && !psim_batch_run(&reference, error)))
        return false;
    if (work->reference_error) {
        g_propagate_error(error, g_error_copy(work->reference_error));
        return false;
    }
    return psim_batch_run(&verdicts, error);
}

bool psim_check_run(const PsimCheck *check, GError **error)
{
    g_autofree char *made = g_dir_make_tmp("psim-check-XXXXXX", error);
    if (!made)
        return false;
    g_autofree char *folder = g_canonicalize_filename(made, NULL);
    g_autoptr(GArray) submissions = g_array_new(false, false, sizeof(Submission));
    g_array_set_clear_func(submissions, clear_submission);
    g_autoptr(GPtrArray) expected = g_ptr_array_new_with_free_func(free_transcript);
    Work work = {check, folder, submissions, expected, NULL};
    for (const char *const *name = check->programs; *name; name++)
        add_submission(&work, *name);
    size_t programs = submissions->len;
    if (check->reference)
        add_submission(&work, check->reference);
    else if (check->expected)
        g_ptr_array_add(expected, psim_transcript_of_text(check->expected, check->ignored));

    psim_programs_keep_input();
    bool completed = run_batches(&work, programs, error);
    g_clear_error(&work.reference_error);
    psim_remove_folder(folder);
    return completed;
}
