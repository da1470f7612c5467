// What a character shows: its parts, colours and equipment, and what rides on its bones.
#include "support/figures.h"
#include "support/script.h"

#include "world/frame.h"
#include "world/orientation.h"
#include "world/state.h"

#include <math.h>

#define EYE "{'at': [0, 2, 12], 'components': {'viewpoint': {'look_at': [0, 2, 0]}}}"
#define SCENE(entities) "{'extends': 'stock/3d/scene.prefab.json', 'entities': [" entities "]}"

static wu_draw_list list;

static void put_part(const char *name, const char *bone, const char *color) {
    put_json(wu_arena_format(&test_arena, "%s.model.json", name),
             "{'materials': {'cloth': '%s'}, 'nodes': {'%s': {'shapes':"
             " [{'box': [1, 1, 1], 'material': 'cloth'}]}}}",
             color, bone);
}

// The first thing drawn at this moment whose material has so much red; or NULL.
static const wu_instance *drawn(int red, wu_fixed between) {
    wu_world_draw(world, between, &list);
    for (const wu_flock *flock = list.space.opaque.items;
         flock && flock < list.space.opaque.items + list.space.opaque.count; flock++)
        if (flock->material->color.r == red) return &list.space.instances.items[flock->first];
    return NULL;
}

static bool shows(int red) {
    return drawn(red, WU_ONE) != NULL;
}

static void open_dressed(const char *name, const char *fields, const char *components) {
    put_rig("");
    put_part("cap", "chest", "#010000");
    put_part("helm", "chest", "#020000");
    put_part("glove", "hand", "#030000");
    open_scene(SCENE(EYE ", {'name': '%s', 'id': 'one', 'components': {'character': {" RIG
                         ", 'parts':"
                         " {'head': 'cap.model.json', 'hand': 'glove.model.json'}%s}%s}}"),
               name, fields, components);
}

static void parts_and_colours_swap(void **state) {
    open_dressed("a", "", "");
    uint64_t hash = wu_world_hash(world);
    assert_true(shows(1) && shows(3) && drawn(1, 0)->finish.cel);
    lua("world.find('a'):set_part({slot = 'head', part = 'helm.model.json'})");
    assert_true(!shows(1) && shows(2) && shows(3));
    assert_int_not_equal(wu_world_hash(world), hash);
    lua("world.find('a'):set_part({slot = 'hand', colors = {cloth = '#050000'}})");
    assert_true(shows(2) && !shows(3) && shows(5));
    lua("world.find('a'):set_part({colors = {cloth = '#060000'}})");
    assert_true(!shows(2) && shows(6) && shows(5));
    lua("world.find('a'):set_part({slot = 'hand'})");
    assert_true(shows(6) && !shows(5) && !shows(3));
    lua("world.find('a').character.parts = {head = 'cap.model.json'}");
    assert_lua("world.find('a').character.parts.head", "\"cap.model.json\"");
}

static void nodes_are_hidden_by_name(void **state) {
    open_dressed("a", ", 'hidden': ['hand']", "");
    assert_true(shows(1) && !shows(3));
}

static void a_persistent_outfit_outlasts_its_scene(void **state) {
    open_dressed("a", "", ", 'persistent': ['character.parts', 'character.colors']");
    lua("world.find('a'):set_part({slot = 'hand'})");
    lua("world.find('a'):set_part({slot = 'head', colors = {cloth = '#070000'}})");
    wu_entity before = named("a");
    lua("game:go_to_scene()");
    play("2");
    assert_false(wu_alive(world, before));
    assert_true(shows(7) && !shows(3) && !shows(1));
}

static void the_player_alone_shows_the_equipment_of_the_game(void **state) {
    put_json("items/helm.item.json", "{'slot': 'head', 'part': 'helm.model.json'}");
    put_json("items/dye.item.json", "{'slot': 'hand', 'colors': {'cloth': '#080000'}}");
    open_dressed("player", "", "");
    lua("game:give('helm') game:give('dye')");
    assert_true(shows(1) && !shows(2));
    lua("game:equip('helm') game:equip('dye')");
    assert_true(!shows(1) && shows(2) && shows(8));
    lua("game:unequip('dye')");
    assert_true(shows(3));
    ((wu_identity *)component_of("player", &wu_identity_component))->name = NULL;
    assert_true(shows(1) && !shows(2));
}

static void it_flashes_and_then_blinks_when_hurt(void **state) {
    open_dressed("a", "", ", 'health': {'max': 3, 'invulnerable_time': 1}");
    assert_int_equal(drawn(1, 0)->finish.flash.a, 0);
    lua("world.find('a'):damage(1)");
    play("1");
    assert_true(drawn(1, 0)->finish.flash.a > 128);
    int hidden = 0;
    for (int tick = 0; tick < 70; tick++) {
        play("1");
        hidden += !shows(1);
    }
    assert_in_range(hidden, 20, 32);
    assert_int_equal(drawn(1, 0)->finish.flash.a, 0);
}

static void a_child_is_drawn_on_its_bone_between_ticks(void **state) {
    put_part("torch", "any", "#090000");
    open_dressed("a", ", 'scale': 2",
                 ", 'orientation': {'spin': [0, 300, 0]}, 'children': [{'name': 'torch',"
                 " 'components': {'bone': 'hand', 'model': 'torch.model.json'}}]");
    lua("world.find('a'):play_motion('swing')");
    play("10");
    float last = -1;
    for (wu_fixed between = 0; between <= WU_ONE; between += WU_ONE / 4) {
        wu_affine glove = drawn(3, between)->place, torch = drawn(9, between)->place;
        for (int i = 0; i < 12; i++)
            assert_float_equal(glove.rows[i / 4][i % 4], torch.rows[i / 4][i % 4], 1e-4);
        assert_true(torch.rows[0][3] > last + 0.01);
        last = torch.rows[0][3];
    }
    // Ten ticks of the spin and nine of the swing.
    float angle = (50 + 27) * 3.14159265f / 180;
    assert_float_equal(last, 2 * sinf(angle), 0.002);
    assert_float_equal(place_of("torch", 0), 2 * sinf(angle), 0.002);
    assert_float_equal(place_of("torch", 1), 4, 0.002);
    assert_float_equal(place_of("torch", 2), 2 * cosf(angle), 0.002);
}

// The box is too small to touch its victim at either end of the tick.
static void a_hitbox_on_a_bone_is_swept_from_when_its_window_opens(void **state) {
    put_rig("'swing': {'rate': 10, 'windows': {'hit': [0.2, 0.3]}}");
    open_scene(SCENE(
        "{'name': 'a', 'components': {'character': {" RIG "}, 'children': [{'components':"
        " {'bone': 'hand', 'motion_window': {}, 'hitbox': {'size': [0.1, 1, 0.1]}}}]}},"
        "{'name': 'early', 'at': [0.3, 2, 0.86], 'components': {'hurtbox': {'size': [0.1, 1, 0.1]}}},"
        "{'name': 'met', 'at': [0.68, 2, 0.68], 'components': {'health': 5, 'hurtbox': {'size': [0.1, 1, 0.1]}}}"));
    play("5");
    lua("world.find('a'):play_motion('swing')");
    play("10");
    assert_int_equal(events_seen("hit"), 1);
    assert_int_equal(events_seen("damaged"), 1);
}

static void the_stock_person_can_play_every_state_and_wear_every_part(void **state) {
    static const char *const parts[] = {"head_hood",    "head_helmet",   "head_clockwork",
                                        "body_robe",    "body_armor",    "body_clockwork",
                                        "legs_greaves", "legs_slippers", "legs_clockwork",
                                        "sword",        "hammer",        "shield"};
    open_scene(SCENE(EYE ", {'name': 'a', 'components': {'character': {}}}"));
    const wu_character *character = component_of("a", &wu_character_component);
    wu_rig rig = wu_rig_of(character);
    for (int i = 0; i < rig.graph->state_count; i++)
        assert_non_null(wu_act_of(rig, &rig.graph->states[i]).state);
    for (int i = 0; i < WU_COUNT(parts); i++) {
        const char *path =
            wu_arena_format(&test_arena, WU_STOCK_CHARACTER "%s.model.json", parts[i]);
        const wu_asset *part = wu_load(wu_world_registry(world)->catalogue, path, "model",
                                       (wu_place){0}, &test_problems);
        wu_review_part(character, part, (wu_place){0}, &test_problems);
        assert_no_problems();
    }
    wu_world_draw(world, 0, &list);
    assert_true(list.space.opaque.count > 10);
}

static void check_reports_unknown_names(void **state) {
    put_rig("'wave': 'lefft', 'bow': {'motion': 'left', 'during': ['sleeping']}");
    put_part("cap", "chets", "#fff");
    put_part("ring", "hnad", "#fff");
    put_json("items/ring.item.json", "{'slot': 'finger', 'part': 'ring.model.json'}");
    put_json("a.prefab.json",
             "{'name': 'player', 'components': {'character': {" RIG ", 'parts': {'haed':"
             " 'cap.model.json'}, 'colors': {'clotth': '#fff'}, 'hidden': ['hipps']}, 'children':"
             " [{'components': {'bone': 'legg', 'motion_window': 'hitt'}}]}, 'build': [{'do':"
             " 'play_motion', 'motion': 'swign'}, {'do': 'animate', 'clip': 'rigth'},"
             " {'do': 'play_motion', 'motion': 'wlak', 'target': 'other'}]}");
    put_json("main.scene.json", "{}");
    put_json("game.json", "{'scene': 'main.scene.json'}");
    check_game();
    const char *const found[][2] = {
        {"unknown-motion", "\"lefft\"; did you mean \"left\"?"},
        {"unknown-motion", "\"swign\"; did you mean \"swing\"?"},
        {"unknown-motion", "\"rigth\""},
        {"unknown-bone", "the node \"chets\" of cap.model.json"},
        {"unknown-bone", "ring.item.json:1:"},
        {"unknown-bone", "\"legg\"; did you mean \"leg\"?"},
        {"unknown-bone", "\"hipps\""},
        {"unknown-material", "did you mean \"cloth\"?"},
        {"unknown-name", "did you mean \"head\"?"},
        {"unknown-name", "did you mean \"walk\"?"},
        {"unknown-name", "\"hitt\""},
        {"unknown-name", "\"sleeping\""},
    };
    for (int i = 0; i < WU_COUNT(found); i++) assert_problem(found[i][0], found[i][1]);
}

static int free_list(void **state) {
    wu_draw_list_free(&list);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(parts_and_colours_swap),
        GAME_TEST(nodes_are_hidden_by_name),
        GAME_TEST(a_persistent_outfit_outlasts_its_scene),
        GAME_TEST(the_player_alone_shows_the_equipment_of_the_game),
        GAME_TEST(it_flashes_and_then_blinks_when_hurt),
        GAME_TEST(a_child_is_drawn_on_its_bone_between_ticks),
        GAME_TEST(a_hitbox_on_a_bone_is_swept_from_when_its_window_opens),
        GAME_TEST(the_stock_person_can_play_every_state_and_wear_every_part),
        GAME_TEST(check_reports_unknown_names),
    };
    return cmocka_run_group_tests(tests, NULL, free_list);
}
