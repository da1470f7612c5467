#include "store/chunks/scratch_log.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { LONGEST_TAIL = 1 << 20 };

static bool open_in(wu_scratch_log *log, const char *folder) {
    if (!folder || !folder[0]) return false;
    wu_buffer path = {0};
    wu_buffer_format(&path, "%s/.windup-scratch-XXXXXX", folder);
    log->file = mkstemp(path.bytes);
    log->has_file = log->file >= 0;
    log->cause = log->has_file ? 0 : errno;
    if (log->has_file) {
        unlink(path.bytes);
        fcntl(log->file, F_SETFD, FD_CLOEXEC);
    }
    free(path.bytes);
    return log->has_file;
}

// /tmp comes last, since it often lies in memory.
static bool open_file(wu_scratch_log *log) {
    wu_problems unmade = {0};
    if (log->folder) wu_make_folder(log->folder, &unmade); // if it fails, so does the next call
    wu_problems_free(&unmade);
    return open_in(log, log->folder) || open_in(log, getenv("TMPDIR")) ||
           open_in(log, "/var/tmp") || open_in(log, "/tmp");
}

static void write_tail(wu_scratch_log *log) {
    size_t done = 0;
    log->cause = 0;
    while (!log->cause && done < log->tail.length) {
        ssize_t size = pwrite(log->file, log->tail.bytes + done, log->tail.length - done,
                              (off_t)(log->written + (int64_t)done));
        if (size > 0) done += (size_t)size;
        else if (size == 0 || errno != EINTR) log->cause = size ? errno : ENOSPC;
    }
    log->written += (int64_t)done;
    log->tail.length -= done;
    if (done) memmove(log->tail.bytes, log->tail.bytes + done, log->tail.length);
}

int64_t wu_append_to_log(wu_scratch_log *log, const void *bytes, size_t size) {
    int64_t at = log->written + (int64_t)log->tail.length;
    wu_buffer_add(&log->tail, bytes, size);
    if (log->tail.length - log->unwritten < LONGEST_TAIL) return at;
    if (log->has_file || open_file(log)) write_tail(log);
    log->unwritten = log->tail.length;
    return at;
}

bool wu_read_log(const wu_scratch_log *log, int64_t at, void *bytes, size_t size) {
    char *next = bytes;
    if (at < 0 || at + (int64_t)size > log->written + (int64_t)log->tail.length) return false;
    while (size && at < log->written) {
        ssize_t got =
            pread(log->file, next, (size_t)wu_min((int64_t)size, log->written - at), (off_t)at);
        if (got < 0 && errno == EINTR) continue;
        if (got <= 0) return false;
        next += got;
        at += got;
        size -= (size_t)got;
    }
    if (size) memcpy(next, log->tail.bytes + (at - log->written), size);
    return true;
}

void wu_close_log(wu_scratch_log *log) {
    if (log->has_file) close(log->file);
    free(log->tail.bytes);
    *log = (wu_scratch_log){0};
}

wu_scratch_log wu_view_log(const wu_scratch_log *log) {
    wu_scratch_log view = {.file = log->file, .written = log->written};
    if (log->tail.length) wu_buffer_add(&view.tail, log->tail.bytes, log->tail.length);
    return view;
}
