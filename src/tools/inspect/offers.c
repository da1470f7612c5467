// What may be written in a slot: blocks, files, words and names.
#include "assets/short_names.h"
#include "tools/inspect/inside.h"
#include "windup/commands.h"

static void list_files(wu_project *project, wu_inspector *inspector) {
    wu_arena *arena = &project->registry.arena;
    wu_paths own = wu_catalogue_list(project->catalogue, arena), *all = &inspector->files;
    int most = own.count;
    for (const wu_embedded *file = wu_stock_files; file->path; file++) most++;
    all->items = WU_NEW(arena, const char *, most + 1);
    inspector->kinds = WU_NEW(arena, const wu_asset_kind *, most + 1);
    for (int i = 0; i < own.count; i++) all->items[all->count++] = own.items[i];
    for (const wu_embedded *file = wu_stock_files; file->path; file++)
        if (wu_stock_file(project->catalogue, file->path)) all->items[all->count++] = file->path;
    for (int i = 0; i < all->count; i++)
        inspector->kinds[i] = wu_kind_of(project->catalogue, all->items[i]);
    for (int i = own.count; i < all->count; i++)
        inspector->stock_count += inspector->kinds[i] != NULL;
}

int wu_count_stock_files(const wu_inspection *inspection) {
    wu_inspector *inspector = wu_inspector_of(inspection->project);
    if (!inspector->kinds) list_files(inspection->project, inspector);
    return inspector->stock_count;
}

wu_paths wu_files_of_family(const wu_inspection *inspection, const char *family) {
    wu_inspector *inspector = wu_inspector_of(inspection->project);
    if (!inspector->kinds) list_files(inspection->project, inspector);
    wu_paths files = {WU_NEW(inspection->arena, const char *, inspector->files.count + 1)};
    for (int i = 0; i < inspector->files.count; i++)
        if (inspector->kinds[i] && (!family || wu_equal(inspector->kinds[i]->family, family)))
            files.items[files.count++] = inspector->files.items[i];
    return files;
}

static void offer(json_t *offers, const char *name, const char *help) {
    if (name && !json_object_get(offers, name))
        json_object_set_new(offers, name, json_string(help ? help : ""));
}

// The keys of an object, or the texts and named things in a list.
static void offer_names(json_t *offers, json_t *names, const char *help) {
    const char *key;
    json_t *json;
    json_object_foreach (names, key, json)
        if (!wu_equal(key, "note")) offer(offers, key, help);
    for (size_t i = 0; i < json_array_size(names); i++) {
        json = json_array_get(names, i);
        offer(offers, json_string_value(json), help);
        offer(offers, json_string_value(json_object_get(json, "name")), help);
        offer(offers, json_string_value(json_object_get(json, "id")), help);
    }
}

static void offer_files(const wu_slot *slot, json_t *offers, const char *family, bool by_name) {
    wu_paths files = wu_files_of_family(slot->inspection, family);
    for (int i = 0; i < files.count; i++) {
        const char *name = wu_path_name(files.items[i]);
        offer(offers,
              by_name ? wu_arena_text(slot->inspection->arena, name, strcspn(name, "."))
                      : files.items[i],
              NULL);
    }
}

static const char *plural(const wu_slot *slot, const char *noun) {
    int length = (int)strlen(noun);
    bool ends_in_y = length && noun[length - 1] == 'y';
    return wu_arena_format(slot->inspection->arena, "%.*s%s", length - ends_in_y, noun,
                           ends_in_y ? "ies" : "s");
}

// A "clip" beside a sheet, or a "piece" under a kit, is one of what `windup info` lists for that.
static void offer_facts(const wu_slot *slot, json_t *offers) {
    wu_catalogue *catalogue = slot->inspection->project->catalogue;
    for (const wu_slot *at = slot->parent; at && !json_object_size(offers); at = at->parent)
        for (int i = 0; at->members.type && i < at->members.type->field_count; i++) {
            const wu_field *field = &at->members.type->fields[i];
            if (field->type->kind != &wu_asset_field_kind) continue;
            const char *path = json_string_value(wu_slot_member(at, field->name)->value);
            const wu_asset_kind *kind = path ? wu_kind_of(catalogue, path) : NULL;
            wu_problems problems = {0};
            const wu_asset *asset = kind && kind->describe
                                        ? wu_load(catalogue, path, NULL, (wu_place){0}, &problems)
                                        : NULL;
            json_t *facts = wu_passing(slot->inspection, json_object());
            if (asset && asset->data) kind->describe(asset->data, facts);
            offer_names(offers, json_object_get(facts, plural(slot, slot->key)), path);
            wu_problems_free(&problems);
        }
}

static void offer_from_file(const wu_slot *slot, json_t *offers, const char *key) {
    const wu_slot *root = slot;
    while (root->parent) root = root->parent;
    json_t *names = json_object_get(root->own, key);
    for (size_t i = 0; i < json_array_size(names); i++)
        if (json_is_object(json_array_get(names, i)))
            offer_names(offers,
                        wu_passing(slot->inspection, json_pack("[O]", json_array_get(names, i))),
                        "In this file.");
    if (json_is_object(names)) offer_names(offers, names, "In this file.");
    for (int i = 0; i < root->layer_count; i++)
        offer_names(offers, json_object_get(root->layers[i].json, key), root->layers[i].origin);
}

static void offer_texts(const wu_slot *slot, const wu_form *form, json_t *offers) {
    const wu_registry *registry = &slot->inspection->project->registry;
    const char *family = form->type ? form->type->family : NULL;
    if (slot->key) offer_facts(slot, offers);
    offer_names(offers, json_object_get(form->schema, "examples"), NULL);
    if (form->type == &wu_path_type) {
        wu_paths files = wu_files_under(registry->catalogue, slot->inspection->arena, "");
        for (int i = 0; i < files.count; i++) offer(offers, files.items[i], NULL);
    }
    if (!family) return;
    offer_from_file(slot, offers, plural(slot, family));
    for (int i = 0; i < registry->declared.count; i++)
        if (wu_equal(registry->declared.items[i].family, family))
            offer(offers, registry->declared.items[i].name, NULL);
    if (form->type->kind != &wu_mention_kind && form->type->kind != &wu_declaration_kind)
        offer_files(slot, offers, family, form->type->kind == &wu_short_name_kind);
}

static void offer_components(const wu_slot *slot, const wu_form *form, json_t *offers) {
    const char *name;
    json_t *schema;
    json_object_foreach (json_object_get(form->schema, "properties"), name, schema) {
        json_t *value = wu_slot_member(slot, name)->value;
        if (!wu_equal(name, "note") && (!value || json_is_null(value)))
            offer(offers, name, json_string_value(json_object_get(schema, "description")));
    }
}

json_t *wu_slot_offers(const wu_slot *slot, const wu_form *form) {
    json_t *offers = wu_passing(slot->inspection, json_object());
    const wu_registered *entry;
    if (form->shape == WU_AS_VARIANT)
        for (int i = 0;
             (entry = wu_next(&slot->inspection->project->registry, form->type->family, &i));)
            offer(offers, entry->name, ((const wu_type *)entry->item)->help);
    else if (form->shape == WU_AS_COMPONENTS) offer_components(slot, form, offers);
    else if (form->shape == WU_AS_ASSET)
        offer_files(slot, offers,
                    form->type && form->type->family ? form->type->family : wu_slot_family(slot),
                    false);
    else if (form->shape == WU_AS_TEXT) offer_texts(slot, form, offers);
    else offer_names(offers, json_object_get(form->schema, "enum"), NULL);
    return offers;
}
