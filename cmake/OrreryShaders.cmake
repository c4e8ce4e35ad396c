# orrery_shaders(TARGET file...)
# Compiles GLSL when TARGET is built. For ripple.frag, TARGET's sources can then include
# <ripple.frag.hpp>, which defines the array shaders::ripple_frag. Call it in the folder that
# made TARGET.
function(orrery_shaders target)
  get_property(has_gpu GLOBAL PROPERTY ORRERY_WITH_GPU)
  if(has_gpu)
    find_program(ORRERY_GLSLC glslc)
    if(NOT ORRERY_GLSLC)
      message(FATAL_ERROR "orrery_shaders needs the program glslc. On Debian: apt install glslc")
    endif()
  endif()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}-shaders)
  set(includes "$<TARGET_PROPERTY:orrery::core,INTERFACE_INCLUDE_DIRECTORIES>")
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} identifier)
    file(CONFIGURE OUTPUT ${folder}/${name}.hpp CONTENT [[
#pragma once
#include <cstdint>
namespace shaders {
constexpr std::uint32_t @identifier@[] = {
#include "@name@.words"
};
}
]] @ONLY)
    if(NOT has_gpu)
      # No GLSL can run, so SPIR-V's first word stands for it.
      file(CONFIGURE OUTPUT ${folder}/${name}.words CONTENT "0x07230203\n")
      continue()
    endif()
    add_custom_command(OUTPUT ${folder}/${name}.words
      COMMAND ${ORRERY_GLSLC} -O -mfmt=num "-I$<JOIN:${includes},;-I>" -MD -MF ${folder}/${name}.d
              -o ${folder}/${name}.words ${source}
      DEPENDS ${source}
      DEPFILE ${folder}/${name}.d
      COMMENT "Compiling shader ${name}"
      COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE ${folder}/${name}.words)
  endforeach()
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
