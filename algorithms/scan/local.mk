algorithm_sources += \
	algorithms/scan/linear.c \
	algorithms/scan/doubling.c
