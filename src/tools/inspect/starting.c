// New values. They are tried on the engine's own reader, so no block needs code here.
#include "tools/inspect/inside.h"

enum { DEEPEST = 4, MOST_TRIES = 24 };

static json_t *start(const wu_slot *slot, const wu_form *form, int depth, int attempt);

bool wu_is_valid(const wu_inspection *inspection, const wu_type *type, json_t *json) {
    wu_project *project = inspection->project;
    wu_problems problems = {0};
    wu_reader reader = {&project->registry, inspection->arena, &problems, project->catalogue};
    wu_document document = {.place = {"(new)"}, .root = json_incref(json)};
    wu_node root = wu_root(&document);
    int mentions = project->registry.mentioned.count;
    bool valid = wu_read(&reader, &root, type, wu_fresh(&reader, type)) && !problems.errors;
    project->registry.mentioned.count = mentions;
    wu_document_free(&document);
    wu_problems_free(&problems);
    return valid;
}

static json_t *start_number(const wu_slot *slot) {
    const wu_field *field = slot->field;
    if (!field || field->range.least >= field->range.most) return json_integer(1);
    double least = field->range.least, most = field->range.most;
    return wu_json_number(least > 1 ? least : most < 1 ? most : 1);
}

// Each attempt takes another of the offers.
static json_t *start_text(const wu_slot *slot, const wu_form *form, int attempt) {
    const char *pattern = json_string_value(json_object_get(form->schema, "pattern"));
    if (pattern && strchr(pattern, '$') == pattern + 2) return json_string("$name");
    json_t *offers = wu_slot_offers(slot, form), *help;
    bool declares = form->type && form->type->kind == &wu_declaration_kind;
    size_t count = declares ? 0 : json_object_size(offers), at = 0;
    const char *name;
    json_object_foreach (offers, name, help)
        if (count && at++ == (size_t)attempt * (count / MOST_TRIES + 1) % count)
            return json_string(name);
    return json_string(form->shape == WU_AS_ASSET ? "" : slot->key ? slot->key : "new");
}

static json_t *start_field(const wu_slot *slot, json_t *object, const char *key, int depth,
                           int attempt) {
    const wu_slot *member = wu_slot_member(wu_slot_holding(slot, object), key);
    return start(member, member->forms, depth + 1, attempt);
}

// Some blocks want one or another of their fields, and so require none.
static bool mend(const wu_slot *slot, const wu_type *whole, const wu_type *type, json_t *object,
                 int depth, int attempt) {
    if (wu_is_valid(slot->inspection, whole, object)) return true;
    for (int i = 0; depth < DEEPEST && i < type->field_count; i++) {
        const char *key = type->fields[i].name;
        if (json_object_get(object, key)) continue;
        json_object_set_new(object, key, start_field(slot, object, key, depth, attempt));
        if (wu_is_valid(slot->inspection, whole, object)) return true;
        json_object_del(object, key);
    }
    return false;
}

// `whole` is the type that it is read as, and `head` has the tag if that is a variant.
static json_t *start_fields(const wu_slot *slot, const wu_type *whole, const wu_type *type,
                            json_t *head, int depth) {
    json_t *first = NULL;
    for (int attempt = 0; attempt < (depth ? 1 : MOST_TRIES); attempt++) {
        json_t *object = json_copy(head);
        for (int i = 0; depth < DEEPEST && i < type->field_count; i++)
            if (type->fields[i].required)
                json_object_set_new(
                    object, type->fields[i].name,
                    start_field(slot, object, type->fields[i].name, depth, attempt));
        bool is_valid = mend(slot, whole, type, object, depth, attempt);
        if (is_valid || !first) json_decref(first), first = object;
        else json_decref(object);
        if (is_valid) break;
    }
    json_decref(head);
    return first;
}

static json_t *start_block(const wu_slot *slot, const wu_form *variant, const char *name,
                           int depth) {
    json_t *head = json_pack("{ss}", variant->type->tag, name);
    const wu_type *block = wu_form_of_block(slot, variant->type, name).type;
    return block ? start_fields(slot, variant->type, block, head, depth) : head;
}

// The first block that needs nothing more.
static json_t *start_variant(const wu_slot *slot, const wu_form *form) {
    const char *name;
    json_t *offers = wu_slot_offers(slot, form), *help;
    json_object_foreach (offers, name, help) {
        json_t *block = json_pack("{ss}", form->type->tag, name);
        if (wu_is_valid(slot->inspection, form->type, block)) return block;
        json_decref(block);
    }
    return json_object();
}

static json_t *start(const wu_slot *slot, const wu_form *form, int depth, int attempt) {
    bool is_flat = slot->inspection->project->registry.units != WU_IN_METRES ||
                   json_integer_value(json_object_get(form->schema, "maxItems")) == 2;
    json_t *number = wu_passing(slot->inspection, start_number(slot));
    switch (form->shape) {
    case WU_AS_NULL: return json_null();
    case WU_AS_FLAG: return json_true();
    case WU_AS_NUMBER: return json_incref(number);
    case WU_AS_VECTOR:
        return json_deep_copy(wu_passing(
            slot->inspection, json_pack(is_flat ? "[OO]" : "[OOO]", number, number, number)));
    case WU_AS_COLOR: return json_string("#ffffff");
    case WU_AS_CHOICE:
    case WU_AS_TEXT:
    case WU_AS_ASSET: return start_text(slot, form, attempt);
    case WU_AS_WORDS: return json_array();
    case WU_AS_LIST: {
        if (!attempt) return json_array();
        const wu_slot *item =
            wu_slot_item(wu_slot_holding(slot, wu_passing(slot->inspection, json_array())), 0);
        return json_pack("[o]", start(item, item->forms, depth + 1, attempt));
    }
    case WU_AS_VARIANT: return start_variant(slot, form);
    case WU_AS_STRUCT: return start_fields(slot, form->type, form->type, json_object(), depth);
    default: return json_object();
    }
}

json_t *wu_starting_value(const wu_slot *slot, const wu_form *form) {
    return start(slot, form, 0, 0);
}

json_t *wu_starting_block(const wu_slot *slot, const wu_form *variant, const char *name) {
    return start_block(slot, variant, name, 0);
}
