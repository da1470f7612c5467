// Tilings, variants, copied frames and overlays, judged by the pixels that the draw list covers.
#include "support/script.h"

#include "assets/image.h"
#include "world/frame.h"

#include <math.h>

// The top left of the screen as rows, each ended by a space. Red is r, green is g and blue is b.
static const char *picture(int width, int height) {
    wu_draw_list list = {0};
    wu_world_draw(world, WU_ONE, &list);
    char *text = wu_arena_alloc(&test_arena, (size_t)(width + 1) * height + 1);
    for (int i = 0; i < (width + 1) * height; i++) text[i] = i % (width + 1) < width ? '.' : ' ';
    for (const wu_batch *batch = list.batches.items;
         batch < list.batches.items + list.batches.count; batch++)
        for (int i = 0; i < batch->count; i++) {
            const wu_quad *quad = &list.quads.items[batch->first + i];
            const wu_image *image = batch->style.image;
            for (int at = 0; at < quad->width * quad->height; at++) {
                int column = at % quad->width, row = at / quad->width;
                float u = ((float)column + 0.5F) / quad->width,
                      v = ((float)row + 0.5F) / quad->height;
                int x = (int)floorf(quad->x + u * quad->across_x + v * quad->down_x);
                int y = (int)floorf(quad->y + u * quad->across_y + v * quad->down_y);
                wu_color color =
                    image->pixels[(quad->top + row) * image->width + quad->left + column];
                if (color.a && x >= 0 && y >= 0 && x < width && y < height)
                    text[y * (width + 1) + x] = (char)(color.r ? 'r' : color.g ? 'g' : 'b');
            }
        }
    wu_draw_list_free(&list);
    return text;
}

static void put_art(const char *path, const char *frames) {
    put_json(path, "{'palette': {'r': '#f00', 'g': '#0f0', 'b': '#00f'}, 'frames': {%s}}", frames);
}

static bool try_tiles(int size, const char *tiles, const char *layer) {
    put_json("a.tileset.json", "{'sheet': 'a.pixels.json', 'size': [%d, %d], 'tiles': {%s}}", size,
             size, tiles);
    return try_scene("{'tileset': 'a.tileset.json', 'layers': [%s]}", layer);
}

#define STROKES                                                                                    \
    "'dot': ['...', '.r.', '...'], 'end': ['...', '.rr', '...'], 'line': ['...', 'rrr', '...'],"   \
    "'bend': ['...', '.rr', '.r.'], 'tee': ['...', 'rrr', '.r.'], 'cross': ['.r.', 'rrr', '.r.']"
#define PIECES                                                                                     \
    "'pieces': {'none': 'dot', 'e': 'end', 'e w': 'line', 'e s': 'bend', 'e s w': 'tee', 'all': 'cross'}"

static void six_drawings_give_all_sixteen_strokes(void **state) {
    put_art("a.pixels.json", STROKES);
    assert_true(try_tiles(
        3, "'s': {'tiling': {'by': 'links', " PIECES "}}",
        "{'rows': ['ssss', 'ssss', 'ssss', 'ssss'], 'links': ['┌┬┐╷', '├┼┤│', '└┴┘╵', '╶─╴']}"));
    assert_string_equal(picture(12, 12), "............ .rrrrrrr..r. .r..r..r..r. .r..r..r..r. "
                                         ".rrrrrrr..r. .r..r..r..r. .r..r..r..r. .rrrrrrr..r. "
                                         "............ ............ .rrrrrrr..r. ............ ");
}

static void sides_follow_edits_other_tiles_and_the_edge(void **state) {
    put_art("a.pixels.json", STROKES);
    assert_true(
        try_tiles(3, "'s': {'tiling': {'joins': 'D', " PIECES "}}, 'D': {}, 'x': {}", "['sDx']"));
    assert_string_equal(picture(6, 3), ".r.... rrr... .r.... ");
    lua("world.set_tile(1, 0, 'x')");
    assert_string_equal(picture(6, 3), ".r.... rr.... .r.... ");
}

// Each of the 256 neighbourhoods: a pixel is red just where it touches a cell that is empty.
static void four_drawings_give_every_blob(void **state) {
    put_art("a.pixels.json",
            "'none': ['rrrr', 'rbbr', 'rbbr', 'rrrr'], 'strip': ['rrrr', 'bbbb', 'bbbb', 'rrrr'],"
            "'cross': ['rbbr', 'bbbb', 'bbbb', 'rbbr'], 'all': ['bbbb', 'bbbb', 'bbbb', 'bbbb']");
    assert_true(try_tiles(4,
                          "'w': {'tiling': {'by': 'corners', 'joins_edge': false, 'pieces':"
                          " {'none': 'none', 'e w': 'strip', 'n e s w': 'cross', 'all': 'all'}}}",
                          "{'size': [3, 3]}"));
    for (int full = 0; full < 512; full++) {
        if (!(full & 16)) continue;
        for (int i = 0; i < 9; i++)
            lua(wu_arena_format(&test_arena, "world.set_tile(%d, %d, %d)", i % 3, i / 3,
                                full >> i & 1));
        const char *seen = picture(12, 12);
        for (int i = 0; i < 16; i++) {
            int x = 4 + i % 4, y = 4 + i / 4;
            bool shore = false;
            for (int j = 0; j < 9; j++)
                shore |= !(full >> ((y + j / 3 - 1) / 4 * 3 + (x + j % 3 - 1) / 4) & 1);
            assert_int_equal(seen[y * 13 + x], shore ? 'r' : 'b');
        }
    }
}

static void variants_keep_to_their_weights(void **state) {
    put_art("a.pixels.json", "'red': ['r'], 'blue': ['b']");
    assert_true(try_tiles(1, "'v': {'variants': {'red': 1, 'blue': 3}}", "{'size': [40, 40]}"));
    lua("world.fill_tiles('v')");
    int red = 0;
    const char *seen = picture(40, 40);
    for (const char *at = seen; *at; at++) red += *at == 'r';
    assert_in_range(red, 340, 460);
    play("5");
    assert_string_equal(picture(40, 40), seen);
}

static void a_tile_can_take_its_pictures_from_another_sheet(void **state) {
    put_art("a.pixels.json", "'dot': ['r']");
    put_art("b.pixels.json", "'dot': ['b']");
    assert_true(try_tiles(1,
                          "'b': {'sheet': 'b.pixels.json', 'clip': 'dot'}, 'a': 'dot',"
                          "'v': {'sheet': 'b.pixels.json', 'variants': {'dot': 1}}",
                          "['bav']"));
    assert_string_equal(picture(3, 1), "brb ");
}

static void mistakes_in_tilings_are_named(void **state) {
    put_art("a.pixels.json", STROKES);
    assert_false(try_tiles(3, "'s': {'tiling': {'pieces': {'none': 'dot'}}}", "['s']"));
    assert_problem("missing-key", "no piece joins \"n\"");
    assert_false(
        try_tiles(3, "'s': {'tiling': {'by': 'corners', 'pieces': {'n ne': 'dot'}}}", "['s']"));
    assert_problem("unknown-key", "\"n ne\" is no set of neighbours");
    assert_false(try_tiles(3, "'s': 'dot'", "{'rows': ['s.'], 'links': ['x─']}"));
    assert_problem("unknown-symbol", "this shows no links");
    assert_problem("unknown-symbol", "an empty cell cannot have links");
    put_art("a.pixels.json", "'dot': ['r'], 'b': {'copy': 'dto'}");
    assert_false(try_tiles(3, "'s': 'dot'", "['s']"));
    assert_problem("unknown-clip", "no frame before this one is called \"dto\"");
}

static void a_frame_can_be_a_flipped_and_turned_copy(void **state) {
    put_art("a.pixels.json",
            "'a': ['rg', 'b.'], 'x': {'copy': 'a', 'flip_x': true},"
            "'t': {'copy': 'a', 'turns': 1}, 'y': {'copy': 'a', 'flip_y': true, 'turns': 3}");
    assert_true(try_tiles(2, "'x': 'x', 't': 't', 'y': 'y'", "['xty']"));
    assert_string_equal(picture(6, 2), "grbr.g .b.gbr ");
}

static void open_wearer(void) {
    put_json("a.pixels.json",
             "{'palette': {'r': '#f00'}, 'frames': {'one': ['rrr.', 'r...'],"
             " 'two': ['rrrr', '.r.r']}, 'clips': {'walk': {'frames': ['one', 'two'], 'fps': 6}}}");
    put_art("hat.pixels.json", "'two': ['...g', '..g.'], 'one': ['g...', '.g..']");
    put_art("paint.pixels.json", "'checks': ['b.', '.b']");
    open_scene("{'entities': [{'name': 'a', 'at': [2, 2],"
               " 'components': {'sprite': {'sheet': 'a.pixels.json', 'clip': 'walk'}}}]}");
}

static void an_overlay_follows_frame_and_flip_and_can_be_switched(void **state) {
    open_wearer();
    lua("world.find('a'):set_overlay{slot = 'hat', sheet = 'hat.pixels.json'}");
    assert_string_equal(picture(4, 2), "grr. rg.. ");
    play("12");
    assert_string_equal(picture(4, 2), "rrrg .rgr ");
    lua("world.find('a').sprite.flip_x = true");
    assert_string_equal(picture(4, 2), "grrr rgr. ");
    lua("world.find('a'):set_overlay{slot = 'hat', sheet = 'hat.pixels.json', order = -1}");
    assert_string_equal(picture(4, 2), "rrrr rgr. ");
    assert_lua("world.find('a'):has_overlay('hat')", "true");
    lua("world.find('a'):set_overlay('hat')");
    assert_string_equal(picture(4, 2), "rrrr r.r. ");
    assert_lua("world.find('a'):has_overlay('hat')", "false");
}

static void a_masked_overlay_stays_on_the_sprites_pixels(void **state) {
    open_wearer();
    lua("world.find('a'):set_overlay{slot = 'paint', sheet = 'paint.pixels.json', masked = true}");
    assert_string_equal(picture(4, 2), "rbr. b... ");
    play("12");
    assert_string_equal(picture(4, 2), "rbrb .r.r ");
    lua("world.find('a').sprite.visible = false");
    assert_string_equal(picture(4, 2), ".... .... ");
}

// The upright line is the level one turned. Each end takes the half that joins from that line.
static void the_quarters_of_a_turned_piece_keep_their_places(void **state) {
    put_art("a.pixels.json", "'none': ['....', '....', '....', '....'], 'all': {'copy': 'none'},"
                             "'line': ['rgbb', 'b.gr', 'ggr.', '.rbg']");
    assert_true(try_tiles(4,
                          "'w': {'tiling': {'joins_edge': false, 'pieces':"
                          " {'none': 'none', 'e w': 'line', 'all': 'all'}}}",
                          "['w', 'w', 'w']"));
    const char *seen = picture(4, 12);
    enum { HALF = 2 * 5 };
    const char *whole = seen + (ptrdiff_t)2 * HALF;
    assert_memory_not_equal(whole, "rgbb b.gr ", HALF);
    assert_memory_not_equal(whole, whole + HALF, HALF);
    assert_memory_equal(seen + HALF, whole + HALF, HALF);
    assert_memory_equal(seen + (ptrdiff_t)4 * HALF, whole, HALF);
}

static void a_persistent_entity_keeps_what_was_put_on_and_taken_off(void **state) {
    open_wearer();
    put_json("paint.prefab.json",
             "{'name': 'coat', 'components': {'sprite': {'sheet': 'paint.pixels.json'}}}");
    open_scene("{'entities': [{'name': 'a', 'id': 'a', 'at': [2, 2], 'components': {"
               "'sprite': {'sheet': 'a.pixels.json'}, 'persistent': ['overlays'],"
               " 'overlays': [{'slot': 'hat', 'sheet': 'hat.pixels.json'}]}}]}");
    static const struct {
        const char *change, *seen;
    } steps[] = {
        {"", "grr. rg.. "},
        {"a:set_overlay{slot = 'coat', prefab = 'paint.prefab.json', masked = true}", "gbr. bg.. "},
        {"a:set_overlay{slot = 'hat', sheet = 'hat.pixels.json', clip = 'two', order = -1}",
         "rbrg b.g. "},
        {"assert(world.find('coat')) a:set_overlay('hat') a:set_overlay('coat')", "rrr. r... "},
    };
    for (int i = 0; i < WU_COUNT(steps); i++) {
        lua(wu_arena_format(&test_arena, "local a = world.find('a') %s game:go_to_scene()",
                            steps[i].change));
        play("2");
        assert_string_equal(picture(4, 2), steps[i].seen);
        lua("game:save()");
        play("2");
        lua("game:new_game()");
        play("2");
        assert_string_equal(picture(4, 2), steps[0].seen);
        lua("game:load()");
        play("2");
        assert_string_equal(picture(4, 2), steps[i].seen);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(six_drawings_give_all_sixteen_strokes),
        GAME_TEST(sides_follow_edits_other_tiles_and_the_edge),
        GAME_TEST(four_drawings_give_every_blob),
        GAME_TEST(variants_keep_to_their_weights),
        GAME_TEST(a_tile_can_take_its_pictures_from_another_sheet),
        GAME_TEST(mistakes_in_tilings_are_named),
        GAME_TEST(a_frame_can_be_a_flipped_and_turned_copy),
        GAME_TEST(an_overlay_follows_frame_and_flip_and_can_be_switched),
        GAME_TEST(a_masked_overlay_stays_on_the_sprites_pixels),
        GAME_TEST(the_quarters_of_a_turned_piece_keep_their_places),
        GAME_TEST(a_persistent_entity_keeps_what_was_put_on_and_taken_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
