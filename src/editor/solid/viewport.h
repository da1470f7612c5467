// A window on something in 3D: a camera that orbits and flies, a ground plane to work on, and lines
// and handles over the picture. In each frame, in this order:
//
//     solid_begin_view(view, "Name");      the canvas, and the camera's controls
//     solid_begin_picture(view, air);      then add meshes to view->frame
//     solid_show_picture(editor, view);    then draw lines and handles
//     solid_end_view(view);
#ifndef WU_EDITOR_SOLID_VIEWPORT_H
#define WU_EDITOR_SOLID_VIEWPORT_H

#include "editor/editor.h"
#include "tools/diorama/rays.h"
#include "world/frame.h"

typedef struct {
    wu_vec target;              // what the eye orbits
    float turn, tilt, distance; // degrees; at a turn of 0 it looks north
    wu_vec grid;                // the cells that are drawn on the ground
    wu_fixed ground;            // the height of the plane that is worked on
    wu_vec grid_origin;         // a corner of one of the cells
    bool hides_grid;

    gui_canvas canvas;
    wu_eye eye;
    wu_line_of_sight ray; // through the mouse
    bool mouse_taken;     // in this frame, by the camera, a handle or a tool; set it to take it
    wu_frame frame;

    wu_draw_list list;
    gui_picture picture;
    wu_mesh lattice;
    struct {
        uint64_t name; // 0 while no handle is held
        wu_vec at, grabbed;
    } held;
} solid_viewport;

// `memory` is an object, such as a tab's. False if it held no camera.
bool solid_open_view(solid_viewport *view, const json_t *memory);
void solid_remember_view(const solid_viewport *view, json_t *memory);
void solid_close_view(wu_editor *editor, solid_viewport *view);

void solid_begin_view(solid_viewport *view, const char *name);
// Without `air`, all is in a bright working light.
void solid_begin_picture(solid_viewport *view, const wu_air *air);
void solid_show_picture(wu_editor *editor, solid_viewport *view);
void solid_end_view(solid_viewport *view);

// Moves the eye so that all of the box shows.
void solid_frame_box(solid_viewport *view, wu_box box);
void solid_look_down(solid_viewport *view); // or from the usual angle again
// Bright, from all sides, and with no fog.
wu_outlook solid_working_outlook(void);

// False if it is behind the eye.
bool solid_to_screen(const solid_viewport *view, wu_vec place, wu_pair *at);
wu_line_of_sight solid_ray_at(const solid_viewport *view, wu_pair at);
// Where the mouse points on the ground; false if it points away from that.
bool solid_on_ground(const solid_viewport *view, wu_vec *place);

// ---- Over the picture

void solid_line(const solid_viewport *view, wu_vec from, wu_vec to, wu_color color, float width);
void solid_box(const solid_viewport *view, wu_box box, wu_color color, float width);
// A box that is flat along one axis.
void solid_fill_face(const solid_viewport *view, wu_box face, wu_color color);
// About an axis.
void solid_ring(const solid_viewport *view, wu_vec middle, float radius, int axis, wu_color color);
void solid_label(const solid_viewport *view, wu_vec place, wu_color color, const char *text);
wu_color solid_axis_color(int axis);

enum { SOLID_LEVEL = 3 }; // in place of an axis: along x and z

typedef struct {
    const char *name; // tells it from the others, and tests know it by this
    wu_vec at;
    int axis;       // that it moves along
    bool is_arrow;  // it starts at `at`; else it is a dot there
    wu_color color; // else that of its axis
    const char *tip;
} solid_handle;

// True while it is held. `to` is then where it has been dragged, unsnapped; view->held.at is where
// it was when it was taken.
bool solid_drag_handle(solid_viewport *view, const solid_handle *handle, wu_vec *to);
// A dot on each face. True if one has changed the box, whose faces move to multiples of `step`.
bool solid_drag_box(solid_viewport *view, const char *name, wu_box *box, wu_vec step);

#endif
