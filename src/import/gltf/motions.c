// Animations of nodes. Those of morph targets are left out, with a warning.
#include "import/gltf/import.h"

enum { MOST_KEYS = 1 << 24 };

static bool read_channel(wu_gltf *import, const cgltf_animation_channel *source,
                         wu_channel *channel, int64_t *keys) {
    const cgltf_animation_sampler *sampler = source->sampler;
    channel->node = import->node_numbers[source->target_node - import->file->nodes];
    channel->target = source->target_path == cgltf_animation_path_type_translation ? WU_MOVES
                      : source->target_path == cgltf_animation_path_type_rotation  ? WU_ROTATES
                                                                                   : WU_SCALES;
    channel->interpolation = sampler->interpolation == cgltf_interpolation_type_step ? WU_STEPPED
                             : sampler->interpolation == cgltf_interpolation_type_linear ? WU_LINEAR
                                                                                         : WU_CUBIC;
    int width = channel->target == WU_ROTATES ? 4 : 3;
    const float *times = wu_gltf_numbers(import, sampler->input, 1);
    const float *values = times ? wu_gltf_numbers(import, sampler->output, width) : NULL;
    if (!values) return false;
    size_t count = sampler->input->count, value_count = sampler->output->count;
    if (value_count != count * (channel->interpolation == WU_CUBIC ? 3 : 1))
        return wu_gltf_broken(import, "an animation has %zu times for %zu values", count,
                              value_count);
    *keys += (int64_t)value_count;
    if (*keys > MOST_KEYS) return wu_gltf_too_large(import, MOST_KEYS, "keys of animation");
    for (size_t i = 0; i < count; i++)
        if (times[i] > 1e6f || (i && times[i] < times[i - 1]))
            return wu_gltf_broken(import, "the times of an animation go backward, or are absurd");
    channel->count = (int)count;
    channel->times = wu_arena_copy(import->arena, times, sizeof(float) * count);
    channel->values = wu_arena_copy(import->arena, values, sizeof(float) * value_count * width);
    return true;
}

static bool read_motion(wu_gltf *import, const cgltf_animation *source, wu_motion *motion,
                        int64_t *keys) {
    wu_channel *channels = WU_NEW(import->arena, wu_channel, source->channels_count);
    motion->channels = channels;
    for (cgltf_size i = 0; i < source->channels_count; i++) {
        const cgltf_animation_channel *from = &source->channels[i];
        if (!from->target_node || from->target_path == cgltf_animation_path_type_invalid) continue;
        if (from->target_path == cgltf_animation_path_type_weights) {
            wu_warn(import->loader->reader.problems, (wu_place){.path = import->loader->file},
                    "morph-targets",
                    "\"%s\" animates morph targets, which Windup leaves out; animate bones instead",
                    motion->name);
            continue;
        }
        wu_channel *channel = &channels[motion->channel_count++];
        if (!read_channel(import, from, channel, keys)) return false;
        float end = channel->times[channel->count - 1];
        if (end > motion->seconds) motion->seconds = end;
    }
    return true;
}

bool wu_gltf_read_motions(wu_gltf *import, wu_model *model) {
    const cgltf_data *file = import->file;
    wu_motion *motions = WU_NEW(import->arena, wu_motion, file->animations_count);
    int64_t keys = 0;
    for (cgltf_size i = 0; i < file->animations_count; i++) {
        wu_name name = wu_gltf_name(import, file->animations[i].name);
        if (!name)
            name = wu_gltf_name(import, wu_arena_format(import->scratch, "animation_%zu", i));
        motions[i] = (wu_motion){name, .loops = true};
        if (!read_motion(import, &file->animations[i], &motions[i], &keys)) return false;
    }
    model->motions = motions;
    model->motion_count = (int)file->animations_count;
    return true;
}
