#include "support/play.h"

#include "world/frame.h"

static wu_draw_list list;

static int leave(void **state) {
    wu_draw_list_free(&list);
    list = (wu_draw_list){0};
    return leave_game(state);
}

#define DRAWN_TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, leave)

static void draw_with(const char *size, wu_rect area) {
    put_json("a.pixels.json",
             "{'palette':{'#':'#fff'},'frames':{'a':['####','####','####','####']}}");
    open_scene("{'entities':[{'at':[20,20],'components':{'repeating_sprite':"
               "{'sheet':'a.pixels.json','size':%s}}}]}",
               size);
    wu_world_draw_area(world, area, &list);
}

static void the_last_copies_are_cut_to_fit(void **state) {
    draw_with("[10,6]", (wu_rect){0, 0, 64, 64});
    assert_int_equal(list.quads.count, 6);
    const wu_quad *first = list.quads.items, *last = first + 5;
    assert_true(first->x == 15 && first->y == 14 && first->width == 4 && first->height == 4);
    assert_true(last->x == 23 && last->y == 18 && last->width == 2 && last->down_y == 2);
}

static void only_the_copies_in_view_are_drawn(void **state) {
    draw_with("[1000000,1000000]", (wu_rect){0, -8, 8, 8});
    assert_int_equal(list.quads.count, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAWN_TEST(the_last_copies_are_cut_to_fit),
        DRAWN_TEST(only_the_copies_in_view_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
