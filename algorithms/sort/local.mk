# Sorts are listed to users in this order.
algorithm_sources += \
	algorithms/sort/rank_sort.c \
	algorithms/sort/rank_grid.c \
	algorithms/sort/bubble_pipeline.c \
	algorithms/sort/odd_even.c \
	algorithms/sort/shearsort.c \
	algorithms/sort/shearsort_transpose.c \
	algorithms/sort/merge_tree.c \
	algorithms/sort/merge_chunks.c \
	algorithms/sort/quicksort_tree.c \
	algorithms/sort/quicksort_farm.c \
	algorithms/sort/quicksort.c \
	algorithms/sort/hyperquicksort.c \
	algorithms/sort/rquick.c \
	algorithms/sort/bitonic.c \
	algorithms/sort/counting.c \
	algorithms/sort/radix.c \
	algorithms/sort/bucket.c \
	algorithms/sort/sample.c \
	algorithms/sort/psrs.c \
	algorithms/sort/bsp_sample.c

libpsim_a_SOURCES += \
	algorithms/sort/family/family.c \
	algorithms/sort/family/generate.c \
	algorithms/sort/family/outline.c \
	algorithms/sort/family/verify.c \
	algorithms/sort/host/host.c \
	algorithms/sort/steps/buckets.c \
	algorithms/sort/steps/keys.c \
	algorithms/sort/steps/pivot.c \
	algorithms/sort/steps/ranking.c

public_headers += \
	algorithms/sort/family/baseline.h \
	algorithms/sort/family/family.h \
	algorithms/sort/family/generate.h \
	algorithms/sort/family/verify.h \
	algorithms/sort/host/host.h \
	algorithms/sort/sort.h \
	algorithms/sort/sort_options.h \
	algorithms/sort/steps/blocks.h \
	algorithms/sort/steps/buckets.h \
	algorithms/sort/steps/counters.h \
	algorithms/sort/steps/note.h \
	algorithms/sort/steps/pivot.h \
	algorithms/sort/steps/ranking.h \
	algorithms/sort/steps/splitters.h \
	algorithms/sort/steps/work.h
