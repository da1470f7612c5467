#include "support/window.h"

#include "app/app.h"
#include "play/device_service.h"
#include "world/frame.h"

static wu_app *app;

int leave_window(void **state) {
    wu_app_close(app);
    app = NULL;
    return leave_run(state);
}

static bool step(void *context, const wu_input *live) {
    return wu_play_step(&run, live);
}

static bool minds_closing(void *context) {
    return wu_storage_minds_closing(&run);
}

static void draw(void *context, wu_fixed between, wu_draw_list *list) {
    wu_world_draw(run.game->world, between, list);
}

void open_window(void) {
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    // Passes over the controllers that this machine really has: no maker has the product 1.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT,
                "0x045e/0x0001,0x054c/0x0001,0x057e/0x0001");
    wu_rect screen = wu_screen(run.game->world);
    wu_app_desc desc = {.width = screen.width,
                        .height = screen.height,
                        .controls = &run.game->project.settings->controls,
                        .lockstep = true,
                        .keeps_escape = true,
                        .step = step,
                        .minds_closing = minds_closing,
                        .draw = draw};
    app = wu_app_open(&desc, &test_problems);
    assert_no_problems();
    wu_play_add_service(&run, wu_device_service(wu_app_devices(app)));
    frames(2); // controllers are looked for after the first
}

bool try_frame(void) {
    return wu_app_frame(app);
}

void frames(int count) {
    for (int i = 0; i < count; i++) {
        bool goes_on = wu_app_frame(app);
        assert_no_problems();
        assert_true(goes_on);
        world = run.game->world;
    }
}

bool is_full_screen(void) {
    return SDL_GetWindowFlags(SDL_GL_GetCurrentWindow()) & SDL_WINDOW_FULLSCREEN;
}

static int SDLCALL note_rumble(void *context, Uint16 strong, Uint16 weak) {
    virtual_pad *pad = context;
    pad->strong = strong;
    pad->weak = weak;
    return 0;
}

virtual_pad *plug_pad(wu_pad_family family) {
    static const Uint16 makers[] = {[WU_XBOX] = 0x045E, 0x054C, 0x057E};
    virtual_pad *pad = WU_NEW(&test_arena, virtual_pad, 1);
    SDL_VirtualJoystickDesc desc = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                    .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                    .naxes = SDL_CONTROLLER_AXIS_MAX,
                                    .nbuttons = SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1,
                                    .vendor_id = makers[family],
                                    .product_id = 1,
                                    .userdata = pad,
                                    .Rumble = note_rumble};
    int index = SDL_JoystickAttachVirtualEx(&desc);
    assert_true(index >= 0);
    pad->id = SDL_JoystickGetDeviceInstanceID(index);
    frames(2);
    assert_non_null(SDL_JoystickFromInstanceID(pad->id));
    return pad;
}

void unplug_pad(const virtual_pad *pad) {
    for (int i = 0; i < SDL_NumJoysticks(); i++)
        if (SDL_JoystickGetDeviceInstanceID(i) == pad->id)
            assert_int_equal(SDL_JoystickDetachVirtual(i), 0);
    frames(2);
}

void set_button(const virtual_pad *pad, SDL_GameControllerButton button, bool down) {
    SDL_Joystick *stick = SDL_JoystickFromInstanceID(pad->id);
    assert_int_equal(SDL_JoystickSetVirtualButton(stick, button, down), 0);
    frames(1);
}

void tap_button(const virtual_pad *pad, SDL_GameControllerButton button) {
    set_button(pad, button, true);
    set_button(pad, button, false);
}

void set_axis(const virtual_pad *pad, SDL_GameControllerAxis axis, double tilt) {
    SDL_Joystick *stick = SDL_JoystickFromInstanceID(pad->id);
    assert_int_equal(SDL_JoystickSetVirtualAxis(stick, axis, (Sint16)(tilt * INT16_MAX)), 0);
    frames(1);
}

void send_event(SDL_Event event) {
    assert_int_equal(SDL_PushEvent(&event), 1);
}

void press_key(SDL_Scancode key) {
    send_event((SDL_Event){.key = {SDL_KEYDOWN, .keysym = {key}}});
    send_event((SDL_Event){.key = {SDL_KEYUP, .keysym = {key}}});
    frames(2);
}
