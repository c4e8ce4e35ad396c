# The calendar, the weather, reliefs, the sky and light.
include(${PROJECT_SOURCE_DIR}/cmake/OrrerySnippets.cmake)
orrery_test(outdoors GAMES LIBRARIES orrery::orrery)
orrery_snippets(test-outdoors-objects calendar weather relief light sky)
