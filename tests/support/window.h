// The game in the current folder, in a real window that SDL keeps off screen, played with virtual
// controllers and with key events. Each frame is one tick. `run` and `world` are as in run.h.
#ifndef WU_TESTS_WINDOW_H
#define WU_TESTS_WINDOW_H

#include "support/run.h"

#include <SDL.h>

#define WINDOW_TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, leave_window)

int leave_window(void **state);

// Gives a window to the run that open_run or open_run_of has opened.
void open_window(void);
void frames(int count);
// False if the window has closed.
bool try_frame(void);
bool is_full_screen(void);

typedef struct {
    SDL_JoystickID id;
    int strong, weak; // what its motors were last told, from 0 to 65535
} virtual_pad;

// All of these run the frames that it takes for the game to hear of it. A tap or a press is held
// for one tick and let go for the next.
virtual_pad *plug_pad(wu_pad_family family);
void unplug_pad(const virtual_pad *pad);
void set_button(const virtual_pad *pad, SDL_GameControllerButton button, bool down);
void tap_button(const virtual_pad *pad, SDL_GameControllerButton button);
// From -1 to 1.
void set_axis(const virtual_pad *pad, SDL_GameControllerAxis axis, double tilt);
void press_key(SDL_Scancode key);

// For the next frame.
void send_event(SDL_Event event);

#endif
