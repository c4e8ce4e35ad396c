# cmake -DFROM=folder -DTO=folder -P OrreryCopyAssets.cmake
# Makes TO a copy of FROM. What FROM no longer has goes, since a game may load a whole folder.
file(GLOB_RECURSE copies RELATIVE "${TO}" "${TO}/*")
foreach(copy IN LISTS copies)
  if(NOT EXISTS "${FROM}/${copy}")
    file(REMOVE "${TO}/${copy}")
  endif()
endforeach()
execute_process(COMMAND "${CMAKE_COMMAND}" -E copy_directory "${FROM}" "${TO}"
  RESULT_VARIABLE failed ERROR_QUIET)
if(NOT failed)
  return()
endif()

# That stops at a link to nothing, such as an editor's lock, and does not say where.
if(NOT IS_DIRECTORY "${FROM}")
  message(FATAL_ERROR "There is no folder ${FROM}.")
endif()
file(GLOB_RECURSE files FOLLOW_SYMLINKS RELATIVE "${FROM}" "${FROM}/*")
foreach(file IN LISTS files)
  if(IS_SYMLINK "${FROM}/${file}" AND NOT EXISTS "${FROM}/${file}")
    message(NOTICE "${FROM}/${file} is a link to nothing, and is left out.")
  else()
    cmake_path(GET file PARENT_PATH folder)
    file(MAKE_DIRECTORY "${TO}/${folder}")
    file(COPY_FILE "${FROM}/${file}" "${TO}/${file}")
  endif()
endforeach()
