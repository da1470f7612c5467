#include "play/settings.h"

#include "assets/clips.h"
#include "assets/packs.h"
#include "blocks/controllers/controllers.h"
#include "blocks/ui/menus.h"
#include "data/schema.h"
#include "logic/action_review.h"
#include "logic/blackboard.h"
#include "logic/prefab_checks.h"
#include "logic/scene.h"
#include "play/controls_3d.h"
#include "play/loading_screen.h"
#include "play/units.h"

// A replay spells these out, between spaces.
static bool is_plain_word(wu_name word) {
    size_t length =
        word ? strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") : 0;
    return length && !word[length];
}

static bool declare(wu_reader *reader, wu_place place, const char *family, wu_name word) {
    if (wu_word_index(reader->registry, family, word) >= 0) return true;
    if (!is_plain_word(word))
        return wu_error(
            reader->problems, place, "bad-name",
            "\"%s\" is no good as the name of this %s; use only letters, digits, _ and -",
            word ? word : "", family);
    if (wu_word_at(reader->registry, family, WU_MOST_WORDS - 1))
        return wu_error(reader->problems, place, "too-large",
                        "this %s is over the limit of %d, with the stock ones; use fewer", family,
                        WU_MOST_WORDS);
    wu_register(reader->registry, family, word, NULL);
    return true;
}

// The words are declared as they are read, so that the fields after them can use them.
static bool read_layers(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const wu_list *names = value;
    if (!wu_read(reader, node, &wu_name_list_type, value)) return false;
    bool read = true;
    for (int i = 0; i < names->count; i++) {
        wu_node item = wu_item(node, i);
        read &= declare(reader, wu_node_place(&item), "layer", ((const wu_name *)names->items)[i]);
    }
    return read;
}

static bool read_actions(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const wu_list *actions = value;
    bool read = wu_table_kind.read(reader, node, type, value);
    for (int i = 0; i < actions->count; i++) {
        wu_name name = ((const wu_entry *)actions->items)[i].key;
        wu_node member = wu_member(node, name);
        read &= declare(reader, wu_key_place(&member), "input action", name);
    }
    return read;
}

static json_t *write_layers(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_write(registry, &wu_name_list_type, value);
}

static json_t *write_actions(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_table_kind.write(registry, type, value);
}

static const wu_kind layers_kind = {read_layers, write_layers, .looks = "a list of names in quotes",
                                    .schema = wu_list_schema};
static const wu_kind actions_kind = {read_actions, write_actions,
                                     .looks = "an object of lists of bindings",
                                     .schema = wu_table_schema};
static const wu_type layers_type = {
    .kind = &layers_kind, .size = sizeof(wu_list), .item = &wu_name_type};
static const wu_type actions_type = {
    .kind = &actions_kind, .size = sizeof(wu_list), .item = &wu_bindings_type};

static const wu_type action_list_type = {WU_LIST(&wu_input_action_type)};

// The directions, jump, and the game's own. A 3D game gives a stock one up by binding nothing to
// it.
static wu_list usual_rebindable(wu_reader *reader, const wu_controls *controls) {
    bool offers_unbound = reader->registry->units != WU_IN_METRES;
    int32_t *actions = WU_NEW(reader->arena, int32_t, WU_MOST_ACTIONS);
    int count = 0;
    for (int i = 0; i < WU_MOST_ACTIONS && wu_word_at(reader->registry, "input action", i); i++)
        if ((i <= WU_JUMP || i >= WU_STOCK_ACTIONS) &&
            (offers_unbound || controls->bindings[i].count))
            actions[count++] = i;
    return (wu_list){actions, count};
}
static const wu_type screen_prefab_type = {WU_REFERENCE("prefab")};

static void check_settings(wu_reader *reader, const wu_node *node, void *value) {
    wu_settings *settings = value;
    wu_check_home(reader, node, &settings->prefab, WU_ON_GAME);
    const char *const given_while_loading[] = {WU_PROGRESS_KEY, WU_PERCENT_KEY};
    for (int i = 0; i < WU_COUNT(given_while_loading); i++)
        wu_declare(reader->registry, wu_key_declaration_type.family,
                   wu_intern(reader->registry, given_while_loading[i]));
    wu_note_title(reader->registry, settings->title);
    wu_expect_numbers(reader, node, "screen", 2, "[width, height]");
    wu_declare_prompts(reader->registry, settings->controls.players);
    for (int i = 0; i < WU_STOCK_ACTIONS; i++)
        settings->controls.bindings[i] = wu_stock_bindings(i);
    wu_bind_3d_actions(reader->registry, &settings->controls);
    for (int i = 0; i < settings->actions.count; i++) {
        const wu_entry *entry = (const wu_entry *)settings->actions.items + i;
        int action = wu_word_index(reader->registry, "input action", entry->key);
        settings->controls.bindings[action] = *(const wu_list *)entry->value;
    }
    if (!wu_member(node, "rebindable").json)
        settings->controls.rebindable = usual_rebindable(reader, &settings->controls);
}

static const wu_field settings_fields[] = {
    WU_FIELD(wu_settings, title, .initial = "\"Windup\"", .help = "Of its window."),
    WU_FIELD_OF(wu_settings, screen, &wu_int_list_type, .initial = "[320, 180]",
                .range = {16, 4096}, .unit = "px",
                .help = "The width and height of what is drawn, whatever the window's."),
    WU_FIELD_OF(wu_settings, packs, &wu_packs_type,
                .help = "Folders of assets and Lua that lie beneath the game's own files."),
    WU_FIELD_OF(wu_settings, scene, &wu_scene_reference_type, .required = true,
                .help = "Where it starts."),
    WU_FIELD_OF(
        wu_settings, units, &wu_units_type,
        .help =
            "With metres, blocks have their defaults for 3D. So they do if the first scene is in 3D."),
    WU_FIELD_OF(wu_settings, loading_screen, &screen_prefab_type,
                .help = "Shown while a scene is slow to load; else stock/loading.prefab.json."),
    {"players", offsetof(wu_settings, controls.players), &wu_int_type, .initial = "1",
     .range = {1, WU_PLAYERS}, .help = "How many play at once. With 1, any controller will do."},
    WU_FIELD_OF(wu_settings, actions, &actions_type,
                .help = "Input actions and their bindings, beside or in place of the stock ones."),
    {"rebindable", offsetof(wu_settings, controls.rebindable), &action_list_type,
     .help =
         "The actions that the player may rebind; else the directions, jump and the game's own."},
    WU_FIELD_OF(wu_settings, layers, &layers_type,
                .help = "Collision layers, beside world and bodies."),
    WU_FIELD_OF(wu_settings, saves, &wu_save_plan_type, .help = "What it stores, and where."),
    WU_PREFAB_FIELDS("extends"),
};
static const wu_type settings_type = {WU_STRUCT("game", wu_settings, settings_fields),
                                      .check = check_settings, .help = "A game's settings."};

static const void *load_settings(wu_loader *loader) {
    wu_node root;
    return wu_load_described(loader, &settings_type, &root);
}

static void describe_settings(const void *data, json_t *facts) {
    const wu_settings *settings = data;
    const int32_t *screen = settings->screen.items;
    json_object_update_new(facts,
                           json_pack("{ss?sisiss}", "title", settings->title, "width", screen[0],
                                     "height", screen[1], "scene", settings->scene->path));
}

static void review_settings(const void *data, wu_registry *registry, wu_problems *problems) {
    wu_review_packs(wu_roots(registry->catalogue), problems);
    wu_review_migrations(&((const wu_settings *)data)->saves, registry, problems);
    wu_arena scratch = {0};
    wu_place place = {
        wu_intern(registry, wu_file_of(registry->catalogue, &scratch, WU_SETTINGS_FILE))};
    wu_arena_free(&scratch);
    wu_review_parts(&((const wu_settings *)data)->prefab, NULL, place, registry, problems);
    for (int i = 0; i < registry->demands.count; i++) {
        const wu_demand *demand = &registry->demands.items[i];
        const wu_field *setting = wu_field_named(&settings_type, demand->setting);
        if (!setting || setting->type != &wu_int_type) continue;
        int most = *(const int32_t *)((const char *)data + setting->offset);
        if (demand->value > most)
            wu_warn(
                problems, demand->place, "above-setting",
                "this is %d, but the game's \"%s\" is %d; lower this, or raise that in " WU_SETTINGS_FILE,
                (int)demand->value, setting->name, most);
    }
}

void wu_add_settings(wu_registry *registry) {
    static const wu_asset_kind kind = {"game",
                                       "game",
                                       {WU_SETTINGS_FILE},
                                       .load = load_settings,
                                       .describe = describe_settings,
                                       .type = &settings_type,
                                       .review = review_settings};
    wu_add_asset_kind(registry, &kind);
}
