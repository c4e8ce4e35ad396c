orrery_module(drops PUBLIC orrery::bodies)
orrery_module(drops_paint PAINT PUBLIC orrery::drops orrery::frame)
