algorithm_sources += \
	algorithms/gather/linear.c \
	algorithms/gather/binomial.c
