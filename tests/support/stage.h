// Real pictures of small 3D scenes, which a test builds straight in a draw list.
#ifndef WU_TESTS_STAGE_H
#define WU_TESTS_STAGE_H

#include "support/screen.h"

#include <math.h>
#include <stdlib.h>

#define AT(x, y, z) wu_point_of((float)(x), (float)(y), (float)(z))
#define GREY ((wu_color){160, 160, 160, 255})
#define WHITE ((wu_color){255, 255, 255, 255})

static wu_draw_list list;
static wu_outlook outlook;
static const wu_material chalk = {.color = {255, 255, 255, 255}};

static inline wu_mesh *mesh_of(const wu_vertex *vertices, int vertex_count, const uint32_t *indices,
                               int index_count) {
    wu_mesh *mesh = WU_NEW(&test_arena, wu_mesh, 1);
    *mesh = (wu_mesh){vertices, indices, vertex_count, index_count, .material = &chalk};
    wu_finish_mesh(mesh);
    return mesh;
}

// Of side 1 around the origin, with each face cut into squares. A round one is a ball.
static inline wu_mesh *cube_mesh(int cuts, bool round) {
    int row = cuts + 1, count = 0, index_count = 0;
    wu_vertex *vertices = WU_NEW(&test_arena, wu_vertex, (size_t)6 * row * row);
    uint32_t *indices = WU_NEW(&test_arena, uint32_t, (size_t)36 * cuts * cuts);
    for (int face = 0; face < 6; face++)
        for (int i = 0; i < row * row; i++, count++) {
            int across = i % row, down = i / row, corners[] = {0, 1, row, row, 1, row + 1};
            float side = face < 3 ? 1 : -1;
            wu_vertex *it = &vertices[count];
            *it = (wu_vertex){.uv = {(float)across / (float)cuts, (float)down / (float)cuts},
                              .color = WHITE};
            it->normal.axis[face % 3] = side;
            it->position.axis[face % 3] = side / 2;
            it->position.axis[(face + 1) % 3] = (it->uv.x - 0.5f) * side;
            it->position.axis[(face + 2) % 3] = it->uv.y - 0.5f;
            if (round) it->normal = wu_unit(it->position);
            if (round) it->position = wu_point_times(it->normal, 0.5f);
            for (int k = 0; across < cuts && down < cuts && k < 6; k++)
                indices[index_count++] = (uint32_t)(count + corners[k]);
        }
    return mesh_of(vertices, count, indices, index_count);
}

// Plain daylight with every effect off, for a test to turn on what it is about.
static inline void look(wu_point from, wu_point at) {
    outlook = wu_plain_outlook();
    outlook.quality = (wu_quality){WU_HIGH_QUALITY, 1};
    wu_aim_eye(&outlook.eye, wu_from_point(from), wu_point_subtract(at, from), 55);
}

static inline void put_out_the_day(void) {
    wu_air *air = &outlook.air;
    air->sun = air->above = air->below = air->zenith = air->horizon = air->nadir = AT(0, 0, 0);
}

static inline void begin_sized(int width, int height) {
    wu_draw_begin(&list, width, height, (wu_color){0, 0, 0, 255});
    wu_begin_space(&list.space, &outlook, (float)width / (float)height, 0);
}

static inline void begin(void) {
    begin_sized(160, 90);
}

static inline wu_point from_eye(wu_point place) {
    return wu_from_eye(&list.space, wu_from_point(place));
}

static inline wu_instance instance_at(wu_point middle, wu_point size, wu_color color) {
    wu_pose pose = {from_eye(middle), WU_UNTURNED, size};
    return (wu_instance){wu_affine_of(&pose), {.tint = color}, -1};
}

static inline void put_mesh(const wu_mesh *mesh, const wu_material *material, wu_point middle,
                            wu_point size, wu_color color) {
    wu_instance instance = instance_at(middle, size, color);
    wu_draw_mesh(&list.space, mesh, material, &instance, WU_ALL_VIEWS);
}

static inline void put_box(wu_point middle, wu_point size, wu_color color) {
    put_mesh(cube_mesh(1, false), NULL, middle, size, color);
}

static inline void put_floor(void) {
    put_box(AT(0, -0.5, 0), AT(200, 1, 200), GREY);
}

static inline void put_lamp(wu_point place, wu_point color, float range) {
    wu_draw_light(&list.space, (wu_point_light){from_eye(place), color, range});
}

static inline wu_image enlarged(int scale) {
    wu_image image = {0};
    wu_draw_finish(&list);
    wu_renderer_enlargement(renderer, &list, scale, &test_arena, &image, &test_problems);
    assert_no_problems();
    return image;
}

static inline wu_image picture(void) {
    return enlarged(1);
}

// The pixel that shows a place in the world.
static inline wu_color seen_at(wu_image image, wu_point place) {
    wu_pair shares;
    assert_true(wu_project_place(&list.space.eye, list.space.aspect, from_eye(place), &shares));
    assert_true(shares.x >= 0 && shares.x < 1 && shares.y >= 0 && shares.y < 1);
    return image.pixels[(int)(shares.y * (float)image.height) * image.width +
                        (int)(shares.x * (float)image.width)];
}

static inline int difference(wu_color a, wu_color b) {
    return (int)wu_max(abs(a.r - b.r), wu_max(abs(a.g - b.g), abs(a.b - b.b)));
}

static inline int close_stage(void **state) {
    wu_draw_list_free(&list);
    return close_renderer(state);
}

#endif
