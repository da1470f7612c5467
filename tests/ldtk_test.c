#include "support/tiled.h"

#define DEFINITIONS                                                                                \
    "'defs':{'tilesets':[{'uid':1,'relPath':'tiles.png','tileGridSize':16,"                        \
    "'enumTags':[{'enumValueId':'One_way','tileIds':[3]}]}],"                                      \
    "'entities':[{'uid':2,'width':8,'height':12,'pivotX':0.5,'pivotY':1}],"                        \
    "'layers':[{'identifier':'Things','__type':'Entities','gridSize':16},"                         \
    "{'identifier':'Collisions','__type':'IntGrid','gridSize':16,'intGridValues':"                 \
    "[{'identifier':'Dirt','color':'#102030'},{'identifier':'ladder'}]}]}"
#define LEVEL(name, rest) "{'identifier':'" name "','pxWid':32,'pxHei':16," rest "}"
#define GROUND(rest)                                                                               \
    "'layerInstances':[{'__identifier':'Collisions','__type':'IntGrid','__gridSize':16,"           \
    "'__cWid':2,'__cHei':1," rest "}]"
#define PLAIN GROUND("'intGridCsv':[1,2]")
#define STACKED                                                                                    \
    GROUND("'intGridCsv':[1,0],'__tilesetDefUid':1,'autoLayerTiles':["                             \
           "{'px':[0,0],'src':[16,0],'f':1},{'px':[0,0],'src':[32,0],'f':2,'a':0.5},"              \
           "{'px':[20,0],'src':[48,0],'t':3}]")
#define BEETLE                                                                                     \
    "'layerInstances':[{'__identifier':'Things','__gridSize':16,'entityInstances':["               \
    "{'__identifier':'FireBeetle','defUid':2,'iid':'b1','px':[8,16],'fieldInstances':["            \
    "{'__identifier':'Name','__value':'Bob'},{'__identifier':'topSpeed','__value':2.5},"           \
    "{'__identifier':'unset','__value':null},"                                                     \
    "{'__identifier':'points','__type':'Array<Point>','__value':[{'cx':1,'cy':0}]}]}]}]"

static const wu_map *try_project(const char *body) {
    put_json("a.ldtk", "{" DEFINITIONS ",\n%s}", body);
    return try_map("a.ldtk");
}

static const wu_map *load_project(const char *body) {
    try_project(body);
    return load_map("a.ldtk");
}

static const wu_tile *tile_at(const wu_map *map, int layer, int x, int y) {
    return &map->tiles[wu_layer_cell(&map->layers[layer], x, y) & WU_TILE_BITS];
}

static void values_collide_by_their_names_in_old_files_too(void **state) {
    const char *bodies[] = {
        "'levels':[" LEVEL("A", PLAIN) "]",
        "'levels':[" LEVEL("A", GROUND("'intGrid':[{'coordId':0,'v':0},{'coordId':1,'v':1}]")) "]"};
    for (int i = 0; i < WU_COUNT(bodies); i++) {
        const wu_map *map = load_project(bodies[i]);
        const wu_tile *dirt = tile_at(map, 0, 0, 0), *ladder = tile_at(map, 0, 1, 0);
        assert_true(dirt->surface.solid && ladder->surface.ladder && !ladder->surface.solid);
        assert_string_equal(dirt->surface.material, "dirt");
        assert_int_equal(dirt->image->pixels[0].g, 0x20);
    }
}

static void tiles_stack_flip_fade_and_leave_the_grid(void **state) {
    const wu_map *map = load_project("'levels':[" LEVEL("A", STACKED) "]");
    assert_null(tile_at(map, 0, 0, 0)->image);
    assert_int_equal(tile_at(map, 1, 0, 0)->source.x, 16);
    assert_int_equal(map->layers[1].cells[0] & WU_FLIP_BITS, WU_FLIP_X);
    assert_int_equal(map->layers[2].cells[0] & WU_FLIP_BITS, WU_FLIP_Y);
    assert_int_equal(tile_at(map, 2, 0, 0)->image->pixels[0].a, 128);
    const wu_tile *moved = tile_at(map, 1, 1, 0);
    assert_true(moved->offset_x == 4 && moved->shapes[0].surface.one_way);
    assert_int_equal(moved->shapes[0].x, wu_whole(4));
}

static void entities_become_objects(void **state) {
    const wu_map_object *object =
        load_project("'levels':[" LEVEL("A", BEETLE) "]")->layers[1].objects;
    assert_string_equal(object->class_name, "fire_beetle");
    assert_string_equal(object->name, "Bob");
    assert_string_equal(object->id, "b1");
    assert_true(object->x == wu_whole(4) && object->y == wu_whole(4));
    assert_int_equal(object->properties.count, 2);
    assert_string_equal(object->properties.items[0].name, "top_speed");
    assert_true(object->properties.items[0].number == 2.5);
    assert_string_equal(object->properties.items[1].text, "[[0, 0], [16, 0]]");
}

static void worlds_are_laid_out_and_can_be_named(void **state) {
    put_json("a/b.ldtkl", LEVEL("B", PLAIN));
    const wu_map *map = load_project(
        "'worlds':[{'identifier':'Down','worldLayout':'LinearVertical','levels':[" LEVEL("A", PLAIN) "," LEVEL(
            "B",
            "'externalRelPath':'a/b.ldtkl'") "]},"
                                             "{'identifier':'Loose','worldLayout':'Free','levels':[" LEVEL(
                                                 "C",
                                                 PLAIN) "," LEVEL("D",
                                                                  "'worldX':-64," PLAIN) "]}]");
    assert_true(map->width == 2 && map->height == 2 && tile_at(map, 0, 0, 1)->surface.solid);
    put_json("b.ldtk.json", "{'project':'a.ldtk','level':'B'}");
    assert_int_equal(load_map("b.ldtk.json")->height, 1);
    put_json("b.ldtk.json", "{'project':'a.ldtk','world':'Loose'}");
    map = load_map("b.ldtk.json");
    assert_true(map->width == 6 && !tile_at(map, 0, 2, 0)->surface.solid);
    assert_true(tile_at(map, 0, 4, 0)->surface.solid);
    put_json("b.ldtk.json", "{'project':'a.ldtk','world':'Lose'}");
    assert_null(try_map("b.ldtk.json"));
    assert_problem("unknown-level", "did you mean \"Loose\"?");
}

static void bad_projects_are_told_why(void **state) {
    assert_null(try_project("'levels':[{'pxHei':16}]"));
    assert_problem("damaged", "\"pxWid\" should be a number");
    assert_null(try_project("'levels':[" LEVEL("A", GROUND("'intGridCsv':[1]")) "]"));
    assert_problem("damaged", "a.ldtk:2:");
    assert_null(try_project("'levels':[" LEVEL("A", "'externalRelPath':'gone.ldtkl'") "]"));
    assert_problem("missing-file", "gone.ldtkl");
    assert_null(try_project("'levels':[{'pxWid':4000000,'pxHei':4000000," PLAIN "}]"));
    assert_problem("too-large", "16777216 cells");
}

static void a_damaged_project_loads_or_has_an_error(void **state) {
    const char *whole =
        "{" DEFINITIONS ",'levels':[" LEVEL("A", STACKED) "," LEVEL("B", BEETLE) "]}";
    for (int i = 0; whole[i]; i++) {
        put_json("a.ldtk", "%.*s", i, whole);
        assert_null(try_map("a.ldtk"));
        assert_true(test_problems.errors);
        const char *slips[] = {"x", "9999", "-9"};
        bool digit = whole[i] >= '0' && whole[i] <= '9';
        for (int j = 0; j < (digit ? WU_COUNT(slips) : 1); j++) {
            put_json("a.ldtk", "%.*s%s%s", i, whole, slips[j], whole + i + 1);
            assert_true(try_map("a.ldtk") || test_problems.errors);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_TEST(values_collide_by_their_names_in_old_files_too),
        MAP_TEST(tiles_stack_flip_fade_and_leave_the_grid),
        MAP_TEST(entities_become_objects),
        MAP_TEST(worlds_are_laid_out_and_can_be_named),
        MAP_TEST(bad_projects_are_told_why),
        MAP_TEST(a_damaged_project_loads_or_has_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
