# What every target shares. Without contraction, + - .* ./ and sqrt match Octave bit for bit.
add_library(gpumex_options INTERFACE)
target_include_directories(gpumex_options INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_compile_options(gpumex_options INTERFACE -Wall -Wextra -ffp-contract=off -fno-math-errno
  -fno-semantic-interposition $<$<BOOL:${GPUMEX_WERROR}>:-Werror>)

# A shared library in the package. It must name every layer that it uses, and is never unloaded, since Octave's
# tables and live arrays point into it.
function(gpumex_layer name)
  add_library(gpumex_${name} SHARED ${ARGN})
  target_link_libraries(gpumex_${name} PUBLIC gpumex_options)
  target_link_options(gpumex_${name} PRIVATE LINKER:--no-undefined LINKER:-z,nodelete LINKER:-Bsymbolic-functions)
  set_target_properties(gpumex_${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${GPUMEX_PACKAGE_DIR}/lib" BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")
endfunction()

# Sets `variable` to the C++ sources in and below `folder`, without those named after EXCEPT.
function(gpumex_sources variable folder)
  cmake_parse_arguments(PARSE_ARGV 2 "" "" "" EXCEPT)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/*.cpp")
  list(REMOVE_ITEM found ${_EXCEPT})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# Writes `output`, which defines `function`() as the list of files named after BASE.
function(gpumex_embed output function base)
  set(assembly "")
  set(entries "")
  set(paths "")
  foreach(name IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER "gpumex_${name}" symbol)
    list(APPEND paths "${base}/${name}")
    string(APPEND assembly "asm(R\"asm(.pushsection .rodata\n.balign 16\n${symbol}: .incbin \"${base}/${name}\"\n"
      "${symbol}_end: .byte 0\n.popsection)asm\");\n"
      "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "{\"${name}\", {${symbol}, ${symbol}_end}},\n")
  endforeach()
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${output}")
  file(CONFIGURE OUTPUT "${output}" @ONLY CONTENT [[
#include "cuda/embedded.hpp"
@assembly@
std::span<const gpumex::cuda::EmbeddedFile> gpumex::cuda::@function@() {
  static const EmbeddedFile files[] = {@entries@};
  return files;
}
]])
  set_source_files_properties("${output}" PROPERTIES OBJECT_DEPENDS "${paths}")
endfunction()
