orrery_module(sky_paint PAINT PUBLIC orrery::weather orrery::meshes_paint orrery::ui)
