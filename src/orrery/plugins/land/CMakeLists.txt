orrery_module(land PUBLIC orrery::game)
orrery_module(land_paint PAINT PUBLIC orrery::land orrery::frame PRIVATE orrery::decals_paint)
