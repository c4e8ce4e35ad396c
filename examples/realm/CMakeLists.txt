orrery_game(realm SERVER PAGE page SOURCES main.cpp commands.cpp creatures.cpp paint.cpp)
