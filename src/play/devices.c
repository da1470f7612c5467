#include "play/devices.h"

#include "base/text.h"

#include <math.h>

// Amounts go in steps, so that a trembling thumb does not fill a recording.
enum { AMOUNT_STEP = 5 };
// More than this many presses and releases between two ticks would only play on after the hand.
enum { MOST_WAITING = 16 };
// A worn stick neither rests in the middle nor reaches the edge.
static const float dead_zone = 0.2F, full_zone = 0.9F;
// How far a finger moves to tilt its stick fully, as a share of the screen's shorter side.
static const float finger_reach = 0.1F;

void wu_devices_start(wu_devices *devices, const wu_controls *controls, int width, int height) {
    *devices = (wu_devices){.width = width, .height = height};
    if (controls) devices->controls = *controls;
    else
        for (int action = 0; action < WU_STOCK_ACTIONS; action++)
            devices->controls.bindings[action] = wu_stock_bindings(action);
}

// -1 if the game has no player for it.
static int holder_of(const wu_devices *devices, int pad) {
    if (devices->controls.players <= 1) return 0;
    return pad < devices->controls.players ? pad : -1;
}

static int amount_of(const wu_devices *devices, wu_binding binding, int player) {
    if (binding.player && binding.player != player + 1) return 0;
    if (binding.device == WU_CONTROLLER) {
        int64_t most = 0;
        for (int pad = 0; pad < WU_PLAYERS; pad++)
            if (holder_of(devices, pad) == player)
                most = wu_max(most, devices->pads[pad][binding.control]);
        return (int)most;
    }
    if (!binding.player && player) return 0;
    if (binding.device == WU_KEYBOARD) return devices->keys[binding.control];
    return (binding.device == WU_MOUSE ? devices->mouse : devices->touch)[binding.control];
}

static void set_action(wu_action_state *state, int amount) {
    if ((amount >= WU_HELD_FROM) != (state->now >= WU_HELD_FROM))
        state->waiting = state->waiting < MOST_WAITING ? state->waiting + 1 : MOST_WAITING - 1;
    state->now = (uint8_t)amount;
    state->peak = (uint8_t)wu_max(state->peak, amount);
}

// Works out every action again, after a device of this kind has changed.
static void update_actions(wu_devices *devices, int device) {
    for (int player = 0; player < WU_PLAYERS; player++)
        for (int action = 0; action < WU_MOST_ACTIONS; action++) {
            wu_list list = devices->controls.bindings[action];
            const wu_binding *bindings = list.items;
            int amount = 0;
            for (int i = 0; i < list.count; i++)
                amount = (int)wu_max(amount, amount_of(devices, bindings[i], player));
            wu_action_state *state = &devices->actions[player][action];
            if (amount > state->now) devices->last_used[player] = (uint8_t)device;
            set_action(state, amount);
        }
}

void wu_devices_change(wu_devices *devices, const wu_controls *controls, int width, int height) {
    devices->controls = *controls;
    devices->width = width;
    devices->height = height;
    update_actions(devices, WU_KEYBOARD);
}

void wu_devices_key(wu_devices *devices, int key, bool down) {
    if (key < 0 || key >= WU_KEYS) return;
    devices->keys[key] = down ? WU_FULL : 0;
    update_actions(devices, WU_KEYBOARD);
}

void wu_devices_type(wu_devices *devices, const char *utf8) {
    size_t length = strlen(devices->typed);
    while (*utf8) {
        const char *start = utf8;
        uint32_t character = wu_next_character(&utf8);
        size_t size = (size_t)(utf8 - start);
        if (character == WU_NOT_UTF8 || character < ' ') continue;
        if (length + size >= sizeof devices->typed) break;
        memcpy(devices->typed + length, start, size);
        length += size;
    }
    devices->typed[length] = 0;
}

void wu_devices_point(wu_devices *devices, float x, float y) {
    devices->pointer.x = (int16_t)fmaxf(0, fminf(x, (float)wu_min(devices->width - 1, INT16_MAX)));
    devices->pointer.y = (int16_t)fmaxf(0, fminf(y, (float)wu_min(devices->height - 1, INT16_MAX)));
}

static void click(wu_devices *devices, int device) {
    if (!devices->clicked) devices->click = devices->pointer;
    devices->clicked = true;
    devices->last_used[0] = (uint8_t)device;
}

void wu_devices_mouse(wu_devices *devices, int button, bool down) {
    if (button < 0 || button >= WU_MOUSE_CONTROLS) return;
    if (down) click(devices, WU_MOUSE);
    devices->mouse[button] = down ? WU_FULL : 0;
    update_actions(devices, WU_MOUSE);
}

static float beyond_dead_zone(float tilt) {
    return fmaxf(0, fminf((tilt - dead_zone) / (full_zone - dead_zone), 1));
}

static uint8_t in_steps(float share) {
    return (uint8_t)(lroundf(fmaxf(share, 0) * WU_FULL / AMOUNT_STEP) * AMOUNT_STEP);
}

// The dead zone is round, so that it does not bend a direction toward an axis.
static void tilt_stick(uint8_t directions[4], float x, float y) {
    float tilt = sqrtf(x * x + y * y);
    float scale = tilt > dead_zone ? beyond_dead_zone(tilt) / tilt : 0;
    directions[WU_LEFT] = in_steps(-x * scale);
    directions[WU_RIGHT] = in_steps(x * scale);
    directions[WU_UP] = in_steps(-y * scale);
    directions[WU_DOWN] = in_steps(y * scale);
}

static float reach_of(const wu_devices *devices) {
    return finger_reach * (float)wu_max(wu_min(devices->width, devices->height), 1);
}

static void update_touch(wu_devices *devices) {
    memset(devices->touch, 0, sizeof devices->touch);
    for (int i = 0; i < WU_MOST_FINGERS; i++) {
        const wu_finger *finger = &devices->fingers[i];
        if (!finger->down) continue;
        // A finger that steers stays in the left half, so that a long drag does not press "right".
        bool right = !finger->steers, low = finger->y * 2 >= (float)devices->height;
        devices->touch[WU_TOUCH_ANY] = WU_FULL;
        devices->touch[WU_TOUCH_HALF + (right ? WU_RIGHT : WU_LEFT)] = WU_FULL;
        devices->touch[WU_TOUCH_HALF + (low ? WU_DOWN : WU_UP)] = WU_FULL;
        devices->touch[WU_TOUCH_QUARTER + low * 2 + right] = WU_FULL;
        if (!finger->steers) continue;
        uint8_t tilts[4], *stick = devices->touch + WU_TOUCH_STICK;
        tilt_stick(tilts, (finger->x - finger->stick_x) / reach_of(devices),
                   (finger->y - finger->stick_y) / reach_of(devices));
        for (int way = 0; way < 4; way++) stick[way] = (uint8_t)wu_max(stick[way], tilts[way]);
    }
    update_actions(devices, WU_TOUCH);
}

// The finger with this id, or else a free one, or else NULL.
static wu_finger *finger_for(wu_devices *devices, int64_t id) {
    wu_finger *unused = NULL;
    for (int i = 0; i < WU_MOST_FINGERS; i++) {
        wu_finger *finger = &devices->fingers[i];
        if (finger->down && finger->id == id) return finger;
        if (!finger->down && !unused) unused = finger;
    }
    return unused;
}

void wu_devices_touch(wu_devices *devices, int64_t finger, float x, float y) {
    wu_finger *state = finger_for(devices, finger);
    if (!state) return;
    wu_devices_point(devices, x, y);
    if (!state->down) {
        *state = (wu_finger){finger, x, y, x, y, true, x * 2 < (float)devices->width};
        click(devices, WU_TOUCH);
    }
    state->x = x;
    state->y = y;
    // The stick trails a finger that goes past its edge, so that turning back is always as quick.
    float right = x - state->stick_x, down = y - state->stick_y;
    float tilt = sqrtf(right * right + down * down) / reach_of(devices);
    if (tilt > 1) {
        state->stick_x = x - right / tilt;
        state->stick_y = y - down / tilt;
    }
    update_touch(devices);
}

void wu_devices_lift(wu_devices *devices, int64_t finger) {
    wu_finger *state = finger_for(devices, finger);
    if (state) state->down = false;
    update_touch(devices);
}

void wu_devices_pad(wu_devices *devices, int pad, int control, float pressure) {
    if (pad < 0 || pad >= WU_PLAYERS || control < 0 || control >= WU_PAD_CONTROLS) return;
    devices->pads[pad][control] = in_steps(beyond_dead_zone(pressure));
    update_actions(devices, WU_CONTROLLER);
}

void wu_devices_stick(wu_devices *devices, int pad, int stick, float x, float y) {
    if (pad < 0 || pad >= WU_PLAYERS || (stick != WU_PAD_LEFT_STICK && stick != WU_PAD_RIGHT_STICK))
        return;
    tilt_stick(devices->pads[pad] + stick, x, y);
    update_actions(devices, WU_CONTROLLER);
}

void wu_devices_unplug(wu_devices *devices, int pad) {
    if (pad < 0 || pad >= WU_PLAYERS) return;
    memset(devices->pads[pad], 0, sizeof devices->pads[pad]);
    update_actions(devices, WU_CONTROLLER);
}

void wu_devices_release_all(wu_devices *devices) {
    memset(devices->keys, 0, sizeof devices->keys);
    memset(devices->mouse, 0, sizeof devices->mouse);
    memset(devices->pads, 0, sizeof devices->pads);
    memset(devices->fingers, 0, sizeof devices->fingers);
    update_touch(devices);
}

static uint8_t take_amount(wu_action_state *state) {
    if (state->waiting) state->waiting--;
    if (!state->waiting) return state->peak = state->now;
    // Each change that still waits flips the action once on its way to what it is now.
    bool held = (state->now >= WU_HELD_FROM) != (state->waiting % 2 == 1);
    return held ? state->peak : 0;
}

static void take_text(char *queue, char *to) {
    size_t length = strlen(queue), size = length < WU_TYPED_SIZE ? length : WU_TYPED_SIZE - 1;
    while ((queue[size] & 0xC0) == 0x80) size--;
    memcpy(to, queue, size);
    memmove(queue, queue + size, length - size + 1);
}

wu_input wu_devices_next(wu_devices *devices) {
    wu_input input = {0};
    for (int player = 0; player < WU_PLAYERS; player++) {
        input.devices[player] = devices->last_used[player];
        for (int action = 0; action < WU_MOST_ACTIONS; action++)
            input.amounts[player][action] = take_amount(&devices->actions[player][action]);
    }
    input.pointer_x = (devices->clicked ? devices->click : devices->pointer).x;
    input.pointer_y = (devices->clicked ? devices->click : devices->pointer).y;
    devices->clicked = false;
    take_text(devices->typed, input.typed);
    return input;
}
