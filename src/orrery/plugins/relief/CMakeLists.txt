orrery_module(relief_paint PAINT PUBLIC orrery::board_paint)
