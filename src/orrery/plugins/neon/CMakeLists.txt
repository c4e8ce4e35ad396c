orrery_module(neon PUBLIC orrery::game)
orrery_module(neon_paint PAINT PUBLIC orrery::neon orrery::frame)
