cmake_minimum_required(VERSION 3.25)
project(mesoscope VERSION 0.1.0 LANGUAGES C CXX)

option(MESOSCOPE_PROGRAMS "Build the front ends, tests and benchmarks, not the library alone"
       ${PROJECT_IS_TOP_LEVEL})
set(MESOSCOPE_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize")
set(MESOSCOPE_WEB_LINK "-O3" CACHE STRING "WebAssembly link level; -O1 links in seconds")

include(tools/cmake/flags.cmake)
include(tools/cmake/libraries.cmake)

add_subdirectory(core)
if(MESOSCOPE_PROGRAMS)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  include(tools/cmake/assets.cmake)
  add_subdirectory(native)
  add_subdirectory(web)
  if(NOT EMSCRIPTEN)
    add_subdirectory(native/desktop)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
