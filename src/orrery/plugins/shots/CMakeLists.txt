orrery_module(shots PUBLIC orrery::motion PRIVATE orrery::tiles)
orrery_module(shots_paint PAINT PUBLIC orrery::shots orrery::board_paint)
