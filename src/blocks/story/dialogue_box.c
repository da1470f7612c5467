// Opens the box, and tells its widgets what to show: by its blackboard, and by a listing.
#include "blocks/stock.h"
#include "blocks/story/cutscene.h"
#include "blocks/story/dialogue.h"
#include "blocks/story/lines.h"
#include "blocks/ui/bind.h"
#include "blocks/ui/screen.h"
#include "blocks/ui/tree.h"
#include "blocks/view/projection.h"
#include "logic/listings.h"
#include "logic/prefab.h"
#include "windup/physics.h"
#include "world/hearing.h"

enum { TEXT, NAME, PORTRAIT, MOOD, HAS_NAME, HAS_PORTRAIT, AT_TOP, ASKING, SIDE, VALUES };
static const char *const value_names[VALUES] = {"line",   "speaker",     "portrait",
                                                "mood",   "has_speaker", "has_portrait",
                                                "at_top", "asking",      "side"};

enum { ANCHORS_IN_A_ROW = 3, FIRST_BOTTOM_ANCHOR = 1 + 2 * ANCHORS_IN_A_ROW };

enum { SMALLEST_FIGURE = 16, FAR = 1 << 20 }; // in pixels

static wu_dialogue *dialogue_of(const wu_world *world) {
    return wu_get(world, wu_game_entity(world), &wu_dialogue_component);
}

static void tell(wu_world *world, int which, wu_value value) {
    wu_remember(world, dialogue_of(world)->box,
                wu_intern(wu_world_registry(world), value_names[which]), value);
}

static void tell_text(wu_world *world, int which, wu_name text) {
    tell(world, which, (wu_value){WU_TEXT, .text = text});
}

static void tell_flag(wu_world *world, int which, bool truth) {
    tell(world, which, (wu_value){WU_BOOL, .truth = truth});
}

void wu_show_asking(wu_world *world, bool asking) {
    dialogue_of(world)->asking = asking;
    tell_flag(world, ASKING, asking);
}

void wu_show_mood(wu_world *world, bool talking) {
    const wu_line *line = wu_get(world, dialogue_of(world)->line, &wu_line_component);
    const wu_speaker *speaker = wu_get(world, line->speaker, &wu_speaker_component);
    if (!speaker || !speaker->portrait) return;
    char name[128];
    snprintf(name, sizeof name, "%s%stalking", line->mood ? line->mood : "", line->mood ? "_" : "");
    wu_name clip = talking ? wu_interned(wu_world_registry(world), name) : NULL;
    tell_text(world, MOOD,
              clip && wu_clip_named(speaker->portrait->data, clip) ? clip : line->mood);
}

static void copy_values(wu_world *world, wu_entity box, const wu_blackboard *from) {
    wu_blackboard values = from ? *from : (wu_blackboard){0};
    for (int i = 0; i < values.count; i++)
        wu_remember(world, box, values.items[i].name, values.items[i].value);
}

static void tell_line(wu_world *world, wu_entity entity, const wu_line *line) {
    wu_entity box = dialogue_of(world)->box;
    for (const wu_blackboard *old;
         (old = wu_get(world, box, &wu_blackboard_component)) && old->count;)
        wu_remember(world, box, old->items[0].name, (wu_value){WU_NOTHING});
    copy_values(world, box, wu_part_of(line->box->data, &wu_blackboard_component));
    if (!wu_same(line->speaker, wu_game_entity(world)))
        copy_values(world, box, wu_get(world, line->speaker, &wu_blackboard_component));
    copy_values(world, box, wu_get(world, entity, &wu_blackboard_component));
    const wu_speaker *own = wu_get(world, line->speaker, &wu_speaker_component);
    wu_speaker speaker = own ? *own : (wu_speaker){0};
    tell_text(world, TEXT, line->text);
    tell_text(world, NAME, speaker.name);
    tell_text(world, PORTRAIT, speaker.portrait ? speaker.portrait->path : NULL);
    tell_text(world, MOOD, line->mood);
    tell_flag(world, HAS_NAME, speaker.name != NULL);
    tell_flag(world, HAS_PORTRAIT, speaker.portrait != NULL);
    wu_show_asking(world, false);
}

// How much of an entity's height lies between two rows of the screen; its feet count for one.
static int64_t hidden_of(const wu_world *world, const wu_frame *view, wu_entity entity, int top,
                         int bottom) {
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    wu_box box;
    if (!transform || wu_is_unpaused(world, entity)) return 0;
    if (!wu_box_of(world, entity, &box)) box.min = box.max = transform->position;
    if (view->outlook.eye.on) {
        wu_rect area = wu_area_in_3d(world, &view->outlook.eye, &box);
        return wu_max(wu_min(area.y + area.height, bottom) - wu_max(area.y, top), 0);
    }
    return wu_max(wu_min(wu_on_screen(view, 1, wu_floor(box.max.y)), bottom) -
                      wu_max(wu_on_screen(view, 1, wu_floor(box.min.y) - 1), top),
                  0);
}

// It spares what the camera is showing if it can, then the player, and then the speaker.
static bool is_better_at_top(const wu_world *world, const wu_dialogue *dialogue) {
    wu_widget_tree tree = wu_arrange(world, NULL);
    int index = wu_index_in(&tree, dialogue->box), screen = wu_screen(world).height;
    int taken = index < 0 ? 0 : screen - tree.items[index].at[1];
    wu_tree_free(&tree);
    wu_frame view = wu_world_aim(world, WU_ONE, NULL);
    wu_entity spared[] = {wu_camera_focus(world), wu_find(world, "player"), dialogue->speaker};
    for (int i = 0; i < WU_COUNT(spared); i++) {
        int64_t below = hidden_of(world, &view, spared[i], screen - taken, screen);
        int64_t above = hidden_of(world, &view, spared[i], 0, taken);
        if (below != above) return above < below;
    }
    return false;
}

static void settle(wu_world *world, bool at_top) {
    tell_flag(world, AT_TOP, at_top);
    dialogue_of(world)->at_top = at_top;
    wu_rebind_within(world, dialogue_of(world)->box);
    wu_settle_widgets(world);
}

// Only a box that its prefab puts at the bottom is moved.
static bool can_move(const wu_asset *prefab) {
    const wu_widget *wanted = wu_part_of(prefab->data, &wu_widget_component);
    return wanted && wanted->anchor >= FIRST_BOTTOM_ANCHOR;
}

static void put_box(wu_world *world, bool at_top, bool choices_left) {
    const wu_dialogue *dialogue = dialogue_of(world);
    const wu_widget *wanted = wu_part_of(dialogue->prefab->data, &wu_widget_component);
    wu_widget *widget = wu_get(world, dialogue->box, &wu_widget_component);
    if (widget && can_move(dialogue->prefab))
        widget->anchor = wanted->anchor - at_top * 2 * ANCHORS_IN_A_ROW;
    tell_text(world, SIDE, wu_intern(wu_world_registry(world), choices_left ? "left" : "right"));
    settle(world, at_top);
}

static void place_box(wu_world *world) {
    put_box(world, false, false);
    if (can_move(dialogue_of(world)->prefab) && is_better_at_top(world, dialogue_of(world)))
        put_box(world, true, false);
}

// Its body is often only its feet, so it is taken to be at least as large as a small sprite.
static wu_rect figure_of(const wu_world *world, wu_entity entity) {
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    wu_box box;
    if (!transform || wu_is_unpaused(world, entity)) return (wu_rect){0};
    if (!wu_box_of(world, entity, &box)) box.min = box.max = transform->position;
    wu_frame view = wu_world_aim(world, WU_ONE, NULL);
    if (view.outlook.eye.on) return wu_area_in_3d(world, &view.outlook.eye, &box);
    int width = (int)wu_clamp(wu_floor(box.max.x - box.min.x), SMALLEST_FIGURE, FAR);
    int height = (int)wu_clamp(wu_floor(box.max.y - box.min.y), SMALLEST_FIGURE, FAR);
    width = (int)(width * view.zoom);
    height = (int)(height * view.zoom);
    return (wu_rect){
        (int)wu_clamp(wu_on_screen(&view, 0, wu_floor(transform->position.x)), -FAR, FAR) -
            width / 2,
        (int)wu_clamp(wu_on_screen(&view, 1, wu_floor(box.max.y)), -FAR, FAR) - height, width,
        height};
}

// How many pixels of a figure lie behind the parts of the box.
static int64_t covered_of(const wu_world *world, wu_rect figure) {
    wu_widget_tree tree = wu_arrange(world, NULL);
    int index = wu_index_in(&tree, dialogue_of(world)->box);
    int64_t area = 0;
    if (index >= 0)
        WU_EACH_CHILD (i, &tree, index) {
            wu_rect part = wu_cut_to(figure, wu_outside(&tree.items[i]));
            area += (int64_t)part.width * part.height;
        }
    wu_tree_free(&tree);
    return area;
}

// It tries the other side before the other end, since a box that jumps is the more disturbing.
void wu_place_choices(wu_world *world) {
    wu_rect player = figure_of(world, wu_find(world, "player"));
    bool at_top = dialogue_of(world)->at_top;
    int ways = can_move(dialogue_of(world)->prefab) ? 4 : 2, best = 0;
    int64_t least = covered_of(world, player);
    for (int way = 1; way < ways && least; way++) {
        put_box(world, at_top != way / 2, way % 2);
        int64_t covered = covered_of(world, player);
        if (covered < least / 2) least = covered, best = way;
    }
    put_box(world, at_top != best / 2, best % 2);
}

void wu_close_dialogue(wu_world *world) {
    const wu_dialogue *dialogue = dialogue_of(world);
    if (dialogue) wu_close_screen(world, dialogue->box);
    wu_remove(world, wu_game_entity(world), &wu_dialogue_component);
}

static bool can_be_kept(const wu_world *world, const wu_dialogue *dialogue,
                        const wu_asset *prefab) {
    return dialogue && dialogue->prefab == prefab && wu_alive(world, dialogue->box) &&
           wu_same(wu_top_screen(world), dialogue->box);
}

// Unlike other screens, it pauses the world only if its prefab says so, and cancel never closes it.
static void open_box(wu_world *world, const wu_asset *prefab) {
    wu_close_dialogue(world);
    wu_entity box = wu_open_screen(world, prefab, NULL, 0, NULL);
    wu_screen_state *screen = wu_get(world, box, &wu_screen_component);
    if (screen) screen->closes = false;
    wu_add(world, box, &wu_typewriter_component, NULL);
    wu_add(world, wu_game_entity(world), &wu_dialogue_component,
           &(wu_dialogue){box, .prefab = prefab});
}

void wu_show_line(wu_world *world, wu_entity entity) {
    wu_line line = *(const wu_line *)wu_get(world, entity, &wu_line_component);
    if (line.box && !can_be_kept(world, dialogue_of(world), line.box)) open_box(world, line.box);
    wu_dialogue *dialogue = line.box ? dialogue_of(world) : NULL;
    wu_typewriter *writer =
        dialogue ? wu_get(world, dialogue->box, &wu_typewriter_component) : NULL;
    if (!writer) {
        wu_fail(world, "the box of dialogue has closed as it opened; mend its prefab");
        return;
    }
    *writer = (wu_typewriter){0};
    dialogue->line = entity;
    dialogue->speaker = line.speaker;
    dialogue->text = line.text;
    const wu_modal *wanted = wu_part_of(line.box->data, &wu_modal_component);
    wu_modal *modal = wu_add(world, dialogue->box, &wu_modal_component, NULL);
    if (modal) modal->pauses = wanted && wanted->pauses;
    tell_line(world, entity, &line);
    place_box(world);
}

static void list_choices(const wu_world *world, wu_entity owner, wu_listed *rows) {
    const wu_dialogue *dialogue = wu_get(world, owner, &wu_dialogue_component);
    const wu_line *line =
        dialogue && dialogue->asking ? wu_get(world, dialogue->line, &wu_line_component) : NULL;
    for (int i = 0; line && i < line->choices.count; i++) {
        const wu_choice *choice = (const wu_choice *)line->choices.items + i;
        if (!wu_choice_of(line, choice->key)) continue;
        wu_list_row(rows, choice->key);
        wu_list_text(rows, "text", choice->text);
    }
}

void wu_add_dialogue_box(wu_registry *registry) {
    static const wu_listing listing = {"choices", "The answers to the question in hand: key, text.",
                                       &wu_dialogue_component, list_choices, "text"};
    wu_add_listing(registry, &listing);
    for (int i = 0; i < VALUES; i++)
        wu_register(registry, wu_key_declaration_type.family, value_names[i], NULL);
}
