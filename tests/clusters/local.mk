check_PROGRAMS += \
	tests/clusters/machines_test \
	tests/clusters/measured_test
