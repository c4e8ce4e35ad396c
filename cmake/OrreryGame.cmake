# orrery_game(NAME SOURCES file... [ASSETS folder])
# Builds a game. Its assets are copied to NAME-assets beside the program, where it looks for them.
function(orrery_game name)
  cmake_parse_arguments(PARSE_ARGV 1 game "" "ASSETS" "SOURCES")
  add_executable(${name} ${game_SOURCES})
  target_link_libraries(${name} PRIVATE orrery::orrery)
  if(PROJECT_NAME STREQUAL "orrery" AND COMMAND orrery_own_target)
    orrery_own_target(${name})  # the examples are built like the engine
  endif()
  if(game_ASSETS)
    cmake_path(ABSOLUTE_PATH game_ASSETS)
    add_custom_target(${name}-assets VERBATIM
      COMMAND ${CMAKE_COMMAND} -E copy_directory ${game_ASSETS}
              $<TARGET_FILE_DIR:${name}>/${name}-assets)
    add_dependencies(${name} ${name}-assets)
  endif()
endfunction()
