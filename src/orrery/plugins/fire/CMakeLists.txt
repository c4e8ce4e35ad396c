orrery_module(fire PUBLIC orrery::game)
orrery_module(fire_paint PAINT PUBLIC orrery::fire orrery::frame)
