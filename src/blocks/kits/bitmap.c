#include "blocks/kits/bitmap.h"

#include "blocks/space/model.h"
#include "blocks/terrain/terrain_file.h"
#include "windup/physics.h"

enum { MOST_COLORS = 256, MOST_WARNINGS = 8 };

#define CUBE_MODEL "stock/3d/cube.model.json"

// Alpha only says whether a pixel is there at all.
static bool same_color(wu_color a, wu_color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

static bool is_painted(wu_color pixel) {
    return pixel.a >= 128;
}

static bool is_among(wu_color color, const wu_color *colors, int count) {
    while (count--)
        if (same_color(color, colors[count])) return true;
    return false;
}

void wu_check_bitmap(wu_reader *reader, const wu_node *node, const wu_kit_placement *placed) {
    wu_node file = wu_member(node, "bitmap"), legend = wu_member(node, "legend");
    if (placed->legend.count > MOST_COLORS) {
        wu_error(reader->problems, wu_node_place(&legend), "too-large",
                 "this is over the limit of %d colours; use two bitmaps", MOST_COLORS);
        return;
    }
    wu_color known[MOST_COLORS + MOST_WARNINGS] = {0};
    int count = 0;
    for (int i = 0; i < placed->legend.count; i++) {
        wu_node entry = wu_member(&legend, ((const wu_entry *)placed->legend.items)[i].key);
        if (!entry.json) continue;
        if (!wu_parse_color(entry.key, &known[count]))
            wu_error(reader->problems, wu_key_place(&entry), "unknown-key",
                     "\"%s\" is no colour; write one such as \"#ff8800\"", entry.key);
        else if (is_among(known[count], known, count))
            wu_error(reader->problems, wu_key_place(&entry), "conflict",
                     "the legend has the colour \"%s\" already; keep one", entry.key);
        else count++;
    }
    wu_arena scratch = {0};
    wu_image picture = wu_first_frame_of(&scratch, placed->bitmap);
    for (int i = 0, most = count + MOST_WARNINGS;
         i < picture.width * picture.height && count < most; i++) {
        wu_color pixel = picture.pixels[i];
        if (!is_painted(pixel) || is_among(pixel, known, count)) continue;
        known[count++] = pixel;
        wu_warn(
            reader->problems, wu_node_place(legend.json ? &legend : &file), "unknown-color",
            "%s has the colour \"#%02x%02x%02x\", first at pixel %d, %d, which stands for nothing; add it to \"legend\", or erase it",
            placed->bitmap->path, pixel.r, pixel.g, pixel.b, i % picture.width, i / picture.width);
    }
    wu_arena_free(&scratch);
}

// A piece 1 m tall that fills a cell. NULL after an error.
static const wu_kit_piece *cube_piece(wu_layout *layout, const wu_bitmap_cube *cube, wu_vec cell,
                                      const wu_node *node) {
    wu_reader *reader = &layout->loader->reader;
    const wu_asset *asset =
        wu_load(reader->catalogue, CUBE_MODEL, "model", wu_node_place(node), reader->problems);
    if (!asset) return NULL;
    const wu_model *model = asset->data;
    bool *taken = WU_NEW(layout->loader->scratch, bool, model->node_count);
    memset(taken, true, (size_t)model->node_count);
    wu_affine place = wu_turned_and_scaled(0, wu_to_point(wu_vec_of(cell.x, WU_ONE, cell.z)));
    place.rows[1][3] = 0.5f;
    wu_vec least = wu_vec_of(-cell.x / 2, 0, -cell.z / 2);
    wu_piece box = {{least, wu_vec_add(least, wu_vec_of(cell.x, WU_ONE, cell.z))},
                    .material = cube->material,
                    .layers = WU_LAYER_WORLD,
                    .sorts = WU_SOLID};
    wu_piece_source source = {.tint = cube->color, .free = true};
    wu_kit_piece piece = {"cube", wu_arena_copy(layout->arena, &source, sizeof source),
                          .figure = wu_figure_of(layout->arena, model, taken, &place, false),
                          .boxes = {wu_arena_copy(layout->arena, &box, sizeof box), 1}};
    return wu_arena_copy(layout->arena, &piece, sizeof piece);
}

typedef struct {
    wu_fixed top;
    bool has_cells; // some of it keeps to the grid
} stature;

// Adds a piece's meshes and boxes to what is known.
static void measure(const wu_layout *layout, const wu_kit_piece *piece, stature *found) {
    const wu_piece_source *source = piece->source;
    wu_layout trial = wu_begin_layout(layout->loader, layout->kit, &layout->list);
    trial.arena = layout->loader->scratch;
    wu_lay_out_piece(&trial, piece);
    for (int i = 0; i < trial.props.count; i++)
        found->top = wu_max(found->top, wu_box_of_prop(&trial.props.items[i]).max.y);
    for (int i = 0; i < trial.boxes.count; i++)
        found->top = wu_max(found->top, trial.boxes.items[i].box.max.y);
    found->has_cells |=
        source->model || piece->boxes.count || trial.cells.min.x <= trial.cells.max.x;
    wu_end_layout(&trial);
    found->has_cells &= !source->free;
}

// That of the tallest of its variants.
static stature stature_of(const wu_layout *layout, const wu_kit_piece *piece) {
    stature found = {0};
    wu_list variants = piece->source->variants;
    for (const wu_piece_variant *variant = variants.items; variants.count--; variant++)
        if (variant->piece)
            measure(layout, wu_kit_piece_named(layout->kit, variant->piece), &found);
    measure(layout, piece, &found);
    return found;
}

// Of its model, or else of its solid.
static wu_fixed height_of_prefab(const wu_prefab *prefab) {
    const wu_shown_model *shown = wu_part_of(prefab, &wu_model_component);
    const wu_solid *solid = wu_part_of(prefab, &wu_solid_component);
    if (!shown || !shown->model) return solid ? solid->offset.y + solid->size.y : 0;
    const wu_extent *extent = &((const wu_model *)shown->model->data)->extent;
    if (wu_is_empty_extent(extent)) return 0;
    return shown->offset.y + wu_from_double(extent->max.y * wu_to_double(shown->scale.y));
}

static void grow(wu_vec *vec, double times) {
    for (int axis = 0; axis < WU_AXES; axis++)
        vec->axis[axis] = wu_from_double(wu_to_double(vec->axis[axis]) * times);
}

static void grow_prefab(wu_reader *reader, wu_prefab *prefab, double times) {
    if (wu_part_of(prefab, &wu_model_component)) {
        wu_shown_model *shown = wu_own_part(reader, &prefab->parts, &wu_model_component);
        grow(&shown->scale, times);
        grow(&shown->offset, times);
    }
    if (wu_part_of(prefab, &wu_solid_component)) {
        wu_solid *solid = wu_own_part(reader, &prefab->parts, &wu_solid_component);
        grow(&solid->size, times);
        grow(&solid->offset, times);
    }
}

// A prop keeps its shape, and a piece that keeps to the grid keeps its cells.
static bool bring_to_height(wu_layout *layout, wu_bitmap_sign *sign, const wu_node *node) {
    wu_reader *reader = &layout->loader->reader;
    wu_kit_placement *placed = &sign->placed;
    stature own = sign->piece ? stature_of(layout, sign->piece)
                              : (stature){height_of_prefab(&placed->entity.prefab)};
    wu_node height = wu_member(node, "height");
    if (own.top < WU_ONE / 100)
        return wu_error(
            reader->problems, wu_node_place(&height), "conflict",
            "this has no model or solid above its pivot that could be made so tall; remove \"height\", or lift it with \"at\"");
    double times = (double)placed->height / (double)own.top;
    if (!sign->piece) grow_prefab(reader, &placed->entity.prefab, times);
    else if (!own.has_cells) grow(&placed->scale, times);
    if (sign->piece) placed->scale.y = wu_from_double(times);
    return true;
}

static bool read_sign(wu_layout *layout, const wu_node *node, wu_vec cell, wu_bitmap_sign *sign) {
    wu_kit_placement *placed = &sign->placed;
    if (placed->is_cube) {
        placed->scale.y = placed->height ? placed->height : WU_ONE;
        sign->piece = cube_piece(layout, &placed->cube, cell, node);
        return sign->piece != NULL;
    }
    if (placed->piece) {
        sign->piece =
            wu_expect_piece(layout->loader->reader.problems, layout->kit, placed->piece, node);
        if (!sign->piece) return false;
    }
    return !placed->height || bring_to_height(layout, sign, node);
}

bool wu_read_bitmap(wu_layout *layout, const wu_kit_placement *placed, const wu_node *node,
                    wu_bitmap *bitmap) {
    wu_arena *scratch = layout->loader->scratch;
    wu_bitmap_sign *signs = WU_NEW(scratch, wu_bitmap_sign, placed->legend.count);
    *bitmap = (wu_bitmap){wu_first_frame_of(scratch, placed->bitmap), .signs = signs,
                          .sign_count = placed->legend.count};
    for (int axis = WU_X; axis <= WU_Z; axis += WU_Z) {
        wu_fixed usual = placed->on_terrain && layout->terrain
                             ? layout->ground.heights->cell_size
                             : layout->kit->source.grid.axis[axis];
        bitmap->step.axis[axis] = placed->step.axis[axis] ? wu_abs(placed->step.axis[axis]) : usual;
    }
    wu_node legend = wu_member(node, "legend");
    bool known = true;
    for (int i = 0; i < placed->legend.count; i++) {
        const wu_entry *entry = (const wu_entry *)placed->legend.items + i;
        wu_node item = wu_member(&legend, entry->key);
        signs[i].placed = *(const wu_kit_placement *)entry->value;
        known &= wu_parse_color(entry->key, &signs[i].color) &&
                 read_sign(layout, &item, bitmap->step, &signs[i]);
    }
    return known;
}

const wu_bitmap_sign *wu_sign_at(const wu_bitmap *bitmap, int x, int y) {
    wu_color pixel = bitmap->picture.pixels[y * bitmap->picture.width + x];
    for (int i = 0; is_painted(pixel) && i < bitmap->sign_count; i++)
        if (same_color(pixel, bitmap->signs[i].color))
            return bitmap->signs[i].placed.repeat ? &bitmap->signs[i] : NULL;
    return NULL;
}

bool wu_find_terrain(wu_layout *layout, wu_list placements) {
    wu_problems *problems = layout->loader->reader.problems;
    const wu_asset_kind *kind = wu_kind_of(layout->loader->reader.catalogue, layout->loader->path);
    for (int i = 0; i < placements.count; i++) {
        const wu_kit_placement *placed = (const wu_kit_placement *)placements.items + i;
        wu_node item = wu_item(&layout->list, i);
        if ((placed->terrain || placed->bitmap) && kind && !wu_equal(kind->family, "scene"))
            return wu_error(problems, wu_node_place(&item), "conflict",
                            "only a scene can place a \"%s\"; move it to one",
                            placed->terrain ? "terrain" : "bitmap");
        if (!placed->terrain) continue;
        if (layout->terrain)
            return wu_error(problems, wu_node_place(&item), "conflict",
                            "a scene has one terrain; paint the two as one picture");
        layout->terrain = placed->terrain->data;
        layout->ground = wu_piece_of_heights(&layout->terrain->map, placed->entity.at);
        layout->ground.layers = WU_LAYER_WORLD;
        layout->ground.material = layout->terrain->source.material;
    }
    return true;
}

wu_fixed wu_terrain_under(const wu_layout *layout, wu_vec place) {
    return layout->terrain ? wu_ground_height(&layout->ground, place) : 0;
}

wu_fixed wu_terrain_dip(const wu_layout *layout, wu_vec place, wu_vec size) {
    wu_fixed middle = wu_terrain_under(layout, place), lowest = middle;
    for (int z = -1; z <= 1; z++)
        for (int x = -1; x <= 1; x++) {
            wu_vec edge = wu_vec_add(place, wu_vec_of(x * size.x / 2, 0, z * size.z / 2));
            lowest = wu_min(lowest, wu_terrain_under(layout, edge));
        }
    return middle - lowest;
}
