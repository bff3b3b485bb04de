algorithm_sources += \
	algorithms/kernels/vector_add.c \
	algorithms/kernels/matmul.c \
	algorithms/kernels/strided_read.c

libpsim_a_SOURCES += \
	algorithms/kernels/kernel.c \
	algorithms/kernels/matrix_family.c

public_headers += algorithms/kernels/kernel.h
