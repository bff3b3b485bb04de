algorithm_sources += \
	algorithms/allreduce/tree.c \
	algorithms/allreduce/doubling.c \
	algorithms/allreduce/ring.c \
	algorithms/allreduce/rabenseifner.c
