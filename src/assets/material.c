#include "assets/material.h"

static const wu_field material_fields[] = {
    WU_FIELD(wu_material, color, .initial = "\"#fff\"", .help = "Multiplies the mesh's colours."),
    WU_FIELD(wu_material, emission, .range = {0, 16},
             .help = "How brightly it shines in its own colour, with a glow around it."),
    WU_FIELD(wu_material, reflection, .range = {0, 1},
             .help = "How much of the scene's cubemap it mirrors."),
    WU_FIELD(wu_material, cel, .help = "Light falls on it in a few flat steps."),
    WU_FIELD(wu_material, transparent, .help = "What is behind shows through, by its alpha."),
    WU_FIELD(wu_material, cutoff, .range = {0, 1}, .help = "What has less alpha is left out."),
    WU_FIELD(wu_material, double_sided, .help = "Its back faces are drawn too."),
};
const wu_type wu_material_type = {WU_STRUCT("material", wu_material, material_fields),
                                  .short_for = "color", .help = "What a surface is like."};
