#include "tools/exhibit/rooms.h"

#include "blocks/rooms/plan.h"

static json_t *json_of(wu_vec place) {
    return json_pack("[fff]", wu_to_double(place.x), wu_to_double(place.y), wu_to_double(place.z));
}

json_t *wu_scene_for_plan(const wu_asset *plan) {
    return json_pack("{sss{s{sssn}}}", "extends", "stock/3d/scene.prefab.json", "components",
                     "rooms", "plan", plan->path, "follows");
}

// The rooms follow the eye, so that the room is entered, and has its own light.
json_t *wu_scene_for_room(wu_catalogue *catalogue, const wu_asset *room, wu_problems *problems) {
    const wu_room_file *file = room->data;
    if (!file->shape.count) {
        wu_error(problems, (wu_place){file->place.path}, "no-shape",
                 "has no \"shape\", so there is nothing to see; view a room that extends it");
        return NULL;
    }
    json_t *one = json_pack("{s[{ssss}]}", "rooms", "id", "viewed", "file", room->path);
    char path[512];
    snprintf(path, sizeof path, "(view of %.400s).plan.json", room->path);
    const wu_asset *plan = wu_load_made_up(catalogue, path, one, problems);
    if (!plan) return NULL;
    const wu_box *box = &((const wu_room_box *)file->shape.items)->box;
    wu_vec inset = wu_vec_of(file->grid.x / 2, file->grid.y / 3, file->grid.z / 2);
    wu_vec target = wu_vec_of(wu_box_middle(box, WU_X), box->min.y + wu_box_side(box, WU_Y) / 3,
                              wu_box_middle(box, WU_Z));
    json_t *scene = wu_scene_for_plan(plan);
    json_object_set_new(json_object_get(json_object_get(scene, "components"), "rooms"), "follows",
                        json_string("(eye)"));
    json_object_set_new(scene, "entities",
                        json_pack("[{sssos{s{sosi}}}]", "name", "(eye)", "at",
                                  json_of(wu_vec_subtract(box->max, inset)), "components",
                                  "viewpoint", "look_at", json_of(target), "field_of_view", 75));
    return scene;
}
