orrery_bench(board LIBRARIES orrery::navigation orrery::vision orrery::bands orrery::collision)
target_compile_definitions(bench-board-objects PRIVATE
  ORRERY_MOVING_AI="${PROJECT_SOURCE_DIR}/../shared/data/movingai")
