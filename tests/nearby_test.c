#include "support/dice.h"
#include "support/script.h"
#include "support/yard.h"

#include "collide/lattice.h"

#define ON_TEAM(team, name, x, z, health)                                                          \
    PROP(name, x, 0, z,                                                                            \
         "'team':'" team "','hurtbox':{'size':[1,1]},'health':{'max':10,'current':" #health "}")
#define FOE(name, x, z, health) ON_TEAM("foes", name, x, z, health)
#define CAST                                                                                       \
    ON_TEAM("heroes", "hero", 0, 0, 10)                                                            \
    "," FOE("a", 4, 0, 10) "," FOE("b", -4, 0, 7) "," FOE("c", 0, 2, 9) "," FOE("d", 8, 0.8, 2)

static const char *names(const char *list) {
    const char *quoted =
        lua(wu_arena_format(&test_arena,
                            "local hero, s = world.find('hero'), ''; "
                            "for _, e in ipairs(%s) do s = s .. e.name end; return s",
                            list));
    return wu_arena_text(&test_arena, quoted + 1, strlen(quoted) - 2);
}

static wu_patch any_patch(uint64_t *dice, wu_fixed spread) {
    wu_fixed x = roll(dice, -spread, spread), y = roll(dice, -spread, spread) / 4;
    wu_fixed side = WU_ONE << roll(dice, 0, 6);
    return (wu_patch){{x, y}, {x + roll(dice, 0, side), y + roll(dice, 0, side)}};
}

static void a_lattice_finds_just_what_a_scan_does(void **state) {
    enum { COUNT = 1500 };
    static const char tags[9];
    wu_lattice_item *items = WU_NEW(&test_arena, wu_lattice_item, COUNT);
    void *memory = wu_arena_alloc(&test_arena, wu_lattice_size(COUNT));
    uint64_t dice = 1;
    for (int round = 0; round < 9; round++) {
        wu_fixed spread = WU_ONE << (3 + round % 3 * 3);
        for (int i = 0; i < COUNT; i++)
            items[i] = (wu_lattice_item){any_patch(&dice, spread), tags + roll(&dice, 0, round)};
        items[0].patch = (wu_patch){{-WU_FARTHEST, 0}, {WU_ONE - WU_FARTHEST, 0}};
        wu_lattice lattice;
        wu_build_lattice(&lattice, items, COUNT, memory);
        for (int query = 0; query < 100; query++) {
            wu_patch region = any_patch(&dice, spread);
            int32_t found[COUNT], times[COUNT] = {0};
            for (int tier = 0; tier < lattice.tier_count; tier++)
                for (int left =
                         wu_gather_tier(&lattice, &lattice.tiers[tier], &region, NULL, found);
                     left--;)
                    times[found[left]]++;
            for (int i = 0; i < COUNT; i++) {
                const wu_patch *own = &items[i].patch;
                assert_int_equal(times[i],
                                 own->min[0] <= region.max[0] && region.min[0] <= own->max[0] &&
                                     own->min[1] <= region.max[1] && region.min[1] <= own->max[1]);
            }
        }
    }
}

static void searches_have_an_order_and_heed_sides(void **state) {
    YARD(CAST);
    assert_string_equal(names("world.nearby(hero, {who = hero})"), "cabd");
    assert_string_equal(names("world.nearby(hero, 1.6)"), "heroc");
    assert_string_equal(names("world.nearby(hero, {team = 'foes', most = 2}, {world.find('c')})"),
                        "ab");
    assert_string_equal(names("world.nearby(hero, {who = world.find('b'), side = 'allies', "
                              "order = 'most_hurt', hurt = true})"),
                        "dc");
    assert_string_equal(names("world.nearby({9, 0, 0}, {by = {-11, 0, 0}, radius = 0.4})"),
                        "dahero");
    assert_lua("world.nearest({20, 0, 0}, 11)", "nil");
    assert_lua("world.nearest({20, 0, 0}, 12).name", "\"d\"");
    assert_refused("world.nearby({0, 0}, {raduis = 1})", "radius");
    assert_refused("world.nearby({0, 0}, 1, {3})", "list of entities");
}

static void newcomers_are_found_at_once_and_the_dead_and_gone_are_not(void **state) {
    put_json("new.prefab.json", "{'name':'n','components':{'hurtbox':{'size':[1,1]},'health':1,"
                                "'children':[{'components':{'hurtbox':{'size':[1,1]}}}]}}");
    YARD(CAST);
    lua("gone = world.find('a'); gone:despawn(); world.find('b'):damage(99); "
        "world.spawn('new.prefab.json', {0, 0, -3})");
    for (int i = 0; i < 2; i++, play("1"))
        assert_string_equal(names("world.nearby(hero, {who = hero}, {gone})"), "cnd");
}

static void one_that_a_rule_has_spawned_is_found_once(void **state) {
    put_json("new.prefab.json", "{'name':'n','components':{'hurtbox':{'size':[1,1]}}}");
    YARD(FOE("a", 4, 0, 10) "," PLACED(
        "hero", 0, 0, 0, "", ON_PRESS("jump", "{'do':'spawn','prefab':'new.prefab.json'}")));
    play("1 jump");
    assert_string_equal(names("world.nearby(hero)"), "na");
    play("1");
    assert_string_equal(names("world.nearby(hero)"), "na");
}

static void data_picks_visits_and_damages(void **state) {
    YARD(CAST "," PLACED(
        "healer", 0, 0, 0, "'team':'foes','orientation':90",
        ON_PRESS(
            "jump",
            "{'do':'pick_nearby','side':'allies','order':'most_hurt','remember_as':'patient'},"
            "{'do':'heal','target':'$patient','amount':3},"
            "{'do':'for_each_nearby','side':'allies','radius':4,'except':'c','run':[{'do':'heal','target':'other','amount':1}]},"
            "{'do':'if','test':{'is':'nearby','at_least':2},'then':[{'do':'despawn','target':'a'}]},"
            "{'do':'if','test':{'is':'nearby'},'then':[{'do':'damage_area','amount':2},"
            "{'do':'damage_area','team':'foes','length':9,'radius':0.6,'amount':4,'falloff':1}]}")));
    play("1 jump");
    assert_near(health_of("hero"), 8, 0);
    assert_near(health_of("a"), 6, 0);
    assert_near(health_of("b"), 8, 0);
    assert_near(health_of("c"), 9, 0);
    assert_near(health_of("d"), 3, 0.001);
}

static void a_homing_shot_turns_round_and_pierces_one_foe_after_another(void **state) {
    put_json("dart.prefab.json",
             "{'components':{'homing':540,'hitbox':{'size':[0.2,0.2],'most_hits':2}}}");
    YARD(FOE("a", 0, -3, 10) "," FOE("b", 5, -4, 10) "," FOE("c", -9, 9, 10) "," PLACED(
        "hero", 0, 0, 0, PERSON ",'team':'heroes'",
        BUILD("{'do':'shoot','prefab':'dart.prefab.json'}")));
    play_twice(120);
    assert_near(health_of("a"), 9, 0);
    assert_near(health_of("b"), 9, 0);
    assert_near(health_of("c"), 10, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_lattice_finds_just_what_a_scan_does),
        GAME_TEST(searches_have_an_order_and_heed_sides),
        GAME_TEST(newcomers_are_found_at_once_and_the_dead_and_gone_are_not),
        GAME_TEST(one_that_a_rule_has_spawned_is_found_once),
        GAME_TEST(data_picks_visits_and_damages),
        GAME_TEST(a_homing_shot_turns_round_and_pierces_one_foe_after_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
