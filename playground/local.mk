# psim as WebAssembly in one page; see ./bootstrap playground. The platform's files take the place of
# mpi/, study/batch.c and the native parts of sim/coroutine/.

# A module comes after those that it imports. They are joined to those of the report's page.
playground_files = \
	playground/web/playground.html \
	playground/web/playground.css \
	playground/web/elements.js \
	playground/web/engine.js \
	playground/web/command.js \
	playground/web/scales.js \
	playground/web/panel.js \
	playground/web/race.js \
	playground/web/result.js \
	playground/web/labs.js \
	playground/web/playground.js

EXTRA_DIST += $(playground_files) playground/assemble.js playground/asyncify.js playground/build \
	playground/libraries playground/worker.js

.PHONY: playground
if BROWSER
libpsim_a_SOURCES += \
	playground/batch.c \
	playground/context.c \
	playground/program.c \
	playground/stack_memory.c

noinst_PROGRAMS += engine.js
engine_js_SOURCES = \
	playground/callbacks.c \
	playground/controls.c \
	playground/main.c \
	playground/playground.h
engine_js_LDADD = $(psim_libraries)

# Linking at -O2 would inline context.c's driver before Asyncify has seen it.
engine_js_LDFLAGS = -O1 --profiling-funcs -sMODULARIZE -sEXPORT_NAME=createEngine -sINVOKE_RUN=0 \
	-sENVIRONMENT=worker -sEXPORTED_RUNTIME_METHODS=FS,callMain -sSTACK_SIZE=1MB \
	-sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sDYNAMIC_EXECUTION=0 \
	--js-library $(srcdir)/playground/asyncify.js \
	$$(sed -n 's/^WRAPPER([^,]*, \([a-z_]*\),.*/-Wl,--wrap=\1/p' $(srcdir)/playground/callbacks.c)

# No switch happens inside a library, so those are left as fast and as small as they were.
never_switch = g_*,gsl_*,yaml_*,pcre2_*,_pcre2_*,match,printf_core,*printf*,qsort*,__qsort*,main

CLEANFILES += engine.wasm psim.wasm playground.html
psim.wasm: engine.js$(EXEEXT)
	$(AM_V_GEN)"$$EM_BINARYEN_ROOT"/bin/wasm-opt engine.wasm -o $@ --asyncify -O2 --strip-debug \
	  --pass-arg=asyncify-ignore-imports '--pass-arg=asyncify-removelist@$(never_switch)'

playground: $(BUILT_SOURCES)
	$(MAKE) $(AM_MAKEFLAGS) psim.wasm
	node $(srcdir)/playground/assemble.js $(srcdir) $(PACKAGE_VERSION) $(page_files) \
	  $(playground_files) >playground.html
endif
