orrery_game(collision SOURCES collision.cpp)
