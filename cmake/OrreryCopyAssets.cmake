# cmake -DFROM=folder -DTO=folder -P OrreryCopyAssets.cmake
# Makes TO a copy of FROM. What FROM no longer has goes, since a game may load a whole folder.
file(GLOB_RECURSE copies RELATIVE "${TO}" "${TO}/*")
foreach(copy IN LISTS copies)
  if(NOT EXISTS "${FROM}/${copy}")
    file(REMOVE "${TO}/${copy}")
  endif()
endforeach()
execute_process(COMMAND "${CMAKE_COMMAND}" -E copy_directory "${FROM}" "${TO}" COMMAND_ERROR_IS_FATAL ANY)
