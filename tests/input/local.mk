check_PROGRAMS += tests/input/key_list_test
check_PROGRAMS += tests/input/quantity_test
check_PROGRAMS += tests/input/text_file_test
check_PROGRAMS += tests/input/tokenizer_test
check_PROGRAMS += tests/input/units_test
