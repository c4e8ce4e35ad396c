# Looks, animation and particles.
include(${PROJECT_SOURCE_DIR}/cmake/OrrerySnippets.cmake)
orrery_test(looks GAMES LIBRARIES orrery::orrery)
orrery_snippets(test-looks-objects looks animation particles aseprite ldtk)
