#include "study/study.h"

#include <math.h>

/* ---- The values of a variable ---- */

int psim_ratio_compare(PsimRatio a, PsimRatio b)
{
    PsimWide left = (PsimWide)a.numerator * b.denominator;
    PsimWide right = (PsimWide)b.numerator * a.denominator;
    return (left > right) - (left < right);
}

void psim_variable_add(PsimVariable *variable, PsimRatio number)
{
    if (!variable->numbers)
        variable->numbers = g_array_new(false, false, sizeof(PsimRatio));
    g_array_append_val(variable->numbers, number);
}

static bool step_exactly(const PsimSteps *steps, PsimRatio *number)
{
    PsimRatio step = steps->step;
    PsimWide denominator = (PsimWide)number->denominator * step.denominator;
    PsimWide numerator = (PsimWide)number->numerator * step.numerator;
    return (steps->multiplies ||
            !__builtin_add_overflow((PsimWide)number->numerator * step.denominator,
                                    (PsimWide)step.numerator * number->denominator, &numerator)) &&
           psim_ratio_make(numerator, denominator, number);
}

/* To a whole number where the unit has no fractions, and otherwise to six digits. */
static bool round_off(PsimUnit unit, double value, PsimRatio *number)
{
    enum { DIGITS = 6, MOST_TENS = 30 };
    if (unit == PSIM_UNIT_COUNT || unit == PSIM_UNIT_BYTES || unit == PSIM_UNIT_TIME)
        return value < 0x1p64 && psim_ratio_make((uint64_t)round(value), 1, number);
    int tens = (int)floor(log10(value)) + 1 - DIGITS;
    PsimWide numerator = (uint64_t)round(value / pow(10, tens)), denominator = 1;
    for (int i = 0; i < ABS(tens); i++)
        *(tens > 0 ? &numerator : &denominator) *= 10;
    return ABS(tens) <= MOST_TENS && psim_ratio_make(numerator, denominator, number);
}

static bool refuse_count(GError **error)
{
    return psim_refuse(error, PSIM_ERROR_LIMIT,
                       "there are more values than the limit of %s: take longer steps",
                       psim_show_count(PSIM_MOST_POINTS).text);
}

bool psim_variable_add_steps(PsimVariable *variable, PsimSteps steps, GError **error)
{
    double value = psim_ratio_value(steps.first), last = psim_ratio_value(steps.last);
    double step = psim_ratio_value(steps.step);
    double count =
        1 + floor(steps.multiplies ? log(last / value) / log(step) : (last - value) / step);
    if (!((double)psim_variable_count(variable) + count <= PSIM_MOST_POINTS))
        return refuse_count(error);

    /* The powers of a fraction soon have too many digits to be exact. */
    bool rounds = steps.multiplies && steps.step.denominator > 1;
    PsimRatio number = steps.first;
    psim_variable_add(variable, number);
    for (int i = 0; i < PSIM_MOST_POINTS && psim_ratio_compare(number, steps.last) < 0; i++) {
        PsimRatio next = number;
        value = steps.multiplies ? value * step : psim_ratio_value(number) + step;
        if (!(rounds ? round_off(variable->unit, value, &next) : step_exactly(&steps, &next)))
            return value >= last ||
                   psim_refuse(error, PSIM_ERROR_LIMIT,
                               "the values cannot be held exactly in 64 bits: write fewer digits");
        if (psim_ratio_compare(next, steps.last) > 0)
            return true;
        if (psim_ratio_compare(next, number) > 0)
            psim_variable_add(variable, number = next);
    }
    return psim_ratio_compare(number, steps.last) >= 0 || refuse_count(error);
}

void psim_variable_clear(PsimVariable *variable)
{
    g_clear_pointer(&variable->numbers, g_array_unref);
    g_clear_pointer(&variable->words, g_ptr_array_unref);
}

size_t psim_variable_count(const PsimVariable *variable)
{
    return variable->numbers ? variable->numbers->len : variable->words ? variable->words->len : 0;
}

bool psim_variable_is(const PsimVariable *variable, const char *name)
{
    return g_str_equal(variable->name, name) || g_strcmp0(variable->same_as, name) == 0;
}

PsimText psim_variable_show(const PsimVariable *variable, size_t index)
{
    if (variable->numbers)
        return psim_show_exactly(variable->unit,
                                 g_array_index(variable->numbers, PsimRatio, index));
    PsimText word;
    g_strlcpy(word.text, variable->words->pdata[index], sizeof word.text);
    return word;
}

double psim_variable_place(const PsimVariable *variable, size_t index)
{
    if (!variable->numbers)
        return (double)index;
    PsimRatio number = g_array_index(variable->numbers, PsimRatio, index);
    if (number.denominator == 0)
        return INFINITY;
    return psim_ratio_value(number) * (psim_is_speed(variable->unit) ? (double)PSIM_SECOND : 1);
}

static int by_place(const void *a, const void *b, void *variable)
{
    double first = psim_variable_place(variable, *(const size_t *)a);
    double second = psim_variable_place(variable, *(const size_t *)b);
    return (first > second) - (first < second);
}

size_t *psim_variable_order(const PsimVariable *variable)
{
    GArray *order = g_array_new(false, false, sizeof(size_t));
    for (size_t i = 0; i < psim_variable_count(variable); i++)
        g_array_append_val(order, i);
    g_array_sort_with_data(order, by_place, (void *)variable);
    return (size_t *)(void *)g_array_free(order, false);
}

/* ---- Points ---- */

static size_t combinations_from(const PsimStudy *study, size_t first)
{
    size_t count = 1;
    for (size_t i = first; i < study->variable_count; i++)
        if (!study->variables[i].follows)
            count = psim_multiply_counts(count, psim_variable_count(&study->variables[i]));
    return count;
}

size_t psim_study_points(const PsimStudy *study)
{
    return combinations_from(study, 0);
}

size_t psim_study_stride(const PsimStudy *study, const PsimVariable *variable)
{
    return combinations_from(study, (size_t)(variable - study->variables) + 1);
}

size_t psim_study_index(const PsimStudy *study, const PsimVariable *variable, size_t point)
{
    return point / psim_study_stride(study, variable) % MAX(psim_variable_count(variable), 1);
}

PsimRatio psim_study_number(const PsimStudy *study, const PsimVariable *variable, size_t point)
{
    return g_array_index(variable->numbers, PsimRatio, psim_study_index(study, variable, point));
}

const PsimVariable *psim_study_find(const PsimStudy *study, const char *name)
{
    for (size_t i = 0; i < study->variable_count; i++)
        if (psim_variable_is(&study->variables[i], name))
            return &study->variables[i];
    return NULL;
}

const PsimVariable *psim_study_ranks(const PsimStudy *study)
{
    const PsimVariable *ranks = psim_study_find(study, "ranks");
    return ranks ? ranks : psim_study_find(study, "nodes");
}

/* ---- Runs ---- */

void psim_study_prepare(const PsimStudy *study, size_t point, size_t algorithm, PsimJobRun *run)
{
    *run = (PsimJobRun){.job = study->job};
    PsimJob *job = &run->job;
    bool is_valid = (!study->vary || study->vary(study, point, job, &run->error)) &&
                    psim_layout_complete(&job->machine.layout, &run->error);
    job->algorithm = study->algorithms[algorithm];
    job->workload.program.is_quiet = true;
    if (is_valid && !study->heeds_no_data)
        job->workload.no_data = psim_job_can_skip_data(job);
}

uint64_t psim_job_memory(const PsimJob *job)
{
    const PsimFamily *family = job->algorithm->family;
    uint64_t data = family->data_bytes && !job->workload.no_data ? family->data_bytes(job) : 0;
    return psim_add_counts(psim_job_base_memory(job), data);
}

void psim_study_execute(const PsimStudy *study, PsimJobRun *run, PsimWorker *worker)
{
    const PsimJob *job = &run->job;
    if (run->error || !psim_job_check(job, &run->error))
        return;
    psim_worker_reserve(worker, psim_job_memory(job));
    if (study->execute)
        study->execute(study, run);
    else
        psim_run_execute(run);
}

PsimBatch psim_study_batch(const PsimStudy *study, uint64_t tasks, const char *noun, void *data)
{
    PsimBatch batch = {tasks, noun, study->batch, study->job.options.limits.memory, .data = data};
    for (size_t i = 0; i < study->algorithm_count; i++)
        batch.own_process |= study->algorithms[i]->family->needs_own_process;
    return batch;
}
