#include "support/test.h"

#include "base/hash.h"
#include "data/kind.h"
#include "play/devices.h"

enum { KEY_W = WU_KEY_A + 'w' - 'a', KEY_Z = WU_KEY_A + 'z' - 'a' };

static wu_devices devices;
static wu_registry registry;

static bool read_bindings(const char *text, wu_list *list) {
    wu_document document;
    assert_true(wu_document_parse(&document, "game.json", text, &test_problems));
    wu_reader reader = {&registry, &test_arena, &test_problems};
    wu_node root = wu_root(&document);
    bool read = wu_read(&reader, &root, &wu_bindings_type, list);
    wu_document_free(&document);
    return read;
}

static void bind_jump(int players, const char *text) {
    wu_controls controls = {.players = players};
    assert_true(read_bindings(text, &controls.bindings[WU_JUMP]));
    wu_devices_start(&devices, &controls, 320, 180);
}

static void start_stock(void) {
    wu_devices_start(&devices, NULL, 320, 180);
}

// Each tick is '#' if the first player holds jump in it.
static void assert_jumps(const char *wanted) {
    char seen[64] = "";
    for (int i = 0; wanted[i]; i++)
        seen[i] = wu_devices_next(&devices).amounts[0][WU_JUMP] >= WU_HELD_FROM ? '#' : '.';
    assert_string_equal(seen, wanted);
}

// One tick, in which each player is '#' who holds jump.
static void assert_jumpers(const char *wanted) {
    wu_input input = wu_devices_next(&devices);
    char seen[WU_PLAYERS + 1] = "";
    for (int i = 0; i < WU_PLAYERS; i++) seen[i] = input.amounts[i][WU_JUMP] ? '#' : '.';
    assert_string_equal(seen, wanted);
}

static void assert_stock_amounts(int left, int right, int up, int down, int jump) {
    const uint8_t wanted[] = {(uint8_t)left, (uint8_t)right, (uint8_t)up, (uint8_t)down,
                              (uint8_t)jump};
    wu_input input = wu_devices_next(&devices);
    assert_memory_equal(input.amounts[0], wanted, sizeof wanted);
}

static void space(const char *changes) {
    for (; *changes; changes++) wu_devices_key(&devices, WU_KEY_SPACE, *changes == 'v');
}

static void bindings_are_written_as_they_were_read(void **state) {
    const char *text =
        "[\"key:space\",\"p2.key:w\",\"pad:right_stick_down\",\"mouse:wheel_up\",\"touch:right\"]";
    wu_list list = {0};
    assert_true(read_bindings(text, &list));
    assert_memory_equal((const wu_binding *)list.items + 1, (&(wu_binding){WU_KEYBOARD, KEY_W, 2}),
                        3);
    json_t *json = wu_write(&registry, &wu_bindings_type, &list);
    char written[200] = "";
    json_dumpb(json, written, sizeof written - 1, JSON_COMPACT);
    json_decref(json);
    assert_string_equal(written, text);
}

static void a_wrong_binding_gets_its_place_and_a_suggestion(void **state) {
    wu_list list = {0};
    assert_false(read_bindings(
        "[\"key:spcae\",\n\"ky:a\", \"p5.key:a\", \"space\", \"key:shift\", \"mouse:\", \"key:f11\", 3]",
        &list));
    assert_problem("unknown-control",
                   "game.json:1:2: \"spcae\" is not a key; did you mean \"space\"?");
    assert_problem("unknown-device",
                   "game.json:2:1: \"ky\" is not a device; did you mean \"key\"?");
    assert_problem("unknown-player", "use p1 to p4");
    assert_problem("unknown-device", "\"space\" names no device");
    assert_problem("unknown-control", "did you mean \"left_shift\"?");
    assert_problem("unknown-control", "use one of left, middle, right");
    assert_problem("unknown-control", "F11");
    assert_problem("wrong-type", "a binding such as");
}

static void a_press_shorter_than_a_tick_is_neither_lost_nor_doubled(void **state) {
    start_stock();
    space("v^");
    assert_jumps("#..");
    space("v^v^");
    assert_jumps("#.#..");
    space("v");
    assert_jumps("###");
    space("^v");
    assert_jumps(".##");
    space("^v^");
    assert_jumps(".#..");
}

static void presses_are_counted_right_however_they_fall_between_ticks(void **state) {
    start_stock();
    wu_random random = {7};
    int made = 0, seen = 0;
    bool held = false;
    for (int frame = 0; frame < 5000; frame++) {
        for (uint64_t changes = wu_random_below(&random, 3); changes > 0; changes--) {
            made += !devices.keys[WU_KEY_SPACE];
            space(devices.keys[WU_KEY_SPACE] ? "^" : "v");
        }
        for (uint64_t ticks = frame < 4999 ? wu_random_below(&random, 6) : 20; ticks > 0; ticks--) {
            bool holds = wu_devices_next(&devices).amounts[0][WU_JUMP] >= WU_HELD_FROM;
            seen += holds && !held;
            held = holds;
        }
    }
    assert_true(made > 2000);
    assert_int_equal(seen, made);
}

static void a_flood_of_presses_ends_soon_and_in_the_true_state(void **state) {
    start_stock();
    for (int i = 0; i < 500; i++) space("v^");
    space("v");
    assert_jumps("#.#.#.#.#.#.#.####");
}

static void an_action_is_held_while_any_of_its_bindings_is(void **state) {
    start_stock();
    space("v");
    wu_devices_key(&devices, KEY_Z, true);
    space("^");
    assert_jumps("###");
    wu_devices_key(&devices, KEY_Z, false);
    assert_jumps("..");
}

static void each_player_has_their_own_keys_and_controller(void **state) {
    bind_jump(3, "[\"key:space\", \"p2.key:w\", \"pad:a\", \"p3.pad:b\"]");
    wu_devices_key(&devices, KEY_W, true);
    assert_jumpers(".#..");
    wu_devices_release_all(&devices);
    wu_devices_pad(&devices, 3, WU_PAD_A, 1);
    wu_devices_pad(&devices, 1, WU_PAD_B, 1);
    assert_jumpers("....");
    wu_devices_pad(&devices, 1, WU_PAD_A, 1);
    wu_devices_pad(&devices, 2, WU_PAD_B, 1);
    assert_jumpers(".##.");
    wu_devices_unplug(&devices, 1);
    space("v");
    assert_jumpers("#.#.");
    wu_input input = wu_devices_next(&devices);
    assert_int_equal(input.devices[0], WU_KEYBOARD);
    assert_int_equal(input.devices[2], WU_CONTROLLER);

    bind_jump(1, "[\"pad:a\"]");
    wu_devices_pad(&devices, 3, WU_PAD_A, 1);
    assert_jumpers("#...");
}

static void sticks_have_a_dead_zone_and_move_in_steps(void **state) {
    start_stock();
    wu_devices_stick(&devices, 0, WU_PAD_LEFT_STICK, 0.13F, -0.13F);
    assert_int_equal(devices.last_used[0], WU_KEYBOARD);
    assert_stock_amounts(0, 0, 0, 0, 0);
    wu_devices_stick(&devices, 0, WU_PAD_LEFT_STICK, -0.417F, 0);
    assert_stock_amounts(30, 0, 0, 0, 0);
    wu_devices_stick(&devices, 0, WU_PAD_LEFT_STICK, 1, 1);
    assert_stock_amounts(0, 70, 0, 70, 0);
    wu_devices_stick(&devices, 0, WU_PAD_LEFT_STICK, 0, -0.92F);
    assert_stock_amounts(0, 0, 100, 0, 0);
}

static void drift_and_nudges_do_not_count_as_use(void **state) {
    start_stock();
    wu_devices_point(&devices, 200, 100);
    wu_devices_stick(&devices, 0, WU_PAD_LEFT_STICK, 0.4F, 0);
    assert_int_equal(wu_devices_next(&devices).devices[0], WU_KEYBOARD);
    for (int i = 1; i <= 5; i++) {
        wu_devices_pad(&devices, 0, WU_PAD_Y, 1);
        wu_devices_pad(&devices, 0, WU_PAD_Y, 0);
        wu_devices_point(&devices, (float)(200 + 10 * i), 100);
        assert_int_equal(wu_devices_next(&devices).devices[0], WU_CONTROLLER);
    }
    wu_devices_point(&devices, 250, 130);
    assert_int_equal(wu_devices_next(&devices).devices[0], WU_MOUSE);
}

static void one_thumb_steers_while_the_other_jumps(void **state) {
    start_stock();
    wu_devices_touch(&devices, 11, 150, 100);
    assert_stock_amounts(0, 0, 0, 0, 0);
    wu_devices_touch(&devices, 11, 250, 100);
    assert_stock_amounts(0, 100, 0, 0, 0);
    wu_devices_touch(&devices, 12, 300, 100);
    wu_devices_touch(&devices, 11, 210, 100);
    assert_stock_amounts(100, 0, 0, 0, 100);
    wu_devices_lift(&devices, 11);
    assert_stock_amounts(0, 0, 0, 0, 100);
    wu_devices_release_all(&devices);
    assert_stock_amounts(0, 0, 0, 0, 0);

    bind_jump(1, "[\"touch:bottom_left\"]");
    wu_devices_touch(&devices, 1, 10, 10);
    assert_jumps(".");
    wu_devices_touch(&devices, 1, 10, 100);
    assert_jumps("#");
}

static void a_click_is_seen_where_it_was_made(void **state) {
    bind_jump(1, "[\"mouse:left\"]");
    wu_devices_point(&devices, 30.9F, 40);
    wu_devices_mouse(&devices, WU_MOUSE_LEFT, true);
    wu_devices_point(&devices, 1e9F, -5);
    wu_input input = wu_devices_next(&devices);
    assert_true(input.amounts[0][WU_JUMP] && input.pointer_x == 30 && input.pointer_y == 40);
    input = wu_devices_next(&devices);
    assert_true(input.pointer_x == 319 && input.pointer_y == 0 && input.devices[0] == WU_MOUSE);
}

static void typed_text_waits_its_turn_in_whole_characters(void **state) {
    start_stock();
    for (int i = 0; i < 11; i++) wu_devices_type(&devices, "€");
    wu_devices_type(&devices, "\xFF\tß");
    wu_input first = wu_devices_next(&devices), second = wu_devices_next(&devices);
    assert_string_equal(first.typed, "€€€€€€€€€€");
    assert_memory_equal(second.typed, (char[WU_TYPED_SIZE]){"€ß"}, WU_TYPED_SIZE);
    for (int i = 0; i < WU_TYPED_QUEUE_SIZE; i++) wu_devices_type(&devices, "ß");
    assert_int_equal(strlen(devices.typed), WU_TYPED_QUEUE_SIZE - 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(bindings_are_written_as_they_were_read),
        TEST(a_wrong_binding_gets_its_place_and_a_suggestion),
        TEST(a_press_shorter_than_a_tick_is_neither_lost_nor_doubled),
        TEST(presses_are_counted_right_however_they_fall_between_ticks),
        TEST(a_flood_of_presses_ends_soon_and_in_the_true_state),
        TEST(an_action_is_held_while_any_of_its_bindings_is),
        TEST(each_player_has_their_own_keys_and_controller),
        TEST(sticks_have_a_dead_zone_and_move_in_steps),
        TEST(drift_and_nudges_do_not_count_as_use),
        TEST(one_thumb_steers_while_the_other_jumps),
        TEST(a_click_is_seen_where_it_was_made),
        TEST(typed_text_waits_its_turn_in_whole_characters),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    wu_registry_free(&registry);
    return failed;
}
