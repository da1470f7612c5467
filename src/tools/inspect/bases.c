// What a value takes from elsewhere: the files and presets that it starts from, and the types that
// follow from its neighbours.
#include "logic/cue.h"
#include "logic/field_path.h"
#include "logic/prefab.h"
#include "tools/inspect/inside.h"

enum { LONGEST_CHAIN = 16 }; // files may extend each other in a ring

// Adds the file, and all that it extends. Gives the new count.
static int add_chain(const wu_inspection *inspection, const char *path, const char *key,
                     wu_layer *layers, int count) {
    for (int i = 0; inspection->workspace && path && *path && i < LONGEST_CHAIN; i++) {
        if (wu_path_is_absolute(path) || strstr(path, "..")) break;
        wu_draft *base = wu_draft_of(inspection->workspace, path);
        if (!json_is_object(base->root)) break;
        json_t *json = key ? json_object_get(base->root, key) : base->root;
        if (json) layers[count++] = (wu_layer){json, base->path};
        path = json_string_value(json_object_get(base->root, "extends"));
    }
    return count;
}

// Only the engine knows what a preset holds, so it is read alone and written out again.
static json_t *values_of_preset(const wu_slot *slot, const char *name) {
    const wu_inspection *inspection = slot->inspection;
    wu_project *project = inspection->project;
    const wu_type *type = slot->members.type;
    json_t *kept = wu_inspector_of(project)->kept;
    const char *key = wu_arena_format(inspection->arena, "%p %s", (const void *)type, name);
    if (json_object_get(kept, key)) return json_object_get(kept, key);
    wu_problems problems = {0};
    wu_reader reader = {&project->registry, inspection->arena, &problems, project->catalogue};
    wu_document document = {.root = json_pack("{ss}", "preset", name)};
    wu_node root = wu_root(&document);
    void *value = wu_fresh(&reader, type);
    json_t *values = wu_read(&reader, &root, type, value) ? wu_write(reader.registry, type, value)
                                                          : json_object();
    json_object_del(values, "preset");
    json_object_set_new(kept, key, values);
    wu_document_free(&document);
    wu_problems_free(&problems);
    return values;
}

static const wu_field *base_field(const wu_type *type) {
    for (int i = 0; i < type->field_count; i++) {
        const wu_field *field = &type->fields[i];
        if (field->type == &wu_base_type || wu_equal(field->name, "extends") ||
            wu_equal(field->name, "preset"))
            return field;
    }
    return NULL;
}

void wu_follow_bases(wu_slot *slot) {
    const wu_field *field = base_field(slot->members.type);
    if (!field) return;
    // The nearest layer that names a base hides all those under it.
    json_t *base = wu_member_in(slot, slot->own, field->name);
    int count = 0;
    while (!base && count < slot->layer_count)
        base = wu_member_in(slot, slot->layers[count++].json, field->name);
    const char *name = json_string_value(base);
    if (!name) return;
    wu_arena *arena = slot->inspection->arena;
    wu_layer *layers = WU_NEW(arena, wu_layer, count + LONGEST_CHAIN);
    for (int i = 0; i < count; i++) layers[i] = slot->layers[i];
    slot->bases_from = count;
    if (wu_equal(field->name, "preset"))
        layers[count++] =
            (wu_layer){values_of_preset(slot, name), wu_arena_format(arena, "the preset %s", name)};
    else count = add_chain(slot->inspection, name, NULL, layers, count);
    slot->layers = layers;
    slot->layer_count = count;
    slot->base = field;
}

static void take_type(wu_slot *slot, const wu_type *type) {
    wu_find_forms(slot, wu_kept_schema(slot->inspection->project, type));
    slot->is_explicit = true;
}

static void take_field(wu_slot *slot, const char *text) {
    wu_problems problems = {0};
    wu_reader reader = {&slot->inspection->project->registry, slot->inspection->arena, &problems};
    wu_field_path *path = WU_NEW(reader.arena, wu_field_path, 1);
    if (wu_find_field(&reader, (wu_place){0}, text, path)) {
        // What is added to a field need not lie in its range.
        if (wu_equal(slot->key, "by")) path->field.range.least = path->field.range.most = 0;
        path->field.required = path->field.state = false;
        slot->field = &path->field;
        take_type(slot, path->field.type);
    }
    wu_problems_free(&problems);
}

// Values for a file's parameters lie over those that the file gives.
static void take_parameters(wu_slot *slot, const char *path) {
    wu_layer *layers =
        WU_NEW(slot->inspection->arena, wu_layer, slot->layer_count + LONGEST_CHAIN + 1);
    for (int i = 0; i < slot->layer_count; i++) layers[i] = slot->layers[i];
    slot->layer_count = add_chain(slot->inspection, path, slot->key, layers, slot->layer_count);
    slot->layers = layers;
}

void wu_settle_dependent(wu_slot *slot) {
    const wu_slot *parent = slot->parent;
    const wu_type *type = parent->members.type;
    for (int i = 0; i < type->field_count; i++) {
        const wu_field *field = &type->fields[i];
        if (field->type == &wu_dependent_type || field == parent->base) continue;
        const char *text = json_string_value(wu_slot_member(parent, field->name)->value);
        if (!text) continue;
        const wu_type *component =
            wu_lookup(&slot->inspection->project->registry, "component", text);
        if (field->type == &wu_field_path_type) take_field(slot, text);
        else if (field->type == &wu_component_name_type && component) take_type(slot, component);
        else if (field->type->kind == &wu_asset_field_kind) take_parameters(slot, text);
    }
    if (slot->is_untyped && wu_equal(slot->key, "parameters")) {
        slot->forms[0] = (wu_form){WU_AS_TABLE};
        slot->form_count = 1;
    }
}
