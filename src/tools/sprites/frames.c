// The lens is so long that no pixel can tell it from an orthographic one. The renderer always draws
// a sky, so each frame is taken before a black one and a white one, which gives its alpha.
#include "base/maths.h"
#include "tools/sprites/sprites.h"

#include <math.h>
#include <stdlib.h>

enum { FRAMES_AWAY = 250 };
static const float blinding = 100; // light that shows as pure white

static wu_outlook outlook_on(const wu_sprite_layout *layout, float sky) {
    wu_outlook outlook = wu_plain_outlook();
    double tilt = layout->file->tilt, high = layout->height / layout->scale;
    float distance = (float)(FRAMES_AWAY * high);
    wu_point back = wu_point_of(0, (float)wu_sine(tilt), (float)wu_cosine(tilt));
    wu_point up = wu_point_of(0, back.z, -back.y);
    wu_point middle =
        wu_point_times(up, (float)((layout->pivot_y - layout->height / 2.0) / layout->scale));
    middle.x = (float)((layout->width / 2.0 - layout->pivot_x) / layout->scale);
    wu_aim_eye(&outlook.eye, wu_from_point(wu_point_add(middle, wu_point_times(back, distance))),
               wu_point_times(back, -1), 57.29578F / FRAMES_AWAY);
    outlook.eye.nearest = distance * 0.9F;
    outlook.eye.farthest = distance * 1.1F;
    outlook.air.toward_sun = wu_unit(wu_point_of(-0.35F, 0.75F, 0.6F));
    outlook.air.shadow_distance = 0;
    outlook.air.zenith = outlook.air.horizon = outlook.air.nadir = wu_point_of(sky, sky, sky);
    outlook.quality = (wu_quality){WU_HIGH_QUALITY, .scale = 1};
    return outlook;
}

static double seconds_at(const wu_sprite_run *run, int frame) {
    int steps = run->performance.loops ? run->frames : run->frames - 1;
    return steps ? run->performance.seconds * frame / steps : 0;
}

// A turn of 90 faces right, and 180 up.
static double turn_of(const wu_sprites_file *file, int direction) {
    return 90 + 360.0 * direction / file->directions;
}

static void draw(wu_draw_list *list, const wu_sprite_layout *layout, int row, int frame, int detail,
                 float sky) {
    const wu_sprites_file *file = layout->file;
    const wu_sprite_run *run = &layout->runs[row / file->directions];
    wu_outlook outlook = outlook_on(layout, sky);
    wu_draw_begin(list, layout->width * detail, layout->height * detail, (wu_color){0, 0, 0, 255});
    wu_begin_space(&list->space, &outlook, (float)layout->width / (float)layout->height, 0);
    wu_draw_portrait(list, file->character, &run->performance, seconds_at(run, frame),
                     turn_of(file, row % file->directions));
    wu_draw_finish(list);
}

static wu_point place_of_vertex(const wu_draw_space *space, const wu_mesh *mesh,
                                const wu_instance *instance, const wu_vertex *vertex) {
    if (!mesh->skinned || instance->first_joint < 0)
        return wu_moved_by(&instance->place, vertex->position);
    wu_point sum = {0};
    for (int i = 0; i < 4; i++) {
        if (!vertex->weights[i]) continue;
        const wu_affine *joint = &space->joints.items[instance->first_joint + vertex->joints[i]];
        sum = wu_point_add(sum, wu_point_times(wu_moved_by(joint, vertex->position),
                                               (float)vertex->weights[i] / 255));
    }
    return wu_moved_by(&instance->place, sum);
}

// In metres from the feet: x to the right, and y up the screen.
static void extend_by(wu_extent *seen, const wu_draw_space *space, const wu_flocks *flocks) {
    wu_point feet = wu_from_eye(space, (wu_vec){0});
    for (int i = 0; i < flocks->count; i++) {
        const wu_flock *flock = &flocks->items[i];
        for (int copy = flock->first; copy < flock->first + flock->count; copy++)
            for (int j = 0; j < flock->mesh->vertex_count; j++) {
                wu_point at = wu_point_subtract(place_of_vertex(space, flock->mesh,
                                                                &space->instances.items[copy],
                                                                &flock->mesh->vertices[j]),
                                                feet);
                wu_extend(seen, wu_point_of(at.x, wu_dot(at, space->eye.up), 0));
            }
    }
}

// It looks from far enough away to miss nothing.
static wu_extent extent_of_poses(wu_sprite_layout wide) {
    wu_extent seen = WU_NO_EXTENT;
    wu_extend(&seen, wu_point_of(0, 0, 0));
    wide.scale =
        (double)wu_min(wide.width, wide.height) / 16 / wu_to_double(wide.file->character->scale);
    wide.pivot_y = wide.height / 2;
    wu_draw_list list = {0};
    for (int row = 0; row < wide.rows; row++)
        for (int frame = 0; frame < wide.runs[row / wide.file->directions].frames; frame++) {
            draw(&list, &wide, row, frame, 1, 0);
            extend_by(&seen, &list.space, &list.space.opaque);
            extend_by(&seen, &list.space, &list.space.transparent);
        }
    wu_draw_list_free(&list);
    return seen;
}

static void fit(wu_sprite_layout *layout) {
    wu_extent seen = extent_of_poses(*layout);
    double margin = layout->file->outline.a ? 1 : 0;
    double wide = fmax(fmaxf(seen.max.x, -seen.min.x), 0.01),
           high = fmax(seen.max.y - seen.min.y, 0.01);
    // The pivot is on a whole pixel, which may cost one.
    double most = fmin((layout->pivot_x - margin) / wide, (layout->height - 1 - 2 * margin) / high);
    layout->scale = layout->file->scale > 0 ? fmax(layout->file->scale, 0.1) : most;
    layout->is_cropped = layout->scale > most;
    layout->pivot_y =
        layout->height - (int)fmin(ceil(-seen.min.y * layout->scale) + margin, layout->height);
}

wu_sprite_layout wu_lay_out_sprites(const wu_sprites_file *file, wu_arena *arena) {
    const int32_t *size = file->size.items;
    wu_sprite_run *runs = WU_NEW(arena, wu_sprite_run, file->motions.count);
    wu_sprite_layout layout = {file,
                               runs,
                               size[0],
                               size[1],
                               .rows = file->motions.count * file->directions,
                               .pivot_x = size[0] / 2};
    for (int i = 0; i < file->motions.count; i++) {
        wu_find_performance(file->character, ((const wu_name *)file->motions.items)[i], arena,
                            &runs[i].performance);
        runs[i].frames = (int)fmin(fmax(round(runs[i].performance.seconds * file->fps), 1), 2048);
        layout.columns = (int)wu_max(layout.columns, runs[i].frames);
    }
    fit(&layout);
    return layout;
}

// One pixel, from a square of samples. Pixel art takes the colour that is nearest to all the others
// in it, so that no new ones are mixed.
static wu_color develop(const wu_color *dark, const wu_color *light, int stride, int detail,
                        bool smooth) {
    enum { MOST_SAMPLES = 16 };
    wu_color colors[MOST_SAMPLES];
    float cover = 0, sum[3] = {0};
    int count = 0;
    for (int i = 0; i < detail * detail; i++) {
        ptrdiff_t at = (ptrdiff_t)(i / detail) * stride + i % detail;
        float alpha = 1 - (float)abs(light[at].g - dark[at].g) / 255;
        if (alpha < 0.05F) continue;
        cover += alpha;
        colors[count++] = dark[at];
        sum[0] += (float)dark[at].r, sum[1] += (float)dark[at].g, sum[2] += (float)dark[at].b;
    }
    float share = cover / (float)(detail * detail);
    if (share < (smooth ? 0.02F : 0.45F)) return (wu_color){0};
    wu_color mean = {(uint8_t)fminf(sum[0] / cover, 255), (uint8_t)fminf(sum[1] / cover, 255),
                     (uint8_t)fminf(sum[2] / cover, 255), (uint8_t)fminf(share * 255 + 0.5F, 255)};
    if (smooth) return mean;
    int best = 0, least = INT32_MAX;
    for (int i = 0; i < count; i++) {
        int gaps = 0;
        for (int j = 0; j < count; j++)
            gaps += abs(colors[i].r - colors[j].r) + abs(colors[i].g - colors[j].g) +
                    abs(colors[i].b - colors[j].b);
        if (gaps < least) least = gaps, best = i;
    }
    return count ? (wu_color){colors[best].r, colors[best].g, colors[best].b, 255} : mean;
}

static wu_color over(wu_color top, wu_color below, int below_alpha) {
    int rest = below_alpha * (255 - top.a) / 255, alpha = top.a + rest;
    if (!alpha) return (wu_color){0};
    return (wu_color){(uint8_t)((top.r * top.a + below.r * rest) / alpha),
                      (uint8_t)((top.g * top.a + below.g * rest) / alpha),
                      (uint8_t)((top.b * top.a + below.b * rest) / alpha), (uint8_t)alpha};
}

static void add_outline(const wu_sprite_layout *layout, const wu_color *plain, wu_color *pixels,
                        int stride) {
    int width = layout->width, height = layout->height;
    wu_color line = layout->file->outline;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            const wu_color *own = &plain[y * width + x];
            int64_t near = wu_max(wu_max(x ? own[-1].a : 0, x + 1 < width ? own[1].a : 0),
                                  wu_max(y ? own[-width].a : 0, y + 1 < height ? own[width].a : 0));
            pixels[(ptrdiff_t)y * stride + x] = over(*own, line, (int)near * line.a / 255);
        }
}

bool wu_render_sprite(const wu_sprite_layout *layout, int row, int frame,
                      wu_photographer photographer, wu_color *pixels, int stride,
                      wu_problems *problems) {
    int width = layout->width, height = layout->height,
        detail = wu_max(width, height) > 128 ? 2 : 3;
    wu_arena scratch = {0};
    wu_draw_list list = {0};
    wu_image shots[2];
    bool taken = true;
    for (int i = 0; i < 2 && taken; i++) {
        draw(&list, layout, row, frame, detail, i ? blinding : 0);
        taken = photographer.shoot(photographer.context, &list, &scratch, &shots[i], problems);
    }
    wu_color *plain = WU_NEW(&scratch, wu_color, width * height);
    for (int i = 0; taken && i < width * height; i++) {
        ptrdiff_t at = ((ptrdiff_t)(i / width) * shots[0].width + i % width) * detail;
        plain[i] = develop(shots[0].pixels + at, shots[1].pixels + at, shots[0].width, detail,
                           layout->file->smooth);
    }
    add_outline(layout, plain, pixels, stride);
    wu_draw_list_free(&list);
    wu_arena_free(&scratch);
    return taken;
}
