// What the passes of a 3D frame share. Each leaves the viewport, blending and the depth test for
// the next to set.
#ifndef WU_RENDER_SPACE_INSIDE_H
#define WU_RENDER_SPACE_INSIDE_H

#include "render/space/stage.h"
#include "render/textures.h"

// Texture units. variants.c names their samplers.
enum {
    WU_SPACE_TEXTURE,
    WU_SPACE_SKELETON,
    WU_SPACE_SHADOW_MAP,
    WU_SPACE_CUBEMAP,
    WU_SPACE_NEXT_CUBEMAP,
    WU_SPACE_MORE_LAMPS,
    WU_SPACE_DEPTH,
    WU_SPACE_COLORS,
    WU_SPACE_NORMALS,
    WU_SPACE_OPENNESS,
    WU_SPACE_SOURCE,
    WU_SPACE_FINER,
    WU_SPACE_GLOW,
    WU_SPACE_VOLUMES,
    WU_SPACE_BEHIND,
    WU_SPACE_NEXT_SHADOW_MAP,
    WU_SPACE_UNITS
};

// What a variant of a shader does. Each is a macro in it, of 0 or 1. A software renderer runs both
// sides of every branch, so what a frame does not need must not be compiled in.
// clang-format off
#define WU_FEATURES(X) \
    X(RELAYS) X(CASTS) X(FORWARD) X(SKINNED) X(TEXTURED) X(CUT) \
    X(POINTS) X(SHADOWED) X(SOFT_SHADOWS) X(OCCLUDES) X(CEL) X(REFLECTS) \
    X(CUBEMAP) X(NEXT_CUBEMAP) X(BLENDS_CUBEMAPS) X(MORE_LAMPS) X(RISES) X(SMOOTHS) \
    X(GLOWS) X(STRETCHES) X(OWN) X(THINS) X(PARALLEL) X(DRIFTS) \
    X(SPARES_FACES)
// clang-format on

enum {
#define WU_FEATURE_BIT(name) WU_BIT_OF_##name,
    WU_FEATURES(WU_FEATURE_BIT)
#undef WU_FEATURE_BIT
};

enum {
#define WU_FEATURE_MASK(name) WU_WITH_##name = 1 << WU_BIT_OF_##name,
    WU_FEATURES(WU_FEATURE_MASK)
#undef WU_FEATURE_MASK
};

// The files of shaders/ that make a program. space.common.glsl goes before each stage's.
typedef struct {
    const char *vertex, *fragment[4];
} wu_recipe;

typedef struct {
    const wu_recipe *recipe;
    int features;
    int lamps; // how many it has room for: 0, 4, 8, 12 or 16
} wu_permutation;

typedef struct {
    wu_permutation variant;
    GLuint name;
    GLint material, plot, lamps, more_range, step, is_subject;
} wu_space_program;

// One with a material's own shader, or a volume's. Its name is 0 if that is broken.
typedef struct {
    wu_space_program program;
    uint64_t key; // the shader's
    int idle_frames;
    GLint eye_place, parameters[WU_MOST_PARAMETERS];
} wu_own_program;

// What a material's own shader adds to a recipe.
typedef struct {
    const char *version, *vertex_ending;
    const char *given, *fragment_ending; // before the last of the recipe's files, and after it
} wu_own_text;

// A texture, and the framebuffer that draws into it.
typedef struct {
    GLuint texture, framebuffer;
    int width, height;
} wu_plate;

typedef struct {
    uint64_t key;
    GLuint vertex_array, vertices, indices;
    int idle_frames;
} wu_kept_mesh;

// As the shaders read it.
typedef struct {
    wu_point at;
    float narrowness; // 1 / range^2
    wu_point color;
    float range;
} wu_shader_lamp;

enum { WU_PATCH_SIDE = 16 }; // pixels

typedef struct {
    wu_extent extent; // of its surfaces: to the eye's right, up and ahead
    bool reflects;
} wu_patch;

typedef struct {
    WU_ARRAY(float) depths;
    WU_ARRAY(uint32_t) normals;
    WU_ARRAY(wu_patch) patches; // row by row; there are none unless this frame was surveyed
} wu_survey;

enum { WU_MOST_GLOW_STEPS = 7, WU_MOST_UNIFORM_LAMPS = 16 };

struct wu_stage {
    const wu_gl *gl;
    bool software;
    int relaying; // WU_WITH_RELAYS, if the driver has room for it

    uint64_t rehearsed;    // a hash of what for; 0 if for nothing
    double rehearsal_ends; // by the clock; 0 unless one is under way

    // Of the frame in hand.
    const wu_draw_space *space;
    wu_problems *problems;
    int width, height;
    wu_point ray_corner, ray_across, ray_down; // see wu_ray in space.common.glsl
    wu_render_counts counts;
    wu_survey survey;

    WU_ARRAY(wu_space_program) programs;
    WU_ARRAY(wu_own_program) own_programs;
    GLuint program_in_use;
    WU_ARRAY(wu_kept_mesh) meshes; // by rising key
    WU_ARRAY(wu_kept_mesh) plots;  // in no order; they share `plot_indices`
    GLuint plot_indices;
    wu_textures textures, cubemaps;
    GLuint outlook, instances, skeleton, more_lamps, billboards, volumes, paving[2], no_vertices;

    // `colors` draws into `normals` and `depth` too.
    wu_plate shadow_map, next_shadow_map, depth, behind, colors, normals, openness[2], lit,
        finished;
    wu_plate falling[WU_MOST_GLOW_STEPS], rising[WU_MOST_GLOW_STEPS];
    GLuint lit_with_depth;
};

// stage.c

// All but the finish, at the stage's size.
bool wu_draw_passes(wu_stage *stage, const wu_draw_space *space);

// rehearsal.c

// Does nothing unless the display asks for it, and the prospects or the quality are new.
bool wu_rehearse(wu_stage *stage, const wu_draw_space *real);

// variants.c

// Every program of a frame has this: WU_WITH_PARALLEL for an orthographic eye. It is added for you.
static inline int wu_eye_features(const wu_stage *stage) {
    return stage->space->eye.span > 0 ? WU_WITH_PARALLEL : 0;
}
bool wu_has_variant(const wu_stage *stage, wu_permutation variant);
// Builds it if it is new, and makes it current. NULL after an error. The pointer is good until the
// next call.
const wu_space_program *wu_use_variant(wu_stage *stage, wu_permutation variant);
// The same in parts, for a program with text of a game's, or NULL. Its name is 0 if it is broken.
wu_space_program wu_build_variant(wu_stage *stage, wu_permutation variant, const wu_own_text *own,
                                  wu_gl_log *log);
void wu_use_program(wu_stage *stage, const wu_space_program *program);

// own_shaders.c

// wu_use_variant, with the material's own shader if it has one. One that is broken is left out,
// with a warning.
const wu_space_program *wu_use_for_material(wu_stage *stage, wu_permutation variant,
                                            const wu_material *material);
// Builds it if it is new, and warns then if it is broken. It is good until the next call.
const wu_own_program *wu_own_program_for(wu_stage *stage, wu_permutation variant,
                                         const wu_shader *shader);
void wu_age_own_programs(wu_stage *stage, bool all);

// plates.c

void wu_bind_unit(const wu_stage *stage, int unit, GLuint texture);
// Gives it this size, and makes it what is drawn into, whole. `format` is a sized one.
void wu_draw_into(wu_stage *stage, wu_plate *plate, GLenum format, int width, int height);
void wu_free_plate(const wu_stage *stage, wu_plate *plate);
// Covers the viewport, with a program whose vertex shader is space.cover.glsl.
void wu_cover_viewport(wu_stage *stage);
// Puts items of so many vec4 each into a float texture, 256 to a row, and leaves it in the unit.
void wu_send_table(wu_stage *stage, int unit, GLuint *texture, const void *items, int count,
                   int texels_each);

// outlook.c

// Fills the uniform block of space.common.glsl. Its wu_to_sun is that of the view given.
void wu_send_outlook(wu_stage *stage, const wu_sun_view *sun);
// The time and the eye's place as a game's shaders see them. Both start again, to fit a float.
float wu_shader_time(const wu_draw_space *space);
wu_point wu_shader_eye(const wu_draw_space *space);

// meshes.c

// Sends the frame's instances and joints.
void wu_send_instances(wu_stage *stage);
// What space.mesh.glsl and space.surface.glsl need for this flock.
int wu_features_of(const wu_stage *stage, const wu_flock *flock);
// One draw call, with the current program. Binds its texture and sets which faces are culled.
bool wu_draw_flock(wu_stage *stage, const wu_space_program *program, const wu_flock *flock);
void wu_age_meshes(wu_stage *stage, int most_idle_frames);

// images.c

// Into WU_SPACE_TEXTURE, with mipmaps. NULL is plain white.
bool wu_bind_space_image(wu_stage *stage, const wu_image *image, bool crisp, bool clamped);
// Binds the air's cubemaps, and returns the features that read them.
int wu_bind_cubemaps(wu_stage *stage);

// survey.c

void wu_survey_surfaces(wu_stage *stage);
// After that, for an area that starts at a patch's corner.
bool wu_lights_surfaces_in(const wu_stage *stage, wu_rect area, const wu_shader_lamp *lamp);
bool wu_reflects_in(const wu_stage *stage, wu_rect area);

// lighting.c

// What wu_sunlit needs at the least.
int wu_shadow_features(const wu_stage *stage);
// What space.light.glsl needs in this frame: shadows, and if asked for, reflections.
int wu_light_features(wu_stage *stage, bool reflects);
// Gives the current program the lamps that matter most within a ball, as many as it has room for.
void wu_send_lamps_near(wu_stage *stage, const wu_space_program *program, wu_point middle,
                        float radius);
// From the G-buffer into `lit`; or if it smooths early, into `finished`.
bool wu_light_surfaces(wu_stage *stage, bool occluded);

// forward.c

// Called with `lit` bound, and the depth of what is opaque tested but not written. `lit` holds sRGB
// that is tone mapped already (see wu_displayed), and its alpha is how much of that glows.
bool wu_draw_forward(wu_stage *stage);
bool wu_has_glow(const wu_draw_space *space);
// For colours with premultiplied alpha, or else for adding to the glow alone.
void wu_blend_forward(const wu_stage *stage, bool glow);
extern const wu_recipe wu_transparent_recipe;

// billboards.c

// Leaves the frame's in WU_SPACE_SOURCE.
void wu_send_billboards(wu_stage *stage);
bool wu_draw_billboards(wu_stage *stage, int first, int end);

// volumes.c

// So many of the frame's billboards and volumes, from the furthest.
typedef struct {
    int billboards, volumes;
} wu_strewn;

bool wu_draw_strewn(wu_stage *stage, wu_strewn from, wu_strewn to);

// volume_depth.c

// Leaves the depth of surfaces and sprites in WU_SPACE_BEHIND, for volumes to end at. Billboards
// have been sent.
bool wu_find_depth_behind(wu_stage *stage);

// volume_programs.c

wu_space_program wu_build_volume(wu_stage *stage, int features, const wu_shader *shader,
                                 const char *version, wu_gl_log *log);
// False if it is broken.
bool wu_use_for_volume(wu_stage *stage, const wu_shader *shader);

// pavings.c

// Into the G-buffer.
bool wu_draw_pavings(wu_stage *stage);

// plots.c

// Into the shadow map that is bound, the G-buffer, and `lit`.
bool wu_cast_plots(wu_stage *stage, const wu_sun_view *sun);
bool wu_gather_plots(wu_stage *stage);
bool wu_draw_clear_plots(wu_stage *stage);
void wu_age_plots(wu_stage *stage, bool all);

// finish.c

bool wu_find_occlusion(wu_stage *stage);
// An orthographic eye's edges are smoothed before its billboards are drawn, which so stay crisp.
static inline bool wu_smooths_early(const wu_draw_space *space) {
    return space->quality.antialiasing && space->eye.span > 0;
}
// From `finished` to `lit`.
bool wu_smooth_surfaces(wu_stage *stage);
// From `lit` to the outlet.
bool wu_finish_picture(wu_stage *stage, wu_outlet outlet);

#endif
