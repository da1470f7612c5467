#include "audio/limiter.h"

#include <math.h>

void wu_limit(wu_limiter *self, float *block) {
    const float left_after_a_block = 0.99F; // of the cut, which halves in a tenth of a second
    float peak = WU_CEILING;
    for (int i = 0; i < WU_BLOCK * 2; i++) peak = fabsf(block[i]) > peak ? fabsf(block[i]) : peak;
    float lingering = self->cut > 1e-5F ? self->cut * left_after_a_block : 0;
    float cut = fmaxf(lingering, 1 - WU_CEILING / fmaxf(peak, self->held_peak));
    for (int i = 0; i < WU_BLOCK * 2; i++) {
        int frame = i / 2;
        float gain = 1 - self->cut - (cut - self->cut) * (float)frame / WU_BLOCK, next = block[i];
        block[i] = self->held[i] * gain;
        self->held[i] = next;
    }
    self->cut = cut;
    self->held_peak = peak;
}
