// The system's threads.
#ifndef WU_PLATFORM_THREADS_H
#define WU_PLATFORM_THREADS_H

#include "base/threads.h"

extern const wu_threads wu_system_threads;

#endif
