// What may be said of one shape.
#include "assets/shapes/source.h"

#include <math.h>

// A list with a float for each axis, or one number for them all.
static bool read_spread(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    int count = (int)(type->size / sizeof(float));
    bool single = json_is_number(node->json);
    if (!single && wu_length(node) != count) return wu_wrong_type(reader, node, type);
    for (int i = 0; i < count; i++) {
        wu_node item = single ? *node : wu_item(node, i);
        if (!wu_read(reader, &item, &wu_float_type, (float *)value + i)) return false;
    }
    return true;
}

static json_t *write_spread(wu_registry *registry, const wu_type *type, const void *value) {
    json_t *list = json_array();
    for (size_t i = 0; i < type->size / sizeof(float); i++)
        json_array_append_new(list, wu_write(registry, &wu_float_type, (const float *)value + i));
    return list;
}

#define SPREAD_SCHEMA(title) "{\"title\": \"" title "\", \"type\": [\"number\", \"array\"]}"
static const wu_kind spread_kind = {read_spread,
                                    write_spread,
                                    NULL,
                                    "a number, or [x, y, z]",
                                    WU_FORMS(&wu_number_type, &wu_vec_type),
                                    .fixed_schema = SPREAD_SCHEMA("number or vector")};
static const wu_kind taper_kind = {read_spread,
                                   write_spread,
                                   NULL,
                                   "a number, or [x, z]",
                                   WU_FORMS(&wu_number_type, &wu_pair_type),
                                   .fixed_schema = SPREAD_SCHEMA("number or pair")};
const wu_type wu_spread_type = {.kind = &spread_kind, .size = sizeof(wu_point)};
static const wu_type taper_type = {.kind = &taper_kind, .size = sizeof(wu_pair)};

// Those of wu_form, and then the other way to write a box.
static const char *const form_keys[] = {"box",    "wedge",   "cylinder", "cone",
                                        "sphere", "lathe",   "extrude",  "face",
                                        "shapes", "include", "from"};

#define ONLY(form) (1 << WU_##form##_FORM)
enum {
    SPUN = ONLY(CYLINDER) | ONLY(CONE) | ONLY(SPHERE) | ONLY(LATHE),
    SURFACES = ONLY(GROUP) - 1,
};

static const struct {
    const char *key;
    int forms;
} particular_keys[] = {
    {"bevel", ONLY(BOX) | ONLY(CYLINDER) | ONLY(EXTRUDE)},
    {"taper", ONLY(BOX) | ONLY(CYLINDER)},
    {"sides", SPUN},
    {"arc", SPUN},
    {"axis", SPUN | ONLY(EXTRUDE)},
    {"ring", ONLY(LATHE)},
    {"depth", ONLY(EXTRUDE)},
    {"holes", ONLY(EXTRUDE)},
    {"colors", ONLY(INCLUDE)},
    {"hide", SURFACES | ONLY(GROUP)},
    {"rough", SURFACES},
    {"mottle", SURFACES},
};

static bool has(const wu_node *node, const char *key) {
    return json_object_get(node->json, key) != NULL;
}

static bool find_form(wu_reader *reader, const wu_node *node, wu_shape_source *shape) {
    const char *found = NULL;
    for (int i = 0; i < WU_COUNT(form_keys); i++) {
        if (!has(node, form_keys[i])) continue;
        if (found)
            return wu_error(reader->problems, wu_node_place(node), "conflict",
                            "this shape has both \"%s\" and \"%s\"; keep one", found, form_keys[i]);
        found = form_keys[i];
        shape->form = i > WU_INCLUDE_FORM ? WU_BOX_FORM : (wu_form)i;
    }
    if (!found || (shape->form == WU_INCLUDE_FORM && !shape->include))
        return wu_error(reader->problems, wu_node_place(node), "missing-key",
                        "this shape does not say what it is; add \"box\", \"from\" and \"to\", "
                        "\"wedge\", \"cylinder\", \"cone\", \"sphere\", \"lathe\", \"extrude\", "
                        "\"face\", \"shapes\" or \"include\"");
    for (int i = 0; i < WU_COUNT(particular_keys); i++) {
        wu_node member = wu_member(node, particular_keys[i].key);
        if (member.json && !(particular_keys[i].forms >> shape->form & 1))
            wu_error(reader->problems, wu_key_place(&member), "conflict",
                     "\"%s\" does nothing beside \"%s\"; remove it", member.key, found);
    }
    return true;
}

static void expect_beside(wu_reader *reader, const wu_node *node, const char *key,
                          const char *needed) {
    if (has(node, key) && !has(node, needed))
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "this shape has \"%s\" but no \"%s\"; add it", key, needed);
}

static bool check_count(wu_reader *reader, const wu_node *node, int count, int fewest) {
    return (count >= fewest && count <= WU_MOST_OUTLINE_POINTS) ||
           wu_error(reader->problems, wu_node_place(node), "out-of-range",
                    "this outline has %d point%s; give it %d to %d", count, count == 1 ? "" : "s",
                    fewest, WU_MOST_OUTLINE_POINTS);
}

static bool check_outline(wu_reader *reader, const wu_node *node, wu_list outline) {
    if (!check_count(reader, node, outline.count, 3)) return false;
    return (!wu_outlines_cross(outline, outline) &&
            wu_outline_area(outline.items, outline.count) != 0) ||
           wu_error(reader->problems, wu_node_place(node), "bad-outline",
                    "this outline crosses itself or is flat; list its points in order around it");
}

static void check_extrusion(wu_reader *reader, const wu_node *node, const wu_shape_source *shape) {
    wu_node outline = wu_member(node, "extrude"), list = wu_member(node, "holes");
    const wu_list *holes = shape->holes.items;
    int points = shape->extrude.count;
    if (!check_outline(reader, &outline, shape->extrude)) return;
    for (int i = 0; i < shape->holes.count; i++) {
        wu_node hole = wu_item(&list, i);
        points += holes[i].count;
        if (!check_outline(reader, &hole, holes[i]) || !check_count(reader, &outline, points, 3))
            return;
        wu_pair first = *(const wu_pair *)holes[i].items;
        bool apart =
            wu_outline_holds(shape->extrude, first) && !wu_outlines_cross(shape->extrude, holes[i]);
        for (int k = 0; k < i; k++)
            apart &= !wu_outlines_cross(holes[k], holes[i]) && !wu_outline_holds(holes[k], first) &&
                     !wu_outline_holds(holes[i], *(const wu_pair *)holes[k].items);
        if (!apart)
            wu_error(reader->problems, wu_node_place(&hole), "bad-outline",
                     "this hole leaves the outline or meets another hole; keep them apart");
    }
}

static void check_lathe(wu_reader *reader, const wu_node *node, const wu_shape_source *shape) {
    wu_node outline = wu_member(node, "lathe");
    if (shape->ring) check_outline(reader, &outline, shape->lathe);
    else check_count(reader, &outline, shape->lathe.count, 2);
    for (int i = 0; i < shape->lathe.count; i++) {
        wu_node point = wu_item(&outline, i);
        if (((const wu_pair *)shape->lathe.items)[i].x < 0)
            wu_error(reader->problems, wu_node_place(&point), "out-of-range",
                     "this radius is below 0; write [radius, height]");
    }
}

static void check_colors(wu_reader *reader, const wu_node *node, const wu_shape_source *shape) {
    const wu_model *model = shape->include->data;
    wu_node table = wu_member(node, "colors");
    for (int i = 0; i < shape->colors.count; i++) {
        wu_guess guess = {.word = ((const wu_entry *)shape->colors.items)[i].key};
        bool found = false;
        for (int n = 0; n < model->node_count; n++)
            for (int m = 0; m < model->nodes[n].mesh_count; m++) {
                wu_name name = model->nodes[n].meshes[m].material->name;
                found |= name == guess.word;
                if (name) wu_guess_offer(&guess, name);
            }
        wu_node member = wu_member(&table, guess.word);
        if (!found)
            wu_error(reader->problems, wu_key_place(&member), "unknown-name",
                     "%s has no material \"%s\"; %s", shape->include->path, guess.word,
                     wu_guess_advice(&guess, "tint it with \"color\""));
    }
}

static void check_shape(wu_reader *reader, const wu_node *node, void *value) {
    static const char *const pairs[][2] = {{"from", "to"},      {"to", "from"},
                                           {"step", "repeat"},  {"around", "repeat"},
                                           {"angle", "around"}, {"extrude", "depth"}};
    wu_shape_source *shape = value;
    if (!find_form(reader, node, shape)) return;
    for (int i = 0; i < WU_COUNT(pairs); i++) expect_beside(reader, node, pairs[i][0], pairs[i][1]);
    shape->has_color = has(node, "color");
    shape->has_axis = has(node, "axis");
    shape->has_around = has(node, "around");
    for (int axis = 0; has(node, "from") && axis < 3; axis++) {
        shape->box.axis[axis] =
            fabsf(wu_to_point(wu_vec_subtract(shape->to, shape->from)).axis[axis]);
        shape->centre.axis[axis] = wu_to_point(wu_vec_add(shape->to, shape->from)).axis[axis] / 2;
    }
    wu_node face = wu_member(node, "face"), gradient = wu_member(node, "gradient");
    if (gradient.json && shape->gradient.count != 2)
        wu_error(reader->problems, wu_node_place(&gradient), "wrong-type",
                 "a gradient has two colours; write [bottom, top]");
    if (shape->form == WU_FACE_FORM) check_count(reader, &face, shape->face.count, 3);
    if (shape->form == WU_EXTRUDE_FORM) check_extrusion(reader, node, shape);
    if (shape->form == WU_LATHE_FORM) check_lathe(reader, node, shape);
    if (shape->form == WU_INCLUDE_FORM) check_colors(reader, node, shape);
}

static const wu_type outline_type = {WU_LIST(&wu_pair_type)};
static const wu_type holes_type = {WU_LIST(&outline_type)};
static const wu_type colors_type = {WU_TABLE(&wu_color_type)};
static const wu_type gradient_type = {WU_LIST(&wu_color_type)};
static const wu_type axis_type = {WU_ENUM("x", "y", "z")};
static const wu_type mirror_type = {WU_ENUM("none", "x", "y", "xy", "z", "xz", "yz", "xyz")};
static const wu_type side_type = {WU_ENUM("left", "right", "bottom", "top", "back", "front")};
static const wu_type sides_type = {WU_LIST(&side_type)};

#define SIZE .range = {0, 10000}, .unit = "m"
#define PLACE .range = {-10000, 10000}, .unit = "m"
#define FIELD(...) WU_FIELD(wu_shape_source, __VA_ARGS__)
#define FIELD_OF(...) WU_FIELD_OF(wu_shape_source, __VA_ARGS__)

static const wu_field shape_fields[] = {
    FIELD_OF(box, &wu_spread_type, SIZE, .help = "A box of this size."),
    FIELD(from, PLACE, .help = "A box from this corner."),
    FIELD(to, PLACE, .help = "Its opposite corner."),
    FIELD_OF(wedge, &wu_spread_type, SIZE, .help = "Half a box of this size, rising toward -z."),
    FIELD(cylinder, SIZE, .help = "A cylinder: [radius, height]."),
    FIELD(cone, SIZE, .help = "A cone: [radius, height]."),
    FIELD_OF(sphere, &wu_spread_type, SIZE, .help = "A sphere of this radius."),
    FIELD_OF(lathe, &outline_type, PLACE, .help = "Points [radius, height], spun about the axis."),
    FIELD_OF(extrude, &outline_type, PLACE, .help = "An outline of points [x, y], made thick."),
    FIELD_OF(face, &wu_vec_list_type, PLACE,
             .help = "One flat face, seen from where its points run counter-clockwise."),
    FIELD_OF(shapes, &wu_shapes_type, .help = "A group, which is placed and painted as one."),
    FIELD_OF(include, &wu_model_type, .help = "All that another model shows at rest."),
    FIELD_OF(colors, &colors_type, .help = "New colours for the included materials."),
    FIELD(depth, SIZE, .help = "How thick an extrusion is."),
    FIELD_OF(holes, &holes_type, PLACE, .help = "Outlines to cut out of an extrusion."),
    FIELD(bevel, SIZE, .help = "Cuts the edges of a box, cylinder or extrusion."),
    FIELD_OF(taper, &taper_type, .initial = "1", .range = {0, 100},
             .help = "The size of a box's or cylinder's top, as a share of its bottom."),
    FIELD(sides, .initial = "8", .range = {3, 64}, .help = "Of what is round."),
    FIELD(arc, .initial = "360", .range = {1, 360}, .unit = "degrees",
          .help = "How much of a turn a round shape fills."),
    FIELD(ring, .help = "A lathe's ends join each other, and not the axis."),
    FIELD_OF(axis, &axis_type, .initial = "\"y\"",
             .help = "What a round shape lies along. For an extrusion the default is z."),
    FIELD_OF(hide, &sides_type, .help = "Sides to leave out, since nobody sees them."),
    FIELD(smooth, .help = "Shades it as round, but for sharp edges."),
    FIELD(color, .initial = "\"#fff\"", .help = "Multiplies its material's."),
    FIELD(material, .help = "One of the model's."),
    FIELD_OF(gradient, &gradient_type, .help = "Colours that multiply its bottom and its top."),
    FIELD(at, PLACE, .help = "Where its middle goes, or the origin of its points."),
    FIELD(rotate, .range = {-3600, 3600}, .unit = "degrees", .help = "About x, y and z."),
    FIELD_OF(scale, &wu_spread_type, .initial = "1", .range = {-1000, 1000},
             .help = "Multiplies its size."),
    FIELD(repeat, .initial = "1", .range = {1, 4096}, .help = "How many there are."),
    FIELD(step, PLACE, .help = "From each copy to the next."),
    FIELD_OF(around, &axis_type, .help = "The copies circle this axis."),
    FIELD(angle, .range = {-360, 360}, .unit = "degrees",
          .help = "From each copy to the next, if they are not to fill the circle."),
    FIELD_OF(mirror, &mirror_type, .help = "Adds mirror images along these axes."),
    FIELD(vary, .range = {0, 1}, .help = "Each copy is darker by up to this share."),
    FIELD(mottle, .range = {0, 1}, .help = "Each face is darker by up to this share."),
    FIELD_OF(jitter, &wu_spread_type, SIZE, .help = "Each copy strays by up to so much."),
    FIELD_OF(wobble, &wu_spread_type, .range = {0, 180}, .unit = "degrees",
             .help = "Each copy turns by up to so much."),
    FIELD(rough, SIZE, .help = "Each corner strays by up to so much."),
    FIELD(seed, .help = "Another number gives other chances."),
    FIELD(collides, .help = "Each copy is a collision box, and is not drawn."),
};
static const wu_type shape_type = {WU_STRUCT("model shape", wu_shape_source, shape_fields),
                                   .check = check_shape, .help = "One shape of a model."};
const wu_type wu_shapes_type = {
    .kind = &wu_growing_list_kind, .size = sizeof(wu_list), .item = &shape_type};
