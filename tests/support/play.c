#include "support/play.h"

#include "play/game.h"
#include "play/replay.h"

wu_game *game;
wu_world *world;

static WU_ARRAY(wu_name) seen;

int leave_game(void **state) {
    wu_game_close(game);
    game = NULL;
    free(seen.items);
    memset(&seen, 0, sizeof seen);
    return leave_scratch(state);
}

bool try_desc(wu_game_desc desc) {
    wu_game_close(game);
    if (!desc.add_blocks) desc.add_blocks = wu_add_importers;
    game = wu_game_open(&desc, &test_problems);
    world = game ? wu_game_world(game) : NULL;
    return game != NULL;
}

bool try_game(const char *path) {
    return try_desc((wu_game_desc){path});
}

void open_game(const char *path) {
    try_game(path);
    assert_no_problems();
    assert_non_null(game);
}

static void put_scene(const char *format, va_list arguments) {
    if (!wu_is_file("game.json")) put_json("game.json", "{'scene': 'main.scene.json'}");
    put_json(
        "test.tileset.json",
        "{'tiles': {'#': {'solid': true}, '-': {'one_way': true}, 'H': {'ladder': true},"
        " '/': {'ramp': [0, 16]}, 'L': {'ramp': [16, 0]}, '~': {'solid': true, 'material': 'ice'}}}");
    put_json("main.scene.json", "%s", wu_arena_vformat(&test_arena, format, arguments));
}

void open_scene(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_scene(format, arguments);
    va_end(arguments);
    open_game(".");
}

bool try_scene(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_scene(format, arguments);
    va_end(arguments);
    return try_game(".");
}

void play(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = wu_arena_vformat(&test_arena, format, arguments);
    va_end(arguments);
    for (char *at = text; (at = strchr(at, ';'));) *at = '\n';

    wu_replay replay;
    bool well = wu_replay_open(&replay, "play", text, &test_problems) &&
                wu_replay_bind(&replay, &game->project.registry, &test_problems);
    seen.count = 0;
    for (wu_input input; well && wu_replay_next(&replay, &input);) {
        well = wu_game_step(game, &input, &test_problems);
        int count;
        const wu_event *events = wu_events(world, &count);
        for (int i = 0; i < count; i++) *WU_PUSH(&seen) = events[i].name;
    }
    wu_replay_close(&replay);
    if (!well) assert_no_problems();
}

wu_entity named(const char *name) {
    wu_entity entity = wu_find(world, name);
    if (!wu_alive(world, entity)) fail_msg("there is no entity \"%s\"", name);
    return entity;
}

void *component_of(const char *name, const wu_component *component) {
    void *data = wu_get(world, named(name), component);
    if (!data) fail_msg("\"%s\" has no %s", name, component->type.name);
    return data;
}

wu_vec position_of(const char *name) {
    return ((const wu_transform *)component_of(name, &wu_transform_component))->position;
}

int events_seen(const char *name) {
    int count = 0;
    for (int i = 0; i < seen.count; i++) count += wu_equal(seen.items[i], name);
    return count;
}

void check_game(void) {
    wu_project project;
    wu_problems_free(&test_problems);
    assert_true(wu_project_open(&project, ".", wu_add_importers, &test_problems));
    wu_check(&project, &test_problems);
    wu_project_close(&project);
}
