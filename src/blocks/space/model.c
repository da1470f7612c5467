#include "blocks/space/model.h"

#include "assets/catalogue.h"
#include "blocks/stock.h"
#include "world/clock.h"
#include "world/world.h"

#include <math.h>
#include <stdlib.h>

enum { AS_MADE, LOOP, ONCE };

static const char motion_ended[] = "model_motion_ended";

const wu_type wu_colors_type = {WU_TABLE(&wu_color_type)};
static const wu_type material_file_type = {WU_ASSET("material")};
static const wu_type materials_type = {WU_TABLE(&material_file_type)};
static const wu_type playback_type = {WU_ENUM("as_made", "loop", "once")};

static const char *motion_advice(wu_guess *guess, const wu_model *model) {
    for (int i = 0; i < model->motion_count; i++)
        if (model->motions[i].name) wu_guess_offer(guess, model->motions[i].name);
    return wu_guess_advice(guess, "it has none");
}

static void expect_materials(wu_reader *reader, const wu_node *table, const wu_asset *asset) {
    const wu_model *model = asset->data;
    const char *key;
    json_t *json;
    json_object_foreach (table->json, key, json) {
        wu_guess guess = {.word = key};
        bool found = wu_equal(key, "note");
        for (const wu_model_node *node = model->nodes; node < model->nodes + model->node_count;
             node++)
            for (int i = 0; i < node->mesh_count; i++) {
                wu_name name = node->meshes[i].material->name;
                found |= wu_equal(name, key);
                if (name) wu_guess_offer(&guess, name);
            }
        wu_node member = wu_member(table, key);
        if (!found)
            wu_warn(reader->problems, wu_key_place(&member), "unknown-material",
                    "%s has no material \"%s\"; %s", asset->path, key,
                    wu_guess_advice(&guess, "none of its materials has a name"));
    }
}

static void check_model(wu_reader *reader, const wu_node *node, void *value) {
    const wu_shown_model *shown = value;
    if (!shown->model) return;
    wu_node colors = wu_member(node, "colors"), materials = wu_member(node, "materials");
    expect_materials(reader, &colors, shown->model);
    expect_materials(reader, &materials, shown->model);
    if (!shown->motion || wu_motion_named(shown->model->data, shown->motion)) return;
    wu_node motion = wu_member(node, "motion");
    wu_guess guess = {.word = shown->motion};
    wu_error(reader->problems, wu_node_place(motion.json ? &motion : node), "unknown-motion",
             "%s has no animation \"%s\"; %s", shown->model->path, shown->motion,
             motion_advice(&guess, shown->model->data));
}

static const wu_motion *motion_of(const wu_shown_model *shown) {
    return shown->model && shown->motion ? wu_motion_named(shown->model->data, shown->motion)
                                         : NULL;
}

static bool loops(const wu_shown_model *shown, const wu_motion *motion) {
    return shown->playback == AS_MADE ? motion->loops : shown->playback == LOOP;
}

static double clock_of(const wu_world *world) {
    return (double)wu_ticks_run(world) / WU_TICK_RATE;
}

static void start_model(wu_world *world, wu_entity entity) {
    wu_shown_model *shown = wu_get(world, entity, &wu_model_component);
    shown->playing = shown->motion;
    shown->last_speed = shown->motion_speed;
}

void wu_play_model_motion(wu_world *world, wu_entity entity, wu_name name) {
    wu_shown_model *shown = wu_get(world, entity, &wu_model_component);
    if (!shown) return;
    shown->playing = shown->motion = name;
    shown->last_speed = shown->motion_speed;
    shown->loop_shift = -clock_of(world) * wu_to_double(shown->motion_speed);
    const wu_motion *motion = motion_of(shown);
    shown->motion_time = motion && shown->motion_speed < 0 ? wu_from_double(motion->seconds) : 0;
    if (motion || !name || !shown->model) return;
    wu_buffer who = {0};
    wu_describe_entity(world, entity, &who);
    wu_guess guess = {.word = name};
    wu_fail(world, "%s: %s has no animation \"%s\"; %s", who.bytes, shown->model->path, name,
            motion_advice(&guess, shown->model->data));
    free(who.bytes);
}

static void follow_motion(wu_world *world, wu_entity entity) {
    wu_shown_model *shown = wu_get(world, entity, &wu_model_component);
    if (shown->motion != shown->playing) wu_play_model_motion(world, entity, shown->motion);
    shown->loop_shift += clock_of(world) * wu_to_double(shown->last_speed - shown->motion_speed);
    shown->last_speed = shown->motion_speed;
}

// A lid that its room's `build` opens is open already.
static void finish_motion(wu_world *world, wu_entity entity) {
    wu_shown_model *shown = wu_get(world, entity, &wu_model_component);
    const wu_motion *motion = motion_of(shown);
    if (motion && !loops(shown, motion) && shown->motion_speed)
        shown->motion_time = shown->motion_speed > 0 ? wu_from_double(motion->seconds) : 0;
}

static const wu_field model_fields[] = {
    WU_FIELD_OF(wu_shown_model, model, &wu_model_type, .help = "A .model.json, .gltf or .glb."),
    WU_FIELD(wu_shown_model, scale, .uniform = true, .initial = "1", .range = {-1e4, 1e4},
             .help = "One number, or one for each axis. Below 0 it is mirrored."),
    WU_FIELD(wu_shown_model, offset, .range = {-1e4, 1e4}, .unit = "m",
             .help = "From the entity to its pivot; it turns with the entity."),
    WU_FIELD(wu_shown_model, tint, .initial = "\"#fff\"",
             .help = "Multiplies its colours. With less than full alpha it is seen through."),
    WU_FIELD_OF(wu_shown_model, colors, &wu_colors_type,
                .help = "New colours for its materials, by their names."),
    WU_FIELD_OF(wu_shown_model, material, &material_file_type,
                .help = "A .material.json that stands in for all of its own."),
    WU_FIELD_OF(wu_shown_model, materials, &materials_type,
                .help = "The same for some of them, by their names."),
    WU_FIELD(wu_shown_model, cel, .help = "Light falls on it in a few flat steps."),
    WU_FIELD(wu_shown_model, emission, .range = {0, 16},
             .help = "How brightly it shines in its own colours."),
    WU_FIELD(wu_shown_model, flash, .help = "Covers its colours by this one's alpha, and shines."),
    WU_FIELD(wu_shown_model, visible, .initial = "true", .help = "Whether it is drawn."),
    WU_FIELD(wu_shown_model, shadow, .initial = "true", .help = "Whether it shades the sun."),
    WU_FIELD(wu_shown_model, motion,
             .help = "One of its animations. Setting another plays that from its start."),
    WU_FIELD_OF(wu_shown_model, playback, &playback_type,
                .help = "Whether that repeats, or holds at its end."),
    WU_FIELD(wu_shown_model, motion_speed, .initial = "1", .range = {-100, 100},
             .help = "Below 0 it plays backward, as when a lid closes again."),
    WU_FIELD(wu_shown_model, motion_time, .state = true, .range = {0, 1e6}, .unit = "s",
             .help = "How far a motion that plays once has come; or how far ahead a loop is."),
};
const wu_component wu_model_component = {
    {WU_STRUCT("model", wu_shown_model, model_fields), .short_for = "model", .check = check_model,
     .help = "Shows a model in 3D, turned by the entity's orientation. It does not collide."},
    .start = start_model,
    .changed = follow_motion,
    .settle = finish_motion,
};

static void play_motions(wu_world *world) {
    WU_EACH (it, world, &wu_model_component) {
        wu_shown_model *shown = it.data;
        if (!shown->motion || !wu_is_running(world, it.entity)) continue;
        follow_motion(world, it.entity);
        const wu_motion *motion = motion_of(shown);
        if (!motion || loops(shown, motion)) continue;
        wu_fixed before = shown->motion_time, end = wu_from_double(motion->seconds);
        shown->motion_time = wu_clamp(before + wu_per_tick(shown->motion_speed), 0, end);
        if (shown->motion_time != before && (!shown->motion_time || shown->motion_time == end))
            wu_emit_event(world, (wu_event){motion_ended, it.entity, .detail = shown->motion});
    }
}

static float time_shown(const wu_frame *frame, const wu_shown_model *shown,
                        const wu_motion *motion) {
    double time = wu_to_double(shown->motion_time), speed = wu_to_double(shown->motion_speed);
    if (!loops(shown, motion)) {
        bool rests = !shown->motion_time || shown->motion_time >= wu_from_double(motion->seconds);
        return (float)(rests ? time
                             : time - speed * (1 - wu_to_double(frame->between)) / WU_TICK_RATE);
    }
    time += frame->milliseconds / 1000 * speed + shown->loop_shift;
    return motion->seconds > 0 ? (float)(time - floor(time / motion->seconds) * motion->seconds)
                               : 0;
}

static const void *value_under(wu_list table, wu_name key) {
    for (const wu_entry *entry = table.items; table.count--; entry++)
        if (entry->key == key) return entry->value;
    return NULL;
}

typedef struct {
    const wu_shown_model *shown;
    wu_draw_space *space;
    wu_variant shader;
} wardrobe;

static const wu_material *dress(const void *context, const wu_material *own, wu_finish *finish) {
    const wardrobe *wardrobe = context;
    const wu_asset *const *named = value_under(wardrobe->shown->materials, own->name);
    const wu_asset *other = named && *named ? *named : wardrobe->shown->material;
    const wu_color *color = value_under(wardrobe->shown->colors, own->name);
    const wu_material *material = other ? other->data : own;
    if (wardrobe->shader.type) material = wu_shaded(wardrobe->space, material, wardrobe->shader);
    return color ? wu_recolored(wardrobe->space, material, *color) : material;
}

// The caller frees them.
static wu_affine *posed(const wu_model *model, const wu_motion *motion, float seconds) {
    wu_pose *poses = wu_alloc(sizeof *poses * model->node_count);
    wu_affine *places = wu_alloc(sizeof *places * model->node_count);
    wu_rest_poses(model, poses);
    wu_sample_motion(motion, seconds, poses);
    wu_place_nodes(model, poses, places);
    free(poses);
    return places;
}

void wu_draw_shown_model(wu_frame *frame, const wu_shown_model *shown, const wu_stance *stance) {
    if (!shown->visible || !shown->model) return;
    const wu_model *model = shown->model->data;
    wu_affine own = WU_UNMOVED;
    for (int axis = 0; axis < 3; axis++) {
        own.rows[axis][axis] = (float)wu_to_double(shown->scale.axis[axis]);
        own.rows[axis][3] = (float)wu_to_double(shown->offset.axis[axis]);
    }
    wu_affine place = wu_affine_times(&stance->place, &own);
    const wu_motion *motion = motion_of(shown);
    wu_affine *places = motion ? posed(model, motion, time_shown(frame, shown, motion)) : NULL;
    wardrobe wardrobe = {shown, &frame->list->space, stance->shader};
    wu_draw_model(wardrobe.space, model, places, &place,
                  (wu_finish){shown->tint, shown->flash, shown->emission, shown->cel},
                  &(wu_dressing){&wardrobe, dress},
                  shown->shadow ? stance->views : stance->views & ~WU_CASTS);
    free(places);
}

static void draw_model(wu_frame *frame, const void *value, const wu_stance *stance) {
    wu_draw_shown_model(frame, value, stance);
}

static const wu_likeness likeness = {&wu_model_component, draw_model, .blinks = true};

static void draw_models(const wu_world *world, wu_frame *frame) {
    wu_draw_likenesses(world, frame, &likeness);
}

void wu_add_model(wu_registry *registry) {
    static const wu_system system = {"models", WU_PHASE_ANIMATE, play_motions, .draw = draw_models,
                                     .unpaused = true};
    wu_add_component(registry, &wu_model_component);
    wu_add_event(registry, motion_ended,
                 "A model's motion that plays once has come to either end. The detail names it.");
    wu_add_likeness(registry, &likeness);
    wu_add_system(registry, &system);
}
