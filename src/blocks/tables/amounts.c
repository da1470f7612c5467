// What a table rolls: 5, [5, 10], [5, 20, 5] or {"common": [5, 10], "rare": 25}.
#include "blocks/tables/tables.h"

#include <math.h>

// Ranges are counted in millionths, so that what is rolled can be written out exactly.
static const double grain = 1e6, largest = 1e9;

static int64_t grains(double number) {
    return llround(number * grain);
}

// The last decimal place that either end has.
static double natural_step(double least, double most) {
    int64_t step = grains(1);
    while (grains(least) % step || grains(most) % step) step /= 10;
    return (double)step / grain;
}

static bool read_range(wu_reader *reader, const wu_node *node, wu_span *span) {
    double numbers[3] = {0};
    int count = wu_length(node);
    if (count < 2 || count > 3)
        return wu_error(reader->problems, wu_node_place(node), "wrong-type",
                        "this range has %d numbers; write [least, most] or [least, most, step]",
                        count);
    for (int i = 0; i < count; i++) {
        wu_node item = wu_item(node, i);
        if (!wu_read(reader, &item, &wu_number_type, &numbers[i])) return false;
        if (fabs(numbers[i]) > largest)
            return wu_error(reader->problems, wu_node_place(&item), "out-of-range",
                            "%g is out of range here; use -1e9 to 1e9", numbers[i]);
    }
    span->least = fmin(numbers[0], numbers[1]);
    span->most = fmax(numbers[0], numbers[1]);
    span->step = count == 3 ? numbers[2] : natural_step(span->least, span->most);
    int64_t step = grains(span->step);
    if (step > 0 && (grains(span->most) - grains(span->least)) % step == 0) return true;
    return wu_error(reader->problems, wu_node_place(node), "out-of-range",
                    "steps of %g do not lead from %g to %g; change the step or an end", span->step,
                    span->least, span->most);
}

static bool read_span(wu_reader *reader, const wu_node *node, const wu_type *type, wu_span *span) {
    if (json_is_array(node->json)) return read_range(reader, node, span);
    bool is_plain = json_is_string(node->json) || json_is_boolean(node->json);
    if (!json_is_number(node->json) && !(is_plain && type == &wu_amount_type))
        return wu_wrong_type(reader, node, type);
    if (!wu_read(reader, node, &wu_value_type, &span->constant)) return false;
    if (!is_plain && fabs(span->constant.number) <= largest)
        span->constant.number = (double)grains(span->constant.number) / grain;
    return true;
}

static bool read_amount(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    wu_span *spans = WU_NEW(reader->arena, wu_span, json_object_size(node->json) + 1);
    wu_list *list = value;
    *list = (wu_list){spans, !json_is_object(node->json)};
    if (list->count) return read_span(reader, node, type, spans);
    bool read = true;
    const char *key;
    json_t *json;
    json_object_foreach (node->json, key, json) {
        if (wu_equal(key, "note")) continue;
        wu_node member = wu_member(node, key);
        spans[list->count].rarity = wu_intern(reader->registry, key);
        read &= read_span(reader, &member, type, &spans[list->count++]);
    }
    return read;
}

static json_t *write_span(wu_registry *registry, const wu_span *span) {
    if (span->constant.sort) return wu_write(registry, &wu_value_type, &span->constant);
    return json_pack("[ooo]", wu_json_number(span->least), wu_json_number(span->most),
                     wu_json_number(span->step));
}

static json_t *write_amount(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_list *list = value;
    const wu_span *spans = list->items;
    if (list->count && !spans->rarity) return write_span(registry, spans);
    json_t *object = json_object();
    for (int i = 0; i < list->count; i++)
        json_object_set_new(object, spans[i].rarity, write_span(registry, &spans[i]));
    return object;
}

static const wu_kind amount_kind = {
    read_amount, write_amount, .looks = "a value, a range such as [5, 10], or those by rarity",
    .fixed_schema = "{\"title\": \"value, range, or those by rarity\", \"type\": [\"number\", "
                    "\"string\", \"boolean\", \"array\", \"object\"]}"};
static const wu_kind number_amount_kind = {
    read_amount, write_amount, .looks = "a number, a range such as [5, 10], or those by rarity",
    .fixed_schema = "{\"title\": \"number, range, or those by rarity\", \"type\": [\"number\", "
                    "\"array\", \"object\"]}"};
const wu_type wu_amount_type = {.kind = &amount_kind, .size = sizeof(wu_list)};
const wu_type wu_number_amount_type = {.kind = &number_amount_kind, .size = sizeof(wu_list)};

const wu_span *wu_span_for(wu_list amount, wu_name rarity) {
    const wu_span *spans = amount.items;
    for (int i = 0; i < amount.count; i++)
        if (!spans[i].rarity || spans[i].rarity == rarity) return &spans[i];
    return NULL;
}

wu_value wu_value_in(const wu_span *span, uint64_t luck_of_the_draw) {
    if (span->constant.sort) return span->constant;
    int64_t least = grains(span->least), step = grains(span->step);
    uint64_t choices = (uint64_t)((grains(span->most) - least) / step) + 1;
    int64_t rolled = least + (int64_t)(luck_of_the_draw % choices) * step;
    return (wu_value){WU_NUMBER, .number = (double)rolled / grain};
}
