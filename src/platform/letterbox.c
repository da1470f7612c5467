#include "platform/letterbox.h"

static wu_letterbox centred(int64_t wide, int64_t high, int width, int height) {
    wu_rect screen = {(int)(width - wide) / 2, (int)(height - high) / 2, (int)wide, (int)high};
    return (wu_letterbox){width, height, screen};
}

wu_letterbox wu_filled_letterbox(int screen_width, int screen_height, int width, int height) {
    int64_t across = wu_max(screen_width, 1), down = wu_max(screen_height, 1);
    return centred(wu_max(wu_min(width, height * across / down), 1),
                   wu_max(wu_min(height, width * down / across), 1), width, height);
}

wu_letterbox wu_letterbox_of(int screen_width, int screen_height, int width, int height) {
    int64_t across = wu_max(screen_width, 1), down = wu_max(screen_height, 1);
    int64_t scale = wu_min(width / across, height / down);
    return scale ? centred(across * scale, down * scale, width, height)
                 : wu_filled_letterbox(screen_width, screen_height, width, height);
}
