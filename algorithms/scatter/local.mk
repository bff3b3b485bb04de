algorithm_sources += \
	algorithms/scatter/linear.c \
	algorithms/scatter/binomial.c
