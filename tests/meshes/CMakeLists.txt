# Meshes, glTF, pure games and the sprout example.
if(TARGET sprout)
  include(${PROJECT_SOURCE_DIR}/cmake/OrrerySnippets.cmake)
  orrery_test(meshes GAMES LIBRARIES sprout-game PROGRAMS sprout orrery_tool)
  orrery_snippets(test-meshes-objects meshes pure-games)
endif()
