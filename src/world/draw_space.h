// What a frame shows in 3D, beneath its quads: meshes, lamps, billboards and the air around them.
//
// Every place is in metres from the eye, along the world's axes, so that a float holds it exactly
// enough anywhere in the world. Systems set the frame's outlook as they aim, and add the rest as
// they draw, in any order. What cannot be seen, and casts no shadow on what can, is dropped here.
#ifndef WU_WORLD_DRAW_SPACE_H
#define WU_WORLD_DRAW_SPACE_H

#include "assets/model.h"
#include "world/draw_land.h"
#include "world/volume.h"

// An orthographic eye is at the place that it looks at, and sees as far behind that as ahead: its
// `nearest` is below 0. So fog and the ears are about the middle of the screen.
typedef struct {
    bool on; // without an eye, a frame has nothing in 3D
    wu_vec position;
    wu_point right, up, forward; // of length 1
    float field_of_view;         // degrees from the screen's bottom to its top
    float nearest, farthest;
    float span;  // above 0 it is orthographic, and sees so many metres from the bottom to the top
    float pixel; // then, unless 0: sprites keep to a grid of so many metres on the screen
} wu_eye;

// Six square faces of one size, in OpenGL's order and orientation: +x, -x, +y, -y, +z, -z.
typedef struct {
    wu_image faces[6];
} wu_cubemap;

// A shadow map that turns a little in each frame has edges that crawl. So a sun that moves casts
// from two places that hold still, one on each side of it, and their shadows are mixed.
typedef struct {
    bool on;
    wu_point toward[2];
    float share; // of the second
} wu_sun_drift;

// Colours here are linear light, with their strength in them.
typedef struct {
    wu_point sun;                    // zero if there is none
    wu_point toward_sun;             // of length 1
    float shadow_distance;           // from the eye; 0 if the sun casts none
    wu_point above, below;           // ambient light on what faces up and down
    wu_point zenith, horizon, nadir; // the sky
    wu_point fog;
    float fog_start, fog_density; // beyond the start, exp(-density * metres) is left of a colour
    float exposure, bloom, occlusion;
    const wu_cubemap *cubemaps[2]; // either may be NULL, which mirrors the sky
    float cubemap_share;           // of the second
    wu_sun_drift drift;
} wu_air;

typedef enum { WU_LOW_QUALITY, WU_MEDIUM_QUALITY, WU_HIGH_QUALITY } wu_quality_preset;

typedef struct {
    wu_quality_preset preset;
    float scale;     // of the pixels that the frame fills, along each side
    int shadow_size; // of the shadow map's side; 0 for none
    bool occlusion, bloom, antialiasing, reflections;
} wu_quality;

typedef struct {
    wu_eye eye;
    wu_air air;
    wu_quality quality;
} wu_outlook;

// No eye, plain daylight and high quality, for systems to change.
wu_outlook wu_plain_outlook(void);

// Which of a frame's views a thing is in.
enum { WU_SEEN = 1 << 0, WU_CASTS = 1 << 1, WU_ALL_VIEWS = WU_SEEN | WU_CASTS };
// May go with those: it is part of the subject, and fades as that does.
enum { WU_FADES = 1 << 2 };

// How one copy of a mesh differs from the others. WU_UNCHANGED changes nothing.
typedef struct {
    wu_color tint;  // multiplies; with less than full alpha it is drawn as transparent
    wu_color flash; // covers the colour by its alpha, and shines
    float emission; // is added to the material's
    bool cel;       // whatever the material says
} wu_finish;

#define WU_UNCHANGED ((wu_finish){.tint = {255, 255, 255, 255}})

typedef struct {
    wu_affine place;
    wu_finish finish;
    int32_t first_joint; // of a skinned mesh, in the frame's `joints`; else -1
} wu_instance;

// Whom the eye follows, as an egg. What hides it is seen through there.
typedef struct {
    wu_point middle, half; // `half` is zero if nothing is seen through
    float fade;            // the share of its own pixels that are left out
} wu_silhouette;

// Which pixels of a flock are left out, in a fine pattern. Only those near the subject pay for it.
typedef enum { WU_WHOLE, WU_BEFORE_SUBJECT, WU_AS_SUBJECT } wu_thinning;

// Copies of one mesh that are drawn with one call.
typedef struct {
    const wu_mesh *mesh;
    const wu_material *material;
    bool mirrored; // their triangles turn the other way
    wu_thinning thinning;
    int first, count;
} wu_flock;

typedef struct {
    wu_point at, color; // linear light
    float range;        // nothing beyond it is lit
} wu_point_light;

// A picture that faces the eye. To an orthographic one it is flat on the screen, but hides and is
// hidden as if it stood upright at `at`: see space.billboard.glsl.
typedef struct {
    wu_point at; // its middle
    wu_pair size;
    float degrees;         // clockwise on the screen
    const wu_image *image; // NULL is a soft disc
    wu_rect source;
    wu_color color;
    float emission;
    bool additive;
    bool upright; // it turns about y only
    bool mirrored;
    wu_color flash; // covers the colour by its alpha, and shines
    wu_pair
        pivot; // what lies at `at` in place of its middle: right and down, in shares of its size
    wu_point normal; // unless this is zero, it does not face the eye but lies on such a surface
    float sunk; // so many metres of it above `at` are under water; only for an orthographic eye
} wu_billboard;

// A level floor of square cells.
typedef struct {
    wu_point corner; // of its top, with the least x and z
    float cell_size, thickness;
    int columns, rows;
    // In the frame's `paving_colors` it has its cells, and then the light of its ripples, with so
    // many texels along each cell. That is 0 if it has no ripples.
    int first_color, fineness;
    wu_color line_color;
    float line_width, smoothing, emission;
} wu_paving;

// What is inside has a distance of 0 or more: wu_dot(normal, point) + offset.
typedef struct {
    wu_point normal;
    float offset;
} wu_plane;

// A part of the screen, in metres to the right and up for each metre ahead; or for an
// orthographic eye, in plain metres.
typedef struct {
    float left, right, bottom, top;
} wu_pane;

// A part of the world, and the sides of the pane through which alone it can be seen.
typedef struct {
    wu_extent extent;
    wu_plane sides[4];
} wu_vista;

// The box that the shadow map covers. It keeps its size and moves by whole texels of the world, so
// that shadows hold still.
typedef struct {
    bool on;
    wu_point middle, right, up, forward; // `forward` is the way that the light goes
    float radius, depth;                 // half of its side, and half of its length
} wu_sun_view;

typedef WU_ARRAY(wu_flock) wu_flocks;

// What the owner of a list knows of where it is shown. It lasts from frame to frame.
typedef struct {
    bool software;  // there is no graphics card
    bool rehearses; // someone plays, so shaders are built before they are needed
    bool insists;   // on this preset, whatever the player has chosen
    wu_quality_preset preset;
    wu_rect area; // that a frame fills, in real pixels
} wu_display;

// What a scene may come to show. It is filled in only for a display that rehearses.
typedef struct {
    bool shadows, no_shadows, mirrors_sky;
    const wu_cubemap *cubemaps[2]; // any two
    const wu_type *shaders[16];    // of materials
    int shader_count;
    const wu_shader *volumes[16];
    int volume_count;
} wu_prospects;

typedef struct {
    wu_display display;
    wu_prospects prospects;
    wu_eye eye;
    wu_air air;
    wu_quality quality;
    double seconds;
    wu_silhouette subject;

    float aspect;
    wu_plane frustum[6];
    wu_sun_view sun_view, next_sun_view; // the second is on only while the sun drifts
    WU_ARRAY(wu_vista) vistas;           // if there are any, walls hide all that is in none of them

    WU_ARRAY(wu_point_light) lights;
    WU_ARRAY(wu_affine) joints;        // each from a skinned mesh to its instance's `place`
    WU_ARRAY(wu_billboard) billboards; // from far to near, once the list is finished
    WU_ARRAY(wu_volume) volumes;       // the same
    WU_ARRAY(wu_paving) pavings;
    WU_ARRAY(wu_color) paving_colors;
    wu_drawn_land land;

    // wu_finish_space fills these. Opaque flocks go from near to far, and transparent ones back.
    WU_ARRAY(wu_instance) instances;
    wu_flocks opaque, transparent, casters;
    struct wu_space_sorter *sorter;
} wu_draw_space;

// Empties it, and takes its eye away.
void wu_clear_space(wu_draw_space *space);
void wu_begin_space(wu_draw_space *space, const wu_outlook *outlook, float aspect, double seconds);
void wu_finish_space(wu_draw_space *space);
void wu_free_space(wu_draw_space *space);

// Turns the eye on, with perspective. Up stays up, unless it looks straight along y.
void wu_aim_eye(wu_eye *eye, wu_vec position, wu_point forward, float field_of_view);
// Makes it orthographic. It sees `reach` metres before `middle`, and as far beyond.
void wu_aim_parallel_eye(wu_eye *eye, wu_vec middle, wu_point forward, float span, float reach);
// Half of how many metres the screen shows from its bottom to its top, so far ahead.
float wu_half_height_at(const wu_eye *eye, float ahead);
wu_point wu_linear_light(wu_color color, float strength);

static inline wu_point wu_from_eye(const wu_draw_space *space, wu_vec place) {
    return wu_to_point(wu_vec_subtract(place, space->eye.position));
}

// In which of `views` something may show, for leaving out whole groups.
int wu_views_of(const wu_draw_space *space, const wu_extent *extent, int views);

// Whether any of a ball may be seen.
bool wu_sees_ball(const wu_draw_space *space, wu_point at, float radius);
// Call it for each part of the world that shows, before drawing what walls may hide.
void wu_open_vista(wu_draw_space *space, const wu_extent *extent, wu_pane pane);

// Whether the line from the eye to a place passes through the extent before it gets there. Unlike
// a comparison of distances, this is right for a lake or a long pane too.
bool wu_lies_behind(const wu_eye *eye, wu_point place, const wu_extent *extent);
bool wu_may_hide_subject(const wu_draw_space *space, const wu_extent *extent);

// `material` may be NULL for the mesh's own.
void wu_draw_mesh(wu_draw_space *space, const wu_mesh *mesh, const wu_material *material,
                  const wu_instance *instance, int views);

// A copy in another colour, which lasts for the frame. Equal copies are one, so they flock.
const wu_material *wu_recolored(wu_draw_space *space, const wu_material *material, wu_color color);
// The same with another shader, whose values must last until the frame is drawn.
const wu_material *wu_shaded(wu_draw_space *space, const wu_material *material, wu_variant shader);

// Gives a model's materials others, by their names. Either may be NULL.
typedef struct {
    const void *context;
    // Returns the material to draw with, and may change the finish.
    const wu_material *(*dress)(const void *context, const wu_material *own, wu_finish *finish);
    const bool *hidden; // by node
} wu_dressing;

// `places` is by node, or NULL for the model at rest. `dressing` may be NULL.
void wu_draw_model(wu_draw_space *space, const wu_model *model, const wu_affine *places,
                   const wu_affine *place, wu_finish finish, const wu_dressing *dressing,
                   int views);
void wu_draw_light(wu_draw_space *space, wu_point_light light);
void wu_draw_billboard(wu_draw_space *space, const wu_billboard *billboard);
// What billboards are sorted by. One that lies on a surface comes before all that stand on it.
float wu_billboard_ahead(const wu_eye *eye, const wu_billboard *billboard);
// Works out its `ahead`.
void wu_draw_volume(wu_draw_space *space, const wu_volume *volume);

// Where a place, from the eye, shows: in shares of the screen from its top left. False if it is
// not in front of the eye.
bool wu_project_place(const wu_eye *eye, float aspect, wu_point place, wu_pair *shares);

#endif
