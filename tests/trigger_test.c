// Triggers and queries.
#include "support/level.h"

#define FLOOR "' ','####################'"
#define HERO(x) THING("hero", x, 16, "'platformer':{}")
#define ZONE(x, y, fields) "," THING("zone", x, y, "'trigger':{" fields "}")

static void assert_events(int entered, int left) {
    assert_int_equal(events_seen("entered"), entered);
    assert_int_equal(events_seen("left"), left);
}

static void assert_last_event(wu_name name, wu_entity entity, wu_entity other) {
    int count;
    const wu_event *events = wu_events(world, &count);
    assert_true(count > 0);
    assert_ptr_equal(events[count - 1].name, name);
    assert_true(wu_same(events[count - 1].entity, entity));
    assert_true(wu_same(events[count - 1].other, other));
}

static void a_body_enters_once_and_leaves_once(void **state) {
    LEVEL(FLOOR, HERO(8) ZONE(60, 16, "'size':[40,16]"));
    play("30 right; 30");
    assert_events(1, 0);
    assert_int_equal(((wu_trigger *)component_of("zone", &wu_trigger_component))->inside, 1);
    play("30 right");
    assert_events(0, 1);
}

static void a_body_leaves_when_either_is_despawned(void **state) {
    for (int i = 0; i < 2; i++) {
        LEVEL(FLOOR, HERO(60) ZONE(60, 16, ""));
        wu_entity zone = named("zone"), hero = named("hero");
        play("1");
        assert_last_event(wu_entered_event, zone, hero);
        wu_despawn(world, i ? zone : hero);
        play("1");
        assert_last_event(wu_left_event, zone, hero);
        play("5");
        assert_events(0, 0);
    }
}

static void a_teleport_leaves_and_enters_but_crosses_nothing(void **state) {
    LEVEL(FLOOR,
          HERO(60) ZONE(60, 16, "") ZONE(120, 16, "") "," THING("goal", 200, 16, "'trigger':{}"));
    play("2");
    wu_teleport(world, named("hero"), point(200, 16));
    play("1");
    assert_events(1, 1);
    assert_last_event(wu_entered_event, named("goal"), named("hero"));
}

static void a_fast_body_cannot_skip_a_trigger(void **state) {
    LEVEL(FLOOR, THING("bullet", 0, 16, "'body':{'velocity':[60000,0],'gravity_scale':0}")
                     ZONE(100, 16, "'size':[1,16]") "," THING("ring", 300, 16,
                                                              "'trigger':{'shape':'circle'}"));
    play("1");
    assert_events(2, 0);
    play("1");
    assert_events(0, 2);
}

static void a_circle_has_no_corners_and_a_mask_chooses(void **state) {
    LEVEL(FLOOR, HERO(41) ZONE(60, 5, "'size':[40,40],'shape':'circle'") "," THING(
                     "deaf", 41, 16, "'trigger':{'mask':['world']}"));
    play("2");
    assert_events(0, 0);
    play("15 right");
    assert_events(1, 0);
}

static void the_hash_covers_who_is_inside(void **state) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        LEVEL("' '", THING("a", 0, 0, "'body':{'gravity_scale':0}") "," THING(
                         "b", 0, 0, "'body':{'gravity_scale':0}") ZONE(60, 0, ""));
        wu_teleport(world, named(i ? "a" : "b"), point(60, 0));
        play("1");
        wu_teleport(world, named(i ? "a" : "b"), point(0, 0));
        hashes[i] = wu_game_hash(game);
    }
    assert_true(hashes[0] != hashes[1]);
}

static wu_box box_at(double x, double y) {
    return (wu_box){point(x - 4, y - 8), point(x + 4, y)};
}

static const wu_filter everything = {WU_LAYER_WORLD | WU_LAYER_BODIES};

static void open_yard(void) {
    LEVEL("' ','  -   /','##~~####'", THING("bug", 24, 32, "'body':{}") "," THING(
                                          "crate", 72, 32, "'solid':{'material':'wood'}"));
}

static void standing_room_is_known_before_the_first_tick(void **state) {
    open_yard();
    assert_true(wu_has_solids(world));
    assert_true(wu_can_stand(world, box_at(24, 32), WU_LAYER_WORLD));
    assert_true(wu_can_stand(world, box_at(40, 16), WU_LAYER_WORLD));
    assert_true(wu_can_stand(world, box_at(100, 24), WU_LAYER_WORLD));
    assert_false(wu_can_stand(world, box_at(24, 31), WU_LAYER_WORLD));
    assert_false(wu_can_stand(world, box_at(72, 32), WU_LAYER_WORLD));
    assert_true(wu_box_is_free(world, box_at(40, 28), WU_LAYER_WORLD));
    assert_true(wu_box_is_free(world, box_at(72, 32), WU_LAYER_BODIES));
    LEVEL("' H'", HERO(0));
    assert_false(wu_has_solids(world));
}

static void overlaps_find_tiles_then_solids_then_bodies(void **state) {
    open_yard();
    wu_hit hits[8];
    wu_box all = {point(0, 0), point(200, 200)};
    assert_int_equal(wu_overlap_box(world, all, everything, hits, 8), 4);
    assert_null(hits[0].material);
    assert_string_equal(hits[1].material, "ice");
    assert_true(wu_same(hits[2].entity, named("crate")));
    assert_true(wu_same(hits[3].entity, named("bug")));
    assert_int_equal(wu_overlap_box(world, all, everything, hits, 2), 2);
    assert_string_equal(hits[1].material, "ice");
    assert_int_equal(
        wu_overlap_box(world, all, (wu_filter){WU_LAYER_BODIES, named("bug")}, hits, 8), 0);
    // The crate's corner is 5 away, and the ramp's slope 11.3.
    assert_int_equal(wu_overlap_circle(world, point(61, 12), wu_whole(5), everything, hits, 8), 0);
    assert_int_equal(wu_overlap_circle(world, point(61, 12), wu_whole(6), everything, hits, 8), 1);
    assert_int_equal(wu_overlap_circle(world, point(96, 16), wu_whole(11), everything, hits, 8), 0);
    assert_int_equal(wu_overlap_circle(world, point(96, 16), wu_whole(12), everything, hits, 8), 1);
}

static void assert_hit(wu_hit hit, double x, double y, double normal_x, double normal_y) {
    assert_near(wu_to_double(hit.position.x), x, 0.001);
    assert_near(wu_to_double(hit.position.y), y, 0.001);
    assert_near(wu_to_double(hit.normal.x), normal_x, 0.001);
    assert_near(wu_to_double(hit.normal.y), normal_y, 0.001);
}

static void casts_give_the_place_the_normal_and_who_was_hit(void **state) {
    open_yard();
    wu_hit hit;
    assert_true(wu_cast_ray(world, point(0, 24), point(190, 0), everything, &hit));
    assert_true(wu_same(hit.entity, named("bug")));
    assert_int_equal(hit.position.x, wu_whole(19));
    assert_near(wu_to_double(hit.share), 0.1, 0.001);
    assert_true(
        wu_cast_ray(world, point(24, 24), point(99, 0), (wu_filter){~0U, named("bug")}, &hit));
    assert_string_equal(hit.material, "wood");
    assert_hit(hit, 64, 24, -1, 0);
    assert_true(wu_cast_ray(world, point(48, 0), point(0, 99), everything, &hit)); // down a seam
    assert_string_equal(hit.material, "ice");
    assert_hit(hit, 48, 32, 0, -1);
    assert_true(wu_cast_ray(world, point(84, 4), point(50, 50), everything, &hit));
    assert_hit(hit, 104, 24, -0.7071, -0.7071);
    assert_false(wu_cast_ray(world, point(40, 30), point(0, -99), everything, &hit));
    assert_true(wu_cast_box(world, box_at(30, 0), point(20, 32), everything, &hit));
    assert_hit(hit, 36, 8, 0, -1);
    assert_true(wu_cast_ray(world, point(8, 40), point(5, 0), everything, &hit));
    assert_hit(hit, 8, 40, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_body_enters_once_and_leaves_once),
        GAME_TEST(a_body_leaves_when_either_is_despawned),
        GAME_TEST(a_teleport_leaves_and_enters_but_crosses_nothing),
        GAME_TEST(a_fast_body_cannot_skip_a_trigger),
        GAME_TEST(a_circle_has_no_corners_and_a_mask_chooses),
        GAME_TEST(the_hash_covers_who_is_inside),
        GAME_TEST(standing_room_is_known_before_the_first_tick),
        GAME_TEST(overlaps_find_tiles_then_solids_then_bodies),
        GAME_TEST(casts_give_the_place_the_normal_and_who_was_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
