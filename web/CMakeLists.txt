mesoscope_library(
  imgui https://github.com/ocornut/imgui v1.90.1 INCLUDE .
  SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/imgui_stdlib.cpp
          backends/imgui_impl_opengl3.cpp
  DEFINE IMGUI_USER_CONFIG="ui/kit/imgui_settings.hpp")
target_include_directories(mesoscope-imgui PUBLIC .)
target_compile_options(mesoscope-imgui PRIVATE -O2)

file(GLOB_RECURSE shipped CONFIGURE_DEPENDS ../assets/samples/* ../assets/lessons/*)
mesoscope_assets(window ${shipped} ${CMAKE_CURRENT_SOURCE_DIR}/ui/kit/icons.hpp ${PROJECT_SOURCE_DIR}/docs/notices.md)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ui/*.cpp)
add_library(mesoscope-ui STATIC ${sources})
mesoscope_warnings(mesoscope-ui)
target_compile_options(mesoscope-ui PRIVATE -Os)
target_link_libraries(mesoscope-ui PUBLIC mesoscope mesoscope-imgui mesoscope-assets-window PRIVATE mesoscope-json)
# The sources of a folder are compiled as one, since parsing the headers takes most of the time.
set_target_properties(mesoscope-ui PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder kit lessons panes state views)
  file(GLOB sources ui/${folder}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
endforeach()

if(EMSCRIPTEN)
  add_executable(mesoscope-window page/browser.cpp)
  mesoscope_warnings(mesoscope-window)
  target_compile_options(mesoscope-window PRIVATE -Os)
  target_link_libraries(mesoscope-window PRIVATE mesoscope-ui)
  set(embedded -lembind -sMODULARIZE -sEXPORT_NAME=createEngine -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0
               -sFILESYSTEM=0 -sEXPORTED_RUNTIME_METHODS=HEAPU8)
  target_link_options(mesoscope-window PRIVATE ${embedded} -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)

  file(GLOB glue CONFIGURE_DEPENDS page/*.ts page/*.html api/*.ts)
  set(page ${PROJECT_BINARY_DIR}/mesoscope.html)
  add_custom_command(
    OUTPUT ${page} COMMAND ${NODE} tools/pack-page.ts $<TARGET_FILE:mesoscope-window> ${page}
    DEPENDS mesoscope-window ${glue} ../tools/pack-page.ts WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_custom_target(mesoscope-page ALL DEPENDS ${page})

  add_executable(mesoscope-engine api/engine.cpp)
  mesoscope_warnings(mesoscope-engine)
  target_compile_options(mesoscope-engine PRIVATE -Os)
  target_include_directories(mesoscope-engine PRIVATE .)
  target_link_libraries(mesoscope-engine PRIVATE mesoscope)
  target_link_options(mesoscope-engine PRIVATE ${embedded})
  add_custom_command(
    OUTPUT ${PROJECT_SOURCE_DIR}/dist/catalogue.d.ts COMMAND ${NODE} tools/pack-npm.ts ${PROJECT_BINARY_DIR}
    DEPENDS mesoscope-engine mesoscope-cli ${glue} ../tools/pack-npm.ts WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_custom_target(mesoscope-npm ALL DEPENDS ${PROJECT_SOURCE_DIR}/dist/catalogue.d.ts)
endif()
