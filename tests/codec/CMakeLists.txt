orrery_test(codec LIBRARIES orrery::codec)
