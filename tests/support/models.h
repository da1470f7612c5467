// Loads text models, in a project that lasts for one test.
#ifndef WU_TESTS_MODELS_H
#define WU_TESTS_MODELS_H

#include "support/test.h"

#include "assets/model.h"
#include "play/project.h"

static wu_project project;

static inline int enter_models(void **state) {
    return enter_scratch(state) || !wu_project_open(&project, ".", NULL, &test_problems);
}

static inline int leave_models(void **state) {
    wu_project_close(&project);
    return leave_scratch(state);
}

#define MODEL_TEST(function) cmocka_unit_test_setup_teardown(function, enter_models, leave_models)

static inline const wu_model *model_at(const char *path) {
    const wu_asset *asset =
        wu_load(project.catalogue, path, "model", (wu_place){"test"}, &test_problems);
    return asset ? asset->data : NULL;
}

// NULL if it has errors.
static inline const wu_model *try_model(const char *json) {
    static int made;
    const char *path = wu_arena_format(&test_arena, "%d.model.json", made++);
    put_json(path, "%s", json);
    return model_at(path);
}

static inline const wu_model *model_of(const char *json) {
    const wu_model *model = try_model(json);
    assert_no_problems();
    return model;
}

static inline void assert_near(wu_point point, float x, float y, float z) {
    if (!(wu_point_length(wu_point_subtract(point, wu_point_of(x, y, z))) < 0.002f))
        fail_msg("[%g, %g, %g] is not [%g, %g, %g]", point.x, point.y, point.z, x, y, z);
}

#endif
