orrery_module(selection_paint PAINT PUBLIC orrery::looks_paint PRIVATE orrery::cameras_paint)
