// A game with broken data starts all the same, says why, and takes on the mended files.
#include "support/edit.h"

#include "assets/sheet.h"
#include "assets/substitutes.h"
#include "blocks/view/sprite.h"
#include "data/cutting.h"
#include "logic/scene.h"
#include "script/script.h"
#include "windup/combat.h"

#define PICTURE "{'palette': {'x': '#fff'}, 'frames': {'walk': ['x']}}"

static void open_broken(void) {
    wu_problems_free(&test_problems);
    open_run_of((wu_play_desc){.game.substitutes = true, .save_folder = "saves"});
}

static void open_broken_scene(const char *scene) {
    if (!wu_is_file("game.json")) put_json("game.json", "{'scene': 'main.scene.json'}");
    put_json("main.scene.json", "%s", scene);
    open_broken();
}

static const char *panel(void) {
    assert_non_null(debugger.substitutes.title);
    return debugger.substitutes.text.bytes;
}

static const wu_asset *sheet_of(const char *name) {
    return ((const wu_sprite *)component_of(name, &wu_sprite_component))->sheet;
}

static void assert_cut(const char *text, int column, int other_column, const char *left) {
    char *cut = wu_arena_format(&test_arena, "%s", text);
    wu_cut_from_json(text, cut, (wu_place){"", 1, column});
    if (other_column) wu_cut_from_json(text, cut, (wu_place){"", 1, other_column});
    assert_string_equal(cut, left);
}

static void a_cut_leaves_valid_json_with_all_else_in_its_place(void **state) {
    assert_cut("{\"a\":1,\"b\":2}", 2, 0, "{      \"b\":2}");
    assert_cut("{\"a\":1,\"b\":2}", 12, 0, "{\"a\":1      }");
    assert_cut("{\"a\":1,\"b\":2}", 12, 2, "{           }");
    assert_cut("{\"a\":[1,\"x\",3]}", 9, 0, "{             }");
    assert_cut("[{\"a\":\"]\"},{}]", 2, 3, "[          {}]");
    assert_cut("[\"a\u00e9b\u00e9c\"]", 4, 6, "[\"a b c\"  ]");
    assert_cut("{\"a\":1}", 1, 0, "{\"a\":1}");
}

static void a_missing_picture_is_chequered_has_every_clip_and_gives_way_to_the_file(void **state) {
    open_broken_scene("{'entities': [{'name': 'a', 'components':"
                      " {'sprite': {'sheet': 'art/a.pixels.json', 'clip': 'walk'}}}]}");
    assert_true(test_problems.count == 1 && !test_problems.errors);
    assert_contains(panel(), "art/a.pixels.json");
    assert_int_equal(debugger.excused, 1);
    const wu_sheet *sheet = sheet_of("a")->data;
    assert_memory_equal(sheet->image.pixels, &((wu_color){255, 0, 255, 255}), sizeof(wu_color));
    hold("right", 5);
    put_json("art/a.pixels.json", PICTURE);
    let_pass(2);
    assert_false(wu_is_substitute(sheet_of("a")));
    assert_null(debugger.substitutes.title);
    assert_int_equal(wu_tick(world), 5);
}

static void only_what_is_wrong_in_a_file_is_left_out(void **state) {
    put_json("game.json",
             "{'scene': 'main.scene.json', 'screen': 'wide', 'actions': {'dash': ['key:x']}}");
    open_broken_scene(
        "{'entities': [{'name': 'a', 'components': {'mana': {'most': 3},"
        " 'health': {'max': 7, 'invulnerable_time': 'long', 'mxa': 1}}}],"
        " 'build': [{'do': 'dance', 'style': 1}, {'do': 'count'}, {'do': 'count', 'name': 'built'},"
        " {'do': 'if', 'test': {'is': 'raining'}, 'then': [{'do': 'count', 'name': 'wet'}]}],"
        " 'rules': [{'on': 'scene_started', 'test': {'is': 'flag'}, 'run': [{'do': 'count', 'name': 'wet'}]}]}");
    hold("right", 2);
    assert_int_equal(((wu_health *)component_of("a", &wu_health_component))->max, wu_whole(7));
    assert_true(counter("built") == 1 && counter("wet") == 0);
    static const char *const told[] = {
        "screen",    "\"mana\"",    "invulnerable_time", "\"mxa\"",
        "\"dance\"", "\"raining\"", "this count has no", "this flag has no"};
    for (int i = 0; i < WU_COUNT(told); i++) assert_contains(panel(), told[i]);
    assert_int_equal(debugger.excused, WU_COUNT(told));
    const wu_scene *scene = wu_scene_asset(world)->data;
    json_t *build = wu_write(wu_world_registry(world), &wu_actions_type, &scene->prefab.build);
    json_t *dance = json_pack("{sssi}", "do", "dance", "style", 1);
    assert_true(json_equal(json_array_get(build, 0), dance));
    json_decref(dance);
    json_decref(build);
}

static void a_broken_edit_is_refused_although_the_game_has_substitutes(void **state) {
    put_json("a.pixels.json", PICTURE);
    open_broken_scene("{'entities': ['gone.prefab.json',"
                      " {'name': 'a', 'components': {'sprite': {'sheet': 'a.pixels.json'}}}]}");
    assert_int_equal(count_named("gone"), 1);
    edit("main.scene.json", "{", "{'note': 'no worse',\n");
    save_edit("a.pixels.json", "['x']", "['x'");
    let_pass(1);
    assert_non_null(debugger.broken_edit.title);
    assert_contains(debugger.broken_edit.text.bytes, "a.pixels.json:1:");
    assert_null(strstr(debugger.broken_edit.text.bytes, "gone.prefab.json"));
    assert_false(wu_is_substitute(sheet_of("a")));
    edit("a.pixels.json", "['x'", "['x']");
    assert_contains(panel(), "gone.prefab.json");
}

static void a_broken_file_may_be_renamed_while_the_game_runs(void **state) {
    put_json("a.prefab.json", "{'name': 'a', 'components': {'helth': {}}}");
    open_broken_scene("{'entities': ['a.prefab.json']}");
    assert_int_equal(rename("a.prefab.json", "b.prefab.json"), 0);
    edit("main.scene.json", "a.prefab", "b.prefab");
    assert_contains(panel(), "b.prefab.json");
}

static void a_prefab_that_a_script_names_is_substituted_in_play(void **state) {
    open_broken_scene("{}");
    wu_buffer reply = {0};
    assert_true(wu_play_command(&run, "world.spawn('prefabs/bat.prefab.json')", &reply));
    free(reply.bytes);
    hold("right", 2);
    assert_int_equal(count_named("bat"), 1);
    assert_logged("prefabs/bat.prefab.json");
    assert_contains(panel(), "prefabs/bat.prefab.json");
}

static void a_save_keeps_the_components_that_broken_types_have_made_unknown(void **state) {
    static const char types[] =
        "define.component{name = 'mana', fields = {{name = 'left', type = 'number'}}}";
    put_file("types/mana.lua", types);
    put_json("game.json", "{'scene': 'main.scene.json', 'components': {'mana': {}}}");
    open_broken_scene(
        "{'entities': [{'name': 'a', 'id': 'a', 'components':"
        " {'mana': {}, 'health': 5, 'persistent': ['mana', 'health']}}], 'rules': ["
        "{'when': {'is': 'pressed', 'action': 'up'}, 'run': [{'do': 'save', 'slot': 'one'}]},"
        "{'when': {'is': 'pressed', 'action': 'down'}, 'run': [{'do': 'load', 'slot': 'one'}]}]}");
    assert_null(debugger.substitutes.title);
    wu_buffer reply = {0};
    assert_true(
        wu_play_command(&run, "world.find('a').mana.left = 11; game.mana.left = 22", &reply));
    hold("up", 3);
    put_file("types/mana.lua", "define.component{");
    open_broken();
    assert_contains(panel(), "types/mana.lua:1:");
    hold("down", 3);
    assert_true(wu_play_command(&run, "world.find('a').health.current = 3", &reply));
    hold("up", 3);
    put_file("types/mana.lua", types);
    open_broken();
    hold("down", 3);
    reply.length = 0;
    wu_play_command(&run,
                    "world.find('a').health.current + world.find('a').mana.left + game.mana.left",
                    &reply);
    assert_contains(reply.bytes, "36");
    free(reply.bytes);
}

static bool names(const wu_problems *problems, const char *key) {
    for (int i = 0; i < problems->count; i++)
        if (strstr(problems->items[i].place.path, key) || strstr(problems->items[i].message, key))
            return true;
    return false;
}

// Gives whether the run has named the file. `damage` is its draft: null, or its first half.
static bool runs_with(const char *folder, const char *scene, const char *key, json_t *damage) {
    json_t *drafts = json_pack("{so}", key, damage);
    wu_problems heard = {0};
    wu_game *game = wu_game_open(&(wu_game_desc){folder, scene, .add_blocks = wu_add_importers,
                                                 .drafts = drafts, .substitutes = true},
                                 &heard);
    bool is_vital = wu_equal(key, "game.json") || wu_equal(key, scene);
    for (int i = 0; game && i < 3; i++) wu_game_step(game, &(wu_input){0}, &heard);
    if (game) wu_script_report(wu_game_world(game), &heard, NULL);
    if (is_vital == (game && !heard.errors)) {
        wu_problems_print(&heard, stderr);
        fail_msg("with %s damaged, the game %s", key, is_vital ? "runs" : "does not run");
    }
    bool named = names(&heard, key);
    wu_game_close(game);
    wu_problems_free(&heard);
    json_decref(drafts);
    return named;
}

// Files of one kind go the same way, so this takes the first of each that the level is made of.
static void a_template_runs_and_names_a_file_that_is_deleted_or_cut_short(void **state) {
    static const char *const levels[][2] = {{"platformer", "scenes/tower.scene.json"},
                                            {"topdown", "scenes/garden.scene.json"},
                                            {"3d", "scenes/keep.scene.json"}};
    json_t *tried = json_object(), *unused;
    for (int i = 0; i < WU_COUNT(levels); i++) {
        const char *folder =
                       wu_arena_format(&test_arena, SOURCE_FOLDER "/templates/%s", levels[i][0]),
                   *key;
        wu_game *whole = wu_game_open(
            &(wu_game_desc){folder, levels[i][1], .add_blocks = wu_add_importers}, &test_problems);
        assert_non_null(whole);
        wu_catalogue *catalogue = whole->project.catalogue;
        json_object_foreach (wu_noted_files(catalogue), key, unused) {
            const wu_asset *asset =
                wu_known_asset(catalogue, wu_interned(&whole->project.registry, key));
            if (!asset || !asset->data || wu_stock_file(catalogue, key)) continue;
            const char *kind = wu_kind_of(catalogue, key)->name;
            if (json_object_get(tried, kind)) continue;
            json_object_set_new(tried, kind, json_true());
            wu_bytes bytes;
            assert_true(wu_read_game_file(catalogue, &test_arena, key, &bytes, &test_problems));
            bool named = runs_with(folder, levels[i][1], key,
                                   json_stringn_nocheck(bytes.bytes, bytes.size / 2));
            // Tables of texts are found by their folder, so nothing misses one.
            named &= runs_with(folder, levels[i][1], key, json_null()) || wu_equal(kind, "texts");
            if (!named) fail_msg("nothing names %s", key);
        }
        wu_game_close(whole);
    }
    assert_true(json_object_size(tried) >= 18);
    json_decref(tried);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_cut_leaves_valid_json_with_all_else_in_its_place),
        RUN_TEST(a_missing_picture_is_chequered_has_every_clip_and_gives_way_to_the_file),
        RUN_TEST(only_what_is_wrong_in_a_file_is_left_out),
        RUN_TEST(a_broken_edit_is_refused_although_the_game_has_substitutes),
        RUN_TEST(a_broken_file_may_be_renamed_while_the_game_runs),
        RUN_TEST(a_prefab_that_a_script_names_is_substituted_in_play),
        RUN_TEST(a_save_keeps_the_components_that_broken_types_have_made_unknown),
        TEST(a_template_runs_and_names_a_file_that_is_deleted_or_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
