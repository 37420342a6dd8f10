find_package(OpenSSL REQUIRED)

uproar_module(workflow
    SOURCES workspace.cpp file_names.cpp video_source.cpp chat_source.cpp pairing.cpp parts.cpp assembly.cpp add.cpp
            syncing.cpp relink.cpp action_features.cpp pipeline.cpp
            backbone.cpp backbone_weights.cpp backbone_install.cpp download.cpp watching.cpp scan.cpp
            analysis_bytes.cpp analyze.cpp stored_model.cpp model_parts.cpp provenance.cpp model_record.cpp model_files.cpp
            curriculum.cpp incumbent.cpp train.cpp evaluate.cpp label_news.cpp suggestions.cpp typed_text.cpp codebook.cpp label_edits.cpp
            coverage.cpp label_choice.cpp label_import.cpp label_export.cpp assignments.cpp restore.cpp
            recovered_work.cpp
            agreement_report.cpp agreement_words.cpp synthetic_chat.cpp demo_scene.cpp demo.cpp
            outputs.cpp library.cpp chat_search.cpp pictures.cpp side_lanes.cpp series_import.cpp reviewed.cpp
            report_content.cpp clip_export.cpp moment_export.cpp mil_study.cpp video_bags.cpp language.cpp
            duplicate_broadcasts.cpp
            quotes.cpp name_redactor.cpp word_lists.cpp label_placement.cpp exclusion_text.cpp
    PUBLIC uproar_base uproar_render uproar_store uproar_truth Qt6::Core
    PRIVATE uproar_chat uproar_detect uproar_exchange uproar_learn uproar_media uproar_table uproar_text uproar_weights
            Qt6::Gui Qt6::Network OpenSSL::Crypto)

# TextBlob's part-of-speech lexicon serves as the English dictionary. It lies beside the one that core/text finds.
cmake_path(REPLACE_FILENAME TEXTBLOB_LEXICON en-lexicon.txt OUTPUT_VARIABLE dictionary)
set_source_files_properties(${dictionary} PROPERTIES QT_RESOURCE_ALIAS en-lexicon.txt)
qt_add_resources(uproar_workflow quoting PREFIX /quoting BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${dictionary} ${PROJECT_SOURCE_DIR}/resources/common-words.txt ${PROJECT_SOURCE_DIR}/resources/obscene-words.txt)

set(catalogue ${PROJECT_SOURCE_DIR}/translations/zh_CN.po)
add_custom_command(OUTPUT zh_CN.qm COMMAND Qt6::lconvert ${catalogue} -o zh_CN.qm DEPENDS ${catalogue})
qt_add_resources(uproar_workflow translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR}
    FILES ${CMAKE_CURRENT_BINARY_DIR}/zh_CN.qm)
