# orrery_source_hash(TARGET VARIABLE file...)
# Gives TARGET a C++ string that is a hash of the files, without those named paint.* or paint_*.
function(orrery_source_hash target variable)
  set(files ${ARGN})
  list(FILTER files EXCLUDE REGEX "(^|/)paint[._][^/]*$")
  list(REMOVE_DUPLICATES files)
  list(JOIN files "\n" lines)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${target}-orrery-main-hash)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/OrrerySourceHash.cmake)
  file(GENERATE OUTPUT ${stem}.txt CONTENT "${lines}\n")
  add_custom_command(OUTPUT ${stem}.cpp
    COMMAND ${CMAKE_COMMAND} -DLIST=${stem}.txt -DVARIABLE=${variable} -DOUTPUT=${stem}.cpp -P ${script}
    DEPENDS ${files} ${stem}.txt ${script}
    COMMENT "Hashing the source of ${target}" VERBATIM)
  set_source_files_properties(${stem}.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
  target_sources(${target} PRIVATE ${stem}.cpp)
endfunction()

# orrery_game(NAME SOURCES file... [ASSETS folder] [PRECOMPILE header...] [NO_WORKBENCH])
# Builds a game. Its assets are copied to NAME-assets beside the program, where it looks for them.
# The library NAME-game is the same code without `main`: a test links it and calls define_game().
# Under ORRERY_DEV, which `orrery dev` sets, NAME is a module that gets the engine from its host.
option(ORRERY_WORKBENCH "Give games the workbench" ON)
function(orrery_game name)
  cmake_parse_arguments(PARSE_ARGV 1 game "NO_WORKBENCH" "ASSETS" "SOURCES;PRECOMPILE")
  if(game_ASSETS)
    cmake_path(ABSOLUTE_PATH game_ASSETS NORMALIZE)
  endif()
  set(main ${CMAKE_CURRENT_BINARY_DIR}/orrery-main.cpp)
  file(CONFIGURE OUTPUT ${main} CONTENT [[
namespace orrery::detail { void set_game_source_hash(const char*); }
extern const char* const orrery_game_source_hash;
int orrery_main(int, char**);
int main(int count, char** arguments) {
  orrery::detail::set_game_source_hash(orrery_game_source_hash);
  return orrery_main(count, arguments);
}
]])
  set_source_files_properties(${main} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
  if(ORRERY_DEV)
    add_library(${name} MODULE ${game_SOURCES})
    target_link_libraries(${name} PRIVATE orrery::headers)
    target_compile_definitions(${name} PRIVATE ORRERY_MODULE)
    if(NOT game_PRECOMPILE)
      set(game_PRECOMPILE <algorithm> <filesystem> <functional> <map> <memory> <variant> <fmt/format.h>)
    endif()
    target_precompile_headers(${name} PRIVATE ${game_PRECOMPILE})
    file(GENERATE OUTPUT ${CMAKE_BINARY_DIR}/orrery-games/${name}
      CONTENT "$<TARGET_FILE:${name}>\n${game_ASSETS}\n")
  else()
    add_executable(${name} ${game_SOURCES} ${main})
    target_link_libraries(${name} PRIVATE orrery::orrery)
    target_compile_definitions(${name} PRIVATE ORRERY_MAIN=orrery_main)
  endif()
  if(game_NO_WORKBENCH OR NOT ORRERY_WORKBENCH)
    target_compile_definitions(${name} PRIVATE ORRERY_NO_WORKBENCH)
  endif()
  if(PROJECT_NAME STREQUAL "orrery" AND COMMAND orrery_own_game)
    orrery_own_game(${name})
  endif()

  # Replays are marked with a hash of the sources, and of the headers beside them.
  set(hashed)
  foreach(source IN LISTS game_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source PARENT_PATH folder)
    file(GLOB headers CONFIGURE_DEPENDS ${folder}/*.hpp ${folder}/*.h)
    list(APPEND hashed ${source} ${headers})
  endforeach()
  orrery_source_hash(${name} orrery_game_source_hash ${hashed})

  add_library(${name}-game STATIC EXCLUDE_FROM_ALL
    $<FILTER:$<TARGET_OBJECTS:${name}>,EXCLUDE,orrery-main>)
  set_target_properties(${name}-game PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${name}-game INTERFACE $<TARGET_PROPERTY:${name},LINK_LIBRARIES>)
  target_include_directories(${name}-game INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
  add_dependencies(${name}-game ${name})

  if(game_ASSETS AND NOT ORRERY_DEV)
    add_custom_target(${name}-assets VERBATIM
      COMMAND ${CMAKE_COMMAND} -DFROM=${game_ASSETS} -DTO=$<TARGET_FILE_DIR:${name}>/${name}-assets
              -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/OrreryCopyAssets.cmake)
    add_dependencies(${name} ${name}-assets)
  endif()
endfunction()
