#include "assets/image.h"

#include "base/hash.h"
#include "base/text.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>

wu_image wu_image_of(int width, int height, const wu_color *pixels) {
    uint64_t hash = wu_hash_bytes(pixels, (size_t)width * (size_t)height * sizeof *pixels);
    return (wu_image){width, height, pixels, wu_hash_mix(hash, (uint64_t)width)};
}

// stb_image reads more than this, among it TGA, which almost any bytes can pass for.
static bool has_known_start(wu_bytes file) {
    static const char *const starts[] = {"\x89PNG", "\xFF\xD8", "GIF8", "BM"};
    for (int i = 0; i < WU_COUNT(starts); i++)
        if (file.size > 4 && strncmp(file.bytes, starts[i], strlen(starts[i])) == 0) return true;
    return false;
}

bool wu_decode_image(wu_arena *arena, wu_place place, wu_bytes file, wu_image *image,
                     wu_problems *problems) {
    const stbi_uc *bytes = (const stbi_uc *)file.bytes;
    int width = 0, height = 0, channels = 0;
    if (!has_known_start(file))
        return wu_error(problems, place, "bad-image", "is not a picture; save it as PNG");
    if (!stbi_info_from_memory(bytes, (int)file.size, &width, &height, &channels))
        return wu_error(problems, place, "bad-image",
                        "the picture's header is damaged, or its size is absurd; export it again");
    if (width > WU_LARGEST_IMAGE_SIDE || wu_abs(height) > WU_LARGEST_IMAGE_SIDE ||
        wu_abs((int64_t)width * height) > WU_MOST_PIXELS)
        return wu_error(problems, place, "too-large",
                        "%d x %d is over the limit of %d pixels a side or %d in all; split it",
                        width, height, WU_LARGEST_IMAGE_SIDE, WU_MOST_PIXELS);
    stbi_uc *pixels = stbi_load_from_memory(bytes, (int)file.size, &width, &height, &channels, 4);
    if (!pixels || !width || !height) {
        stbi_image_free(pixels);
        return wu_error(problems, place, "bad-image",
                        "the picture is damaged or cut off; export it again");
    }
    *image = wu_image_of(width, height, wu_arena_copy(arena, pixels, (size_t)width * height * 4));
    stbi_image_free(pixels);
    return true;
}

bool wu_read_image(wu_arena *arena, const char *path, wu_image *image, wu_problems *problems) {
    wu_arena scratch = {0};
    wu_bytes file;
    bool read = wu_read_file(&scratch, path, &file, problems) &&
                wu_decode_image(arena, (wu_place){.path = path}, file, image, problems);
    wu_arena_free(&scratch);
    return read;
}

static void add_bytes(void *buffer, void *bytes, int size) {
    wu_buffer_add(buffer, bytes, (size_t)size);
}

bool wu_encode_png(const wu_image *image, wu_buffer *png) {
    return stbi_write_png_to_func(add_bytes, png, image->width, image->height, 4, image->pixels, 0);
}

bool wu_write_png(const char *path, const wu_image *image, wu_problems *problems) {
    wu_buffer png = {0};
    bool written = wu_encode_png(image, &png)
                       ? wu_write_file(path, png.bytes, png.length, problems)
                       : wu_error(problems, (wu_place){.path = path}, "too-large",
                                  "there is no memory to compress this picture; make it smaller");
    free(png.bytes);
    return written;
}
