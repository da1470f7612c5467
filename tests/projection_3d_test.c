#include "support/yard.h"

#include "play/debug/boxes.h"

#include <math.h>

// It looks along -z, and at 5 m the screen of 320 by 180 shows 18 pixels to the metre.
#define EYE PROP("eye", 0, 1, 5, "'viewpoint':{'look_at':[0,1,0],'field_of_view':90}")
#define DOT(x, y, z) PROP("dot", x, y, z, "'shape':{'size':[4,4]}")

// The middle of all quads, and how many they are.
static int middle_of_quads(wu_draw_list *list, wu_pair *middle) {
    wu_pair least = {1e9f, 1e9f}, most = {-1e9f, -1e9f};
    int count = 0;
    for (int i = 0; i < list->quads.count; i++) {
        const wu_quad *quad = &list->quads.items[i];
        if (quad->across_x >= 320 && quad->down_y >= 180) continue;
        least = (wu_pair){fminf(least.x, quad->x), fminf(least.y, quad->y)};
        most = (wu_pair){fmaxf(most.x, quad->x + quad->across_x),
                         fmaxf(most.y, quad->y + quad->down_y)};
        count++;
    }
    *middle = (wu_pair){(least.x + most.x) / 2, (least.y + most.y) / 2};
    wu_draw_list_free(list);
    return count;
}

static int draw(wu_pair *middle) {
    wu_draw_list list = {0};
    play("2");
    wu_world_draw(world, WU_ONE, &list);
    return middle_of_quads(&list, middle);
}

static void what_is_flat_shows_where_its_entity_is_seen(void **state) {
    YARD(EYE "," DOT(2, 2, 0));
    wu_pair middle;
    assert_int_equal(draw(&middle), 1);
    assert_near(middle.x, 196, 0.5);
    assert_near(middle.y, 72, 2);
}

static void it_is_hidden_behind_a_wall_or_the_eye(void **state) {
    YARD(EYE "," DOT(0, 1, 0) "," DOT(0, 1, 9) "," BLOCK_AT("wall", 0, 0, 2, 2, 2,
                                                            0.1) "," PROP("one", 9, 0, 9, PERSON));
    assert_int_equal(draw(&(wu_pair){0}), 0);
}

static void a_bar_rides_over_a_head(void **state) {
    YARD(EYE "," PROP("foe", -2, 0, 0,
                      PERSON ",'children':[{'at':[0,2,0],'components':{'bar':{},"
                             "'widget':{'width':20,'height':4}}}]"));
    wu_pair middle;
    assert_true(draw(&middle));
    assert_near(middle.x, 124, 1);
    assert_near(middle.y, 70, 1);
}

static void a_prompt_is_over_what_it_is_for(void **state) {
    YARD(EYE "," PROP("player", 3, 0, -1, PERSON) "," PROP("chest", 3, 0, 0,
                                                           "'solid':{},'interactable':'Open'"));
    wu_pair middle;
    assert_true(draw(&middle));
    assert_near(middle.x, 214, 2);
    assert_near(middle.y, 80, 5);
}

static void in_view_goes_by_the_eye(void **state) {
#define SHY(name, x, z)                                                                            \
    PLACED(name, x, 0, z, PERSON, "'rules':[{'when':{'is':'in_view'},'run':[{'do':'despawn'}]}]")
    YARD(EYE "," SHY("at_edge", 9, 0) "," SHY("beside", 11, 0) "," SHY("behind", 0, 7));
    play_twice(2);
    assert_false(exists("at_edge"));
    assert_true(exists("beside") && exists("behind"));
}

static void the_debug_view_draws_a_box_where_it_is_seen(void **state) {
    open_scene("{'components':{'environment':{'up':'+y'}},'entities':[{'at':[0,1,5],'components':"
               "{'viewpoint':{'look_at':[0,1,0],'field_of_view':90}}},"
               "{'at':[4,0,0],'components':{'trigger':{'size':[2,2,0.01]}}}]}");
    wu_draw_list list = {0};
    wu_draw_begin(&list, 320, 180, (wu_color){0});
    wu_draw_boxes(world, WU_ONE, (wu_rect){0, 0, 320, 180}, 1, &list);
    wu_draw_finish(&list);
    wu_pair middle;
    assert_true(middle_of_quads(&list, &middle) >= 4);
    assert_near(middle.x, 232, 1.5);
    assert_near(middle.y, 90, 1.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(what_is_flat_shows_where_its_entity_is_seen),
        GAME_TEST(it_is_hidden_behind_a_wall_or_the_eye),
        GAME_TEST(a_bar_rides_over_a_head),
        GAME_TEST(a_prompt_is_over_what_it_is_for),
        GAME_TEST(in_view_goes_by_the_eye),
        GAME_TEST(the_debug_view_draws_a_box_where_it_is_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
