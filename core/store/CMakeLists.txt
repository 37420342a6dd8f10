find_package(SQLiteCpp REQUIRED GLOBAL)

uproar_module(store
    SOURCES database.cpp opening.cpp place.cpp schema.cpp names.cpp recordings.cpp study.cpp marks.cpp snapshots.cpp
            models.cpp merge_recordings.cpp merge.cpp revert.cpp backups.cpp journal.cpp cache.cpp
            chats.cpp source_json.cpp message_json.cpp mutes.cpp review.cpp
            database_file.cpp crash_log.cpp log_validation.cpp erasure.cpp pseudonyms.cpp assignment_privacy.cpp
    PUBLIC uproar_base uproar_truth
    PRIVATE SQLiteCpp Qt6::Core)
