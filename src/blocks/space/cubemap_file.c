#include "blocks/space/cubemap_file.h"

#include "assets/archive/cooked.h"
#include "assets/catalogue.h"
#include "blocks/stock.h"

#include <string.h>

enum { STAMP_BITS = 64, MOST_THINGS = 64 };

#define LENGTH .range = {-1e4, 1e4}, .unit = "m"
#define COLOR WU_FIELD(wu_traced_thing, color, .initial = "\"#fff\"", .help = "Its colour.")
#define EMISSION(its_initial)                                                                      \
    WU_FIELD(wu_traced_thing, emission, .initial = (its_initial), .range = {0, 100},               \
             .help = "How brightly it shines in that colour, and lights the room.")

static const wu_field box_fields[] = {
    WU_FIELD(wu_traced_thing, from, LENGTH, .required = true, .help = "One corner."),
    WU_FIELD(wu_traced_thing, to, LENGTH, .required = true, .help = "The opposite one."),
    COLOR,
    EMISSION("0"),
};
static const wu_field sphere_fields[] = {
    WU_FIELD(wu_traced_thing, at, LENGTH, .required = true, .help = "Its middle."),
    WU_FIELD(wu_traced_thing, radius, .initial = "0.5", .range = {0.001, 1e4}, .unit = "m",
             .help = "Its size."),
    COLOR,
    EMISSION("0"),
};
static const wu_field panel_fields[] = {
    WU_FIELD(wu_traced_thing, at, LENGTH, .required = true, .help = "Its middle."),
    WU_FIELD(wu_traced_thing, size, .range = {0, 1e4}, .unit = "m", .required = true,
             .help = "Along x, y and z, with 0 for the way that it faces."),
    COLOR,
    EMISSION("3"),
};
static const wu_field light_fields[] = {
    WU_FIELD(wu_traced_light, at, LENGTH, .required = true, .help = "Where it is."),
    WU_FIELD(wu_traced_light, color, .initial = "\"#fff\"", .help = "Of its light."),
    WU_FIELD(wu_traced_light, strength, .initial = "2", .range = {0, 1000}, .help = "As a lamp's."),
    WU_FIELD(wu_traced_light, range, .initial = "8", .range = {0.001, 1000}, .unit = "m",
             .help = "Nothing further away is lit."),
    WU_FIELD(wu_traced_light, radius, .initial = "0.25", .range = {0, 100}, .unit = "m",
             .help = "Of the ball as which it shows, to give a highlight."),
};
static const wu_field room_fields[] = {
    WU_FIELD(wu_traced_room, size, .range = {0.1, 1e4}, .unit = "m", .required = true,
             .help = "Along x, y and z. The middle of its floor is the origin."),
    WU_FIELD(wu_traced_room, walls, .initial = "\"#999\"", .help = "Their colour."),
    WU_FIELD(wu_traced_room, floor, .initial = "\"#666\"", .help = "Its colour."),
    WU_FIELD(wu_traced_room, ceiling, .initial = "\"#888\"",
             .help = "Its colour. A clear one, \"#0000\", leaves the room open to the sky."),
};
static const wu_type box_type = {WU_STRUCT("stand-in box", wu_traced_thing, box_fields),
                                 .help = "A box in a cubemap."};
static const wu_type sphere_type = {WU_STRUCT("stand-in sphere", wu_traced_thing, sphere_fields),
                                    .help = "A sphere in a cubemap."};
static const wu_type panel_type = {WU_STRUCT("stand-in panel", wu_traced_thing, panel_fields),
                                   .help = "A glowing rectangle in a cubemap, as for a window."};
static const wu_type light_type = {WU_STRUCT("stand-in light", wu_traced_light, light_fields),
                                   .help = "A lamp in a cubemap."};
static const wu_type room_type = {WU_STRUCT("stand-in room", wu_traced_room, room_fields),
                                  .short_for = "size", .help = "The box around a cubemap's eye."};
static const wu_type boxes_type = {WU_LIST(&box_type)}, spheres_type = {WU_LIST(&sphere_type)},
                     panels_type = {WU_LIST(&panel_type)}, lights_type = {WU_LIST(&light_type)};

static const wu_field file_fields[] = {
    WU_FIELD(wu_cubemap_file, size, .initial = "64", .range = {8, 512}, .unit = "px",
             .help = "Of each face's side."),
    WU_FIELD(wu_cubemap_file, eye, .initial = "[0, 1.5, 0]", LENGTH,
             .help = "From where all is seen."),
    WU_FIELD_OF(wu_cubemap_file, room, &room_type, .help = "Without one, it is open sky."),
    WU_FIELD(wu_cubemap_file, ambient, .initial = "\"#666\"",
             .help = "The light that comes from everywhere."),
    WU_FIELD(wu_cubemap_file, sky, .initial = "\"#6999e1\"", .help = "Straight up."),
    WU_FIELD(wu_cubemap_file, horizon, .initial = "\"#cedff1\"", .help = "The sky, level."),
    WU_FIELD(wu_cubemap_file, ground, .initial = "\"#7c818b\"", .help = "The sky, straight down."),
    WU_FIELD(wu_cubemap_file, sun_color, .initial = "\"#fff4e0\"", .help = "Of the sun's light."),
    WU_FIELD(wu_cubemap_file, sun_strength, .initial = "1.5", .range = {0, 100},
             .help = "0 is no sun. A ceiling keeps it out."),
    WU_FIELD(wu_cubemap_file, sun_direction, .initial = "[0.48, 0.8, 0.36]", .range = {-1e4, 1e4},
             .help = "Toward the sun."),
    WU_FIELD_OF(wu_cubemap_file, boxes, &boxes_type, .help = "Such as pillars and furniture."),
    WU_FIELD_OF(wu_cubemap_file, spheres, &spheres_type, .help = "Round things."),
    WU_FIELD_OF(wu_cubemap_file, panels, &panels_type, .help = "Such as windows."),
    WU_FIELD_OF(wu_cubemap_file, lights, &lights_type, .help = "Such as torches."),
};

static void check_file(wu_reader *reader, const wu_node *node, void *value) {
    const wu_cubemap_file *file = value;
    wu_vec eye = file->eye, size = file->room.size;
    wu_node room = wu_member(node, "room");
    if (room.json && (2 * wu_abs(eye.x) >= size.x || 2 * wu_abs(eye.z) >= size.z || eye.y <= 0 ||
                      eye.y >= size.y))
        wu_error(reader->problems, wu_node_place(&room), "out-of-range",
                 "the \"eye\" is not inside this room, whose floor has its middle at [0, 0, 0]; "
                 "move the eye, or give the room a larger [x, y, z]");
    if (file->boxes.count + file->spheres.count + file->panels.count + file->lights.count >
        MOST_THINGS)
        wu_error(reader->problems, wu_node_place(node), "too-large",
                 "this is over the limit of %d things and lights; a reflection needs only a few",
                 MOST_THINGS);
}

static const wu_type file_type = {WU_STRUCT("cubemap", wu_cubemap_file, file_fields),
                                  .check = check_file,
                                  .help = "A simple room for shiny things to mirror."};

wu_rect wu_face_in_cross(int face, int side) {
    static const int cells[6][2] = {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}};
    return (wu_rect){cells[face][0] * side, cells[face][1] * side, side, side};
}

void wu_stamp_cross(wu_color *cross, int side, uint64_t stamp) {
    wu_rect face = wu_face_in_cross(0, side);
    for (int i = 0; i < STAMP_BITS; i++) {
        wu_color *pixel = &cross[(face.y + i / side) * 4 * side + face.x + i % side];
        pixel->b = (uint8_t)((pixel->b & ~1U) | (stamp >> i & 1));
    }
}

static wu_image cut_face(wu_arena *arena, const wu_image *cross, int face) {
    wu_rect from = wu_face_in_cross(face, cross->width / 4);
    wu_color *pixels = WU_NEW(arena, wu_color, from.width * from.height);
    for (int y = 0; y < from.height; y++)
        memcpy(&pixels[y * from.width], &cross->pixels[(from.y + y) * cross->width + from.x],
               sizeof *pixels * from.width);
    return wu_image_of(from.width, from.height, pixels);
}

// A picture that cannot be read counts as none, so that it does not stand in the way of its
// mending.
static wu_tracing read_faces(wu_loader *loader, const char *path, wu_cubemap_file *file) {
    wu_problems unheard = {0};
    wu_image cross;
    bool read = wu_load_picture(loader, path, &cross, &unheard);
    wu_problems_free(&unheard);
    if (!read || cross.width % 4 || cross.width / 4 * 3 != cross.height || cross.width < 32)
        return WU_NOT_TRACED;
    for (int face = 0; face < 6; face++)
        file->cubemap.faces[face] = cut_face(loader->reader.arena, &cross, face);
    uint64_t stamp = 0;
    for (int i = 0; i < STAMP_BITS; i++)
        stamp |= (uint64_t)(file->cubemap.faces[0].pixels[i].b & 1) << i;
    return stamp == file->stamp ? WU_TRACED : WU_STALE;
}

static const void *load_cubemap(wu_loader *loader) {
    wu_reader *reader = &loader->reader;
    wu_node root;
    wu_cubemap_file *file = wu_load_described(loader, &file_type, &root);
    if (!file) return NULL;
    const char *path = wu_arena_format(loader->scratch, "%.*spng",
                                       (int)(strlen(loader->path) - strlen("json")), loader->path);
    wu_note_file(reader->catalogue, path);
    file->file = wu_intern(reader->registry, loader->file);
    file->picture =
        wu_path_join(reader->arena, wu_root_holding(reader->catalogue, loader->path), path);
    file->stamp = wu_hash(reader->registry, &file_type, file);
    file->tracing = read_faces(loader, path, file);
    return file;
}

static void describe_cubemap(const void *data, json_t *facts) {
    const wu_cubemap_file *file = data;
    json_object_update_new(
        facts, json_pack("{sisb}", "size", (int)file->size, "traced", file->tracing == WU_TRACED));
}

static void review_cubemap(const void *data, wu_registry *registry, wu_problems *problems) {
    const wu_cubemap_file *file = data;
    const char *name = wu_path_name(file->picture);
    if (file->tracing == WU_NOT_TRACED)
        wu_warn(problems, (wu_place){file->file}, "missing-cubemap",
                "%s is missing or damaged, so the sky is mirrored; run `windup do GAME cubemaps`",
                name);
    if (file->tracing == WU_STALE)
        wu_warn(problems, (wu_place){file->file}, "stale-cubemap",
                "this has changed since %s was traced; run `windup do GAME cubemaps`", name);
}

void wu_add_cubemap_file(wu_registry *registry) {
    static const wu_asset_kind kind = {"cubemap",
                                       "cubemap",
                                       {".cubemap.json"},
                                       .load = load_cubemap,
                                       .companions = {".cubemap.png"},
                                       .describe = describe_cubemap,
                                       .type = &file_type,
                                       .review = review_cubemap};
    wu_add_asset_kind(registry, &kind);
}
