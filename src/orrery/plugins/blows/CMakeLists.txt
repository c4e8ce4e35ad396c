orrery_module(blows PUBLIC orrery::game PRIVATE orrery::shots orrery::tiles)
