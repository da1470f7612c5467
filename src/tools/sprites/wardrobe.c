#include "tools/sprites/wardrobe.h"

#define CHARACTER "/components/character"

wu_list wu_slots_of(const wu_registry *registry, const wu_character *character, wu_arena *arena) {
    WU_ARRAY(wu_name) slots = {0};
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(registry, WU_PART_SLOTS, &i));) *WU_PUSH(&slots) = entry->name;
    for (int i = 0; i < character->slots.count; i++) {
        wu_name slot = ((const wu_name *)character->slots.items)[i];
        if (slot && !wu_lookup(registry, WU_PART_SLOTS, slot)) *WU_PUSH(&slots) = slot;
    }
    return (wu_list){
        wu_arena_adopt(arena, (void *)slots.items, sizeof(wu_name) * (size_t)slots.count),
        slots.count};
}

static wu_name bone_under(const wu_model *skeleton, const wu_model *part, int node) {
    const wu_skin *skin = part->nodes[node].skin;
    for (node = skin && skin->count ? skin->nodes[0] : node; node >= 0;
         node = part->nodes[node].parent)
        if (part->nodes[node].name && wu_node_named(skeleton, part->nodes[node].name) >= 0)
            return part->nodes[node].name;
    return NULL;
}

// A bone or a slot that is not the stock one's could be anywhere.
static bool may_be_on(wu_name slot, wu_name bone) {
    static const char *const bones[][2] = {
        {"head", " head eyes crest "},
        {"hat", " head crest "},
        {"body", " hips chest back arm_r arm_l forearm_r forearm_l hand_r hand_l "},
        {"legs", " hips thigh_r thigh_l shin_r shin_l foot_r foot_l "},
        {"hand", " hand_r forearm_r "},
        {"off_hand", " hand_l forearm_l "},
        {"back", " back "}};
    char word[64];
    snprintf(word, sizeof word, " %s ", bone);
    bool is_known = wu_equal(bone, "root"), is_elsewhere = false;
    for (int i = 0; i < WU_COUNT(bones); i++) {
        bool has_it = strstr(bones[i][1], word);
        is_known |= has_it;
        is_elsewhere |= wu_equal(bones[i][0], slot) && !has_it;
    }
    return !is_known || !is_elsewhere;
}

bool wu_part_fits(const wu_character *character, wu_list slots, wu_name slot,
                  const wu_asset *part) {
    const wu_model *model = part->data;
    const char *name = wu_path_name(part->path);
    wu_name named_for = NULL;
    for (int i = 0; i < slots.count; i++) {
        wu_name each = ((const wu_name *)slots.items)[i];
        if (!strncmp(name, each, strlen(each)) && name[strlen(each)] == '_') named_for = each;
    }
    int shapes = 0;
    bool is_only_held = true;
    for (int i = 0; i < model->node_count; i++) {
        if (!model->nodes[i].mesh_count || model->nodes[i].collides) continue;
        wu_name bone = bone_under(character->skeleton->data, model, i);
        if (!bone || (!named_for && !may_be_on(slot, bone))) return false;
        is_only_held &= may_be_on("hand", bone) != may_be_on("off_hand", bone);
        shapes++;
    }
    if (!shapes || part == character->skeleton) return false;
    return named_for ? wu_equal(named_for, slot) : !is_only_held || !wu_equal(slot, "body");
}

// It takes over `value`; NULL removes what is there, and the objects that this leaves empty.
static void put(wu_workspace *workspace, wu_draft *draft, const char *pointer, json_t *value) {
    const json_t *character = wu_value_at(draft->root, CHARACTER);
    if (value && json_is_string(character))
        wu_edit_set(workspace, draft, CHARACTER,
                    json_pack("{ss}", "skeleton", json_string_value(character)));
    if (value) {
        wu_edit_set(workspace, draft, pointer, value);
        return;
    }
    wu_arena scratch = {0};
    char *at = wu_arena_format(&scratch, "%s", pointer);
    while (strlen(at) > strlen(CHARACTER) && wu_value_at(draft->root, at) &&
           wu_edit_remove(workspace, draft, at)) {
        *strrchr(at, '/') = 0;
        if (json_object_size(wu_value_at(draft->root, at))) break;
    }
    wu_arena_free(&scratch);
}

static const char *inherited_part(const wu_prefab *prefab, wu_name slot) {
    const wu_character *own = wu_part_of(prefab, &wu_character_component);
    const wu_character *base =
        prefab->base ? wu_part_of(prefab->base->data, &wu_character_component) : NULL;
    wu_character plain = *own;
    plain.parts = base ? base->parts : (wu_outfit){0};
    wu_outfit outfit = wu_own_outfit(&plain);
    for (int i = 0; i < outfit.count; i++)
        if (wu_equal(outfit.items[i].slot, slot) && outfit.items[i].model)
            return outfit.items[i].model->path;
    return NULL;
}

void wu_edit_part(wu_workspace *workspace, wu_draft *draft, const wu_prefab *prefab, wu_name slot,
                  const char *part) {
    wu_arena scratch = {0};
    json_t *value = wu_equal(part, inherited_part(prefab, slot)) ? NULL
                    : part                                       ? json_string(part)
                                                                 : json_null();
    put(workspace, draft, wu_pointer_to_key(&scratch, CHARACTER "/parts", slot), value);
    wu_arena_free(&scratch);
}

const char *wu_pointer_to_dye(wu_arena *arena, wu_name slot, wu_name material) {
    const char *colors = CHARACTER "/colors";
    return wu_pointer_to_key(arena, slot ? wu_pointer_to_key(arena, colors, slot) : colors,
                             material);
}

void wu_edit_dye(wu_workspace *workspace, wu_draft *draft, wu_name slot, wu_name material,
                 const wu_color *color) {
    wu_arena scratch = {0};
    put(workspace, draft, wu_pointer_to_dye(&scratch, slot, material),
        color ? json_sprintf("#%02x%02x%02x", color->r, color->g, color->b) : NULL);
    wu_arena_free(&scratch);
}
