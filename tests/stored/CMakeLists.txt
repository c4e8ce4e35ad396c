# A program of its own, since it has the whole engine in it.
get_property(modules GLOBAL PROPERTY ORRERY_MODULES)
list(APPEND modules orrery_server)
orrery_test(stored GAMES LIBRARIES ${modules})
list(TRANSFORM modules REPLACE "(.+)" "$<TARGET_FILE:\\1>")
target_link_options(test-stored PRIVATE -Wl,--whole-archive ${modules} -Wl,--no-whole-archive)
