orrery_module(fire PUBLIC orrery::game PRIVATE orrery::space)
orrery_module(fire_paint PAINT PUBLIC orrery::fire orrery::frame)
