algorithm_sources += \
	algorithms/traffic/send.c \
	algorithms/traffic/pingpong.c \
	algorithms/traffic/shift.c \
	algorithms/traffic/traffic.c

public_headers += algorithms/traffic/traffic.h
