#include "store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

enum { LOCK_TRIES = 10000, NANOSECONDS_BETWEEN_TRIES = 1000000 };

// Without O_NONBLOCK, a pipe in a file's place would hang the game.
static int open_file(const char *path, int flags) {
    return open(path, flags | O_CLOEXEC | O_NONBLOCK, 0666);
}

// The system frees the lock of a process that dies. One that is only stopped must not hold up
// another's exit for ever, so this gives up after ten seconds.
static int lock_file(int file) {
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    for (int tries = 1; fcntl(file, F_SETLK, &whole) != 0; tries++) {
        if ((errno != EACCES && errno != EAGAIN) || tries == LOCK_TRIES) return -1;
        nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS_BETWEEN_TRIES}, NULL);
    }
    return 0;
}

const wu_file_calls wu_system_calls = {open_file, read,   write,  fsync,
                                       close,     rename, unlink, lock_file};

static int cause(void) {
    return errno ? errno : EIO;
}

int wu_write_flushed(const wu_file_calls *calls, const char *path, wu_bytes bytes) {
    int file = calls->open(path, O_WRONLY | O_CREAT | O_TRUNC), fault = 0;
    if (file < 0) return cause();
    for (size_t done = 0; !fault && done < bytes.size;) {
        ssize_t size = calls->write(file, bytes.bytes + done, bytes.size - done);
        if (size > 0) done += (size_t)size;
        else if (size == 0 || errno != EINTR) fault = cause();
    }
    if (!fault && calls->sync(file) != 0) fault = cause();
    return calls->close(file) == 0 || fault ? fault : cause();
}

// Some file systems cannot flush a folder, and say so with EINVAL.
int wu_flush_folder(const wu_file_calls *calls, const char *folder) {
    int file = calls->open(folder, O_RDONLY);
    if (file < 0) return cause();
    int fault = calls->sync(file) == 0 || errno == EINVAL ? 0 : cause();
    calls->close(file);
    return fault;
}
