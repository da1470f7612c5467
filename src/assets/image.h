// Pictures as plain pixels.
#ifndef WU_ASSETS_IMAGE_H
#define WU_ASSETS_IMAGE_H

#include "base/files.h"
#include "base/text.h"

enum { WU_LARGEST_IMAGE_SIDE = 16384, WU_MOST_PIXELS = 1 << 26 };

typedef struct {
    int width, height;
    const wu_color *pixels; // rows from the top
    uint64_t key;           // a hash of the rest, under which the renderer keeps its texture
} wu_image;

typedef struct {
    int x, y, width, height;
} wu_rect;

// Works out the key.
wu_image wu_image_of(int width, int height, const wu_color *pixels);

// PNG, JPEG, BMP or GIF.
bool wu_read_image(wu_arena *arena, const char *path, wu_image *image, wu_problems *problems);
bool wu_decode_image(wu_arena *arena, wu_place place, wu_bytes file, wu_image *image,
                     wu_problems *problems);
bool wu_encode_png(const wu_image *image, wu_buffer *png); // false if memory runs out
bool wu_write_png(const char *path, const wu_image *image, wu_problems *problems);

#endif
