// Loads a kit: works out each piece's meshes, boxes and cells, and tries out its assemblies.
#include "blocks/kits/layout.h"

#include "base/sort.h"
#include "blocks/kits/cooked_kits.h"
#include "blocks/stock.h"
#include "windup/physics.h"

#include <stdlib.h>

typedef struct {
    wu_loader *loader;
    wu_kit *kit;
    wu_node pieces;
    int8_t *heights; // by piece: how deep its assemblies nest, from 1; or 0 while it is not known
    const wu_list *cooked_boxes; // by piece, or NULL
    const wu_kit_piece *chain[WU_DEEPEST_ASSEMBLY];
} loading;

const wu_kit_piece *wu_kit_piece_named(const wu_kit *kit, wu_name name) {
    for (int low = 0, high = kit->count; name && low < high;) {
        int middle = (low + high) / 2;
        const wu_kit_piece *piece = &kit->pieces[kit->by_name[middle]];
        if (piece->name == name) return piece;
        if (strcmp(piece->name, name) < 0) low = middle + 1;
        else high = middle;
    }
    return NULL;
}

const wu_kit_piece *wu_expect_piece(wu_problems *problems, const wu_kit *kit, wu_name name,
                                    const wu_node *node) {
    const wu_kit_piece *piece = wu_kit_piece_named(kit, name);
    if (piece) return piece;
    wu_guess guess = {.word = name};
    for (int i = 0; i < kit->count; i++) wu_guess_offer(&guess, kit->pieces[i].name);
    wu_node member = wu_member(node, "piece");
    wu_error(problems, wu_node_place(member.json ? &member : node), "unknown-piece",
             "the kit has no piece \"%s\"; %s", name,
             wu_guess_advice(&guess, "it has none at all"));
    return NULL;
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(const wu_kit_piece *const *)a)->name, (*(const wu_kit_piece *const *)b)->name);
}

static void list_pieces(wu_loader *loader, wu_kit *kit) {
    const wu_entry *entries = kit->source.pieces.items;
    kit->count = kit->source.pieces.count;
    kit->pieces = WU_NEW(loader->reader.arena, wu_kit_piece, kit->count);
    const wu_kit_piece **sorted = WU_NEW(loader->scratch, const wu_kit_piece *, kit->count);
    for (int i = 0; i < kit->count; i++) {
        kit->pieces[i] = (wu_kit_piece){entries[i].key, entries[i].value, WU_UNMOVED,
                                        .figure.extent = WU_NO_EXTENT};
        sorted[i] = &kit->pieces[i];
    }
    wu_sort((void *)sorted, kit->count, sizeof(const wu_kit_piece *), compare_names, NULL);
    int32_t *by_name = WU_NEW(loader->reader.arena, int32_t, kit->count);
    for (int i = 0; i < kit->count; i++) by_name[i] = (int32_t)(sorted[i] - kit->pieces);
    kit->by_name = by_name;
}

static void add_stated_boxes(wu_boxes *boxes, wu_list stated) {
    for (const wu_stated_box *box = stated.items; stated.count--; box++) {
        wu_piece piece = {
            wu_box_around(&(wu_box){box->from, box->from}, &(wu_box){box->to, box->to}),
            .material = box->material, .layers = box->layers,
            .sorts = box->one_way ? WU_ONE_WAY : WU_SOLID,
            .ramp_axis = box->ramp >= WU_RISES_FRONT ? WU_Z : WU_X};
        bool low_at_max = box->ramp == WU_RISES_LEFT || box->ramp == WU_RISES_BACK;
        if (box->ramp) piece.sunk[low_at_max] = wu_box_side(&piece.box, WU_Y);
        *WU_PUSH(boxes) = piece;
    }
}

static wu_list boxes_of(wu_loader *loader, const wu_kit_piece *piece, const bool *nodes) {
    const wu_piece_source *source = piece->source;
    int how = source->boxes.how;
    wu_boxes boxes = {0};
    add_stated_boxes(&boxes, source->boxes.stated);
    if (how == WU_USUAL_BOXES && source->model) {
        wu_figure colliders =
            wu_figure_of(loader->scratch, source->model->data, nodes, &piece->correction, true);
        wu_add_node_boxes(&boxes, &colliders, source->detail);
        if (!colliders.count) how = WU_FITTED_BOXES;
    }
    if (how == WU_FITTED_BOXES) wu_add_fitted_boxes(&boxes, &piece->figure, source->detail);
    if (how == WU_ONE_BOX && piece->figure.count)
        *WU_PUSH(&boxes) = wu_piece_around(&piece->figure.extent);
    for (int i = 0; i < boxes.count; i++)
        if (!boxes.items[i].material) boxes.items[i].material = source->material;
    wu_merge_boxes(&boxes);
    return (wu_list){WU_KEEP(loader->reader.arena, &boxes), boxes.count};
}

// -1 after an error.
static int expect_node(wu_problems *problems, const wu_asset *asset, wu_name name, wu_node node) {
    const wu_model *model = asset->data;
    int found = wu_node_named(model, name);
    if (found >= 0) return found;
    wu_guess guess = {.word = name ? name : ""};
    for (int i = 0; i < model->node_count; i++)
        if (model->nodes[i].name) wu_guess_offer(&guess, model->nodes[i].name);
    wu_error(problems, wu_node_place(&node), "unknown-node", "%s has no node \"%s\"; %s",
             asset->path, guess.word, wu_guess_advice(&guess, "none of its nodes has a name"));
    return -1;
}

// By node of the model: whether it is part of the piece. `top` is -1 for the whole model.
static const bool *nodes_of(wu_loader *loader, const wu_piece_source *source, int top,
                            const wu_node *node) {
    const wu_model *model = source->model->data;
    bool *taken = WU_NEW(loader->scratch, bool, model->node_count);
    bool *left_out = WU_NEW(loader->scratch, bool, model->node_count);
    wu_node without = wu_member(node, "without");
    for (int i = 0; i < source->without.count; i++) {
        int found = expect_node(loader->reader.problems, source->model,
                                ((const wu_name *)source->without.items)[i], wu_item(&without, i));
        if (found >= 0) left_out[found] = true;
    }
    for (int i = 0; i < model->node_count; i++) {
        int parent = model->nodes[i].parent;
        taken[i] = !left_out[i] && (i == top || (parent < 0 ? top < 0 : taken[parent]));
    }
    return taken;
}

static void take_model(wu_arena *arena, const wu_kit *kit, wu_kit_piece *piece, int node,
                       const bool *nodes) {
    const wu_piece_source *source = piece->source;
    const wu_model *model = source->model->data;
    wu_pose shift = WU_AT_REST;
    shift.translation = wu_to_point(wu_vec_negate(source->pivot));
    if (node >= 0)
        shift.translation =
            wu_point_subtract(shift.translation, wu_translation_of(&model->rest[node]));
    wu_affine moved = wu_affine_of(&shift);
    wu_affine turned =
        wu_turned_and_scaled(source->turn, wu_point_times(wu_to_point(source->scale),
                                                          (float)wu_to_double(kit->source.scale)));
    piece->correction = wu_affine_times(&turned, &moved);
    wu_figure figure = wu_figure_of(arena, model, nodes, &piece->correction, false);
    for (int i = 0; i < figure.count; i++)
        ((wu_figure_part *)figure.parts)[i].shadow = source->shadow;
    figure = wu_recolored_figure(arena, &figure, kit->source.colors);
    piece->figure = wu_recolored_figure(arena, &figure, source->colors);
}

static void shape_piece(const loading *load, wu_kit_piece *piece, const wu_node *node) {
    wu_reader *reader = &load->loader->reader;
    const wu_kit *kit = load->kit, *base = kit->source.base ? kit->source.base->data : NULL;
    const wu_kit_piece *inherited = base ? wu_kit_piece_named(base, piece->name) : NULL;
    const wu_piece_source *source = piece->source;
    const bool *nodes = NULL;
    if (source->model) {
        int top = source->node ? expect_node(reader->problems, source->model, source->node,
                                             wu_member(node, "node"))
                               : -1;
        nodes = nodes_of(load->loader, source, top, node);
        take_model(reader->arena, kit, piece, top, nodes);
    }
    bool same =
        inherited && inherited->source == piece->source && base->source.scale == kit->source.scale;
    piece->boxes = load->cooked_boxes ? load->cooked_boxes[piece - kit->pieces]
                   : same             ? inherited->boxes
                                      : boxes_of(load->loader, piece, nodes);
}

static bool report_nesting(const loading *load, const wu_kit_piece *piece, int depth,
                           const wu_node *node) {
    wu_problems *problems = load->loader->reader.problems;
    wu_buffer chain = {0};
    for (int i = 0; i < depth; i++)
        if (chain.length || load->chain[i] == piece)
            wu_buffer_format(&chain, "%s -> ", load->chain[i]->name);
    if (chain.length)
        wu_error(problems, wu_node_place(node), "cycle",
                 "this puts \"%s\" inside itself: %s%s; remove one of those", piece->name,
                 chain.bytes, piece->name);
    else
        wu_error(problems, wu_node_place(node), "too-deep",
                 "assemblies nest over %d deep here; place some of them directly",
                 WU_DEEPEST_ASSEMBLY);
    free(chain.bytes);
    return false;
}

static bool assemble(loading *load, wu_kit_piece *piece, int depth);

// False if the piece is not fit to be used within the one at hand, which is at `depth`.
static bool assemble_part(loading *load, wu_name name, const wu_node *node, int depth) {
    if (!name) return true;
    const wu_kit_piece *found =
        wu_expect_piece(load->loader->reader.problems, load->kit, name, node);
    if (!found) return false;
    ptrdiff_t index = found - load->kit->pieces;
    bool circles = depth + 1 == WU_DEEPEST_ASSEMBLY;
    for (int i = 0; i <= depth; i++) circles |= load->chain[i] == found;
    if (circles) return report_nesting(load, found, depth + 1, node);
    if (!assemble(load, &load->kit->pieces[index], depth + 1)) return false;
    if (load->heights[index] == WU_DEEPEST_ASSEMBLY) return report_nesting(load, found, 0, node);
    int8_t *height = &load->heights[load->chain[depth] - load->kit->pieces];
    *height = (int8_t)wu_max(*height, load->heights[index] + 1);
    return true;
}

// Those in a piece come before it. Each is tried once, and has a height below 0 if it failed.
static bool assemble(loading *load, wu_kit_piece *piece, int depth) {
    int8_t *height = &load->heights[piece - load->kit->pieces];
    if (*height) return *height > 0;
    const wu_piece_source *source = piece->source;
    wu_node node = wu_member(&load->pieces, piece->name);
    wu_node pieces = wu_member(&node, "pieces"), variants = wu_member(&node, "variants");
    bool whole = true;
    *height = 1;
    load->chain[depth] = piece;
    for (int i = 0; i < source->pieces.count; i++) {
        wu_node item = wu_item(&pieces, i);
        const wu_kit_placement *placed = (const wu_kit_placement *)source->pieces.items + i;
        if (placed->terrain || placed->bitmap || placed->on_terrain)
            whole = wu_error(
                load->loader->reader.problems, wu_node_place(&item), "conflict",
                "terrains and bitmaps are for a scene; say this where the scene places its pieces");
        else if (placed->voxels)
            whole = wu_error(
                load->loader->reader.problems, wu_node_place(&item), "conflict",
                "\"voxels\" are for a scene or a room; to draw them as a piece, name the file as its \"model\"");
        else whole &= assemble_part(load, placed->piece, &item, depth);
    }
    for (int i = 0; i < source->variants.count; i++) {
        wu_node item = wu_item(&variants, i);
        whole &= assemble_part(load, ((const wu_piece_variant *)source->variants.items)[i].piece,
                               &item, depth);
    }
    whole = whole && wu_try_assembly(load->loader, load->kit, piece, &node);
    if (!whole) *height = -1;
    return whole;
}

static const void *load_kit(wu_loader *loader) {
    wu_problems *problems = loader->reader.problems;
    wu_node root;
    const wu_kit_source *source = wu_load_described(loader, &wu_kit_source_type, &root);
    if (!source) return NULL;
    int errors = problems->errors;
    wu_kit *kit = WU_NEW(loader->reader.arena, wu_kit, 1);
    kit->source = *source;
    list_pieces(loader, kit);
    loading load = {loader, kit, wu_member(&root, "pieces"),
                    WU_NEW(loader->scratch, int8_t, kit->count), wu_take_cooked_boxes(loader, kit)};
    for (int i = 0; i < kit->count; i++) {
        wu_node node = wu_member(&load.pieces, kit->pieces[i].name);
        shape_piece(&load, &kit->pieces[i], &node);
    }
    for (int i = 0; i < kit->count; i++) assemble(&load, &kit->pieces[i], 0);
    if (problems->errors != errors) return NULL;
    wu_offer_cooked_boxes(loader, kit);
    wu_expect_materials(problems, kit, NULL, &root);
    bool resized = wu_member(&root, "grid").json || wu_member(&root, "scale").json;
    for (const wu_kit_piece *piece = kit->pieces; piece < kit->pieces + kit->count; piece++) {
        wu_node node = wu_member(&load.pieces, piece->name);
        if (node.json || resized)
            wu_check_convention(problems, kit, piece, node.json ? &node : &root);
    }
    return kit;
}

void wu_add_kit_file(wu_registry *registry) {
    static const wu_asset_kind kind = {"kit",
                                       "kit",
                                       {".kit.json"},
                                       .load = load_kit,
                                       .describe = wu_describe_kit,
                                       .type = &wu_kit_source_type};
    wu_add_asset_kind(registry, &kind);
}
