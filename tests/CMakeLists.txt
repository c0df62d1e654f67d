FetchContent_Declare(Catch2 GIT_REPOSITORY https://github.com/catchorg/Catch2 GIT_TAG v3.8.1
                     FIND_PACKAGE_ARGS 3)
FetchContent_MakeAvailable(Catch2)
include(Catch)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(mesoscope-tests ${sources})
mesoscope_warnings(mesoscope-tests)
# The time goes into the library, so optimising the tests would only slow the build.
target_compile_options(mesoscope-tests PRIVATE -O0)
target_include_directories(mesoscope-tests PRIVATE .)
target_link_libraries(mesoscope-tests PRIVATE mesoscope mesoscope-json mesoscope-stb mesoscope-assets-fonts
                                              Catch2::Catch2WithMain)
catch_discover_tests(mesoscope-tests ADD_TAGS_AS_LABELS DISCOVERY_MODE PRE_TEST
                     WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_subdirectory(fuzz)
