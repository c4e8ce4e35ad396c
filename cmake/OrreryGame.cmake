# orrery_game(NAME SOURCES file... [ASSETS folder])
# Builds a game. Its assets are copied to NAME-assets beside the program, where it looks for them.
# The library NAME-game is the same code without `main`: a test links it and calls define_game().
function(orrery_game name)
  cmake_parse_arguments(PARSE_ARGV 1 game "" "ASSETS" "SOURCES")
  set(main ${CMAKE_CURRENT_BINARY_DIR}/orrery-main.cpp)
  file(CONFIGURE OUTPUT ${main} CONTENT
    "int orrery_main(int, char**);\nint main(int n, char** all) { return orrery_main(n, all); }\n")
  set_source_files_properties(${main} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  add_executable(${name} ${game_SOURCES} ${main})
  target_link_libraries(${name} PRIVATE orrery::orrery)
  target_compile_definitions(${name} PRIVATE ORRERY_MAIN=orrery_main)
  if(PROJECT_NAME STREQUAL "orrery" AND COMMAND orrery_own_target)
    orrery_own_target(${name}) # the examples are built like the engine
  endif()

  add_library(${name}-game STATIC EXCLUDE_FROM_ALL
    $<FILTER:$<TARGET_OBJECTS:${name}>,EXCLUDE,orrery-main>)
  set_target_properties(${name}-game PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${name}-game INTERFACE $<TARGET_PROPERTY:${name},LINK_LIBRARIES>)
  target_include_directories(${name}-game INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
  add_dependencies(${name}-game ${name})

  if(game_ASSETS)
    cmake_path(ABSOLUTE_PATH game_ASSETS)
    add_custom_target(${name}-assets VERBATIM
      COMMAND ${CMAKE_COMMAND} -E copy_directory ${game_ASSETS}
              $<TARGET_FILE_DIR:${name}>/${name}-assets)
    add_dependencies(${name} ${name}-assets)
  endif()
endfunction()
