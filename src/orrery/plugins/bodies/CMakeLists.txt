orrery_module(bodies PUBLIC orrery::collision orrery::gravity PRIVATE PkgConfig::orrery_hwy)
orrery_module(bodies_paint PAINT PUBLIC orrery::bodies orrery::frame PRIVATE orrery::decals_paint)
