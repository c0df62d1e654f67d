# Compiler settings for everything in this project.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# One seed gives one answer everywhere, so every build does the same arithmetic: no fused
# multiply-add, and vectors of 128 bits, which is all that WebAssembly has.
add_compile_options(-ffp-contract=off -fno-math-errno -ffunction-sections -fdata-sections)
if(EMSCRIPTEN)
  add_compile_options(-msimd128 -msse4.2 -fwasm-exceptions -Wno-version-check)
  add_link_options(
    ${MESOSCOPE_WEB_LINK} -msimd128 -fwasm-exceptions -Wno-version-check -sALLOW_MEMORY_GROWTH
    -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=4MB
    # Binaryen would fold each function that has one caller into it, and a browser optimises a
    # function only between calls: a long first run would never leave the slow tier.
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=19)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-msse4.2 -mpopcnt)
endif()

if(MESOSCOPE_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=${MESOSCOPE_SANITIZE} -fno-sanitize-recover=all
                      -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${MESOSCOPE_SANITIZE})
endif()

# Our own code, as against the libraries that are compiled with it.
function(mesoscope_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
endfunction()
