// Volumes, drawn from far to near among the billboards. Order counts only where things overlap on
// the screen, so each volume waits for more of its shader until something else comes to cover it.
#include "render/space/inside.h"

#include <math.h>
#include <stdlib.h>

enum { TILES_ACROSS = 64, TILES_DOWN = 64 };

// As space.volume.vertex.glsl reads it.
typedef struct {
    wu_pair corner, across, down; // in shares of the screen
    float radius, span;
    wu_affine to_own;
    float age, duration, seed, time;
    wu_point pivot;
    float clearness;
    float numbers[WU_MOST_VOLUME_NUMBERS];
} item;

// A rectangle on the screen, in halves of its height from its middle, along two axes of the eye's.
typedef struct {
    wu_pair axis; // the first; the second is a quarter turn from it
    float least[2], most[2];
} outline;

typedef struct {
    int top, bottom;
    uint64_t columns;
} tiles;

typedef struct {
    const wu_volume *sample; // NULL while it has none
    int first, last;         // of its volumes, which `next` links
    uint64_t covered[TILES_DOWN];
} queue;

typedef struct {
    const wu_volume *sample;
    int first, count;   // in the table
    int billboards_end; // those before this are drawn before it
} batch;

typedef struct {
    const wu_draw_space *space;
    int next_billboard;
    int *next;
    outline *outlines;
    WU_ARRAY(queue) queues;
    WU_ARRAY(batch) batches;
    WU_ARRAY(item) items;
} plan;

static wu_pair shown_at(const wu_eye *eye, wu_point place) {
    float half = wu_half_height_at(eye, fmaxf(wu_dot(place, eye->forward), eye->nearest));
    return (wu_pair){wu_dot(place, eye->right) / half, wu_dot(place, eye->up) / half};
}

static outline whole_screen(const wu_draw_space *space) {
    return (outline){{1, 0}, {-space->aspect, -1}, {space->aspect, 1}};
}

// A beam's lies along it, or it would be mostly empty.
static outline outline_of(const wu_draw_space *space, const wu_volume *volume) {
    const wu_eye *eye = &space->eye;
    wu_point ends[] = {wu_along_volume(volume, 0), wu_along_volume(volume, 1)};
    wu_pair from = shown_at(eye, ends[0]), to = shown_at(eye, ends[1]);
    float length = hypotf(to.x - from.x, to.y - from.y);
    outline made = {{1, 0}, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    if (length > 1e-4f) made.axis = (wu_pair){(to.x - from.x) / length, (to.y - from.y) / length};
    float depth = wu_reach_of_volume(volume, wu_point_times(eye->forward, -1));
    for (int end = 0; end <= (volume->length > 0); end++) {
        float ahead = wu_dot(ends[end], eye->forward);
        if (eye->span <= 0 && ahead - depth < eye->nearest) return whole_screen(space);
        float near = wu_half_height_at(eye, ahead - depth);
        float far = wu_half_height_at(eye, ahead + wu_reach_of_volume(volume, eye->forward));
        for (int i = 0; i < 2; i++) {
            wu_point way = wu_point_add(wu_point_times(eye->right, i ? -made.axis.y : made.axis.x),
                                        wu_point_times(eye->up, i ? made.axis.x : made.axis.y));
            float middle = wu_dot(ends[end], way);
            float least = middle - wu_reach_of_volume(volume, wu_point_times(way, -1));
            float most = middle + wu_reach_of_volume(volume, way);
            made.least[i] = fminf(made.least[i], least / (least < 0 ? near : far));
            made.most[i] = fmaxf(made.most[i], most / (most > 0 ? near : far));
        }
    }
    return made;
}

// A way along an outline's two axes, in shares of the screen.
static wu_pair in_shares(const wu_draw_space *space, wu_pair axis, float first, float second) {
    return (wu_pair){(axis.x * first - axis.y * second) / (2 * space->aspect),
                     -(axis.y * first + axis.x * second) / 2};
}

static int tile_at(float from_middle, int count) {
    return (int)fminf(fmaxf((from_middle + 0.5f) * (float)count, 0), (float)count - 1);
}

static tiles tiles_of(const wu_draw_space *space, const outline *it) {
    wu_pair half = {(it->most[0] - it->least[0]) / 2, (it->most[1] - it->least[1]) / 2};
    wu_pair middle = in_shares(space, it->axis, it->least[0] + half.x, it->least[1] + half.y);
    wu_pair one = in_shares(space, it->axis, half.x, 0),
            other = in_shares(space, it->axis, 0, half.y);
    float wide = fabsf(one.x) + fabsf(other.x), high = fabsf(one.y) + fabsf(other.y);
    int left = tile_at(middle.x - wide, TILES_ACROSS),
        right = tile_at(middle.x + wide, TILES_ACROSS);
    return (tiles){tile_at(middle.y - high, TILES_DOWN), tile_at(middle.y + high, TILES_DOWN),
                   (UINT64_MAX >> (TILES_ACROSS - 1 - right)) & (UINT64_MAX << left)};
}

static tiles tiles_of_billboard(const wu_draw_space *space, const wu_billboard *billboard) {
    const wu_eye *eye = &space->eye;
    float reach = hypotf(billboard->size.x * (0.5f + fabsf(billboard->pivot.x)),
                         billboard->size.y * (0.5f + fabsf(billboard->pivot.y)));
    reach /=
        wu_half_height_at(eye, fmaxf(wu_dot(billboard->at, eye->forward) - reach, eye->nearest));
    wu_pair at = shown_at(eye, billboard->at);
    return tiles_of(space,
                    &(outline){{1, 0}, {at.x - reach, at.y - reach}, {at.x + reach, at.y + reach}});
}

static void take_numbers(const wu_volume *volume, float *numbers) {
    for (int i = 0; i < volume->shader->parameter_count; i++) {
        wu_uniform_sort sort = volume->shader->parameters[i].sort;
        const wu_uniform *value = &volume->values[i];
        const uint8_t channels[] = {value->color.r, value->color.g, value->color.b, value->color.a};
        for (int part = 0; part < wu_numbers_in(sort); part++)
            *numbers++ = sort == WU_UNIFORM_FLOAT  ? value->number
                         : sort == WU_UNIFORM_INT  ? (float)value->whole
                         : sort == WU_UNIFORM_BOOL ? (float)value->truth
                         : sort == WU_UNIFORM_PAIR ? (part ? value->pair.y : value->pair.x)
                                                   : (float)channels[part] / 255;
    }
}

static item item_of(const wu_draw_space *space, const wu_volume *volume, const outline *it) {
    wu_pair corner = in_shares(space, it->axis, it->least[0], it->least[1]);
    wu_point start = wu_translation_of(&volume->place);
    float fogged = fmaxf(wu_point_length(wu_along_volume(volume, 0.5f)) - space->air.fog_start, 0);
    item made = {
        .corner = {corner.x + 0.5f, corner.y + 0.5f},
        .across = in_shares(space, it->axis, it->most[0] - it->least[0], 0),
        .down = in_shares(space, it->axis, 0, it->most[1] - it->least[1]),
        .radius = volume->radius,
        .span = volume->length / volume->radius,
        .to_own = wu_affine_inverse(&volume->place),
        .age = volume->age,
        .duration = volume->duration,
        .seed = volume->seed,
        .time = wu_shader_time(space),
        .pivot = wu_point_add(wu_shader_eye(space), start),
        .clearness = expf(-space->air.fog_density * fogged),
    };
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++) made.to_own.rows[row][column] /= volume->radius;
    take_numbers(volume, made.numbers);
    return made;
}

static void release(plan *plan, queue *waiting) {
    if (!waiting->sample) return;
    batch *made = WU_PUSH(&plan->batches);
    *made = (batch){waiting->sample, plan->items.count, 0, plan->next_billboard};
    for (int i = waiting->first; i >= 0; i = plan->next[i], made->count++)
        *WU_PUSH(&plan->items) =
            item_of(plan->space, &plan->space->volumes.items[i], &plan->outlines[i]);
    *waiting = (queue){0};
}

static bool are_alike(const wu_volume *a, const wu_volume *b) {
    return a && b && a->shader == b->shader && a->glows == b->glows;
}

// Releases what waits under these tiles, but for the likes of `newcomer`, which may be NULL.
static void make_way(plan *plan, tiles over, const wu_volume *newcomer) {
    for (int i = 0; i < plan->queues.count; i++) {
        queue *waiting = &plan->queues.items[i];
        if (are_alike(waiting->sample, newcomer)) continue;
        for (int row = over.top; waiting->sample && row <= over.bottom; row++)
            if (waiting->covered[row] & over.columns) release(plan, waiting);
    }
}

static queue *queue_for(plan *plan, const wu_volume *volume) {
    queue *empty = NULL;
    for (int i = 0; i < plan->queues.count; i++) {
        if (are_alike(plan->queues.items[i].sample, volume)) return &plan->queues.items[i];
        if (!plan->queues.items[i].sample) empty = &plan->queues.items[i];
    }
    if (!empty) *(empty = WU_PUSH(&plan->queues)) = (queue){0};
    return empty;
}

static void enqueue(plan *plan, int index) {
    const wu_volume *volume = &plan->space->volumes.items[index];
    plan->outlines[index] = outline_of(plan->space, volume);
    tiles over = tiles_of(plan->space, &plan->outlines[index]);
    make_way(plan, over, volume);
    queue *waiting = queue_for(plan, volume);
    if (waiting->sample) plan->next[waiting->last] = index;
    else waiting->first = index;
    waiting->sample = volume;
    waiting->last = index;
    plan->next[index] = -1;
    for (int row = over.top; row <= over.bottom; row++) waiting->covered[row] |= over.columns;
}

static void make_plan(plan *plan, wu_strewn from, wu_strewn to) {
    const wu_draw_space *space = plan->space;
    for (int i = from.volumes; i < to.volumes; i++) {
        for (; plan->next_billboard < to.billboards; plan->next_billboard++) {
            const wu_billboard *billboard = &space->billboards.items[plan->next_billboard];
            if (wu_billboard_ahead(&space->eye, billboard) < space->volumes.items[i].ahead) break;
            if (plan->queues.count) make_way(plan, tiles_of_billboard(space, billboard), NULL);
        }
        enqueue(plan, i);
    }
    for (int i = 0; i < plan->queues.count; i++) release(plan, &plan->queues.items[i]);
}

// What a volume covers glows by its own brightness, which saves it the second call of billboards.
static void draw_batch(wu_stage *stage, const batch *batch) {
    const wu_gl *gl = stage->gl;
    if (!wu_use_for_volume(stage, batch->sample->shader)) return;
    gl->BlendColor(0, 0, 0, batch->sample->glows ? 0.3f : 0);
    gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_CONSTANT_ALPHA,
                          GL_ONE_MINUS_SRC_ALPHA);
    gl->Disable(GL_CULL_FACE);
    gl->Disable(GL_DEPTH_TEST);
    gl->BindVertexArray(stage->no_vertices);
    gl->DrawArrays(GL_TRIANGLES, 6 * batch->first, 6 * batch->count);
    gl->Enable(GL_DEPTH_TEST);
    stage->counts.calls++;
}

bool wu_draw_strewn(wu_stage *stage, wu_strewn from, wu_strewn to) {
    if (from.volumes == to.volumes)
        return wu_draw_billboards(stage, from.billboards, to.billboards);
    plan plan = {stage->space, from.billboards, wu_alloc(sizeof(int) * to.volumes),
                 wu_alloc(sizeof(outline) * to.volumes)};
    make_plan(&plan, from, to);
    wu_send_table(stage, WU_SPACE_VOLUMES, &stage->volumes, plan.items.items, plan.items.count,
                  sizeof(item) / sizeof(float[4]));
    bool drawn = true;
    for (int i = 0; drawn && i < plan.batches.count; i++) {
        drawn = wu_draw_billboards(stage, from.billboards, plan.batches.items[i].billboards_end);
        from.billboards = plan.batches.items[i].billboards_end;
        draw_batch(stage, &plan.batches.items[i]);
    }
    free(plan.next);
    free(plan.outlines);
    free(plan.queues.items);
    free(plan.batches.items);
    free(plan.items.items);
    return drawn && wu_draw_billboards(stage, from.billboards, to.billboards);
}
