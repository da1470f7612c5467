// Light that follows the time of day: a ramp of colours by hour, and a sun and a moon that cross
// the sky. It is only for show.
#include "assets/catalogue.h"
#include "base/maths.h"
#include "blocks/days/time_of_day.h"
#include "blocks/stock.h"
#include "data/kind.h"
#include "world/frame.h"
#include "world/orientation.h"

#include <math.h>

// The sun's light comes and goes over so many hours at each end of its way, and the moon's too.
static const double twilight = 0.5;

typedef struct {
    double hour;
    wu_color sun_color, ambient, ambient_below, sky, horizon, fog;
    float sun_strength, ambient_strength, fog_density;
} stop;

static const wu_field stop_fields[] = {
    WU_FIELD(stop, hour, .required = true, .range = {0, WU_HOURS}, .unit = "h",
             .help = "When the light is just so."),
    WU_FIELD(stop, sun_color, .initial = "\"#fff4e0\"", .help = "Of the sun; by night, the moon."),
    WU_FIELD(stop, sun_strength, .initial = "1", .range = {0, 100}, .help = "Multiplies that."),
    WU_FIELD(stop, ambient, .required = true,
             .help = "The light that comes from everywhere, on what faces up."),
    WU_FIELD(stop, ambient_below,
             .help = "The same on what faces down. Without one, it is half of the ambient."),
    WU_FIELD(stop, ambient_strength, .initial = "1", .range = {0, 100}, .help = "Multiplies both."),
    WU_FIELD(stop, sky, .required = true, .help = "Straight up."),
    WU_FIELD(stop, horizon, .help = "The sky, level. Without one, it is the sky's."),
    WU_FIELD(stop, fog, .help = "Its colour. Without one, it is the horizon's."),
    WU_FIELD(stop, fog_density, .range = {0, 10}, .unit = "1/m",
             .help = "Is added to the atmosphere's."),
};
static const wu_type stop_type = {WU_STRUCT("daylight_stop", stop, stop_fields),
                                  .help = "The light at one hour."};
static const wu_type stops_type = {WU_LIST(&stop_type)};

typedef struct {
    wu_list ramp;
    double sunrise, sunset, rises_at, lowest, highest, shadow_step;
} cycle;

#define DEGREES(least, most) .range = {least, most}, .unit = "degrees"
static const wu_field cycle_fields[] = {
    WU_FIELD_OF(cycle, ramp, &stops_type, .required = true,
                .help = "Stops by rising hour. The light is mixed from the two about the hour."),
    WU_FIELD(cycle, sunrise, .initial = "5.5", .range = {0, WU_HOURS}, .unit = "h",
             .help = "When the sun takes the moon's place."),
    WU_FIELD(cycle, sunset, .initial = "19.5", .range = {0, WU_HOURS}, .unit = "h",
             .help = "When it gives it back."),
    WU_FIELD(cycle, rises_at, .initial = "110", DEGREES(-360, 360),
             .help = "Where both rise: 0 is +z and 90 is +x. The yaw then falls by 180."),
    WU_FIELD(cycle, lowest, .initial = "16", DEGREES(1, 90),
             .help = "How high they are as they rise and set, which bounds shadows' length."),
    WU_FIELD(cycle, highest, .initial = "58", DEGREES(1, 90), .help = "And half way."),
    WU_FIELD(cycle, shadow_step, .initial = "1", DEGREES(0, 45),
             .help = "Shadows fade from one still place to the next, so far on. At 0 they are "
                     "drawn once in place of twice, but their edges crawl."),
};

static void check_cycle(wu_reader *reader, const wu_node *node, void *value) {
    const cycle *day = value;
    const stop *stops = day->ramp.items;
    wu_node ramp = wu_member(node, "ramp");
    if (!day->ramp.count)
        wu_error(reader->problems, wu_node_place(&ramp), "missing-key",
                 "the ramp is empty; give it at least one stop");
    for (int i = 1; i < day->ramp.count; i++) {
        wu_node its = wu_item(&ramp, i);
        if (stops[i].hour <= stops[i - 1].hour)
            wu_error(reader->problems, wu_node_place(&its), "out-of-range",
                     "hour %g comes after hour %g; list the stops by rising hour", stops[i].hour,
                     stops[i - 1].hour);
    }
    if (day->sunset <= day->sunrise || day->sunset - day->sunrise >= WU_HOURS)
        wu_error(reader->problems, wu_node_place(node), "out-of-range",
                 "the sun rises at %g and sets at %g; let it set later, and leave some night",
                 day->sunrise, day->sunset);
}

static const wu_type cycle_type = {WU_STRUCT("daylight_file", cycle, cycle_fields),
                                   .check = check_cycle,
                                   .help = "The light of a day, from hour to hour."};

static const void *load_cycle(wu_loader *loader) {
    wu_node root;
    return wu_load_described(loader, &cycle_type, &root);
}

typedef struct {
    const wu_asset *file;
    float share;
} daylight;

static const wu_type file_type = {WU_ASSET("daylight")};
static const wu_field daylight_fields[] = {
    WU_FIELD_OF(daylight, file, &file_type, .required = true,
                .help = "A .daylight.json, such as stock/3d/temperate.daylight.json."),
    WU_FIELD(daylight, share, .initial = "1", .range = {0, 1},
             .help =
                 "How far it takes the place of the atmosphere's colours. Tween it for a cave."),
};
static const wu_component daylight_component = {
    {WU_STRUCT("daylight", daylight, daylight_fields), .short_for = "file",
     .help = "Makes a 3D scene's sun, ambient light, sky and fog follow the time of day."},
    .scene_only = true,
};

static void lean(wu_point *light, wu_point toward, float share) {
    *light = wu_point_mix(*light, toward, share);
}

static void lean_air(wu_air *air, const wu_air *toward, float share) {
    lean(&air->sun, toward->sun, share);
    lean(&air->above, toward->above, share);
    lean(&air->below, toward->below, share);
    lean(&air->zenith, toward->zenith, share);
    lean(&air->horizon, toward->horizon, share);
    lean(&air->nadir, toward->nadir, share);
    lean(&air->fog, toward->fog, share);
    air->fog_density += (toward->fog_density - air->fog_density) * share;
}

static wu_air air_of(const stop *at) {
    wu_point above = wu_linear_light(at->ambient, at->ambient_strength);
    wu_point horizon = wu_linear_light(at->horizon.a ? at->horizon : at->sky, 1);
    return (wu_air){
        .sun = wu_linear_light(at->sun_color, at->sun_strength),
        .above = above,
        .below = at->ambient_below.a ? wu_linear_light(at->ambient_below, at->ambient_strength)
                                     : wu_point_times(above, 0.5f),
        .zenith = wu_linear_light(at->sky, 1),
        .horizon = horizon,
        .nadir = wu_point_times(horizon, 0.4f),
        .fog = at->fog.a ? wu_linear_light(at->fog, 1) : horizon,
        .fog_density = at->fog_density,
    };
}

static double hours_between(double from, double to) {
    return to >= from ? to - from : to - from + WU_HOURS;
}

static wu_air air_on_ramp(const wu_list *ramp, double hour) {
    const stop *stops = ramp->items;
    int next = 0;
    while (next < ramp->count && stops[next].hour <= hour) next++;
    const stop *from = &stops[(next + ramp->count - 1) % ramp->count],
               *to = &stops[next % ramp->count];
    wu_air air = air_of(from), coming = air_of(to);
    double length = hours_between(from->hour, to->hour);
    if (length > 0) lean_air(&air, &coming, (float)(hours_between(from->hour, hour) / length));
    return air;
}

// `gone` is in degrees of its way, from 0 to 180.
static wu_point toward_sun(const cycle *day, double gone) {
    double yaw = day->rises_at - gone;
    double height = day->lowest + (day->highest - day->lowest) * wu_sine(gone);
    return wu_point_of((float)(wu_sine(yaw) * wu_cosine(height)), (float)wu_sine(height),
                       (float)(wu_cosine(yaw) * wu_cosine(height)));
}

// Returns how much of its light has come.
static float place_sun(const cycle *day, double hour, wu_air *air) {
    bool is_day = hour >= day->sunrise && hour < day->sunset;
    double rose = is_day ? day->sunrise : day->sunset, sets = is_day ? day->sunset : day->sunrise;
    double since = hours_between(rose, hour), length = hours_between(rose, sets);
    double gone = 180 * since / length, step = day->shadow_step;
    air->toward_sun = toward_sun(day, gone);
    if (step > 0) {
        double steps = floor(gone / step);
        air->drift =
            (wu_sun_drift){true,
                           {toward_sun(day, steps * step), toward_sun(day, (steps + 1) * step)},
                           (float)(gone / step - steps)};
    }
    // Never quite none, for a frame with no sun needs other shaders.
    double risen = fmax(fmin(fmin(since, length - since) / twilight, 1), 1e-3);
    return (float)(risen * risen * (3 - 2 * risen));
}

static void aim(const wu_world *world, wu_frame *frame) {
    const daylight *own = wu_get(world, wu_scene_entity(world), &daylight_component);
    if (!own || !own->file || own->share <= 0 || frame->steady || !wu_is_3d(world)) return;
    const cycle *day = own->file->data;
    double hour = wu_hour_shown(world, frame->between);
    wu_air *air = &frame->outlook.air, wanted = air_on_ramp(&day->ramp, hour);
    wanted.sun = wu_point_times(wanted.sun, place_sun(day, hour, air));
    wanted.fog_density += air->fog_density;
    lean_air(air, &wanted, own->share);
}

void wu_add_daylight(wu_registry *registry) {
    static const wu_system system = {"daylight", WU_PHASE_CAMERA, .aim = aim};
    static const wu_asset_kind kind = {
        "daylight", "daylight", {".daylight.json"}, .load = load_cycle, .type = &cycle_type};
    wu_add_component(registry, &daylight_component);
    wu_add_asset_kind(registry, &kind);
    wu_add_system(registry, &system);
}
