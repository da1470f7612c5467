#include "blocks/land/drawing/faces.h"

#include "base/hash.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDES = 6, GLOW_BLOCK = 4 };

typedef struct {
    int x, y, z;
} spot;

// Of each face, as it is seen from outside.
static const struct {
    spot out, right, down;
} ways[SIDES] = {
    {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},   {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
};
// To the right and down: a face's corners, counter-clockwise; and its edges, as `beside` has them.
static const int corners[4][2] = {{-1, 1}, {1, 1}, {1, -1}, {-1, -1}};
static const int edges[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

typedef struct {
    spot at;
    wu_plot_facing facing;
    wu_plot_layer layer;
    float low, high; // what there is of its cube's height
    float shades[4];
    wu_plot_vertex vertex; // what its corners share
} face;

typedef struct {
    wu_face_pile *pile;
    const wu_coat *coats;
    const wu_parcel *parcel;
} work;

static spot moved(spot at, spot way, int times) {
    return (spot){at.x + way.x * times, at.y + way.y * times, at.z + way.z * times};
}

static spot along_face(spot at, wu_plot_facing facing, const int way[2]) {
    return moved(moved(at, ways[facing].right, way[0]), ways[facing].down, way[1]);
}

static const wu_coat *coat_at(const work *work, spot at) {
    return &work->coats[work->parcel->cells[at.y + 1][at.z + 1][at.x + 1]];
}

// How much of its height the cut leaves.
static float left_of(const work *work, spot at) {
    float left = work->parcel->ceilings[at.z + 1][at.x + 1] - (float)at.y;
    return left > 1 ? 1 : left < 0 ? 0 : left;
}

static uint64_t chance_at(const work *work, spot at) {
    const int32_t *corner = work->parcel->corner;
    uint64_t x = (uint64_t)(corner[0] + at.x + WU_PLOT_PERIOD) % WU_PLOT_PERIOD,
             z = (uint64_t)(corner[2] + at.z + WU_PLOT_PERIOD) % WU_PLOT_PERIOD;
    return wu_hash_mix(0, x | z << 8 | (uint64_t)(corner[1] + at.y + 1) << 16);
}

static wu_swatch swatch_for(const wu_coat *coat, wu_plot_facing facing, uint64_t chance) {
    int side = wu_face_of(facing);
    return coat->variants[side]
        .items[(chance >> (4 * facing)) % (uint64_t)coat->variants[side].count];
}

static face face_of(const wu_coat *coat, spot at, wu_plot_facing facing, uint64_t chance) {
    wu_swatch swatch = swatch_for(coat, facing, chance);
    return (face){at,
                  facing,
                  coat->layer,
                  0,
                  1,
                  {1, 1, 1, 1},
                  {.facing = (uint8_t)facing,
                   .emission = (uint8_t)(255 * sqrtf(coat->kind->emission / 16)),
                   .color = coat->kind->color,
                   .mean = swatch.mean,
                   .tile = swatch.tile,
                   .beside = {WU_UNTEXTURED, WU_UNTEXTURED, WU_UNTEXTURED, WU_UNTEXTURED}}};
}

// `within` is in the cube.
static void pile_corner(wu_face_pile *pile, const face *face, int corner, wu_point within) {
    wu_plot_vertex vertex = face->vertex;
    bool is_level = face->facing == WU_TOWARD_Y || face->facing == WU_FROM_Y;
    vertex.at[0] = (uint16_t)(((float)face->at.x + within.x) * WU_PLOT_STEPS + 0.5f);
    vertex.at[1] = (uint16_t)(((float)face->at.y + within.y) * WU_PLOT_STEPS + 0.5f);
    vertex.at[2] = (uint16_t)(((float)face->at.z + within.z) * WU_PLOT_STEPS + 0.5f);
    vertex.across = corners[corner][0] > 0 ? 128 : 0;
    vertex.down = (uint8_t)((is_level ? (float)(corners[corner][1] > 0) : 1 - within.y) * 128);
    vertex.shade = (uint8_t)(face->shades[corner] * 255);
    *WU_PUSH(&pile->groups[face->layer * WU_FACINGS + face->facing]) = vertex;
}

// It is split along the diagonal that keeps a dark corner from smearing across it.
static void pile_face(wu_face_pile *pile, const face *face) {
    int first = face->shades[0] + face->shades[2] < face->shades[1] + face->shades[3];
    for (int i = first; i < first + 4; i++) {
        spot way = along_face(ways[face->facing].out, face->facing, corners[i % 4]);
        pile_corner(pile, face, i % 4,
                    wu_point_of(way.x > 0, way.y > 0 ? face->high : face->low, way.z > 0));
    }
}

// No two stand quite alike.
static void pile_cross(wu_face_pile *pile, const wu_coat *coat, spot at, float high,
                       uint64_t chance) {
    const float half = 0.354f, astray = coat->kind->light_range > 0 ? 0 : 0.28f;
    float x = 0.5f + ((float)(chance >> 40 & 255) / 255 - 0.5f) * astray,
          z = 0.5f + ((float)(chance >> 48 & 255) / 255 - 0.5f) * astray;
    face blade = face_of(coat, at, WU_CROSSED, chance);
    blade.shades[0] = blade.shades[1] = 0.86f;
    for (int sign = -1; sign <= 1; sign += 2)
        for (int i = 0; i < 4; i++)
            pile_corner(pile, &blade, i,
                        wu_point_of(x + half * (float)corners[i][0], corners[i][1] > 0 ? 0 : high,
                                    z + half * (float)(corners[i][0] * sign)));
}

static bool hides(const wu_coat *other, const wu_coat *own) {
    return other->kind->opaque || other == own || (other->kind->liquid && own->kind->liquid);
}

static void shade_corners(const work *work, face *face) {
    static const float darkness[] = {0, 0.2f, 0.31f, 0.42f};
    spot before = moved(face->at, ways[face->facing].out, 1);
    for (int i = 0; i < 4; i++) {
        int aside = coat_at(work, moved(before, ways[face->facing].right, corners[i][0]))->shades +
                    coat_at(work, moved(before, ways[face->facing].down, corners[i][1]))->shades;
        bool across = coat_at(work, along_face(before, face->facing, corners[i]))->shades;
        face->shades[i] *=
            1 - darkness[aside == 2 ? 3 : aside + across] * work->parcel->corner_shade;
    }
}

// A corner of a liquid's surface is as deep as the four columns that meet there.
static void sound_depths(const work *work, face *face) {
    for (int i = 0; i < 4; i++) {
        int depth = 0;
        for (int column = 0; column < 4; column++) {
            spot at =
                along_face(face->at, face->facing,
                           (int[]){corners[i][0] * (column & 1), corners[i][1] * (column / 2)});
            bool is_wet = coat_at(work, at)->kind->liquid;
            depth +=
                is_wet + 2 * (is_wet && coat_at(work, (spot){at.x, at.y - 1, at.z})->kind->liquid);
        }
        face->shades[i] = (float)depth / 12;
    }
}

// The brink of a level is lightened, or it would merge with the ground that lies beyond it.
static void meet_neighbours(const work *work, const wu_coat *own, face *face) {
    bool is_cap = face->vertex.style == WU_CAP_FACE;
    for (int i = 0; i < 4; i++) {
        spot at = along_face(face->at, face->facing, edges[i]);
        const wu_coat *other = coat_at(work, at),
                      *before = coat_at(work, moved(at, ways[face->facing].out, 1));
        bool has_rim = own->kind->liquid ? other->kind->solid
                       : is_cap          ? !other->kind->opaque || left_of(work, at) < face->high
                                         : !other->shades && own->shades;
        if (has_rim && face->facing == WU_TOWARD_Y) face->vertex.style |= (uint8_t)(WU_RIM << i);
        if (other != work->coats && other->layer == own->layer && !hides(before, other) &&
            other->kind->shape == own->kind->shape && face->vertex.tile != WU_UNTEXTURED &&
            !memcmp(&other->kind->color, &own->kind->color, sizeof(wu_color)))
            face->vertex.beside[i] = swatch_for(other, face->facing, chance_at(work, at)).tile;
    }
}

// Returns whether it would show if nothing were cut away.
static bool pile_side(const work *work, const wu_coat *own, spot at, wu_plot_facing facing,
                      float left) {
    spot next = moved(at, ways[facing].out, 1);
    const wu_coat *other = coat_at(work, next);
    bool is_lowered =
        own->kind->liquid && !coat_at(work, (spot){at.x, at.y + 1, at.z})->kind->liquid;
    bool is_covered = hides(other, own) && !(is_lowered && facing == WU_TOWARD_Y);
    float covered = is_covered ? left_of(work, next) : 0;
    bool is_hidden = next.y == at.y ? covered >= left : covered > 0;
    // The holes in a crown's outer leaves show darker ones within.
    bool is_inner = is_hidden && other == own && own->kind->shape == WU_LEAFY_CUBE;
    if (is_hidden && !is_inner) return false;
    face face = face_of(own, at, facing, chance_at(work, at));
    face.high = is_lowered ? fminf(left, WU_LIQUID_LEVEL) : left;
    face.low = next.y == at.y && !is_inner ? fminf(covered, face.high) : 0;
    if (is_inner) {
        face.layer = WU_WHOLE_FACES;
        for (int i = 0; i < 4; i++) face.shades[i] = 0.8f;
    } else if (own->kind->liquid) {
        face.vertex.style = WU_LIQUID_FACE;
        if (facing == WU_TOWARD_Y) sound_depths(work, &face);
    } else if (own->kind->opaque && (is_covered || (facing == WU_TOWARD_Y && left < 1))) {
        face.vertex.style = WU_CAP_FACE;
    } else if (own->kind->emission == 0) {
        shade_corners(work, &face);
    }
    if (!is_inner) meet_neighbours(work, own, &face);
    pile_face(work->pile, &face);
    return !is_covered;
}

static void add_glow(wu_glows *glows, wu_cube cube, spot at, wu_point shift) {
    int block = at.x / GLOW_BLOCK | at.y / GLOW_BLOCK << 4 | at.z / GLOW_BLOCK << 8, i = 0;
    while (i < glows->count && (glows->items[i].block != block || glows->items[i].cube != cube))
        i++;
    if (i == glows->count) *WU_PUSH(glows) = (wu_glow){.cube = cube, .block = block};
    wu_glow *glow = &glows->items[i];
    wu_point middle = wu_point_of((float)at.x + 0.5f, (float)at.y + 0.5f, (float)at.z + 0.5f);
    glow->at = wu_point_mix(glow->at, wu_point_add(middle, shift), 1 / (float)++glow->count);
}

// One that is buried gives no light. That of any other lies toward its open sides.
static void pile_cell(const work *work, spot at, wu_glows *glows) {
    const wu_coat *own = coat_at(work, at);
    float left = left_of(work, at);
    if (own == work->coats || left <= 0) return;
    bool shows = own->kind->shape == WU_CROSSED_CUBE;
    spot open = {0};
    if (shows) pile_cross(work->pile, own, at, left, chance_at(work, at));
    for (int side = 0; own->kind->shape != WU_CROSSED_CUBE && side < SIDES; side++)
        if (pile_side(work, own, at, (wu_plot_facing)side, left)) {
            shows = true;
            open = moved(open, ways[side].out, 1);
        }
    if (own->kind->shape == WU_CROSSED_CUBE) open.y = 1;
    if (glows && shows && own->kind->light_range > 0)
        add_glow(glows, (wu_cube)(own - work->coats), at,
                 wu_point_times(wu_point_of((float)open.x, (float)open.y, (float)open.z), 0.7f));
}

void wu_pile_parcel(wu_face_pile *pile, const wu_coats *coats, const wu_parcel *parcel,
                    wu_glows *glows) {
    work work = {pile, coats->items, parcel};
    for (int y = 0; y < WU_LAND_SIDE; y++)
        for (int z = 0; z < WU_LAND_SIDE; z++)
            for (int x = 0; x < WU_LAND_SIDE; x++)
                if (parcel->cells[y + 1][z + 1][x + 1]) pile_cell(&work, (spot){x, y, z}, glows);
}

void wu_pile_grilles(wu_face_pile *pile, const wu_coats *coats, const wu_parcel *parcel) {
    work work = {pile, coats->items, parcel};
    for (int i = 0; i < WU_LAND_SIDE * WU_LAND_LAYER; i++) {
        spot at = {i % WU_LAND_SIDE, i / WU_LAND_LAYER, i / WU_LAND_SIDE % WU_LAND_SIDE};
        const wu_coat *own = coat_at(&work, at);
        if (own->layer == WU_HOLED_FACES && own->kind->shape == WU_WHOLE_CUBE)
            pile_cell(&work, at, NULL);
    }
}

void wu_pile_cube(wu_face_pile *pile, const wu_coat *coat) {
    const uint64_t in_the_middle = (uint64_t)0x8080 << 40;
    if (coat->kind->shape == WU_CROSSED_CUBE) pile_cross(pile, coat, (spot){0}, 1, in_the_middle);
    for (int side = 0; coat->kind->shape != WU_CROSSED_CUBE && side < SIDES; side++) {
        face face = face_of(coat, (spot){0}, (wu_plot_facing)side, 0);
        pile_face(pile, &face);
    }
}

wu_plot_mesh wu_take_pile(wu_face_pile *pile, uint64_t key) {
    wu_plot_mesh mesh = {.extent = WU_NO_EXTENT, .key = key};
    int count = 0;
    for (int i = 0; i < WU_PLOT_GROUPS; i++) mesh.ends[i] = (count += pile->groups[i].count) / 4;
    if (!count) return mesh;
    wu_plot_vertex *vertices = wu_alloc(sizeof *vertices * count), *next = vertices;
    for (int i = 0; i < WU_PLOT_GROUPS; i++) {
        if (!pile->groups[i].count) continue;
        memcpy(next, pile->groups[i].items, sizeof *next * pile->groups[i].count);
        next += pile->groups[i].count;
        pile->groups[i].count = 0;
    }
    for (int i = 0; i < count; i += 2) { // two opposite corners bound a face
        const uint16_t *at = vertices[i].at;
        wu_extend(&mesh.extent,
                  wu_point_times(wu_point_of(at[0], at[1], at[2]), 1.f / WU_PLOT_STEPS));
    }
    mesh.vertices = vertices;
    return mesh;
}

void wu_free_pile(wu_face_pile *pile) {
    for (int i = 0; i < WU_PLOT_GROUPS; i++) free(pile->groups[i].items);
    *pile = (wu_face_pile){0};
}
