cmake_minimum_required(VERSION 3.25)
project(groups CXX)

# With -DMESOSCOPE_GIT=URL the library is fetched and built. Otherwise an installed one is used.
if(MESOSCOPE_GIT)
  include(FetchContent)
  FetchContent_Declare(mesoscope GIT_REPOSITORY ${MESOSCOPE_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(mesoscope)
else()
  find_package(mesoscope 0.1 REQUIRED)
endif()

add_executable(groups main.cpp)
target_link_libraries(groups PRIVATE mesoscope::mesoscope)
