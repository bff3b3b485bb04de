check_PROGRAMS += tests/study/study_test

tests_study_study_test_SOURCES = \
	tests/study/cases.h \
	tests/study/fit_cases.c \
	tests/study/library_cases.c \
	tests/study/plot_cases.c \
	tests/study/range_cases.c \
	tests/study/scaling_cases.c \
	tests/study/study_test.c \
	tests/study/sweep_cases.c \
	tests/study/threshold_cases.c \
	tests/study/timings_cases.c \
	tests/study/worker_cases.c

EXTRA_DIST += tests/study/samples
