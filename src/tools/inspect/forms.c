// From a schema to the ways in which a value may be written, and which of them it is written in.
#include "data/former_names.h"
#include "logic/prefab.h"
#include "tools/inspect/inside.h"

enum { MOST_FORMS = 12 };

static void close_inspector(void *thing) {
    wu_inspector *inspector = thing;
    json_decref(inspector->kept);
    wu_schema_free(&inspector->schema);
}

wu_inspector *wu_inspector_of(wu_project *project) {
    wu_registry *registry = &project->registry;
    wu_inspector *inspector = (wu_inspector *)wu_lookup(registry, "tool", "inspector");
    if (inspector) return inspector;
    inspector = WU_NEW(&registry->arena, wu_inspector, 1);
    *inspector = (wu_inspector){{registry, json_object(), .keeps_types = true}, json_object()};
    wu_arena_defer(&registry->arena, close_inspector, inspector);
    wu_register(registry, "tool", "inspector", inspector);
    return inspector;
}

json_t *wu_kept_schema(wu_project *project, const wu_type *type) {
    wu_inspector *inspector = wu_inspector_of(project);
    char key[32];
    snprintf(key, sizeof key, "%p", (const void *)type);
    if (!json_object_get(inspector->kept, key))
        json_object_set_new(inspector->kept, key, wu_schema_of(&inspector->schema, type));
    return json_object_get(inspector->kept, key);
}

static void release_json(void *json) {
    json_decref(json);
}

json_t *wu_passing(const wu_inspection *inspection, json_t *json) {
    if (json) wu_arena_defer(inspection->arena, release_json, json);
    return json;
}

static void add_form(wu_slot *slot, wu_shape shape, json_t *schema, const wu_type *type) {
    if (slot->form_count < MOST_FORMS)
        slot->forms[slot->form_count++] = (wu_form){shape, schema, type};
}

static wu_shape shape_of_text(const wu_slot *slot, json_t *schema, const wu_type *type) {
    if (json_object_get(schema, "enum")) return WU_AS_CHOICE;
    if (type == &wu_color_type) return WU_AS_COLOR;
    bool is_path = type && type->kind->schema == wu_path_schema;
    return is_path || (slot->field && wu_equal(slot->key, "extends")) ? WU_AS_ASSET : WU_AS_TEXT;
}

static void add_sort(wu_slot *slot, const char *sort, json_t *schema, const wu_type *type) {
    json_int_t most = json_integer_value(json_object_get(schema, "maxItems"));
    wu_shape shape = WU_AS_NULL;
    if (wu_equal(sort, "boolean")) shape = WU_AS_FLAG;
    else if (wu_equal(sort, "number") || wu_equal(sort, "integer")) shape = WU_AS_NUMBER;
    else if (wu_equal(sort, "string")) shape = shape_of_text(slot, schema, type);
    else if (wu_equal(sort, "array")) shape = most == 2 || most == 3 ? WU_AS_VECTOR : WU_AS_LIST;
    else if (wu_equal(sort, "object")) shape = WU_AS_TABLE;
    add_form(slot, shape, schema, type);
}

static void add_sorts(wu_slot *slot, json_t *schema, const wu_type *type) {
    static const char *const all[] = {"string", "number", "boolean", "array", "object", "null"};
    json_t *sorts = json_object_get(schema, "type");
    if (json_is_string(sorts)) add_sort(slot, json_string_value(sorts), schema, type);
    for (size_t i = 0; i < json_array_size(sorts); i++)
        add_sort(slot, json_string_value(json_array_get(sorts, i)), schema, type);
    if (sorts) return;
    if (json_object_get(schema, "enum")) {
        add_form(slot, WU_AS_CHOICE, schema, type);
        return;
    }
    slot->is_untyped = true;
    for (int i = 0; i < WU_COUNT(all); i++) add_sort(slot, all[i], NULL, NULL);
}

static void add_forms(wu_slot *slot, json_t *schema, const wu_type *type) {
    const wu_schema *all = &wu_inspector_of(slot->inspection->project)->schema;
    json_t *mark = json_object_get(schema, "x-type"), *any = json_object_get(schema, "anyOf");
    if (mark) type = all->types.items[json_integer_value(mark)];
    const wu_kind *kind = type ? type->kind : NULL;
    if (json_object_get(schema, "$ref")) add_forms(slot, wu_schema_follow(all, schema), type);
    else if (kind == &wu_variant_kind) add_form(slot, WU_AS_VARIANT, schema, type);
    else if (json_object_get(schema, "allOf"))
        add_forms(slot, json_array_get(json_object_get(schema, "allOf"), 0), type);
    else if (kind == &wu_word_set_kind) add_form(slot, WU_AS_WORDS, json_array_get(any, 0), type);
    else if (type == &wu_parts_type) add_form(slot, WU_AS_COMPONENTS, schema, type);
    else if (kind == &wu_struct_kind) add_form(slot, WU_AS_STRUCT, schema, type);
    else if (type && wu_count_axes(type)) add_form(slot, WU_AS_VECTOR, schema, type);
    else if (!any) add_sorts(slot, schema, type);
    else
        for (size_t i = 0; i < json_array_size(any); i++)
            add_forms(slot, json_array_get(any, i), NULL);
}

void wu_find_forms(wu_slot *slot, json_t *schema) {
    wu_form forms[MOST_FORMS];
    slot->forms = forms;
    slot->form_count = 0;
    slot->is_untyped = false;
    add_forms(slot, schema, NULL);
    slot->forms =
        wu_arena_copy(slot->inspection->arena, forms, sizeof *forms * (size_t)slot->form_count);
}

static bool is_among(const json_t *list, const json_t *json) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), json)) return true;
    return false;
}

static bool is_list_of(const json_t *json, bool numbers) {
    for (size_t i = 0; i < json_array_size(json); i++) {
        const json_t *item = json_array_get(json, i);
        if (numbers ? !json_is_number(item) : !json_is_string(item)) return false;
    }
    return json_is_array(json);
}

// 2 if the value is plainly of this form, 1 if it could be, and 0 if it is not.
static int fit(const wu_slot *slot, const wu_form *form, const json_t *json) {
    wu_color color;
    switch (form->shape) {
    case WU_AS_NULL: return 2 * json_is_null(json);
    case WU_AS_FLAG: return 2 * json_is_boolean(json);
    case WU_AS_NUMBER: return 2 * json_is_number(json);
    case WU_AS_VECTOR:
        if (json_is_number(json)) return slot->field && slot->field->uniform;
        return 2 * (is_list_of(json, true) && json_array_size(json) / 2 == 1);
    case WU_AS_COLOR:
        return 2 * (json_is_string(json) && wu_parse_color(json_string_value(json), &color));
    case WU_AS_CHOICE:
        return json_is_string(json) + is_among(json_object_get(form->schema, "enum"), json);
    case WU_AS_WORDS: return 2 * (json_is_string(json) || is_list_of(json, false));
    case WU_AS_TEXT:
    case WU_AS_ASSET: return json_is_string(json);
    case WU_AS_LIST: return json_is_array(json);
    case WU_AS_VARIANT: return json_is_object(json) + !!json_object_get(json, form->type->tag);
    case WU_AS_STRUCT:
        return json_is_object(json) || (form->type->short_for && !json_is_null(json));
    default: return json_is_object(json);
    }
}

wu_form wu_form_of_block(const wu_slot *slot, const wu_type *variant, const char *name) {
    wu_schema *all = &wu_inspector_of(slot->inspection->project)->schema;
    const wu_registered *entry;
    for (int i = 0; name && (entry = wu_next(all->registry, variant->family, &i));) {
        const wu_type *block = entry->item;
        if (!wu_equal(block->name, name) && !wu_was_called(block->formerly, name)) continue;
        const char *key =
            wu_arena_format(slot->inspection->arena, "%s.%s", variant->family, block->name);
        return (wu_form){WU_AS_STRUCT, json_object_get(all->definitions, key), block};
    }
    return (wu_form){WU_AS_STRUCT};
}

void wu_choose_form(wu_slot *slot) {
    const char *text = json_string_value(slot->value);
    int best = 0;
    slot->form = slot->forms[0];
    for (int i = 0; slot->value && i < slot->form_count; i++) {
        int fits = fit(slot, &slot->forms[i], slot->value);
        if (fits > best) best = fits, slot->form = slot->forms[i];
    }
    slot->is_parameter = slot->file && slot->file->exempt && text && text[0] == '@' && text[1];
    if (slot->is_parameter) slot->form = (wu_form){WU_AS_TEXT};
    // Many kinds take null to remove what is inherited; the engine's own check knows which.
    slot->is_wrong = slot->value && !best && !slot->is_parameter && !json_is_null(slot->value);
    slot->members = slot->form.shape == WU_AS_STRUCT ? slot->form : (wu_form){0};
    if (slot->form.shape != WU_AS_VARIANT) return;
    json_t *tag = json_object_get(slot->value, slot->form.type->tag);
    slot->members = wu_form_of_block(slot, slot->form.type, json_string_value(tag));
}
