orrery_module(sound PUBLIC orrery::game)
