// The outline of cubes, for the sun's shadows. It needs no textures, so faces in one plane are
// merged into few large ones, and leaves count as whole.
#include "blocks/land/drawing/faces.h"

typedef struct {
    int facing, layer;
    int axis, across, up; // `across` turned toward `up` is counter-clockwise from outside
} slice;

static bool shades_at(const wu_coats *coats, const wu_parcel *parcel, const int at[3]) {
    return coats->items[parcel->cells[at[1] + 1][at[2] + 1][at[0] + 1]].shades;
}

// Each reaches a step further than it should, so that no light creeps between two that meet.
static void pile_patch(wu_face_pile *pile, slice slice, wu_rect patch) {
    for (int corner = 0; corner < 4; corner++) {
        bool is_right = corner == 1 || corner == 2, is_top = corner >= 2;
        wu_plot_vertex vertex = {.facing = (uint8_t)slice.facing};
        vertex.at[slice.axis] = (uint16_t)((slice.layer + 1 - slice.facing % 2) * WU_PLOT_STEPS);
        vertex.at[slice.across] =
            (uint16_t)((patch.x + is_right * patch.width) * WU_PLOT_STEPS + is_right);
        vertex.at[slice.up] =
            (uint16_t)((patch.y + is_top * patch.height) * WU_PLOT_STEPS + is_top);
        *WU_PUSH(&pile->groups[slice.facing]) = vertex;
    }
}

// `rows` has one bit for each face. It takes the first run, and as many rows as have all of that.
static void merge_rows(wu_face_pile *pile, slice slice, uint32_t rows[WU_LAND_SIDE]) {
    for (int y = 0; y < WU_LAND_SIDE; y++)
        while (rows[y]) {
            wu_rect patch = {0, y, 0, 0};
            while (!(rows[y] >> patch.x & 1)) patch.x++;
            while (rows[y] >> (patch.x + patch.width) & 1) patch.width++;
            uint32_t run = ((1U << patch.width) - 1) << patch.x;
            for (; y + patch.height < WU_LAND_SIDE && (rows[y + patch.height] & run) == run;
                 patch.height++)
                rows[y + patch.height] &= ~run;
            pile_patch(pile, slice, patch);
        }
}

static void pile_slice(wu_face_pile *pile, const wu_coats *coats, const wu_parcel *parcel,
                       slice slice) {
    uint32_t rows[WU_LAND_SIDE] = {0};
    for (int y = 0; y < WU_LAND_SIDE; y++)
        for (int x = 0; x < WU_LAND_SIDE; x++) {
            int at[3];
            at[slice.axis] = slice.layer;
            at[slice.across] = x;
            at[slice.up] = y;
            if (!shades_at(coats, parcel, at)) continue;
            at[slice.axis] += slice.facing % 2 ? -1 : 1;
            rows[y] |= (uint32_t)!shades_at(coats, parcel, at) << x;
        }
    merge_rows(pile, slice, rows);
}

void wu_pile_casters(wu_face_pile *pile, const wu_coats *coats, const wu_parcel *parcel) {
    for (int facing = 0; facing < WU_CROSSED; facing++) {
        int axis = facing / 2, back = facing % 2;
        for (int layer = 0; layer < WU_LAND_SIDE; layer++)
            pile_slice(pile, coats, parcel,
                       (slice){facing, layer, axis, (axis + 1 + back) % 3, (axis + 2 - back) % 3});
    }
    wu_pile_grilles(pile, coats, parcel);
}
