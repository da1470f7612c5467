#include "audio/resampler.h"

#include "base/maths.h"

#include <math.h>

// The sinc widens with the step up to WIDEST. Beyond that, cost matters more than purity.
enum { FASTEST = 24, WIDEST = 5, MARGIN = WU_SINC_LOBES * WIDEST + 1, EDGE = 32 };
_Static_assert(FASTEST *WU_BLOCK + MARGIN * 2 + 2 <= WU_RESAMPLER_ROOM, "a block must fit");

void wu_make_sinc(wu_sinc *sinc) {
    const double kept = 0.88; // the share of the highest frequency at which it is half down
    *sinc = (wu_sinc){{(float)kept}};
    for (int i = 1; i < WU_SINC_LOBES * WU_SINC_STEPS; i++) {
        double x = (double)i / WU_SINC_STEPS, angle = 180 * x / WU_SINC_LOBES;
        double window = 0.42 + 0.5 * wu_cosine(angle) + 0.08 * wu_cosine(2 * angle);
        sinc->at[i] = (float)(window * wu_sine(180 * kept * x) / (3.14159265358979 * x));
    }
}

void wu_resampler_start(wu_resampler *self, wu_stream stream, int64_t length) {
    *self = (wu_resampler){stream, .length = length, .filled = MARGIN, .place = MARGIN};
}

static void fill(wu_resampler *self, int needed) {
    int count = needed - self->filled;
    if (count <= 0) return;
    float *fresh = self->frames + self->filled * 2;
    int got = self->read < self->length ? self->stream.read(self->stream.state, fresh, count) : 0;
    memset(fresh + got * 2, 0, sizeof *fresh * 2 * (size_t)(count - got));
    if (got < count) self->length = wu_min(self->length, self->read + got);
    for (int i = 0; i < got; i++) {
        int64_t inside = wu_min(self->read + i, self->length - 1 - self->read - i);
        if (inside >= EDGE) continue;
        float share = (float)wu_max(inside, 0) / EDGE;
        fresh[i * 2] *= share;
        fresh[i * 2 + 1] *= share;
    }
    self->read += count;
    self->filled = needed;
}

static void blend(const float *frames, const wu_sinc *sinc, double place, float width, float *out) {
    int first = (int)(place - width * WU_SINC_LOBES) + 1,
        last = (int)(place + width * WU_SINC_LOBES);
    float stride = WU_SINC_STEPS / width, at = (float)(first - place) * stride, left = 0, right = 0;
    for (int i = 0; i <= last - first; i++) {
        float distance = fabsf(at + stride * (float)i);
        int below = (int)distance;
        const float *near = sinc->at + below;
        float weight = near[0] + (near[1] - near[0]) * (distance - (float)below);
        left += weight * frames[(first + i) * 2];
        right += weight * frames[(first + i) * 2 + 1];
    }
    out[0] = left / width;
    out[1] = right / width;
}

bool wu_resample(wu_resampler *self, const wu_sinc *sinc, double step, float *block) {
    step = fmin(step, FASTEST);
    int spent = (int)self->place - MARGIN;
    self->filled -= spent;
    self->place -= spent;
    memmove(self->frames, self->frames + spent * 2, sizeof(float) * 2 * (size_t)self->filled);
    fill(self, (int)(self->place + step * WU_BLOCK) + MARGIN + 1);
    float width = (float)fmax(1, fmin(step, WIDEST));
    if (step == 1 && self->place == MARGIN)
        memcpy(block, self->frames + MARGIN * 2, sizeof *block * 2 * WU_BLOCK);
    else
        for (int i = 0; i < WU_BLOCK; i++)
            blend(self->frames, sinc, self->place + step * i, width, block + i * 2);
    self->place += step * WU_BLOCK;
    return self->read - (self->filled - (int)self->place) - WU_SINC_LOBES < self->length;
}
