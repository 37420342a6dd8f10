uproar_module(live
    SOURCES address.cpp resolver.cpp rollover.cpp reception.cpp server_source.cpp file_source.cpp video_intake.cpp
            chat_intake.cpp plan.cpp take.cpp intake.cpp reporter.cpp live_detector.cpp watch.cpp
    PUBLIC uproar_workflow uproar_chat uproar_media
    PRIVATE uproar_detect uproar_table)
