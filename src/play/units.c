#include "play/units.h"

#include "data/packed.h"
#include "logic/scene.h"
#include "play/settings.h"

enum { MOST_ANCESTORS = 16 };

const wu_type wu_units_type = {WU_ENUM("as_first_scene", "pixels", "metres")};

static json_t *peek(const wu_catalogue *catalogue, const char *path) {
    if (!path || !wu_has_file(catalogue, path)) return NULL;
    wu_arena scratch = {0};
    wu_problems told_later = {0};
    wu_bytes text;
    bool read = wu_read_game_text(catalogue, &scratch, path, &text, &told_later);
    json_t *json = read ? wu_tree_of(text.bytes) : NULL;
    wu_problems_free(&told_later);
    wu_arena_free(&scratch);
    return json;
}

static const char *text_in(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static bool is_in_3d(const wu_catalogue *catalogue, const char *path, int depth) {
    json_t *scene = depth < MOST_ANCESTORS ? peek(catalogue, path) : NULL;
    if (!scene) return false;
    const char *up =
        text_in(json_object_get(json_object_get(scene, "components"), "environment"), "up");
    bool is = up ? wu_equal(up, "+y") : is_in_3d(catalogue, text_in(scene, "extends"), depth + 1);
    json_decref(scene);
    return is;
}

wu_units wu_find_units(const wu_catalogue *catalogue) {
    json_t *game = peek(catalogue, WU_SETTINGS_FILE);
    const char *said = text_in(game, "units"), *scene = text_in(game, "scene");
    wu_units units = game ? WU_UNITS_UNSAID : WU_IN_PIXELS;
    if (wu_equal(said, "pixels")) units = WU_IN_PIXELS;
    else if (wu_equal(said, "metres") ||
             (scene && strstr(scene, ".scene.json") && is_in_3d(catalogue, scene, 0)))
        units = WU_IN_METRES;
    json_decref(game);
    return units;
}

static void review_units(const wu_scene *scene, wu_registry *registry, wu_problems *problems) {
    const wu_environment *environment = wu_part_of(&scene->prefab, &wu_environment_component);
    if (registry->units != WU_UNITS_UNSAID || !environment || environment->up == WU_UP_IS_MINUS_Y)
        return;
    wu_arena scratch = {0};
    wu_place place = {
        wu_intern(registry, wu_file_of(registry->catalogue, &scratch, WU_SETTINGS_FILE))};
    wu_arena_free(&scratch);
    wu_warn(
        problems, place, "mixed-units",
        "a scene is in 3D but the first is not, so default lengths are in pixels; add \"units\": \"metres\", or \"pixels\" if that is meant");
}

void wu_add_units(wu_registry *registry) {
    static const wu_scene_review review = {"units", review_units};
    wu_add_scene_review(registry, &review);
}
