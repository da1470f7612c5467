// Cubes as pieces to collide with.
#include "blocks/land/loaded.h"
#include "blocks/physics/physics.h"
#include "blocks/stock.h"

// The cubes that a region touches, from the first to the last.
typedef struct {
    wu_cube_place first, last;
} span;

static span span_of(const wu_box *region) {
    return (span){wu_cube_place_of(region->min),
                  wu_cube_place_of(wu_vec_subtract(region->max, wu_vec_of(1, 1, 1)))};
}

static wu_piece piece_between(wu_cube_place from, wu_cube_place to, wu_name material) {
    return (wu_piece){{wu_vec_of(wu_whole(from.x), wu_whole(from.y), wu_whole(from.z)),
                       wu_vec_of(wu_whole(to.x), wu_whole(to.y), wu_whole(to.z))},
                      .material = material,
                      .layers = WU_LAYER_WORLD,
                      .sorts = WU_SOLID};
}

static void visit_chunk(const wu_loaded_land *land, const wu_loaded_chunk *chunk, span cubes,
                        wu_visitor *visit, void *context) {
    int64_t left = chunk->key.x * WU_LAND_SIDE, back = chunk->key.z * WU_LAND_SIDE;
    int64_t right = left + WU_LAND_SIDE, front = back + WU_LAND_SIDE;
    if (cubes.first.y < 0 && cubes.last.y >= -WU_TALLEST_LAND) { // nobody can dig through this
        wu_piece floor = piece_between((wu_cube_place){left, -WU_TALLEST_LAND, back},
                                       (wu_cube_place){right, 0, front}, NULL);
        visit(context, &floor);
    }
    const wu_cached_chunk *cached = wu_cached(land, chunk);
    const wu_cube *cells = wu_cells_of(cached);
    const wu_cube_kind *kinds = wu_kinds_of(land)->kinds;
    for (int64_t y = wu_max(cubes.first.y, 0); y <= wu_min(cubes.last.y, cached->top - 1); y++) {
        for (int64_t z = wu_max(cubes.first.z, back); z <= wu_min(cubes.last.z, front - 1); z++) {
            for (int64_t x = wu_max(cubes.first.x, left); x <= wu_min(cubes.last.x, right - 1);
                 x++) {
                const wu_cube_kind *kind = &kinds[cells[wu_cube_index(x, y, z)]];
                if (!kind->solid) continue;
                wu_piece piece = piece_between(
                    (wu_cube_place){x, y, z}, (wu_cube_place){x + 1, y + 1, z + 1}, kind->material);
                visit(context, &piece);
            }
        }
    }
}

static bool is_vast(wu_chunk_key first, wu_chunk_key last) {
    return last.x - first.x >= WU_RING_SIDE || last.z - first.z >= WU_RING_SIDE;
}

// Without a visitor it only tells whether the region touches any chunk that is loaded.
static bool visit_land(const void *source, const wu_box *region, wu_visitor *visit, void *context) {
    const wu_loaded_land *land = wu_loaded_land_of(source);
    span cubes = span_of(region);
    if (!land || cubes.first.y >= land->height || cubes.last.y < -WU_TALLEST_LAND) return false;
    wu_chunk_key first = wu_chunk_key_of(cubes.first.x, cubes.first.z), key;
    wu_chunk_key last = wu_chunk_key_of(cubes.last.x, cubes.last.z);
    bool touches = false;
    for (int i = 0; is_vast(first, last) && i < land->chunks.count; i++) {
        key = land->chunks.items[i].key;
        if (key.x < first.x || key.x > last.x || key.z < first.z || key.z > last.z) continue;
        if (!visit) return true;
        visit_chunk(land, &land->chunks.items[i], cubes, visit, context);
        touches = true;
    }
    for (key.z = first.z; !is_vast(first, last) && key.z <= last.z; key.z++) {
        for (key.x = first.x; key.x <= last.x; key.x++) {
            const wu_loaded_chunk *chunk = wu_loaded_chunk_at(land, key);
            if (chunk && !visit) return true;
            if (chunk) visit_chunk(land, chunk, cubes, visit, context);
            touches |= chunk != NULL;
        }
    }
    return touches;
}

static bool is_loaded(const void *source, const wu_box *region) {
    const wu_loaded_land *land = wu_loaded_land_of(source);
    span cubes = span_of(region);
    wu_chunk_key first = wu_chunk_key_of(cubes.first.x, cubes.first.z), key;
    wu_chunk_key last = wu_chunk_key_of(cubes.last.x, cubes.last.z);
    for (key.z = first.z; key.z <= last.z; key.z++)
        for (key.x = first.x; key.x <= last.x; key.x++)
            if (!wu_loaded_chunk_at(land, key)) return false;
    return true;
}

static wu_expanse expanse_of(const wu_world *world) {
    return wu_land_of(world) ? (wu_expanse){world, visit_land, is_loaded} : (wu_expanse){0};
}

void wu_add_solid_land(wu_registry *registry) {
    static const wu_expanse_giver giver = {"land", expanse_of};
    wu_add_expanse_giver(registry, &giver);
}
