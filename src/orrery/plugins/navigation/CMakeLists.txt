orrery_module(navigation PUBLIC orrery::board orrery::travel)
orrery_module(navigation_paint PAINT PUBLIC orrery::navigation orrery::board_paint)
