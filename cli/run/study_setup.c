#include "cli/run/study_setup.h"

#include "cli/input/quantity.h"
#include "cli/output/console.h"
#include "cli/run/setup.h"
#include "cli/run/views.h"
#include "report/study/results.h"

/* ---- Points ---- */

static bool vary(const PsimStudy *study, size_t point, PsimJob *job, GError **error)
{
    StudySetup *setup = study->data;
    for (size_t i = 0; i < study->variable_count; i++)
        setup->varied[i]->value =
            range_value(&setup->ranges[i], psim_study_index(study, &study->variables[i], point));
    bool is_valid = setup_resolve(&setup->setup, &setup->latest, error);
    *job = setup->latest.job;
    return is_valid;
}

static void execute(const PsimStudy *study, PsimJobRun *run)
{
    run_watched(run, &((const StudySetup *)study->data)->setup.settings, RUN_IN_STUDY);
}

/* Some points may be invalid, as a hypercube of 6 nodes is. If all of a scattered sample are, the
 * fault is taken to be the command's. */
static bool find_valid_point(PsimStudy *study, GError **error)
{
    for (size_t i = 0; i < MIN(psim_study_points(study), SAMPLED_POINTS); i++)
        if (vary(study, sampled_point(study, i), &study->job, NULL))
            return true;
    return vary(study, 0, &study->job, error);
}

/* ---- Reading ---- */

static const PsimVariable *variable_of(const PsimStudy *study, const Setting *setting)
{
    return psim_study_find(study, setting->same_as ? setting->same_as : setting->name);
}

static bool check_follower(const PsimStudy *study, const Range *range, GError **error)
{
    if (study->variable_count == 0)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "%s moves in step with a --vary: put one before it", range->origin);
    const PsimVariable *leader = psim_variable_leader(&study->variables[study->variable_count - 1]);
    size_t count = psim_variable_count(&range->variable);
    return count == psim_variable_count(leader) ||
           psim_refuse(error, PSIM_ERROR_INPUT, "%s has %s and --vary %s has %zu: give as many",
                       range->origin, psim_show_count_of(count, "value").text, leader->name,
                       psim_variable_count(leader));
}

static bool add_range(StudySetup *setup, const Assignment *flag, PsimTime time_unit, GError **error)
{
    PsimStudy *study = &setup->study;
    if (study->variable_count == PSIM_MOST_VARIABLES)
        return psim_refuse(error, PSIM_ERROR_LIMIT, "--vary: at most %d settings can be varied",
                           PSIM_MOST_VARIABLES);
    Range *range = &setup->ranges[study->variable_count];
    if (!range_parse(range, flag->origin, flag->text, time_unit, error))
        return false;
    range->variable.follows = g_str_equal(flag->setting->name, "with");
    if (range->variable.follows && !check_follower(study, range, error))
        return false;
    if (range->just_misses_end)
        console_note("%s stops a whole step before its end, which the next value just passes: 8MB "
                     "is less than 8MiB",
                     range->origin);
    const PsimVariable *earlier = variable_of(study, range->setting);
    if (earlier)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "%s: an earlier --vary %s varies the same: keep one", range->origin,
                           earlier->name);
    setup->variables[study->variable_count++] = range->variable;
    return psim_study_points(study) <= PSIM_MOST_POINTS ||
           psim_refuse(error, PSIM_ERROR_LIMIT,
                       "%s: that makes %s points, and the limit is %s: take longer steps",
                       range->origin, psim_show_count(psim_study_points(study)).text,
                       psim_show_count(PSIM_MOST_POINTS).text);
}

/* A flag is either overridden by a range, or one of the study's conditions. */
static void sort_out_flag(StudySetup *setup, const Assignment *flag)
{
    const Setting *setting = flag->setting;
    const Assignments *given = setup->setup.line->given;
    const PsimVariable *variable = variable_of(&setup->study, setting);
    bool is_nodes = g_str_equal(flag->origin, "-p") && !assignments_find(given, "node-ranks") &&
                    !assignments_find(given, "ranks-per-node") &&
                    !psim_study_find(&setup->study, "node-ranks");
    if (!variable && is_nodes)
        variable = psim_study_find(&setup->study, "nodes");
    bool has_value = setting->type->placeholder;
    bool is_multiplied = g_str_equal(setting->name, "argument") && assignments_find(given, "weak");
    if (variable)
        console_note("%s has no effect beside --vary %s", flag->origin, variable->name);
    else if (!setting->unrecorded && !setting->same_as &&
             !setting_section_of(setting)->flags_only && !study_states(setting->name))
        phrases_add(setup->conditions, "%s%s%s%s", setting->name, has_value ? " " : "",
                    has_value ? flag->text : "", is_multiplied ? " × p" : "");
}

static bool read_ranges(StudySetup *setup, Assignments *given, GError **error)
{
    PsimTime time_unit = 0;
    const Assignment *unit = assignments_find(given, "time-unit");
    if (unit && !parse_time_unit(unit->text, &time_unit, error)) {
        g_prefix_error(error, "%s: ", unit->origin);
        return false;
    }
    for (guint i = 0; i < given->list->len; i++) {
        const Assignment *assignment = given->list->pdata[i];
        if ((g_str_equal(assignment->setting->name, "vary") ||
             g_str_equal(assignment->setting->name, "with")) &&
            !add_range(setup, assignment, time_unit, error))
            return false;
    }
    for (guint i = 0; i < given->list->len; i++)
        if (((const Assignment *)given->list->pdata[i])->layer == LAYER_FLAG)
            sort_out_flag(setup, given->list->pdata[i]);
    for (size_t i = 0; i < setup->study.variable_count; i++) {
        const Range *range = &setup->ranges[i];
        setup->varied[i] = assignments_add(given, range->setting, "", LAYER_VARIED, range->origin);
        setup->varied[i]->is_parsed = true;
    }
    return true;
}

bool study_setup_read_points(StudySetup *setup, const CommandLine *line, char *const *operands,
                             GError **error)
{
    PsimStudy *study = &setup->study;
    *setup = (StudySetup){
        .study = {.variables = setup->variables, .vary = vary, .execute = execute, .data = setup},
        .conditions = phrases_new(),
    };
    if (!setup_load(&setup->setup, line, operands, error) ||
        !measured_read(&setup->measured, line->given, error) ||
        !read_ranges(setup, line->given, error) || !find_valid_point(study, error))
        return false;
    setup->setup.settings = setup->latest;
    return true;
}

bool study_setup_take_algorithms(StudySetup *setup, GPtrArray *algorithms, GError **error)
{
    PsimStudy *study = &setup->study;
    Settings *settings = &setup->setup.settings;
    setup->algorithms = algorithms;
    if (!setup->algorithms || !find_valid_point(study, error)) /* --values may have resized it */
        return false;
    study->algorithms = (const PsimAlgorithm *const *)setup->algorithms->pdata;
    study->algorithm_count = setup->algorithms->len;
    study->heeds_no_data = assignments_find(setup->setup.line->given, "no-data");
    study->sizes_grow = settings->weak;
    settings->shape_was_chosen &= !psim_study_ranks(study) && !psim_study_find(study, "topology");
    setup->setup.study = study;
    setup_note_assumptions(&setup->setup, setup->algorithms);
    return true;
}

bool study_setup_read(StudySetup *setup, const CommandLine *line, char *const *operands,
                      const char *usual, GError **error)
{
    return study_setup_read_points(setup, line, operands, error) &&
           study_setup_take_algorithms(setup, algorithms_to_run(&setup->setup, usual, true, error),
                                       error);
}

bool study_setup_open(StudySetup *setup, size_t series, bool is_race, GError **error)
{
    const Settings *settings = &setup->setup.settings;
    if (((settings->plot || settings->plot_kind != PLOT_AUTO) &&
         !results_check_drawable(&setup->study, series, is_race, settings->plot_kind, error)) ||
        !views_refuse(settings, setup->setup.line->given, false, error) ||
        !outputs_open(&setup->outputs, settings, error))
        return false;
    setup->study.batch =
        (PsimBatchOptions){settings->jobs, console_keep_batch_going, setup->outputs.results};
    return true;
}

void study_setup_clear(StudySetup *setup)
{
    outputs_clear(&setup->outputs);
    columns_clear(&setup->columns);
    measured_clear(&setup->measured);
    setup_clear(&setup->setup);
    g_clear_pointer(&setup->conditions, g_ptr_array_unref);
    g_clear_pointer(&setup->algorithms, g_ptr_array_unref);
    for (size_t i = 0; i < PSIM_MOST_VARIABLES; i++)
        range_clear(&setup->ranges[i]);
}
