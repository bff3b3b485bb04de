public_headers += \
	study/batch.h \
	study/changes.h \
	study/fit.h \
	study/results.h \
	study/run.h \
	study/study.h \
	study/sweep.h \
	study/threshold.h

libpsim_a_SOURCES += \
	study/baselines.c \
	study/baselines.h \
	study/changes.c \
	study/fit.c \
	study/isoefficiency.c \
	study/ranking.c \
	study/ranking.h \
	study/results.c \
	study/run.c \
	study/search.c \
	study/search.h \
	study/study.c \
	study/sweep.c \
	study/threshold.c \
	study/trace/activity.c \
	study/trace/holdings.c \
	study/trace/holdings.h \
	study/trace/key_history.c \
	study/trace/labelled_run.c \
	study/trace/loads.c \
	study/trace/loads.h \
	study/trace/messages.c \
	study/trace/messages.h \
	study/trace/paths.c \
	study/trace/paths.h \
	study/trace/snapshot.c \
	study/trace/stages.c \
	study/trace/keys.h \
	study/trace/trace.c \
	study/trace/trace.h

if !BROWSER
libpsim_a_SOURCES += \
	study/batch.c \
	study/check/attempt.c \
	study/check/check.c \
	study/check/check.h \
	study/check/files.c \
	study/check/races.c \
	study/check/subject.h \
	study/check/transcript.c \
	study/check/transcript.h
endif
