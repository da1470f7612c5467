#include "tools/exhibit/samples.h"

static json_t *sample(const char *model, double x, const char *material) {
    json_t *shown = json_pack("{ssssss*}", "model", model, "tint", material ? "#fff" : "#bbb",
                              "material", material);
    return json_pack("{s[fff]sis{so}}", "at", x, 0.5, 0.0, "turn", 30, "components", "model",
                     shown);
}

json_t *wu_scene_of_samples(const wu_asset *asset, bool is_material) {
    const char *material = is_material ? asset->path : NULL;
    json_t *pieces = json_pack("[{sss[iii]s[iii]}{sss[iii]sis[iii]}]",              //
                               "piece", "floor", "at", -15, 0, -41, "to", 15, 0, 3, //
                               "piece", "tree", "at", -5, 0, -5, "repeat", 5, "step", 3, 0, -8);
    json_t *eye = json_pack("{s[fff]s{s{s[fff]si}}}", "at", 0.0, 1.6, 4.0, "components",
                            "viewpoint", "look_at", 0.0, 0.9, 0.0, "field_of_view", 45);
    json_t *entities = json_pack("[oooo]", eye, sample("stock/3d/cube.model.json", -1.6, material),
                                 sample("stock/3d/sphere.model.json", 0, material),
                                 sample("stock/3d/cylinder.model.json", 1.6, material));
    return json_pack("{sssosos{ss*}}", "extends", "stock/3d/scene.prefab.json", "pieces", pieces,
                     "entities", entities, "components", "atmosphere",
                     is_material ? NULL : asset->path);
}
