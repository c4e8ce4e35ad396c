orrery_module(decals PUBLIC orrery::game)
orrery_module(decals_paint PAINT PUBLIC orrery::decals orrery::frame)
