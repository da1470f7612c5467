// Holds a kit to the convention of docs/kits.md, and says what to change.
#include "blocks/kits/kit.h"

#include <math.h>
#include <stdio.h>

// Bevels and trim may stick out so far unnoticed.
static const float tolerance = 0.03f;

wu_vec_text wu_text_of_vec(wu_vec vec) {
    wu_vec_text text;
    double numbers[3];
    for (int axis = 0; axis < 3; axis++)
        numbers[axis] = (double)wu_round(vec.axis[axis] * 1000) / 1000;
    snprintf(text.text, sizeof text.text, "[%.14g, %.14g, %.14g]", numbers[0], numbers[1],
             numbers[2]);
    return text;
}

static bool has_material(const wu_figure *figure, wu_guess *guess) {
    for (int i = 0; i < figure->count; i++) {
        wu_name name = figure->parts[i].material->name;
        if (wu_equal(name, guess->word)) return true;
        if (name) wu_guess_offer(guess, name);
    }
    return false;
}

void wu_expect_materials(wu_problems *problems, const wu_kit *kit, const wu_kit_piece *piece,
                         const wu_node *node) {
    wu_node colors = wu_member(node, "colors");
    if (piece && (piece->source->pieces.count || piece->source->variants.count)) piece = NULL;
    const char *key;
    json_t *json;
    json_object_foreach (colors.json, key, json) {
        wu_guess guess = {.word = key};
        bool found = wu_equal(key, "note") || (piece && has_material(&piece->figure, &guess));
        for (int i = 0; !piece && !found && i < kit->count; i++)
            found = has_material(&kit->pieces[i].figure, &guess);
        wu_node member = wu_member(&colors, key);
        if (!found)
            wu_warn(problems, wu_key_place(&member), "unknown-material",
                    "%s has no material \"%s\"; %s", piece ? piece->name : "the kit", key,
                    wu_guess_advice(&guess, "none of its materials has a name"));
    }
}

// Beneath its cells, a floor may be a sixth of a storey thick.
static wu_extent room_for(const wu_kit *kit, const wu_kit_piece *piece) {
    wu_point size = wu_to_point(piece->size);
    float more = (float)wu_to_double(piece->source->overhang);
    float below = wu_to_point(kit->source.grid).y / 6;
    return (wu_extent){wu_point_of(-size.x / 2 - more, -below - more, -size.z / 2 - more),
                       wu_point_of(size.x / 2 + more, size.y + more, size.z / 2 + more)};
}

// How far an extent sticks out at the worst, and on which side, such as "+x".
static float excess_of(const wu_extent *extent, const wu_extent *room, char side[3]) {
    float worst = 0;
    for (int i = 0; i < 6 && !wu_is_empty_extent(extent); i++) {
        int axis = i / 2;
        float excess = i % 2 ? extent->max.axis[axis] - room->max.axis[axis]
                             : room->min.axis[axis] - extent->min.axis[axis];
        if (excess <= worst) continue;
        worst = excess;
        snprintf(side, 3, "%c%c", i % 2 ? '+' : '-', "xyz"[axis]);
    }
    return worst;
}

// The "pivot" that would make this place of the piece its pivot.
static wu_vec_text pivot_at(const wu_kit_piece *piece, wu_point place) {
    wu_affine back = wu_affine_inverse(&piece->correction);
    return wu_text_of_vec(
        wu_vec_add(piece->source->pivot, wu_from_point(wu_turned_by(&back, place))));
}

static void advise_on_mesh(const wu_kit *kit, const wu_kit_piece *piece, const wu_extent *room,
                           char *advice, size_t size) {
    const wu_extent *extent = &piece->figure.extent;
    wu_point shift = {0}, grid = wu_to_point(kit->source.grid);
    int cells[3];
    bool fits = true;
    for (int axis = 0; axis < 3; axis++) {
        float min = extent->min.axis[axis], max = extent->max.axis[axis];
        float over = max - room->max.axis[axis], under = room->min.axis[axis] - min;
        fits &= over + under <= tolerance;
        float height = axis == WU_Y ? max - fmaxf(min, 0) : max - min;
        cells[axis] = (int)fminf(fmaxf(ceilf((height - tolerance) / grid.axis[axis]), 1), 1e6f);
        if (over > tolerance) shift.axis[axis] = axis == WU_Y ? fmaxf(min, over) : over;
        if (under > tolerance) shift.axis[axis] = axis == WU_Y ? min : -under;
    }
    if (fits) snprintf(advice, size, "give it \"pivot\": %s", pivot_at(piece, shift).text);
    else
        snprintf(advice, size, "it measures %s, so give it \"cells\": [%d, %d, %d] or a \"scale\"",
                 wu_text_of_vec(wu_from_point(wu_point_subtract(extent->max, extent->min))).text,
                 cells[0], cells[1], cells[2]);
}

static void check_cells(wu_problems *problems, const wu_kit *kit, const wu_kit_piece *piece,
                        const wu_node *node) {
    wu_extent room = room_for(kit, piece), solid = WU_NO_EXTENT;
    char side[3] = "", advice[256];
    float excess = excess_of(&piece->figure.extent, &room, side);
    if (excess > tolerance) {
        advise_on_mesh(kit, piece, &room, advice, sizeof advice);
        wu_warn(
            problems, wu_node_place(node), "out-of-cells",
            "the mesh of \"%s\" sticks %.3g m out of its cells toward %s; %s; if that is meant, give it an \"overhang\", or make it \"free\"",
            piece->name, (double)excess, side, advice);
        return;
    }
    wu_list boxes = piece->boxes;
    for (const wu_piece *box = boxes.items; boxes.count--; box++) {
        wu_extend(&solid, wu_to_point(box->box.min));
        wu_extend(&solid, wu_to_point(box->box.max));
    }
    // A box that is fitted to a face with no thickness lies just behind it.
    excess = excess_of(&solid, &room, side);
    wu_node stated = wu_member(node, "boxes");
    if (excess > 1.1f * tolerance)
        wu_warn(
            problems, wu_node_place(stated.json ? &stated : node), "out-of-cells",
            "a box of \"%s\" sticks %.3g m out of its cells toward %s; keep its boxes between %s and %s, or give it more \"cells\"",
            piece->name, (double)excess, side, wu_text_of_vec(wu_from_point(room.min)).text,
            wu_text_of_vec(wu_from_point(room.max)).text);
}

// What hangs on a wall or from a ceiling is within a cell of its pivot.
static void check_prop(wu_problems *problems, const wu_kit *kit, const wu_kit_piece *piece,
                       const wu_node *node) {
    const wu_extent *extent = &piece->figure.extent;
    wu_point grid = wu_to_point(kit->source.grid),
             base = wu_point_mix(extent->min, extent->max, 0.5f);
    float more = (float)wu_to_double(piece->source->overhang);
    bool near = true;
    base.y = extent->min.y;
    for (int axis = 0; axis < 3 && piece->figure.count; axis++)
        near &= fmaxf(extent->min.axis[axis], -extent->max.axis[axis]) <= grid.axis[axis] + more;
    if (!near)
        wu_warn(problems, wu_node_place(node), "far-pivot",
                "the mesh of \"%s\" lies over a cell away from its pivot; give it \"pivot\": %s",
                piece->name, pivot_at(piece, base).text);
}

void wu_check_convention(wu_problems *problems, const wu_kit *kit, const wu_kit_piece *piece,
                         const wu_node *node) {
    if (node->parent) wu_expect_materials(problems, kit, piece, node);
    if (piece->source->free) check_prop(problems, kit, piece, node);
    else check_cells(problems, kit, piece, node);
}
