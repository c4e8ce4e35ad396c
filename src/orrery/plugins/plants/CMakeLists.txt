orrery_module(plants PUBLIC orrery::decals orrery::weather)
orrery_module(plants_paint PAINT PUBLIC orrery::plants orrery::frame PRIVATE orrery::decals_paint)
