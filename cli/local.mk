# Users see what is in these two lists in the order of the lines.
command_sources = \
	cli/commands/simulate.c \
	cli/commands/sweep.c \
	cli/commands/threshold.c \
	cli/commands/check.c \
	cli/commands/fit.c \
	cli/commands/list.c \
	cli/commands/describe.c \
	cli/commands/env.c

section_sources = \
	cli/settings/machine_settings.c \
	cli/settings/graph_settings.c \
	cli/settings/cluster_settings.c \
	cli/settings/node_settings.c \
	cli/settings/workload_settings.c \
	cli/settings/pattern_settings.c \
	cli/settings/sort_settings.c \
	cli/settings/kernel_settings.c \
	cli/settings/program_settings.c \
	cli/settings/study_settings.c \
	cli/settings/output_settings.c \
	cli/settings/limit_settings.c

libcli_a_SOURCES += \
	$(command_sources) $(section_sources) \
	cli/commands/command.c \
	cli/commands/command.h \
	cli/commands/help.c \
	cli/input/key_list.h \
	cli/input/keys/keys.h \
	cli/input/keys/list.c \
	cli/input/keys/reader.c \
	cli/input/keys/table.c \
	cli/input/numeral.c \
	cli/input/numeral.h \
	cli/input/quantity.c \
	cli/input/quantity.h \
	cli/input/text_file.c \
	cli/input/text_file.h \
	cli/input/timings/benchmarks.c \
	cli/input/timings/cell.c \
	cli/input/timings/columns.c \
	cli/input/timings/series.c \
	cli/input/timings/table.c \
	cli/input/timings/table.h \
	cli/input/timings/timings.c \
	cli/input/timings/timings.h \
	cli/input/tokenizer.c \
	cli/input/tokenizer.h \
	cli/input/typography.c \
	cli/input/typography.h \
	cli/input/unit.c \
	cli/output/console.c \
	cli/output/console.h \
	cli/output/file_kind.c \
	cli/output/file_kind.h \
	cli/output/output_file.c \
	cli/output/output_file.h \
	cli/run/measurements.c \
	cli/run/measurements.h \
	cli/run/notes.c \
	cli/run/outputs.c \
	cli/run/outputs.h \
	cli/run/run.c \
	cli/run/setup.c \
	cli/run/setup.h \
	cli/run/study_setup.c \
	cli/run/study_setup.h \
	cli/run/values.c \
	cli/run/views.c \
	cli/run/views.h \
	cli/settings/assignments.c \
	cli/settings/assignments.h \
	cli/settings/fitted_machine.c \
	cli/settings/flags.c \
	cli/settings/flat_yaml.c \
	cli/settings/machine_file.c \
	cli/settings/machine_file.h \
	cli/settings/machine_size.c \
	cli/settings/range.c \
	cli/settings/range.h \
	cli/settings/setting.c \
	cli/settings/setting.h \
	cli/settings/setting_types.c \
	cli/settings/settings.c \
	cli/settings/settings.h

# Users' programs call into these two, so all of the library is linked in and exported.
bin_PROGRAMS += psim psimrun
psim_SOURCES = cli/main.c
psim_LDADD = $(libpsim_a_OBJECTS) $(psim_libraries)
psim_DEPENDENCIES = libcli.a libpsim.a
psim_LDFLAGS = -rdynamic
psimrun_SOURCES = cli/psimrun.c
psimrun_LDADD = $(psim_LDADD)
psimrun_DEPENDENCIES = $(psim_DEPENDENCIES)
psimrun_LDFLAGS = $(psim_LDFLAGS)

BUILT_SOURCES += generated/commands.inc generated/settings.inc
generated/commands.inc: $(command_sources) Makefile
	$(AM_V_GEN)$(list_descriptors) Command commands $(command_sources)
generated/settings.inc: $(section_sources) Makefile
	$(AM_V_GEN)$(list_descriptors) SettingSection setting_sections $(section_sources)

# ---- The man pages, the completion and docs/settings.md ----

noinst_PROGRAMS += write-manual
write_manual_SOURCES = cli/write_manual.c
write_manual_LDADD = $(psim_libraries)

manual_pages = generated/psim.1 generated/psimcc.1 generated/psimcxx.1 generated/psimrun.1
completiondir = $(datadir)/bash-completion/completions
CLEANFILES += $(manual_pages) generated/psim

# They are written by a program of the build, which a cross build cannot run.
if !CROSS_COMPILING
man1_MANS = $(manual_pages)
completion_DATA = generated/psim
endif

$(manual_pages) generated/psim: write-manual$(EXEEXT)
	$(AM_V_GEN)./write-manual $(@F) >$@.new && mv $@.new $@

.PHONY: update-docs
update-docs: all
	./write-manual settings.md >$(srcdir)/docs/settings.md
