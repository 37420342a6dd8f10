uproar_module(truth
    SOURCES ranking.cpp track.cpp consensus.cpp coefficients.cpp events.cpp agreement.cpp disagreements.cpp study.cpp
            verdict.cpp
    PUBLIC uproar_base)
