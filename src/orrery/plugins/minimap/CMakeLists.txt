orrery_module(minimap_paint PAINT PUBLIC orrery::cameras_paint orrery::ui)
