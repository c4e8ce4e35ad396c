orrery_module(cells PUBLIC orrery::game)
