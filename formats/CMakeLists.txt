add_subdirectory(ratchet)
add_subdirectory(titanfall)
