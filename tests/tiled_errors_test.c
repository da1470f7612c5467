// What is said of Tiled files that are wrong, and the limits on those that are too large.
#include "support/tiled.h"

#define CSV(cells) TILESET("") "<layer>\n<data encoding='csv'>" cells "</data></layer>"
#define PACKED(compression, data)                                                                  \
    "<layer><data encoding='base64' compression='" compression "'>" data "</data></layer>"

// A map's body, the problem's id, its place and a part of its message.
typedef const char *const mistake[4];

static void assert_said(mistake said) {
    assert_problem(said[1], said[2]);
    assert_problem(said[1], said[3]);
}

static void mistakes_in_xml_get_a_place_a_cause_and_advice(void **state) {
    static mistake mistakes[] = {
        {"<objectgroup name='\xC3\xA9'  opacity='2'/>", "out-of-range",
         "map.tmx:2:24: ", "from 0 to 1"},
        {"<objectgroup\n  visible='yes'/>", "wrong-type", ":3:3: ", "use true or false"},
        {"<objectgroup draworder='indx'/>", "unknown-word", ":2:14: ", "did you mean \"index\"?"},
        {"<objectgroup tintcolor='red'/>", "wrong-type", ":2:14: ", "#rrggbb"},
        {"<objectgroup><object x='nan'/></objectgroup>", "wrong-type", ":2:22: ", "use a number"},
        {"<objectgroup><object x='1e999'/></objectgroup>", "out-of-range", ":2:22: ", "1e999"},
        {"<objectgroup><object gid='4'/></objectgroup>", "no-such-tile",
         ":2:22: ", "in no tileset"},
        {"<objectgroup><object template='a.tx'/></objectgroup>", "missing-file", ":2:22: ", "a.tx"},
        {"<imagelayer><image source='Tiles.png'/></imagelayer>", "wrong-case",
         ":2:20: ", "tiles.png"},
        {"<tileset firstgid='1' source='map.tmx'/>", "wrong-file", ":1:1: ", "not a <tileset>"},
        {"<tileset/>", "missing-key", ":2:1: ", "\"firstgid\""},
        {"<group></layer>", "bad-xml", ":2:10: ", "mismatched tag"},
        {CSV("1,2,\n3,x"), "bad-cell", ":4:3: ", "not a tile's id"},
        {CSV("1,4294967296,3,4"), "bad-cell", ":3:24: ", "to 4294967295"},
        {CSV("1,2\n3,4"), "bad-cell", ":4:1: ", "comma is missing"},
        {CSV("1,2,3"), "cell-count", ":3:22: ", "4 cells, but it holds 3"},
        {CSV("1,2,3,4,5"), "cell-count", ":3:22: ", "holds more"},
        {CSV("1,2,9,4"), "no-such-tile", ":3:22: ", "the cell at 0, 1 shows tile 9"},
        {PACKED("", "AA*A"), "bad-data", ":2:49: ", "not base64"},
        {PACKED("zlib", "AAAAAAAA"), "bad-data", ":2:51: ", "not compressed with zlib"},
        {PACKED("zstd", "AAAAAAAA"), "bad-data", ":2:51: ", "not compressed with zstd"},
        {PACKED("lzma", "AAAA"), "unknown-word", ":2:32: ", "gzip, zlib, zstd"},
    };
    for (int i = 0; i < WU_COUNT(mistakes); i++) {
        assert_null(try_tmx("", mistakes[i][0]));
        assert_said(mistakes[i]);
        assert_int_equal(test_problems.count, 1);
    }
}

static void mistakes_in_json_get_the_same(void **state) {
    static mistake mistakes[] = {
        {"'layers':{}", "wrong-type", "map.tmj:2:10: ", "use a list"},
        {"'layers':[3]", "wrong-type", ":2:11: ", "use an object"},
        {"'layers':[{}]", "missing-key", ":2:11: ", "\"type\""},
        {"'layers':[{'type':'tilelayr'}]", "unknown-word",
         ":2:19: ", "did you mean \"tilelayer\"?"},
        {"'layers':[{'type':'group', 'opacity':[]}]", "wrong-type", ":2:38: ", "use a number"},
        {"'layers':[{'type':'tilelayer', 'data':[0, -1]}]", "bad-cell", ":2:43: ", "whole number"},
        {"'orientation':'isometrik'", "unknown-word", ":2:15: ", "did you mean \"isometric\"?"},
    };
    for (int i = 0; i < WU_COUNT(mistakes); i++) {
        assert_null(try_tmj(mistakes[i][0]));
        assert_said(mistakes[i]);
        assert_int_equal(test_problems.count, 1);
    }
}

static void what_may_be_meant_is_only_warned_of(void **state) {
    static mistake slips[] = {
        {"<objectgroup opacty='1'/>", "unknown-key", ":2:14: ", "did you mean \"opacity\"?"},
        {"<layr/>", "unknown-key", ":2:1: ", "did you mean \"layer\"?"},
        {"<group>" PROPERTY("Solid", "bool", "true") "</group>", "unknown-key",
         ":2:20: ", "did you mean \"solid\"?"},
        {"<group>" PROPERTY("solid", "string", "yes") "</group>", "wrong-type",
         ":2:20: ", "make it a bool"},
        {"<tileset firstgid='1' columns='3' tilewidth='16' tileheight='16'><image source='tiles.png'/></tileset>",
         "image-changed", ":2:23: ", "4 tiles wide, not 3"},
    };
    for (int i = 0; i < WU_COUNT(slips); i++) {
        assert_non_null(try_tmx("", slips[i][0]));
        assert_said(slips[i]);
    }
    assert_non_null(try_tmj("'infinit':true"));
    assert_problem("unknown-key", "map.tmj:2:1: ");
}

static void one_load_reports_every_mistake_in_every_file(void **state) {
    put_file("a.tsx", "<tileset>\n<image source='gone.png'/></tileset>");
    assert_null(try_tmx("", "<tileset firstgid='1' source='a.tsx'/>\n<layer opacity='x'>"
                            "<data encoding='csv'>1,2,3,4</data></layer>\n<group offsetx='y'/>"));
    assert_problem("missing-file", "a.tsx:2:8: ");
    assert_problem("wrong-type", "map.tmx:3:8: ");
    assert_problem("wrong-type", "map.tmx:4:8: ");
    assert_int_equal(test_problems.count, 3);
}

static void a_small_file_cannot_ask_for_a_huge_map(void **state) {
    static mistake mistakes[] = {
        {"<layer width='100000' height='100000'/>", "too-large", ":2:1: ", "16777216 cells"},
        {PACKED("zlib", "eJztwQENAAAAwqD3T20ON6AAAAAAAAAAAADg3wAnEAAB"), "cell-count",
         ":2:51: ", "holds more"},
        {PACKED("zstd", "KLUv/aAAABAAVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAMAEAA="),
         "cell-count", ":2:51: ", "holds more"},
        {TILESET("") "\n<layer><data encoding='csv'><chunk width='1' height='1'>1</chunk>"
                     "<chunk x='900000' y='900000' width='1' height='1'>1</chunk></data></layer>",
         "too-large", ":3:1: ", "move those closer"},
    };
    for (int i = 0; i < WU_COUNT(mistakes); i++) {
        assert_null(try_tmx("", mistakes[i][0]));
        assert_said(mistakes[i]);
    }
    put_file("map.tmx", "<!DOCTYPE map [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]><map class='&b;'/>");
    assert_null(try_map("map.tmx"));
    assert_problem("unsupported", "the entity \"a\"");
}

static const char *repeated(const char *before, const char *text, int times, const char *after) {
    wu_buffer all = {0};
    wu_buffer_format(&all, "%s", before);
    for (int i = 0; i < times; i++) wu_buffer_format(&all, "%s", text);
    wu_buffer_format(&all, "%s", after);
    return wu_arena_adopt(&test_arena, all.bytes, all.length + 1);
}

static void nesting_and_repetition_have_limits(void **state) {
    assert_null(try_tmx("", repeated("", "<group>", 1000, "")));
    assert_problem("too-deep", "over 32 deep");
    assert_null(try_tmx("", repeated("", "<imagelayer/>", 5000, "")));
    assert_problem("too-large", "4096 layers");
    put_file("a.tx",
             repeated("<template><object><text>", "word ", 200000, "</text></object></template>"));
    assert_null(try_tmx(
        "", repeated("<objectgroup>", "<object template='a.tx'/>", 9000, "</objectgroup>")));
    assert_problem("too-large", "templates filled in");
}

static void a_template_and_a_tileset_may_name_each_other(void **state) {
    put_file(
        "a.tx",
        "<template><tileset firstgid='1' source='a.tsx'/><object width='4' height='4'/></template>");
    put_file(
        "a.tsx",
        "<tileset><tile id='0'><objectgroup><object template='a.tx'/></objectgroup></tile></tileset>");
    assert_int_equal(load_tmx("", "<tileset firstgid='1' source='a.tsx'/>")->tiles[1].shape_count,
                     1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_TEST(mistakes_in_xml_get_a_place_a_cause_and_advice),
        MAP_TEST(mistakes_in_json_get_the_same),
        MAP_TEST(what_may_be_meant_is_only_warned_of),
        MAP_TEST(one_load_reports_every_mistake_in_every_file),
        MAP_TEST(a_small_file_cannot_ask_for_a_huge_map),
        MAP_TEST(nesting_and_repetition_have_limits),
        MAP_TEST(a_template_and_a_tileset_may_name_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
