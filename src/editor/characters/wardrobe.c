// The pane in which a character's parts and colours are chosen.
#include "editor/characters/inside.h"

#include "base/hash.h"
#include "tools/sprites/wardrobe.h"

enum { THUMBNAIL = 46 }; // points

void character_free_wardrobe(wu_editor *editor, character_view *view) {
    for (int i = 0; i < view->garments.count; i++)
        editor_free_picture(editor, &view->garments.items[i].picture);
    free(view->garments.items);
    memset(&view->garments, 0, sizeof view->garments);
    wu_arena_free(&view->arena);
}

static void photograph(wu_editor *editor, character_view *view, const wu_model *model,
                       gui_picture *picture) {
    int side = (int)(THUMBNAIL * 2 * gui_scale());
    wu_point middle = wu_point_mix(model->extent.min, model->extent.max, 0.5F);
    float radius = wu_point_length(wu_point_subtract(model->extent.max, middle));
    character_begin_picture(&view->list, (wu_rect){0, 0, side, side}, middle,
                            fmaxf(radius * 0.8F, 0.01F), 40, 15);
    wu_pose pose = {.rotation = WU_UNTURNED, .scale = wu_point_of(1, 1, 1)};
    pose.translation = wu_from_eye(&view->list.space, (wu_vec){0});
    wu_affine place = wu_affine_of(&pose);
    wu_draw_model(&view->list.space, model, NULL, &place, (wu_finish){WU_WHITE, .cel = true}, NULL,
                  WU_SEEN);
    wu_draw_finish(&view->list);
    editor_render(editor, picture, &view->list);
}

static void consider(wu_editor *editor, character_view *view, wu_list slots, const char *path) {
    wu_catalogue *catalogue = view->prefab.project->catalogue;
    const wu_asset_kind *kind = wu_kind_of(catalogue, path);
    if (!kind || !wu_equal(kind->family, "model")) return;
    wu_problems unheard = {0};
    const wu_asset *part = wu_load(catalogue, path, "model", (wu_place){0}, &unheard);
    wu_problems_free(&unheard);
    for (int i = 0; part && i < slots.count; i++) {
        wu_name slot = ((const wu_name *)slots.items)[i];
        if (!wu_part_fits(character_shown(view), slots, slot, part)) continue;
        character_garment *garment = WU_PUSH(&view->garments);
        *garment = (character_garment){wu_arena_format(&view->arena, "%s", slot),
                                       wu_arena_format(&view->arena, "%s", path)};
        photograph(editor, view, part->data, &garment->picture);
    }
}

// That loads every model, so it is done only when the choice may have changed.
static void stock_up(wu_editor *editor, character_view *view, wu_list slots) {
    uint64_t hash = wu_hash_mix(wu_hash_text(character_shown(view)->skeleton->path),
                                (uint64_t)editor->files.count);
    for (int i = 0; i < slots.count; i++)
        hash = wu_hash_mix(hash, wu_hash_text(((const wu_name *)slots.items)[i]));
    if (hash == view->stocked_for) return;
    view->stocked_for = hash;
    character_free_wardrobe(editor, view);
    for (int i = 0; i < editor->files.count; i++)
        consider(editor, view, slots, editor->files.items[i]);
    for (const wu_embedded *file = wu_stock_files; file->path; file++) {
        const char *path = file->path;
        if (strstr(path, WU_STOCK_CHARACTER) &&
            wu_stock_file(view->prefab.project->catalogue, path))
            consider(editor, view, slots, path);
    }
}

static void wear(wu_editor *editor, const character_view *view, wu_name slot, const char *path) {
    wu_label_step(editor->workspace, "Change part");
    wu_edit_part(editor->workspace, editor->tab->draft, view->prefab.asset->data, slot, path);
}

static void draw_slot(wu_editor *editor, character_view *view, wu_name slot, const wu_asset *worn) {
    int shown = 0;
    gui_push_id(slot);
    for (int i = 0; i <= view->garments.count; i++) {
        const character_garment *garment =
            i < view->garments.count ? &view->garments.items[i] : NULL;
        if (garment ? !wu_equal(garment->slot, slot) : !shown && !worn) continue;
        if (shown++) gui_same_line_if_fits(THUMBNAIL + 8);
        else gui_shaded_text(GUI_DIM, "%s", slot);
        const char *path = garment ? garment->path : NULL,
                   *name = path ? wu_path_name(path) : "none";
        gui_push_number(i);
        if (gui_image_button(wu_arena_text(&editor->frame, name, strcspn(name, ".")),
                             garment ? &garment->picture : &(gui_picture){0}, THUMBNAIL,
                             wu_equal(path, worn ? worn->path : NULL)))
            wear(editor, view, slot, path);
        gui_pop_id();
        gui_tip(path ? path : "Leaves this slot bare.");
        gui_box box = gui_last_box();
        wu_pair size = gui_text_size(name);
        if (!path)
            gui_draw_text(
                (wu_pair){box.x + (box.width - size.x) / 2, box.y + (box.height - size.y) / 2},
                gui_color(GUI_DIM), 1, name);
    }
    gui_pop_id();
}

typedef WU_ARRAY(const wu_material *) material_list;

static void add_materials(material_list *materials, const wu_asset *asset) {
    const wu_model *model = asset ? asset->data : NULL;
    for (int i = 0; model && i < model->node_count; i++)
        for (int j = 0; j < model->nodes[i].mesh_count; j++) {
            const wu_material *material = model->nodes[i].meshes[j].material;
            bool is_new = material->name != NULL;
            for (int k = 0; k < materials->count; k++)
                is_new &= materials->items[k]->name != material->name;
            if (is_new) *WU_PUSH(materials) = material;
        }
}

static void draw_dye(wu_editor *editor, const wu_character *character, wu_name slot,
                     const wu_material *material) {
    wu_draft *draft = editor->tab->draft;
    wu_color color = material->color;
    for (int pass = 0; pass < 2; pass++)
        for (const wu_dye *dye = character->colors.items;
             dye < character->colors.items + character->colors.count; dye++)
            if (dye->material == material->name && dye->slot == (pass ? slot : NULL))
                color = dye->color;
    bool is_own = wu_value_at(draft->root, wu_pointer_to_dye(&editor->frame, slot, material->name));
    gui_push_id(material->name);
    gui_align_to_controls();
    gui_shaded_text(is_own ? GUI_TEXT : GUI_DIM, "%s", material->name);
    gui_same_line_at(100);
    gui_next_width(-30);
    bool changed = gui_color_field("##color", &color, false), reverted = false;
    gui_tip("The colour of all that is made of this material.");
    if (is_own) {
        gui_same_line();
        reverted = gui_tool("↺", "revert", false);
        gui_tip("Goes back to the colour that it would have.");
    }
    gui_pop_id();
    if (!changed && !reverted) return;
    wu_label_step(editor->workspace, "Change colour");
    wu_edit_dye(editor->workspace, draft, slot, material->name, reverted ? NULL : &color);
}

static void draw_colors(wu_editor *editor, character_view *view, const wu_outfit *outfit) {
    const wu_character *character = character_shown(view);
    const char *choices[WU_MOST_SLOTS + 2] = {"All parts"};
    for (int i = 0; i < outfit->count; i++) choices[i + 1] = outfit->items[i].slot;
    if (view->dyed > outfit->count) view->dyed = 0;
    gui_align_to_controls();
    gui_heading("Colours");
    gui_same_line_at(100);
    gui_next_width(-30);
    gui_choice("##dyed", &view->dyed, choices);
    gui_tip("Whether these colours are for the whole character, or for one part.");
    material_list materials = {0};
    if (!view->dyed) add_materials(&materials, character->skeleton);
    for (int i = 0; i < outfit->count; i++)
        if (!view->dyed || view->dyed == i + 1) add_materials(&materials, outfit->items[i].model);
    for (int i = 0; i < materials.count; i++)
        draw_dye(editor, character, view->dyed ? choices[view->dyed] : NULL, materials.items[i]);
    free((void *)materials.items);
}

void character_draw_wardrobe(wu_editor *editor, const editor_pane *pane) {
    character_view *view = editor->tab->state;
    const wu_character *character = character_shown(view);
    if (!character) return;
    wu_list slots = wu_slots_of(&view->prefab.project->registry, character, &editor->frame);
    wu_outfit outfit = wu_own_outfit(character);
    stock_up(editor, view, slots);
    gui_begin_disabled(editor->tab->draft->read_only);
    for (int i = 0; i < slots.count; i++) {
        wu_name slot = ((const wu_name *)slots.items)[i];
        const wu_asset *worn = NULL;
        for (int j = 0; j < outfit.count; j++)
            if (wu_equal(outfit.items[j].slot, slot)) worn = outfit.items[j].model;
        draw_slot(editor, view, slot, worn);
    }
    gui_separator();
    draw_colors(editor, view, &outfit);
    gui_end_disabled();
}
