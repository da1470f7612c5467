// A game with palettes draws in greys, and its frames name the colours that those become.
#include "blocks/stock.h"
#include "blocks/view/palette.h"
#include "logic/action_review.h"
#include "logic/actions.h"
#include "logic/listings.h"
#include "world/frame.h"

typedef struct {
    wu_slots slots;
    wu_list keys, schemes;
    wu_name scheme_from;
    float dither;
} palettes;

// Whether a key that is written before this one has its colour.
static bool is_repeated(wu_list keys, const wu_color *key) {
    for (const wu_entry *entry = keys.items; keys.count--; entry++) {
        wu_list colors = *(const wu_list *)entry->value;
        for (const wu_color *other = colors.items; colors.count--; other++)
            if (other->r == key->r && other->g == key->g && other->b == key->b) return other != key;
    }
    return false;
}

static const char scheme_names[] = "scheme";

static void check_palettes(wu_reader *reader, const wu_node *node, void *value) {
    wu_list keys = ((const palettes *)value)->keys;
    wu_node table = wu_member(node, "keys");
    wu_list schemes = ((const palettes *)value)->schemes;
    for (int i = 0; i < schemes.count; i++)
        wu_declare(reader->registry, scheme_names, ((const wu_entry *)schemes.items)[i].key);
    for (int slot = 0; slot < keys.count; slot++) {
        const wu_entry *entry = (const wu_entry *)keys.items + slot;
        const wu_list *colors = entry->value;
        wu_node list = wu_member(&table, entry->key);
        if (!list.json || !wu_expect_shades(reader, &list, *colors)) continue;
        wu_note_mention(reader->registry, WU_PALETTE_NAMES, entry->key, wu_key_place(&list));
        for (int i = 0; i < colors->count; i++) {
            wu_color color = ((const wu_color *)colors->items)[i];
            wu_node item = wu_item(&list, i);
            if (color.r == color.g && color.g == color.b)
                wu_error(reader->problems, wu_node_place(&item), "conflict",
                         "a grey belongs to every palette, so it cannot be a key; give it a hue");
            else if (is_repeated(keys, (const wu_color *)colors->items + i))
                wu_error(reader->problems, wu_node_place(&item), "conflict",
                         "this colour stands for another shade already; give each key its own");
        }
    }
}

static const wu_type keys_type = {WU_TABLE(&wu_color_list_type)};
static const wu_type schemes_type = {WU_TABLE(&wu_scheme_type)};

static const wu_field palettes_fields[] = {
    WU_FIELD_OF(palettes, slots, &wu_slots_type,
                .help = "Up to 8 palettes, by name. The first is the default."),
    WU_FIELD_OF(
        palettes, keys, &keys_type,
        .help =
            "By slot: the colours that stand for its shades, from dark to light, wherever art or data uses them."),
    WU_FIELD_OF(palettes, schemes, &schemes_type,
                .help = "By name: palettes that take the place of those in the slots."),
    WU_FIELD_OF(palettes, scheme_from, &wu_key_mention_type, .initial = "\"scheme\"",
                .help = "The value of the game's blackboard that names the scheme in use."),
    WU_FIELD(palettes, dither, .range = {0, 1},
             .help = "The share of each step of a light or fade that is an ordered dither."),
};
static const wu_component palettes_component = {
    {WU_STRUCT("palettes", palettes, palettes_fields), .short_for = "slots",
     .check = check_palettes,
     .help = "Maps all that is drawn to a few colours. A scene's is laid over the game's."},
    .scene_only = true,
    .game_only = true,
};

static const void *value_under(wu_list table, wu_name key) {
    for (const wu_entry *entry = table.items; table.count--; entry++)
        if (entry->key == key) return entry->value;
    return NULL;
}

static void lay_over(wu_draw_effects *effects, const wu_slots *slots, bool adds) {
    for (int i = 0; slots && i < slots->count; i++) {
        wu_name name = slots->items[i].name;
        wu_list colors = wu_colors_of(&slots->items[i].shades);
        bool every = wu_equal(name, WU_EVERY_SLOT), found = false;
        for (int j = 0; j < effects->palette_count; j++) {
            if (!every && effects->palettes[j].name != name) continue;
            effects->palettes[j].colors = colors;
            found = true;
        }
        if (adds && !found && effects->palette_count < WU_MOST_PALETTES)
            effects->palettes[effects->palette_count++] = (wu_palette){name, colors};
    }
}

// The player's scheme comes last, so that it holds in every scene.
static void choose_palettes(const wu_world *world, wu_draw_effects *effects) {
    const palettes *both[] = {wu_get(world, wu_game_entity(world), &palettes_component),
                              wu_get(world, wu_scene_entity(world), &palettes_component)};
    for (int i = 0; i < WU_COUNT(both); i++)
        if (both[i]) lay_over(effects, &both[i]->slots, true);
    for (int i = 0; i < WU_COUNT(both); i++) {
        if (!both[i]) continue;
        wu_value scheme = wu_recall(world, wu_game_entity(world), both[i]->scheme_from);
        if (scheme.sort == WU_TEXT)
            lay_over(effects, value_under(both[i]->schemes, scheme.text), false);
        for (int j = 0; j < effects->palette_count; j++) {
            const wu_list *keys = value_under(both[i]->keys, effects->palettes[j].name);
            if (keys) effects->palettes[j].keys = *keys;
        }
        if (both[i]->dither > 0) effects->dither = both[i]->dither;
    }
    effects->on |= effects->palette_count > 0;
}

static void give_palettes(const wu_world *world, wu_frame *frame) {
    choose_palettes(world, &frame->list->effects);
}

json_t *wu_palettes_in_use(const wu_world *world) {
    wu_registry *registry = wu_world_registry(world);
    wu_draw_effects effects = {0};
    choose_palettes(world, &effects);
    json_t *slots = json_object(), *keys = json_object();
    for (int i = 0; i < effects.palette_count; i++) {
        const wu_palette *palette = &effects.palettes[i];
        json_object_set_new(slots, palette->name,
                            wu_write(registry, &wu_color_list_type, &palette->colors));
        if (palette->keys.count)
            json_object_set_new(keys, palette->name,
                                wu_write(registry, &wu_color_list_type, &palette->keys));
    }
    return json_pack("{soso}", "slots", slots, "keys", keys);
}

typedef struct {
    wu_name slot;
    wu_shades to;
    wu_name target;
} swap;

static const wu_type slot_name_type = {WU_MENTION(WU_PALETTE_NAMES)};

static const wu_field swap_fields[] = {
    WU_FIELD_OF(swap, slot, &slot_name_type, .required = true,
                .help = "Which; a palette that was given with no name is \"*\"."),
    WU_FIELD_OF(swap, to, &wu_shades_type, .required = true, .help = "Its new colours."),
    WU_FIELD_OF(swap, target, &wu_target_type, .initial = "\"scene\"",
                .help = "The scene, with which the change ends, or the game."),
};

static void run_swap(wu_world *world, wu_cast *cast, const void *data) {
    const swap *swap = data;
    if (!swap->slot) return;
    wu_entity owner = wu_target(world, cast, swap->target);
    if (!wu_same(owner, wu_scene_entity(world)) && !wu_same(owner, wu_game_entity(world))) {
        wu_fail(
            world,
            "only the scene and the game have palettes; aim \"set_palette\" at one of them, or set the entity's \"look.palette\"");
        return;
    }
    palettes *own = wu_add(world, owner, &palettes_component, NULL);
    if (own && !wu_fill_slot(&own->slots, swap->slot, swap->to))
        wu_fail(world, "the palette \"%s\" is over the limit of %d at once; use fewer", swap->slot,
                WU_MOST_PALETTES);
}

static void list_schemes(const wu_world *world, wu_entity owner, wu_listed *rows) {
    const palettes *own = wu_get(world, wu_game_entity(world), &palettes_component);
    for (int i = 0; own && i < own->schemes.count; i++) {
        wu_name name = ((const wu_entry *)own->schemes.items)[i].key;
        wu_list_row(rows, name);
        wu_list_text(rows, "name", name);
    }
}

static void review_scheme(const wu_prefab *self, const wu_prefab *scene, wu_place place,
                          wu_registry *registry, wu_problems *problems) {
    const palettes *own = wu_part_of(self, &palettes_component);
    const wu_value *value =
        wu_value_on(wu_part_of(self, &wu_blackboard_component), own->scheme_from);
    if (scene || !own->schemes.count || !value || value->sort != WU_TEXT || !value->text ||
        wu_is_declared(registry, scheme_names, value->text))
        return;
    wu_guess guess = {.word = value->text};
    for (int i = 0; i < own->schemes.count; i++)
        wu_guess_offer(&guess, ((const wu_entry *)own->schemes.items)[i].key);
    wu_warn(problems, place, "unknown-name",
            "the blackboard's \"%s\" is \"%s\", which is no scheme; %s", own->scheme_from,
            value->text, wu_guess_advice(&guess, ""));
}

void wu_add_palettes(wu_registry *registry) {
    static const wu_part_review review = {&palettes_component, review_scheme};
    wu_add_part_review(registry, &review);
    static const wu_system system = {"palettes", WU_PHASE_CONTROL, .draw = give_palettes};
    static const wu_action action = {
        {WU_STRUCT("set_palette", swap, swap_fields), .help = "Puts other colours in a slot."},
        run_swap};
    static const wu_listing listing = {"schemes", "The game's schemes of palettes: name.",
                                       &palettes_component, list_schemes, "name"};
    wu_add_component(registry, &palettes_component);
    wu_add_system(registry, &system);
    wu_add_action(registry, &action);
    wu_add_listing(registry, &listing);
}
