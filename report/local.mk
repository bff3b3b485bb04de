# Users see the topics in the order of these lines.
topic_sources = \
	report/run/topics/work.c \
	report/run/topics/sort.c \
	report/run/topics/scaling.c \
	report/run/topics/program.c \
	report/run/topics/bsp.c \
	report/run/topics/pattern.c

libcli_a_SOURCES += \
	$(topic_sources) \
	report/figures/bars.c \
	report/figures/bars.h \
	report/figures/chart.c \
	report/figures/chart.h \
	report/figures/frame.c \
	report/figures/frame.h \
	report/figures/machine_svg.c \
	report/figures/machine_svg.h \
	report/figures/map.c \
	report/figures/map.h \
	report/figures/marks.c \
	report/figures/marks.h \
	report/figures/stage_table.c \
	report/figures/stage_table.h \
	report/figures/trace_figures.h \
	report/figures/timeline_svg.c \
	report/figures/timeline_text.c \
	report/format/html.c \
	report/format/html.h \
	report/format/json.c \
	report/format/json.h \
	report/format/rows.c \
	report/format/rows.h \
	report/format/svg.c \
	report/format/svg.h \
	report/format/text.c \
	report/format/text.h \
	report/model/record.c \
	report/model/record.h \
	report/model/report.c \
	report/model/report.h \
	report/run/bottlenecks.c \
	report/run/conditions.c \
	report/run/explanation.c \
	report/run/holding_words.c \
	report/run/page.c \
	report/run/player_data.c \
	report/run/player_holdings.c \
	report/run/player_keys.c \
	report/run/player_machine.c \
	report/run/player_writer.h \
	report/run/plots.c \
	report/run/ranking.c \
	report/run/runs.h \
	report/run/stages.c \
	report/run/summary.c \
	report/run/topics/topic.c \
	report/run/topics/topic.h \
	report/run/trace_file.c \
	report/run/trace_file.h \
	report/study/accuracy.c \
	report/study/check.c \
	report/study/columns.c \
	report/study/fit.c \
	report/study/plots.c \
	report/study/results.h \
	report/study/scaling.c \
	report/study/sweep.c \
	report/study/studies.h \
	report/study/tables.c \
	report/study/threshold.c \
	report/study/words.c

BUILT_SOURCES += generated/topics.inc
generated/topics.inc: $(topic_sources) Makefile
	$(AM_V_GEN)$(list_descriptors) Topic topics $(topic_sources)

# Built into psim. A module comes after those that it imports.
page_files = \
	report/web/page.html \
	report/web/page.css \
	report/web/player.html \
	report/web/player.css \
	report/web/theme.js \
	report/web/words.js \
	report/web/sort.js \
	report/web/collective.js \
	report/web/stops.js \
	report/web/run.js \
	report/web/surface.js \
	report/web/pointer.js \
	report/web/player.js \
	report/web/cells.js \
	report/web/keys.js \
	report/web/holdings.js \
	report/web/geometry.js \
	report/web/nodes.js \
	report/web/packets.js \
	report/web/machine.js \
	report/web/gantt.js \
	report/web/timeline.js \
	report/web/traffic.js \
	report/web/controls.js \
	report/web/mount.js \
	report/web/main.js

EXTRA_DIST += $(page_files)
BUILT_SOURCES += generated/page.inc
generated/page.inc: $(page_files) Makefile
	$(AM_V_GEN)$(embed_files) $(page_files)
