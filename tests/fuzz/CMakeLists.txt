# One program holds every target; the variable MESOSCOPE_FUZZ_TARGET chooses among them.
add_executable(mesoscope-fuzz targets.cpp)
mesoscope_warnings(mesoscope-fuzz)
target_link_libraries(mesoscope-fuzz PRIVATE mesoscope)
if(MESOSCOPE_SANITIZE MATCHES "fuzzer")
  target_link_options(mesoscope-fuzz PRIVATE -fsanitize=fuzzer)
else()
  set_target_properties(mesoscope-fuzz PROPERTIES EXCLUDE_FROM_ALL TRUE)
endif()
