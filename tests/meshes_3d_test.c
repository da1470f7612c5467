// Which pixels a mesh covers, and in what colour. All is lit evenly, so colours show as given.
#include "support/stage.h"

#include "render/textures.h"
#include "world/draw_shapes.h"
#include "world/lens.h"

#include <GL/glcorearb.h>

#define RED ((wu_color){180, 0, 0, 255})
#define BLUE ((wu_color){0, 0, 180, 255})
#define BLACK ((wu_color){0, 0, 0, 255})
#define assert_seen(image, place, color)                                                           \
    assert_in_range(difference(seen_at(image, place), color), 0, 6)

static void begin_evenly_lit(void) {
    look(AT(0, 0, 4), AT(0, 0, 0));
    put_out_the_day();
    outlook.air.above = outlook.air.below = AT(1, 1, 1);
    begin();
}

// Of side 2, facing +z, with a texture `repeats` times across it.
static wu_mesh *square_mesh(float repeats) {
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    wu_vertex *corners = WU_NEW(&test_arena, wu_vertex, 4);
    for (int i = 0; i < 4; i++)
        corners[i] = (wu_vertex){AT(i & 1 ? 1 : -1, i & 2 ? -1 : 1, 0),
                                 AT(0, 0, 1),
                                 {i & 1 ? repeats : 0, i & 2 ? repeats : 0},
                                 WHITE,
                                 {i & 1},
                                 {255}};
    return mesh_of(corners, 4, indices, 6);
}

static wu_image square_of(wu_material material, float repeats, wu_point scale) {
    begin_evenly_lit();
    material.color = WHITE;
    put_mesh(square_mesh(repeats), wu_arena_copy(&test_arena, &material, sizeof material),
             AT(0, 0, 0), scale, WHITE);
    return picture();
}

static void the_colours_of_vertex_material_and_instance_multiply_and_a_flash_covers(void **state) {
    wu_mesh *mesh = square_mesh(1);
    for (int i = 0; i < 4; i++) ((wu_vertex *)mesh->vertices)[i].color.r = 50;
    wu_finish_mesh(mesh);
    const wu_material material = {.color = {255, 100, 255, 255}};
    begin_evenly_lit();
    put_mesh(mesh, &material, AT(-1.5, 0, 0), AT(1, 1, 1), (wu_color){255, 255, 150, 255});
    wu_instance flashing = instance_at(AT(1.5, 0, 0), AT(1, 1, 1), BLUE);
    flashing.finish.flash = RED;
    wu_draw_mesh(&list.space, mesh, &material, &flashing, WU_SEEN);
    wu_image image = picture();
    assert_seen(image, AT(-1.5, 0, 0), ((wu_color){50, 100, 150}));
    assert_true(seen_at(image, AT(1.5, 0, 0)).r > 210 && seen_at(image, AT(1.5, 0, 0)).b < 2);
}

static void a_texture_may_be_crisp_clamped_or_cut_out(void **state) {
    const wu_color texels[] = {RED, BLUE, GREY, {0, 180, 0, 0}};
    const wu_image texture = wu_image_of(2, 2, texels);
    const wu_point whole = AT(1, 1, 1), near_middle = AT(-0.1, 0.5, 0), third = AT(0.25, 0.75, 0);
    wu_image image = square_of((wu_material){.texture = &texture, .crisp = true}, 1, whole);
    assert_seen(image, near_middle, RED);
    assert_seen(image, AT(-0.5, -0.5, 0), GREY);
    assert_in_range(seen_at(image, AT(0.5, -0.5, 0)).g, 170, 190);
    image = square_of((wu_material){.texture = &texture}, 1, whole);
    assert_in_range(seen_at(image, near_middle).b, 50, 100);

    assert_seen(square_of((wu_material){.texture = &texture, .crisp = true}, 2, whole), third, RED);
    image = square_of((wu_material){.texture = &texture, .crisp = true, .clamped = true}, 2, whole);
    assert_seen(image, third, BLUE);
    image = square_of((wu_material){.texture = &texture, .crisp = true, .cutoff = 0.5f}, 1, whole);
    assert_seen(image, AT(0.5, -0.5, 0), BLACK);
    assert_seen(image, near_middle, RED);
}

static void a_texture_too_fine_to_see_shows_its_mean(void **state) {
    const wu_color texels[] = {RED, BLUE, BLUE, RED};
    const wu_image texture = wu_image_of(2, 2, texels);
    wu_image image = square_of((wu_material){.texture = &texture, .crisp = true}, 97, AT(1, 1, 1));
    for (int i = 0; i < 9; i++) assert_seen(image, AT(i / 10.0, 0, 0), ((wu_color){90, 0, 90}));
}

static void only_fronts_show_even_mirrored_unless_both_sides_are_asked_for(void **state) {
    const wu_point middle = AT(0, 0, 0);
    assert_in_range(seen_at(square_of(chalk, 1, AT(-1, 1, 1)), middle).r, 200, 255);
    assert_seen(square_of(chalk, 1, AT(-1, 1, -1)), middle, BLACK);
    assert_seen(square_of(chalk, 1, AT(1, 1, -1)), middle, BLACK);

    // Each is lit by a lamp on the eye's side, so its normal must point that way too.
    const wu_material both = {.color = WHITE, .double_sided = true};
    put_out_the_day();
    begin();
    put_lamp(AT(0, 0, 3), AT(1, 1, 1), 20);
    for (int i = 0; i < 4; i++)
        put_mesh(square_mesh(1), &both, AT(i - 1.5, 0, 0),
                 AT(i & 1 ? 0.4 : -0.4, 1, i & 2 ? 1 : -1), WHITE);
    wu_image image = picture();
    for (int i = 0; i < 4; i++) assert_in_range(seen_at(image, AT(i - 1.5, 0, 0)).r, 200, 255);
}

static void joints_move_the_vertices_of_each_instance(void **state) {
    begin_evenly_lit();
    wu_mesh *mesh = square_mesh(1);
    for (int i = 0; i < 600; i++) *WU_PUSH(&list.space.joints) = WU_UNMOVED;
    list.space.joints.items[599].rows[0][3] = 2;
    for (int i = 0; i < 2; i++) {
        wu_instance instance = instance_at(AT(0, i ? 1 : -1, 0), AT(1, 0.5, 1), RED);
        instance.first_joint = i * 598;
        wu_draw_mesh(&list.space, mesh, NULL, &instance, WU_SEEN);
    }
    wu_image image = picture();
    assert_int_equal(wu_renderer_counts(renderer).mesh_calls, 1);
    assert_seen(image, AT(2.8, 1, 0), RED);
    assert_seen(image, AT(-0.8, 1, 0), RED);
    assert_seen(image, AT(0.8, -1, 0), RED);
    assert_seen(image, AT(1.2, -1, 0), BLACK);
}

static void lines_and_points_are_drawn_without_normals(void **state) {
    static const uint32_t indices[] = {0, 1};
    const wu_vertex ends[] = {{AT(-1, 0.1, 0), .color = WHITE}, {AT(1, 0.1, 0), .color = WHITE}};
    for (wu_primitive primitive = WU_LINES; primitive <= WU_POINTS; primitive++) {
        wu_mesh *mesh = mesh_of(ends, 2, indices, 2);
        mesh->primitive = primitive;
        begin_evenly_lit();
        put_mesh(mesh, NULL, AT(0, 0, 0), AT(1, 1, 1), RED);
        wu_image image = picture();
        int covered = 0;
        for (int i = 0; i < 160 * 90; i++) covered += image.pixels[i].r > 150;
        assert_in_range(covered, primitive == WU_LINES ? 42 : 2, primitive == WU_LINES ? 45 : 2);
    }
}

static void a_hundred_thousand_instances_of_ten_meshes_take_ten_calls_a_pass(void **state) {
    look(AT(0, 24, 0.01), AT(0, 0, 0));
    outlook.quality.shadow_size = 64;
    outlook.air.shadow_distance = 60;
    wu_mesh *meshes[10];
    for (int i = 0; i < 10; i++) meshes[i] = square_mesh((float)i);
    int calls[2];
    for (int round = 0, count = 10; round < 2; round++, count = 100000) {
        begin();
        for (int i = 0; i < count; i++) {
            int row = i / 400;
            put_mesh(meshes[i % 10], NULL, AT(i % 400 / 20.0 - 10, 0, row / 20.0 - 6),
                     AT(0.02, 0.02, 1), RED);
        }
        picture();
        wu_render_counts counts = wu_renderer_counts(renderer);
        assert_int_equal(counts.instances, 2 * count);
        assert_int_equal(counts.mesh_calls, 20);
        calls[round] = counts.calls;
    }
    assert_int_equal(calls[0], calls[1]);
}

static void a_mesh_that_is_long_unused_is_dropped_and_comes_back(void **state) {
    const wu_letterbox window_of_8 = {8, 8, {0, 0, 8, 8}};
    square_of(chalk, 1, AT(1, 1, 1));
    wu_draw_begin(&list, 1, 1, BLACK);
    wu_draw_finish(&list);
    for (int frame = 0; frame <= WU_TEXTURE_IDLE_FRAMES; frame++)
        assert_true(wu_renderer_show(renderer, &list, &window_of_8, &test_problems));
    for (int held = 0; held < 2; held++) {
        assert_in_range(seen_at(square_of(chalk, 1, AT(1, 1, 1)), AT(0, 0, 0)).r, 200, 255);
        assert_int_equal(wu_renderer_counts(renderer).meshes, held);
    }
}

static int soft_pixels(wu_image image, int y) {
    int count = 0;
    for (int x = 0; x < image.width; x++)
        count += abs(image.pixels[y * image.width + x].r - 90) < 80;
    return count;
}

static void an_enlargement_is_sharp_unless_the_scale_is_lowered_and_quads_always_are(void **state) {
    for (int i = 0; i < 4; i++) {
        bool lowered = i & 1;
        begin_evenly_lit();
        list.space.quality.scale = lowered ? 0.25f : 1;
        list.effects.on = i & 2;
        put_mesh(square_mesh(1), NULL, AT(0, 0, 0), AT(1, 1, 1), RED);
        wu_draw_rectangle(&list, &(wu_draw_style){0}, 3, 1, 5, 2, 0, RED);
        wu_image image = enlarged(2);
        assert_true(image.width == 320 && image.height == 180);
        assert_in_range(soft_pixels(image, 90), lowered ? 4 : 0, lowered ? 8 : 0);
        assert_seen(image, AT(0, 0, 0), RED);
        for (int x = 0; x < 20; x++)
            assert_int_equal(image.pixels[5 * 320 + x].r > 1, x >= 6 && x < 16);
        assert_int_equal(soft_pixels(image, 5), 0);
    }
}

// The screen is 2 x 2, in the window's top right quarter.
static void a_window_shows_it_upright_in_its_letterbox_with_masked_quads(void **state) {
    PFNGLREADPIXELSPROC read_pixels;
    void *function = wu_window_gl_function("glReadPixels");
    memcpy(&read_pixels, &function, sizeof function);
    for (int effects = 0; effects < 2; effects++) {
        begin_evenly_lit();
        begin_sized(2, 2);
        list.effects.on = effects;
        put_mesh(square_mesh(1), NULL, AT(0, 9, 0), AT(9, 9, 1), RED);
        *WU_PUSH(&list.masks) = (wu_mask){{0, 1, 1, 1}};
        list.lens.mask = 1;
        wu_cover_screen(&list, &(wu_draw_style){0}, BLUE);
        wu_draw_finish(&list);
        assert_true(
            wu_renderer_show(renderer, &list, &(wu_letterbox){8, 8, {4, 0, 4, 4}}, &test_problems));
        wu_color rows[8][8];
        read_pixels(0, 0, 8, 8, GL_RGBA, GL_UNSIGNED_BYTE, rows);
        for (int y = 0; y < 8; y++)
            for (int x = 0; x < 8; x++) {
                wu_color wanted = x < 4 || y > 3 ? BLACK : y < 2 ? RED : x < 6 ? BLUE : BLACK;
                assert_in_range(difference(rows[7 - y][x], wanted), 0, 6);
            }
    }
}

// Each of a screen's 4 columns is 1.5 pixels of the window wide.
static void quads_keep_one_width_at_a_scale_that_is_not_whole(void **state) {
    PFNGLREADPIXELSPROC read_pixels;
    void *function = wu_window_gl_function("glReadPixels");
    memcpy(&read_pixels, &function, sizeof function);
    for (int column = 0; column < 4; column++) {
        begin_evenly_lit();
        begin_sized(4, 4);
        put_mesh(square_mesh(1), NULL, AT(0, 0, 0), AT(9, 9, 1), RED);
        *WU_PUSH(&list.masks) = (wu_mask){{column, 0, 1, 2}};
        list.lens.mask = 1;
        wu_cover_screen(&list, &(wu_draw_style){0}, BLUE);
        wu_draw_finish(&list);
        assert_true(
            wu_renderer_show(renderer, &list, &(wu_letterbox){8, 8, {0, 0, 6, 6}}, &test_problems));
        wu_color rows[8][8];
        read_pixels(0, 0, 8, 8, GL_RGBA, GL_UNSIGNED_BYTE, rows);
        int blue = 0;
        for (int x = 0; x < 6; x++) blue += rows[7][x].b;
        assert_in_range(blue, BLUE.b * 3 / 2 - 20, BLUE.b * 3 / 2 + 20);
        assert_in_range(difference(rows[2][column], RED), 0, 6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_colours_of_vertex_material_and_instance_multiply_and_a_flash_covers),
        TEST(a_texture_may_be_crisp_clamped_or_cut_out),
        TEST(a_texture_too_fine_to_see_shows_its_mean),
        TEST(only_fronts_show_even_mirrored_unless_both_sides_are_asked_for),
        TEST(joints_move_the_vertices_of_each_instance),
        TEST(lines_and_points_are_drawn_without_normals),
        TEST(a_hundred_thousand_instances_of_ten_meshes_take_ten_calls_a_pass),
        TEST(a_mesh_that_is_long_unused_is_dropped_and_comes_back),
        TEST(an_enlargement_is_sharp_unless_the_scale_is_lowered_and_quads_always_are),
        TEST(a_window_shows_it_upright_in_its_letterbox_with_masked_quads),
        TEST(quads_keep_one_width_at_a_scale_that_is_not_whole),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_stage);
}
