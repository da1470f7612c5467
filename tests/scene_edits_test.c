#include "support/test.h"

#include "play/project.h"
#include "tools/scenes/painting.h"
#include "tools/scenes/placing.h"

static wu_workspace *workspace;
static wu_draft *draft;
static wu_project project;

static int leave_workspace(void **state) {
    wu_workspace_close(workspace);
    workspace = NULL;
    wu_project_close(&project);
    return leave_scratch(state);
}

static int enter_workspace(void **state) {
    int failed = enter_scratch(state);
    return failed || !wu_project_open(&project, ".", NULL, &test_problems);
}

#define SCENE_TEST(function)                                                                       \
    cmocka_unit_test_setup_teardown(function, enter_workspace, leave_workspace)

static const char *quoted(const char *text) {
    char *copy = wu_arena_format(&test_arena, "%s", text);
    for (char *at = copy; (at = strchr(at, '\''));) *at = '"';
    return copy;
}

static void open_scene(const char *text) {
    put_file("a.scene.json", quoted(text));
    wu_workspace_close(workspace);
    workspace = wu_workspace_open(".");
    draft = wu_draft_of(workspace, "a.scene.json");
}

static void expect_json(const char *pointer, const char *wanted) {
    char *text = json_dumps(wu_value_at(draft->root, pointer), JSON_COMPACT | JSON_ENCODE_ANY);
    assert_non_null(text);
    assert_string_equal(text, quoted(wanted));
    free(text);
}

static wu_painting begin(const char *rows, wu_brush_way way) {
    json_t *json = json_loads(quoted(rows), 0, NULL);
    wu_brush *brush = WU_NEW(&test_arena, wu_brush, 1);
    *brush = (wu_brush){wu_cells_of(json), way};
    wu_arena_defer(&test_arena, free, brush->cells.items);
    json_decref(json);
    return wu_begin_painting(wu_value_at(draft->root, "/layers/0"), (wu_rect){0, 0, 3, 2}, brush);
}

static void paint(const char *rows, wu_brush_way way, wu_rect area) {
    wu_painting painting = begin(rows, way);
    wu_paint_area(&painting, area);
    wu_finish_painting(&painting, workspace, draft, 0);
}

static void rows_grow_and_keep_their_form(void **state) {
    open_scene("{'layers': [['# ', 'é.']]}");
    paint("['x']", WU_BRUSH_STAMP, (wu_rect){2, 2, 1, 1});
    expect_json("/layers/0", "['# .','é..','..x']");
    open_scene("{'layers': [{'rows': ['', '###'], 'links': ['', '╶─╴']}]}");
    paint("['x']", WU_BRUSH_STAMP, (wu_rect){-1, 0, 2, 1});
    paint("[]", WU_BRUSH_STAMP, (wu_rect){2, 1, 9, 9});
    expect_json("/layers/0", "{'rows':['x','##.'],'links':['','╶─.']}");
}

static void an_empty_layer_keeps_the_size_of_the_scene(void **state) {
    open_scene("{'layers': [{'name': 'a'}]}");
    paint("[]", WU_BRUSH_STAMP, (wu_rect){0, 0, 1, 1});
    assert_false(wu_is_unsaved(draft));
    paint("['x']", WU_BRUSH_STAMP, (wu_rect){0, 0, 1, 1});
    expect_json("/layers/0/rows", "['x..','...']");
}

static void a_stroke_has_no_gaps_and_a_fill_stops_at_it(void **state) {
    open_scene("{'layers': [['....', '....', '....']]}");
    wu_painting painting = begin("['#']", WU_BRUSH_STAMP);
    wu_paint_line(&painting, 2, 2, 0, 0);
    wu_finish_painting(&painting, workspace, draft, 0);
    painting = begin("['ab']", WU_BRUSH_STAMP);
    wu_paint_fill(&painting, 3, 0, (wu_rect){0});
    wu_finish_painting(&painting, workspace, draft, 0);
    expect_json("/layers/0", "['#bab','.#ab','..#b']");
}

static void edges_follow_painting_and_erasing(void **state) {
    static const char block[] = "['789', '456', '123']";
    open_scene("{'layers': [['.....', '.....', '.....', '.....']]}");
    paint(block, WU_BRUSH_EDGES, (wu_rect){1, 0, 3, 3});
    expect_json("/layers/0", "['.789.','.456.','.123.','.....']");
    wu_painting painting = begin(block, WU_BRUSH_EDGES);
    painting.erases = true;
    wu_paint_area(&painting, (wu_rect){1, 0, 1, 3});
    wu_finish_painting(&painting, workspace, draft, 0);
    expect_json("/layers/0", "['..79.','..46.','..13.','.....']");
}

static void scattering_uses_each_tile(void **state) {
    open_scene("{'layers': [['']]}");
    paint("['ab']", WU_BRUSH_SCATTER, (wu_rect){0, 0, 24, 1});
    const char *row = json_string_value(wu_value_at(draft->root, "/layers/0/0"));
    assert_true(strstr(row, "aa") && strstr(row, "bb") && !strchr(row, '.'));
}

static void making_room_moves_everything_alike(void **state) {
    open_scene("{'layers': [['#'], {'image': 'a.png', 'parallax': [0.5, 0]}, {}],"
               " 'entities': [{'at': [1, 2]}, 'b.prefab.json']}");
    wu_shift_scene(workspace, draft, 2, 1, (wu_pair){8, 8});
    expect_json("/layers",
                "[['...','..#'],{'image':'a.png','parallax':[0.5,0],'offset':[8,0]},{}]");
    expect_json("/entities", "[{'at':[17,10]},{'prefab':'b.prefab.json','at':[16,8]}]");
}

#define BOX(id, x, more) "{'id':'" id "','at':[" #x ",8],'components':{'solid':{" more "}}}"
#define SMALL "'size':[8,8]"

static void like_boxes_that_touch_become_one(void **state) {
    open_scene("{'entities': [" BOX("a", 4, SMALL) "," BOX("b", 20, SMALL) "," BOX(
        "ice", 28, SMALL ",'material':'ice'") "," BOX("c", 12, SMALL) "]}");
    assert_int_equal(wu_merge_placed(workspace, draft, 3), 0);
    expect_json("/entities", "[" BOX("a", 12, "'size':[24,8]") "," BOX(
                                 "ice", 28, SMALL ",'material':'ice'") "]");
    open_scene("{'build': ['b'], 'entities': [" BOX("a", 4, SMALL) "," BOX("b", 12, SMALL) "]}");
    assert_int_equal(wu_merge_placed(workspace, draft, 1), 1);
    assert_false(wu_is_unsaved(draft));
}

static void set(const wu_prefab *base, const char *name, const char *field, const char *value) {
    const wu_component *component = wu_lookup(&project.registry, "component", name);
    wu_part_field place = {&project.registry, base, component,
                           wu_field_named(&component->type, field)};
    wu_set_part_field(workspace, draft, "/entities/0", place, json_loads(quoted(value), 0, NULL));
}

static void a_field_keeps_its_short_form_and_leaves_out_what_is_inherited(void **state) {
    put_file("b.prefab.json", quoted("{'components': {'solid': {'size': [4, 4]}}}"));
    const wu_prefab *base =
        wu_load(project.catalogue, "b.prefab.json", NULL, (wu_place){0}, &test_problems)->data;
    open_scene("{'entities': ['b.prefab.json']}");
    set(base, "solid", "size", "[5, 4]");
    expect_json("/entities/0/components", "{'solid':{'size':[5,4]}}");
    set(base, "solid", "size", "[4, 4]");
    expect_json("/entities/0", "{'prefab':'b.prefab.json'}");
    set(base, "door", "switches", "['a']");
    expect_json("/entities/0/components", "{'door':['a']}");
    set(base, "door", "slide", "[0, 8]");
    expect_json("/entities/0/components", "{'door':{'switches':['a'],'slide':[0,8]}}");
}

static void a_brush_set_is_checked_against_its_tileset(void **state) {
    put_file("a.tileset.json", quoted("{'tiles': {'#': {'solid': true}}}"));
    put_file("a.brushes.json", quoted("{'tileset': 'a.tileset.json', 'brushes': {'a': ['#.']}}"));
    put_file("b.brushes.json", quoted("{'tileset': 'a.tileset.json', 'brushes': {'a': ['#?']}}"));
    assert_non_null(
        wu_load(project.catalogue, "a.brushes.json", NULL, (wu_place){0}, &test_problems));
    assert_null(wu_load(project.catalogue, "b.brushes.json", NULL, (wu_place){0}, &test_problems));
    assert_non_null(strstr(test_problems.items[0].message, "\"?\""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(rows_grow_and_keep_their_form),
        SCENE_TEST(an_empty_layer_keeps_the_size_of_the_scene),
        SCENE_TEST(a_stroke_has_no_gaps_and_a_fill_stops_at_it),
        SCENE_TEST(edges_follow_painting_and_erasing),
        SCENE_TEST(scattering_uses_each_tile),
        SCENE_TEST(making_room_moves_everything_alike),
        SCENE_TEST(like_boxes_that_touch_become_one),
        SCENE_TEST(a_field_keeps_its_short_form_and_leaves_out_what_is_inherited),
        SCENE_TEST(a_brush_set_is_checked_against_its_tileset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
