// Bytes that are only ever added to, and last as long as the run. The latest megabyte is in memory,
// and the rest in a file that has no name, so that a crash leaves nothing behind.
//
// What cannot be written stays in memory and is tried again, so a full disk changes no outcome.
#ifndef WU_STORE_CHUNKS_SCRATCH_LOG_H
#define WU_STORE_CHUNKS_SCRATCH_LOG_H

#include "base/text.h"

// Zeroed, it is empty.
typedef struct {
    const char *folder; // for its file; else, or if that fails, the system's for temporary files
    bool has_file;
    int file;
    int64_t written;  // how many bytes the file has
    wu_buffer tail;   // those after them
    size_t unwritten; // how long the tail was after the last try
    int cause;        // the errno of that try, or 0
} wu_scratch_log;

// Gives where they start.
int64_t wu_append_to_log(wu_scratch_log *log, const void *bytes, size_t size);
bool wu_read_log(const wu_scratch_log *log, int64_t at, void *bytes, size_t size);
void wu_close_log(wu_scratch_log *log);

// The log as it is now, which another thread may read while this one adds. It must not outlive the
// log. Release it with free(view.tail.bytes).
wu_scratch_log wu_view_log(const wu_scratch_log *log);

#endif
