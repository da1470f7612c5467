// AddressSanitizer cannot see inside our own allocators unless they tell it which bytes are free.
#ifndef WU_BASE_POISON_H
#define WU_BASE_POISON_H

#if defined(__SANITIZE_ADDRESS__)
#define WU_POISONS 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WU_POISONS 1
#endif
#endif

#ifdef WU_POISONS
#include <sanitizer/asan_interface.h>
#define WU_POISON(memory, size) __asan_poison_memory_region(memory, size)
#define WU_UNPOISON(memory, size) __asan_unpoison_memory_region(memory, size)
#define WU_READS_POISON __attribute__((no_sanitize_address))
#else
#define WU_POISONS 0
#define WU_READS_POISON
#define WU_POISON(memory, size) ((void)(memory), (void)(size))
#define WU_UNPOISON(memory, size) ((void)(memory), (void)(size))
#endif

// Padding and unused room are never written, and valgrind reports whatever reads memory wholesale.
// Where its header is at hand, a few idle instructions tell it that this is meant.
#if !defined(__EMSCRIPTEN__) && __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#define WU_BEGIN_BLIND_READING() VALGRIND_DISABLE_ERROR_REPORTING
#define WU_END_BLIND_READING() VALGRIND_ENABLE_ERROR_REPORTING
#define WU_COUNT_AS_WRITTEN(memory, size) ((void)VALGRIND_MAKE_MEM_DEFINED(memory, size))
#else
#define WU_BEGIN_BLIND_READING() ((void)0)
#define WU_END_BLIND_READING() ((void)0)
#define WU_COUNT_AS_WRITTEN(memory, size) ((void)(memory), (void)(size))
#endif

#endif
