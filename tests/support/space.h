// Real pictures of small 3D games. The eye is at [0, 0, 4] and looks at the origin, where a metre
// is 15 pixels. The light is even, so that things show in their own colours against black.
#ifndef WU_TESTS_SPACE_H
#define WU_TESTS_SPACE_H

#include "support/screen.h"

#define CUBE "'model': 'stock/3d/cube.model.json'"
#define THING(components) "{'name': 'thing', 'components': {" components "}}"
// Behind the origin, over all of the screen.
#define WALL                                                                                       \
    "{'at': [0, 0, -2], 'components': {'model': {'model': 'stock/3d/cube.model.json',"             \
    " 'scale': [20, 20, 1], 'tint': '#888'}}}"

enum { SIDE = 64, MIDDLE = SIDE / 2 };

static inline void put_space(const char *air, const char *entities) {
    put_json("game.json", "{'scene': 'main.scene.json', 'screen': [64, 64]}");
    put_json("even.atmosphere.json",
             "{'sun_strength': 0, 'ambient': '#fff', 'ambient_below': '#fff', 'sky': '#000',"
             " 'horizon': '#000', 'ground': '#000', 'occlusion': 0, 'bloom': 0}");
    put_json("main.scene.json",
             "{'extends': 'stock/3d/scene.prefab.json', 'components': {'atmosphere':"
             " {'extends': 'even.atmosphere.json'%s%s}}, 'entities': ["
             "{'at': [0, 0, 4], 'name': 'eye', 'components': {'viewpoint': [0, 0, 0]}}, %s]}",
             air[0] ? ", " : "", air, entities);
}

// `air` is further fields of the atmosphere.
static inline void open_space(const char *air, const char *entities) {
    put_space(air, entities);
    open_game(".");
}

// From the screen's middle, with y up.
static inline wu_color pixel(int x, int y) {
    wu_image image = screen();
    return image.pixels[(image.height / 2 - y) * image.width + image.width / 2 + x];
}

#define assert_color(color, red, green, blue)                                                      \
    do {                                                                                           \
        wu_color found = (color);                                                                  \
        if (abs(found.r - (red)) > 14 || abs(found.g - (green)) > 14 ||                            \
            abs(found.b - (blue)) > 14)                                                            \
            fail_msg("%s is %d %d %d", #color, found.r, found.g, found.b);                         \
    } while (0)
#define assert_black(color) assert_color(color, 0, 0, 0)

#endif
