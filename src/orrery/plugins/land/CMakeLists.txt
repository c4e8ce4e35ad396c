orrery_module(land PUBLIC orrery::decals)
orrery_module(land_paint PAINT PUBLIC orrery::land orrery::frame PRIVATE orrery::decals_paint)
