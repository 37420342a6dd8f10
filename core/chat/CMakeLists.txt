find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Protobuf REQUIRED IMPORTED_TARGET protobuf)

uproar_module(chat
    SOURCES chat_file.cpp recognition.cpp chat_builder.cpp fields.cpp xml_scan.cpp json_records.cpp
            bilibili_xml.cpp bilibili_protobuf.cpp twitch_json.cpp twitch_irc.cpp text_log.cpp chat_downloader.cpp
            youtube_json.cpp niconico.cpp ass.cpp dplayer_json.cpp chat_table.cpp time_column.cpp
            chat_tail.cpp chat_journal.cpp twitch_socket.cpp timed_table.cpp placeholder_senders.cpp
    PUBLIC uproar_base
    PRIVATE uproar_table PkgConfig::Protobuf Qt6::WebSockets)
target_include_directories(uproar_chat SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
