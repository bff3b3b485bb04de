# `psim env` gives this file to CMake. CMake calls the compiler itself, takes only some of mpicc's
# flags, and gives them only to targets that link MPI. psim needs them all, for all of a project.
include_guard(GLOBAL)

foreach(language C CXX)
  set(_gcc "$<COMPILE_LANG_AND_ID:${language},GNU>")
  set(_clang "$<COMPILE_LANG_AND_ID:${language},Clang,AppleClang>")
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:${language}>:-g;-fPIC;-fno-optimize-sibling-calls>"
    "$<$<COMPILE_LANGUAGE:${language}>:-fsanitize-coverage=trace-pc>"
    "$<${_gcc}:-fno-crossjumping;-fno-tree-tail-merge;-fno-ipa-icf>"
    "$<${_clang}:-fdebug-default-version=4>")
endforeach()

# The object lets programs without MPI link, and run as usual.
add_link_options("${CMAKE_CURRENT_LIST_DIR}/uncounted.o")
if(NOT CMAKE_HOST_APPLE)
  add_link_options("$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-pie>")
endif()

# All ranks would share the variables of a shared library.
function(add_library name)
  list(FIND ARGN IMPORTED imported)
  if(imported EQUAL -1)
    list(TRANSFORM ARGN REPLACE "^SHARED$" STATIC)
  endif()
  # cmake-lint: disable=C0103
  set(BUILD_SHARED_LIBS OFF)
  _add_library("${name}" ${ARGN})
endfunction()
