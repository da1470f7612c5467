// The components that shaders with a `volume` become.
#ifndef WU_BLOCKS_SPACE_VOLUME_H
#define WU_BLOCKS_SPACE_VOLUME_H

#include "world/frame.h"
#include "world/shader.h"

enum { WU_MOST_VOLUME_FIELDS = 8 };

// Gives the shader's type its size and the fields that all of its shape have, before its uniforms.
void wu_describe_volume(wu_shader *shader, wu_field *fields);
// How many bytes a wu_volume's `values` are, for a shader with this type.
size_t wu_size_of_volume_values(const wu_type *type);
// Whether a uniform may not have this name.
bool wu_is_given_to_volumes(const char *name);

// Those of a world that has no ticks of its own, such as that of stand-ins, are drawn with this.
void wu_draw_volumes(const wu_world *world, wu_frame *frame);

#endif
