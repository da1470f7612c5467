// Gathers the copies of each mesh into flocks.
#include "world/draw_space.h"

#include "base/hash.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum { OPAQUE, CASTERS, TRANSPARENT, PASSES } pass;

typedef struct {
    wu_flock flock;
    pass pass;
    float distance; // grows with that of its nearest copy
} gathering;

typedef struct {
    int gathering, instance;
} membership;

typedef struct {
    const wu_material *from;
    wu_material material;
} recoloring;

// Instances wait here, in the order in which they came.
struct wu_space_sorter {
    WU_ARRAY(wu_instance) instances;
    WU_ARRAY(membership) memberships;
    WU_ARRAY(gathering) gatherings;
    WU_ARRAY(int) slots; // a hash table of gatherings, counted from 1; its count is a power of two
    WU_ARRAY(recoloring *) recolorings;
};

void wu_clear_space(wu_draw_space *space) {
    space->eye.on = false;
    space->lights.count = space->joints.count = space->billboards.count = 0;
    space->instances.count = space->vistas.count = 0;
    space->volumes.count = space->pavings.count = space->paving_colors.count = 0;
    space->opaque.count = space->transparent.count = space->casters.count = 0;
    space->land.plots.count = 0;
    struct wu_space_sorter *sorter = space->sorter;
    if (!sorter) return;
    sorter->instances.count = sorter->memberships.count = sorter->gatherings.count = 0;
    sorter->slots.count = 0;
    while (sorter->recolorings.count) free(sorter->recolorings.items[--sorter->recolorings.count]);
}

void wu_free_space(wu_draw_space *space) {
    wu_clear_space(space);
    if (space->sorter) {
        free(space->sorter->recolorings.items);
        free(space->sorter->instances.items);
        free(space->sorter->memberships.items);
        free(space->sorter->gatherings.items);
        free(space->sorter->slots.items);
    }
    free(space->sorter);
    free(space->vistas.items);
    free(space->lights.items);
    free(space->joints.items);
    free(space->billboards.items);
    free(space->volumes.items);
    free(space->pavings.items);
    free(space->land.plots.items);
    if (space->land.free_cache) space->land.free_cache(space->land.cache);
    free(space->paving_colors.items);
    free(space->instances.items);
    free(space->opaque.items);
    free(space->transparent.items);
    free(space->casters.items);
    *space = (wu_draw_space){0};
}

static bool are_alike(const wu_flock *a, const wu_flock *b) {
    return a->mesh == b->mesh && a->material == b->material && a->mirrored == b->mirrored &&
           a->thinning == b->thinning;
}

static int *slot_for(const struct wu_space_sorter *sorter, const gathering *wanted) {
    const wu_flock *flock = &wanted->flock;
    uint64_t hash = wu_hash_mix((uintptr_t)flock->mesh, (uintptr_t)flock->material + wanted->pass);
    for (;; hash++) {
        int *slot = &sorter->slots.items[hash & (uint64_t)(sorter->slots.count - 1)];
        if (!*slot) return slot;
        const gathering *found = &sorter->gatherings.items[*slot - 1];
        if (are_alike(&found->flock, flock) && found->pass == wanted->pass) return slot;
    }
}

static void grow_slots(struct wu_space_sorter *sorter) {
    int count = sorter->slots.count ? 2 * sorter->slots.count : 1024;
    WU_RESERVE(&sorter->slots, count);
    sorter->slots.count = count;
    memset(sorter->slots.items, 0, sizeof(int) * count);
    for (int i = 0; i < sorter->gatherings.count; i++)
        if (sorter->gatherings.items[i].pass != TRANSPARENT)
            *slot_for(sorter, &sorter->gatherings.items[i]) = i + 1;
}

// The newest instance joins a flock. A transparent one is alone in its own, for its depth counts.
static void join(struct wu_space_sorter *sorter, gathering wanted) {
    if (2 * sorter->gatherings.count >= sorter->slots.count) grow_slots(sorter);
    int alone = 0, *slot = wanted.pass == TRANSPARENT ? &alone : slot_for(sorter, &wanted);
    if (!*slot) {
        *WU_PUSH(&sorter->gatherings) = wanted;
        *slot = sorter->gatherings.count;
    }
    gathering *found = &sorter->gatherings.items[*slot - 1];
    found->flock.count++;
    if (wanted.distance < found->distance) found->distance = wanted.distance;
    *WU_PUSH(&sorter->memberships) = (membership){*slot - 1, sorter->instances.count - 1};
}

void wu_draw_mesh(wu_draw_space *space, const wu_mesh *mesh, const wu_material *material,
                  const wu_instance *instance, int views) {
    if (!material) material = mesh->material;
    bool transparent = material->transparent || instance->finish.tint.a < 255;
    if (transparent || mesh->primitive != WU_TRIANGLES) views &= ~WU_CASTS;
    wu_extent extent = wu_extent_by(&instance->place, &mesh->extent);
    if (instance->first_joint < 0) views = wu_views_of(space, &extent, views);
    if (!views || !instance->finish.tint.a) return;
    if (!space->sorter) space->sorter = wu_alloc(sizeof *space->sorter);
    *WU_PUSH(&space->sorter->instances) = *instance;
    wu_flock flock = {mesh, material, wu_determinant(&instance->place) < 0};
    wu_point middle = wu_point_mix(extent.min, extent.max, 0.5f);
    float distance = wu_dot(middle, space->eye.span > 0 ? space->eye.forward : middle);
    if (views & WU_CASTS) join(space->sorter, (gathering){flock, CASTERS, distance});
    if (!(views & WU_SEEN)) return;
    if (views & WU_FADES) flock.thinning = WU_AS_SUBJECT;
    else if (!transparent && wu_may_hide_subject(space, &extent))
        flock.thinning = WU_BEFORE_SUBJECT;
    join(space->sorter, (gathering){flock, transparent ? TRANSPARENT : OPAQUE, distance});
}

static const wu_material *varied(wu_draw_space *space, const wu_material *material, wu_color color,
                                 wu_variant shader) {
    if (!space->sorter) space->sorter = wu_alloc(sizeof *space->sorter);
    for (int i = 0; i < space->sorter->recolorings.count; i++) {
        const recoloring *made = space->sorter->recolorings.items[i];
        if (made->from == material && made->material.shader.data == shader.data &&
            !memcmp(&made->material.color, &color, sizeof color))
            return &made->material;
    }
    recoloring *made = *WU_PUSH(&space->sorter->recolorings) = wu_alloc(sizeof *made);
    *made = (recoloring){material, *material};
    made->material.color = color;
    made->material.shader = shader;
    made->material.transparent |= color.a < material->color.a;
    return &made->material;
}

const wu_material *wu_recolored(wu_draw_space *space, const wu_material *material, wu_color color) {
    return varied(space, material, color, material->shader);
}

const wu_material *wu_shaded(wu_draw_space *space, const wu_material *material, wu_variant shader) {
    return varied(space, material, material->color, shader);
}

// Returns the views that the mesh is in, once its joints have moved it.
static int add_joints(wu_draw_space *space, const wu_skin *skin, const wu_mesh *mesh,
                      const wu_affine *places, wu_instance *instance, int views) {
    instance->first_joint = space->joints.count;
    wu_extent whole = WU_NO_EXTENT;
    for (int i = 0; i < skin->count; i++) {
        wu_affine joint = wu_affine_times(&places[skin->nodes[i]], &skin->inverse_binds[i]);
        wu_extent extent = wu_extent_by(&joint, &mesh->extent);
        wu_join_extents(&whole, &extent);
        *WU_PUSH(&space->joints) = joint;
    }
    whole = wu_extent_by(&instance->place, &whole);
    views = wu_views_of(space, &whole, views);
    if (!views) space->joints.count = instance->first_joint;
    return views;
}

void wu_draw_model(wu_draw_space *space, const wu_model *model, const wu_affine *places,
                   const wu_affine *place, wu_finish finish, const wu_dressing *dressing,
                   int views) {
    if (!space->eye.on) return;
    if (!places) places = model->rest;
    for (int i = 0; i < model->node_count; i++) {
        const wu_model_node *node = &model->nodes[i];
        if (node->collides || (dressing && dressing->hidden && dressing->hidden[i])) continue;
        for (int m = 0; m < node->mesh_count; m++) {
            const wu_mesh *mesh = &node->meshes[m];
            wu_instance instance = {*place, finish, -1};
            const wu_material *material = mesh->material;
            int its_views = views;
            if (dressing && dressing->dress)
                material = dressing->dress(dressing->context, material, &instance.finish);
            if (node->skin && mesh->skinned)
                its_views = add_joints(space, node->skin, mesh, places, &instance, views);
            else instance.place = wu_affine_times(place, &places[i]);
            wu_draw_mesh(space, mesh, material, &instance, its_views);
        }
    }
}

void wu_draw_light(wu_draw_space *space, wu_point_light light) {
    if (light.range > 0 && wu_sees_ball(space, light.at, light.range))
        *WU_PUSH(&space->lights) = light;
}

void wu_draw_billboard(wu_draw_space *space, const wu_billboard *billboard) {
    float radius = wu_point_length(wu_point_of(billboard->size.x, billboard->size.y, 0));
    if (wu_sees_ball(space, billboard->at, radius)) *WU_PUSH(&space->billboards) = *billboard;
}

// To an orthographic eye each billboard is a card that stands upright, so height only breaks ties.
static wu_point sorting_way(const wu_eye *eye) {
    return wu_point_of(eye->forward.x, eye->forward.y / (eye->span > 0 ? 1024.f : 1),
                       eye->forward.z);
}

// What lies on a surface is behind them all: where it would not be, that surface hides them anyway.
float wu_billboard_ahead(const wu_eye *eye, const wu_billboard *billboard) {
    if (wu_dot(billboard->normal, billboard->normal) > 0) return 1e30f;
    return wu_dot(billboard->at, sorting_way(eye));
}

// It goes by its nearest point, since it ends at the depth of what is drawn before it. A disc goes
// by its furthest, so that other volumes lie over it.
void wu_draw_volume(wu_draw_space *space, const wu_volume *volume) {
    wu_point start = wu_along_volume(volume, 0), end = wu_along_volume(volume, 1);
    if (!wu_sees_ball(space, wu_point_mix(start, end, 0.5f), volume->radius + volume->length / 2))
        return;
    wu_point way = sorting_way(&space->eye);
    float side = volume->shader->shape == WU_DISC ? 1 : -1;
    float reach = wu_reach_of_volume(volume, wu_unit(wu_point_times(way, side)));
    wu_volume *added = WU_PUSH(&space->volumes);
    *added = *volume;
    added->ahead =
        fminf(wu_dot(start, way), wu_dot(end, way)) + side * reach * wu_point_length(way);
}

typedef struct {
    float key;
    int index;
} ranked;

static int compare_ranked(const void *one, const void *other) {
    const ranked *a = one, *b = other;
    return a->key != b->key ? (a->key < b->key ? -1 : 1) : a->index - b->index;
}

static void order_billboards(wu_draw_space *space) {
    int count = space->billboards.count;
    if (count < 2) return;
    ranked *order = wu_alloc(sizeof *order * count);
    wu_billboard *sorted = wu_alloc(sizeof *sorted * count);
    for (int i = 0; i < count; i++)
        order[i] = (ranked){-wu_billboard_ahead(&space->eye, &space->billboards.items[i]), i};
    qsort(order, count, sizeof *order, compare_ranked);
    for (int i = 0; i < count; i++) sorted[i] = space->billboards.items[order[i].index];
    memcpy(space->billboards.items, sorted, sizeof *sorted * count);
    free(sorted);
    free(order);
}

static void order_volumes(wu_draw_space *space) {
    int count = space->volumes.count;
    if (count < 2) return;
    ranked *order = wu_alloc(sizeof *order * count);
    wu_volume *sorted = wu_alloc(sizeof *sorted * count);
    for (int i = 0; i < count; i++) order[i] = (ranked){-space->volumes.items[i].ahead, i};
    qsort(order, count, sizeof *order, compare_ranked);
    for (int i = 0; i < count; i++) sorted[i] = space->volumes.items[order[i].index];
    memcpy(space->volumes.items, sorted, sizeof *sorted * count);
    free(sorted);
    free(order);
}

// Leaves each gathering's `first` for the instances to be put at.
static void order_flocks(wu_draw_space *space) {
    gathering *gatherings = space->sorter->gatherings.items;
    int count = space->sorter->gatherings.count, first = 0;
    ranked *order = wu_alloc(sizeof *order * count);
    for (int i = 0; i < count; i++)
        order[i] =
            (ranked){gatherings[i].distance * (gatherings[i].pass == TRANSPARENT ? -1.f : 1), i};
    qsort(order, count, sizeof *order, compare_ranked);
    wu_flocks *lists[PASSES] = {&space->opaque, &space->casters, &space->transparent};
    for (int i = 0; i < count; i++) {
        gathering *next = &gatherings[order[i].index];
        wu_flocks *list = lists[next->pass];
        wu_flock *last = list->count ? &list->items[list->count - 1] : NULL;
        next->flock.first = first;
        if (last && are_alike(last, &next->flock) && last->first + last->count == first)
            last->count += next->flock.count;
        else *WU_PUSH(list) = next->flock;
        first += next->flock.count;
    }
    free(order);
}

void wu_finish_space(wu_draw_space *space) {
    order_billboards(space);
    order_volumes(space);
    struct wu_space_sorter *sorter = space->sorter;
    if (!sorter || !sorter->memberships.count) return;
    order_flocks(space);
    WU_RESERVE(&space->instances, sorter->memberships.count);
    space->instances.count = sorter->memberships.count;
    for (int i = 0; i < sorter->memberships.count; i++) {
        membership it = sorter->memberships.items[i];
        space->instances.items[sorter->gatherings.items[it.gathering].flock.first++] =
            sorter->instances.items[it.instance];
    }
    sorter->memberships.count = 0;
}
