# Bodies, land, water, drops, fire, smoke, voxels, masonry, windows and timber.
include(${PROJECT_SOURCE_DIR}/cmake/OrrerySnippets.cmake)
orrery_test(matter GAMES LIBRARIES sandbox-game)
orrery_snippets(test-matter-objects matter bodies water fire breaking)
