// The other files that a map names, and the limits on what it may ask for.
#include "assets/renames_file.h"
#include "assets/sheet.h"
#include "assets/substitutes.h"
#include "import/tiled/import.h"

enum { MOST_WORK = 1 << 22, LEAST_REPEATED_SIDE = 64 };

bool wu_tiled_too_large(wu_tiled_import *import, wu_place place, int64_t limit, const char *what,
                        const char *advice) {
    if (!import->exhausted)
        wu_error(import->problems, place, "too-large", "the map has over %lld %s; %s",
                 (long long)limit, what, advice);
    import->exhausted = true;
    return false;
}

bool wu_tiled_spend(wu_tiled_import *import, int64_t work, wu_place place) {
    import->work += work;
    if (import->work <= MOST_WORK) return !import->exhausted;
    return wu_tiled_too_large(import, place, MOST_WORK,
                              "objects, corners and properties with its templates filled in",
                              "split it");
}

const wu_tiled_element *wu_tiled_read_root(wu_tiled_import *import, const char *key,
                                           const char *holds) {
    // Places in the map outlive the load, and so must the path in them.
    const wu_catalogue *catalogue = import->loader->reader.catalogue;
    const char *path = wu_file_of(catalogue, import->arena, key);
    wu_bytes text;
    if (!wu_read_game_text(catalogue, import->scratch, key, &text, import->problems)) return NULL;
    wu_tiled_file *file = WU_NEW(import->scratch, wu_tiled_file, 1);
    *file = (wu_tiled_file){import->scratch, import->problems, path,
                            wu_path_folder(import->scratch, key), text.size};
    char first = text.bytes[strspn(text.bytes, " \t\n")];
    bool xml = first == '<' || (first != '{' && wu_ends_with(key, "x"));
    return (xml ? wu_tiled_parse_xml : wu_tiled_parse_json)(file, text.bytes, holds);
}

wu_tiled_external *wu_tiled_follow(wu_tiled_import *import, const wu_tiled_element *element,
                                   const char *key, const char *holds) {
    const char *path = wu_tiled_text(element, key, "");
    path = wu_path_join(import->scratch, element->file->folder, path);
    wu_name name = wu_tiled_intern(import, wu_present_key(import->loader->reader.catalogue, path));
    for (int i = 0; i < import->externals.count; i++) {
        wu_tiled_external *known = import->externals.items[i];
        if (known->key == name && wu_equal(known->holds, holds)) return known;
    }
    wu_tiled_external *external = WU_NEW(import->scratch, wu_tiled_external, 1);
    *external = (wu_tiled_external){name, holds};
    wu_place place = wu_tiled_place(element, key);
    if (import->externals.count == WU_TILED_MOST_FILES) {
        wu_tiled_too_large(import, place, WU_TILED_MOST_FILES, "tilesets and templates",
                           "split it");
        return external;
    }
    *WU_PUSH(&import->externals) = external;
    if (!name)
        wu_error(import->problems, place, "missing-file", "\"%s\" names no file; name a %s", key,
                 holds);
    else if (wu_expect_file(import->loader->reader.catalogue, name, place, import->problems))
        external->root = wu_tiled_read_root(import, name, holds);
    return external;
}

static wu_color *new_pixels(wu_tiled_import *import, int width, int height, wu_place place) {
    import->pixels += (int64_t)width * height;
    if (import->pixels <= WU_MOST_PIXELS) return WU_NEW(import->arena, wu_color, width * height);
    wu_tiled_too_large(import, place, WU_MOST_PIXELS,
                       "pixels in images that repeat or have a transparent colour",
                       "use fewer, or give them an alpha channel");
    return NULL;
}

static const wu_image *keep_image(wu_tiled_import *import, int width, int height,
                                  const wu_color *pixels) {
    wu_image image = wu_image_of(width, height, pixels);
    return wu_arena_copy(import->arena, &image, sizeof image);
}

static const wu_image *without_color(wu_tiled_import *import, const wu_image *from, wu_color clear,
                                     wu_place place) {
    for (int i = 0; i < import->keyed_images.count; i++) {
        const wu_tiled_keyed_image *known = &import->keyed_images.items[i];
        if (known->from == from && memcmp(&known->clear, &clear, sizeof clear) == 0)
            return known->image;
    }
    if (!wu_tiled_spend(import, import->keyed_images.count / 16, place)) return NULL;
    wu_color *pixels = new_pixels(import, from->width, from->height, place);
    if (!pixels) return NULL;
    for (int i = 0; i < from->width * from->height; i++)
        if (memcmp(&from->pixels[i], &clear, sizeof clear) != 0) pixels[i] = from->pixels[i];
    const wu_image *image = keep_image(import, from->width, from->height, pixels);
    *WU_PUSH(&import->keyed_images) = (wu_tiled_keyed_image){from, image, clear};
    return image;
}

static int length_of_tiles(const wu_tiled_element *element, const char *side, int count) {
    int most = WU_LARGEST_IMAGE_SIDE, spacing = wu_tiled_whole(element, "spacing", 0, 0, most);
    int64_t step = wu_tiled_whole(element, side, 0, 0, most) + spacing;
    int64_t length = wu_tiled_whole(element, "margin", 0, 0, most) + count * step - spacing;
    return (int)wu_max(wu_min(length, most), 1);
}

// A tileset's tiles are cut from it, so it must have room for them all.
static const wu_image *as_large_as_stated(wu_tiled_import *import, const wu_tiled_element *element,
                                          const wu_image *from, wu_place place) {
    int columns = wu_tiled_whole(element, "columns", 0, 0, INT32_MAX);
    if (!columns) return from;
    int rows = 1 + (wu_tiled_whole(element, "tilecount", 0, 0, INT32_MAX) - 1) / columns;
    int width = length_of_tiles(element, "tilewidth", columns);
    int height = length_of_tiles(element, "tileheight", rows);
    wu_color *pixels = new_pixels(import, width, height, place);
    if (!pixels) return NULL;
    wu_repeat_image(from, pixels, width, height);
    return keep_image(import, width, height, pixels);
}

const wu_image *wu_tiled_image(wu_tiled_import *import, const wu_tiled_element *element) {
    const char *path = wu_tiled_text(element, "image", "");
    if (!path[0]) return NULL;
    wu_place place = wu_tiled_place(element, "image");
    const wu_asset *asset = wu_load(import->loader->reader.catalogue,
                                    wu_path_join(import->scratch, element->file->folder, path),
                                    "sheet", place, import->problems);
    // Looking for what was meant by a missing file is slow.
    if (!wu_tiled_spend(import, asset ? 1 : 4096, place) || !asset) return NULL;
    const wu_image *image = &((const wu_sheet *)asset->data)->image;
    if (wu_is_substitute(asset)) return as_large_as_stated(import, element, image, place);
    wu_color clear = wu_tiled_color(element, "transparentcolor", (wu_color){0});
    return clear.a ? without_color(import, image, clear, place) : image;
}

const wu_image *wu_tiled_widen(wu_tiled_import *import, const wu_image *image, bool across,
                               bool down, wu_place place) {
    int width = image->width * (across ? 1 + (LEAST_REPEATED_SIDE - 1) / image->width : 1);
    int height = image->height * (down ? 1 + (LEAST_REPEATED_SIDE - 1) / image->height : 1);
    if (width == image->width && height == image->height) return image;
    wu_color *pixels = new_pixels(import, width, height, place);
    if (!pixels) return NULL;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            pixels[y * width + x] =
                image->pixels[y % image->height * image->width + x % image->width];
    return keep_image(import, width, height, pixels);
}
