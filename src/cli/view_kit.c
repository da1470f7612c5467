// Shows a kit's pieces side by side with their names and boxes, and a 3D scene from above.
#include "cli/turntable.h"

#include "blocks/kits/assembly.h"
#include "blocks/kits/kit.h"
#include "blocks/physics/physics.h"
#include "blocks/space/model.h"
#include "logic/scene.h"
#include "tools/exhibit/exhibit.h"
#include "world/draw_text.h"
#include "world/frame.h"

#include <math.h>

typedef struct {
    const wu_kit_piece *piece;
    const wu_assembly *assembly;
    wu_extent room; // about its pivot
    wu_point at;
} exhibit;

typedef struct {
    exhibit *items;
    int count;
    bool plain; // no boxes or names
    int64_t ticks;
} showroom;

static wu_affine moved_to(wu_point at) {
    return wu_affine_of(&(wu_pose){at, WU_UNTURNED, wu_point_of(1, 1, 1)});
}

static void outline_box(wu_draw_list *list, wu_point at, const wu_piece *box) {
    wu_affine place = moved_to(at);
    wu_extent extent = wu_extent_of_whole_box(box->box);
    bool ramp = wu_is_ramp(box);
    cli_outline(list, &place, &extent, (wu_color){90, 255, 130, ramp ? 60 : 170});
    if (!ramp) return;
    // Its slope is its flat top, sheared.
    int axis = box->ramp_axis;
    float slope =
        (float)((double)(box->sunk[0] - box->sunk[1]) / (double)wu_box_side(&box->box, axis));
    extent.min.y = extent.max.y -= (float)wu_to_double(box->sunk[0]);
    place.rows[1][axis] = slope;
    place.rows[1][3] -= slope * extent.min.axis[axis];
    cli_outline(list, &place, &extent, (wu_color){255, 220, 80, 230});
}

static void draw_name(wu_draw_list *list, const exhibit *shown) {
    const wu_draw_space *space = &list->space;
    wu_point front = wu_point_mix(shown->room.min, shown->room.max, 0.5f);
    front = wu_point_add(shown->at, wu_point_of(front.x, 0, shown->room.max.z));
    wu_pair place;
    if (wu_project_place(&space->eye, space->aspect, wu_from_eye(space, wu_from_point(front)),
                         &place))
        wu_draw_text(list, &(wu_draw_style){.depth = 1},
                     &(wu_text_style){WU_WHITE, {0, 0, 0, 200}, 1, WU_ALIGN_CENTER},
                     roundf(place.x * (float)list->width),
                     roundf(place.y * (float)list->height) + 1, shown->piece->name);
}

static void draw_kit(void *context, wu_draw_list *list) {
    const showroom *show = context;
    wu_frame frame = {list, WU_ONE, .milliseconds = (double)show->ticks * 1000 / WU_TICK_RATE};
    for (const exhibit *it = show->items; it < show->items + show->count; it++) {
        wu_draw_assembly(&frame, it->assembly, (wu_site){wu_from_point(it->at)}, WU_ALL_VIEWS);
        if (show->plain) continue;
        wu_point half = wu_point_times(wu_to_point(it->piece->size), 0.5f);
        wu_affine place = moved_to(it->at);
        if (!it->piece->source->free)
            cli_outline(list, &place, &(wu_extent){{{-half.x, 0, -half.z}}, {{half.x, 0, half.z}}},
                        (wu_color){150, 190, 255, 70});
        for (int i = 0; i < it->assembly->boxes.count; i++)
            outline_box(list, it->at, (const wu_piece *)it->assembly->boxes.items + i);
        draw_name(list, it);
    }
}

static void step_kit(void *context, uint32_t pressed) {
    showroom *show = context;
    show->plain ^= pressed >> WU_JUMP & 1;
    show->ticks++;
}

// What is wrong with the piece has been said as its kit loaded.
static const wu_assembly *alone(cli_call *call, wu_catalogue *catalogue, const wu_asset *kit,
                                int index, wu_name name) {
    wu_problems repeated = {0};
    const wu_asset *scene =
        wu_load_made_up(catalogue, wu_arena_format(&call->arena, "(%d).scene.json", index),
                        json_pack("{sssss[{sssb}]}", "extends", "stock/3d/scene.prefab.json", "kit",
                                  kit->path, "pieces", "piece", name, "free", true),
                        &repeated);
    wu_problems_free(&repeated);
    return scene ? ((const wu_scene *)scene->data)->assembly : NULL;
}

static wu_pair space_for(const exhibit *shown, float aisle) {
    wu_point size = wu_point_subtract(shown->room.max, shown->room.min);
    return (wu_pair){size.x + aisle, size.y + size.z / 2 + aisle / 2};
}

// In rows one above the other, as on shelves, so that none hides the next.
static wu_extent arrange(const showroom *show, float aisle) {
    float area = 0, y = 0;
    for (int i = 0; i < show->count; i++) {
        wu_pair space = space_for(&show->items[i], aisle);
        area += space.x * space.y;
    }
    wu_extent whole = WU_NO_EXTENT;
    for (int first = 0, end = 0; first < show->count; first = end) {
        float x = 0, tallest = 0;
        for (; end < show->count && (end == first || x < 1.5f * sqrtf(area)); end++) {
            exhibit *it = &show->items[end];
            it->at = wu_point_of(x - it->room.min.x, 0, -it->room.max.z);
            x += space_for(it, aisle).x;
            tallest = fmaxf(tallest, space_for(it, aisle).y);
        }
        y -= tallest;
        for (exhibit *it = show->items + first; it < show->items + end; it++) {
            it->at.y = y;
            wu_extend(&whole, wu_point_add(it->at, it->room.min));
            wu_extend(&whole, wu_point_add(it->at, it->room.max));
        }
    }
    return whole;
}

void cli_view_kit(cli_call *call, wu_catalogue *catalogue, const wu_asset *asset) {
    const wu_kit *kit = asset->data;
    const char *only = cli_text(call, "--piece");
    showroom show = {WU_NEW(&call->arena, exhibit, kit->count)};
    wu_guess guess = {.word = only ? only : ""};
    for (int i = 0; i < kit->count; i++) {
        const wu_kit_piece *piece = &kit->pieces[i];
        wu_guess_offer(&guess, piece->name);
        const wu_assembly *assembly = !only || wu_equal(only, piece->name)
                                          ? alone(call, catalogue, asset, i, piece->name)
                                          : NULL;
        if (!assembly) continue;
        wu_extent room = wu_extent_of_whole_box(assembly->bounds);
        wu_point half =
            wu_point_times(wu_to_point(piece->size), only && piece->source->free ? 0 : 0.5f);
        wu_join_extents(&room, &(wu_extent){{{-half.x, 0, -half.z}}, {{half.x, 0, half.z}}});
        show.items[show.count++] = (exhibit){piece, assembly, room};
    }
    if (only && !show.count)
        wu_error(&call->problems, (wu_place){.path = call->operand}, "unknown-piece",
                 "has no piece \"%s\"; %s", only, wu_guess_advice(&guess, "it has none at all"));
    else
        cli_turntable(call,
                      &(cli_exhibit){&show, arrange(&show, 0.7f * wu_to_point(kit->source.grid).x),
                                     only ? 25 : 20, draw_kit, step_kit, .head_on = !only});
}

static void draw_scene(void *context, const wu_eye *eye, wu_rect size, wu_draw_list *list) {
    wu_world_draw_through(context, eye, size, list);
}

void cli_view_space(cli_call *call, wu_world *world) {
    cli_turntable(call, &(cli_exhibit){world, wu_extent_of_world(world),
                                       wu_physics_now(world)->space.fixture_count ? 45 : 25,
                                       .draw_whole = draw_scene});
}
