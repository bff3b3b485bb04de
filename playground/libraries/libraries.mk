# Compiles the parts of GLib, PCRE2, libyaml and GSL that psim needs, unchanged, into libraries.a in
# the current folder, with their headers in include/. Their own build systems would take ten times
# as long. playground/build copies this folder there, and runs GNU make.

source_of = $(wildcard $(PLAYGROUND_SOURCES)/$1-*[0-9])
glib := $(call source_of,glib)
pcre2 := $(call source_of,pcre2)
yaml := $(call source_of,yaml)
gsl := $(call source_of,gsl)

# The linker takes only what is called, so these lists need not be tight.
glib_files = garcbox garray gatomic gbacktrace gbitlock gbytes gcharset gconvert gdir genviron \
	gerror gfileutils ggettext ghash glib-init glist gmain gmem gmessages gpattern gprintf gqsort \
	gquark gqueue grand grcbox grefcount gregex gsequence gshell gslice gslist gstdio gstrfuncs \
	gstring gstringchunk gstrvbuilder gtestutils gthread gthread-posix gtimer gtranslit gtree \
	gunidecomp guniprop gutf8 gutils
pcre2_files = auto_possess compile config context error extuni find_bracket jit_compile match \
	match_data newline ord2utf pattern_info script_run string_utils study substring tables ucd \
	valid_utf xclass
yaml_files = api parser reader scanner
gsl_files = err/error err/stream sys/infnan sys/fdiv sys/log1p sys/pow_int complex/math \
	complex/inline fit/linear rng/default rng/inline rng/mt rng/rng rng/taus statistics/mean \
	statistics/median statistics/select statistics/variance \
	randist/beta randist/gamma randist/gauss randist/gausszig randist/shuffle \
	randist/tdist cdf/beta cdf/betainv cdf/fdistinv cdf/gauss cdf/gaussinv cdf/tdist cdf/tdistinv \
	specfunc/beta specfunc/elementary specfunc/exp specfunc/gamma specfunc/log specfunc/psi \
	specfunc/trig specfunc/zeta specfunc/gamma_inc specfunc/erfc specfunc/expint

objects = $(glib_files:%=glib/%.o) glib/libcharset/localcharset.o $(pcre2_files:%=pcre2/%.o) \
	pcre2/chartables.o $(yaml_files:%=yaml/%.o) $(gsl_files:%=gsl/%.o)
compile = mkdir -p $(@D) && emcc -sMEMORY64=2 -O2 -w -ffp-contract=off -Iinclude -c -o $@

libraries.a: $(objects)
	rm -f $@ && emar qcs $@ $(objects)

$(objects): include/.complete
include/.complete:
	mkdir -p include/glib/deprecated include/gsl glib gsl
	cp $(glib)/glib/*.h include/glib
	cp $(glib)/glib/deprecated/*.h include/glib/deprecated
	cp $(glib)/glib/glib.h $(yaml)/include/yaml.h include
	sed -f glibconfig.sed $(glib)/glib/glibconfig.h.in >include/glibconfig.h
	cp glib_config.h glib/config.h
	cp $(pcre2)/src/pcre2.h.generic include/pcre2.h
	cp $(gsl)/gsl_*.h $(gsl)/*/gsl_*.h include/gsl
	cp gsl_config.h gsl/config.h
	touch $@

glib/%.o: $(glib)/glib/%.c
	$(compile) -DGLIB_COMPILATION '-DG_LOG_DOMAIN="GLib"' -Iglib -I$(glib) -I$(glib)/glib \
	  -I$(glib)/glib/libcharset -Wno-incompatible-function-pointer-types $<

pcre2_flags = -include $(pcre2)/src/config.h.generic -DPCRE2_CODE_UNIT_WIDTH=8 -DSUPPORT_UNICODE \
	-DHAVE_MEMMOVE -I$(pcre2)/src
pcre2/%.o: $(pcre2)/src/pcre2_%.c
	$(compile) $(pcre2_flags) $<
pcre2/chartables.o: $(pcre2)/src/pcre2_chartables.c.dist
	$(compile) $(pcre2_flags) -x c $<

yaml/%.o: $(yaml)/src/%.c
	$(compile) -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH=5 \
	  '-DYAML_VERSION_STRING="0.2.5"' $<

gsl/%.o: $(gsl)/%.c
	$(compile) -Igsl -I$(gsl) $<
