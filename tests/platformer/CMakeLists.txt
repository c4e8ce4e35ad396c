orrery_test(platformer LIBRARIES nlohmann_json::nlohmann_json platformer-game PROGRAMS platformer)
