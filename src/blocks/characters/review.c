// For `check`: holds graphs, parts and names to the skeleton that they are used with. These are
// warnings, since play may give a character another skeleton.
#include "blocks/characters/character.h"
#include "blocks/items/items.h"
#include "blocks/stock.h"
#include "logic/action_review.h"
#include "world/world.h"

#include <string.h>

static bool is_whole(const wu_character *character) {
    return character && character->skeleton && character->graph;
}

static const char *node_advice(wu_guess *guess, const wu_model *model) {
    for (int i = 0; i < model->node_count; i++)
        if (model->nodes[i].name) wu_guess_offer(guess, model->nodes[i].name);
    return wu_guess_advice(guess, "none of its nodes has a name");
}

void wu_review_bone(const wu_character *character, wu_name bone, wu_place place,
                    wu_problems *problems) {
    if (!is_whole(character) || wu_node_named(character->skeleton->data, bone) >= 0) return;
    wu_guess guess = {.word = bone ? bone : ""};
    wu_warn(problems, place, "unknown-bone", "%s has no bone \"%s\"; %s", character->skeleton->path,
            guess.word, node_advice(&guess, character->skeleton->data));
}

static void warn_of_motion(const wu_character *character, wu_name name, wu_place place,
                           wu_problems *problems) {
    wu_guess guess = {.word = name};
    wu_warn(problems, place, "unknown-motion", "%s has no motion \"%s\"; %s",
            character->skeleton->path, name, wu_motion_advice(&guess, wu_rig_of(character)));
}

void wu_review_motion(const wu_prefab *self, wu_name name, wu_place place, wu_problems *problems) {
    const wu_character *character = wu_part_of(self, &wu_character_component);
    if (name && is_whole(character) && !wu_act_named(wu_rig_of(character), name).state)
        warn_of_motion(character, name, place, problems);
}

static bool rides(const wu_model *skeleton, const wu_model *part, int node) {
    for (; node >= 0; node = part->nodes[node].parent)
        if (part->nodes[node].name && wu_node_named(skeleton, part->nodes[node].name) >= 0)
            return true;
    return false;
}

void wu_review_part(const wu_character *character, const wu_asset *part, wu_place place,
                    wu_problems *problems) {
    if (!is_whole(character)) return;
    const wu_model *skeleton = character->skeleton->data, *model = part->data;
    for (int i = 0; i < model->node_count; i++) {
        const wu_model_node *node = &model->nodes[i];
        int riding = node->skin && node->skin->count ? node->skin->nodes[0] : i;
        if (!node->mesh_count || node->collides || rides(skeleton, model, riding)) continue;
        wu_guess guess = {.word = model->nodes[riding].name ? model->nodes[riding].name : ""};
        if (guess.word[0])
            wu_warn(problems, place, "unknown-bone",
                    "the node \"%s\" of %s matches no bone of %s, and would not move; %s",
                    guess.word, part->path, character->skeleton->path,
                    node_advice(&guess, skeleton));
        else
            wu_warn(problems, place, "unknown-bone",
                    "%s has shapes that ride on no bone; put them in a node that is named for one",
                    part->path);
    }
}

bool wu_is_stock_character(wu_place place) {
    return place.path && strstr(place.path, WU_STOCK_CHARACTER);
}

static void review_graph(const wu_character *character, wu_problems *problems) {
    wu_rig rig = wu_rig_of(character);
    for (int i = 0; i < rig.graph->state_count; i++) {
        const wu_graph_state *state = &rig.graph->states[i];
        if (wu_is_stock_character(state->place)) continue;
        if (state->motion && !wu_rig_motion(rig, state->motion))
            warn_of_motion(character, state->motion, state->place, problems);
        for (int j = 0; j < state->blend.count; j++) {
            wu_name motion = ((const wu_gait *)state->blend.items)[j].motion;
            if (motion && !wu_rig_motion(rig, motion))
                warn_of_motion(character, motion, state->place, problems);
        }
    }
    for (int i = 0; !wu_is_stock_character(rig.graph->layers_place) && i < rig.graph->layers.count;
         i++)
        if (wu_layer_root(rig, i + 1) < 0)
            wu_review_bone(character,
                           *(const wu_name *)((const wu_entry *)rig.graph->layers.items)[i].value,
                           rig.graph->layers_place, problems);
    if (wu_is_stock_character(rig.graph->states[0].place) && rig.skeleton->motion_count &&
        !wu_act_of(rig, rig.graph->states).state)
        wu_warn(
            problems, character->place, "unknown-motion",
            "%s has no motion \"idle\", \"walk\" or \"run\"; give it a \"graph\" that names its own",
            character->skeleton->path);
}

static void review_hidden(const wu_character *character, const wu_outfit *outfit,
                          wu_problems *problems) {
    for (int i = 0; i < character->hidden.count; i++) {
        wu_name name = ((const wu_name *)character->hidden.items)[i];
        bool is_in_part = false;
        for (int j = 0; j < outfit->count; j++)
            is_in_part |=
                outfit->items[j].model && wu_node_named(outfit->items[j].model->data, name) >= 0;
        if (!is_in_part) wu_review_bone(character, name, character->place, problems);
    }
}

static bool offer_materials(wu_guess *guess, const wu_asset *asset) {
    const wu_model *model = asset ? asset->data : NULL;
    for (int i = 0; model && i < model->node_count; i++)
        for (int j = 0; j < model->nodes[i].mesh_count; j++) {
            wu_name name = model->nodes[i].meshes[j].material->name;
            if (wu_equal(name, guess->word)) return true;
            if (name) wu_guess_offer(guess, name);
        }
    return false;
}

// Any of the stock materials may come with a part that is put on later.
static void review_colors(const wu_character *character, const wu_outfit *outfit,
                          wu_problems *problems) {
    static const char *const usual[] = {"skin", "hair",  "eyes",    "cloth",
                                        "trim", "metal", "leather", "trousers"};
    for (int i = 0; i < character->colors.count; i++) {
        wu_guess guess = {.word = character->colors.items[i].material};
        bool found = offer_materials(&guess, character->skeleton);
        for (int j = 0; j < outfit->count; j++)
            found |= offer_materials(&guess, outfit->items[j].model);
        for (int j = 0; character->plain[0].model && j < WU_COUNT(usual); j++)
            found |= wu_equal(usual[j], guess.word);
        if (!found)
            wu_warn(problems, character->place, "unknown-material",
                    "this character has no material \"%s\"; %s", guess.word,
                    wu_guess_advice(&guess, "none of its materials has a name"));
    }
}

static void review_items(const wu_character *character, wu_registry *registry,
                         wu_problems *problems) {
    wu_arena scratch = {0};
    wu_paths paths = wu_catalogue_list(registry->catalogue, &scratch);
    for (int i = 0; i < paths.count; i++) {
        const wu_asset_kind *kind = wu_kind_of(registry->catalogue, paths.items[i]);
        if (!kind || !wu_equal(kind->family, "item")) continue;
        const wu_asset *asset =
            wu_known_asset(registry->catalogue, wu_intern(registry, paths.items[i]));
        const wu_item_file *item = asset ? asset->data : NULL;
        if (item && item->part) wu_review_part(character, item->part, item->slot_place, problems);
    }
    wu_arena_free(&scratch);
}

static void review_character(const wu_prefab *self, const wu_prefab *scene, wu_place place,
                             wu_registry *registry, wu_problems *problems) {
    const wu_character *character = wu_part_of(self, &wu_character_component);
    if (!is_whole(character)) return;
    wu_outfit outfit = wu_own_outfit(character);
    for (int i = 0; i < outfit.count; i++)
        if (outfit.items[i].model)
            wu_review_part(character, outfit.items[i].model, character->place, problems);
    review_graph(character, problems);
    review_hidden(character, &outfit, problems);
    review_colors(character, &outfit, problems);
    wu_review_bones(self, registry, problems);
    if (wu_equal(self->name, "player") && character->equipment != WU_WEARS_NEVER)
        review_items(character, registry, problems);
}

void wu_add_character_review(wu_registry *registry) {
    static const wu_part_review review = {&wu_character_component, review_character,
                                          .needs_no_scene = true};
    wu_add_part_review(registry, &review);
}
