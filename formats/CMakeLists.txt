add_subdirectory(exchange)
add_subdirectory(ratchet)
add_subdirectory(titanfall)
add_subdirectory(totem)

trestle_library(trestle_formats
    SOURCES all_formats.cpp foreign_files.cpp games.cpp
    PUBLIC trestle_core trestle_exchange
    PRIVATE trestle_ratchet trestle_titanfall trestle_totem)
