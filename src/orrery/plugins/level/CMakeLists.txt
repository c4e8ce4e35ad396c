orrery_module(level HEAVY PUBLIC orrery::tiles orrery::assets PRIVATE orrery::frame)
orrery_module(level_paint PAINT PUBLIC orrery::assets orrery::frame orrery::game)
