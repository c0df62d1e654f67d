# Fonts, samples and lessons are compiled in, so that each program is one file.
find_program(NODE node REQUIRED NO_CMAKE_FIND_ROOT_PATH)
if(NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules)
  message(FATAL_ERROR "Run `npm ci` first: the fonts and the page's tools come from npm.")
endif()

# mesoscope_assets(SET DEPENDENCY...) makes mesoscope-assets-SET, which defines find_asset().
function(mesoscope_assets set)
  set(tool ${PROJECT_SOURCE_DIR}/tools/embed-assets.ts)
  set(source ${PROJECT_BINARY_DIR}/generated/assets_${set}.cpp)
  add_custom_command(OUTPUT ${source} COMMAND ${NODE} ${tool} ${set} ${source} DEPENDS ${tool} ${ARGN}
                     WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_library(mesoscope-assets-${set} STATIC EXCLUDE_FROM_ALL ${source})
  target_include_directories(mesoscope-assets-${set} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()

mesoscope_assets(fonts)
