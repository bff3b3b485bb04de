libcli_a_SOURCES += \
	cli/input/key_list.h \
	cli/input/keys/key_list.c \
	cli/input/keys/keys.h \
	cli/input/keys/list.c \
	cli/input/keys/reader.c \
	cli/input/keys/table.c \
	cli/input/numeral.c \
	cli/input/numeral.h \
	cli/input/quantity.c \
	cli/input/quantity.h \
	cli/input/text_file.c \
	cli/input/text_file.h \
	cli/input/timings/cell.c \
	cli/input/timings/cell.h \
	cli/input/timings/columns.c \
	cli/input/timings/table.c \
	cli/input/timings/table.h \
	cli/input/timings/timings.c \
	cli/input/timings/timings.h \
	cli/input/tokenizer.c \
	cli/input/tokenizer.h \
	cli/input/typography.c \
	cli/input/typography.h \
	cli/input/unit.c \
	cli/input/unit.h
