// Drawing in the world's coordinates. A frame shows a moment between the last two ticks.
#ifndef WU_WORLD_FRAME_H
#define WU_WORLD_FRAME_H

#include "windup/world.h"
#include "world/draw_list.h"

struct wu_frame {
    wu_draw_list *list;
    wu_fixed between;    // from 0, the tick before, to 1, the last tick
    int64_t left, top;   // the view's corner: the pixel of the world at the screen's top left
    double milliseconds; // of the game's time, for what is animated without state

    // Systems aim with these two, and the corner follows from them.
    wu_vec middle; // the place that is mid-screen
    double zoom;   // pixels of the screen to one of the world
    bool steady;   // what only shakes the view is left out
    wu_pair inset; // how far into that pixel the screen begins

    wu_outlook outlook; // in 3D, systems aim with this

    // Optional: which views of world/draw_space.h a living entity may be in, as walls allow.
    int (*views_of)(const wu_frame *frame, wu_entity entity);
    const void *sight;  // for that function
    wu_entity subject;  // whom that eye follows, if anyone
    wu_box subject_box; // what hides this is seen through; it may be empty
    float subject_fade; // from 0 to 1, as the eye comes too near; the shadow stays
};

// The frame that the cameras give, with nothing drawn.
wu_frame wu_world_aim(const wu_world *world, wu_fixed between, wu_draw_list *list);

// The part of the world that the screen shows as of the cameras' last move, without any shake. It
// is the same in every run, so the simulation may go by it.
wu_box wu_view_of(const wu_world *world);

// The same in 3D.
wu_eye wu_steady_eye(const wu_world *world);

// Begins the list, lets every system aim and draw, and finishes it.
void wu_world_draw(const wu_world *world, wu_fixed between, wu_draw_list *list);

// The same for any part of the world, with no camera.
void wu_world_draw_area(const wu_world *world, wu_rect area, wu_draw_list *list);
// The area's corner is in the world's pixels, and its size in the list's.
void wu_world_draw_zoomed(const wu_world *world, wu_rect area, double zoom, wu_draw_list *list);

// Only what is in 3D, for any eye, which sees through fog and sees all shadows.
void wu_world_draw_through(const wu_world *world, const wu_eye *eye, wu_rect size,
                           wu_draw_list *list);

// The pixel of the world on which an entity is drawn, along one axis. The camera is rounded the
// same way, so what it follows holds still on the screen.
static inline int64_t wu_pixel_of(const wu_frame *frame, const wu_transform *transform, int axis) {
    wu_fixed from = transform->previous.axis[axis], way = transform->position.axis[axis] - from;
    // This product rounds down, which takes half the work of wu_multiply's rounding toward zero.
    return wu_round(from + wu_floor(way) * frame->between +
                    wu_floor((way & (WU_ONE - 1)) * frame->between));
}

// The same place from the view's corner, in pixels of the world. The subtraction is exact, however
// far from the origin both are.
static inline wu_pair wu_screen_place(const wu_frame *frame, const wu_transform *transform) {
    return (wu_pair){(float)(wu_pixel_of(frame, transform, 0) - frame->left),
                     (float)(wu_pixel_of(frame, transform, 1) - frame->top)};
}

// Where a pixel of the world begins on the screen, along one axis, for what is not zoomed itself.
int64_t wu_on_screen(const wu_frame *frame, int axis, int64_t pixel);

#endif
