#include "support/edit.h"
#include "support/items.h"

#define HERO                                                                                       \
    "{'name': 'player', 'components': {'body': {'size': [8, 8], 'gravity_scale': 0}, 'health': 9}}"
#define ON_HERO(line) "(function(hero) " line " end)(world.find('player'))"
#define ASK(line) ON_HERO("return hero:" line)
#define TRACE(digit) "[{'do': 'count', 'name': 'trace', 'times': 10, 'by': " #digit "}]"
#define TALLY(event)                                                                               \
    "{'on': '" event "', 'run': [{'do': 'count', 'name': '" event "', 'by': {'event': 'amount'}}]}"

static void put_items(void) {
    put_json("items/coin.item.json", "{'hidden': true, 'most': 10, 'counter': 'coins'}");
    put_json("items/key.item.json", "{'key_item': true, 'order': -1, 'use': " TRACE(9) "}");
    put_json("items/potion.item.json",
             "{'name': 'Red potion', 'values': {'price': 4}, 'use': [{'do': 'heal', 'amount': 2}],"
             " 'use_if': {'is': 'health', 'at_most': 8}}");
    put_json("items/sword.item.json", "{'slot': 'hand', 'values': {'attack': 3}, 'equip': " TRACE(
                                          1) ", 'unequip': " TRACE(2) "}");
    put_json("items/axe.item.json",
             "{'slot': 'hand', 'equip': " TRACE(3) ", 'unequip': " TRACE(4) "}");
}

static void put_game(const char *inventory) {
    put_items();
    put_json(
        "game.json",
        "{'scene': 'main.scene.json', 'components': {%s}, 'rules': [" TALLY("item_gained") ", " TALLY(
            "item_lost") ", " TALLY("item_refused") ", " TALLY("item_unusable") "]}",
        inventory);
}

static void a_hero_without_an_inventory_fills_the_games_which_outlasts_the_scene(void **state) {
    put_game("");
    open_scene("{'entities': [" HERO "]}");
    must_run(ASK("give('coin', 12)"));
    play("1");
    assert_true(counter("item_gained") == 10 && counter("item_refused") == 2);
    must_run("game:go_to_scene('main.scene.json')");
    play("2");
    assert_says(ASK("spend('coin', 11)"), "false");
    assert_says(ASK("spend('coin', 3)"), "true");
    assert_says("game:count_of('coin')", "7");
    assert_says(ASK("has_item('coin', 7)"), "true");
    assert_says(ASK("has_item('coin', 8)"), "false");
    assert_says(ASK("has_room('coin', 4)"), "false");
    assert_string_equal(shown("{count:coin} {coins} {count:axe}"), "7 7 0");
    must_run(ASK("take('coin', 99)"));
    play("1");
    assert_true(counter("item_lost") == 10 && counter("coins") == 0);
    assert_complains(ASK("give('coim')"), "there is no item \"coim\"; did you mean \"coin\"?");
    assert_complains(ASK("give('coin', -1)"), "count");
}

static void a_chest_keeps_what_does_not_fit(void **state) {
    put_game("'inventory': {'places': 1, 'items': {'coin': 8}}");
    open_scene("{'entities': [" HERO ", {'name': 'chest', 'components': {'inventory':"
               " {'items': {'coin': 5, 'axe': 1, 'sword': 1, 'key': 1}}}}]}");
    must_run("world.find('chest'):give_all('player')");
    assert_string_equal(
        saved("inventory"),
        "{\"items\": {\"key\": 1, \"axe\": 1, \"coin\": 10}, \"equipped\": [], \"places\": 1}");
    assert_says("world.find('chest'):count_of('coin')", "3");
    assert_says("world.find('chest'):count_of('sword')", "1");
    must_run("world.find('chest'):give('axe', {count = 5, from = 'player'})");
    assert_says("world.find('chest'):count_of('axe')", "1");
    assert_says("game:count_of('axe')", "0");
}

static void a_slot_holds_one_item_and_its_actions_come_in_pairs(void **state) {
    put_game("'inventory': {'slots': ['head', 'hand'], 'items': {'sword': 1, 'axe': 2}}");
    open_scene("{'entities': [" HERO "]}");
    must_run(ON_HERO("hero:equip('sword') hero:equip('sword')"));
    assert_says(ASK("equipment_total('attack')"), "3");
    must_run(ON_HERO("hero:equip('axe') hero:wear_equipment() hero:take('axe')"));
    assert_says(ASK("item_in('hand')"), "\"axe\"");
    assert_says(ASK("equipped('sword')"), "false");
    assert_string_equal(column("equipment", "key"), "head hand ");
    assert_string_equal(column("equipment", "item"), " axe ");
    must_run(ON_HERO(
        "hero:take('axe') hero:equip('axe') hero:equip('sword') hero:unequip({slot = 'hand'})"));
    assert_true(counter("trace") == 1233412);
    assert_says(ASK("equipped({slot = 'hand'})"), "false");
}

static void using_spends_an_item_only_if_it_works(void **state) {
    put_game(
        "'inventory': {'items': {'potion': 2, 'key': 1, 'coin': 1}}, 'blackboard': {'chosen': 'potion'}");
    open_scene("{'entities': [" HERO "]}");
    must_run(ON_HERO(
        "hero:use('potion') hero:damage(5) hero:use('$chosen') hero:use('key') hero:use('coin')"));
    play("1");
    assert_says("world.find('player').health.current", "6");
    assert_true(counter("item_unusable") == 2 && counter("trace") == 9);
    assert_string_equal(column("inventory", "name"), "key Red potion ");
    assert_string_equal(column("inventory", "count"), "1 1 ");
    assert_string_equal(column("inventory", "price"), "4 ");
    assert_says("world.item('potion').price", "4");
}

static void items_that_set_each_other_off_for_ever_stop_the_game(void **state) {
    put_json("items/echo.item.json", "{'reusable': true, 'use': [{'do': 'use', 'item': 'echo'}]}");
    assert_false(
        try_scene("{'build': [{'do': 'give', 'item': 'echo'}, {'do': 'use', 'item': 'echo'}]}"));
    assert_problem("game-failed", "look for a circle");
}

#define COINS(count)                                                                               \
    "{'name': 'pile', 'components': {'collectable': {'item': 'coin', 'count': " #count             \
    "}}, 'rules': [" TALLY("collected") "]}"

static void all_that_overlap_are_collected_in_one_tick_and_once(void **state) {
    put_game("");
    open_scene("{'entities': [" HERO ", " HERO ", " COINS(1) ", " COINS(2) ", " COINS(
        3) ","
           " {'name': 'heart', 'components': {'collectable': {}}, 'rules': [" TALLY(
               "collected") "]},"
                            " {'name': 'bone', 'components': {'collectable': {'by': 'dog'}}}]}");
    play("1");
    assert_true(counter("coins") == 6 && counter("collected") == 7);
    assert_int_equal(count_named("pile") + count_named("heart"), 0);
    assert_int_equal(count_named("bone"), 1);
}

static void what_does_not_fit_stays_until_there_is_room(void **state) {
    put_game("'inventory': {'items': {'coin': 8}}");
    open_scene("{'entities': [" HERO ", " COINS(5) "]}");
    play("10");
    assert_true(counter("coins") == 10 && counter("item_refused") == 3);
    assert_says("world.find('pile').collectable.count", "3");
    must_run(ASK("spend('coin', 9)"));
    play("1");
    assert_true(counter("coins") == 4 && counter("collected") == 5);
    assert_int_equal(count_named("pile"), 0);
}

static void a_change_of_count_is_observed(void **state) {
    put_game("'inventory': {'items': {'axe': 1}}");
    open_scene("{'rules': [{'on': 'changed', 'component': 'inventory', 'run': " TRACE(1) "}]}");
    play("3");
    must_run("game:give('axe')");
    play("3");
    assert_true(counter("trace") == 1);
}

static void a_save_restores_it_without_running_actions(void **state) {
    put_game("'inventory': {'items': {'potion': 1}}");
    open_scene("{}");
    must_run("game:give('sword') game:equip('sword') game:give('coin', 4) game:take('potion')");
    const char *save = saved("inventory");
    uint64_t hash = hash_of("inventory");
    open_scene("{}");
    assert_int_not_equal(hash_of("inventory"), hash);
    assert_true(restore("inventory", save));
    assert_int_equal(hash_of("inventory"), hash);
    assert_string_equal(saved("inventory"), save);
    assert_true(counter("coins") == 4 && counter("trace") == 0);
    assert_false(restore("inventory", "{\"items\": {\"swords\": 1}}"));
    assert_problem("unknown-name",
                   "save.json:1:12: there is no item \"swords\"; did you mean \"sword\"?");
}

static void it_rewinds_and_outlives_the_removal_of_an_item(void **state) {
    put_game("");
    open_run("{'entities': [" HERO ", " COINS(
        2) "], 'rules': [{'when': {'is': 'held', 'action': 'up'},"
           " 'run': [{'do': 'give', 'item': 'axe'}, {'do': 'give', 'item': 'sword'}, {'do': 'equip', 'item': 'sword'}]}]}");
    hold("", 3);
    hold("up", 3);
    uint64_t hash = hash_now();
    wu_play_seek(&run, 2);
    assert_string_equal(column("inventory", "key"), "");
    wu_play_seek(&run, 6);
    assert_int_equal(hash_now(), hash);
    assert_int_equal(remove("items/axe.item.json"), 0);
    edit("main.scene.json", "{'do': 'give', 'item': 'axe'}, ", "");
    hold("up", 2);
    assert_string_equal(saved("inventory"),
                        "{\"items\": {\"coin\": 2, \"sword\": 1}, \"equipped\": [\"sword\"]}");
    assert_true(counter("trace") == 1 && counter("coins") == 2);
}

static void check_names_what_is_wrong(void **state) {
    put_game("'inventory': {'items': {'coin': 1}, 'equipped': ['coin']}");
    put_json("main.scene.json", "{'build': [{'do': 'give', 'item': 'poton'}, {'do': 'unequip'}]}");
    put_json("stray.item.json", "{}");
    put_json("items/hat.item.json", "{'equip': " TRACE(1) ", 'values': {'count': 1}}");
    check_game();
    assert_problem("unknown-name",
                   "main.scene.json:1:35: there is no item \"poton\"; did you mean \"potion\"?");
    assert_problem("missing-key", "either an \"item\" or a \"slot\"");
    assert_problem("bad-equipment", "its file has no \"slot\"");
    assert_problem("wrong-folder", "move it to items/NAME.item.json");
    assert_problem("missing-key", "add \"slot\"");
    assert_problem("bad-name", "\"count\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_hero_without_an_inventory_fills_the_games_which_outlasts_the_scene),
        GAME_TEST(a_chest_keeps_what_does_not_fit),
        GAME_TEST(a_slot_holds_one_item_and_its_actions_come_in_pairs),
        GAME_TEST(using_spends_an_item_only_if_it_works),
        GAME_TEST(items_that_set_each_other_off_for_ever_stop_the_game),
        GAME_TEST(all_that_overlap_are_collected_in_one_tick_and_once),
        GAME_TEST(what_does_not_fit_stays_until_there_is_room),
        GAME_TEST(a_change_of_count_is_observed),
        GAME_TEST(a_save_restores_it_without_running_actions),
        RUN_TEST(it_rewinds_and_outlives_the_removal_of_an_item),
        GAME_TEST(check_names_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
