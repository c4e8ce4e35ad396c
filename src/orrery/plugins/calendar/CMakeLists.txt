orrery_module(calendar PUBLIC orrery::game)
