// Parents, tweens, particles and screen shake.
#include "support/arena.h"

#include "blocks/effects/easing.h"
#include "blocks/view/sprite.h"
#include "world/frame.h"
#include "world/state.h"

#define TWEEN(field, more) "{'do':'tween','field':'" field "'," more "}"

static wu_draw_list list;

static int drawn(void) {
    wu_world_draw(world, WU_ONE, &list);
    return list.quads.count;
}

static void children_follow_mirror_and_go_with_their_parent(void **state) {
    FIELD(
        "'#'",
        ACTOR(
            "hero", 100, 100,
            "'top_down':{},'children':[{'name':'arm','at':[8,-4],'components':{'children':["
            "{'name':'sword','at':[5,0]},{'name':'hat','at':[1,0],'components':{'parent':{'mirrors':false,'outlives':true}}}]}}]",
            ON_PRESS("jump", "{'do':'despawn'}")));
    assert_true(x_of("sword") == 113 && y_of("sword") == 96);
    play("20 left");
    assert_true(x_of("sword") == x_of("hero") - 13 && x_of("hat") == x_of("hero") - 7);
    play("1 jump");
    assert_true(!exists("arm") && !exists("sword") && exists("hat"));
    play("2");
    assert_true(exists("hat"));
}

static void an_entity_is_picked_up_and_put_down(void **state) {
    FIELD(
        "'#'",
        THING("cart", 0, 0, "'drift':{'velocity':[60,0]}") "," ACTOR(
            "box", 20, 5, "",
            BUILD(
                "{'do':'attach','to':'cart','in_place':true},{'do':'wait','seconds':0.5},{'do':'detach'}")));
    play("60");
    assert_true(x_of("box") == 50 && y_of("box") == 5);
}

static void a_circle_of_parents_is_refused(void **state) {
    assert_false(try_scene("{'entities':[{'name':'a','build':[{'do':'attach','to':'b'}]},"
                           "{'name':'b','build':[{'do':'attach','to':'a'}]}]}"));
    assert_problem("game-failed", "its own ancestor");
}

static void children_cannot_hold_their_own_prefab(void **state) {
    put_json("a.prefab.json", "{'components':{'children':['a.prefab.json']}}");
    assert_false(try_scene("{'entities':['a.prefab.json']}"));
}

static void tweens_change_numbers_vectors_pairs_and_colours(void **state) {
    FIELD(
        "'#'",
        ACTOR(
            "a", 10, 10, "'sprite':{}",
            BUILD(TWEEN("transform.position", "'by':[20,-40],'ease':'quad_in'") "," TWEEN(
                "sprite.scale",
                "'to':[3,5]") "," TWEEN("sprite.depth",
                                        "'from':10,'to':20") "," TWEEN("sprite.tint",
                                                                       "'to':'#ff000001','wait':true") ",{'do':'send','event':'done'}")));
    play_twice(30);
    const wu_sprite *sprite = component_of("a", &wu_sprite_component);
    assert_true(x_of("a") == 15 && y_of("a") == 0 && sprite->scale.y == 3 && sprite->depth == 15);
    assert_true(sprite->tint.r == 255 && sprite->tint.a == 128);
    play("29");
    assert_int_equal(events_seen("done") + events_seen("tween_ended"), 0);
    play("1");
    assert_true(events_seen("done") == 1 && events_seen("tween_ended") == 4 && x_of("a") == 30);
}

static void a_tween_loops_goes_back_and_is_replaced(void **state) {
    FIELD(
        "'#'",
        ACTOR(
            "a", 0, 0, "",
            BUILD(TWEEN("transform.position.x", "'to':60,'repeat':'loop'") "," TWEEN(
                "transform.position.y",
                "'to':60,'repeat':'ping_pong','times':2")) ","
                                                           "'rules':[{'when':{'is':'pressed','action':'up'},'run':[" TWEEN(
                                                               "transform.position",
                                                               "'by':[0,60]") "]},"
                                                                              "{'when':{'is':'pressed','action':'down'},'run':[{'do':'stop_tween'}]}]"));
    play("70");
    assert_true(x_of("a") == 10 && y_of("a") == 50);
    play("199; 1 up; 9; 1 down; 20");
    assert_true(x_of("a") == 30 && y_of("a") == 10 && events_seen("tween_ended") == 1);
}

static void a_tweened_solid_carries_what_stands_on_it(void **state) {
    LEVEL("'#'",
          THING("a", 100, 92, "'body':{}") "," ACTOR(
              "lift", 100, 100, "'solid':{'size':[32,8]}",
              BUILD("{'do':'wait','seconds':0.1}," TWEEN("transform.position", "'by':[60,-30]"))));
    play("70");
    assert_true(x_of("a") == 160 && y_of("a") == 62);
}

static void every_curve_leads_from_0_to_1_with_no_jump(void **state) {
    for (int32_t curve = 0; wu_easing_type.choices[curve]; curve++) {
        assert_true(wu_ease(curve, 0) == 0 && wu_ease(curve, 1) == 1);
        for (int i = 0; i < 5000; i++)
            assert_near(wu_ease(curve, i / 5000.0), wu_ease(curve, (i + 1) / 5000.0), 0.025);
    }
}

static void bad_tweens_are_explained(void **state) {
    assert_false(try_scene("{'build':[" TWEEN("sprite.visible", "'to':true") "," TWEEN(
        "sprite.depth", "'seconds':1") "," TWEEN("sprite.depth",
                                                 "'to':1,'repeat':'loop','wait':true") "]}"));
    assert_problem("wrong-type", "cannot be tweened");
    assert_problem("missing-key", "exactly one");
    assert_problem("missing-key", "never ends");
}

static void a_burst_flies_changes_and_ends(void **state) {
    FIELD(
        "'#'",
        ACTOR("a", 100, 100, "'facing':[-1,0]",
              BUILD("{'do':'burst','count':7,'life':1,'variety':0,'degrees':0,'spread':0,"
                    "'gravity':[0,80],'size':4,'end_scale':3,'color':'#f00','end_color':'#00f'}")));
    play("30");
    assert_int_equal(drawn(), 7);
    wu_quad quad = list.quads.items[3];
    assert_true(quad.across_x == 8 && quad.x == 70 - 4 && quad.y == 110 - 4);
    assert_true(quad.color.r == 127 && quad.color.b == 127);
    play("30");
    assert_int_equal(drawn(), 0);
}

static void particles_play_a_clip_over_their_life(void **state) {
    put_json(
        "dot.pixels.json",
        "{'palette':{'x':'#fff'},'frames':{'a':['x'],'b':['xxx']},'clips':{'grow':['a','b']}}");
    FIELD(
        "'#'",
        ACTOR(
            "a", 100, 100, "",
            BUILD(
                "{'do':'burst','count':1,'life':2,'variety':0,'speed':0,'sheet':'dot.pixels.json','clip':'grow'}")));
    play("59");
    assert_true(drawn() == 1 && list.quads.items[0].across_x == 1);
    play("2");
    assert_true(drawn() == 1 && list.quads.items[0].across_x == 3);
}

static void particles_are_the_same_after_a_rewind_and_need_no_more_memory(void **state) {
    FIELD("'#'", THING("a", 100, 100, "'emitter':{'rate':90,'life':1,'variety':0}"));
    play("100");
    wu_snapshot snapshot = {0};
    wu_take_snapshot(world, &snapshot);
    int64_t allocations = wu_world_allocations(world);
    play("200");
    assert_int_equal(wu_world_allocations(world), allocations);
    int count = drawn();
    assert_in_range(count, 88, 90);
    size_t size = sizeof(wu_quad) * (size_t)count;
    const void *before = wu_arena_copy(&test_arena, list.quads.items, size);
    wu_restore_snapshot(world, &snapshot);
    free(snapshot.bytes);
    play("200");
    assert_int_equal(drawn(), count);
    assert_memory_equal(list.quads.items, before, size);
}

static void particles_and_shake_are_outside_the_hash(void **state) {
    FIELD("'#'", ACTOR("a", 100, 100, "", BUILD("")));
    play("5");
    uint64_t hash = wu_game_hash(game);
    FIELD("'#'", ACTOR("a", 100, 100, "", BUILD("{'do':'burst'},{'do':'shake'}")));
    play("5");
    assert_true(drawn() == 12 && wu_game_hash(game) == hash);
}

static void a_shake_goes_on_through_a_hit_stop_and_fades(void **state) {
    FIELD(
        "'#'",
        ACTOR(
            "a", 100, 100, "'shape':{}",
            BUILD(
                "{'do':'shake','strength':8,'seconds':0.5},{'do':'shake','strength':1},{'do':'hit_stop','seconds':1}")));
    for (int tick = 1; tick <= 40; tick++) {
        play("1");
        assert_int_equal(drawn(), 1);
        assert_in_range(wu_abs((int)list.quads.items[0].x - 92), tick < 10 ? 3 : 0,
                        tick > 30 ? 0 : 8);
    }
}

static int free_list(void **state) {
    wu_draw_list_free(&list);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(children_follow_mirror_and_go_with_their_parent),
        GAME_TEST(an_entity_is_picked_up_and_put_down),
        GAME_TEST(a_circle_of_parents_is_refused),
        GAME_TEST(children_cannot_hold_their_own_prefab),
        GAME_TEST(tweens_change_numbers_vectors_pairs_and_colours),
        GAME_TEST(a_tween_loops_goes_back_and_is_replaced),
        GAME_TEST(a_tweened_solid_carries_what_stands_on_it),
        GAME_TEST(every_curve_leads_from_0_to_1_with_no_jump),
        GAME_TEST(bad_tweens_are_explained),
        GAME_TEST(a_burst_flies_changes_and_ends),
        GAME_TEST(particles_play_a_clip_over_their_life),
        GAME_TEST(particles_are_the_same_after_a_rewind_and_need_no_more_memory),
        GAME_TEST(particles_and_shake_are_outside_the_hash),
        GAME_TEST(a_shake_goes_on_through_a_hit_stop_and_fades),
    };
    return cmocka_run_group_tests(tests, NULL, free_list);
}
