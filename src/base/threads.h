// Threads, which only a host can give. Where there are none, the same work is done in slices.
#ifndef WU_BASE_THREADS_H
#define WU_BASE_THREADS_H

typedef struct {
    // NULL if no thread could be made.
    void *(*start)(int (*work)(void *context), void *context);
    // Waits for its end.
    void (*join)(void *thread);
} wu_threads;

#endif
