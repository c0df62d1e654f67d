# mesoscope_program(TARGET FOLDER): a console program; under Emscripten, one for Node.
function(mesoscope_program target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${target} ${sources})
  mesoscope_warnings(${target})
  target_link_libraries(${target} PRIVATE mesoscope mesoscope-assets-fonts)
  target_compile_options(${target} PRIVATE -O1) # All the work is in the library.
  if(EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES SUFFIX .cjs)
    target_link_options(${target} PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
  endif()
endfunction()

mesoscope_program(mesoscope-cli cli)
set_target_properties(mesoscope-cli PROPERTIES OUTPUT_NAME mesoscope)
target_link_libraries(mesoscope-cli PRIVATE mesoscope-cli11)

mesoscope_program(mesoscope-bench bench)
target_sources(mesoscope-bench PRIVATE cli/files.cpp)
