// An outline on the cube that a player has chosen, and cracks in it as it is broken.
#include "blocks/land/drawing/meshes.h"

#include "base/hash.h"
#include "blocks/land/drawing/cut.h"
#include "blocks/stock.h"
#include "data/kind.h"

typedef struct {
    wu_vec at;
    bool visible;
    wu_color color;
    float cracks;
} cube_mark;

static const wu_field mark_fields[] = {
    WU_FIELD(cube_mark, at, .unit = "m", .help = "Any place in the cube."),
    WU_FIELD(cube_mark, visible, .initial = "true", .help = "Whether it shows."),
    WU_FIELD(cube_mark, color, .initial = "\"#fff\"", .help = "Of the outline."),
    WU_FIELD(cube_mark, cracks, .range = {0, 1}, .help = "How nearly the cube is broken."),
};
static const wu_component mark_component = {
    {WU_STRUCT("cube_mark", cube_mark, mark_fields),
     .help = "Outlines one cube of the land, and cracks it. Its entity may be anywhere."},
};

enum { SIDE = 16, STAGES = 5 };

// A digit is the stage at which that texel cracks.
// clang-format off
static const char pattern[SIDE][SIDE + 1] = {
    "################",
    "#..4.......5...#",
    "#..44.....55.4.#",
    "#5..3.....4.33.#",
    "#55.33....423..#",
    "#.44.22...22...#",
    "#.....21.11..55#",
    "#......111..44.#",
    "#.33.2211.233..#",
    "#44332..122....#",
    "#......21..4...#",
    "#..55.32...44..#",
    "#...443.3...55.#",
    "#..55.3.44.....#",
    "#.....4..45....#",
    "################",
};
// clang-format on

// At stage 0, the outline. Its picture lasts for the frame.
static const wu_image *picture_of(wu_arena *arena, int stage) {
    wu_color *pixels = WU_NEW(arena, wu_color, SIDE * SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        char texel = pattern[i / SIDE][i % SIDE];
        if (!stage) pixels[i] = (wu_color){255, 255, 255, texel == '#' ? 235 : 22};
        else if (texel >= '1' && texel <= '0' + stage) pixels[i] = (wu_color){16, 12, 20, 225};
    }
    wu_image image = wu_image_of(SIDE, SIDE, pixels);
    return wu_arena_copy(arena, &image, sizeof image);
}

// It is a hair larger than the cube, so that it lies over that.
static void draw_coating(wu_draw_space *space, wu_land_meshes *meshes, const cube_mark *mark,
                         int stage) {
    const float hair = 0.008f;
    const wu_image *picture = picture_of(&meshes->frame_arena, stage);
    wu_swatch swatch = wu_swatch_of(picture, (wu_rect){0, 0, SIDE, SIDE});
    wu_cube_kind kind = {.color = stage ? (wu_color){255, 255, 255, 255} : mark->color,
                         .emission = stage ? 0 : 0.4f};
    wu_coat coat = {&kind, {{&swatch, 1}, {&swatch, 1}, {&swatch, 1}}, WU_CLEAR_FACES};
    uint64_t key = wu_hash_mix(picture->key, wu_hash_bytes(&kind.color, sizeof kind.color));
    wu_cube_place at = wu_cube_place_of(mark->at);
    wu_point corner = wu_from_eye(space, wu_vec_of(wu_whole(at.x), wu_whole(at.y), wu_whole(at.z)));
    wu_affine place =
        wu_cube_box(1 + 2 * hair, wu_point_subtract(corner, wu_point_of(hair, hair, hair)));
    wu_draw_plot(space, (wu_plot){wu_mesh_of_cube(meshes, &coat, key), picture, SIDE, place,
                                  .views = WU_SEEN});
}

static void draw_marks(const wu_world *world, wu_frame *frame) {
    wu_land_meshes *meshes = wu_land_meshes_of(world, frame);
    if (!meshes) return;
    const wu_cutaway *cutaway = wu_cutaway_of(world);
    WU_EACH (it, world, &mark_component) {
        const cube_mark *mark = it.data;
        int stage = (int)wu_min((int)(mark->cracks * STAGES) + 1, STAGES);
        wu_cube_place at = wu_cube_place_of(mark->at);
        if (!mark->visible ||
            (cutaway && wu_ceiling_at(cutaway, at.x, at.z, WU_ONE) <= (float)at.y))
            continue;
        if (mark->cracks > 0) draw_coating(&frame->list->space, meshes, mark, stage);
        draw_coating(&frame->list->space, meshes, mark, 0);
    }
}

void wu_add_cube_mark(wu_registry *registry) {
    static const wu_system system = {"cube_marks", WU_PHASE_CAMERA, .draw = draw_marks};
    wu_add_component(registry, &mark_component);
    wu_add_system(registry, &system);
}
