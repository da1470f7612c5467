// Other programs. This is all that a port to another system must write again for commands.
#ifndef WU_TOOLS_PROCESS_H
#define WU_TOOLS_PROCESS_H

#include "base/text.h"

typedef struct {
    long id;
    int output;
} wu_process;

// No shell comes between: `words`, ended by NULL, reach the program as they are. The first is its
// path, or a name on the PATH. One that is `apart` can be stopped with all that it has started,
// while any other ends with this one at Ctrl+C. Gives 0, or the `errno` that says why not.
int wu_start_process(wu_process *process, const char *const *words, bool apart);
// Adds what it has printed on either stream. False once there will be no more.
bool wu_read_process(wu_process *process, wu_buffer *output, bool waits);
// Only for one that is `apart`. It must still be ended.
void wu_stop_process(const wu_process *process);
// Waits for it. Gives its exit status, or -1 if it crashed or was stopped.
int wu_end_process(wu_process *process);

// The running program's file; NULL if the system does not tell.
const char *wu_own_program(wu_arena *arena);
const char *wu_absolute_path(wu_arena *arena, const char *path);
bool wu_is_link(const char *path);

enum { WU_LOCK_IS_TAKEN = -1, WU_LOCK_FAILED = -2 };

// Shuts other processes out until it is let go, or this one ends in any way. Below 0 if it fails.
int wu_take_lock(const char *path);
void wu_let_go_of_lock(int lock);

#endif
