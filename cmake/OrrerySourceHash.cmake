# A script: cmake -DLIST=file -DVARIABLE=name -DOUTPUT=file.cpp -P OrrerySourceHash.cmake
# Defines a C++ string as a hash of the files that LIST names. Their folders, their order and their
# line endings do not count, so every checkout of one source gives the same.
file(STRINGS ${LIST} files ENCODING UTF-8)
set(hashes)
foreach(file IN LISTS files)
  file(READ ${file} text)
  string(REPLACE "\r" "" text "${text}")
  string(SHA256 hash "${text}")
  list(APPEND hashes ${hash})
endforeach()
list(SORT hashes)
string(SHA256 hash "${hashes}")
string(SUBSTRING ${hash} 0 16 hash)
file(WRITE ${OUTPUT} "extern const char* const ${VARIABLE} = \"${hash}\";\n")
