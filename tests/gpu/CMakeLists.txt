orrery_test(gpu LIBRARIES orrery::gpu orrery::raster SDL2::SDL2)
orrery_shaders(test-gpu-objects mirror.frag cover.vert cover.frag)
