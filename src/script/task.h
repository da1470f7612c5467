// A task is whatever a script has left to go on by itself: a coroutine, a timer or an observer.
// Each has an owner and ends with it. Tasks run in the order of their making.
#ifndef WU_SCRIPT_TASK_H
#define WU_SCRIPT_TASK_H

#include "script/sandbox/sandbox.h"
#include "world/restraints.h"
#include "world/world.h"

typedef struct wu_task wu_task;

// It is a userdata, which is also the handle that scripts get.
struct wu_task {
    enum {
        WU_TASK_RUNNING,
        WU_TASK_SLEEPING,
        WU_TASK_LISTENING,
        WU_TASK_JOINING,
        WU_TASK_DONE
    } state;
    int64_t number;
    int reference; // keeps it from the collector while it is listed
    wu_entity owner;
    int64_t bond;                  // the script, or visit to a state, that it also ends with; or 0
    const wu_component *component; // of the owner, whose removal also ends it; or NULL
    lua_State *thread; // NULL for a timer or an observer, which start a coroutine each time

    int64_t ticks, round; // how long it sleeps on; the round that it lay down in does not count
    wu_entity awaited;    // it sleeps at least until this is gone, or is an errand that is done
    int64_t period;       // of a timer that repeats

    // For a hot reload.
    int64_t resumes;    // one for its beginning, and one for each wait that it has passed
    wu_restraints held; // what it, or the coroutine that made it, has put on the world

    wu_name event, detail; // what it listens for
    wu_entity subject;
    wu_task *older, *newer; // among the listeners of one bucket

    wu_task *parent; // of a branch of `parallel` or `race`
    int branch;      // its number there
    int branches, unfinished, winner;
    bool races, failed;
};

// Its user values. Of a parent's table, entry N is the result of branch N, and -N is that branch.
enum { WU_TASK_CODE = 1, WU_TASK_BRANCHES = 2 };

// Replaces a function and its arguments by a task that has not begun.
wu_task *wu_new_coroutine(lua_State *lua, wu_entity owner, int64_t bond, int arguments);
// The arguments are on the task's own stack.
void wu_resume(lua_State *lua, wu_task *task, int arguments);
void wu_end_task(lua_State *lua, wu_task *task);
// Starts a coroutine that also ends with its bond, unless that is 0. Leaves its handle.
wu_task *wu_start_task(lua_State *lua, wu_entity owner, int64_t bond, int arguments);

// Ends its sleep now.
void wu_wake(lua_State *lua, wu_task *task);
void wu_sleep(lua_State *lua, wu_task *task, int64_t ticks);
// `detail` is the index of a text that events must have as their detail, or of nil.
void wu_begin_listening(lua_State *lua, wu_task *task, wu_entity subject, int event, int detail);
void wu_stop_listening(lua_State *lua, wu_task *task);

// Seconds, as whole ticks and at least one.
int64_t wu_expect_ticks(lua_State *lua, int index);
// Whether it goes on: not ended, and with an owner and a bond that last.
bool wu_task_lasts(const wu_world *world, const wu_task *task);
// Starts a timer's or observer's function with the arguments on top, and then the task's handle. An
// error ends the task too.
void wu_fire(lua_State *lua, wu_task *task, int arguments);

#endif
