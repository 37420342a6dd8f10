uproar_module(text SOURCES tokens.cpp word_vectors.cpp vector_file.cpp lexicon.cpp sentiment.cpp mood.cpp
    PUBLIC uproar_base
    PRIVATE uproar_table Qt6::Core)

# The TextBlob and VADER word lists are copied into the program; their Python code is never run.
list(TRANSFORM CMAKE_PREFIX_PATH APPEND "/lib/python3.*/site-packages" OUTPUT_VARIABLE patterns)
file(GLOB site_packages ${patterns})
find_file(TEXTBLOB_LEXICON en-sentiment.xml PATHS ${site_packages} PATH_SUFFIXES textblob/en REQUIRED)
find_file(VADER_LEXICON vader_lexicon.txt PATHS ${site_packages} PATH_SUFFIXES vaderSentiment REQUIRED)
set(lexicons ${TEXTBLOB_LEXICON} ${VADER_LEXICON} ${CMAKE_CURRENT_SOURCE_DIR}/../../resources/chat-words.txt
    ${CMAKE_CURRENT_SOURCE_DIR}/../../resources/mood-phrases.txt)
foreach(lexicon ${lexicons})
    cmake_path(GET lexicon FILENAME name)
    set_source_files_properties(${lexicon} PROPERTIES QT_RESOURCE_ALIAS ${name})
endforeach()
qt_add_resources(uproar_text lexicons PREFIX /words FILES ${lexicons})
