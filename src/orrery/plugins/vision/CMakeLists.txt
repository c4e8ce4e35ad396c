orrery_module(vision PUBLIC orrery::game orrery::space PRIVATE orrery::tiles)
orrery_module(vision_paint PAINT PUBLIC orrery::vision orrery::board_paint)
