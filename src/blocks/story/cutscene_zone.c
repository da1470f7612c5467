// Starts a cutscene when the camera's subject is in a box, however it has got there.
#include "blocks/stock.h"
#include "blocks/story/cutscene.h"
#include "blocks/view/camera.h"
#include "blocks/view/camera_zone.h"
#include "windup/physics.h"
#include "world/hearing.h"

typedef struct {
    wu_cutscene_style style;
    wu_list run;
    bool enabled, once, played, answered;
} zone;

static const wu_field zone_fields[] = {
    WU_FIELD_OF(zone, run, &wu_actions_type,
                .help = "The cutscene's actions. Whom the camera follows is \"other\"."),
    WU_FIELD(zone, once, .initial = "true", .help = "Only the first time; else at each visit."),
    WU_CUTSCENE_FIELDS,
    WU_FIELD(zone, enabled, .initial = "true", .help = "Without this it counts as empty."),
    WU_FIELD(zone, played, .state = true, .persistent = true, .help = "It has begun at some time."),
    WU_FIELD(zone, answered, .state = true, .help = "It has begun during this visit."),
};
static const wu_component zone_component = {
    {WU_STRUCT("cutscene_zone", zone, zone_fields), .short_for = "run",
     .help =
         "Starts a cutscene when the middle of whom the camera follows is in its trigger's box."},
    .needs = {&wu_trigger_component},
};

// One waits until no other cutscene or screen has the controls.
static void start_cutscenes(wu_world *world) {
    WU_EACH (it, world, &zone_component) {
        zone *self = it.data;
        if (self->once && self->played) continue;
        wu_entity subject = wu_camera_subject(world);
        bool inside = self->enabled && wu_is_in_zone(world, it.entity, subject);
        self->answered &= inside;
        if (!inside || self->answered || wu_input_holder(world).generation || wu_in_cutscene(world))
            continue;
        self->answered = self->played = true;
        wu_list run = self->run;
        wu_cast cast = {it.entity, it.entity, subject}, inner = cast;
        inner.scope = wu_begin_cutscene(world, &cast, false, (wu_cutscene){self->style});
        wu_run(world, &inner, run);
    }
}

void wu_add_cutscene_zone(wu_registry *registry) {
    static const wu_system system = {"cutscene_zones", WU_PHASE_ANIMATE, start_cutscenes};
    wu_add_component(registry, &zone_component);
    wu_add_system(registry, &system);
}
