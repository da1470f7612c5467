// The textures of materials, and the cubemaps that they mirror.
#include "render/space/inside.h"

#include "base/hash.h"

bool wu_bind_space_image(wu_stage *stage, const wu_image *image, bool crisp, bool clamped) {
    const wu_gl *gl = stage->gl;
    int known = stage->textures.count;
    if (!wu_textures_bind(&stage->textures, gl, image, stage->problems)) return false;
    if (stage->textures.count > known) gl->GenerateMipmap(GL_TEXTURE_2D);
    GLint far = crisp ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR;
    if (stage->space->quality.preset == WU_LOW_QUALITY)
        far = crisp ? GL_NEAREST_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_NEAREST;
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, far);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, crisp ? GL_NEAREST : GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, clamped ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, clamped ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    return true;
}

static GLuint upload_cubemap(const wu_gl *gl, const wu_cubemap *cubemap) {
    GLuint name = 0;
    gl->GenTextures(1, &name);
    gl->BindTexture(GL_TEXTURE_CUBE_MAP, name);
    gl->TexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    for (int i = 0; i < WU_COUNT(cubemap->faces); i++) {
        const wu_image *face = &cubemap->faces[i];
        gl->TexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + i, 0, GL_RGBA8, face->width, face->height,
                       0, GL_RGBA, GL_UNSIGNED_BYTE, face->pixels);
    }
    return name;
}

// There are only ever a few, so they are kept in no order.
static void bind_cubemap(wu_stage *stage, int unit, const wu_cubemap *cubemap) {
    uint64_t key = 0;
    for (int i = 0; i < WU_COUNT(cubemap->faces); i++)
        key = wu_hash_mix(key, cubemap->faces[i].key);
    stage->gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    int at = 0;
    while (at < stage->cubemaps.count && stage->cubemaps.items[at].key != key) at++;
    if (at == stage->cubemaps.count)
        *WU_PUSH(&stage->cubemaps) = (wu_texture){key, upload_cubemap(stage->gl, cubemap)};
    stage->cubemaps.items[at].idle_frames = 0;
    stage->gl->BindTexture(GL_TEXTURE_CUBE_MAP, stage->cubemaps.items[at].name);
    stage->gl->ActiveTexture(GL_TEXTURE0);
}

int wu_bind_cubemaps(wu_stage *stage) {
    const wu_air *air = &stage->space->air;
    const wu_cubemap *first = air->cubemaps[air->cubemap_share >= 1];
    const wu_cubemap *next = air->cubemaps[air->cubemap_share > 0];
    if (!first) { // the sky always comes second, so that one program blends both ways
        first = next;
        next = NULL;
    }
    if (first) bind_cubemap(stage, WU_SPACE_CUBEMAP, first);
    int features = first ? WU_WITH_CUBEMAP : 0;
    if (next == first) return features;
    if (next) bind_cubemap(stage, WU_SPACE_NEXT_CUBEMAP, next);
    return features | WU_WITH_BLENDS_CUBEMAPS | (next ? WU_WITH_NEXT_CUBEMAP : 0);
}
