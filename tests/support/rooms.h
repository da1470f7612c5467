// A row of rooms along x, each 6 by 6 metres, with doorways in a line at z = 3. The first starts at
// the origin, and their ids are r0, r1 and so on.
#ifndef WU_TESTS_ROOMS_H
#define WU_TESTS_ROOMS_H

#include "support/dice.h"
#include "support/play.h"

#include "blocks/rooms/rooms.h"
#include "world/world.h"

#include <stdlib.h>

#define LINED                                                                                      \
    "'kit': 'stock/3d/starter.kit.json',"                                                          \
    "'lining': {'floor': 'floor', 'wall': 'wall', 'ceiling': 'ceiling', 'post': 'post',"           \
    " 'doorway': 'doorway'}"
#define BOTH_DOORS                                                                                 \
    "'accesses': [{'at': [1, 0, 3], 'side': 'west'}, {'at': [5, 0, 3], 'side': 'east'}]"
#define WALKER(more)                                                                               \
    "{'name': 'player', 'at': [3, 0, 3], 'components': {'body': {'size': [0.6, 1.2, 0.6]" more "}}}"
#define ROW_SCENE(entities, keys)                                                                  \
    "{'extends': 'stock/3d/scene.prefab.json',"                                                    \
    " 'components': {'rooms': {'plan': 'row.plan.json', 'linger': 0.1}},"                          \
    " 'entities': [" entities "]" keys "}"

// `keys` are further keys of NAME.room.json, after a comma.
static inline void put_room(const char *name, const char *keys) {
    put_json("base.room.json", "{" LINED ", 'enter': [{'do': 'count', 'name': 'entries'}]}");
    put_json(wu_arena_format(&test_arena, "%s.room.json", name),
             "{'extends': 'base.room.json', 'shape': [[6, 3, 6]], " BOTH_DOORS "%s}", keys);
}

// Each letter names the file of one room; the last serves all the rest.
static inline void put_row(const char *files, int count) {
    wu_buffer rooms = {0};
    for (int i = 0; i < count; i++)
        wu_buffer_format(&rooms, "%s{'id': 'r%d', 'file': '%c.room.json', 'at': [%d, 0, 0]}",
                         i ? ",\n" : "", i, files[wu_min(i, (int)strlen(files) - 1)], 6 * i);
    put_json("row.plan.json", "{'rooms': [%s]}", rooms.bytes);
    free(rooms.bytes);
}

static inline wu_vec metres(double x, double y, double z) {
    return wu_vec_of(wu_from_double(x), wu_from_double(y), wu_from_double(z));
}

static inline const wu_room *room(int index) {
    return &wu_plan_of(world)->rooms[index];
}

// As "01", for r0 and r1.
static inline const char *active_rooms(void) {
    char *digits = WU_NEW(&test_arena, char, 11), *next = digits;
    for (int i = 0; i < wu_min(wu_plan_of(world)->room_count, 10); i++)
        if (wu_is_room_active(world, room(i))) *next++ = (char)('0' + i);
    return digits;
}

// And waits for the rooms left behind to go.
static inline void go_to_room(int index) {
    wu_teleport(world, named("player"), metres(6 * index + 3, 0, 3));
    play("12");
}

static inline wu_vec any_point(uint64_t *dice, int reach) {
    wu_vec point;
    for (int axis = 0; axis < WU_AXES; axis++)
        point.axis[axis] = roll(dice, -wu_whole(reach), wu_whole(reach));
    return point;
}

static inline void put_random_shape(uint64_t *dice) {
    wu_buffer boxes = {0};
    for (int i = 0; i < 5; i++) {
        int x = 2 * (int)roll(dice, -3, 1), y = 3 * (int)roll(dice, -2, 1);
        int z = 2 * (int)roll(dice, -3, 1);
        wu_buffer_format(&boxes, "%s{'from': [%d, %d, %d], 'to': [%d, %d, %d]}", i ? "," : "", x, y,
                         z, x + 2 * (int)roll(dice, 1, 3), y + 3 * (int)roll(dice, 1, 2),
                         z + 2 * (int)roll(dice, 1, 3));
    }
    put_json("a.room.json", "{" LINED ", 'shape': [%s]}", boxes.bytes);
    free(boxes.bytes);
}

#endif
