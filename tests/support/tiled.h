// Loads Tiled maps from a test's scratch folder.
#ifndef WU_TESTS_TILED_H
#define WU_TESTS_TILED_H

#include "support/test.h"

#include "assets/map.h"

// Like TEST. The folder starts with tiles.png, which is 64 by 32 pixels: its left half is magenta.
#define MAP_TEST(function) cmocka_unit_test_setup_teardown(function, enter_maps, leave_maps)

int enter_maps(void **state);
int leave_maps(void **state);

// Eight tiles of 16 pixels, cut from tiles.png; `tiles` describes some of them.
#define TILESET(tiles)                                                                             \
    "<tileset firstgid='1' name='test' tilewidth='16' tileheight='16'>"                            \
    "<image source='tiles.png'/>" tiles "</tileset>"
#define PROPERTY(name, type, value)                                                                \
    "<properties><property name='" name "' type='" type "' value='" value "'/></properties>"

// Reads the file afresh, and leaves only this load's problems in test_problems. NULL on errors.
const wu_map *try_map(const char *path);
// The same, and fails on any problem.
const wu_map *load_map(const char *path);

// These write map.tmx or map.tmj, 2 by 2 cells of 16 pixels, whose body starts on line 2. In JSON,
// ' stands for ".
const wu_map *try_tmx(const char *attributes, const char *body);
const wu_map *try_tmj(const char *body);
const wu_map *load_tmx(const char *attributes, const char *body);
const wu_map *load_tmj(const char *body);

#endif
