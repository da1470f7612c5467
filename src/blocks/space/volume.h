// The components that shaders with a `volume` become.
#ifndef WU_BLOCKS_SPACE_VOLUME_H
#define WU_BLOCKS_SPACE_VOLUME_H

#include "world/shader.h"

enum { WU_MOST_VOLUME_FIELDS = 8 };

// Gives the shader's type its size and the fields that all of its shape have, before its uniforms.
void wu_describe_volume(wu_shader *shader, wu_field *fields);
// Whether a uniform may not have this name.
bool wu_is_given_to_volumes(const char *name);

#endif
