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

# Gives a program a `main` that hands the game to that function of the engine's.
function(orrery_main target entry)
  set(main ${CMAKE_CURRENT_BINARY_DIR}/orrery-main-${entry}.cpp)
  file(CONFIGURE OUTPUT ${main} @ONLY CONTENT [[
namespace orrery {
struct Game;
Game define_game();
namespace detail {
void set_game_source_hash(const char*);
int @entry@(Game (*)(), int, char**);
}
}
extern const char* const orrery_game_source_hash;
int main(int count, char** arguments) {
  orrery::detail::set_game_source_hash(orrery_game_source_hash);
  return orrery::detail::@entry@(orrery::define_game, count, arguments);
}
]])
  set_source_files_properties(${main} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
  target_sources(${target} PRIVATE ${main})
endfunction()

# Makes NAME-page beside the server from a folder, whose TypeScript can import the game's client.
function(orrery_page name server folder)
  find_program(ORRERY_TSC tsc)
  if(NOT ORRERY_TSC)
    message(STATUS "There is no tsc, so ${server} gets no web page.")
    add_custom_target(${name}-page)
    return()
  endif()
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
  set(work ${CMAKE_CURRENT_BINARY_DIR}/${name}-page-source)
  set(page $<TARGET_FILE_DIR:${server}>/${name}-page)
  file(CONFIGURE OUTPUT ${work}.json CONTENT [[
{"include": ["${name}-page-source"],
 "compilerOptions": {"strict": true, "noUnusedLocals": true, "noUncheckedIndexedAccess": true,
  "noEmitOnError": true, "skipLibCheck": true, "target": "es2021", "module": "es2020", "types": []}}
]])
  add_custom_command(OUTPUT ${work}.stamp
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${work} ${page}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${folder} ${work}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${folder} ${page}
    COMMAND ${server} --sdk ${work}
    COMMAND ${ORRERY_TSC} --project ${work}.json --outDir ${page}
    COMMAND ${CMAKE_COMMAND} -E touch ${work}.stamp
    DEPENDS ${server} ${files} COMMENT "Making the page of ${name}" VERBATIM)
  add_custom_target(${name}-page ALL DEPENDS ${work}.stamp)
endfunction()

# orrery_game(NAME SOURCES file... [ASSETS folder] [PRECOMPILE header...] [NO_WORKBENCH]
#             [SERVER | SERVER_ONLY] [PAGE folder])
# Builds a game. Its assets are copied to NAME-assets beside the program, where it looks for them.
# The library NAME-game is the same code without `main`: a test links it and calls define_game().
# It gets the asset folder as ORRERY_ASSETS.
# SERVER also links that code as the shard NAME-server. With SERVER_ONLY, NAME is the shard.
# The target NAME-all builds the game, its server and its page.
# Under ORRERY_DEV, which `orrery dev` sets, NAME is a module that gets the engine from its host.
option(ORRERY_WORKBENCH "Give games the workbench" ON)
function(orrery_game name)
  cmake_parse_arguments(PARSE_ARGV 1 game "NO_WORKBENCH;SERVER;SERVER_ONLY" "ASSETS;PAGE"
    "SOURCES;PRECOMPILE")
  get_property(has_server GLOBAL PROPERTY ORRERY_WITH_SERVER)
  get_property(has_workbench GLOBAL PROPERTY ORRERY_WITH_WORKBENCH)
  if(game_PAGE AND NOT game_SERVER AND NOT game_SERVER_ONLY)
    message(FATAL_ERROR "orrery_game(${name}): a PAGE needs SERVER or SERVER_ONLY.")
  elseif(game_SERVER_ONLY AND NOT has_server)
    message(FATAL_ERROR "orrery_game(${name}): SERVER_ONLY needs an engine with ORRERY_WITH_SERVER.")
  elseif(game_SERVER AND NOT has_server)
    message(STATUS "This engine is built without ORRERY_WITH_SERVER, so ${name} gets no server.")
    set(game_SERVER OFF)
    set(game_PAGE "")
  endif()
  if(game_ASSETS)
    cmake_path(ABSOLUTE_PATH game_ASSETS NORMALIZE)
  endif()
  if(ORRERY_DEV)
    add_library(${name} MODULE ${game_SOURCES})
    target_link_libraries(${name} PRIVATE orrery::headers)
    target_compile_definitions(${name} PRIVATE ORRERY_MODULE)
    if(NOT game_PRECOMPILE)
      set(game_PRECOMPILE <algorithm> <filesystem> <functional> <map> <memory> <variant> <fmt/format.h>)
    endif()
    target_precompile_headers(${name} PRIVATE ${game_PRECOMPILE})
  else()
    add_executable(${name} ${game_SOURCES})
    target_compile_definitions(${name} PRIVATE ORRERY_NO_MAIN)
    set(library orrery::orrery)
    set(entry workbench_main)
    if(game_SERVER_ONLY)
      set(library orrery::server)
      set(entry serve_main)
    elseif(game_NO_WORKBENCH OR NOT ORRERY_WORKBENCH OR NOT has_workbench)
      set(entry play_main)
    endif()
    target_link_libraries(${name} PRIVATE ${library})
    orrery_main(${name} ${entry})
    if(game_PRECOMPILE)
      target_precompile_headers(${name} PRIVATE ${game_PRECOMPILE})
    endif()
  endif()
  # For `orrery dev` and `orrery pack`.
  if(NOT CMAKE_CONFIGURATION_TYPES)
    file(GENERATE OUTPUT ${CMAKE_BINARY_DIR}/orrery-games/${name}
      CONTENT "$<TARGET_FILE:${name}>\n${game_ASSETS}\n")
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
    $<FILTER:$<TARGET_OBJECTS:${name}>,EXCLUDE,orrery-main|cmake_pch>)
  set_target_properties(${name}-game PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${name}-game INTERFACE $<TARGET_PROPERTY:${name},LINK_LIBRARIES>)
  target_include_directories(${name}-game INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${name}-game INTERFACE ORRERY_NO_MAIN)
  if(game_ASSETS)
    target_compile_definitions(${name}-game INTERFACE "ORRERY_ASSETS=\"${game_ASSETS}\"")
  endif()
  add_dependencies(${name}-game ${name})

  if(game_ASSETS AND NOT ORRERY_DEV)
    add_custom_target(${name}-assets VERBATIM
      COMMAND ${CMAKE_COMMAND} -DFROM=${game_ASSETS} -DTO=$<TARGET_FILE_DIR:${name}>/${name}-assets
              -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/OrreryCopyAssets.cmake)
    add_dependencies(${name} ${name}-assets)
  endif()

  set(server ${name})
  if(game_SERVER AND NOT game_SERVER_ONLY AND NOT ORRERY_DEV)
    set(server ${name}-server)
    add_executable(${server} $<FILTER:$<TARGET_OBJECTS:${name}>,EXCLUDE,orrery-main|cmake_pch>)
    # With whatever else the game has been given to link.
    target_link_libraries(${server} PRIVATE orrery::server
      $<FILTER:$<TARGET_PROPERTY:${name},LINK_LIBRARIES>,EXCLUDE,^orrery::orrery$>)
    orrery_main(${server} serve_main)
    orrery_source_hash(${server} orrery_game_source_hash ${hashed})
    add_dependencies(${server} ${name})
  endif()
  add_custom_target(${name}-all)
  add_dependencies(${name}-all ${server})
  if(game_PAGE AND NOT ORRERY_DEV)
    cmake_path(ABSOLUTE_PATH game_PAGE NORMALIZE)
    orrery_page(${name} ${server} ${game_PAGE})
    add_dependencies(${name}-all ${name}-page)
  endif()
endfunction()
