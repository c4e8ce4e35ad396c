orrery_module(game PUBLIC orrery::timeline orrery::rules)
