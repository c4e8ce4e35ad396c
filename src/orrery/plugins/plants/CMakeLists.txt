orrery_module(plants PUBLIC orrery::weather)
orrery_module(plants_paint PAINT PUBLIC orrery::plants orrery::frame)
