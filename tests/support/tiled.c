#include "support/tiled.h"

#include "assets/sheet.h"
#include "import/importers.h"

static wu_registry registry;
static WU_ARRAY(wu_catalogue *) catalogues;

int enter_maps(void **state) {
    if (enter_scratch(state)) return -1;
    wu_add_sheet_kinds(&registry);
    wu_add_importers(&registry);
    wu_color pixels[64 * 32];
    for (int i = 0; i < WU_COUNT(pixels); i++)
        pixels[i] = i % 64 < 32 ? (wu_color){255, 0, 255, 255} : (wu_color){0, 128, 0, 255};
    wu_image image = wu_image_of(64, 32, pixels);
    return !wu_write_png("tiles.png", &image, &test_problems);
}

int leave_maps(void **state) {
    for (int i = 0; i < catalogues.count; i++) wu_catalogue_close(catalogues.items[i]);
    free(catalogues.items);
    memset(&catalogues, 0, sizeof catalogues);
    wu_registry_free(&registry);
    memset(&registry, 0, sizeof registry);
    return leave_scratch(state);
}

const wu_map *try_map(const char *path) {
    wu_problems_free(&test_problems);
    wu_catalogue *catalogue = wu_catalogue_open(&registry, "");
    *WU_PUSH(&catalogues) = catalogue;
    const wu_asset *asset = wu_load(catalogue, path, "map", (wu_place){path}, &test_problems);
    return asset ? asset->data : NULL;
}

static const wu_map *sound(const wu_map *map) {
    assert_no_problems();
    assert_non_null(map);
    return map;
}

const wu_map *load_map(const char *path) {
    return sound(try_map(path));
}

const wu_map *try_tmx(const char *attributes, const char *body) {
    put_file(
        "map.tmx",
        wu_arena_format(&test_arena,
                        "<map width='2' height='2' tilewidth='16' tileheight='16' %s>\n%s</map>",
                        attributes, body));
    return try_map("map.tmx");
}

const wu_map *try_tmj(const char *body) {
    put_json("map.tmj", "{'width':2, 'height':2, 'tilewidth':16, 'tileheight':16,\n%s}", body);
    return try_map("map.tmj");
}

const wu_map *load_tmx(const char *attributes, const char *body) {
    return sound(try_tmx(attributes, body));
}

const wu_map *load_tmj(const char *body) {
    return sound(try_tmj(body));
}
