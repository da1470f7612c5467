#include "blocks/kits/stored_assembly.h"

#include "assets/archive/cooked.h"
#include "blocks/kits/cooked_kits.h"
#include "blocks/space/billboard.h"
#include "blocks/space/lamp.h"

static const wu_component *ornament_type(bool is_lamp) {
    return is_lamp ? &wu_lamp_component : &wu_billboard_component;
}

// NULL if the piece has not that many.
static const void *ornament_of(const wu_kit_piece *piece, bool is_lamp, int index) {
    wu_list list = is_lamp ? piece->source->lamps : piece->source->billboards;
    return index < list.count ? (const char *)list.items + ornament_type(is_lamp)->type.size * index
                              : NULL;
}

static bool take_figure(wu_arena *arena, const wu_kit *kit, const wu_stored_figure *stored,
                        const wu_figure **figure) {
    const wu_kit_piece *piece = wu_kit_piece_named(kit, stored->piece);
    if (!piece) return false;
    *figure = stored->merged ? &piece->merged : &piece->figure;
    if (!stored->paint_count) return true;
    wu_figure painted = **figure;
    wu_figure_part *parts = wu_arena_copy(arena, painted.parts, sizeof *parts * painted.count);
    for (const wu_stored_paint *it = stored->paints; it < stored->paints + stored->paint_count;
         it++) {
        if (it->part >= painted.count) return false;
        wu_material *material = wu_arena_copy(arena, parts[it->part].material, sizeof *material);
        material->color = it->color;
        material->transparent = it->transparent;
        parts[it->part].material = material;
    }
    painted.parts = parts;
    *figure = wu_arena_copy(arena, &painted, sizeof painted);
    return true;
}

static const wu_prop *take_props(wu_loader *loader, const wu_kit *kit,
                                 const wu_stored_assembly *stored) {
    const wu_figure **figures = WU_NEW(loader->scratch, const wu_figure *, stored->figure_count);
    for (int i = 0; i < stored->figure_count; i++)
        if (!take_figure(loader->reader.arena, kit, &stored->figures[i], &figures[i])) return NULL;
    wu_prop *props = WU_NEW(loader->reader.arena, wu_prop, stored->prop_groups.count);
    for (int i = 0; i < stored->prop_groups.count; i++) {
        const wu_stored_prop *it = &stored->props[i];
        if (it->figure >= stored->figure_count) return NULL;
        props[i] = (wu_prop){figures[it->figure], it->at, it->turned, it->tint};
    }
    return props;
}

static const wu_ornament *take_ornaments(wu_reader *reader, const wu_kit *kit,
                                         const wu_stored_assembly *stored) {
    wu_ornament *ornaments = WU_NEW(reader->arena, wu_ornament, stored->ornament_groups.count);
    for (int i = 0; i < stored->ornament_groups.count; i++) {
        const wu_stored_ornament *it = &stored->ornaments[i];
        const wu_kit_piece *piece = wu_kit_piece_named(kit, it->piece);
        const void *value = piece ? ornament_of(piece, it->is_lamp, it->index) : NULL;
        if (!value) return NULL;
        ornaments[i] = (wu_ornament){
            wu_lookup(reader->registry, WU_LIKENESS_FAMILY, ornament_type(it->is_lamp)->type.name),
            value, it->at, it->turned, it->reach};
    }
    return ornaments;
}

bool wu_take_cooked_assembly(wu_loader *loader, const char *step, wu_assembly *assembly) {
    wu_reader *reader = &loader->reader;
    wu_stored_assembly stored;
    if (!wu_take_cooked(loader, step, &wu_assembly_mould, &stored)) return false;
    const wu_asset *asset =
        wu_load(reader->catalogue, stored.kit, "kit", (wu_place){loader->file}, reader->problems);
    if (!asset) return false;
    const wu_kit *kit = asset->data;
    struct wu_scenery_parts parts = {take_props(loader, kit, &stored),
                                     take_ornaments(reader, kit, &stored), stored.prop_groups,
                                     stored.ornament_groups};
    if (!parts.props || !parts.ornaments)
        return wu_error(reader->problems, (wu_place){loader->file}, "archive-damaged",
                        "does not fit its kit in the archive; get or cook that again");
    if (!stored.prop_groups.count) parts.props = NULL;
    if (!stored.ornament_groups.count) parts.ornaments = NULL;
    *assembly = (wu_assembly){stored.boxes, .bounds = stored.bounds, .lit = stored.lit,
                              .grid = kit->source.grid};
    if (parts.props || parts.ornaments)
        assembly->scenery = wu_arena_copy(reader->arena, &parts, sizeof parts);
    return true;
}

static bool is_repainted(const wu_figure_part *plain, const wu_figure_part *part) {
    const wu_material *a = plain->material, *b = part->material;
    bool same = plain->mesh == part->mesh && plain->shadow == part->shadow && a->name == b->name;
    for (int i = 0; i < 12; i++)
        same &= plain->place.rows[i / 4][i % 4] == part->place.rows[i / 4][i % 4];
    return same;
}

// Whether the figure is `plain` in other colours, which it then notes.
static bool note_paints(wu_arena *arena, const wu_figure *plain, const wu_figure *figure,
                        wu_stored_figure *stored) {
    if (plain->count != figure->count) return false;
    wu_stored_paint *paints = WU_NEW(arena, wu_stored_paint, figure->count);
    int count = 0;
    for (int i = 0; i < figure->count; i++) {
        const wu_material *material = figure->parts[i].material;
        if (!is_repainted(&plain->parts[i], &figure->parts[i])) return false;
        if (material != plain->parts[i].material)
            paints[count++] = (wu_stored_paint){i, material->color, material->transparent};
    }
    stored->paints = paints;
    stored->paint_count = count;
    return true;
}

static bool store_figure(wu_arena *arena, const wu_kit *kit, const wu_figure *figure,
                         wu_stored_figure *stored) {
    for (int painted = 0; painted < 2; painted++)
        for (int i = 0; i < 2 * kit->count; i++) {
            const wu_kit_piece *piece = &kit->pieces[i / 2];
            const wu_figure *plain = i % 2 ? &piece->merged : &piece->figure;
            *stored = (wu_stored_figure){piece->name, i % 2};
            if (painted ? note_paints(arena, plain, figure, stored) : plain == figure) return true;
        }
    return false;
}

static bool store_props(wu_arena *arena, const wu_kit *kit, wu_list list,
                        wu_stored_assembly *stored) {
    const wu_figure **known = WU_NEW(arena, const wu_figure *, list.count);
    wu_stored_figure *figures = WU_NEW(arena, wu_stored_figure, list.count);
    wu_stored_prop *props = WU_NEW(arena, wu_stored_prop, list.count);
    stored->figures = figures;
    stored->props = props;
    for (int i = 0; i < list.count; i++) {
        const wu_prop *prop = (const wu_prop *)list.items + i;
        int number = 0;
        while (number < stored->figure_count && known[number] != prop->figure) number++;
        props[i] = (wu_stored_prop){prop->at, prop->turned, prop->tint, number};
        if (number < stored->figure_count) continue;
        known[stored->figure_count++] = prop->figure;
        if (!store_figure(arena, kit, prop->figure, &figures[number])) return false;
    }
    return true;
}

static bool store_ornament(const wu_kit *kit, const wu_ornament *it, wu_stored_ornament *stored) {
    for (int i = 0; i < 2 * kit->count; i++) {
        const wu_kit_piece *piece = &kit->pieces[i / 2];
        const void *value;
        for (int index = 0; (value = ornament_of(piece, i % 2, index)); index++) {
            *stored =
                (wu_stored_ornament){piece->name, i % 2, index, it->at, it->turned, it->reach};
            if (value == it->value) return true;
        }
    }
    return false;
}

void wu_offer_cooked_assembly(wu_loader *loader, const char *step, const wu_asset *kit,
                              const wu_assembly *assembly) {
    wu_reader *reader = &loader->reader;
    if (!wu_is_cooking(reader->catalogue) || !assembly->scenery || assembly->placements.count)
        return;
    if (!kit) kit = wu_known_asset(reader->catalogue, wu_intern(reader->registry, WU_STARTER_KIT));
    wu_list list = wu_ornaments_of(assembly);
    wu_stored_ornament *ornaments = WU_NEW(loader->scratch, wu_stored_ornament, list.count);
    wu_stored_assembly stored = {kit->path,
                                 assembly->boxes,
                                 assembly->bounds,
                                 assembly->lit,
                                 .ornaments = ornaments,
                                 .prop_groups = assembly->scenery->prop_groups,
                                 .ornament_groups = assembly->scenery->ornament_groups};
    bool fits = store_props(loader->scratch, kit->data, wu_props_of(assembly), &stored);
    for (int i = 0; i < list.count; i++)
        fits &= store_ornament(kit->data, (const wu_ornament *)list.items + i, &ornaments[i]);
    if (fits) wu_offer_cooked(loader, step, &wu_assembly_mould, &stored);
}
