#include "tools/process.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_PATH = 4096, BATCH = 1 << 16 };

extern char **environ;

int wu_start_process(wu_process *process, const char *const *words, bool apart) {
    int ends[2];
    if (pipe(ends) != 0) return errno;
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, ends[1], STDERR_FILENO);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawnattr_t manner;
    posix_spawnattr_init(&manner);
    if (apart) posix_spawnattr_setflags(&manner, POSIX_SPAWN_SETPGROUP);
    pid_t id = 0;
    int cause = posix_spawnp(&id, words[0], &streams, &manner, (char *const *)words, environ);
    posix_spawnattr_destroy(&manner);
    posix_spawn_file_actions_destroy(&streams);
    close(ends[1]);
    if (cause) close(ends[0]);
    else *process = (wu_process){id, ends[0]};
    return cause;
}

bool wu_read_process(wu_process *process, wu_buffer *output, bool waits) {
    struct pollfd ready = {process->output, POLLIN};
    if (poll(&ready, 1, waits ? -1 : 0) <= 0) return true;
    char bytes[BATCH];
    ssize_t count = read(process->output, bytes, sizeof bytes);
    if (count > 0) wu_buffer_add(output, bytes, (size_t)count);
    return count > 0 || (count < 0 && errno == EINTR);
}

void wu_stop_process(const wu_process *process) {
    if (process->id > 0) kill(-(pid_t)process->id, SIGKILL);
}

int wu_end_process(wu_process *process) {
    close(process->output);
    int status = 0;
    pid_t ended;
    do ended = waitpid((pid_t)process->id, &status, 0);
    while (ended < 0 && errno == EINTR);
    *process = (wu_process){0};
    return ended > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

const char *wu_own_program(wu_arena *arena) {
    char path[LONGEST_PATH];
    ssize_t length = readlink("/proc/self/exe", path, sizeof path);
    return length > 0 ? wu_arena_text(arena, path, (size_t)length) : NULL;
}

const char *wu_absolute_path(wu_arena *arena, const char *path) {
    char here[LONGEST_PATH];
    if (wu_path_is_absolute(path)) return path;
    return wu_arena_format(arena, "%s/%s", getcwd(here, sizeof here) ? here : ".", path);
}

bool wu_is_link(const char *path) {
    struct stat facts;
    return lstat(path, &facts) == 0 && S_ISLNK(facts.st_mode);
}

int wu_take_lock(const char *path) {
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0) return WU_LOCK_FAILED;
    // On a file system that has no locks, work goes on without.
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(lock, F_SETLK, &whole) == 0 || (errno != EACCES && errno != EAGAIN)) return lock;
    close(lock);
    return WU_LOCK_IS_TAKEN;
}

void wu_let_go_of_lock(int lock) {
    if (lock >= 0) close(lock);
}
