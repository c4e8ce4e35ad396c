orrery_module(bridges PUBLIC orrery::board)
orrery_module(bridges_paint PAINT PUBLIC orrery::bridges orrery::board_paint orrery::text_paint)
