#include "render/textures.h"

#include <stdlib.h>
#include <string.h>

static const wu_color white_pixel = {255, 255, 255, 255};
static const wu_image white = {1, 1, &white_pixel, 0};

// Where the key is, or belongs.
static int place_of(const wu_textures *textures, uint64_t key) {
    int low = 0, high = textures->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (textures->items[middle].key < key) low = middle + 1;
        else high = middle;
    }
    return low;
}

bool wu_textures_bind(wu_textures *textures, const wu_gl *gl, const wu_image *image,
                      wu_problems *problems) {
    if (!image) image = &white;
    int at = place_of(textures, image->key);
    if (at < textures->count && textures->items[at].key == image->key) {
        textures->items[at].idle_frames = 0;
        gl->BindTexture(GL_TEXTURE_2D, textures->items[at].name);
        return true;
    }
    if (wu_max(image->width, image->height) > gl->largest_texture)
        return wu_error(
            problems, (wu_place){0}, "too-large",
            "an image of %dx%d pixels is too large for this graphics card; cut it into parts of at most %d a side",
            image->width, image->height, gl->largest_texture);
    WU_RESERVE(textures, textures->count + 1);
    memmove(textures->items + at + 1, textures->items + at,
            (size_t)(textures->count++ - at) * sizeof(wu_texture));
    textures->items[at] = (wu_texture){image->key, wu_gl_texture(gl), 0};
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, image->pixels);
    return true;
}

void wu_textures_age(wu_textures *textures, const wu_gl *gl) {
    int kept = 0;
    for (int i = 0; i < textures->count; i++) {
        wu_texture *texture = &textures->items[i];
        if (++texture->idle_frames > WU_TEXTURE_IDLE_FRAMES) gl->DeleteTextures(1, &texture->name);
        else textures->items[kept++] = *texture;
    }
    textures->count = kept;
}

void wu_textures_free(wu_textures *textures, const wu_gl *gl) {
    for (int i = 0; i < textures->count; i++) gl->DeleteTextures(1, &textures->items[i].name);
    free(textures->items);
    *textures = (wu_textures){0};
}
