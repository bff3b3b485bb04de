/* What is said about runs, for people and for programs. */
#ifndef PSIM_REPORT_RUN_RUNS_H
#define PSIM_REPORT_RUN_RUNS_H

#include "report/figures/trace_figures.h"
#include "report/model/record.h"

/* ---- conditions.c: what a run was asked to do, and on what machine ---- */

/* Facts: the machine as it was understood. */
/* With a run, which may be NULL, it leaves out what that run could not use. */
void report_machine(Report *report, const PsimMachine *machine, const PsimJobRun *run);

/* As in "α = 20 µs, β = 0.1 ns/B"; to be freed. */
char *network_in_brief(const PsimMachine *machine);

/* As in "8 MB (the whole vector)", "k = 12 pieces" and "root 3". */
GPtrArray *workload_phrases(const PsimJobRun *run, bool with_pieces);

/* The workload and the machine in one line, to go under a title; to be freed. */
char *run_in_brief(const PsimJobRun *run, bool with_pieces);

/* As in "3, 8-11, 20:1.5", which reads back as the same list; to be freed. */
char *spell_slow_nodes(PsimNodeList list);

/* ---- summary.c and ranking.c: what came of it ---- */

/* One screen about a run that finished. A page has a picture in place of the path's bars. */
void report_summary(Report *report, const PsimJobRun *run, bool with_path);

/* The same for an outcome of psim_job_on_paper, or its error. */
void report_on_paper(Report *report, const PsimJobRun *run);
void record_formulas(Record *record, const PsimJobRun *run);

/* A fact, if the run's family has a lower bound. */
void report_lower_bound(Report *report, const PsimJobRun *run);

enum { MOST_CAUSES = 4 };

/* Why a time is not its formula's, in phrases that outlive the run. There are none if it is. */
typedef struct {
    const char *phrases[MOST_CAUSES + 1]; /* ends with NULL */
    int count;
} Causes;

Causes causes_of_difference(const PsimJobRun *run);
bool differs_only_by_rounding(const PsimJobRun *run);

/* Every run has the same fields. One with an error has that, and nulls. */
void record_outcome(Record *record, const PsimJobRun *run);

/* Runs on one machine in a table, in the order of psim_runs_rank; the first must have finished. */
Report *ranking_report(const PsimJobRun *runs, size_t count);

/* ---- explanation.c and bottlenecks.c: why it took so long, and what would shorten it ----
 * The run must have finished, and a trace must have paths and loads. */

/* The critical path step by step; beyond `most_rows`, the middle is left out. */
void report_critical_steps(Report *report, const PsimTrace *trace, const PsimJobRun *run,
                           guint most_rows);

/* The critical path by phase, the busiest node and channel, waits, imbalance, best change. */
void report_bottlenecks(Report *report, const PsimTrace *trace, const PsimJobRun *run);

/* As in "the card of node 3, outward"; to be freed. */
char *booked_resource_name(const PsimTrace *trace, const PsimStep *booking);

/* Each change with the time of its rerun, for a run that asked what if. */
void report_what_if(Report *report, const PsimJobRun *run);

/* The same for runs in the order of psim_runs_rank, as speed-ups. */
void report_what_if_ranking(Report *report, const PsimJobRun *runs, size_t count);

/* The change that gains most, with the flags to try it. It goes by the run's reruns if it has any,
 * and otherwise by what each change would take off the critical path, unless that is NULL. */
void report_best_change(Report *report, const PsimJobRun *run, const PsimTime *path_savings);

/* ---- plots.c: figures, which the runs and traces must outlive ---- */

/* Runs on one machine, with those that have errors last. */
Figure *ranking_plot(const PsimJobRun *runs, size_t count);

/* Each is NULL if the run has nothing to show. */
Figure *roofline_plot(const PsimJobRun *run);
Figure *supersteps_plot(const PsimJobRun *run);

/* The trace follows TIMELINE_SVG_PLAN. */
Figure *timeline_plot(const PsimTrace *trace, const PsimJobRun *run);

/* For a terminal. The trace follows TIMELINE_TEXT_PLAN. */
void report_timeline(Report *report, const PsimTrace *trace, const PsimJobRun *run,
                     Terminal terminal);

/* ---- stages.c: what --steps prints, from a finished trace that has data ---- */

void report_stages(Report *report, const PsimTrace *trace, const PsimJobRun *run);

/* ---- holding_words.c: the data of a collective. All but the legend are to be freed ---- */

/* What the brief form of terms shows, as in "the pieces that each rank holds". */
const char *holdings_legend(const PsimHoldings *holdings);

/* As in "piece 3 of 8", "block 2" or "the vector". */
char *slot_name(const PsimHoldings *holdings, int slot);

/* As in "22" or "4–7", and as in "sum of ranks 4–7". The second is empty unless they are sums. */
char *terms_briefly(const PsimHoldings *holdings, const GPtrArray *terms);
char *terms_in_words(const PsimHoldings *holdings, const GPtrArray *terms);

/* As in "piece 3 of 8: sum of ranks 4–7"; NULL if there is no cargo. */
char *cargo_in_words(const PsimHoldings *holdings, const GPtrArray *cargo);

typedef struct {
    int first, last;
} NumberRange;

/* The ranks whose inputs went into any of the terms, as NumberRanges. */
GArray *ranks_in_terms(const PsimHoldings *holdings, PsimLabel *const *terms, guint count);

/* ---- page.c and player_*.c: the page of a single run ---- */

/* This keeps a page under 10 MB, and quick to open. */
#define PAGE_PLAN ((PsimTracePlan){50000, 64, .paths = true, .loads = true, .data = true})

/* Without a trace, it has only the headline and the summary. */
void append_run_page(GString *html, const PsimTrace *trace, const PsimJobRun *run);

/* Its run, as JSON for the player; report/web/run.js describes the fields. The report gets a
 * paragraph for each thing that is left out. */
void append_player_data(GString *json, const PsimTrace *trace, const PsimJobRun *run,
                        Report *omissions);

#endif
