# `psim env` gives this file to CMake. CMake calls the compiler itself, takes only some of mpicc's
# flags, and gives them only to targets that link MPI. psim needs them all, for all of a project.
include_guard(GLOBAL)

foreach(language C CXX)
  set(_any "$<COMPILE_LANGUAGE:${language}>")
  set(_gcc "$<COMPILE_LANG_AND_ID:${language},GNU>")
  add_compile_options(
    "$<${_any}:-gdwarf-4;-fPIC;-fno-optimize-sibling-calls;-fno-lto;-fsanitize-coverage=trace-pc>"
    "$<${_gcc}:-fno-crossjumping;-fno-tree-tail-merge;-fno-ipa-icf>")
endforeach()

# For a project that links "mpi" by name.
add_link_options("-L${CMAKE_CURRENT_LIST_DIR}")

# The object lets programs without MPI link, and run as usual.
add_link_options("${CMAKE_CURRENT_LIST_DIR}/uncounted.o")
if(NOT CMAKE_HOST_APPLE)
  add_link_options("$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-pie>")
endif()

# All ranks would share the variables of a shared library.
function(add_library name)
  # cmake-lint: disable=C0103
  set(BUILD_SHARED_LIBS OFF)
  if(NOT ";${ARGN};" MATCHES ";SHARED;" OR ";${ARGN};" MATCHES ";IMPORTED;")
    _add_library("${name}" ${ARGN})
    return()
  endif()
  message(STATUS "psim: ${name} will be a static library, and install(EXPORT) is skipped")
  list(REMOVE_ITEM ARGN SHARED)
  _add_library("${name}" STATIC ${ARGN})
  set_target_properties("${name}" PROPERTIES SUFFIX .shared.a)
  set_property(GLOBAL PROPERTY PSIM_MADE_STATIC TRUE)
endfunction()

# A static library can be exported only with all that it links, which the project did not plan for.
function(install)
  get_property(made_static GLOBAL PROPERTY PSIM_MADE_STATIC)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "" "") # keeps the semicolons in an argument
  if(NOT made_static OR NOT ARGV0 MATCHES "^EXPORT$")
    _install(${given_UNPARSED_ARGUMENTS})
  endif()
endfunction()
