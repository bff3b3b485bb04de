check_PROGRAMS += \
	tests/sorts/contract_test \
	tests/sorts/costs_test \
	tests/sorts/command_test \
	tests/sorts/host_test \
	tests/sorts/slides_test \
	tests/sorts/verifier_test
