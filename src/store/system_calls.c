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
