// A prefab's character on a turntable, with its motions.
#include "editor/characters/inside.h"

#include "base/maths.h"
#include "editor/parts.h"

enum { FLOOR_SIDES = 48, FIELD_OF_VIEW = 28 };

const wu_character *character_shown(const character_view *view) {
    return view->prefab.asset ? wu_part_of(view->prefab.asset->data, &wu_character_component)
                              : NULL;
}

static wu_mesh make_floor(void) {
    static const wu_material material = {.color = {84, 90, 108, 255}};
    wu_vertex *vertices = wu_alloc(sizeof *vertices * (FLOOR_SIDES + 1));
    uint32_t *indices = wu_alloc(sizeof *indices * FLOOR_SIDES * 3);
    for (int i = 0; i <= FLOOR_SIDES; i++) {
        double degrees = 360.0 * i / FLOOR_SIDES, radius = i < FLOOR_SIDES;
        vertices[i].position = wu_point_of((float)(wu_sine(degrees) * radius), 0,
                                           (float)(wu_cosine(degrees) * radius));
        vertices[i].normal = wu_point_of(0, 1, 0);
        vertices[i].color = WU_WHITE;
    }
    for (int i = 0; i < FLOOR_SIDES * 3; i++)
        indices[i] = i % 3 == 2 ? FLOOR_SIDES : (i / 3 + i % 3) % FLOOR_SIDES;
    wu_mesh mesh = {vertices,        indices,      FLOOR_SIDES + 1,
                    FLOOR_SIDES * 3, WU_TRIANGLES, .material = &material};
    wu_finish_mesh(&mesh);
    return mesh;
}

void character_begin_picture(wu_draw_list *list, wu_rect size, wu_point middle, float radius,
                             float turn, float tilt) {
    wu_outlook outlook = wu_plain_outlook();
    float aspect = (float)size.width / (float)size.height, level = (float)wu_cosine(tilt);
    float distance = radius / (float)wu_sine(FIELD_OF_VIEW / 2.0) / fminf(aspect, 1);
    wu_point back = wu_point_of((float)wu_sine(turn) * level, (float)wu_sine(tilt),
                                (float)wu_cosine(turn) * level);
    wu_aim_eye(&outlook.eye, wu_from_point(wu_point_add(middle, wu_point_times(back, distance))),
               wu_point_times(back, -1), FIELD_OF_VIEW);
    outlook.eye.nearest = distance / 20;
    outlook.eye.farthest = outlook.air.shadow_distance = distance * 3;
    outlook.air.toward_sun =
        wu_unit(wu_point_of((float)wu_sine(turn - 35), 1.2F, (float)wu_cosine(turn - 35)));
    outlook.air.zenith = outlook.air.horizon = wu_linear_light((wu_color){62, 67, 84, 255}, 1);
    outlook.air.nadir = wu_linear_light((wu_color){34, 36, 46, 255}, 1);
    outlook.quality.occlusion = outlook.quality.bloom = false;
    outlook.quality.shadow_size = 1024;
    wu_draw_begin(list, size.width, size.height, (wu_color){0, 0, 0, 255});
    wu_begin_space(&list->space, &outlook, aspect, 0);
}

static float height_of(const wu_character *character) {
    const wu_model *skeleton = character->skeleton->data;
    float top = wu_is_empty_extent(&skeleton->extent) ? 0 : skeleton->extent.max.y;
    for (int i = 0; i < skeleton->node_count; i++)
        top = fmaxf(top, wu_translation_of(&skeleton->rest[i]).y * 1.1F);
    return fmaxf(top, 0.1F) * (float)wu_to_double(character->scale);
}

static void draw_stage(wu_editor *editor, character_view *view, const wu_performance *performance,
                       float below) {
    const wu_character *character = character_shown(view);
    gui_canvas canvas = gui_begin_canvas("stage", 0, fmaxf(gui_room().height - below, 40));
    const gui_mouse *mouse = &canvas.mouse;
    if (mouse->dragging[GUI_LEFT] || mouse->dragging[GUI_RIGHT] || mouse->dragging[GUI_MIDDLE]) {
        view->turn = fmodf(view->turn - mouse->moved.x * 0.5F, 360);
        view->tilt = fmaxf(-10, fminf(view->tilt + mouse->moved.y * 0.35F, 85));
    }
    view->zoom = fmaxf(0.3F, fminf(view->zoom * powf(0.88F, mouse->wheel.y), 8));
    float height = height_of(character);
    wu_rect size = {0, 0, (int)fmaxf(canvas.box.width, 1), (int)fmaxf(canvas.box.height, 1)};
    character_begin_picture(&view->list, size, wu_point_of(0, height * 0.52F, 0),
                            height * 0.85F * view->zoom, view->turn, view->tilt);
    wu_pose pose = {.rotation = WU_UNTURNED, .scale = wu_point_of(height * 0.8F, 1, height * 0.8F)};
    pose.translation = wu_from_eye(&view->list.space, (wu_vec){0});
    wu_draw_mesh(&view->list.space, &view->floor, NULL,
                 &(wu_instance){wu_affine_of(&pose), WU_UNCHANGED, -1}, WU_SEEN);
    wu_draw_portrait(&view->list, character, performance, view->seconds, 0);
    wu_draw_finish(&view->list);
    editor_show_list(editor, &view->picture, &view->list, canvas.box);
    if (view->prefab.is_stale)
        gui_draw_text((wu_pair){canvas.box.x + 8, canvas.box.y + 6}, gui_color(GUI_WARNING), 1,
                      "⚠ The file has errors; this is its last good version.");
    if (canvas.hovered) editor_status(editor, "Drag to go round it. The wheel zooms.");
    gui_end_canvas();
}

static float x_at(gui_box box, const wu_performance *performance, double seconds) {
    return box.x + box.width * (float)fmin(seconds / performance->seconds, 1);
}

static void draw_windows(const character_view *view, const wu_performance *performance,
                         gui_box box) {
    wu_list windows = performance->act.state->windows;
    for (int i = 0; i < windows.count; i++) {
        const wu_entry *entry = (const wu_entry *)windows.items + i;
        const wu_list *list = entry->value;
        const double *times = list->items;
        for (int j = 0; j + 1 < list->count; j += 2) {
            double from = times[j] / performance->rate, to = times[j + 1] / performance->rate;
            float left = x_at(box, performance, from);
            gui_box band = {left, box.y + 20 * (float)(i + 1), x_at(box, performance, to) - left,
                            18};
            wu_color color = gui_color(i % 2 ? GUI_GOOD : GUI_ERROR);
            color.a = view->seconds > from && view->seconds <= to ? 190 : 70;
            gui_fill_box(band, color, 3);
            gui_draw_text((wu_pair){left + 5, band.y + 1}, gui_color(GUI_TEXT), 1, entry->key);
            gui_name_place(band, "window/%s", entry->key);
        }
    }
}

static void draw_scrubber(wu_editor *editor, character_view *view,
                          const wu_performance *performance) {
    gui_indent(8);
    if (gui_tool(view->paused ? "▶" : "▮▮", "Play motion", false)) view->paused ^= true;
    gui_tip("Plays or pauses the motion (Space).");
    gui_same_line();
    gui_align_to_controls();
    gui_text("%s", performance->name);
    gui_same_line();
    gui_shaded_text(GUI_DIM, "%.2f of %.2f s%s", fmin(view->seconds, performance->seconds),
                    performance->seconds, performance->loops ? ", looping" : "");
    gui_indent(-8);
    gui_canvas canvas = gui_begin_canvas("scrubber", 0, 0);
    gui_box box = {canvas.box.x + 10, canvas.box.y + 4, fmaxf(canvas.box.width - 20, 1),
                   canvas.box.height - 8};
    if (canvas.mouse.down[GUI_LEFT]) {
        view->paused = true;
        view->seconds =
            fmin(fmax((canvas.mouse.at.x - box.x) / box.width, 0), 1) * performance->seconds;
    }
    gui_fill_box(box, gui_color(GUI_CANVAS), 3);
    draw_windows(view, performance, box);
    for (int i = 0; i < performance->events.count; i++) {
        const wu_motion_event *event = (const wu_motion_event *)performance->events.items + i;
        wu_pair at = {x_at(box, performance, event->seconds), box.y + 9};
        gui_fill_convex(
            (wu_pair[]){{at.x - 5, at.y}, {at.x, at.y - 5}, {at.x + 5, at.y}, {at.x, at.y + 5}}, 4,
            gui_color(GUI_ACCENT));
        gui_draw_text((wu_pair){at.x + 8, box.y + 1}, gui_color(GUI_ACCENT), 1, event->name);
    }
    gui_fill_box((gui_box){x_at(box, performance, view->seconds) - 1, box.y, 2, box.height},
                 gui_color(GUI_WARNING), 0);
    gui_end_canvas();
    if (canvas.hovered)
        editor_status(editor, "Drag to any moment. Diamonds are events, and bars are windows.");
}

static void draw(wu_editor *editor, editor_tab *tab) {
    static const double rest_at_the_end = 0.5;
    character_view *view = tab->state;
    editor_derive(editor, &view->prefab, tab->draft->path);
    const wu_character *character = character_shown(view);
    if (!character) {
        gui_wrapped_text(GUI_DIM, "This prefab has no character that loads; see Problems.");
        return;
    }
    wu_performance performance;
    wu_list names = wu_list_performances(character, &editor->frame);
    wu_name name = wu_interned(&view->prefab.project->registry, view->motion);
    bool moves = wu_find_performance(character, name, &editor->frame, &performance) ||
                 (names.count && wu_find_performance(character, *(const wu_name *)names.items,
                                                     &editor->frame, &performance));
    if (moves && !view->paused) {
        view->seconds = fmod(view->seconds + gui_frame_seconds(),
                             performance.seconds + (performance.loops ? 0 : rest_at_the_end));
        gui_wake_in(0);
    }
    float lanes = moves ? (float)wu_max(performance.act.state->windows.count, 2) + 1 : 0;
    draw_stage(editor, view, moves ? &performance : NULL,
               moves ? gui_row_height() + 20 * lanes + 18 : 0);
    if (moves) draw_scrubber(editor, view, &performance);
}

static void draw_motions(wu_editor *editor, const editor_pane *pane) {
    character_view *view = editor->tab->state;
    const wu_character *character = character_shown(view);
    wu_list names = character ? wu_list_performances(character, &editor->frame) : (wu_list){0};
    for (int i = 0; i < names.count; i++) {
        wu_name name = ((const wu_name *)names.items)[i];
        if (gui_selectable(name, wu_equal(name, view->motion))) {
            snprintf(view->motion, sizeof view->motion, "%s", name);
            view->seconds = 0;
            view->paused = false;
        }
        gui_tip("Shows this motion.");
    }
    if (character && !names.count) gui_wrapped_text(GUI_DIM, "Its skeleton has no motions.");
}

static void open_view(wu_editor *editor, editor_tab *tab) {
    character_view *view = tab->state;
    *view = (character_view){
        .motion = "idle", .turn = 25, .tilt = 12, .zoom = 1, .floor = make_floor()};
    editor_derive(editor, &view->prefab, tab->draft->path);
}

static void close_view(wu_editor *editor, editor_tab *tab) {
    character_view *view = tab->state;
    character_free_wardrobe(editor, view);
    editor_drop_derived(&view->prefab);
    editor_free_picture(editor, &view->picture);
    wu_draw_list_free(&view->list);
    free((void *)view->floor.vertices);
    free((void *)view->floor.indices);
}

static bool has_character(wu_editor *editor, const wu_draft *draft) {
    if (!draft || !wu_ends_with(draft->path, ".prefab.json")) return false;
    wu_problems unheard = {0};
    const wu_asset *asset =
        wu_load(editor->project->catalogue, draft->path, "prefab", (wu_place){0}, &unheard);
    wu_problems_free(&unheard);
    return asset && wu_part_of(asset->data, &wu_character_component);
}

// In a 2D game, a character is there only to be rendered.
static int suits(wu_editor *editor, wu_draft *draft, const char *family) {
    if (!has_character(editor, draft)) return 0;
    return editor->project->registry.units == WU_IN_METRES ? 8 : 12;
}

static void switch_pause(wu_editor *editor, const editor_command *command) {
    ((character_view *)editor->tab->state)->paused ^= true;
}

static void make_sheet(wu_editor *editor, const editor_command *command) {
    const character_view *view = editor->tab->state;
    const wu_character *character = character_shown(view);
    if (!character) return;
    const char *prefab = editor->tab->draft->path, *name = wu_path_name(prefab);
    const char *path = wu_arena_format(&editor->frame, "art/%.*s" WU_SPRITES_SUFFIX,
                                       (int)strcspn(name, "."), name);
    json_t *root = json_pack("{siss}", "format", WU_FORMAT, "prefab", prefab);
    wu_rig rig = wu_rig_of(character);
    const wu_registry *registry = &view->prefab.project->registry;
    wu_list names = wu_list_performances(character, &editor->frame);
    if (names.count && !(wu_act_named(rig, wu_interned(registry, "idle")).motion &&
                         wu_act_named(rig, wu_interned(registry, "run")).motion))
        json_object_set_new(root, "motions", json_pack("[s]", *(const wu_name *)names.items));
    wu_edit_create(editor->workspace, wu_draft_of(editor->workspace, path),
                   root); // or opens the one there is
    editor_open(editor, path);
}

static const editor_command view_commands[] = {
    {"Play motion", "Character", "Space", "Plays or pauses the motion.", switch_pause},
    {"Make a sprite sheet", "Character", NULL, "Renders it from several directions, for a 2D game.",
     make_sheet, .icon = "Sprite sheet"},
    {0}};
static const editor_pane panes[] = {
    {"Motions", EDITOR_LEFT, "What it can play.", draw_motions},
    {"Wardrobe", EDITOR_RIGHT, "Its parts and colours.", character_draw_wardrobe},
    {0}};
static const editor_view turntable = {"Character", suits, sizeof(character_view), open_view,
                                      close_view,  draw,  view_commands,          panes};

static bool can_dress(wu_editor *editor, const editor_command *command) {
    return editor->tab && editor->tab->view != &turntable &&
           has_character(editor, editor->tab->draft);
}

static void dress(wu_editor *editor, const editor_command *command) {
    editor_open_with(editor, editor->tab->draft->path, &turntable);
}

static void make_character(wu_editor *editor, int button, const char *typed, void *context) {
    if (button != 0 || !typed[0]) return;
    const char *path = wu_arena_format(&editor->frame, "prefabs/%s.prefab.json", typed);
    wu_label_step(editor->workspace, "New character");
    if (!wu_edit_create(editor->workspace, wu_draft_of(editor->workspace, path),
                        json_pack("{sis{s{}}}", "format", WU_FORMAT, "components", "character"))) {
        editor_notice(editor, GUI_ERROR, "%s cannot be made; choose another name.", path);
        return;
    }
    editor_renew(editor);
    editor_open_with(editor, path, &turntable);
}

static void ask_for_name(wu_editor *editor, const editor_command *command) {
    editor_ask(editor, &(editor_question){"New character",
                                          "The name of its prefab:",
                                          {"Make it", "Cancel"},
                                          "character",
                                          make_character});
}

void editor_add_characters(wu_editor *editor) {
    static const editor_command commands[] = {
        {"New character", "File", NULL, "Makes a prefab of the stock person, to dress.",
         ask_for_name},
        {"Dress character", "View", NULL,
         "Shows this prefab's character, with its parts, colours and motions.", dress, can_dress,
         .icon = "☺"},
        {0}};
    editor_add_view(editor, &turntable);
    editor_add_view(editor, &character_sheet_view);
    editor_add_commands(editor, commands);
}
