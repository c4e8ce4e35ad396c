orrery_module(collision PUBLIC orrery::motion orrery::tiles)
