orrery_module(input PUBLIC orrery::ecs)
