orrery_module(meshes_paint PAINT PUBLIC orrery::game orrery::frame PRIVATE orrery::assets)
