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

#endif
