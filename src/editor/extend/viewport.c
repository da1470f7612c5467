// The `view` that tools and overlays are given: the mouse, drawing and handles, in a scene's units.
#include "editor/extend/inside.h"

#include "base/hash.h"
#include "data/kind.h"
#include "editor/flat/flat.h"

// What is drawn is dear, so that an endless loop cannot fill the toolkit's buffers.
enum { STEPS_FOR_A_LINE = 2000, STEPS_FOR_A_LETTER = 1000, HANDLE_REACH = 7 };

static extend_state *expect_view(lua_State *lua, int64_t steps) {
    extend_state *state = extend_of(lua);
    if (!state->viewport) luaL_error(lua, "a view can be used only in a tool or an overlay");
    wu_sandbox_spend(lua, steps);
    return state;
}

static wu_color expect_color(lua_State *lua, int index) {
    wu_color color = gui_color(GUI_ACCENT);
    if (!lua_isnoneornil(lua, index) && !wu_parse_color(luaL_checkstring(lua, index), &color))
        luaL_argerror(lua, index, "a colour looks like \"#ff8000\" or \"#ff800080\"");
    return color;
}

static float expect_width(lua_State *lua, int index) {
    return (float)fmin(fmax(luaL_optnumber(lua, index, 1), 0.5), 64);
}

// False if it is behind the eye.
static bool expect_on_screen(lua_State *lua, int index, wu_pair *at) {
    const editor_viewport *viewport = extend_of(lua)->viewport;
    double place[3];
    extend_expect_place(lua, index, place);
    return viewport->to_screen(viewport, place, at);
}

static int line(lua_State *lua) {
    const extend_state *state = expect_view(lua, STEPS_FOR_A_LINE);
    wu_color color = expect_color(lua, 3);
    float width = expect_width(lua, 4);
    wu_pair from, to;
    if (state->scene)
        solid_line(&state->scene->view, extend_expect_vec(lua, 1), extend_expect_vec(lua, 2), color,
                   width);
    else if (expect_on_screen(lua, 1, &from) && expect_on_screen(lua, 2, &to))
        gui_draw_line(from, to, color, width);
    return 0;
}

static int draw_box(lua_State *lua, bool is_filled) {
    const extend_state *state = expect_view(lua, STEPS_FOR_A_LINE);
    wu_color color = expect_color(lua, 3);
    float width = expect_width(lua, 4);
    wu_pair from = {0}, to = {0};
    if (!state->scene) {
        expect_on_screen(lua, 1, &from);
        expect_on_screen(lua, 2, &to);
        if (is_filled) gui_fill_box(flat_between(from, to), color, 0);
        else gui_draw_box(flat_between(from, to), color, 0, width);
        return 0;
    }
    wu_vec a = extend_expect_vec(lua, 1), b = extend_expect_vec(lua, 2);
    wu_box box = wu_box_around(&(wu_box){a, a}, &(wu_box){b, b});
    wu_sandbox_spend(lua, (int64_t)11 * STEPS_FOR_A_LINE);
    if (!is_filled) solid_box(&state->scene->view, box, color, width);
    bool is_flat = a.x == b.x || a.y == b.y || a.z == b.z;
    if (is_filled && is_flat) solid_fill_face(&state->scene->view, box, color);
    for (int side = 0; is_filled && !is_flat && side < 2 * WU_AXES; side++) {
        wu_box face = box;
        int axis = side / 2;
        face.min.axis[axis] = face.max.axis[axis] = (side % 2 ? a : b).axis[axis];
        solid_fill_face(&state->scene->view, face, color);
    }
    return 0;
}

static int box(lua_State *lua) {
    return draw_box(lua, false);
}

static int fill(lua_State *lua) {
    return draw_box(lua, true);
}

static int label(lua_State *lua) {
    size_t length;
    const char *text = luaL_checklstring(lua, 2, &length);
    expect_view(lua, STEPS_FOR_A_LINE + (int64_t)length * STEPS_FOR_A_LETTER);
    wu_color color = lua_isnoneornil(lua, 3) ? gui_color(GUI_TEXT) : expect_color(lua, 3);
    wu_pair at;
    if (expect_on_screen(lua, 1, &at)) flat_draw_label(at, color, text);
    return 0;
}

// True while it is held, and `place` is then where it has been dragged.
static bool drag_in_2d(extend_state *state, const char *name, double place[3], wu_color color) {
    const editor_viewport *viewport = state->viewport;
    const gui_mouse *mouse = &viewport->canvas.mouse;
    extend_grip *grip = &state->grip;
    uint64_t own = (wu_hash_text(name) + 31 * wu_hash_text(state->running->name)) | 1;
    wu_pair at;
    double cursor[3];
    viewport->to_screen(viewport, place, &at);
    viewport->to_world(viewport, mouse->at, cursor);
    gui_box reach = {at.x - HANDLE_REACH, at.y - HANDLE_REACH, 2 * HANDLE_REACH, 2 * HANDLE_REACH};
    bool is_hot = state->has_mouse && viewport->canvas.hovered && gui_is_in(reach, mouse->at) &&
                  (mouse->pressed[GUI_LEFT] || !mouse->down[GUI_LEFT]);
    if (is_hot && mouse->pressed[GUI_LEFT])
        *grip = (extend_grip){own, {place[0] - cursor[0], place[1] - cursor[1]}};
    bool is_held = grip->name == own;
    if (is_hot || is_held) {
        state->has_mouse = false;
        gui_set_cursor(GUI_MOVE);
    }
    gui_fill_circle(at, is_hot || is_held ? 6 : 4.5F, color);
    gui_draw_circle(at, is_hot || is_held ? 6 : 4.5F, gui_color(GUI_CANVAS), 1.5F);
    gui_name_place(reach, "%s", name);
    if (!is_held || !mouse->dragging[GUI_LEFT]) return false;
    for (int i = 0; i < 2; i++) place[i] = round(cursor[i] + grip->offset[i]);
    return true;
}

static int handle(lua_State *lua) {
    extend_state *state = expect_view(lua, (int64_t)8 * STEPS_FOR_A_LINE);
    static const char *const axes[] = {"x", "y", "z", "level", NULL};
    const char *name = luaL_checkstring(lua, 1);
    int axis = luaL_checkoption(lua, 3, "level", axes);
    wu_color color = expect_color(lua, 4);
    double place[3], moved[3];
    extend_expect_place(lua, 2, place);
    memcpy(moved, place, sizeof moved);
    bool is_dragged;
    if (state->scene) {
        solid_handle dot = {name, extend_expect_vec(lua, 2), axis, .color = color, .tip = name};
        wu_vec to = dot.at;
        is_dragged = solid_drag_handle(&state->scene->view, &dot, &to);
        for (int i = 0; i < 3; i++) moved[i] = round(wu_to_double(to.axis[i]) * 100) / 100;
        if (axis == SOLID_LEVEL) moved[WU_Y] = place[WU_Y];
        state->has_mouse &= !state->scene->view.mouse_taken;
    } else is_dragged = drag_in_2d(state, name, moved, color);
    for (int i = 0; i < 3 && axis != SOLID_LEVEL; i++)
        if (i != axis) moved[i] = place[i];
    if (is_dragged && !state->is_given_up) extend_push_place(lua, moved);
    else lua_pushnil(lua);
    return 1;
}

static void set_flag(lua_State *lua, const char *name, bool value) {
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, name);
}

static void push_view(lua_State *lua) {
    static const luaL_Reg functions[] = {{"line", line},   {"box", box},       {"fill", fill},
                                         {"label", label}, {"handle", handle}, {0}};
    const extend_state *state = extend_of(lua);
    const editor_viewport *viewport = state->viewport;
    const gui_mouse *mouse = &viewport->canvas.mouse;
    bool has_button = state->running->sort == EXTEND_TOOL && state->is_stroking;
    luaL_newlib(lua, functions);
    set_flag(lua, "is_3d", viewport->is_3d);
    set_flag(lua, "pressed", has_button && mouse->pressed[GUI_LEFT]);
    set_flag(lua, "down", has_button && (mouse->down[GUI_LEFT] || mouse->pressed[GUI_LEFT]));
    set_flag(lua, "released", has_button && mouse->released[GUI_LEFT]);
    set_flag(lua, "shift", mouse->shift);
    set_flag(lua, "control", mouse->control);
    double cursor[3];
    if (!viewport->canvas.hovered && !has_button) return;
    if (!viewport->to_world(viewport, mouse->at, cursor)) return;
    extend_push_place(lua, cursor);
    lua_setfield(lua, -2, "cursor");
}

// Escape gives up a drag, or else puts the tool down; so does taking one of the view's own.
static void follow_the_user(extend_state *state) {
    const flat_view *flat = flat_view_in_front(state->editor);
    bool is_dragging = state->viewport->canvas.mouse.down[GUI_LEFT];
    if (gui_pressed("Escape") && is_dragging) {
        extend_take_back(state);
        state->is_given_up = true;
        state->is_stroking = false;
    } else if (gui_pressed("Escape")) state->tool = NULL;
    if (flat && flat->tool != FLAT_SELECT) state->tool = NULL;
    if (state->scene && state->scene->tool != state) state->tool = NULL;
    if (state->scene && state->scene->tool == state && !state->tool) state->scene->tool = NULL;
}

bool extend_over_viewport(wu_editor *editor, void *context, const editor_viewport *viewport) {
    extend_state *state = context;
    const gui_mouse *mouse = &viewport->canvas.mouse;
    state->viewport = viewport;
    state->scene = viewport->is_3d ? solid_scene_in_front(editor) : NULL;
    follow_the_user(state);
    bool had_mouse = state->scene ? !state->scene->view.mouse_taken : !gui_held("Space");
    state->has_mouse = had_mouse && !state->grip.name;
    for (int i = 0; i < state->items.count; i++) {
        extend_item *item = &state->items.items[i];
        if (item->sort == EXTEND_OVERLAY && extend_suits_view(state, item))
            extend_call(state, item, push_view);
    }
    bool is_taken = state->tool || state->is_stroking || (had_mouse && !state->has_mouse);
    if (state->tool) {
        if (mouse->pressed[GUI_LEFT]) state->is_stroking = state->has_mouse;
        if (viewport->canvas.hovered && state->tool->help)
            editor_status(editor, "%s", state->tool->help);
        extend_call(state, &state->items.items[state->tool - state->items.items], push_view);
    }
    if (!mouse->down[GUI_LEFT]) {
        state->grip.name = 0;
        state->is_given_up = state->is_stroking = false;
    }
    state->viewport = NULL;
    state->scene = NULL;
    return is_taken;
}
