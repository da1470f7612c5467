// The kinds of value that are made of numbers.
#include "data/schema.h"

#include "base/hash.h"

#include <math.h>
#include <stdlib.h>

#define FARTHEST_UNITS 68719476736.0 // 2^36

bool wu_read_number(wu_reader *reader, const wu_node *node, double limit, double *number) {
    if (!json_is_number(node->json)) return wu_wrong_type(reader, node, &wu_number_type);
    const wu_field *field = reader->field;
    bool ranged = field && field->range.least < field->range.most;
    double least = ranged ? fmax(field->range.least, -limit) : -limit;
    double most = ranged ? fmin(field->range.most, limit) : limit;
    *number = json_number_value(node->json);
    if (*number >= least && *number <= most) return true;
    return wu_error(reader->problems, wu_node_place(node), "out-of-range",
                    "%.12g is out of range for \"%s\"; use %.12g to %.12g", *number,
                    field ? field->name : "this", least, most);
}

// From `fewest` to `most` numbers in a list; the rest stay 0.
static bool read_numbers(wu_reader *reader, const wu_node *node, const wu_type *type, int fewest,
                         int most, double *numbers) {
    if (reader->field && reader->field->uniform && json_is_number(node->json)) {
        bool read = wu_read_number(reader, node, FARTHEST_UNITS, numbers);
        for (int i = 1; i < most; i++) numbers[i] = numbers[0];
        return read;
    }
    if (!json_is_array(node->json)) return wu_wrong_type(reader, node, type);
    int count = wu_length(node);
    if (count < fewest || count > most)
        return wu_error(reader->problems, wu_node_place(node), "wrong-type",
                        "this list has %d item%s; write %s", count, count == 1 ? "" : "s",
                        type->kind->looks);
    bool read = true;
    for (int i = 0; i < count; i++) {
        wu_node item = wu_item(node, i);
        read &= wu_read_number(reader, &item, FARTHEST_UNITS, &numbers[i]);
    }
    return read;
}

static bool read_bool(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (!json_is_boolean(node->json)) return wu_wrong_type(reader, node, type);
    *(bool *)value = json_is_true(node->json);
    return true;
}

static json_t *write_bool(wu_registry *registry, const wu_type *type, const void *value) {
    return json_boolean(*(const bool *)value);
}

static uint64_t hash_bool(wu_registry *registry, const wu_type *type, const void *value) {
    return *(const bool *)value;
}

static const wu_kind bool_kind = {read_bool, write_bool, hash_bool, "true or false",
                                  .fixed_schema =
                                      "{\"title\": \"boolean\", \"type\": \"boolean\"}"};
const wu_type wu_bool_type = {.kind = &bool_kind, .size = sizeof(bool)};

static bool read_int(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    double number = 0;
    if (!json_is_number(node->json)) return wu_wrong_type(reader, node, type);
    if (!wu_read_number(reader, node, INT32_MAX, &number)) return false;
    if (number != trunc(number))
        return wu_error(reader->problems, wu_node_place(node), "wrong-type",
                        "%.12g has a fraction; write a whole number", number);
    *(int32_t *)value = (int32_t)number;
    return true;
}

static json_t *write_int(wu_registry *registry, const wu_type *type, const void *value) {
    return json_integer(*(const int32_t *)value);
}

// The same as a fixed-point number's, so that a field can change from one type to the other.
static uint64_t hash_int(wu_registry *registry, const wu_type *type, const void *value) {
    return (uint64_t)wu_whole(*(const int32_t *)value);
}

static const wu_kind int_kind = {read_int, write_int, hash_int, "a whole number",
                                 .schema = wu_number_schema};
const wu_type wu_int_type = {.kind = &int_kind, .size = sizeof(int32_t)};

static bool read_fixed(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    double number = 0;
    if (!wu_read_number(reader, node, FARTHEST_UNITS, &number)) return false;
    *(wu_fixed *)value = wu_from_double(number);
    return true;
}

// With the fewest decimals that read back as the same value.
static json_t *write_fixed(wu_registry *registry, const wu_type *type, const void *value) {
    wu_fixed fixed = *(const wu_fixed *)value;
    for (int scale = 1; scale <= 100000; scale *= 10) {
        double rounded = round(wu_to_double(fixed) * scale) / scale;
        if (wu_from_double(rounded) == fixed) return wu_json_number(rounded);
    }
    return wu_json_number(wu_to_double(fixed));
}

static uint64_t hash_fixed(wu_registry *registry, const wu_type *type, const void *value) {
    return (uint64_t) * (const wu_fixed *)value;
}

static const wu_kind fixed_kind = {read_fixed, write_fixed, hash_fixed, "a number",
                                   .schema = wu_number_schema};
const wu_type wu_fixed_type = {.kind = &fixed_kind, .size = sizeof(wu_fixed)};

static bool read_double(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    double number = 0;
    if (!wu_read_number(reader, node, 1e300, &number)) return false;
    *(double *)value = number;
    return true;
}

static json_t *write_double(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_json_number(*(const double *)value);
}

// Targets disagree on the bits of a NaN, and the sign of a zero makes no difference to a game.
static uint64_t bits_of(double number) {
    uint64_t bits = isnan(number);
    if (!bits && number != 0) memcpy(&bits, &number, sizeof bits);
    return bits;
}

static uint64_t hash_double(wu_registry *registry, const wu_type *type, const void *value) {
    return bits_of(*(const double *)value);
}

static const wu_kind double_kind = {read_double, write_double, hash_double, "a number",
                                    .schema = wu_number_schema};
const wu_type wu_number_type = {.kind = &double_kind, .size = sizeof(double)};

static bool read_float(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    double number = 0;
    if (!wu_read_number(reader, node, FARTHEST_UNITS, &number)) return false;
    *(float *)value = (float)number;
    return true;
}

static json_t *write_float(wu_registry *registry, const wu_type *type, const void *value) {
    float number = *(const float *)value;
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, (double)number);
        if (strtof(text, NULL) == number) break;
    }
    return wu_json_number(strtod(text, NULL));
}

static uint64_t hash_float(wu_registry *registry, const wu_type *type, const void *value) {
    return bits_of(*(const float *)value);
}

static const wu_kind float_kind = {read_float, write_float, hash_float, "a number",
                                   .schema = wu_number_schema};
const wu_type wu_float_type = {.kind = &float_kind, .size = sizeof(float)};

static bool read_pair(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    double numbers[2] = {0};
    if (!read_numbers(reader, node, type, 2, 2, numbers)) return false;
    *(wu_pair *)value = (wu_pair){(float)numbers[0], (float)numbers[1]};
    return true;
}

static json_t *write_pair(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_pair *pair = value;
    return json_pack("[oo]", write_float(registry, type, &pair->x),
                     write_float(registry, type, &pair->y));
}

static uint64_t hash_pair(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_pair *pair = value;
    return wu_hash_mix(wu_hash_mix(0, bits_of(pair->x)), bits_of(pair->y));
}

static const wu_kind pair_kind = {read_pair, write_pair, hash_pair, "two numbers, as [x, y]",
                                  .schema = wu_number_schema};
const wu_type wu_pair_type = {.kind = &pair_kind, .size = sizeof(wu_pair)};

static bool read_triple(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    double numbers[3] = {0};
    if (!read_numbers(reader, node, type, 2, 3, numbers)) return false;
    for (int i = 0; i < 3; i++) ((float *)value)[i] = (float)numbers[i];
    return true;
}

static json_t *write_triple(wu_registry *registry, const wu_type *type, const void *value) {
    const float *axes = value;
    json_t *list = write_pair(registry, type, &(wu_pair){axes[0], axes[1]});
    if (axes[2] != 0) json_array_append_new(list, write_float(registry, type, &axes[2]));
    return list;
}

static uint64_t hash_triple(wu_registry *registry, const wu_type *type, const void *value) {
    const float *axes = value;
    uint64_t hash = hash_pair(registry, type, &(wu_pair){axes[0], axes[1]});
    return axes[2] != 0 ? wu_hash_mix(hash, bits_of(axes[2])) : hash;
}

static const wu_kind triple_kind = {read_triple, write_triple, hash_triple,
                                    "a vector, as [x, y] or [x, y, z]", .schema = wu_number_schema};
const wu_type wu_triple_type = {.kind = &triple_kind, .size = 3 * sizeof(float)};

int wu_count_axes(const wu_type *type) {
    return type == &wu_vec_type || type == &wu_triple_type ? 3 : type == &wu_pair_type ? 2 : 0;
}

static bool read_vec(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    double numbers[3] = {0};
    if (!read_numbers(reader, node, type, 2, 3, numbers)) return false;
    for (int i = 0; i < 3; i++) ((wu_vec *)value)->axis[i] = wu_from_double(numbers[i]);
    return true;
}

static json_t *write_vec(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_vec *vec = value;
    json_t *list = json_array();
    for (int i = 0; i < (vec->z ? 3 : 2); i++)
        json_array_append_new(list, write_fixed(registry, type, &vec->axis[i]));
    return list;
}

static uint64_t hash_vec(wu_registry *registry, const wu_type *type, const void *value) {
    uint64_t hash = 0;
    for (int i = 0; i < 3; i++)
        hash = wu_hash_mix(hash, (uint64_t)((const wu_vec *)value)->axis[i]);
    return hash;
}

static const wu_kind vec_kind = {read_vec, write_vec, hash_vec, "a vector, as [x, y] or [x, y, z]",
                                 .schema = wu_number_schema};
const wu_type wu_vec_type = {.kind = &vec_kind, .size = sizeof(wu_vec)};

bool wu_parse_color(const char *text, wu_color *color) {
    if (!text || text[0] != '#') return false;
    size_t digits = strspn(text + 1, "0123456789abcdefABCDEF"), each = digits > 4 ? 2 : 1;
    if (text[digits + 1] || (digits != 3 && digits != 4 && digits != 6 && digits != 8))
        return false;
    uint8_t channels[4] = {0, 0, 0, 255};
    for (size_t i = 0; i * each < digits; i++) {
        char both[3] = {text[1 + i * each], text[i * each + each]};
        channels[i] = (uint8_t)strtol(both, NULL, 16);
    }
    *color = (wu_color){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

static bool read_color(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const char *text = json_string_value(node->json);
    if (!text) return wu_wrong_type(reader, node, type);
    return wu_parse_color(text, value) ||
           wu_error(reader->problems, wu_node_place(node), "wrong-type",
                    "\"%s\" is not a colour; write #rgb, #rgba, #rrggbb or #rrggbbaa", text);
}

static json_t *write_color(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_color *color = value;
    return json_sprintf(color->a == 255 ? "#%02x%02x%02x" : "#%02x%02x%02x%02x", color->r, color->g,
                        color->b, color->a);
}

static uint64_t hash_color(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_hash_bytes(value, sizeof(wu_color));
}

static const wu_kind color_kind = {
    read_color, write_color, hash_color, "a colour, such as \"#ff8800\"",
    .fixed_schema = "{\"title\": \"colour\", \"type\": \"string\", \"format\": \"color-hex\"}"};
const wu_type wu_color_type = {.kind = &color_kind, .size = sizeof(wu_color)};

// Only the simulation can come by a handle; files name entities instead.
static bool read_entity(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const wu_entity_numbers *known = json_is_integer(node->json) ? reader->entities : NULL;
    if (!known && !json_is_null(node->json)) return wu_wrong_type(reader, node, type);
    *(wu_entity *)value =
        known ? known->entity_for(known->context, (uint32_t)json_integer_value(node->json))
              : WU_NOBODY;
    return true;
}

static json_t *write_entity(wu_registry *registry, const wu_type *type, const void *value) {
    uint32_t number = ((const wu_entity *)value)->generation;
    return number ? json_integer(number) : json_null();
}

static uint64_t hash_entity(wu_registry *registry, const wu_type *type, const void *value) {
    return ((const wu_entity *)value)->generation;
}

static const wu_kind entity_kind = {read_entity, write_entity, hash_entity,
                                    "null, as only the running game can point at an entity",
                                    .fixed_schema = "{\"title\": \"entity\", \"type\": \"null\"}"};
const wu_type wu_entity_type = {.kind = &entity_kind, .size = sizeof(wu_entity)};
