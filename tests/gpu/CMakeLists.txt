include(${PROJECT_SOURCE_DIR}/cmake/OrrerySnippets.cmake)
orrery_test(gpu LIBRARIES orrery::orrery orrery::gpu orrery::raster SDL2::SDL2)
orrery_shaders(test-gpu-objects mirror.frag cover.vert cover.frag)
orrery_snippets(test-gpu-objects materials)
