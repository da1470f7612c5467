// Tiled's cells, tilesets and layers.
#include "support/tiled.h"

#define JSON_TILESET                                                                               \
    "'tilesets':[{'firstgid':1, 'tilewidth':16, 'tileheight':16, 'image':'tiles.png'}], "

static void assert_the_four_cells(const wu_map *map) {
    const uint32_t cells[] = {1, 0, 3 | WU_FLIP_X, 8 | WU_FLIP_Y | WU_FLIP_DIAGONAL};
    assert_int_equal(map->layers[0].area.width * map->layers[0].area.height, 4);
    assert_memory_equal(map->layers[0].cells, cells, sizeof cells);
}

static void assert_rect(wu_rect rect, int x, int y, int width, int height) {
    assert_int_equal(rect.x, x);
    assert_int_equal(rect.y, y);
    assert_int_equal(rect.width, width);
    assert_int_equal(rect.height, height);
}

static void every_encoding_gives_the_same_cells(void **state) {
    static const char *const packed[][2] = {
        {"", "AQAAAAAAAAADAACACAAAYA=="},
        {"zlib", "eJxjZIAAZgaGBg4GhgQAAzgA7Q=="},
        {"gzip", "H4sIAAAAAAACA2NkgABmBoYGDgaGBAACJLz1EAAAAA=="},
        {"zstd", "KLUv/SAQgQAAAQAAAAAAAAADAACACAAAYA=="},
    };
    for (int i = 0; i < WU_COUNT(packed); i++) {
        assert_the_four_cells(load_tmx(
            "",
            wu_arena_format(
                &test_arena,
                TILESET(
                    "") "<layer><data encoding='base64' compression='%s'>\n %s\n</data></layer>",
                packed[i][0], packed[i][1])));
        assert_the_four_cells(load_tmj(wu_arena_format(
            &test_arena,
            JSON_TILESET
            "'layers':[{'type':'tilelayer', 'encoding':'base64', 'compression':'%s', 'data':'%s'}]",
            packed[i][0], packed[i][1])));
    }
    assert_the_four_cells(load_tmx("", TILESET("") "<layer><data encoding='csv'>\n1,0,\n"
                                                   "2147483651, 1610612744\n</data></layer>"));
    assert_the_four_cells(load_tmx(
        "", TILESET("") "<layer><data><tile gid='1'/><tile/>"
                        "<tile gid='2147483651'/><tile gid='1610612744'/></data></layer>"));
    assert_the_four_cells(load_tmj(
        JSON_TILESET "'layers':[{'type':'tilelayer', 'data':[1, 0, 2147483651, 1610612744]}]"));
}

static void a_map_saved_on_windows_reads_like_a_clean_one(void **state) {
    put_file("mes tuiles/\xC3\xA9t\xC3\xA9.tsx",
             "\xEF\xBB\xBF<tileset tilewidth='16' tileheight='16'>\r\n"
             "<image source='..\\tiles.png'/></tileset>");
    const char *latin = "<?xml version='1.0' encoding='UTF-16'?>\r\n"
                        "<map width='2' height='2' tilewidth='16' tileheight='16'>\r\n"
                        "<tileset firstgid='1' source='..\\mes tuiles\\\xE9t\xE9.tsx'/>"
                        "<layer name='caf\xE9'><data encoding='csv'>\r\n1,0,\r\n"
                        "2147483651,1610612744\r\n</data></layer></map>";
    char wide[1024] = "\xFF\xFE";
    for (size_t i = 0; latin[i]; i++) wide[2 + i * 2] = latin[i];
    assert_true(wu_make_folder("levels", &test_problems));
    assert_true(wu_write_file("levels/a.tmx", wide, 2 + strlen(latin) * 2, &test_problems));
    const wu_map *map = load_map("levels/a.tmx");
    assert_the_four_cells(map);
    assert_string_equal(map->layers[0].name, "caf\xC3\xA9");
}

static void a_json_file_is_a_map_only_if_it_looks_like_one(void **state) {
    put_json("level.json", "{'width':3, 'height':1, 'tilewidth':8, 'tileheight':8, 'layers':[]}");
    assert_int_equal(load_map("level.json")->width, 3);
    put_json("other.json", "{'layers':[]}");
    assert_null(try_map("other.json"));
    assert_problem("wrong-kind", "other.json");
}

static void margin_and_spacing_cut_the_image(void **state) {
    const wu_map *map =
        load_tmx("", "<tileset firstgid='1' tilewidth='10' tileheight='12' margin='3' "
                     "spacing='2'><tileoffset x='-1' y='4'/><image source='tiles.png'/></tileset>");
    assert_int_equal(map->tile_count, 1 + 5 * 2);
    assert_rect(map->tiles[7].source, 15, 17, 10, 12);
    assert_true(map->tiles[7].offset_x == -1 && map->tiles[7].offset_y == 4);
}

static void tilesets_of_either_syntax_mix_and_ids_may_have_gaps(void **state) {
    put_json("sets/props.tsj", "{'tiles':[{'id':200000000, 'image':'../tiles.png'}, {'id':4, "
                               "'image':'../tiles.png', 'x':8, 'y':2, 'width':5, 'height':6, "
                               "'animation':[{'tileid':200000000, 'duration':90}]}]}");
    const wu_map *map =
        load_tmx("", "<tileset firstgid='100' source='sets/props.tsj'/>" TILESET(
                         "") "<layer><data encoding='csv'>2,104,200000100,0</data></layer>");
    const uint32_t *cells = map->layers[0].cells;
    assert_int_equal(map->tile_count, 1 + 2 + 8);
    assert_rect(map->tiles[cells[0]].source, 16, 0, 16, 16);
    assert_rect(map->tiles[cells[1]].source, 8, 2, 5, 6);
    assert_rect(map->tiles[cells[2]].source, 0, 0, 64, 32);
    assert_int_equal(map->tiles[cells[1]].frames[0].tile, cells[2]);
    assert_int_equal(map->tiles[cells[1]].frames[0].milliseconds, 90);
}

static void a_tile_shows_part_of_its_image_from_format_1_9_on(void **state) {
    const char *body = "<tileset firstgid='1'><tile id='0' x='1' y='2' width='3' height='4'>"
                       "<image source='tiles.png'/></tile></tileset>";
    assert_rect(load_tmx("version='1.9'", body)->tiles[1].source, 1, 2, 3, 4);
    assert_rect(load_tmx("version='1.10'", body)->tiles[1].source, 1, 2, 3, 4);
    assert_rect(try_tmx("version='1.8'", body)->tiles[1].source, 0, 0, 64, 32);
    assert_problem("old-format", "Tiled 1.9 or later");
}

static void tiles_can_be_fitted_to_the_grid(void **state) {
    const wu_tile *tile =
        &load_tmx(
             "",
             "<tileset firstgid='1' tilerendersize='grid' "
             "fillmode='preserve-aspect-fit'><tile id='0'><image source='tiles.png'/></tile></tileset>")
             ->tiles[1];
    assert_true(tile->width == 16 && tile->height == 8 && tile->offset_y == -4);
}

static void a_transparent_colour_is_cleared_for_that_tileset_alone(void **state) {
    const wu_map *map =
        load_tmx("", TILESET("") "<tileset firstgid='9' tilewidth='16' tileheight='16'>"
                                 "<image source='tiles.png' trans='ff00ff'/></tileset>");
    assert_int_equal(map->tiles[1].image->pixels[0].a, 255);
    assert_int_equal(map->tiles[9].image->pixels[0].a, 0);
    assert_int_equal(map->tiles[9].image->pixels[40].g, 128);
}

static void an_infinite_layer_covers_the_chunks_that_hold_tiles(void **state) {
    const wu_map *map = load_tmx(
        "infinite='1'", TILESET("") "<layer><data encoding='csv'>\n"
                                    "<chunk x='-2' y='-1' width='2' height='1'>0,5</chunk>\n"
                                    "<chunk x='16' y='0' width='1' height='2'>0,6</chunk>\n"
                                    "<chunk x='900000' y='900000' width='1' height='1'>0</chunk>\n"
                                    "</data></layer><layer><data encoding='csv'/></layer>");
    assert_rect(map->layers[0].area, -16, -16, 48, 32);
    assert_int_equal(map->layers[0].cells[15 * 48 + 15], 5);
    assert_int_equal(map->layers[0].cells[17 * 48 + 32], 6);
    assert_rect(wu_map_bounds(map), -256, -256, 768, 512);
}

static void a_group_hands_its_values_down(void **state) {
    const wu_map *map = load_tmx(
        "",
        "<group name='Walls' offsetx='3' opacity='0.5' visible='0' "
        "tintcolor='#ff8000' parallaxx='0.5'>" PROPERTY(
            "material", "string",
            "ice") "<imagelayer offsetx='-0.5' tintcolor='#808080ff' parallaxx='0.5' repeaty='1'>"
                   "<image source='tiles.png'/></imagelayer></group><objectgroup/>");
    const wu_map_layer *layer = &map->layers[0];
    assert_int_equal(map->layer_count, 2);
    assert_int_equal(layer->offset_x, WU_ONE * 5 / 2);
    assert_memory_equal(&layer->tint, (&(wu_color){128, 64, 0, 64}), sizeof(wu_color));
    assert_true(!layer->visible && layer->parallax_x == 0.25 && layer->surface.solid);
    assert_string_equal(layer->surface.material, "ice");
    assert_true(layer->repeat_y && !layer->repeat_x && layer->image);
    assert_true(map->layers[1].visible && !map->layers[1].surface.solid);
}

static void names_and_properties_say_what_is_solid(void **state) {
    const wu_map *map = load_tmx(
        "",
        TILESET("<tile id='0'>" PROPERTY(
            "solid", "bool",
            "true") "</tile>"
                    "<tile id='1'>" PROPERTY(
                        "ladder", "string",
                        "true") "</tile>") "<objectgroup name='COLLISIONS'/>"
                                           "<objectgroup name='walls'>" PROPERTY(
                                               "solid", "bool",
                                               "false") "</objectgroup>"
                                                        "<objectgroup name='solid'>" PROPERTY(
                                                            "one_way", "bool",
                                                            "true") "</objectgroup>"
                                                                    "<objectgroup name='walls 2'/>");
    assert_true(map->tiles[1].surface.solid && !map->tiles[3].surface.solid);
    assert_true(map->tiles[2].surface.ladder && !map->tiles[2].surface.solid);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(map->layers[i].surface.solid, i == 0);
        assert_int_equal(map->layers[i].surface.one_way, i == 2);
    }
}

static void json_from_before_tiled_1_2_keeps_its_properties(void **state) {
    const wu_map *map = load_tmj(
        "'version':1, 'tilesets':[{'firstgid':1, 'tilewidth':16, 'tileheight':16, "
        "'image':'tiles.png', 'tileproperties':{'2':{'solid':true}}, 'tiles':{'2':{'type':'x'}}}], "
        "'layers':[{'type':'objectgroup', 'properties':{'depth':7}}]");
    assert_true(map->tiles[3].surface.solid);
    assert_int_equal(map->layers[0].depth, 7);
}

static void layers_lie_behind_the_sprites_up_to_the_first_entity(void **state) {
    const wu_map *map =
        load_tmx("", "<imagelayer/><objectgroup><object/></objectgroup>"
                     "<objectgroup><object name='player'/></objectgroup><imagelayer/>"
                     "<imagelayer>" PROPERTY("depth", "int",
                                             "-9") "</imagelayer>"
                                                   "<imagelayer>" PROPERTY("sort_by_y", "bool",
                                                                           "true") "</imagelayer>");
    const int depths[] = {-2, -1, 0, 1, -9, 0};
    for (int i = 0; i < WU_COUNT(depths); i++) assert_int_equal(map->layers[i].depth, depths[i]);
    assert_true(map->layers[5].sort_by_y);
    assert_int_equal(load_tmx("", "<imagelayer/><imagelayer/>")->layers[1].depth, -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_TEST(every_encoding_gives_the_same_cells),
        MAP_TEST(a_map_saved_on_windows_reads_like_a_clean_one),
        MAP_TEST(a_json_file_is_a_map_only_if_it_looks_like_one),
        MAP_TEST(margin_and_spacing_cut_the_image),
        MAP_TEST(tilesets_of_either_syntax_mix_and_ids_may_have_gaps),
        MAP_TEST(a_tile_shows_part_of_its_image_from_format_1_9_on),
        MAP_TEST(tiles_can_be_fitted_to_the_grid),
        MAP_TEST(a_transparent_colour_is_cleared_for_that_tileset_alone),
        MAP_TEST(an_infinite_layer_covers_the_chunks_that_hold_tiles),
        MAP_TEST(a_group_hands_its_values_down),
        MAP_TEST(names_and_properties_say_what_is_solid),
        MAP_TEST(json_from_before_tiled_1_2_keeps_its_properties),
        MAP_TEST(layers_lie_behind_the_sprites_up_to_the_first_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
