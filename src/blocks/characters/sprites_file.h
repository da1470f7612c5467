// A .sprites.json: how a character is rendered into a sheet for a 2D game. No game reads one.
#ifndef WU_BLOCKS_CHARACTERS_SPRITES_FILE_H
#define WU_BLOCKS_CHARACTERS_SPRITES_FILE_H

#include "blocks/characters/character.h"

#define WU_SPRITES_SUFFIX ".sprites.json"

typedef struct {
    const wu_asset *prefab;
    wu_list motions, size;
    int32_t directions, fps;
    double tilt, scale;
    wu_color outline;
    bool smooth;

    const wu_character *character;
    const char *picture, *sheet; // the keys of what it makes
    wu_place place;
} wu_sprites_file;

#endif
