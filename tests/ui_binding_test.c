// Bindings and lists are told of changes, and do not look for them.
#include "support/ui.h"

#include "logic/listings.h"

static int asked, listed;

static bool is_rich(wu_world *own, const wu_cast *cast, const void *data) {
    asked++;
    wu_name coins = wu_interned(wu_world_registry(own), "coins");
    return wu_value_as_number(wu_recall_nearest(own, cast->self, coins)) > 2;
}

// A row for each value on the owner's blackboard.
static void list_values(const wu_world *own, wu_entity owner, wu_listed *rows) {
    const wu_blackboard *board = wu_get(own, owner, &wu_blackboard_component);
    listed++;
    for (int i = board ? board->count - 1 : -1; board && i >= 0; i--) {
        wu_list_row(rows, board->items[i].name);
        wu_list_number(rows, "count", wu_value_as_number(board->items[i].value));
    }
}

static void add_blocks(wu_registry *registry) {
    static const wu_condition rich = {{"rich", "", .kind = &wu_struct_kind, .size = 1}, is_rich};
    static const wu_listing values = {"values", "", &wu_blackboard_component, list_values};
    wu_add_condition(registry, &rich);
    wu_add_listing(registry, &values);
}

static void open_with(const char *components) {
    put_json("game.json", "{'scene': 'main.scene.json'}");
    put_json("row.prefab.json", "{'components': {'button': '{key}={count}'}}");
    put_json("main.scene.json",
             "{'entities': [{'name': 'bystander'}, {'name': 'menu', 'components': {'screen': {},"
             " 'modal': {}, 'layout': {}, %s}}]}",
             components);
    try_desc((wu_game_desc){".", .add_blocks = add_blocks});
    assert_no_problems();
    play("1");
    asked = listed = 0;
}

static void a_binding_is_worked_out_only_when_told(void **state) {
    open_with("'children': [" PART(
        "a", "'text': 'Rich', 'bind': {'widget.visible': {'is': 'rich'}}") "]");
    play("100");
    lua("world.find('bystander').blackboard.coins = 9");
    play("1");
    asked = 0; // a new blackboard anywhere may be the nearest
    lua("world.find('bystander').blackboard.coins = 10");
    play("100");
    assert_int_equal(asked, 0);
    assert_shown("");
    lua("game:count('coins', {by = 3})");
    play("100");
    assert_int_equal(asked, 1);
    assert_shown("Rich;");
}

static void a_field_that_is_written_over_stays_so_until_its_source_changes(void **state) {
    open_with("'blackboard': {'fuel': 3}, 'children': [" PART(
        "a", "'bar': {}, 'bind': {'bar.value': '$fuel'}") "]");
    assert_lua("world.find('a').bar.value == 3", "true");
    lua("world.find('a').bar.value = 99");
    play("100");
    assert_lua("world.find('a').bar.value == 99", "true");
    lua("world.find('menu').blackboard.fuel = 4");
    play("1");
    assert_lua("world.find('a').bar.value == 4", "true");
}

static void a_bound_condition_hears_of_health_and_cutscenes(void **state) {
    open_with(
        "'health': 3, 'children': ["
        "{'name': 'hud', 'components': {'bind': {'widget.visible': {'is': 'not', 'test': {'is': 'in_cutscene'}}}}},"
        "{'name': 'low', 'components': {'bind': {'widget.visible': {'is': 'health', 'target': 'menu', 'at_most': 1}}}}]");
    assert_lua("world.find('low').widget.visible", "false");
    lua("world.find('menu').health.current = 1");
    play("2");
    assert_lua("world.find('low').widget.visible", "true");
    lua("game:start(function() cutscene(function() wait(0.5) end) end)");
    play("2");
    assert_lua("world.find('hud').widget.visible", "false");
    play("40");
    assert_lua("world.find('hud').widget.visible", "true");
}

static void sheets_and_words_can_be_bound(void **state) {
    open_with("'children': [" PART("a", "'image': {}, 'bind': {'image.sheet': '$icon'}") "," PART(
        "b", "'text': {}, 'bind': {'text.text': '$n'}") "]");
    lua("game.blackboard.icon = 'stock/hero.pixels.json' game.blackboard.n = 7");
    play("1");
    assert_true(box_of("a").height > 0);
    assert_shown("7;");
    lua("game.blackboard.icon = 'gone.png'");
    assert_false(wu_game_step(game, &(wu_input){0}, &test_problems));
    assert_problem("game-failed", "bound to \"image.sheet\"");
}

#define LIST_AND_DETAILS                                                                           \
    "'children': [" PART(                                                                          \
        "list",                                                                                    \
        "'list': {'from': 'values', 'row': 'row.prefab.json',"                                     \
        " 'empty': 'None', 'details': 'about'}") "," PART("about", "'text': '({count})'") "]"

static void a_list_follows_its_listing_and_keeps_the_focus_by_key(void **state) {
    open_with(LIST_AND_DETAILS);
    assert_shown("None;(0);");
    lua("game.blackboard.a = 1 game.blackboard.b = 2");
    play("1; 1 down; 100");
    assert_int_equal(listed, 1);
    assert_shown("b=2;a=1;(1);");
    wu_entity row = wu_focus(world);
    lua("game.blackboard.c = 3 game.blackboard.a = 5");
    play("1");
    assert_shown("c=3;b=2;a=5;(5);");
    assert_true(wu_same(wu_focus(world), row));
    play("1 up");
    lua("game.blackboard.b = nil");
    play("1");
    assert_focus("a");
    assert_lua("world.rows('values')[1].key .. #world.rows('values', scene)", "\"c0\"");
    assert_refused("world.rows('valeus')", "did you mean \"values\"");
}

static void a_script_gives_a_list_its_rows_and_hears_the_choice(void **state) {
    open_with("'children': [" PART("list", "'list': {}") "]");
    lua("world.find('list').list.rows = {{text = 'Tea'}, {text = 'Gin', enabled = false},"
        " {key = 'jam', text = 'Jam'}}");
    lua("game:start(function() game.blackboard.got = wait_for('chosen', world.find('menu')).detail end)");
    play("1");
    assert_shown("Tea;Gin;Jam;");
    assert_focus("1");
    play("1 down; 1 confirm");
    assert_lua("game.blackboard.got", "\"jam\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_binding_is_worked_out_only_when_told),
        GAME_TEST(a_field_that_is_written_over_stays_so_until_its_source_changes),
        GAME_TEST(a_bound_condition_hears_of_health_and_cutscenes),
        GAME_TEST(sheets_and_words_can_be_bound),
        GAME_TEST(a_list_follows_its_listing_and_keeps_the_focus_by_key),
        GAME_TEST(a_script_gives_a_list_its_rows_and_hears_the_choice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
