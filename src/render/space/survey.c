// Reads the G-buffer back, to learn what each patch of the screen really shows. A graphics card
// would have to be waited for; without one it is a copy in memory, which spares far more work than
// it takes: no lamp is then given to a tile where a wall hides it, or that it only hangs in front
// of.
#include "render/space/inside.h"

#include <string.h>

// What is in each column of a patch, so that the compiler can take several at a time.
typedef struct {
    float nearest[WU_PATCH_SIDE], farthest[WU_PATCH_SIDE];
    uint32_t normals[WU_PATCH_SIDE]; // all their bits together
} columns;

// The sky's depth is 1, and its normals are left over from other frames.
static void add_row(columns *restrict to, const float *restrict depths,
                    const uint32_t *restrict normals) {
    for (int x = 0; x < WU_PATCH_SIDE; x++) {
        float depth = depths[x], of_surface = depth < 1 ? depth : 0;
        to->nearest[x] = depth < to->nearest[x] ? depth : to->nearest[x];
        to->farthest[x] = of_surface > to->farthest[x] ? of_surface : to->farthest[x];
        to->normals[x] |= normals[x] & -(uint32_t)(depth < 1);
    }
}

static float metres_ahead(const wu_eye *eye, float depth) {
    if (eye->span > 0) return eye->nearest + (eye->farthest - eye->nearest) * depth;
    return 1 / ((1 / eye->farthest - 1 / eye->nearest) * depth + 1 / eye->nearest);
}

// Along the eye's axes, with a little to spare for rounding.
static wu_extent extent_between(const wu_stage *stage, wu_rect area, float nearest,
                                float farthest) {
    const wu_eye *eye = &stage->space->eye;
    float left = wu_dot(stage->ray_corner, eye->right), top = wu_dot(stage->ray_corner, eye->up);
    float across = -2 * left / (float)stage->width, down = -2 * top / (float)stage->height;
    wu_point least =
        wu_point_of(left + across * (float)area.x, top + down * (float)(area.y + area.height), 1);
    wu_point most =
        wu_point_of(left + across * (float)(area.x + area.width), top + down * (float)area.y, 1);
    if (eye->span > 0)
        return (wu_extent){wu_point_of(least.x, least.y, metres_ahead(eye, nearest) - 0.01f),
                           wu_point_of(most.x, most.y, metres_ahead(eye, farthest) + 0.01f)};
    float from = metres_ahead(eye, nearest) * 0.995f, to = metres_ahead(eye, farthest) * 1.005f;
    wu_extent extent;
    for (int axis = 0; axis < 3; axis++) {
        extent.min.axis[axis] = least.axis[axis] * (least.axis[axis] < 0 ? to : from);
        extent.max.axis[axis] = most.axis[axis] * (most.axis[axis] < 0 ? from : to);
    }
    return extent;
}

static wu_patch patch_at(const wu_stage *stage, int x, int y) {
    const wu_survey *survey = &stage->survey;
    wu_rect area = {x, y, (int)wu_min(WU_PATCH_SIDE, stage->width - x),
                    (int)wu_min(WU_PATCH_SIDE, stage->height - y)};
    columns found = {0};
    for (int i = 0; i < WU_PATCH_SIDE; i++) found.nearest[i] = 1;
    for (int row = y; row < y + area.height; row++) {
        ptrdiff_t first = (ptrdiff_t)row * stage->width + x;
        add_row(&found, survey->depths.items + first, survey->normals.items + first);
    }
    float nearest = 1, farthest = 0;
    uint32_t normals = 0;
    for (int i = 0; i < area.width; i++) {
        if (found.nearest[i] < nearest) nearest = found.nearest[i];
        if (found.farthest[i] > farthest) farthest = found.farthest[i];
        normals |= found.normals[i];
    }
    wu_color bits;
    memcpy(&bits, &normals, sizeof bits);
    return (wu_patch){nearest < 1 ? extent_between(stage, area, nearest, farthest) : WU_NO_EXTENT,
                      (bits.a & 127) != 0};
}

void wu_survey_surfaces(wu_stage *stage) {
    const wu_gl *gl = stage->gl;
    wu_survey *survey = &stage->survey;
    // A patch at the right edge runs on into the next row, and that of the last row past the end.
    int pixels = stage->width * stage->height;
    WU_RESERVE(&survey->depths, pixels + WU_PATCH_SIDE);
    WU_RESERVE(&survey->normals, pixels + WU_PATCH_SIDE);
    memset(survey->depths.items + pixels, 0, sizeof(float) * WU_PATCH_SIDE);
    memset(survey->normals.items + pixels, 0, sizeof(uint32_t) * WU_PATCH_SIDE);
    gl->BindFramebuffer(GL_FRAMEBUFFER, stage->colors.framebuffer);
    gl->ReadBuffer(GL_COLOR_ATTACHMENT1);
    gl->ReadPixels(0, 0, stage->width, stage->height, GL_DEPTH_COMPONENT, GL_FLOAT,
                   survey->depths.items);
    gl->ReadPixels(0, 0, stage->width, stage->height, GL_RGBA, GL_UNSIGNED_BYTE,
                   survey->normals.items);
    survey->patches.count = 0;
    for (int y = 0; y < stage->height; y += WU_PATCH_SIDE)
        for (int x = 0; x < stage->width; x += WU_PATCH_SIDE)
            *WU_PUSH(&survey->patches) = patch_at(stage, x, y);
}

static const wu_patch *patch_under(const wu_stage *stage, int x, int y) {
    int across = (stage->width + WU_PATCH_SIDE - 1) / WU_PATCH_SIDE;
    return &stage->survey.patches.items[y / WU_PATCH_SIDE * across + x / WU_PATCH_SIDE];
}

static bool touches(const wu_extent *extent, wu_point at, float radius) {
    float squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        float before = extent->min.axis[axis] - at.axis[axis];
        float after = at.axis[axis] - extent->max.axis[axis];
        float apart = before > after ? before : after;
        if (apart > 0) squared += apart * apart;
    }
    return squared < radius * radius;
}

bool wu_lights_surfaces_in(const wu_stage *stage, wu_rect area, const wu_shader_lamp *lamp) {
    const wu_eye *eye = &stage->space->eye;
    wu_point at = wu_point_of(wu_dot(lamp->at, eye->right), wu_dot(lamp->at, eye->up),
                              wu_dot(lamp->at, eye->forward));
    for (int y = area.y; y < area.y + area.height; y += WU_PATCH_SIDE)
        for (int x = area.x; x < area.x + area.width; x += WU_PATCH_SIDE)
            if (touches(&patch_under(stage, x, y)->extent, at, lamp->range)) return true;
    return false;
}

bool wu_reflects_in(const wu_stage *stage, wu_rect area) {
    for (int y = area.y; y < area.y + area.height; y += WU_PATCH_SIDE)
        for (int x = area.x; x < area.x + area.width; x += WU_PATCH_SIDE)
            if (patch_under(stage, x, y)->reflects) return true;
    return false;
}
