// Health, hit and hurt boxes, knock-back, projectiles and lifetimes.
#include "support/arena.h"

#include "world/frame.h"

#define FLOOR                                                                                      \
    "'                    ','                    ','                    ','####################'"
#define DUMMY(name, x, more) THING(name, x, 48, "'health':10,'hurtbox':{'size':[10,14]}" more)
#define SHOOT(more) "{'do':'shoot','prefab':'shot.prefab.json'" more "}"

static wu_event last_event(wu_name name) {
    int count;
    const wu_event *events = wu_events(world, &count);
    while (count--)
        if (events[count].name == name) return events[count];
    fail_msg("there is no event \"%s\"", name);
    return (wu_event){0};
}

static void put_shot(const char *hitbox, const char *more) {
    put_json("shot.prefab.json",
             "{'name':'shot','components':{'projectile':{},'hitbox':{'size':[2,2]%s}}%s}", hitbox,
             more);
}

static void damage_names_its_type_amount_and_attacker(void **state) {
    FIELD(
        FLOOR,
        THING("a", 0, 0, "'health':{'max':10,'resistances':{'fire':0.75,'ice':-1}}") "," ACTOR(
            "b", 0, 0, "",
            "'rules':["
            "{'when':{'is':'pressed','action':'left'},'run':[{'do':'damage','target':'a','amount':4,'type':'fire'}]},"
            "{'when':{'is':'pressed','action':'right'},'run':[{'do':'damage','target':'a','amount':5,'type':'ice'}]},"
            "{'when':{'is':'pressed','action':'up'},'run':[{'do':'heal','target':'a'}]}]"));
    play("1 left");
    wu_event event = last_event(wu_damaged_event);
    assert_string_equal(event.detail, "fire");
    assert_true(event.amount == WU_ONE && wu_same(event.other, named("b")));
    assert_near(health_of("a"), 9, 0);
    play("1 right; 1; 1 right");
    assert_true(events_seen("damaged") == 1 && events_seen("died") == 1);
    play("1 up");
    assert_int_equal(last_event(wu_healed_event).amount, wu_whole(10));
    play("1 right");
    assert_int_equal(events_seen("died"), 1);
}

static void armour_comes_off_after_resistances_and_leaves_a_quarter(void **state) {
    FIELD(
        FLOOR,
        THING("a", 0, 0, "'health':{'max':100,'armour':3,'resistances':{'fire':0.5,'ice':1}}") "," ACTOR(
            "b", 0, 0, "",
            "'rules':["
            "{'when':{'is':'pressed','action':'left'},'run':[{'do':'damage','target':'a','amount':20,'type':'fire'}]},"
            "{'when':{'is':'pressed','action':'right'},'run':[{'do':'damage','target':'a','amount':2}]},"
            "{'when':{'is':'pressed','action':'up'},'run':[{'do':'set','target':'a','field':'health.armour','to':-5},"
            "{'do':'damage','target':'a','amount':9,'type':'ice'},{'do':'damage','target':'a','amount':1}]}]"));
    play("1 left");
    assert_near(health_of("a"), 93, 0);
    play("1 right");
    assert_near(health_of("a"), 92.5, 0);
    play("1 up");
    assert_near(health_of("a"), 86.5, 0);
}

static void health_follows_its_fields_being_set(void **state) {
    FIELD(
        FLOOR,
        ACTOR(
            "a", 0, 0, "'health':2",
            BUILD(
                "{'do':'set','field':'health.max','to':4}") ","
                                                            "'rules':[{'when':{'is':'pressed','action':'up'},'run':[{'do':'change','field':'health.current','by':-2}]},"
                                                            "{'when':{'is':'health','at_most':0.5,'as_share':true},'run':[{'do':'send','event':'weak'}]}]"));
    play("1");
    assert_true(health_of("a") == 4 && !events_seen("weak"));
    play("1 up; 1");
    assert_true(events_seen("weak") == 1 && !events_seen("died"));
    play("1 up");
    assert_int_equal(events_seen("died"), 1);
}

static void invulnerability_blinks_and_wears_off(void **state) {
    FIELD(
        FLOOR,
        THING("a", 40, 40, "'shape':{},'hurtbox':{'size':[8,8]},'health':{'max':9,'invulnerable_time':0.5}") "," THING(
            "fire", 40, 40, "'hitbox':{'size':[8,8],'repeat':0.01}"));
    wu_draw_list list = {0};
    int hidden = 0;
    for (int tick = 0; tick < 30; tick++) {
        play("1");
        wu_world_draw(world, WU_ONE, &list);
        hidden += !list.quads.count;
    }
    wu_draw_list_free(&list);
    assert_in_range(hidden, 10, 20);
    assert_near(health_of("a"), 8, 0);
    play("1");
    assert_near(health_of("a"), 7, 0);
}

static void a_hitbox_hits_once_per_contact_or_repeats(void **state) {
    FIELD(
        FLOOR,
        THING("hero", 40, 30, "'top_down':{},'health':10,'hurtbox':{}") "," THING(
            "thorn", 40, 30,
            "'hitbox':{'size':[8,8]}") "," DUMMY("cooked", 200,
                                                 "") "," THING("fire", 200, 48,
                                                               "'hitbox':{'size':[8,8],'repeat':0.5}"));
    play_twice(61);
    assert_true(health_of("hero") == 9 && health_of("cooked") == 7);
    play("20 right; 20 left");
    assert_near(health_of("hero"), 8, 0);
}

static void a_hitbox_is_mirrored_and_spares_its_team(void **state) {
    FIELD(
        FLOOR,
        ACTOR(
            "a", 100, 48,
            "'team':'red','health':1,'hurtbox':{'size':[40,14]},'hitbox':{'size':[8,8],'offset':[16,0]}",
            ON_PRESS(
                "up",
                "{'do':'turn'}")) "," DUMMY("friend", 116,
                                            ",'team':'red'") "," DUMMY("right", 116,
                                                                       ",'team':'blue'") "," DUMMY("left",
                                                                                                   84,
                                                                                                   ""));
    play("5");
    assert_true(health_of("right") == 9 && health_of("left") == 10);
    play("5 up");
    assert_true(health_of("left") == 9 && health_of("friend") == 10 && health_of("a") == 1);
}

static void children_deal_and_take_blows_for_their_parent(void **state) {
    FIELD(
        FLOOR,
        THING("knight", 80, 48, "'children':[{'at':[20,0],'components':{'hitbox':{'size':[8,8]}}}]") "," THING(
            "boss", 100, 48,
            "'health':10,'children':[{'components':{'hurtbox':{'size':[8,8],'damage_scale':3}}},"
            "{'components':{'hurtbox':{'size':[8,8]}}}]"));
    play("1");
    assert_near(health_of("boss"), 7, 0);
    assert_true(wu_same(last_event(wu_damaged_event).other, named("knight")));
}

static double thrown(const char *components) {
    LEVEL(FLOOR,
          THING("a", 160, 48, "'health':5,'hurtbox':{},%s") "," THING(
              "b", 166, 48, "'body':{},'hitbox':{'knockback':240,'lift':100,'most_hits':1}"),
          components);
    play("16 right");
    return 160 - x_of("a");
}

static void knockback_overrules_every_controller_and_goes_by_mass(void **state) {
    assert_near(thrown("'platformer':{}"), 32, 1);
    play("30 right");
    assert_int_equal(body_of("a")->velocity.x, wu_whole(110));
    assert_near(thrown("'top_down':{}"), 32, 1);
    assert_near(y_of("a"), 48, 0);
    assert_near(thrown("'walker':{}"), 32, 1);
    assert_near(thrown("'knockback':{'mass':4}"), 8, 0.1);
    play("5");
    assert_int_equal(body_of("a")->velocity.x, 0);
    assert_near(thrown("'knockback':{'mass':0}"), 0, 0);
}

static void the_fastest_shot_hits_the_first_in_line_and_stops_at_walls(void **state) {
    put_shot("", "");
    FIELD(
        "'          #','          #','          #'",
        ACTOR("gun", 16, 48, "'body':{},'team':'red','health':1,'hurtbox':{}", ON_PRESS("up", SHOOT(",'speed':1000000"))) "," DUMMY(
            "far", 120,
            "") "," THING("near", 80, 48,
                          "'health':1,'hurtbox':{'size':[1,14]}") "," DUMMY("friend", 40,
                                                                            ",'team':'red'") "," DUMMY("walled",
                                                                                                       200,
                                                                                                       ""));
    play("1 up; 1");
    assert_true(health_of("near") == 0 && health_of("far") == 10 && !exists("shot"));
    assert_true(wu_same(last_event(wu_died_event).other, named("gun")));
    for (int i = 0; i < 12; i++) play("1 up; 1");
    assert_true(health_of("far") == 0 && events_seen("bumped") == 1 && !exists("shot"));
    assert_true(health_of("walled") == 10 && health_of("friend") == 10 && health_of("gun") == 1);
}

static void a_shot_is_aimed_pierces_and_has_a_last_word(void **state) {
    put_shot(",'most_hits':2", "," ON("expired", "{'do':'send','event':'puff'}"));
    FIELD(
        "'#'",
        ACTOR("gun", 200, 200, "'body':{}", BUILD(SHOOT(",'target':'c'"))) "," THING("a", 170, 170, "'body':{},'health':2,'hurtbox':{}") "," THING(
            "b", 140, 140,
            "'body':{},'health':2,'hurtbox':{}") "," THING("c", 110, 110,
                                                           "'body':{},'health':2,'hurtbox':{}"));
    play("60");
    assert_true(health_of("a") == 1 && health_of("b") == 1 && health_of("c") == 2);
    assert_int_equal(events_seen("puff"), 1);
}

static void a_muzzle_does_not_reach_through_a_wall(void **state) {
    put_shot("", "");
    FIELD("'  #','  #','  #'", ACTOR("gun", 26, 48, "'body':{}",
                                     BUILD(SHOOT(",'offset':[30,0]"))) "," DUMMY("a", 80, ""));
    play("30");
    assert_true(health_of("a") == 10 && !exists("shot"));
}

static void a_guard_of_data_patrols_until_it_sees_and_then_shoots_and_chases(void **state) {
    put_shot("", "");
    put_json("guard.machine.json",
             "{'states':{'patrol':{'tick':[{'do':'patrol','speed':30}],"
             "'transitions':[{'when':{'is':'sight','target':'player','angle':120},'to':'hunt'}]},"
             "'hunt':{'enter':[" SHOOT(
                 ",'target':'player'") "],'tick':[{'do':'chase','target':'player'}]}}}");
    LEVEL(FLOOR,
          THING("player", 220, 48, "'platformer':{},'health':3,'hurtbox':{}") "," THING(
              "guard", 280, 48, "'body':{},'hitbox':{},'machines':{'brain':'guard.machine.json'}"));
    play("65");
    assert_true(health_of("player") == 3 && x_of("guard") > 310);
    play("55");
    assert_near(health_of("player"), 2, 0);
    play("120");
    assert_near(health_of("player"), 1, 0);
}

static void a_lifetime_ends_on_its_tick(void **state) {
    FIELD("'#'", THING("a", 0, 0, "'lifetime':0.5"));
    play("29");
    assert_true(exists("a"));
    play("1");
    assert_true(!exists("a") && events_seen("expired") == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(damage_names_its_type_amount_and_attacker),
        GAME_TEST(armour_comes_off_after_resistances_and_leaves_a_quarter),
        GAME_TEST(health_follows_its_fields_being_set),
        GAME_TEST(invulnerability_blinks_and_wears_off),
        GAME_TEST(a_hitbox_hits_once_per_contact_or_repeats),
        GAME_TEST(a_hitbox_is_mirrored_and_spares_its_team),
        GAME_TEST(children_deal_and_take_blows_for_their_parent),
        GAME_TEST(knockback_overrules_every_controller_and_goes_by_mass),
        GAME_TEST(the_fastest_shot_hits_the_first_in_line_and_stops_at_walls),
        GAME_TEST(a_shot_is_aimed_pierces_and_has_a_last_word),
        GAME_TEST(a_muzzle_does_not_reach_through_a_wall),
        GAME_TEST(a_guard_of_data_patrols_until_it_sees_and_then_shoots_and_chases),
        GAME_TEST(a_lifetime_ends_on_its_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
