orrery_module(contracts PUBLIC orrery::ecs)
