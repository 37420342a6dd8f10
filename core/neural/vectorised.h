#pragma once

// One copy of a function for each width of vector unit, chosen when the program starts.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__)
#define UPROAR_VECTORISED [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define UPROAR_VECTORISED
#endif
