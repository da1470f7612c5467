// A text field takes typed text. With a controller, up and down turn its last letter, right adds
// one and left takes one away, as on an arcade's table of scores.
#include "blocks/stock.h"
#include "blocks/ui/pen.h"
#include "blocks/ui/screen.h"

#include <stdlib.h>

enum { MOST_LETTERS = 1000, SHOWN_LETTERS = 12, BLINK = 30 };

typedef struct {
    wu_control control;
    wu_name value, letters, before;
    int32_t limit;
    bool editing;
} text_field;

static const wu_field text_field_fields[] = {
    WU_CONTROL_FIELDS("at each change"),
    WU_FIELD(text_field, value, .help = "What it holds, which is never read as markup."),
    WU_FIELD(text_field, limit, .initial = "12", .range = {1, MOST_LETTERS}, .unit = "letters",
             .help = "The most that it takes."),
    WU_FIELD(text_field, letters,
             .initial = "\"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 -\"",
             .help = "Those that a controller goes through."),
    WU_FIELD(text_field, editing, .help = "It has the input, from one confirm to the next."),
    WU_FIELD(text_field, before, .state = true, .help = "What cancel would put back."),
};
static const wu_component text_field_component = {
    {WU_STRUCT("text_field", text_field, text_field_fields), .short_for = "text",
     .check = wu_need_theme, .help = "A line of text that the player writes."},
    .needs = {&wu_widget_component},
    .role = "widget",
};

static int count_letters(const char *text) {
    int count = 0;
    for (; text && *text; count++) wu_next_character(&text);
    return count;
}

static wu_size size_of(const wu_widget_tree *tree, const wu_laid *laid) {
    int letters = (int)wu_min(((const text_field *)laid->data)->limit, SHOWN_LETTERS);
    wu_size one = wu_measure_words(tree, laid, (wu_words){.literal = "M"}, 0);
    return (wu_size){one.width * letters + 3 * tree->scale, one.height};
}

static wu_size measure(const wu_widget_tree *tree, const wu_laid *laid, int width) {
    return wu_measure_control(tree, laid, size_of(tree, laid), width);
}

static void draw(const wu_pen *pen, const wu_laid *laid, wu_rect inside) {
    const text_field *field = laid->data;
    int unit = pen->tree->scale;
    wu_rect box = wu_draw_control(pen, laid, size_of(pen->tree, laid));
    wu_fill(pen, (wu_rect){box.x, box.y + box.height - unit, box.width, unit},
            field->editing ? laid->style.accent : laid->style.track);
    wu_words tail = {.literal = field->value ? field->value : ""};
    int width;
    while ((width = wu_measure_words(pen->tree, laid, tail, 0).width) > box.width - 2 * unit &&
           *tail.literal)
        wu_next_character(&tail.literal);
    wu_draw_words(pen, laid, tail, box, WU_ALIGN_LEFT);
    if (field->editing && wu_tick(pen->tree->world) / BLINK % 2 == 0)
        wu_fill(pen, (wu_rect){box.x + width + unit, box.y + unit, unit, box.height - 3 * unit},
                laid->style.color);
}

// Returns it, or 0 if there is none.
static uint32_t take_last(wu_buffer *text) {
    if (!text->length) return 0;
    do text->length--;
    while (text->length && (text->bytes[text->length] & 0xC0) == 0x80);
    uint32_t last = wu_next_character(&(const char *){text->bytes + text->length});
    text->bytes[text->length] = 0;
    return last;
}

static void add_letter(const text_field *field, wu_buffer *text, uint32_t letter) {
    if (letter == '\b') take_last(text);
    else if (letter >= ' ' && letter != WU_NOT_UTF8 && count_letters(text->bytes) < field->limit)
        wu_buffer_add_character(text, letter);
}

// The one that is `way` on from `letter` among the field's; its first, if `letter` is not.
static uint32_t next_letter(const text_field *field, uint32_t letter, int way) {
    int count = count_letters(field->letters), wanted = 0;
    const char *at = field->letters;
    for (int i = 0; i < count; i++)
        if (wu_next_character(&at) == letter) wanted = (i + way + count) % count;
    at = field->letters;
    letter = 0;
    for (int i = 0; count && i <= wanted; i++) letter = wu_next_character(&at);
    return letter;
}

static void store(wu_world *world, wu_entity entity, const char *text) {
    text_field *field = wu_get(world, entity, &text_field_component);
    wu_name value = wu_intern(wu_world_registry(world), text);
    if (value == field->value) return;
    field->value = value;
    wu_tell_adjusted(world, entity, &text_field_component, count_letters(value));
}

static void edit(wu_world *world, wu_entity entity, const char *typed, int way) {
    const text_field *field = wu_get(world, entity, &text_field_component);
    wu_buffer text = {0};
    wu_buffer_format(&text, "%s", field->value ? field->value : "");
    while (*typed) add_letter(field, &text, wu_next_character(&typed));
    if (way == WU_LEFT) take_last(&text);
    else if (way == WU_RIGHT) add_letter(field, &text, next_letter(field, 0, 0));
    else if (way >= 0)
        add_letter(field, &text, next_letter(field, take_last(&text), way == WU_DOWN ? 1 : -1));
    store(world, entity, text.bytes);
    free(text.bytes);
}

static void begin(wu_world *world, wu_entity entity) {
    text_field *field = wu_get(world, entity, &text_field_component);
    field->editing = true;
    field->before = field->value;
    wu_play_ui_sound(world, WU_CONFIRM_SOUND);
}

// Letters are also the keys of actions, so a tick that types does nothing else.
static bool intercept(wu_world *world, wu_entity entity, int way) {
    text_field *field = wu_get(world, entity, &text_field_component);
    if (!field->editing) return false;
    const wu_input *input = wu_input_now(world);
    bool cancels = wu_anyone_pressed(world, WU_CANCEL), clicks = wu_anyone_pressed(world, WU_CLICK);
    if (input->typed[0]) {
        edit(world, entity, input->typed, -1);
        wu_stop_repeating(world);
    } else if (cancels || clicks || wu_anyone_pressed(world, WU_CONFIRM)) {
        wu_name before = field->before;
        field->editing = false;
        field->before = NULL;
        if (cancels) store(world, entity, before);
        else wu_tell_activated(world, entity, NULL);
        return !clicks;
    } else if (way >= 0) {
        edit(world, entity, "", way);
    }
    return true;
}

void wu_add_text_field(wu_registry *registry) {
    static const wu_widget_kind kind = {
        &text_field_component, measure,           draw,
        .wraps = true,         .activate = begin, .intercept = intercept};
    wu_add_widget_kind(registry, &kind);
}
