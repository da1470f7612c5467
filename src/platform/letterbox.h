// Where the game's screen goes in a window.
#ifndef WU_PLATFORM_LETTERBOX_H
#define WU_PLATFORM_LETTERBOX_H

#include "assets/image.h"

// In real pixels, which on a dense display are smaller than the window system's units.
typedef struct {
    int width, height; // of the window
    wu_rect screen;    // from the window's top left
} wu_letterbox;

// Centred, at the largest whole scale that fits; shrunk in proportion if none does.
wu_letterbox wu_letterbox_of(int screen_width, int screen_height, int width, int height);
// The same at any scale, for what has no pixels of its own.
wu_letterbox wu_filled_letterbox(int screen_width, int screen_height, int width, int height);

#endif
