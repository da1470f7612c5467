// What a *.model.json says, and the steps from there to a wu_model. For this folder alone.
#ifndef WU_ASSETS_SHAPES_SOURCE_H
#define WU_ASSETS_SHAPES_SOURCE_H

#include "assets/catalogue.h"
#include "assets/model.h"

enum {
    WU_MOST_OUTLINE_POINTS = 256, // with those of its holes
    WU_MOST_TEXT_VERTICES = 1 << 20,
    WU_MOST_SHAPES = 1 << 16, // once all are repeated
    WU_MOST_TEXT_NODES = 1024,
    WU_MOST_TEXT_MATERIALS = 256,
    WU_MOST_BAKED_KEYS = 1 << 18,
};

// In the order of the keys that name them.
typedef enum {
    WU_BOX_FORM,
    WU_WEDGE_FORM,
    WU_CYLINDER_FORM,
    WU_CONE_FORM,
    WU_SPHERE_FORM,
    WU_LATHE_FORM,
    WU_EXTRUDE_FORM,
    WU_FACE_FORM,
    WU_GROUP_FORM,
    WU_INCLUDE_FORM,
} wu_form;

typedef struct {
    wu_point box, wedge, sphere;
    wu_vec from, to;
    wu_pair cylinder, cone, taper;
    wu_list lathe, extrude, holes, face, shapes, colors, hide, gradient;
    const wu_asset *include;
    float depth, bevel, arc, angle, vary, mottle, rough;
    int32_t sides, axis, repeat, around, mirror, seed;
    bool ring, smooth, collides;
    wu_color color;
    wu_name material;
    wu_vec at, rotate, step;
    wu_point scale, jitter, wobble;
    // These follow from which keys are there.
    wu_form form;
    wu_point centre; // of a box that has "from" and "to"
    bool has_color, has_axis, has_around;
} wu_shape_source;

typedef struct {
    wu_name parent;
    wu_vec at, pivot, rotate;
    wu_point scale;
    wu_list shapes;
    bool collides;
} wu_node_source;

typedef struct {
    const wu_asset *extends; // first, since reading it fills in the rest
    wu_list materials, shapes, nodes, animations;
} wu_model_source;

extern const wu_type wu_shapes_type, wu_animations_type;
extern const wu_type wu_spread_type; // a wu_point, which one number may stand for

// -1 if the table has no such key.
int wu_index_of_key(wu_list table, const char *key);

// Triangles with no colours yet. Free both arrays.
typedef struct {
    wu_point position, normal;
    int face;
} wu_corner;

typedef struct {
    WU_ARRAY(wu_corner) corners;
    WU_ARRAY(uint32_t) indices;
} wu_surface;

// Of a shape that is neither a group nor an inclusion, about its own origin. `hidden` has a bit
// for each side to leave out: 2 * axis, and 1 more for the positive one.
void wu_make_surface(const wu_shape_source *shape, int hidden, wu_surface *surface);
// Rounds off all but sharp edges, and shares the corners that then agree.
void wu_smooth_surface(wu_surface *surface);

// Twice the area; above 0 if the outline runs counter-clockwise.
double wu_outline_area(const wu_pair *points, int count);
// `points` has an outline that runs counter-clockwise, then holes that run clockwise, and `sizes`
// says how many each has. Gives the number of indices: at most 3 * (points + 2 * holes).
int wu_triangulate(const wu_pair *points, const int *sizes, int loops, int *indices);
// Whether any edge of the one crosses any of the other, which may be the same.
bool wu_outlines_cross(wu_list one, wu_list other);
bool wu_outline_holds(wu_list outline, wu_pair point);

// These fill in a model, in this order, or say why not. Its first nodes are the source's.
bool wu_build_nodes(wu_reader *reader, wu_place file, const wu_model_source *source,
                    wu_model *model);
bool wu_build_motions(wu_reader *reader, wu_place file, const wu_model_source *source,
                      wu_model *model);

#endif
