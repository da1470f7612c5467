#include "platform/letterbox.h"

wu_letterbox wu_letterbox_of(int screen_width, int screen_height, int width, int height) {
    int64_t across = wu_max(screen_width, 1), down = wu_max(screen_height, 1);
    int64_t scale = wu_min(width / across, height / down);
    int64_t wide = scale ? across * scale : wu_max(wu_min(width, height * across / down), 1);
    int64_t high = scale ? down * scale : wu_max(wu_min(height, width * down / across), 1);
    wu_rect screen = {(int)(width - wide) / 2, (int)(height - high) / 2, (int)wide, (int)high};
    return (wu_letterbox){width, height, screen};
}
