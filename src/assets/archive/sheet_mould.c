#include "assets/archive/mould.h"

#include "assets/clips.h"

#define PIXELS .range = {-(1 << 20), 1 << 20}

static const wu_mould_field color_fields[] = {{"color", 0, sizeof(wu_color), WU_BYTES}};
static const wu_mould color_mould = {WU_MOULD("pixel", wu_color, color_fields)};

static int64_t pixels_in(const void *value) {
    const wu_image *image = value;
    return (int64_t)image->width * image->height;
}

static const wu_mould_field image_fields[] = {
    WU_MEMBER(wu_image, width, WU_INTS, .range = {1, WU_LARGEST_IMAGE_SIDE}),
    WU_MEMBER(wu_image, height, WU_INTS, .range = {1, WU_LARGEST_IMAGE_SIDE}),
    WU_POINTER(wu_image, pixels, &color_mould, .length = pixels_in),
    WU_MEMBER(wu_image, key, WU_ULONGS),
};
const wu_mould wu_image_mould = {WU_MOULD("picture", wu_image, image_fields), .family = "sheet"};

static const wu_mould_field frame_fields[] = {
    WU_MEMBER(wu_sheet_frame, name, WU_A_NAME, .optional = true),
    WU_MEMBER(wu_sheet_frame, source, WU_INTS, .range = {0, WU_LARGEST_IMAGE_SIDE}),
    WU_MEMBER(wu_sheet_frame, pivot_x, WU_INTS, PIXELS),
    WU_MEMBER(wu_sheet_frame, pivot_y, WU_INTS, PIXELS),
};
static const wu_mould frame_mould = {WU_MOULD("frame", wu_sheet_frame, frame_fields)};

static const wu_mould_field step_fields[] = {
    WU_MEMBER(wu_clip_step, frame, WU_INTS, .range = {0, INT32_MAX}),
    WU_MEMBER(wu_clip_step, ends, WU_LONGS, .range = {1, (double)WU_FARTHEST}),
    WU_MEMBER(wu_clip_step, event, WU_A_NAME, .optional = true),
};
static const wu_mould step_mould = {WU_MOULD("clip's step", wu_clip_step, step_fields)};

static const char *check_clip(const void *value) {
    const wu_clip *clip = value;
    for (int i = 1; i < clip->step_count; i++)
        if (clip->steps[i].ends < clip->steps[i - 1].ends) return "a clip goes back in time";
    return clip->step_count ? NULL : "a clip is empty";
}

static const wu_mould_field clip_fields[] = {
    WU_MEMBER(wu_clip, name, WU_A_NAME),
    WU_COUNTED(wu_clip, steps, step_count, &step_mould),
    WU_MEMBER(wu_clip, loops, WU_BOOLS),
};
static const wu_mould clip_mould = {WU_MOULD("clip", wu_clip, clip_fields), .check = check_clip};

static const char *check_sheet(const void *value) {
    const wu_sheet *sheet = value;
    for (int i = 0; i < sheet->frame_count; i++) {
        wu_rect area = sheet->frames[i].source;
        if (area.x + area.width > sheet->image.width || area.y + area.height > sheet->image.height)
            return "a frame reaches past its picture";
    }
    for (const wu_clip *clip = sheet->clips; clip < sheet->clips + sheet->clip_count; clip++)
        for (int i = 0; i < clip->step_count; i++)
            if (clip->steps[i].frame >= sheet->frame_count) return "a clip shows no frame";
    return sheet->frame_count ? NULL : "it has no frames";
}

static const wu_mould_field sheet_fields[] = {
    WU_MEMBER(wu_sheet, image, WU_A_STRUCT, &wu_image_mould),
    WU_COUNTED(wu_sheet, frames, frame_count, &frame_mould),
    WU_COUNTED(wu_sheet, clips, clip_count, &clip_mould),
    WU_MEMBER(wu_sheet, has_every_clip, WU_NEVER_MADE),
};
const wu_mould wu_sheet_mould = {WU_MOULD("sheet", wu_sheet, sheet_fields), .check = check_sheet};
