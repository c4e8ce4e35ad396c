orrery_test(platformer LIBRARIES nlohmann_json::nlohmann_json orrery::frame PROGRAMS platformer)
