// What scripts can read, write and call.
#include "support/script.h"

#include "data/kind.h"
#include "windup/physics.h"
#include "world/frame.h"
#include "world/state.h"

static void open_room(void) {
    put_json("coin.prefab.json", "{'name': 'coin', 'components': {'trigger': {'size': [4, 4]}},"
                                 " 'build': [{'do': 'count', 'name': 'made'}]}");
    open_scene(
        "{'tileset': 'test.tileset.json', 'layers': [{'name': 'ground', 'rows':"
        " ['    ', '    ', '#~##', '    ', '####']}], 'entities': ["
        " {'name': 'a', 'at': [8, 32], 'components': {'body': {'size': [10, 14]}}},"
        " {'name': 'b', 'at': [40, 32], 'components': {'body': {'size': [10, 14]}, 'shape': {}}}]}");
    lua("a, b = world.find('a'), world.find('b')");
}

static void a_game_without_scripts_makes_no_lua_state(void **state) {
    open_scene("{'entities': [{'name': 'a', 'build': [{'do': 'send', 'event': 'ring'}]}]}");
    play("5");
    assert_null(*wu_world_script(world));
}

static void fields_of_every_kind_are_written_and_read(void **state) {
    open_room();
    lua("a.body.velocity.x = 3.5; a.body.floats = true; a.body.ground = b; a.position = {1, 2}");
    const wu_body *body = component_of("a", &wu_body_component);
    assert_int_equal(body->velocity.x, WU_ONE * 7 / 2);
    assert_true(body->floats && wu_same(body->ground, named("b")));
    assert_lua("a.body.velocity, a.position, a.name, a.body.ground == b, a.shape",
               "vec(3.5, 0), vec(1, 2), \"a\", true, nil");
    lua("local s = b.shape; s.color = '#f00'; s.form = 'line'; s.points = {{0, 1}, vec(2, 3)}");
    lua("b.shape.offset.y = 2; b.body.mask = {'bodies'}");
    assert_lua("b.shape.color, b.shape.form, b.shape.points, b.shape.offset, b.body.mask",
               "\"#ff0000\", \"line\", {vec(0, 1), vec(2, 3)}, vec(0, 2), {\"bodies\"}");
}

static void every_field_of_every_component_can_be_read(void **state) {
    open_room();
    int fields = 0;
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(world), "component", &i));) {
        const wu_component *component = entry->item;
        wu_attach(world, named("a"), component, NULL);
        for (int j = 0; j < component->type.field_count; j++, fields++)
            lua(wu_arena_format(&test_arena, "a['%s']['%s']", entry->name,
                                component->type.fields[j].name));
    }
    assert_true(fields > 100);
}

static void writing_a_field_calls_its_components_hook(void **state) {
    open_room();
    lua("a.transform.position.x = 20");
    const wu_transform *transform = component_of("a", &wu_transform_component);
    assert_int_equal(transform->previous.x, wu_whole(20));
    lua("a.position.x = 21; a.position = a.position + {1, 0}"); // these are moves, which glide
    assert_true(transform->previous.x == wu_whole(20) && transform->position.x == wu_whole(22));
}

static void mistakes_are_named_and_change_nothing(void **state) {
    open_room();
    uint64_t hash = wu_game_hash(game);
    assert_refused("a.bdy", "did you mean \"body\"?");
    assert_refused("a.body.velocty", "did you mean \"velocity\"?");
    assert_refused("world.fnd('a')", "did you mean \"find\"?");
    assert_refused("a.body.size.x = -1", "-1 is out of range for \"size\"");
    assert_refused("a.body.size = {5, -1}", "out of range");
    assert_refused("a.position.x = 0/0", "nan is out of range");
    assert_refused("a.body.wall = 0.5", "not whole");
    assert_refused("a.body.floats = 1", "write true or false");
    assert_refused("b.shape.form = 'lin'", "did you mean \"line\"?");
    assert_refused("b.shape.points = {{1, 2}, 'x'}", "a vector");
    assert_refused("local t = {}; t[1] = t; b.shape.points = t", "holds itself");
    assert_refused("a.body.material = '\\xff'", "not UTF-8");
    assert_refused("a.speed = 3", "keep values of your own");
    assert_refused("a:count{nam = 'x'}", "did you mean \"name\"?");
    assert_refused("a.despawn()", "with a colon");
    assert_refused("a:remove('transform')", "only the engine");
    assert_refused("world.spawn('con.prefab.json')", "coin.prefab.json");
    assert_refused("world.spawn('../coin.prefab.json')", "outside the game");
    assert_refused("input.held('jmp')", "did you mean \"jump\"?");
    assert_int_equal(wu_game_hash(game), hash);
}

static void a_despawned_entity_is_a_clear_error(void **state) {
    open_room();
    lua("body, place = b.body, b.position; seen = {[b] = 1}; b:despawn(); c = world.spawn()");
    assert_lua("b.alive, seen[b], b == c, c.alive", "false, 1, false, true");
    const char *uses[] = {"b.body",      "b.name",    "body.size",   "place.x",
                          "place.x = 1", "place * 2", "b:despawn()", "a:teleport(b)"};
    for (int i = 0; i < WU_COUNT(uses); i++) assert_refused(uses[i], "has been despawned");
    lua("body = a.body; a:remove('body')");
    assert_refused("body.size", "no longer has \"body\"");
}

static void actions_and_conditions_are_methods(void **state) {
    open_room();
    lua("game:count('coins'); game:count('coins', {by = 2}); a:count{name = 'own', target = b}");
    assert_lua("game.blackboard.coins, b.blackboard.own, a.blackboard.own", "3, 1, nil");
    assert_lua("game:flag('coins'), game:counter{name = 'coins', at_least = 4}", "true, false");
    lua("a:teleport(b, {offset = vec(0, -4)}); a:set('body.max_fall', {to = 7})");
    assert_lua("a.position, a.body.max_fall", "vec(40, 28), 7");
    lua("a:run('if', {test = {is = 'flag', name = 'coins'}, ['then'] = {"
        " {['do'] = 'wait', seconds = 0.1}, {['do'] = 'despawn', target = b}}})");
    assert_lua("a:is('all', {of = {}}), b.alive", "true, true");
    play("6");
    assert_lua("b.alive", "false");
}

static void entities_are_spawned_found_and_given_components(void **state) {
    open_room();
    lua("coin = world.spawn('coin.prefab.json', a.position + vec(1, 0), {worth = 5, from = a})");
    assert_lua("coin.blackboard.worth, coin.blackboard.from == a", "5, true");
    assert_lua("coin == world.find('coin'), coin.position, game.blackboard.made",
               "true, vec(9, 32), 1");
    assert_lua("coin:add('body', {size = {2, 2}, ground = a}).ground == a", "true");
    assert_lua(
        "local all = {} for e, body in world.each('body') do"
        " all[#all + 1] = e.name .. body.size.x; if b.alive then b:despawn() end end return all",
        "{\"a10\", \"coin2\"}");
    assert_lua("for e in world.each('body', 'trigger') do return e.name end", "\"coin\"");
}

static void a_blackboard_holds_numbers_texts_and_entities(void **state) {
    open_room();
    lua("local board = a.blackboard; board.n, board.t, board.e, board.f = 1.5, 'hi', b, false");
    assert_lua("local board = a.blackboard; return board.n, board.t, board.e == b, board.f",
               "1.5, \"hi\", true, false");
    lua("a.blackboard.n = nil");
    assert_lua("a.blackboard.n", "nil");
    assert_refused("a.blackboard.n = {}", "cannot be a table");
}

static void equal_lists_are_kept_once(void **state) {
    open_room();
    const char *set = "b.shape.points = {{0, 1}, {2, 3}}";
    const wu_component *shape = wu_lookup(wu_world_registry(world), "component", "shape");
    size_t offset = wu_field_named(&shape->type, "points")->offset;
    const wu_list *points = (const wu_list *)((char *)component_of("b", shape) + offset);
    lua(set);
    const void *first = points->items;
    lua("b.shape.points = {}");
    assert_int_equal(points->count, 0);
    lua(set);
    assert_ptr_equal(points->items, first);
}

static void texts_that_outlive_a_call_have_a_limit(void **state) {
    open_room();
    assert_refused("for i = 1, 40 do a.blackboard.t = ('x'):rep(1 << 10):rep(1 << 10) .. i end",
                   "over the limit");
    assert_non_null(strstr(wu_world_failure(world), "32 MB"));
}

static void texts_that_are_only_read_do_not_count_toward_it(void **state) {
    open_room();
    lua("for i = 1, 40 do game:count('calls', {note = ('x'):rep(1 << 10):rep(1 << 10)}) end");
    assert_lua("game.blackboard.calls", "40");
}

static void vectors_have_arithmetic(void **state) {
    open_room();
    assert_lua(
        "(b.position - a):unit() * 2, vec(3, 4):length(), -vec(1, 2) / 2, vec(8, 32) == a.position",
        "vec(2, 0), 5, vec(-0.5, -1), true");
    assert_lua("local kept = a.position:copy(); a.position.x = 0; return kept", "vec(8, 32)");
}

static void input_is_read_by_name(void **state) {
    open_room();
    play("1 right jump");
    assert_lua(
        "input.held('jump'), input.pressed('jump'), input.axis('left', 'right'), input.held('jump', 2)",
        "true, true, 1, false");
    play("1");
    assert_lua("input.released('jump')", "true");
}

static void queries_find_tiles_and_bodies(void **state) {
    open_room();
    assert_lua("world.cast_ray({24, 0}, {0, 64})",
               "{material = \"ice\", normal = vec(0, -1), position = vec(24, 32), share = 0.5}");
    assert_lua("world.cast_ray(a.position - {0, 4}, {99, 0}, {ignored = a}).entity == b", "true");
    assert_lua("world.cast_ray({14, 28}, {99, 0}, 'world')", "nil");
    assert_lua("#world.overlap_box({0, 20}, {64, 30}), #world.overlap_circle({8, 20}, 3)", "2, 1");
    assert_lua("world.is_free(a:corners()), world.is_free({0, 30}, {4, 34})", "true, false");
    assert_lua("world.cast_box({20, 0}, {24, 4}, {0, 64}).position", "vec(20, 28)");
    lua("for i = 1, 100 do world.spawn(nil, {100, 0}):add('body') end");
    assert_lua("#world.overlap_box({90, -9}, {110, 0})", "100");
}

static void a_changed_tile_is_hashed_and_collided_with(void **state) {
    open_room();
    play("5");
    uint64_t before = wu_game_hash(game);
    wu_snapshot snapshot = {0};
    wu_take_snapshot(world, &snapshot);
    assert_lua("world.tile(1, 2), world.tile(0, 0), world.tile(-1, 9, 'ground')",
               "\"~\", nil, nil");
    assert_lua("world.set_tile(0, 2, nil), world.set_tile(4, 0, '#')", "true, false");
    uint64_t dug = wu_game_hash(game);
    assert_int_not_equal(dug, before);
    lua("world.set_tile(0, 2, '-')");
    assert_int_not_equal(wu_game_hash(game), dug);
    lua("a:set_tile{offset = {0, 1}}");
    assert_int_equal(wu_game_hash(game), dug);
    play("60");
    assert_lua("a.position.y, world.cell_at(a.position)", "64, 0, 4");
    assert_lua("a:tile('#'), world.cell_middle(0, 4)", "true, vec(8, 72)");
    lua("world.set_tile(2, 1, '#')");
    play("1");
    assert_lua("world.is_free(b:corners())", "true");
    assert_refused("world.set_tile(0, 0, '?')", "has no \"?\"");
    assert_refused("world.tile(0, 0, 'grund')", "did you mean \"ground\"?");

    wu_restore_snapshot(world, &snapshot);
    free(snapshot.bytes);
    play("60");
    assert_lua("a.position.y, world.tile(0, 2)", "32, \"#\"");
    lua("world.set_tile(0, 2, nil); game:go_to_scene()");
    play("1");
    assert_lua("world.tile(0, 2)", "\"#\"");
}

static int quads_of_color(wu_color color, wu_quad *last) {
    wu_draw_list list = {0};
    wu_world_draw_area(world, (wu_rect){-100, 0, 640, 360}, &list);
    int count = 0;
    for (int i = 0; i < list.quads.count; i++)
        if (memcmp(&list.quads.items[i].color, &color, sizeof color) == 0)
            count++, *last = list.quads.items[i];
    wu_draw_list_free(&list);
    return count;
}

static void drawings_last_one_tick_and_are_not_hashed(void **state) {
    put_json("dot.pixels.json", "{'palette': {'x': '#fff'}, 'frames': {'dot': ['xx', 'xx']}}");
    open_room();
    uint64_t hash = wu_game_hash(game);
    lua("draw.rectangle({1, 2}, {3, 4}, '#f00'); draw.circle({9, 9}, 4, '#0f0')"
        " draw.line({0, 5}, {9, 5}, {color = '#00f', on_screen = true})"
        " draw.text(12, {0, 0}, '#ff0'); draw.sprite('dot.pixels.json', 'dot', a, '#0ff')");
    wu_quad quad = {0};
    assert_int_equal(quads_of_color((wu_color){255, 0, 0, 255}, &quad), 1);
    assert_true(quad.x == 101 && quad.y == 2 && quad.across_x == 3 && quad.down_y == 4);
    assert_int_equal(quads_of_color((wu_color){0, 0, 255, 255}, &quad), 1);
    assert_true(quad.x == 0 && quad.across_x == 10);
    assert_int_equal(quads_of_color((wu_color){0, 255, 255, 255}, &quad), 1);
    assert_true(quad.x == 107 && quad.y == 30 && quad.width == 2);
    assert_true(quads_of_color((wu_color){0, 255, 0, 255}, &quad) > 1);
    assert_true(quads_of_color((wu_color){255, 255, 0, 255}, &quad) > 1);
    assert_int_equal(wu_game_hash(game), hash);
    assert_refused("draw.line(a, b, {colour = '#fff'})", "did you mean \"color\"?");
    play("1");
    assert_int_equal(quads_of_color((wu_color){255, 0, 0, 255}, &quad), 0);
}

static void a_pause_holds_scripts_timers_and_their_drawings(void **state) {
    open_script("return {n = 0, update = function(self) self.n = self.n + 1"
                " draw.text('x', {0, 0}) draw.rectangle({0, 0}, {1, 1}, '#f00') end}");
    play("2");
    lua("a = world.find('a'); a:after(0.1, function() print('woke') end); scene:add('clock', {paused = true})"
        " scene:every(0, function() draw.rectangle({0, 0}, {1, 1}, '#0f0') end)");
    play("20");
    wu_quad quad;
    assert_int_equal(quads_of_color((wu_color){255, 0, 0, 255}, &quad), 1);
    assert_int_equal(quads_of_color((wu_color){0, 255, 0, 255}, &quad), 1);
    assert_logged("");
    assert_lua("a:add('unpaused') return a.variables.n", "2");
    play("6");
    assert_logged("woke");
    assert_lua("a.variables.n", "8");
}

static void a_block_may_share_a_components_name(void **state) {
    open_room();
    lua("a:add('health', 5); b:damage(2, {target = a})");
    assert_lua("a.health.current, a:health{at_most = 3}, a:is('health', {at_most = 2})",
               "3, true, false");
}

static void a_tiled_maps_cells_are_found_in_each_orientation(void **state) {
    const char *orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    for (int i = 0; i < WU_COUNT(orientations); i++) {
        put_json(
            "a.tmx",
            "<map orientation='%s' width='2' height='2' tilewidth='32' tileheight='16'"
            " staggeraxis='y' staggerindex='odd' hexsidelength='8'>"
            "<tileset firstgid='1' tilewidth='32' tileheight='16'><tile id='0'/><tile id='1'/></tileset>"
            "<layer name='a' width='2' height='2' offsetx='5'><data encoding='csv'>0,2,1,0</data></layer></map>",
            orientations[i]);
        open_scene("{'map': 'a.tmx'}");
        assert_lua("world.tile(1, 0), world.set_tile(1, 1, 1), world.tile(1, 1)", "2, true, 1");
        lua("for i = 0, 24 do local x, y = world.cell_at(world.cell_middle(i % 5, i // 5) + {6, -3})"
            " assert(x == i % 5 and y == i // 5) end");
        assert_refused("world.set_tile(0, 0, 3)", "has no tile 3");
    }
}

static void a_changed_tile_is_drawn(void **state) {
    put_json("dot.pixels.json", "{'palette': {'x': '#fff'}, 'frames': {'dot': ['xx', 'xx']}}");
    put_json("dots.tileset.json",
             "{'sheet': 'dot.pixels.json', 'size': [2, 2], 'tiles': {'o': 'dot'}}");
    open_scene("{'tileset': 'dots.tileset.json', 'layers': [['...']],"
               " 'build': [{'do': 'set_tile', 'tile': 'o', 'offset': [5, 1]}]}");
    wu_quad quad = {0};
    assert_int_equal(quads_of_color(WU_WHITE, &quad), 1);
    assert_true(quad.x == 104);
}

static void the_values_of_a_spawn_are_there_when_its_children_are_built(void **state) {
    put_json("chest.prefab.json",
             "{'components': {'blackboard': {'gold': 1}, 'children':"
             " [{'build': [{'do': 'count', 'name': 'seen', 'by': '$gold'}]}]}}");
    open_scene(
        "{'build': [{'do': 'spawn', 'prefab': 'chest.prefab.json', 'blackboard': {'gold': 20}}]}");
    assert_lua("game.blackboard.seen", "20");
    lua("world.spawn('chest.prefab.json', nil, { gold = 300 })");
    assert_lua("game.blackboard.seen", "320");
}

static void an_entity_given_where_any_value_will_do_stays_an_entity(void **state) {
    put_json("note.prefab.json", "{'name': 'note'}");
    open_scene("{'entities': [{'name': 'hen'}]}");
    lua("game:spawn('note.prefab.json', { blackboard = { owner = world.find('hen') } })");
    assert_lua("world.find('note').blackboard.owner == world.find('hen')", "true");
    lua("game:remember('pet', { value = world.find('hen') })");
    assert_lua("game.blackboard.pet == world.find('hen')", "true");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_values_of_a_spawn_are_there_when_its_children_are_built),
        GAME_TEST(an_entity_given_where_any_value_will_do_stays_an_entity),
        GAME_TEST(a_game_without_scripts_makes_no_lua_state),
        GAME_TEST(fields_of_every_kind_are_written_and_read),
        GAME_TEST(every_field_of_every_component_can_be_read),
        GAME_TEST(writing_a_field_calls_its_components_hook),
        GAME_TEST(mistakes_are_named_and_change_nothing),
        GAME_TEST(a_despawned_entity_is_a_clear_error),
        GAME_TEST(actions_and_conditions_are_methods),
        GAME_TEST(entities_are_spawned_found_and_given_components),
        GAME_TEST(a_blackboard_holds_numbers_texts_and_entities),
        GAME_TEST(equal_lists_are_kept_once),
        GAME_TEST(texts_that_outlive_a_call_have_a_limit),
        GAME_TEST(texts_that_are_only_read_do_not_count_toward_it),
        GAME_TEST(vectors_have_arithmetic),
        GAME_TEST(input_is_read_by_name),
        GAME_TEST(queries_find_tiles_and_bodies),
        GAME_TEST(a_changed_tile_is_hashed_and_collided_with),
        GAME_TEST(drawings_last_one_tick_and_are_not_hashed),
        GAME_TEST(a_pause_holds_scripts_timers_and_their_drawings),
        GAME_TEST(a_block_may_share_a_components_name),
        GAME_TEST(a_tiled_maps_cells_are_found_in_each_orientation),
        GAME_TEST(a_changed_tile_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
