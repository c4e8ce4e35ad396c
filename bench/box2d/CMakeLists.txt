find_package(box2d REQUIRED CONFIG)
orrery_bench(box2d LIBRARIES orrery::core box2d::box2d)
