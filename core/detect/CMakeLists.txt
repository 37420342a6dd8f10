uproar_module(detect
    SOURCES motion.cpp audience.cpp scorer.cpp normal.cpp training_set.cpp fitting.cpp score.cpp eruptions.cpp
            chat_content.cpp moments.cpp chat_signals.cpp cues.cpp ranker.cpp weak_detector.cpp drift.cpp adapter.cpp stream.cpp
            clips.cpp action_names.cpp bounds.cpp deciding.cpp alerts.cpp live_audience.cpp live_scorer.cpp
            comment_filter.cpp replay_detector.cpp giveaway_detector.cpp paste_detector.cpp chat_findings.cpp candidates.cpp
            chat_signature.cpp
    PUBLIC uproar_base uproar_neural uproar_text)
set_source_files_properties(motion.cpp PROPERTIES COMPILE_OPTIONS -O3)
set_source_files_properties(bounds.cpp PROPERTIES COMPILE_OPTIONS -fopenmp-simd)
