orrery_module(pure HEAVY PUBLIC orrery::game PRIVATE orrery::assets)
orrery_module(pure_paint PAINT PUBLIC orrery::pure PRIVATE orrery::assets orrery::text)
