// Tiled's objects, templates, properties and collision shapes.
#include "support/tiled.h"

#define SOLID(objects) "<objectgroup name='solid'>" objects "</objectgroup>"

static const wu_property *property_of(const wu_map_object *object, const char *name) {
    for (int i = 0; i < object->properties.count; i++)
        if (wu_equal(object->properties.items[i].name, name)) return &object->properties.items[i];
    fail_msg("no property %s", name);
    return NULL;
}

static void assert_box(const wu_map_object *object, int x, int y, int width, int height) {
    assert_int_equal(object->x, wu_whole(x));
    assert_int_equal(object->y, wu_whole(y));
    assert_int_equal(object->width, wu_whole(width));
    assert_int_equal(object->height, wu_whole(height));
}

// "x y width height sunk_left sunk_right; ..."
static void assert_shapes(const wu_map_shape *shapes, int count, const char *expected) {
    const char *text = "";
    for (const wu_map_shape *shape = shapes; shape < shapes + count; shape++)
        text = wu_arena_format(&test_arena, "%s%s%g %g %g %g %g %g", text, text[0] ? "; " : "",
                               wu_to_double(shape->x), wu_to_double(shape->y),
                               wu_to_double(shape->width), wu_to_double(shape->height),
                               wu_to_double(shape->sunk_left), wu_to_double(shape->sunk_right));
    assert_string_equal(text, expected);
}

static void assert_layer_shapes(const wu_map *map, const char *expected) {
    assert_shapes(map->layers[0].shapes, map->layers[0].shape_count, expected);
}

static void assert_the_objects(const wu_map *map) {
    const wu_map_object *objects = map->layers[0].objects;
    assert_string_equal(objects[0].id, "7");
    assert_string_equal(objects[0].name, "gate");
    assert_string_equal(objects[0].class_name, "door");
    assert_box(&objects[0], 1, -2, 3, 4);
    assert_int_equal(objects[0].place.line, 3);
    assert_int_equal(objects[0].properties.count, 6);
    assert_true(property_of(&objects[0], "door.speed")->number == 2.5);
    assert_int_equal(property_of(&objects[0], "door.open")->sort, WU_PROPERTY_BOOL);
    assert_string_equal(property_of(&objects[0], "tint")->text, "#11223380");
    assert_string_equal(property_of(&objects[0], "art")->text, "art/a.png");
    assert_string_equal(property_of(&objects[0], "lever")->text, "12");
    assert_string_equal(property_of(&objects[0], "says")->text, "two\nlines");
    assert_int_equal(objects[1].sort, WU_OBJECT_POLYLINE);
    assert_int_equal(objects[1].points.count, 2);
    assert_int_equal(((const wu_vec *)objects[1].points.items)[1].y, -WU_ONE * 3 / 2);
    assert_true(objects[2].sort == WU_OBJECT_POINT && !objects[2].visible);
    assert_string_equal(objects[3].text, "a < b");
    assert_int_equal(objects[3].text_color.r, 255);
    assert_ptr_not_equal(objects[2].id, objects[3].id);
}

static void objects_read_the_same_from_xml_and_json(void **state) {
    assert_the_objects(load_tmx(
        "",
        "<objectgroup>\n"
        "<object id='7' name='gate' class='door' x='1' y='-2' width='3' height='4'><properties>"
        "<property name='door' type='class'>" PROPERTY(
            "speed", "float",
            "2.5") "</property>"
                   "<property name='door.open' type='bool' value='true'/>"
                   "<property name='tint' type='color' value='#80112233'/>"
                   "<property name='art' type='file' value='art\\a.png'/>"
                   "<property name='lever' type='object' value='12'/>"
                   "<property name='unset' type='object' value='0'/>"
                   "<property name='says'>two\nlines</property></properties></object>"
                   "<object><polyline points='0,0 8,-1.5'/></object><object visible='0'><point/></object>"
                   "<object><text color='#ff0000'>a &lt; b</text></object></objectgroup>"));
    assert_the_objects(load_tmj(
        "'layers':[{'type':'objectgroup', 'objects':[\n"
        "{'id':7, 'name':'gate', 'type':'door', 'x':1, 'y':-2, 'width':3, 'height':4, 'properties':["
        "{'name':'door', 'type':'class', 'value':{'speed':2.5, 'open':true}},"
        "{'name':'tint', 'type':'color', 'value':'#80112233'},"
        "{'name':'art', 'type':'file', 'value':'art/a.png'},"
        "{'name':'lever', 'type':'object', 'value':12}, {'name':'unset', 'type':'color', 'value':''},"
        "{'name':'says', 'type':'string', 'value':'two\\nlines'}]},"
        "{'polyline':[{'x':0, 'y':0}, {'x':8, 'y':-1.5}]}, {'point':true, 'visible':false},"
        "{'text':{'text':'a < b', 'color':'#ff0000'}}]}]"));
}

static void an_object_inherits_from_its_template_and_then_its_tile(void **state) {
    put_file(
        "sets/a.tsx",
        "<tileset tilewidth='16' tileheight='16'><image source='../tiles.png'/>"
        "<tile id='2' type='coin'><properties><property name='a' value='tile'/>"
        "<property name='b' value='tile'/><property name='c' value='tile'/></properties></tile></tileset>");
    put_json("sets/coin.tj",
             "{'type':'template', 'tileset':{'firstgid':1, 'source':'a.tsx'}, "
             "'object':{'gid':3, 'name':'gold', 'width':8, 'height':10, 'properties':["
             "{'name':'b', 'type':'file', 'value':'b.png'}, {'name':'c', 'value':'template'}]}}");
    const wu_map *map = load_tmx(
        "",
        TILESET(
            "") "<objectgroup>"
                "<object template='sets/coin.tj' x='5' y='30' width='12'>" PROPERTY(
                    "c", "string",
                    "own") "</object>"
                           "<object template='sets/coin.tj' gid='1' type='gem'/></objectgroup>");
    const wu_map_object *objects = map->layers[0].objects;
    assert_string_equal(objects[0].class_name, "coin");
    assert_string_equal(objects[0].name, "gold");
    assert_int_equal(objects[0].cell, 8 + 3);
    assert_box(&objects[0], 5, 20, 12, 10);
    assert_string_equal(property_of(&objects[0], "a")->text, "tile");
    assert_string_equal(property_of(&objects[0], "b")->text, "sets/b.png");
    assert_string_equal(property_of(&objects[0], "b")->place.path, "sets/coin.tj");
    assert_string_equal(property_of(&objects[0], "c")->text, "own");
    assert_string_equal(objects[1].class_name, "gem");
    assert_int_equal(objects[1].cell, 1);
    assert_int_equal(map->tile_count, 1 + 8 + 8);
}

static void a_tile_object_turns_about_its_anchor(void **state) {
    const wu_map *map = load_tmx(
        "",
        TILESET(
            "") "<tileset firstgid='9' objectalignment='center'>"
                "<tile id='0'><image source='tiles.png'/></tile></tileset><objectgroup>"
                "<object gid='1' x='100' y='100' rotation='90'/><object gid='9' x='100' y='99'/></objectgroup>");
    assert_box(&map->layers[0].objects[0], 116, 100, 16, 16);
    assert_box(&map->layers[0].objects[1], 68, 83, 64, 32);
    assert_int_equal(map->layers[0].draw_order[0], 1);
}

static void isometric_objects_are_placed_in_the_picture(void **state) {
    const wu_map *map = load_tmx(
        "orientation='isometric'",
        TILESET(
            "") "<objectgroup>"
                "<object x='16' y='0' width='16' height='16'/><object gid='1' x='32' y='32'/></objectgroup>");
    assert_box(&map->layers[0].objects[0], 16, 8, 16, 16);
    assert_box(&map->layers[0].objects[1], 8, 16, 16, 16);
}

static void objects_collide_by_their_layer_and_properties(void **state) {
    assert_layer_shapes(
        load_tmx(
            "",
            SOLID(
                "<object x='1' y='2' width='3' height='4'/>"
                "<object type='Player' width='9' height='9'/><object name='player' width='9' height='9'/>"
                "<object width='9' height='9'>" PROPERTY("solid", "bool",
                                                         "false") "</object>"
                                                                  "<object><point/></object>")),
        "1 2 3 4 0 0");
    const wu_map *map = load_tmx("", "<objectgroup><object width='9' height='9'/>"
                                     "<object width='5' height='1'>" PROPERTY(
                                         "one_way", "bool", "true") "</object></objectgroup>");
    assert_layer_shapes(map, "0 0 5 1 0 0");
    assert_true(map->layers[0].shapes[0].surface.one_way);
}

static void polygons_with_level_bottoms_are_exact(void **state) {
    assert_layer_shapes(
        load_tmx("", SOLID("<object x='10' y='20'><polygon points='0,0 16,-8 16,0'/></object>")),
        "10 12 16 8 8 0");
    assert_layer_shapes(
        load_tmx("", SOLID("<object><polygon points='0,0 8,0 16,4 16,9 0,9'/></object>")),
        "0 0 8 9 0 0; 8 0 8 9 0 4");
    assert_layer_shapes(
        load_tmx("", SOLID("<object><polygon points='0,0 9,0 9,2 3,2 3,7 9,7 9,9 0,9'/></object>")),
        "0 0 3 9 0 0; 3 0 6 2 0 0; 3 7 6 2 0 0");
    assert_layer_shapes(load_tmx("", SOLID("<object width='8' height='2' rotation='90'/>")),
                        "-2 0 2 8 0 0");
}

static void other_shapes_are_approximated_with_a_warning(void **state) {
    static const char *const cases[][2] = {
        {"<object x='1' width='8' height='4'><ellipse/></object>", "1 0 8 4 0 0"},
        {"<object><polygon points='0,0 8,0 8,8'/></object>", "0 0 8 8 0 0"},
        {"<object><polyline points='0,8 8,8 16,0 16,-4'/></object>",
         "0 8 8 1 0 0; 8 0 8 8 8 0; 16 -4 1 4 0 0"},
        {"<object width='8' height='8' rotation='45'/>",
         "-5.65686 0 5.65686 11.3137 5.65686 0; 0 0 5.65686 11.3137 0 5.65686"},
    };
    for (int i = 0; i < WU_COUNT(cases); i++) {
        assert_layer_shapes(try_tmx("", wu_arena_format(&test_arena, SOLID("\n %s"), cases[i][0])),
                            cases[i][1]);
        assert_problem("approximated", "map.tmx:3:2: ");
    }
}

static void a_tall_tiles_shapes_are_measured_from_its_cell(void **state) {
    const wu_tile *tiles =
        load_tmx(
            "",
            "<tileset firstgid='1' tilewidth='16' tileheight='32'>"
            "<tileoffset x='1' y='2'/><image source='tiles.png'/>"
            "<tile id='0'><objectgroup><object x='4' y='8' width='8' height='24'/></objectgroup></tile>"
            "<tile id='1'>" PROPERTY(
                "one_way", "bool",
                "true") "<objectgroup><object width='16' height='2'/></objectgroup></tile></tileset>")
            ->tiles;
    assert_shapes(tiles[1].shapes, tiles[1].shape_count, "5 -6 8 24 0 0");
    assert_true(tiles[1].shapes[0].surface.solid);
    assert_true(tiles[2].shapes[0].surface.one_way && !tiles[2].shapes[0].surface.solid);
}

static void a_tile_object_collides_by_its_tiles_shapes_stretched_and_flipped(void **state) {
    assert_layer_shapes(
        load_tmx(
            "",
            TILESET(
                "<tile id='0'><objectgroup><object>"
                "<polygon points='0,16 8,8 8,16'/></object></objectgroup></tile>") "<objectgroup><object gid='2147483649' x='100' y='50' width='32' height='16'/></objectgroup>"),
        "116 42 16 8 0 8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_TEST(objects_read_the_same_from_xml_and_json),
        MAP_TEST(an_object_inherits_from_its_template_and_then_its_tile),
        MAP_TEST(a_tile_object_turns_about_its_anchor),
        MAP_TEST(isometric_objects_are_placed_in_the_picture),
        MAP_TEST(objects_collide_by_their_layer_and_properties),
        MAP_TEST(polygons_with_level_bottoms_are_exact),
        MAP_TEST(other_shapes_are_approximated_with_a_warning),
        MAP_TEST(a_tall_tiles_shapes_are_measured_from_its_cell),
        MAP_TEST(a_tile_object_collides_by_its_tiles_shapes_stretched_and_flipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
