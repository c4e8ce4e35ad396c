# The pixel layer, and the plants, decals, neon and actor that are drawn in it.
include(${PROJECT_SOURCE_DIR}/cmake/OrrerySnippets.cmake)
orrery_test(pixels GAMES LIBRARIES orrery::orrery)
orrery_snippets(test-pixels-objects pixels plants decals actor)
