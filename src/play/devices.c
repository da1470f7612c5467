#include "play/devices.h"

#include "base/text.h"

#include <math.h>

// Amounts go in steps, so that a trembling thumb does not fill a recording.
enum { AMOUNT_STEP = 5 };
// More than this many presses and releases between two ticks would only play on after the hand.
enum { MOST_WAITING = 16 };
// A worn stick neither rests in the middle nor reaches the edge.
static const float usual_dead_zone = 0.2F, full_zone = 0.9F;
// How far a finger moves to tilt its stick fully, as a share of the screen's shorter side.
static const float finger_reach = 0.1F;
// A mouse that moves less than the screen's shorter side over this has only been nudged.
enum { NUDGES_IN_SCREEN = 8 };
enum { NUDGE_COUNTS = 12 }; // the same in one tick, while it is captured
enum { NO_DEVICE = -1 };

void wu_devices_start(wu_devices *devices, const wu_controls *controls, int width, int height) {
    *devices = (wu_devices){controls ? *controls : wu_stock_controls(), width, height,
                            .dead_zone = usual_dead_zone};
}

// -1 if the game has no player for it.
static int holder_of(const wu_devices *devices, int pad) {
    if (devices->controls.players <= 1) return 0;
    return pad < devices->controls.players ? pad : -1;
}

static int pad_amount(const wu_pad *pad, int control) {
    return pad->swallowed >> control & 1 ? 0 : pad->amounts[control];
}

static void use(wu_devices *devices, int player, int device) {
    devices->last_used[player] = (uint8_t)device;
    if (!player) devices->rest = devices->pointer;
}

static void catch_press(wu_devices *devices, int device, int control) {
    if (devices->has_caught || !wu_control_name(device, control)) return;
    devices->caught = (wu_binding){(uint8_t)device, (uint8_t)control};
    devices->has_caught = true;
}

static int amount_of(const wu_devices *devices, wu_binding binding, int player) {
    if (binding.player && binding.player != player + 1) return 0;
    if (binding.device == WU_CONTROLLER) {
        int64_t most = 0;
        for (int pad = 0; pad < WU_PLAYERS; pad++)
            if (holder_of(devices, pad) == player)
                most = wu_max(most, pad_amount(&devices->pads[pad], binding.control));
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
            if (device != NO_DEVICE && amount >= WU_HELD_FROM && state->now < WU_HELD_FROM)
                use(devices, player, device);
            set_action(state, amount);
        }
}

void wu_devices_change(wu_devices *devices, const wu_controls *controls, int width, int height) {
    devices->controls = *controls;
    devices->width = width;
    devices->height = height;
    update_actions(devices, NO_DEVICE);
}

void wu_devices_key(wu_devices *devices, int key, bool down) {
    if (key < 0 || key >= WU_KEYS) return;
    if (down && devices->listening) catch_press(devices, WU_KEYBOARD, key);
    else devices->keys[key] = down ? WU_FULL : 0;
    update_actions(devices, WU_KEYBOARD);
}

void wu_devices_type(wu_devices *devices, const char *utf8) {
    if (devices->listening) return;
    size_t length = strlen(devices->typed);
    while (*utf8) {
        const char *start = utf8;
        uint32_t character = wu_next_character(&utf8);
        size_t size = (size_t)(utf8 - start);
        if (character == WU_NOT_UTF8 || (character < ' ' && character != '\b')) continue;
        if (length + size >= sizeof devices->typed) break;
        memcpy(devices->typed + length, start, size);
        length += size;
    }
    devices->typed[length] = 0;
}

static void move_pointer(wu_devices *devices, float x, float y) {
    devices->pointer.x = (int16_t)fmaxf(0, fminf(x, (float)wu_min(devices->width - 1, INT16_MAX)));
    devices->pointer.y = (int16_t)fmaxf(0, fminf(y, (float)wu_min(devices->height - 1, INT16_MAX)));
}

void wu_devices_point(wu_devices *devices, float x, float y) {
    move_pointer(devices, x, y);
    if (!devices->has_pointed) devices->rest = devices->pointer;
    devices->has_pointed = true;
    int64_t way = wu_max(wu_abs(devices->pointer.x - devices->rest.x),
                         wu_abs(devices->pointer.y - devices->rest.y));
    if (way * NUDGES_IN_SCREEN > wu_min(devices->width, devices->height)) use(devices, 0, WU_MOUSE);
}

void wu_devices_move_mouse(wu_devices *devices, int x, int y) {
    devices->moved.x = wu_clamp(devices->moved.x + x, INT16_MIN, INT16_MAX);
    devices->moved.y = wu_clamp(devices->moved.y + y, INT16_MIN, INT16_MAX);
    if (wu_abs(devices->moved.x) + wu_abs(devices->moved.y) > NUDGE_COUNTS)
        use(devices, 0, WU_MOUSE);
}

static void click(wu_devices *devices, int device) {
    if (!devices->clicked) devices->click = devices->pointer;
    devices->clicked = true;
    use(devices, 0, device);
}

void wu_devices_mouse(wu_devices *devices, int button, bool down) {
    if (button < 0 || button >= WU_MOUSE_CONTROLS) return;
    if (down) click(devices, WU_MOUSE);
    if (down && devices->listening) catch_press(devices, WU_MOUSE, button);
    else devices->mouse[button] = down ? WU_FULL : 0;
    update_actions(devices, WU_MOUSE);
}

static float beyond_dead_zone(float tilt, float dead_zone) {
    return fmaxf(0, fminf((tilt - dead_zone) / (full_zone - dead_zone), 1));
}

static uint8_t in_steps(float share) {
    return (uint8_t)(lroundf(fmaxf(share, 0) * WU_FULL / AMOUNT_STEP) * AMOUNT_STEP);
}

// The dead zone is round, so that it does not bend a direction toward an axis.
static void tilt_stick(uint8_t directions[4], float x, float y, float dead_zone) {
    float tilt = sqrtf(x * x + y * y);
    float scale = tilt > dead_zone ? beyond_dead_zone(tilt, dead_zone) / tilt : 0;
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
                   (finger->y - finger->stick_y) / reach_of(devices), usual_dead_zone);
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
    move_pointer(devices, x, y);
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

// Only a firm press makes it the device in use, which a stick that drifts never is.
static void set_pad_control(wu_devices *devices, int pad, int control, uint8_t amount) {
    wu_pad *state = &devices->pads[pad];
    int before = state->amounts[control], player = holder_of(devices, pad);
    state->amounts[control] = amount;
    if (!amount) state->swallowed &= ~(1U << control);
    else if (devices->listening && before < WU_HELD_FROM) state->swallowed |= 1U << control;
    if (amount < WU_HELD_FROM || before >= WU_HELD_FROM || player < 0) return;
    use(devices, player, WU_CONTROLLER);
    devices->last_pad[player] = (uint8_t)pad;
    if (devices->listening) catch_press(devices, WU_CONTROLLER, control);
}

void wu_devices_pad(wu_devices *devices, int pad, int control, float pressure) {
    if (pad < 0 || pad >= WU_PLAYERS || control < 0 || control >= WU_PAD_CONTROLS) return;
    set_pad_control(devices, pad, control, in_steps(beyond_dead_zone(pressure, usual_dead_zone)));
    update_actions(devices, NO_DEVICE);
}

void wu_devices_stick(wu_devices *devices, int pad, int stick, float x, float y) {
    if (pad < 0 || pad >= WU_PLAYERS || (stick != WU_PAD_LEFT_STICK && stick != WU_PAD_RIGHT_STICK))
        return;
    devices->pads[pad].sticks[stick == WU_PAD_RIGHT_STICK].x = x;
    devices->pads[pad].sticks[stick == WU_PAD_RIGHT_STICK].y = y;
    uint8_t tilts[4];
    tilt_stick(tilts, x, y, devices->dead_zone);
    for (int way = 0; way < 4; way++) set_pad_control(devices, pad, stick + way, tilts[way]);
    update_actions(devices, NO_DEVICE);
}

void wu_devices_set_dead_zone(wu_devices *devices, float share) {
    if (share == devices->dead_zone) return;
    devices->dead_zone = share;
    for (int pad = 0; pad < WU_PLAYERS; pad++)
        for (int i = 0; i < 2; i++)
            wu_devices_stick(devices, pad, i ? WU_PAD_RIGHT_STICK : WU_PAD_LEFT_STICK,
                             devices->pads[pad].sticks[i].x, devices->pads[pad].sticks[i].y);
}

static bool is_in_use(const wu_devices *devices, int pad) {
    int player = holder_of(devices, pad);
    return player >= 0 && devices->last_used[player] == WU_CONTROLLER &&
           devices->last_pad[player] == pad;
}

static void note_plugging(wu_devices *devices, int pad, bool plugged) {
    if (devices->plugging_count < WU_MOST_PLUGGINGS)
        devices->pluggings[devices->plugging_count++] = (wu_plugging){
            holder_of(devices, pad), devices->pads[pad].family, plugged, is_in_use(devices, pad)};
}

void wu_devices_plug(wu_devices *devices, int pad, wu_pad_family family) {
    if (pad < 0 || pad >= WU_PLAYERS) return;
    devices->pads[pad].family = family;
    note_plugging(devices, pad, true);
}

void wu_devices_unplug(wu_devices *devices, int pad) {
    if (pad < 0 || pad >= WU_PLAYERS) return;
    note_plugging(devices, pad, false);
    int holder = holder_of(devices, pad);
    if (holder >= 0 && is_in_use(devices, pad)) use(devices, holder, WU_KEYBOARD);
    devices->pads[pad] = (wu_pad){WU_NO_PAD};
    update_actions(devices, NO_DEVICE);
}

int wu_devices_pad_of(const wu_devices *devices, int player) {
    int found = -1;
    for (int pad = 0; pad < WU_PLAYERS; pad++)
        if (devices->pads[pad].family && holder_of(devices, pad) == player &&
            (found < 0 || pad == devices->last_pad[player]))
            found = pad;
    return found;
}

void wu_devices_rumble(wu_devices *devices, int player, wu_rumble rumble) {
    int pad = wu_devices_pad_of(devices, player);
    if (pad < 0 || !is_in_use(devices, pad)) return;
    wu_rumble *rumbles = devices->pads[pad].rumbles, *shortest = rumbles;
    for (int i = 1; i < WU_MOST_RUMBLES; i++)
        if (rumbles[i].ticks < shortest->ticks) shortest = &rumbles[i];
    *shortest = rumble;
}

wu_rumble wu_devices_motors(const wu_devices *devices, int pad) {
    wu_rumble most = {0};
    for (int i = 0; i < WU_MOST_RUMBLES; i++) {
        const wu_rumble *rumble = &devices->pads[pad].rumbles[i];
        if (rumble->ticks)
            most = (wu_rumble){fmaxf(most.strong, rumble->strong), fmaxf(most.weak, rumble->weak),
                               (int)wu_max(most.ticks, rumble->ticks)};
    }
    return most;
}

void wu_devices_release_all(wu_devices *devices) {
    memset(devices->keys, 0, sizeof devices->keys);
    memset(devices->mouse, 0, sizeof devices->mouse);
    for (int i = 0; i < WU_PLAYERS; i++) devices->pads[i] = (wu_pad){devices->pads[i].family};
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
        for (int i = 0; i < WU_MOST_RUMBLES; i++)
            if (devices->pads[player].rumbles[i].ticks) devices->pads[player].rumbles[i].ticks--;
        input.devices[player] = devices->last_used[player];
        for (int action = 0; action < WU_MOST_ACTIONS; action++)
            input.amounts[player][action] = take_amount(&devices->actions[player][action]);
    }
    input.pointer_x = (devices->clicked ? devices->click : devices->pointer).x;
    input.pointer_y = (devices->clicked ? devices->click : devices->pointer).y;
    input.mouse_x = (int16_t)devices->moved.x;
    input.mouse_y = (int16_t)devices->moved.y;
    devices->moved.x = devices->moved.y = 0;
    devices->clicked = false;
    take_text(devices->typed, input.typed);
    return input;
}
