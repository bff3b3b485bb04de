bin_PROGRAMS = sum plain
noinst_LIBRARIES = libcount.a
libcount_a_SOURCES = count.c count.h
sum_SOURCES = sum.cpp
LDADD = libcount.a
