// Works widgets by the players' input: directions, confirm and cancel on the screen that has the
// input, and the pointer there or, with no screen open, on any other.
#include "blocks/stock.h"
#include "blocks/ui/focus.h"
#include "blocks/ui/list.h"
#include "blocks/ui/screen.h"
#include "world/hearing.h"

static const char cancelled[] = "cancelled", rolled_out[] = "rolled_out";

enum { FIRST_REPEAT = 20, NEXT_REPEAT = 5 }; // in ticks
enum { SCROLL_STEP = 12, DRAG_FROM = 4 };    // in units

static bool anyone(bool (*does)(const wu_world *, int, int), const wu_world *world, int action) {
    for (int player = 0; player < WU_PLAYERS; player++)
        if (does(world, player, action)) return true;
    return false;
}

bool wu_anyone_pressed(const wu_world *world, int action) {
    return anyone(wu_pressed_anyway, world, action);
}

void wu_stop_repeating(wu_world *world) {
    wu_screen_state *screen = wu_get(world, wu_top_screen(world), &wu_screen_component);
    if (screen) screen->repeats = screen->repeat_in = 0;
}

static int tilt_of(const wu_world *world, int way) {
    int64_t most = 0;
    for (int player = 0; player < WU_PLAYERS; player++)
        most = wu_max(most, wu_input_now(world)->amounts[player][way]);
    return (int)most;
}

// The direction that was pressed or repeats, or -1. A stick that wavers toward a second direction
// keeps to the first.
static int take_way(const wu_world *world, wu_screen_state *screen) {
    int held = screen->repeats - 1, pressed = -1;
    if (held >= 0 && !anyone(wu_held_anyway, world, held)) held = -1;
    for (int way = WU_LEFT; way <= WU_DOWN; way++) {
        int rival = pressed >= 0 ? pressed : held;
        if (wu_anyone_pressed(world, way) &&
            (rival < 0 || tilt_of(world, way) >= tilt_of(world, rival)))
            pressed = way;
    }
    // A finger on the screen also steers, but here it only points.
    if (wu_input_now(world)->devices[0] == WU_TOUCH) held = pressed = -1;
    screen->repeats = 1 + (pressed >= 0 ? pressed : held);
    if (pressed >= 0 || held < 0) {
        screen->repeat_in = pressed >= 0 ? FIRST_REPEAT : 0;
        return pressed;
    }
    if (--screen->repeat_in > 0) return -1;
    screen->repeat_in = NEXT_REPEAT;
    return held;
}

static bool is_under(const wu_laid *laid, const int point[2]) {
    wu_rect box = wu_cut_to(wu_outside(laid), laid->clip);
    return point[0] >= box.x && point[0] < box.x + box.width && point[1] >= box.y &&
           point[1] < box.y + box.height;
}

// The frontmost of these that passes the test and is under the point, if that is not NULL; or -1.
static int find(const wu_widget_tree *tree, int from, int end, bool (*passes)(const wu_laid *),
                const int *point) {
    for (int i = end - 1; i >= from; i--)
        if (passes(&tree->items[i]) && (!point || is_under(&tree->items[i], point))) return i;
    return -1;
}

static void click(wu_world *world, const wu_widget_tree *tree, int index) {
    const wu_laid *laid = &tree->items[index];
    if (laid->kind->point) laid->kind->point(world, tree, laid, wu_input_now(world)->pointer_x);
    else if (laid->kind->activate) laid->kind->activate(world, laid->entity);
}

static void move_focus(wu_world *world, const wu_widget_tree *tree, int to) {
    if (to < 0 || wu_same(tree->items[to].entity, wu_focus(world))) return;
    wu_set_focus(world, tree->items[to].entity);
    wu_play_ui_sound(world, WU_MOVE_SOUND);
}

static void drag(wu_world *world, const wu_widget_tree *tree, int top, wu_screen_state *screen,
                 const int before[2]) {
    int scroller = find(tree, top, tree->items[top].end, wu_can_scroll, screen->pressed_at);
    if (scroller < 0) return;
    int axis = wu_scroll_axis(&tree->items[scroller]);
    int from = screen->dragging ? before[axis] : screen->pressed_at[axis];
    if (!screen->dragging && wu_abs(screen->pointer[axis] - from) < DRAG_FROM * tree->scale) return;
    screen->dragging = true;
    wu_scroll_by(world, &tree->items[scroller], from - screen->pointer[axis]);
}

// A click counts when it is let go where it began, and has not dragged.
static void point(wu_world *world, const wu_widget_tree *tree, int top, wu_screen_state *screen,
                  const int before[2]) {
    int under = find(tree, top, tree->items[top].end, wu_takes_clicks, screen->pointer);
    bool held = wu_held_anyway(world, 0, WU_CLICK), pressed = wu_pressed_anyway(world, 0, WU_CLICK);
    if (pressed) {
        screen->pressed = tree->items[under >= 0 ? under : top].entity;
        screen->dragging = false;
        memcpy(screen->pressed_at, screen->pointer, sizeof screen->pointer);
    }
    // A new window tells where the pointer rests, which is no move of the player's.
    bool is_found = !before[0] && !before[1] && wu_input_now(world)->devices[0] != WU_MOUSE;
    if ((pressed || (!held && !is_found)) && under >= 0 && wu_takes_focus(&tree->items[under])) {
        move_focus(world, tree, under);
        screen->pointed = true; // scrolling would take it from under the pointer
    }
    int grip = wu_index_in(tree, screen->pressed);
    if (!held) screen->pressed = WU_NOBODY;
    if (grip < 0) return;
    bool drags = wu_takes_clicks(&tree->items[grip]) && tree->items[grip].kind->drags;
    if (held ? drags : grip == under && !drags && !screen->dragging) click(world, tree, grip);
    else if (held) drag(world, tree, top, screen, before);
}

static void go(wu_world *world, const wu_widget_tree *tree, int top, int focus, int way) {
    int sign = way == WU_LEFT || way == WU_UP ? -1 : 1;
    if (focus >= 0 && way <= WU_RIGHT && tree->items[focus].kind->adjust) {
        tree->items[focus].kind->adjust(world, tree->items[focus].entity, sign);
        return;
    }
    int next = focus >= 0 ? wu_neighbour(tree, focus, way) : -1;
    int scroller = find(tree, top, tree->items[top].end, wu_can_scroll, NULL);
    if (next >= 0) move_focus(world, tree, next);
    else if (scroller >= 0 && (focus < scroller || focus >= tree->items[scroller].end))
        wu_scroll_by(world, &tree->items[scroller], sign * SCROLL_STEP * tree->scale);
}

// The wheel moves what it points at by a step. Keys and sticks turn a page, whatever the pointer
// has been left on. Both otherwise prefer what the focus cannot scroll.
static void scroll(wu_world *world, const wu_widget_tree *tree, int top, const int *pointer,
                   int way) {
    bool by_wheel = wu_input_now(world)->devices[0] == WU_MOUSE;
    int end = tree->items[top].end;
    int index = by_wheel ? find(tree, top, end, wu_can_scroll, pointer) : -1;
    if (index < 0) index = wu_long_text_in(tree, top);
    if (index < 0) index = find(tree, top, end, wu_can_scroll, NULL);
    if (index < 0) return;
    const wu_laid *laid = &tree->items[index];
    int step = SCROLL_STEP * tree->scale;
    int page = (int)wu_max(wu_room_along(laid) - 2 * step, step);
    wu_scroll_by(world, laid, way * (by_wheel ? step : page));
}

static void cancel(wu_world *world, wu_entity entity, const wu_screen_state *screen) {
    wu_emit_event(world,
                  (wu_event){cancelled, entity, screen->focus, wu_widget_key(world, entity)});
    if (!screen->closes) return;
    wu_play_ui_sound(world, WU_CANCEL_SOUND);
    wu_close_screen(world, entity);
}

// It does one thing in a tick, since whatever it does may change the tree.
static void operate_screen(wu_world *world, wu_entity entity, wu_screen_state *screen) {
    const wu_input *input = wu_input_now(world);
    int before[2] = {screen->pointer[0], screen->pointer[1]}, way = take_way(world, screen);
    screen->pointer[0] = input->pointer_x;
    screen->pointer[1] = input->pointer_y;
    bool points = before[0] != input->pointer_x || before[1] != input->pointer_y ||
                  wu_pressed_anyway(world, 0, WU_CLICK) || wu_released_anyway(world, 0, WU_CLICK);
    bool confirms = wu_anyone_pressed(world, WU_CONFIRM),
         cancels = wu_anyone_pressed(world, WU_CANCEL);
    int wheel = wu_anyone_pressed(world, WU_SCROLL_DOWN) - wu_anyone_pressed(world, WU_SCROLL_UP);
    if (way < 0 && !wheel && !points && !confirms && !cancels && !input->typed[0]) return;
    wu_widget_tree tree = wu_arrange(world, NULL);
    int top = wu_index_in(&tree, entity), focus = wu_index_in(&tree, screen->focus);
    if (focus >= 0 && !wu_takes_focus(&tree.items[focus])) focus = -1;
    const wu_widget_kind *kind = focus >= 0 ? tree.items[focus].kind : NULL;
    if (top < 0 || (kind && kind->intercept && kind->intercept(world, screen->focus, way))) {
    } else if (cancels) cancel(world, entity, screen);
    else if (confirms && kind && kind->activate) kind->activate(world, screen->focus);
    else if (way >= 0) go(world, &tree, top, focus, way);
    else if (wheel) scroll(world, &tree, top, screen->pointer, wheel);
    else if (points) point(world, &tree, top, screen, before);
    wu_tree_free(&tree);
}

static void roll(wu_world *world) {
    WU_EACH (it, world, &wu_layout_component) {
        wu_layout *layout = it.data;
        if (layout->roll <= 0) continue;
        layout->rolled += layout->roll / WU_TICK_RATE;
        wu_widget_tree tree = wu_arrange(world, NULL);
        int index = wu_index_in(&tree, it.entity);
        if (index >= 0 && tree.items[index].scroll >= tree.items[index].content) {
            layout->rolled = 0;
            wu_emit(world, rolled_out, it.entity, wu_top_widget(world, it.entity));
        }
        wu_tree_free(&tree);
    }
}

static void operate(wu_world *world) {
    if (!wu_pool_of(world, &wu_widget_component)->count) return;
    wu_entity holder = wu_input_holder(world);
    wu_screen_state *screen = wu_get(world, holder, &wu_screen_component);
    if (screen) {
        operate_screen(world, holder, screen);
    } else if (!holder.generation && wu_pressed_anyway(world, 0, WU_CLICK)) {
        const wu_input *input = wu_input_now(world);
        wu_widget_tree tree = wu_arrange(world, NULL);
        int under = find(&tree, 0, tree.count, wu_takes_clicks,
                         (int[]){input->pointer_x, input->pointer_y});
        if (under >= 0) click(world, &tree, under);
        wu_tree_free(&tree);
    }
    roll(world);
}

void wu_add_operate(wu_registry *registry) {
    static const wu_system system = {"operate_widgets", WU_PHASE_CONTROL, operate,
                                     .unpaused = true};
    wu_add_system(registry, &system);
    wu_add_event(registry, cancelled,
                 "The player has pressed cancel on the screen, whose name is the detail. One that "
                 "\"closes\" is gone by then.");
    wu_add_event(registry, rolled_out,
                 "All that rolls through the layout has passed. It begins again.");
}
