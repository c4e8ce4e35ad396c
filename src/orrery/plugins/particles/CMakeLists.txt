orrery_module(particles PUBLIC orrery::game)
orrery_module(particles_paint PAINT PUBLIC orrery::particles orrery::looks_paint)
