// Finds the floor about the subject that is to be seen, and lowers what stands between that and
// the eye. The subject's place counts only within its cube, so this is as exact far out as near.
#include "blocks/land/drawing/cut.h"

#include "blocks/iso/iso.h"
#include "blocks/land/drawing/look.h"
#include "world/frame.h"

#include <math.h>
#include <string.h>

enum {
    HEAD_ROOM = 2,            // a roof is at least so far above the floor
    BACK_WALLS = 3,           // and walls that hide nothing are left so high, or up to the roof
    EAVES = 2,                // a roof goes this far beyond its room
    CROWN = 3,                // a crown that is cut goes altogether, so far round
    BURIED = 4,               // under so many cubes, the whole land is opened
    CLOSE = WU_CUT_REACH - 4, // what hides from further off is lowered everywhere
};

typedef struct {
    const wu_world *world;
    const wu_cube_kind *kinds;
    wu_cut *cut;
    int floor, height;
    wu_point feet;   // within the square, above the floor
    wu_point toward; // the eye, for each level metre
} survey;

typedef struct {
    int x, z;
} column;

static const column steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

static const wu_cube_kind *kind_at(const survey *survey, column at, int y) {
    wu_cube_place place = {survey->cut->x + at.x, y, survey->cut->z + at.z};
    return &survey->kinds[wu_cube_at(survey->world, place)];
}

static bool blocks_sight(const wu_cube_kind *kind) {
    return kind->opaque || kind->shape == WU_LEAFY_CUBE;
}

static bool is_building(const wu_cube_kind *kind) {
    return kind->solid && kind->shape == WU_WHOLE_CUBE;
}

// How many cubes of roof a column has, and where the lowest is. Leaves make none.
static int roof_over(const survey *survey, column at, int *lowest) {
    int64_t x = survey->cut->x + at.x, z = survey->cut->z + at.z;
    wu_chunk_view chunk;
    int count = 0;
    if (!wu_view_chunk(survey->world, wu_chunk_key_of(x, z), &chunk)) return 0;
    for (int y = survey->floor + HEAD_ROOM; y < chunk.top && count < BURIED; y++) {
        const wu_cube_kind *kind = &survey->kinds[chunk.cells[wu_cube_index(x, y, z)]];
        if (is_building(kind) && !count++) *lowest = y;
    }
    return count;
}

static bool is_wall(const survey *survey, column at) {
    return is_building(kind_at(survey, at, survey->floor + 1));
}

// Under eaves, one side is open to the sky.
static bool is_indoors(const survey *survey, column at) {
    int lowest;
    for (int i = 0; i < WU_COUNT(steps); i++) {
        column beside = {at.x + steps[i].x, at.z + steps[i].z};
        if (!roof_over(survey, beside, &lowest) && !is_wall(survey, beside)) return false;
    }
    return roof_over(survey, at, &lowest);
}

static column column_of(wu_point place) {
    return (column){(int)floorf(place.x), (int)floorf(place.z)};
}

// In level metres: the furthest cube that hides the subject's body; or -1. Those on the floor are
// never cut, so they do not count.
static float furthest_hider(const survey *survey) {
    const float stride = 0.4f, longest = 160;
    static const wu_pair marks[] = {{0, 1.3f}, {-0.2f, 0.7f}, {0.2f, 0.7f}}; // aside, up
    float furthest = -1;
    for (const wu_pair *mark = marks; mark < marks + WU_COUNT(marks); mark++) {
        wu_point from = wu_point_add(survey->feet, wu_point_of(-survey->toward.z * mark->x, mark->y,
                                                               survey->toward.x * mark->x));
        float step = stride / fmaxf(survey->toward.y, 1);
        for (int i = 0; (float)i * stride < longest; i++) {
            wu_point at = wu_point_add(from, wu_point_times(survey->toward, (float)i * step));
            int y = survey->floor + (int)at.y;
            if (y >= survey->height) break;
            if (y > survey->floor && blocks_sight(kind_at(survey, column_of(at), y)))
                furthest = fmaxf(furthest, (float)i * step);
        }
    }
    return furthest;
}

static bool is_in_square(column at) {
    return at.x >= 0 && at.z >= 0 && at.x < WU_CUT_SIDE && at.z < WU_CUT_SIDE;
}

static void lower(const survey *survey, column at, int above_floor) {
    if (!is_in_square(at)) return;
    uint8_t *ceiling = &survey->cut->columns[at.z][at.x];
    *ceiling = (uint8_t)wu_min(*ceiling, survey->floor + above_floor);
}

// Takes off what is over a column and `rim` columns round it, and what is between it and the eye.
static void lay_open(const survey *survey, column at, int level, int rim) {
    for (int z = -rim; z <= rim; z++)
        for (int x = -rim; x <= rim; x++) lower(survey, (column){at.x + x, at.z + z}, level);
    wu_point middle = wu_point_of((float)at.x + 0.5f, 0, (float)at.z + 0.5f);
    for (int i = 2; i <= 2 * CLOSE; i++) {
        wu_point way = wu_point_times(survey->toward, (float)i / 2);
        lower(survey, column_of(wu_point_add(middle, way)), (int)fmaxf(way.y, 1));
    }
}

// Spreads over the floor that a head could reach from the subject's.
static void open_floor(const survey *survey, float radius, bool roofed, int level) {
    column queue[WU_CUT_SIDE * WU_CUT_SIDE] = {{WU_CUT_REACH, WU_CUT_REACH}};
    bool seen[WU_CUT_SIDE][WU_CUT_SIDE] = {0};
    seen[WU_CUT_REACH][WU_CUT_REACH] = true;
    for (int next = 0, count = 1; next < count; next++) {
        lay_open(survey, queue[next], level, roofed ? EAVES : 0);
        for (int i = 0; i < WU_COUNT(steps); i++) {
            column at = {queue[next].x + steps[i].x, queue[next].z + steps[i].z};
            int x = at.x - WU_CUT_REACH, z = at.z - WU_CUT_REACH;
            if ((float)(x * x + z * z) > radius * (radius + 1) || seen[at.z][at.x]) continue;
            seen[at.z][at.x] = true;
            if (!is_wall(survey, at) && (!roofed || is_indoors(survey, at))) queue[count++] = at;
        }
    }
}

// The leaves that are uppermost in a column: from the lowest, to above the highest.
static bool find_crown(const survey *survey, column at, int *from, int *to) {
    int64_t x = survey->cut->x + at.x, z = survey->cut->z + at.z;
    wu_chunk_view chunk;
    if (!wu_view_chunk(survey->world, wu_chunk_key_of(x, z), &chunk)) return false;
    int y = chunk.top;
    while (y > survey->floor + 1 && !chunk.cells[wu_cube_index(x, y - 1, z)]) y--;
    *to = y;
    while (y > survey->floor + 1 &&
           survey->kinds[chunk.cells[wu_cube_index(x, y - 1, z)]].shape == WU_LEAFY_CUBE)
        y--;
    *from = y;
    return *from < *to;
}

// Slivers of a crown would hang in the air, so all of it goes and leaves the trunk.
static void fell_crowns(const survey *survey) {
    column queue[WU_CUT_SIDE * WU_CUT_SIDE];
    uint8_t reach[WU_CUT_SIDE][WU_CUT_SIDE] = {0}; // how many more steps, counted from 1
    int count = 0, from, to;
    for (column at = {0}; at.z < WU_CUT_SIDE; at.z++)
        for (at.x = 0; at.x < WU_CUT_SIDE; at.x++) {
            int ceiling = survey->cut->columns[at.z][at.x];
            if (ceiling == WU_UNCUT || !find_crown(survey, at, &from, &to) || ceiling >= to)
                continue;
            reach[at.z][at.x] = CROWN + 1;
            queue[count++] = at;
        }
    for (int next = 0; next < count; next++) {
        column here = queue[next];
        if (!find_crown(survey, here, &from, &to)) continue;
        lower(survey, here, from - survey->floor);
        for (int i = 0; reach[here.z][here.x] > 1 && i < WU_COUNT(steps); i++) {
            column at = {here.x + steps[i].x, here.z + steps[i].z};
            if (!is_in_square(at) || reach[at.z][at.x]) continue;
            reach[at.z][at.x] = (uint8_t)(reach[here.z][here.x] - 1);
            queue[count++] = at;
        }
    }
}

// That of a jump is where it will land, so that the cut does not bob.
static int floor_under(const survey *survey, int64_t feet) {
    column middle = {WU_CUT_REACH, WU_CUT_REACH};
    int y = (int)wu_clamp(feet, 0, survey->height);
    for (int below = y; below >= y - 1 && below > 0; below--)
        if (kind_at(survey, middle, below - 1)->solid) return below;
    return y > 1 && kind_at(survey, middle, y - 3)->solid ? y - 2 : y;
}

static void plan(survey *survey, const wu_land_look *look) {
    wu_cut *cut = survey->cut;
    column middle = {WU_CUT_REACH, WU_CUT_REACH};
    int lowest = 0, roof = is_indoors(survey, middle) ? roof_over(survey, middle, &lowest) : 0;
    float hider = furthest_hider(survey);
    int level = roof ? (int)wu_min(lowest - survey->floor, BACK_WALLS) : HEAD_ROOM;
    cut->any = roof || hider >= 0;
    if (!cut->any) return;
    open_floor(survey, roof ? look->room_radius : look->cut_radius, roof, level);
    fell_crowns(survey);
    if (roof >= BURIED) cut->everywhere = (uint8_t)(survey->floor + BACK_WALLS);
    else if (hider > CLOSE)
        cut->everywhere =
            (uint8_t)wu_min(survey->floor + (int)fmaxf(CLOSE * survey->toward.y, 1), WU_UNCUT);
}

void wu_plan_cut(const wu_world *world, wu_cut *cut) {
    const wu_land *land = wu_land_of(world);
    const wu_land_look *look = wu_land_look_of(world);
    const wu_transform *subject = wu_get(world, wu_iso_subject(world), &wu_transform_component);
    memset(cut->columns, WU_UNCUT, sizeof cut->columns);
    cut->everywhere = WU_UNCUT;
    cut->any = false;
    if (!land || !land->cubes || !subject) return;
    wu_vec place = subject->position;
    cut->x = wu_floor(place.x) - WU_CUT_REACH;
    cut->z = wu_floor(place.z) - WU_CUT_REACH;
    wu_eye eye = wu_steady_eye(world);
    if (!look->cut || eye.span <= 0) return;
    // The way to the eye is square to its right, even from straight above.
    float slope = -eye.forward.y / fmaxf(eye.up.y, 0.05f);
    survey survey = {world, ((const wu_cubes *)land->cubes->data)->kinds, cut,
                     .height = land->height,
                     .toward = wu_point_of(-eye.right.z, slope, eye.right.x)};
    survey.floor = floor_under(&survey, wu_floor(place.y + WU_ONE / 4));
    survey.feet = wu_to_point(wu_vec_of(place.x - wu_whole(cut->x), 0, place.z - wu_whole(cut->z)));
    plan(&survey, look);
}
