// The list of living entities, the fields of the selected one, and the tweaks that were made.
#include "editor/play/inside.h"

#include "editor/grid/grid.h"
#include "logic/machines.h"
#include "script/script.h"

static const char *states_of(wu_editor *editor, const wu_world *world, wu_entity entity) {
    wu_buffer text = {0};
    wu_buffer_add(&text, "", 0);
    wu_machine_states(world, entity, &text);
    wu_name state = wu_script_state(world, entity);
    if (state) wu_buffer_format(&text, "%sscript: %s", text.length ? ", " : "", state);
    return wu_arena_adopt(&editor->frame, text.bytes, text.length + 1);
}

static bool is_sought(wu_editor *editor, const wu_world *world, wu_entity entity,
                      const char *typed) {
    if (!typed[0]) return true;
    const wu_component *component = wu_lookup(wu_world_registry(world), "component", typed);
    return (component && wu_get(world, entity, component)) ||
           editor_matches(wu_entity_label(world, entity, &editor->frame), typed);
}

// Those with a name come first. Menus and labels are many, and seldom wanted, so they come last.
static int rank_of(const wu_world *world, wu_entity entity, const wu_component *widget) {
    const wu_identity *identity = wu_get(world, entity, &wu_identity_component);
    if (wu_same(entity, wu_game_entity(world)) || wu_same(entity, wu_scene_entity(world))) return 0;
    return wu_get(world, entity, widget) ? 2 : !(identity && identity->name);
}

static wu_list list_entities(wu_editor *editor, const wu_world *world, const char *typed) {
    const wu_component *widget = wu_lookup(wu_world_registry(world), "component", "widget");
    WU_ARRAY(wu_entity) all = {0};
    for (int rank = 0; rank < 3; rank++)
        WU_EACH (it, world, &wu_transform_component)
            if (rank_of(world, it.entity, widget) == rank &&
                is_sought(editor, world, it.entity, typed))
                *WU_PUSH(&all) = it.entity;
    return (wu_list){WU_KEEP(&editor->frame, &all), all.count};
}

static void draw_entity_row(wu_editor *editor, play_run *run, wu_entity entity) {
    const wu_world *world = wu_playtest_world(&run->test);
    const char *label = wu_entity_label(world, entity, &editor->frame);
    if (gui_selectable(wu_arena_format(&editor->frame, "%s##%u", label, entity.generation),
                       entity.generation == run->selected)) {
        run->selected = entity.generation;
        editor_show_pane(editor, "Inspect");
    }
    gui_box row = gui_last_box();
    const char *states = states_of(editor, world, entity);
    gui_draw_text((wu_pair){fmaxf(row.x + row.width - gui_text_size(states).x - 6,
                                  row.x + gui_text_size(label).x + 14),
                            row.y + (row.height - gui_text_size("A").y) / 2},
                  gui_color(GUI_DIM), 1, states);
}

void play_draw_entities(wu_editor *editor, const editor_pane *pane) {
    play_state *state = play_state_of(editor);
    play_run *run = state->run;
    gui_next_width(-1);
    gui_text_field("##find", state->entity_search, sizeof state->entity_search, "Search", 0);
    gui_tip("Part of a name, or the whole name of a component.");
    wu_list all = list_entities(editor, wu_playtest_world(&run->test), state->entity_search);
    const wu_entity *entities = all.items;
    if (!gui_begin_region("entities", 0, 0, 0)) return;
    float top = gui_room().y, height = gui_room().height;
    gui_rows rows = gui_begin_rows(all.count, 0);
    for (int i = rows.first; i < rows.end; i++) draw_entity_row(editor, run, entities[i]);
    gui_end_rows(rows);
    float row_height = (rows.bottom - top) / (float)wu_max(all.count, 1);
    for (int i = 0; run->must_scroll && i < all.count; i++)
        if (entities[i].generation == run->selected && (i < rows.first || i >= rows.end - 1))
            gui_set_scroll(fmaxf((float)i * row_height - height / 2, 0));
    run->must_scroll = false;
    gui_end_region();
}

typedef struct {
    wu_editor *editor;
    wu_entity entity;
    const char *component;
} tweaking;

static const char *field_of(const json_t *change) {
    const char *key = json_object_iter_key(json_object_iter((json_t *)change));
    return key ? key : "";
}

static void forget_tweak(play_run *run, int index) {
    play_tweak *tweak = &run->tweaks.items[index];
    json_decref(tweak->change);
    memmove(tweak, tweak + 1, sizeof *tweak * (size_t)(--run->tweaks.count - index));
}

static void make_tweak(void *context, json_t *change) {
    const tweaking *asked = context;
    wu_editor *editor = asked->editor;
    play_run *run = play_state_of(editor)->run;
    const wu_world *world = wu_playtest_world(&run->test);
    if (!wu_playtest_tweak(&run->test, asked->entity, asked->component, change)) {
        const wu_chronicle *chronicle = &run->test.chronicle;
        editor_notice(editor, GUI_WARNING, "%s",
                      chronicle->marks.items[chronicle->marks.count - 1].text);
        return;
    }
    for (int i = run->tweaks.count; i--;) {
        const play_tweak *old = &run->tweaks.items[i];
        if (old->entity == asked->entity.generation && wu_equal(old->component, asked->component) &&
            wu_equal(field_of(old->change), field_of(change)))
            forget_tweak(run, i);
    }
    *WU_PUSH(&run->tweaks) = (play_tweak){
        asked->entity.generation,
        wu_arena_format(&run->arena, "%s", wu_entity_label(world, asked->entity, &editor->frame)),
        wu_arena_format(&run->arena, "%s", asked->component), json_deep_copy(change),
        wu_sources_of(editor->workspace, world, asked->entity, &run->arena)};
}

// True if it has been kept.
static bool offer_to_keep(wu_editor *editor, const play_tweak *tweak, bool in_prefab) {
    const char *path = in_prefab ? tweak->sources.prefab : tweak->sources.file;
    if (!path || (in_prefab && wu_equal(tweak->component, "transform"))) return false;
    bool clicked = gui_small_button(in_prefab                           ? "Keep in prefab"
                                    : wu_ends_with(path, ".room.json")  ? "Keep in room"
                                    : wu_ends_with(path, ".scene.json") ? "Keep in scene"
                                                                        : "Keep in game");
    gui_tip(wu_arena_format(&editor->frame, "Writes it to %s, for %s.", path,
                            in_prefab ? "all that are made from that" : "this entity alone"));
    gui_same_line();
    if (!clicked) return false;
    wu_problems problems = {0};
    editor_renew(editor);
    wu_label_step(editor->workspace, "Keep tweak");
    bool kept = wu_keep_tweak(editor->workspace, editor->project, &tweak->sources, in_prefab,
                              tweak->component, tweak->change, &problems);
    if (kept) editor_notice(editor, GUI_GOOD, "Kept in %s.", path);
    editor_report(editor, &problems);
    return kept;
}

static void draw_tweaks(wu_editor *editor, play_run *run, float height) {
    if (!gui_begin_region("tweaks", 0, height, GUI_BORDER | GUI_PADDED)) return;
    for (int i = run->tweaks.count; i--;) {
        const play_tweak *tweak = &run->tweaks.items[i];
        const char *field = field_of(tweak->change);
        wu_buffer value = {0};
        wu_json_write(&value, field[0] ? json_object_get(tweak->change, field) : tweak->change, 0);
        gui_push_number(i);
        gui_text("%s: %s.%s = %s", tweak->label, tweak->component, field, value.bytes);
        free(value.bytes);
        bool is_done = offer_to_keep(editor, tweak, false);
        is_done |= offer_to_keep(editor, tweak, true);
        is_done |= gui_small_button("Dismiss");
        gui_tip("Takes it off this list. It stays in the run.");
        gui_pop_id();
        if (is_done) forget_tweak(run, i);
    }
    gui_end_region();
}

static void draw_component(wu_editor *editor, wu_entity entity, const wu_component *component) {
    wu_game *game = play_state_of(editor)->run->test.play.game;
    const wu_type *type = &component->type;
    const void *data = component->derived ? NULL : wu_get(game->world, entity, component);
    if (!data || component == &wu_identity_component) return;
    bool is_open = gui_begin_tree(
        type->name, GUI_FRAMED | (component == &wu_transform_component ? GUI_OPEN_AT_FIRST : 0));
    gui_tip(type->help);
    if (!is_open) return;
    json_t *value = wu_write(&game->project.registry, type, data);
    tweaking asked = {editor, entity, type->name};
    editor_grid_of_value(
        editor, &(editor_value){type->name, &game->project, type, value, make_tweak, &asked});
    json_decref(value);
    gui_end_tree();
}

static void draw_fields(wu_editor *editor, const wu_world *world, wu_entity entity) {
    wu_sources sources = wu_sources_of(editor->workspace, world, entity, &editor->frame);
    const char *label = wu_entity_label(world, entity, &editor->frame),
               *states = states_of(editor, world, entity);
    const char *path = sources.prefab ? sources.prefab : sources.file;
    gui_publish("live", "%s", label);
    gui_heading(label);
    if (path) {
        gui_same_line();
        if (gui_small_button(wu_path_name(path))) editor_open(editor, path);
        gui_tip("Opens the file that it comes from.");
    }
    if (states[0]) gui_shaded_text(GUI_ACCENT, "%s", states);
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(world), "component", &i));)
        draw_component(editor, entity, entry->item);
}

void play_draw_inspector(wu_editor *editor, const editor_pane *pane) {
    play_run *run = play_state_of(editor)->run;
    wu_entity entity = editor_live_entity(editor);
    // They lie below the fields, which then hold still under the mouse as the first one comes.
    float tweaks =
        run->tweaks.count ? (float)wu_min(run->tweaks.count, 3) * gui_row_height() * 1.8F + 14 : 0;
    if (gui_begin_region("fields", 0, tweaks > 0 ? -tweaks - 4 : 0, 0)) {
        if (entity.generation) draw_fields(editor, wu_playtest_world(&run->test), entity);
        else if (run->selected)
            gui_wrapped_text(GUI_DIM, "The selected entity is not alive at this tick.");
        else
            gui_wrapped_text(
                GUI_DIM,
                "Choose an entity under Live, or click one in the game while it is paused or Ctrl is held.");
        gui_end_region();
    }
    if (tweaks > 0) draw_tweaks(editor, run, tweaks);
}
