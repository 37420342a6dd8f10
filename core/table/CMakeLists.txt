find_package(ZLIB REQUIRED)

uproar_module(table
    SOURCES byte_file.cpp text_file.cpp table.cpp time_text.cpp
    PUBLIC uproar_base Qt6::Core
    PRIVATE ZLIB::ZLIB)
