/* The report of a check. */
#include "report/study/results.h"
#include "report/study/studies.h"

Verdicts *verdicts_new(const PsimStudy *study)
{
    Verdicts *verdicts = g_new(Verdicts, 1);
    *verdicts = (Verdicts){study, .table = table_new("")};
    table_column(verdicts->table, 'l', "program");
    study_add_columns(study, verdicts->table);
    table_column(verdicts->table, 'l', "verdict");
    table_column(verdicts->table, 'r', "orders");
    table_column(verdicts->table, 'w', "reason");
    return verdicts;
}

void verdicts_add(Verdicts *verdicts, const char *program, size_t point, const PsimFinding *finding)
{
    g_autofree char *name = g_filename_display_name(program);
    table_cells(verdicts->table, name);
    study_add_cells(verdicts->study, point, verdicts->table);
    table_cells(verdicts->table, psim_verdict_name(finding->verdict));
    if (finding->orders > 0)
        table_cell(verdicts->table, "%s%s", finding->has_all_orders ? "all " : "",
                   psim_show_count(finding->orders).text);
    else
        table_cells(verdicts->table, "");
    table_cells(verdicts->table, finding->reason);

    verdicts->counts[finding->verdict]++;
    verdicts->total++;
    verdicts->unfinished_searches +=
        finding->verdict == PSIM_CHECK_PASS && !finding->has_all_orders;
}

void verdicts_free(Verdicts *verdicts)
{
    g_clear_pointer(&verdicts->table, table_free);
    g_free(verdicts);
}

Report *verdicts_report(Verdicts *verdicts, const PsimCheck *check, const GPtrArray *conditions)
{
    Report *report = study_report_new(verdicts->study, false, conditions);
    guint programs = g_strv_length((char **)check->programs);
    report->title = g_strdup_printf("Check of %s", psim_show_count_of(programs, "program").text);
    report_section(report, "Table", CARD_WIDE);
    report_add(report, (Block){.table = g_steal_pointer(&verdicts->table)});

    report_section(report, "Findings", CARD_WIDE_AND_FIRST);
    g_autoptr(GPtrArray) phrases = phrases_new();
    for (PsimCheckVerdict verdict = 0; verdict < PSIM_CHECK_VERDICTS; verdict++)
        if (verdicts->counts[verdict] > 0)
            phrases_add(phrases, "%s %s", psim_show_count(verdicts->counts[verdict]).text,
                        psim_verdict_name(verdict));
    g_autofree char *counts = phrases_join(phrases);
    report_fact(report, "verdicts", "%s", counts);
    if (verdicts->unfinished_searches > 0)
        report_fact(
            report, "orders",
            "a pass without 'all' holds for the orders that were tried; --schedules tries more");
    if (!check->expected && !check->reference)
        report_fact(report, "output",
                    "not known to be right: give --expect FILE or --reference PROGRAM");
    return report;
}

static const char *unless_empty(const char *text)
{
    return *text ? text : NULL;
}

void record_finding(Record *record, const char *program, const PsimFinding *finding)
{
    bool has_run = finding->orders > 0;
    record_text(record, "submission", program);
    record_text(record, "verdict", psim_verdict_name(finding->verdict));
    record_text(record, "reason", unless_empty(finding->reason));
    record_text(record, "source_line", unless_empty(finding->line));
    record_count_if(record, "schedules", has_run, finding->orders);
    record_flag_if(record, "all_schedules", has_run, finding->has_all_orders);
    record_text(record, "mpi_functions", unless_empty(finding->functions));
    record_count_if(record, "time_ps", finding->has_finished, (uint64_t)finding->time);
    record_count_if(record, "path_transfers", finding->has_finished, finding->path_transfers);
    record_count_if(record, "messages", finding->has_finished, finding->messages);
}
