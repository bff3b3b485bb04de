/* The page of a single run: the player, with the summary and the explanation below it. */
#include "report/format/html.h"
#include "report/run/runs.h"

enum { PATH_ROWS = 300 };

static void append_split(GString *html, const PsimResult *result)
{
    g_autoptr(GString) legend = g_string_new(NULL);
    g_string_append(html, "<div class=\"split\" title=\"Where the time went, along the critical "
                          "path\"><div class=\"bar\">");
    for (int part = 0; part < PSIM_PATH_PARTS; part++) {
        const char *name = psim_path_part_name(part);
        PsimTime time = psim_path_part(&result->path, part);
        if (time == 0)
            continue;
        g_string_append_printf(html, "<i class=\"%s\" style=\"width:%.3f%%\"></i>", name,
                               100 * (double)time / (double)result->time);
        g_string_append_printf(legend, "<span class=\"key\"><i class=\"%s\"></i>%s %s</span>", name,
                               name, psim_show_share((uint64_t)time, (uint64_t)result->time).text);
    }
    g_string_append_printf(html, "</div>%s</div>", legend->str);
}

static void append_alert(GString *html, const char *message)
{
    g_auto(GStrv) parts = g_strsplit(message, "\n", 2);
    if (g_strv_length(parts) < 2) {
        html_element(html, "p", "alert", message);
        return;
    }
    g_string_append(html, "<details class=\"alert\" open>");
    html_element(html, "summary", NULL, parts[0]);
    html_element(html, "p", NULL, parts[1]);
    g_string_append(html, "</details>");
}

static void append_headline(const Player *player, const PsimJobRun *run)
{
    static const char *const verdicts[] = {"simulated", "simulated and verified", "wrong result"};
    g_autoptr(GError) failure = NULL;
    const char *verdict = verdicts[run->outcome.verdict];
    if (run->error)
        verdict =
            run->error->code == PSIM_ERROR_DEADLOCK ? "until the deadlock" : "until it stopped";
    else
        append_split(player->headline, &run->outcome.result);
    if (!psim_run_check(run, &failure))
        append_alert(player->alert, failure->message);
    g_string_append_printf(
        player->headline, "<div class=\"total%s\"><strong>%s</strong><span>%s</span></div>",
        failure ? " failed" : "", psim_show_time_briefly(run->outcome.result.time).text, verdict);
}

static void add_cards(Report *report, const PsimTrace *trace, const PsimJobRun *run)
{
    if (run->error) {
        report_section(report, "Summary", CARD_NARROW);
        report_machine(report, &run->job.machine, run);
        return;
    }
    report_summary(report, run, false);
    if (trace && run->outcome.result.time > 0) {
        report_bottlenecks(report, trace, run);
        report_critical_steps(report, trace, run, PATH_ROWS);
    }
    report_figure(report, supersteps_plot(run), CARD_NARROW);
    report_figure(report, roofline_plot(run), CARD_NARROW);
}

void append_run_page(GString *html, const PsimTrace *trace, const PsimJobRun *run)
{
    g_autoptr(GString) headline = g_string_new(NULL);
    g_autoptr(GString) alert = g_string_new(NULL);
    g_autoptr(GString) json = g_string_new(NULL);
    Player player = {headline, alert, json};
    append_headline(&player, run);

    g_autoptr(Report) report = report_new();
    report->title = g_strdup(run->job.algorithm->name);
    report->subtitle = run_in_brief(run, true);
    report_section(report, "Left out of this page", CARD_WIDE);
    if (trace)
        append_player_data(json, trace, run, report);
    add_cards(report, trace, run);
    append_html(html, report, &player);
}
