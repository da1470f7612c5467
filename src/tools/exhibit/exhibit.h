// How assets are put on show, by `windup view` and in the editor.
#ifndef WU_TOOLS_EXHIBIT_EXHIBIT_H
#define WU_TOOLS_EXHIBIT_EXHIBIT_H

#include "play/project.h"
#include "windup/world.h"
#include "world/draw_list.h"

// An eye that goes round something. Its angles are degrees.
typedef struct {
    wu_point middle;
    float radius;
    double turn, tilt, distance;
} wu_orbit;

// Keeps its angles, and backs away until every corner is on the screen.
void wu_fit_orbit(wu_orbit *orbit, const wu_extent *extent, float aspect);
wu_outlook wu_outlook_of_orbit(const wu_orbit *orbit);

// Which families are shown in a scene, and which of those through its own eye.
bool wu_is_seen_in_scene(const char *family);
bool wu_is_seen_from_inside(const char *family);
// What is not a scene itself is shown in a scene made for it. The project must have its settings.
const wu_asset *wu_scene_around(wu_project *project, wu_arena *arena, const wu_asset *asset,
                                wu_problems *problems);

wu_extent wu_extent_of_whole_box(wu_box box);
// What is worth seeing of a world in 3D.
wu_extent wu_extent_of_world(wu_world *world);

#endif
