// Lights the G-buffer tile by tile, each with only the lamps that reach into it.
//
// A tile's lamps are uniforms of a shader that has room for just about that many. So each pixel is
// read and written once however many lamps there are, which light volumes cannot offer, and no
// pixel fetches a list, which is what makes clustered shading slow on a software renderer.
#include "render/space/inside.h"

#include "platform/window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// llvmpipe's own tiles have this side. A large screen gets a multiple, to keep the calls few.
enum { TILE_SIDE = 64, MOST_TILE_ROWS = 9, MOST_MIRRORS = 500 };
enum { LAMP_STEP = 4 }; // a shader has room for a multiple of this

static const wu_recipe deferred = {"space.cover.glsl",
                                   {"space.relay.glsl", "space.light.glsl", "space.deferred.glsl"}};

typedef struct {
    wu_rect area;
    int first, count; // of its lamps
    bool reflects;    // something in it may
} tile;

typedef struct {
    WU_ARRAY(tile) tiles;
    WU_ARRAY(wu_shader_lamp) lamps; // all of the frame's, and then those of each part of the screen
    WU_ARRAY(wu_rect) mirrors;      // where on the screen things that reflect are
} tiling;

static wu_shader_lamp lamp_of(const wu_point_light *light) {
    return (wu_shader_lamp){light->at, 1 / (light->range * light->range), light->color,
                            light->range};
}

static int room_for(int lamps) {
    return (int)wu_min((lamps + LAMP_STEP - 1) / LAMP_STEP * LAMP_STEP, WU_MOST_UNIFORM_LAMPS);
}

static uint32_t bits_of(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

// Four floats: its place, and 1 / range^2. The last byte of each of the first three is a channel of
// its colour, and the last half of the fourth is the first half of a float that multiplies those.
// The halves are rounded up, so that a channel fits its byte and no lamp outreaches its tiles.
static void packed_lamp(const wu_shader_lamp *lamp, uint32_t words[4]) {
    float peak = fmaxf(fmaxf(fmaxf(lamp->color.x, lamp->color.y), lamp->color.z), 1e-6f), unit;
    uint32_t unit_bits = (bits_of(peak / 255) + 0xffff) & 0xffff0000;
    memcpy(&unit, &unit_bits, sizeof unit);
    for (int i = 0; i < 3; i++)
        words[i] = (bits_of(lamp->at.axis[i]) & ~0xffu) |
                   (uint32_t)lroundf(fmaxf(lamp->color.axis[i], 0) / unit);
    words[3] = ((bits_of(fminf(lamp->narrowness, 1e12f)) + 0xffff) & 0xffff0000) | unit_bits >> 16;
}

static void send_lamps(const wu_stage *stage, const wu_space_program *program,
                       const wu_shader_lamp *lamps, int count) {
    uint32_t all[WU_MOST_UNIFORM_LAMPS][4] = {0};
    int room = program->variant.lamps;
    for (int i = 0; i < count && i < room; i++) packed_lamp(&lamps[i], all[i]);
    if (room) stage->gl->Uniform4uiv(program->lamps, room, (const GLuint *)all);
}

void wu_send_lamps_near(wu_stage *stage, const wu_space_program *program, wu_point middle,
                        float radius) {
    wu_shader_lamp best[WU_MOST_UNIFORM_LAMPS + 1];
    float worths[WU_MOST_UNIFORM_LAMPS + 1];
    int count = 0;
    for (int i = 0; i < stage->space->lights.count; i++) {
        const wu_point_light *light = &stage->space->lights.items[i];
        float apart = wu_point_length(wu_point_subtract(light->at, middle));
        float left = 1 - apart / (light->range + radius);
        if (left <= 0) continue;
        float worth = left * left * wu_point_length(light->color);
        int at = count;
        for (; at > 0 && worths[at - 1] < worth; at--) {
            best[at] = best[at - 1];
            worths[at] = worths[at - 1];
        }
        best[at] = lamp_of(light);
        worths[at] = worth;
        count += count < program->variant.lamps;
    }
    send_lamps(stage, program, best, count);
}

int wu_shadow_features(const wu_stage *stage) {
    return (stage->space->sun_view.on ? WU_WITH_SHADOWED : 0) |
           (stage->space->next_sun_view.on ? WU_WITH_DRIFTS : 0);
}

int wu_light_features(wu_stage *stage, bool reflects) {
    const wu_quality *quality = &stage->space->quality;
    int features =
        reflects && quality->reflections ? WU_WITH_REFLECTS | wu_bind_cubemaps(stage) : 0;
    if (!stage->space->sun_view.on) return features;
    return features | wu_shadow_features(stage) |
           (quality->preset == WU_LOW_QUALITY ? 0 : WU_WITH_SOFT_SHADOWS);
}

static wu_point ray_at(const wu_stage *stage, int x, int y) {
    return wu_point_add(stage->ray_corner, wu_point_add(wu_point_times(stage->ray_across, (float)x),
                                                        wu_point_times(stage->ray_down, (float)y)));
}

// The corners are on the plane of an orthographic eye.
static bool touches_prism(const wu_eye *eye, wu_point top_left, wu_point bottom_right,
                          const wu_shader_lamp *lamp) {
    wu_point before = wu_point_subtract(top_left, lamp->at),
             after = wu_point_subtract(lamp->at, bottom_right);
    float x = fmaxf(fmaxf(wu_dot(before, eye->right), wu_dot(after, eye->right)), 0);
    float y = fmaxf(-fminf(wu_dot(before, eye->up), wu_dot(after, eye->up)), 0);
    return x * x + y * y < lamp->range * lamp->range;
}

// Keeps those of a wider tile's lamps that touch both the pyramid from the eye through the area,
// and the cone around that. Either alone lets through many that the other does not.
static tile narrowed(const wu_stage *stage, tiling *all, tile wider, wu_rect area) {
    const wu_eye *eye = &stage->space->eye;
    int right = area.x + area.width, bottom = area.y + area.height;
    wu_point corners[] = {ray_at(stage, area.x, area.y), ray_at(stage, right, area.y),
                          ray_at(stage, right, bottom), ray_at(stage, area.x, bottom)};
    wu_point axis = wu_unit(wu_point_add(corners[0], corners[2])), inward[4];
    float cosine = 1;
    for (int i = 0; i < 4; i++) {
        inward[i] = wu_unit(wu_cross(corners[i], corners[(i + 1) % 4]));
        cosine = fminf(cosine, wu_dot(axis, wu_unit(corners[i])));
    }
    float sine = sqrtf(fmaxf(1 - cosine * cosine, 0));
    bool surveyed = stage->survey.patches.count > 0;
    tile result = {area, all->lamps.count, 0};
    for (int i = 0; i < wider.count; i++) {
        wu_shader_lamp lamp = all->lamps.items[wider.first + i];
        float aside = wu_point_length(wu_cross(lamp.at, axis));
        bool touches = aside * cosine - wu_dot(lamp.at, axis) * sine < lamp.range;
        for (int side = 0; touches && side < 4; side++)
            touches = wu_dot(inward[side], lamp.at) > -lamp.range;
        if (eye->span > 0) touches = touches_prism(eye, corners[0], corners[2], &lamp);
        if (touches && surveyed) touches = wu_lights_surfaces_in(stage, area, &lamp);
        if (touches) *WU_PUSH(&all->lamps) = lamp;
        result.count += touches;
    }
    if (surveyed) result.reflects = all->mirrors.count && wu_reflects_in(stage, area);
    for (int i = 0; !surveyed && i < all->mirrors.count && !result.reflects; i++) {
        wu_rect it = all->mirrors.items[i];
        result.reflects =
            it.x < right && it.x + it.width > area.x && it.y < bottom && it.y + it.height > area.y;
    }
    return result;
}

// A crowded tile is cut in four, once.
static void cut(const wu_stage *stage, tiling *all, tile whole, int side, bool may_cut_again) {
    int right = whole.area.x + whole.area.width, bottom = whole.area.y + whole.area.height;
    for (int y = whole.area.y; y < bottom; y += side)
        for (int x = whole.area.x; x < right; x += side) {
            wu_rect area = {x, y, (int)wu_min(side, right - x), (int)wu_min(side, bottom - y)};
            tile part = narrowed(stage, all, whole, area);
            if (may_cut_again && part.count > WU_MOST_UNIFORM_LAMPS)
                cut(stage, all, part, side / 2, false);
            else *WU_PUSH(&all->tiles) = part;
        }
}

// By their programs.
static int compare_tiles(const void *one, const void *other) {
    const tile *a = one, *b = other;
    return a->reflects != b->reflects ? a->reflects - b->reflects : a->count - b->count;
}

// The whole screen, if it is partly behind the eye.
static wu_rect area_of(const wu_stage *stage, const wu_extent *extent) {
    wu_pair least = {1, 1}, most = {0, 0}, at;
    for (int i = 0; i < 8; i++) {
        wu_point corner;
        for (int axis = 0; axis < 3; axis++)
            corner.axis[axis] = (i >> axis & 1 ? extent->max : extent->min).axis[axis];
        if (!wu_project_place(&stage->space->eye, stage->space->aspect, corner, &at))
            return (wu_rect){0, 0, stage->width, stage->height};
        least = (wu_pair){fminf(least.x, fmaxf(at.x, 0)), fminf(least.y, fmaxf(at.y, 0))};
        most = (wu_pair){fmaxf(most.x, fminf(at.x, 1)), fmaxf(most.y, fminf(at.y, 1))};
    }
    int x = (int)(least.x * (float)stage->width), y = (int)(least.y * (float)stage->height);
    return (wu_rect){x, y, (int)(most.x * (float)stage->width) - x + 1,
                     (int)(most.y * (float)stage->height) - y + 1};
}

// Reflection is dear, and mostly of a few small things. A skin or a material's own shader may move
// a mesh anywhere, and the shader may also make it reflect.
static void find_mirrors(const wu_stage *stage, tiling *all) {
    const wu_draw_space *space = stage->space;
    for (int f = 0; space->quality.reflections && f < space->opaque.count; f++) {
        const wu_flock *flock = &space->opaque.items[f];
        bool reflects = flock->material->reflection > 0, shaded = flock->material->shader.type;
        if (!reflects && !shaded) continue;
        if ((reflects && shaded) || wu_features_of(stage, flock) & WU_WITH_SKINNED ||
            all->mirrors.count + flock->count > MOST_MIRRORS) {
            all->mirrors.count = 0;
            *WU_PUSH(&all->mirrors) = (wu_rect){0, 0, stage->width, stage->height};
            return;
        }
        for (int i = flock->first; i < flock->first + flock->count; i++) {
            wu_extent extent = wu_extent_by(&space->instances.items[i].place, &flock->mesh->extent);
            *WU_PUSH(&all->mirrors) = area_of(stage, &extent);
        }
    }
}

static tiling tiling_of(wu_stage *stage) {
    tiling all = {0};
    find_mirrors(stage, &all);
    tile screen = {{0, 0, stage->width, stage->height}, 0, stage->space->lights.count};
    for (int i = 0; i < screen.count; i++)
        *WU_PUSH(&all.lamps) = lamp_of(&stage->space->lights.items[i]);
    int side = TILE_SIDE * ((stage->height - 1) / (TILE_SIDE * MOST_TILE_ROWS) + 1);
    bool is_plain = screen.count <= room_for(1) && !all.mirrors.count;
    stage->survey.patches.count = 0;
    if (stage->software && !is_plain) wu_survey_surfaces(stage);
    if (is_plain) *WU_PUSH(&all.tiles) = screen;
    else cut(stage, &all, screen, side, true);
    qsort(all.tiles.items, all.tiles.count, sizeof(tile), compare_tiles);
    return all;
}

// The dearest come first, since they can do the work of the rest.
static tiling rehearsed_tiling(void) {
    tiling all = {0};
    for (int i = 0; i <= WU_MOST_UNIFORM_LAMPS; i++) *WU_PUSH(&all.lamps) = (wu_shader_lamp){0};
    *WU_PUSH(&all.mirrors) = (wu_rect){0, 0, 1, 1};
    static const int counts[] = {WU_MOST_UNIFORM_LAMPS + 1, WU_MOST_UNIFORM_LAMPS, 8, 12, 4, 0};
    for (int i = 0; i < 2 * WU_COUNT(counts); i++)
        *WU_PUSH(&all.tiles) =
            (tile){{0, 0, 1, 1}, 0, counts[i % WU_COUNT(counts)], i < WU_COUNT(counts)};
    return all;
}

// Rather than hold up play to build the one that fits, it takes a roomier one if there is any.
static wu_permutation variant_for(const wu_stage *stage, const tile *it, int dull, int shiny) {
    int more = it->count > WU_MOST_UNIFORM_LAMPS ? WU_WITH_MORE_LAMPS : 0;
    wu_permutation fitting = {&deferred, (it->reflects ? shiny : dull) | more, room_for(it->count)};
    if (!stage->rehearsed ||
        (stage->rehearsal_ends > 0 && wu_clock_seconds() < stage->rehearsal_ends))
        return fitting;
    for (int room = fitting.lamps; room <= WU_MOST_UNIFORM_LAMPS; room += LAMP_STEP)
        for (int reflects = it->reflects; reflects < 2; reflects++) {
            wu_permutation roomier = {&deferred, (reflects ? shiny : dull) | more, room};
            if (wu_has_variant(stage, roomier)) return roomier;
        }
    return fitting;
}

static bool light_tile(wu_stage *stage, const tiling *all, const tile *it, wu_permutation variant) {
    const wu_space_program *program = wu_use_variant(stage, variant);
    if (!program) return false;
    send_lamps(stage, program, it->count ? all->lamps.items + it->first : NULL, it->count);
    if (variant.features & WU_WITH_MORE_LAMPS)
        stage->gl->Uniform2i(program->more_range, it->first + WU_MOST_UNIFORM_LAMPS,
                             it->first + it->count);
    stage->gl->Scissor(it->area.x, it->area.y, it->area.width, it->area.height);
    wu_cover_viewport(stage);
    return true;
}

bool wu_light_surfaces(wu_stage *stage, bool occluded) {
    tiling all = stage->rehearsal_ends > 0 ? rehearsed_tiling() : tiling_of(stage);
    int features = stage->relaying | WU_WITH_CEL | (occluded ? WU_WITH_OCCLUDES : 0);
    int dull = features | wu_light_features(stage, false), most_lamps = 0;
    int shiny = features | wu_light_features(stage, all.mirrors.count > 0 || stage->rehearsed);
    for (int i = 0; i < all.tiles.count; i++)
        most_lamps = (int)wu_max(most_lamps, all.tiles.items[i].count);
    if (most_lamps > WU_MOST_UNIFORM_LAMPS)
        wu_send_table(stage, WU_SPACE_MORE_LAMPS, &stage->more_lamps, all.lamps.items,
                      all.lamps.count, 2);
    wu_draw_into(stage, wu_smooths_early(stage->space) ? &stage->finished : &stage->lit, GL_RGBA8,
                 stage->width, stage->height);
    stage->gl->Enable(GL_SCISSOR_TEST);
    bool lit = true;
    for (int i = 0; lit && i < all.tiles.count; i++)
        lit = light_tile(stage, &all, &all.tiles.items[i],
                         variant_for(stage, &all.tiles.items[i], dull, shiny));
    stage->gl->Disable(GL_SCISSOR_TEST);
    free(all.tiles.items);
    free(all.lamps.items);
    free(all.mirrors.items);
    return lit;
}
