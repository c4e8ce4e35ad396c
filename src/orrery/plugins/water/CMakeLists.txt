orrery_module(water PUBLIC orrery::game orrery::bodies)
orrery_module(water_paint PAINT PUBLIC orrery::water orrery::frame orrery::weather)
