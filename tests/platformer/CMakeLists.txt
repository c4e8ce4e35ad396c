orrery_test(platformer GAMES LIBRARIES nlohmann_json::nlohmann_json platformer-game PROGRAMS platformer)
