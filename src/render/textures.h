// The textures of images, kept under each image's key. The simulation never holds one, so an image
// can be loaded, changed or freed without a word to the renderer.
#ifndef WU_RENDER_TEXTURES_H
#define WU_RENDER_TEXTURES_H

#include "render/gl.h"

enum { WU_TEXTURE_IDLE_FRAMES = 600 };

typedef struct {
    uint64_t key;
    GLuint name;
    int idle_frames;
} wu_texture;

// By rising key.
typedef WU_ARRAY(wu_texture) wu_textures;

// Uploads the image if it is new. NULL is plain white.
bool wu_textures_bind(wu_textures *textures, const wu_gl *gl, const wu_image *image,
                      wu_problems *problems);
// Call once a frame. Drops those that have not been bound for WU_TEXTURE_IDLE_FRAMES.
void wu_textures_age(wu_textures *textures, const wu_gl *gl);
void wu_textures_free(wu_textures *textures, const wu_gl *gl);

#endif
