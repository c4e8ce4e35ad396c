# The cells plugin is tested in this program too, which saves a cold build one.
if(TARGET mechanisms)
  orrery_test(mechanisms LIBRARIES mechanisms-game PROGRAMS mechanisms)
endif()
