// What rules, texts and Lua may ask about rooms.
#include "blocks/rooms/plan_parts.h"
#include "blocks/rooms/tenancy.h"
#include "blocks/stock.h"
#include "logic/tenants.h"
#include "logic/texts.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"

typedef struct {
    wu_name room, target, as;
} question;

static const wu_type id_type = {WU_MENTION(WU_ROOM_IDS)};

#define ROOM_FIELD                                                                                 \
    WU_FIELD_OF(question, room, &id_type, .help = "Its id; else the room that self belongs to.")
#define WHO_FIELD                                                                                  \
    WU_FIELD_OF(question, target, &wu_target_type, .help = "Who; else the hero of \"rooms\".")

static const wu_field in_room_fields[] = {ROOM_FIELD, WHO_FIELD};
static const wu_field visited_fields[] = {ROOM_FIELD};
static const wu_field same_room_fields[] = {
    WHO_FIELD,
    WU_FIELD_OF(question, as, &wu_target_type, .initial = "\"self\"", .help = "The other one."),
};

static const wu_room *room_meant(const wu_world *world, const wu_cast *cast,
                                 const question *asked) {
    const wu_plan *plan = wu_plan_of(world);
    wu_name id = asked->room ? asked->room : wu_home_room_of(world, cast->self);
    return plan ? wu_room_named(plan, id) : NULL;
}

static wu_entity who_meant(const wu_world *world, const wu_cast *cast, const question *asked) {
    if (asked->target) return wu_target(world, cast, asked->target);
    return wu_plan_of(world) ? wu_followed_by_rooms(world) : wu_find(world, "player");
}

static bool is_in_room(wu_world *world, const wu_cast *cast, const void *data) {
    const wu_room *room = room_meant(world, cast, data);
    return room && wu_room_of(world, who_meant(world, cast, data)) == room;
}

static bool was_visited(wu_world *world, const wu_cast *cast, const void *data) {
    return wu_was_room_visited(world, room_meant(world, cast, data));
}

static bool is_same_room(wu_world *world, const wu_cast *cast, const void *data) {
    wu_entity one = who_meant(world, cast, data);
    wu_entity other = wu_target(world, cast, ((const question *)data)->as);
    return wu_alive(world, one) && wu_alive(world, other) && wu_in_same_room(world, one, other);
}

static void expand_title(const wu_world *world, wu_entity entity, const char *word,
                         wu_buffer *markup) {
    const wu_plan *plan = wu_plan_of(world);
    const wu_room *room = plan ? wu_room_named(plan, word) : NULL;
    if (!room && wu_equal(word, "current")) room = wu_current_room(world);
    // A title that names a room's title might name its own.
    if (room && room->title && !strstr(room->title, "{room:"))
        wu_text_markup(world, entity, room->title, markup);
}

static int push_id(lua_State *lua, const wu_room *room) {
    lua_pushstring(lua, room ? room->id : NULL);
    return 1;
}

static const wu_room *expect_room(lua_State *lua) {
    const char *id = luaL_checkstring(lua, 1);
    const wu_plan *plan = wu_plan_of(wu_script_world(lua));
    const wu_room *room = plan ? wu_room_named(plan, id) : NULL;
    if (!room) luaL_error(lua, "this scene has no room \"%s\"; use an id from its plan", id);
    return room;
}

static int current(lua_State *lua) {
    return push_id(lua, wu_current_room(wu_script_world(lua)));
}

static int of(lua_State *lua) {
    return push_id(lua, wu_room_of(wu_script_world(lua), wu_expect_entity(lua, 1)));
}

static int at(lua_State *lua) {
    wu_vec point = wu_expect_vec(lua, 1);
    const wu_plan *plan = wu_plan_of(wu_script_world(lua));
    return push_id(lua, plan ? wu_room_at(plan, point) : NULL);
}

static int title(lua_State *lua) {
    const wu_room *room = expect_room(lua);
    lua_pushstring(lua, room ? room->title : NULL);
    return 1;
}

static int active(lua_State *lua) {
    lua_pushboolean(lua, wu_is_room_active(wu_script_world(lua), expect_room(lua)));
    return 1;
}

static int visited(lua_State *lua) {
    lua_pushboolean(lua, wu_was_room_visited(wu_script_world(lua), expect_room(lua)));
    return 1;
}

static void open_rooms(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"current", current}, {"of", of},           {"at", at}, {"title", title},
        {"active", active},   {"visited", visited}, {0}};
    wu_extend_library(lua, "rooms", functions);
}

void wu_add_room_questions(wu_registry *registry) {
    static const wu_condition conditions[] = {
        {{WU_STRUCT("same_room", question, same_room_fields), .short_for = "target",
          .help = "The two are in one room, or both in none."},
         is_same_room},
        {{WU_STRUCT("in_room", question, in_room_fields), .short_for = "room",
          .help = "The target is in that room."},
         is_in_room},
        {{WU_STRUCT("visited", question, visited_fields), .short_for = "room",
          .help = "The hero has been in that room. This is kept in saves."},
         was_visited},
    };
    static const wu_placeholder placeholder = {
        "room", "The title of the room with that id, or of the \"current\" one.",
        .expand = expand_title};
    static const wu_lua_library library = {"rooms", open_rooms};
    for (int i = 0; i < WU_COUNT(conditions); i++) wu_add_condition(registry, &conditions[i]);
    wu_add_placeholder(registry, &placeholder);
    wu_add_lua_library(registry, &library);
}
