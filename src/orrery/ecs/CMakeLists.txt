orrery_module(ecs PUBLIC orrery::core)
