uproar_module(base SOURCES message.cpp time.cpp region.cpp span_set.cpp statistics.cpp piles.cpp sync.cpp
    moderation.cpp chat_end.cpp locked_files.cpp)
