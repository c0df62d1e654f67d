# Third-party libraries. Each comes from its folder under $MESOSCOPE_LIBRARIES, which `./run` fills,
# or else from upstream's tag. We compile the few files that we need, never a library's own build.
include(FetchContent)
set(MESOSCOPE_LIBRARIES "$ENV{MESOSCOPE_LIBRARIES}" CACHE PATH "Folder of unpacked library sources")

# mesoscope_library(NAME REPOSITORY TAG INCLUDE folder... [SOURCES file...] [DEFINE macro...])
# makes the target mesoscope-NAME. Its objects go into whichever target links it.
function(mesoscope_library name repository tag)
  cmake_parse_arguments(PARSE_ARGV 3 library "" "" "INCLUDE;SOURCES;DEFINE")
  set(folder "${MESOSCOPE_LIBRARIES}/${name}")
  if(NOT MESOSCOPE_LIBRARIES OR NOT EXISTS "${folder}")
    FetchContent_Declare(mesoscope_${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag}
                         SOURCE_SUBDIR not-built)
    FetchContent_MakeAvailable(mesoscope_${name})
    set(folder "${mesoscope_${name}_SOURCE_DIR}")
  endif()
  set(${name}_FOLDER "${folder}" CACHE INTERNAL "")
  list(TRANSFORM library_INCLUDE PREPEND "${folder}/")
  list(TRANSFORM library_SOURCES PREPEND "${folder}/")
  if(library_SOURCES)
    add_library(mesoscope-${name} OBJECT EXCLUDE_FROM_ALL ${library_SOURCES})
    target_compile_options(mesoscope-${name} PRIVATE -w)
    set(scope PUBLIC)
  else()
    add_library(mesoscope-${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(mesoscope-${name} SYSTEM ${scope} ${library_INCLUDE})
  target_compile_definitions(mesoscope-${name} ${scope} ${library_DEFINE})
endfunction()

set(github https://github.com)
# Eigen sizes the blocks of a product, and so the order of its sums, by the processor's caches and
# registers. Fixed values make every build round alike.
mesoscope_library(
  eigen https://gitlab.com/libeigen/eigen 5.0.1 INCLUDE .
  DEFINE EIGEN_NO_CPUID EIGEN_DEFAULT_L1_CACHE_SIZE=32768 EIGEN_DEFAULT_L2_CACHE_SIZE=524288
         EIGEN_DEFAULT_L3_CACHE_SIZE=4194304 EIGEN_ARCH_DEFAULT_NUMBER_OF_REGISTERS=16)
mesoscope_library(json ${github}/nlohmann/json v3.12.0 INCLUDE include)
mesoscope_library(fast_float ${github}/fastfloat/fast_float v8.1.0 INCLUDE include)
mesoscope_library(nanoflann ${github}/jlblancoc/nanoflann v1.6.1 INCLUDE include)
mesoscope_library(unordered_dense ${github}/martinus/unordered_dense v4.8.1 INCLUDE include)
mesoscope_library(stb ${github}/nothings/stb 5c20573 INCLUDE .)
mesoscope_library(pugixml ${github}/zeux/pugixml v1.14 INCLUDE src SOURCES src/pugixml.cpp
                  DEFINE PUGIXML_NO_XPATH)
mesoscope_library(utf8proc ${github}/JuliaStrings/utf8proc v2.9.0 INCLUDE . SOURCES utf8proc.c
                  DEFINE UTF8PROC_STATIC)
if(MESOSCOPE_SANITIZE) # It measures its output by advancing a null pointer, which it never follows.
  target_compile_options(mesoscope-utf8proc PRIVATE -fno-sanitize=pointer-overflow)
endif()
mesoscope_library(md4c ${github}/mity/md4c release-0.5.2 INCLUDE src SOURCES src/md4c.c src/entity.c)
mesoscope_library(
  zlib ${github}/madler/zlib v1.3.1 INCLUDE . contrib/minizip
  SOURCES adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c
          contrib/minizip/ioapi.c contrib/minizip/unzip.c
  DEFINE ZLIB_CONST NOUNCRYPT)

if(MESOSCOPE_PROGRAMS)
  mesoscope_library(cli11 ${github}/CLIUtils/CLI11 v2.5.0 INCLUDE include)
endif()
