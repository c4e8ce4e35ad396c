orrery_module(driving PUBLIC orrery::board)
orrery_module(driving_paint PAINT PUBLIC orrery::driving orrery::board_paint)
