#include "blocks/ui/menus.h"

#include "blocks/effects/parent.h"
#include "blocks/saves/saves.h"
#include "blocks/stock.h"
#include "blocks/story/cutscene.h"
#include "blocks/ui/screen.h"
#include "logic/listings.h"
#include "logic/scene.h"
#include "logic/texts.h"
#include "world/clock.h"
#include "world/hearing.h"

static const char title_family[] = "game title";

typedef struct {
    const wu_asset *start, *pause;
    wu_list credits, hide, add;
    bool waits_for_release;
} menus;

static const wu_type prefab_type = {WU_REFERENCE("prefab")};
static const wu_type credits_type = {WU_TABLE(&wu_name_list_type)};
static const wu_type widget_name_type = {WU_MENTION("entity")};
static const wu_type names_type = {WU_LIST(&widget_name_type)};
static const wu_type placements_type = {WU_LIST(&wu_placement_type)};
static const wu_type additions_type = {WU_TABLE(&placements_type)};

static void check_menus(wu_reader *reader, const wu_node *node, void *value) {
    wu_node add = wu_member(node, "add");
    const char *name;
    json_t *unused;
    json_object_foreach (add.json, name, unused) {
        wu_node member = wu_member(&add, name);
        if (!wu_equal(name, "note"))
            wu_note_mention(reader->registry, widget_name_type.family,
                            wu_intern(reader->registry, name), wu_key_place(&member));
    }
}

static const wu_field menus_fields[] = {
    WU_FIELD_OF(menus, start, &wu_scene_reference_type, .help = "Where `start_game` leads."),
    WU_FIELD_OF(menus, pause, &prefab_type, .help = "The screen that the action \"menu\" opens."),
    WU_FIELD_OF(menus, credits, &credits_type, .help = "Names under headings, which are texts."),
    WU_FIELD_OF(menus, hide, &names_type, .help = "Widgets to leave out of any screen, by name."),
    WU_FIELD_OF(menus, add, &additions_type,
                .help = "More children for widgets of any screen, by those widgets' names."),
    WU_FIELD(menus, waits_for_release, .state = true,
             .help = "The button that pauses is held, and may yet skip a cutscene instead."),
};
static const wu_component menus_component = {
    {WU_STRUCT("menus", menus, menus_fields), .short_for = "start", .check = check_menus,
     .help = "What the stock screens need to know. It belongs in game.json."},
};

static menus menus_of(const wu_world *world) {
    const menus *own = wu_get(world, wu_game_entity(world), &menus_component);
    return own ? *own : (menus){0};
}

static wu_entity part_named(const wu_world *world, wu_entity screen, wu_name name) {
    wu_entity found = wu_target_widget(world, &(wu_cast){screen}, name);
    return wu_is_within(world, found, screen) ? found : WU_NOBODY;
}

void wu_adapt_screen(wu_world *world, wu_entity screen) {
    menus menus = menus_of(world);
    for (int i = 0; i < menus.hide.count; i++)
        wu_despawn(world, part_named(world, screen, ((const wu_name *)menus.hide.items)[i]));
    for (int i = 0; i < menus.add.count; i++) {
        const wu_entry *entry = (const wu_entry *)menus.add.items + i;
        const wu_list *children = entry->value;
        wu_entity part = part_named(world, screen, entry->key);
        for (int j = 0; part.generation && j < children->count; j++) {
            const wu_placement *child = (const wu_placement *)children->items + j;
            wu_build(world, wu_spawn_child(world, part, &child->prefab, child->at), &child->prefab,
                     &(wu_cast){part});
        }
    }
}

// Escape is also cancel, so a screen that it would close is left to do that.
static bool can_pause(const wu_world *world) {
    WU_EACH (it, world, &wu_modal_component)
        if (((const wu_modal *)it.data)->pauses) return false;
    const wu_screen_state *top = wu_get(world, wu_top_screen(world), &wu_screen_component);
    return !top || (top->pausable && !top->closes);
}

static void pause_game(wu_world *world) {
    const wu_asset *screen = menus_of(world).pause;
    if (screen && can_pause(world)) wu_open_screen(world, screen, NULL, 0, NULL);
}

// Escape also skips a cutscene if it is held, so there it pauses only when it is let go.
static void hear_menu(wu_world *world) {
    menus *own = wu_get(world, wu_game_entity(world), &menus_component);
    if (!own || !own->pause) return;
    bool may_skip = wu_can_skip(world) && !wu_is_hurried(world);
    if (wu_anyone_pressed(world, WU_MENU)) {
        own->waits_for_release = may_skip && wu_pressed_anyway(world, 0, WU_CANCEL);
        if (!own->waits_for_release) pause_game(world);
    } else if (own->waits_for_release && (!may_skip || !wu_held_anyway(world, 0, WU_MENU))) {
        own->waits_for_release = false;
        if (may_skip) pause_game(world);
    }
}

static void run_open_pause(wu_world *world, wu_cast *cast, const void *data) {
    pause_game(world);
}

static void run_start_game(wu_world *world, wu_cast *cast, const void *data) {
    const wu_asset *scene = menus_of(world).start;
    if (scene) wu_ask_for_new_game(world, scene);
    else
        wu_fail(world, "a new game has no scene to start in; add \"menus\": {\"start\": SCENE} to "
                       "the components of game.json");
}

static void add_credit(wu_listed *rows, const char *text, bool is_heading) {
    char key[16];
    snprintf(key, sizeof key, "%d", rows->starts.count + 1);
    wu_list_row(rows, key);
    wu_list_text(rows, "text", text);
    wu_list_flag(rows, "heading", is_heading);
}

static void list_credits(const wu_world *world, wu_entity owner, wu_listed *rows) {
    wu_list credits = menus_of(world).credits;
    for (int i = 0; i < credits.count; i++) {
        const wu_entry *entry = (const wu_entry *)credits.items + i;
        const wu_list *names = entry->value;
        add_credit(rows, entry->key, true);
        for (int j = 0; j < names->count; j++)
            add_credit(rows, ((const wu_name *)names->items)[j], false);
    }
}

void wu_note_title(wu_registry *registry, wu_name title) {
    if (title && !wu_word_at(registry, title_family, 0))
        wu_register(registry, title_family, title, NULL);
}

static void expand_title(const wu_world *world, wu_entity entity, const char *word,
                         wu_buffer *markup) {
    wu_name title = wu_word_at(wu_world_registry(world), title_family, 0);
    if (title) wu_add_as_markup(markup, title);
}

void wu_add_menus(wu_registry *registry) {
    static const wu_system system = {"menus", WU_PHASE_CONTROL, hear_menu, .unpaused = true};
    static const wu_action actions[] = {
        {{"open_pause", "Does what the action \"menu\" does: nothing, if a menu is open already.",
          .kind = &wu_struct_kind, .size = 1},
         run_open_pause},
        {{"start_game", "Begins a new game in the \"start\" of the game's \"menus\".",
          .kind = &wu_struct_kind, .size = 1},
         run_start_game},
    };
    static const wu_listing listing = {
        "credits", "Each line of the credits of \"menus\": its text, and whether it is a heading.",
        NULL, list_credits, "text heading"};
    static const wu_placeholder placeholder = {"game", "{game:title} is the game's title.",
                                               "fact of the game", .expand = expand_title};
    wu_add_component(registry, &menus_component);
    wu_add_system(registry, &system);
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    wu_add_listing(registry, &listing);
    wu_add_placeholder(registry, &placeholder);
    wu_register(registry, placeholder.family, "title", NULL);
}
