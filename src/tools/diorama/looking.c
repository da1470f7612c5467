// Drawing a diorama and picking from it. Both go through all exhibits, which for 50,000 is quicker
// than a frame, and leaves no tree to mend after an edit.
#include "tools/diorama/diorama.h"

#include "base/hash.h"

// Beyond this, a piece of the draft's own is not cut away: seeing through many is slow.
static const float farthest_cut = 80;

typedef struct {
    const wu_diorama *diorama;
    const wu_cutaway *cutaway;
    wu_vec eye;
} looker;

// A wall is a slab along one edge of its cell, and a ceiling is one in the top of it. What hangs on
// either goes with it.
static bool is_in_the_way(const looker *look, const wu_prop *prop) {
    const wu_cutaway *cutaway = look->cutaway;
    if (!cutaway->ceilings && !cutaway->near_walls) return false;
    wu_extent extent = wu_extent_by(&prop->turned, &prop->figure->extent);
    wu_point grid = wu_to_point(look->diorama->kit->source.grid);
    wu_point eye = wu_to_point(wu_vec_subtract(look->eye, prop->at));
    if (cutaway->ceilings && extent.min.y > grid.y * 0.6f && eye.y > extent.max.y) return true;
    for (int axis = WU_X; cutaway->near_walls && axis <= WU_Z; axis += WU_Z) {
        float min = extent.min.axis[axis], max = extent.max.axis[axis], cell = grid.axis[axis];
        if (max - min > cell * 0.45f) continue;
        if ((min > 0.05f * cell && eye.axis[axis] > max) ||
            (max < -0.05f * cell && eye.axis[axis] < min))
            return true;
    }
    return false;
}

static bool is_above_cut(const wu_cutaway *cutaway, wu_fixed y) {
    return cutaway->storeys && y >= cutaway->top;
}

bool wu_is_on_show(const wu_diorama *diorama, const wu_cutaway *cutaway,
                   const wu_exhibit *exhibit) {
    return !diorama->layers.items[exhibit->layer].hidden &&
           !is_above_cut(cutaway, wu_min(exhibit->at.y, exhibit->bounds.max.y));
}

static wu_affine placed_from(wu_vec origin, wu_vec at, wu_affine turned) {
    wu_point way = wu_to_point(wu_vec_subtract(at, origin));
    for (int axis = 0; axis < WU_AXES; axis++) turned.rows[axis][3] = way.axis[axis];
    return turned;
}

static void draw_prop(wu_draw_space *space, const wu_prop *prop, wu_vec shift, wu_finish finish,
                      int views) {
    wu_affine place = placed_from(space->eye.position, wu_vec_add(prop->at, shift), prop->turned);
    finish.tint = wu_tinted(finish.tint, prop->tint);
    for (int i = 0; i < prop->figure->count; i++) {
        const wu_figure_part *part = &prop->figure->parts[i];
        wu_instance instance = {wu_affine_times(&place, &part->place), finish, -1};
        wu_draw_mesh(space, part->mesh, part->material, &instance,
                     part->shadow ? views : views & ~WU_CASTS);
    }
}

static void draw_rest(const wu_exhibit *exhibit, const wu_cutaway *cutaway, wu_vec shift,
                      wu_finish finish, wu_frame *frame) {
    wu_draw_space *space = &frame->list->space;
    wu_list ornaments = exhibit->ornaments, standees = exhibit->standees;
    for (const wu_ornament *it = ornaments.items; ornaments.count--; it++) {
        wu_stance stance = {placed_from(space->eye.position, wu_vec_add(it->at, shift), it->turned),
                            WU_SEEN, wu_hash_mix((uint64_t)it->at.x, (uint64_t)it->at.z)};
        if (!is_above_cut(cutaway, it->at.y)) it->likeness->draw(frame, it->value, &stance);
    }
    for (const wu_standee *it = standees.items; standees.count--; it++)
        if (!is_above_cut(cutaway, it->at.y))
            wu_draw_effigy(space, it->effigy, wu_vec_add(it->at, shift), finish);
}

void wu_draw_exhibit(const wu_exhibit *exhibit, wu_vec shift, wu_finish finish, wu_frame *frame) {
    wu_list props = exhibit->props;
    for (const wu_prop *prop = props.items; props.count--; prop++)
        draw_prop(&frame->list->space, prop, shift, finish, WU_ALL_VIEWS);
    draw_rest(exhibit, &(wu_cutaway){0}, shift, finish, frame);
}

static bool is_near(const looker *look, const wu_prop *prop) {
    wu_point way = wu_to_point(wu_vec_subtract(prop->at, look->eye));
    return wu_dot(way, way) < farthest_cut * farthest_cut;
}

// What is in the way leaves a trace if it is the draft's own, so that it is not forgotten.
static void draw_cut(const looker *look, const wu_exhibit *exhibit, bool is_own, int views,
                     wu_frame *frame) {
    wu_finish finish = exhibit->is_faint ? (wu_finish){{110, 120, 140, 255}} : WU_UNCHANGED;
    if (exhibit->is_marked) finish.flash = (wu_color){255, 170, 60, 60};
    wu_list props = exhibit->props;
    for (const wu_prop *prop = props.items; props.count--; prop++) {
        if (is_above_cut(look->cutaway, prop->at.y)) continue;
        bool is_cut = (!is_own || is_near(look, prop)) && is_in_the_way(look, prop);
        if (!is_cut || is_own)
            draw_prop(&frame->list->space, prop, (wu_vec){0},
                      is_cut ? (wu_finish){{255, 255, 255, 70}, finish.flash} : finish, views);
    }
    draw_rest(exhibit, look->cutaway, (wu_vec){0}, finish, frame);
}

void wu_draw_diorama(const wu_diorama *diorama, const wu_cutaway *cutaway, wu_frame *frame) {
    const wu_draw_space *space = &frame->list->space;
    looker look = {diorama, cutaway, space->eye.position};
    for (int list = 0; list < WU_EXHIBIT_LISTS; list++)
        for (int i = 0; i < diorama->exhibits[list].count; i++) {
            const wu_exhibit *exhibit = diorama->exhibits[list].items[i];
            wu_extent reach = {wu_from_eye(space, exhibit->reach.min),
                               wu_from_eye(space, exhibit->reach.max)};
            int views = wu_views_of(space, &reach, WU_ALL_VIEWS);
            if (views && !diorama->layers.items[exhibit->layer].hidden)
                draw_cut(&look, exhibit, list != WU_BACKDROP_LIST, views, frame);
        }
}

wu_box wu_diorama_bounds(const wu_diorama *diorama) {
    wu_box whole =
        diorama->room && diorama->room->shape.count ? diorama->room->bounds : WU_NO_BOUNDS;
    // Beside a level, an entity that is far out is more likely a net for the fallen.
    const int lists[] = {WU_PIECE_LIST, WU_BACKDROP_LIST, WU_ENTITY_LIST};
    for (int n = 0; n < WU_COUNT(lists) && (n < 2 || whole.min.x >= whole.max.x); n++)
        for (int i = 0; i < diorama->exhibits[lists[n]].count; i++) {
            const wu_exhibit *exhibit = diorama->exhibits[lists[n]].items[i];
            if (!exhibit->is_faint) whole = wu_box_around(&whole, &exhibit->bounds);
        }
    wu_fixed half = diorama->sort == WU_OF_SCENE ? 8 * WU_ONE : WU_ONE;
    return whole.min.x < whole.max.x ? whole
                                     : (wu_box){{{-half, 0, -half}}, {{half, 2 * WU_ONE, half}}};
}

static bool meet_prop(const wu_line_of_sight *ray, const wu_prop *prop, wu_diorama_hit *hit) {
    wu_affine place = placed_from(ray->from, prop->at, prop->turned);
    bool met = false;
    for (int i = 0; i < prop->figure->count; i++) {
        wu_affine whole = wu_affine_times(&place, &prop->figure->parts[i].place);
        met |= wu_sight_to_mesh(ray->way, prop->figure->parts[i].mesh, &whole, &hit->distance,
                                &hit->normal);
    }
    return met;
}

// `hits` are among what is drawn whole, and among what is seen through.
static void meet_exhibit(const looker *look, const wu_line_of_sight *ray, wu_exhibit_number number,
                         wu_diorama_hit hits[2]) {
    const wu_exhibit *exhibit = look->diorama->exhibits[number.list].items[number.index];
    bool is_own = number.list != WU_BACKDROP_LIST;
    if (!is_own || look->diorama->layers.items[exhibit->layer].locked) number.index = -1;
    wu_list props = exhibit->props, standees = exhibit->standees;
    for (const wu_prop *prop = props.items; props.count--; prop++) {
        wu_box box = wu_box_of_prop(prop);
        if (wu_sight_to_box(ray, &box) >= hits[0].distance ||
            is_above_cut(look->cutaway, prop->at.y))
            continue;
        bool is_cut = (!is_own || is_near(look, prop)) && is_in_the_way(look, prop);
        if ((!is_cut || number.index >= 0) && meet_prop(ray, prop, &hits[is_cut]))
            hits[is_cut].exhibit = number;
    }
    for (const wu_standee *it = standees.items; standees.count--; it++)
        if (!is_above_cut(look->cutaway, it->at.y) &&
            wu_sight_to_effigy(ray, it->effigy, it->at, &hits[0].distance, &hits[0].normal))
            hits[0].exhibit = number;
}

wu_diorama_hit wu_pick_in_diorama(const wu_diorama *diorama, const wu_cutaway *cutaway,
                                  const wu_line_of_sight *ray) {
    looker look = {diorama, cutaway, ray->from};
    wu_diorama_hit hits[2] = {{{0, -1}, INFINITY}, {{0, -1}, INFINITY}};
    for (int list = 0; list < WU_EXHIBIT_LISTS; list++)
        for (int i = 0; i < diorama->exhibits[list].count; i++) {
            const wu_exhibit *exhibit = diorama->exhibits[list].items[i];
            if (wu_sight_to_box(ray, &exhibit->bounds) < hits[0].distance &&
                !diorama->layers.items[exhibit->layer].hidden)
                meet_exhibit(&look, ray, (wu_exhibit_number){list, i}, hits);
        }
    if (hits[0].exhibit.index < 0 && hits[1].distance < hits[0].distance)
        hits[0].exhibit = hits[1].exhibit;
    return hits[0];
}
