// From declarations to registered blocks. All are named before any is filled in, so that each may
// refer to any other, in whichever file.
#include "script/types/inside.h"

#include "data/former_names.h"
#include "data/renames.h"
#include "script/script.h"

#include <stdlib.h>

#define FOLDER "types"

// All that a declaration of any sort can have.
typedef struct {
    wu_name name, help, formerly, each;
    json_t *fields;
    wu_list needs;
    int32_t phase;
    bool start, stop, run, holds, step, check;
} given;

static const wu_type phase_type = {
    WU_ENUM("control", "move", "sense", "animate", "react", "camera")};
_Static_assert(WU_PHASES == 6, "a system's phases need their words");

#define KEY(key)                                                                                   \
    { #key, offsetof(given, key), WU_TYPE_OF(((given *)0)->key) }
#define KEY_OF(key, type)                                                                          \
    { #key, offsetof(given, key), type }
#define NAME WU_FIELD(given, name, .required = true), KEY(help)
#define BLOCK NAME, KEY_OF(formerly, &wu_formerly_type), KEY_OF(fields, &wu_raw_type)
#define FUNCTION(key) WU_FIELD_OF(given, key, &wu_function_type, .required = true)

static const wu_field component_keys[] = {BLOCK, KEY_OF(needs, &wu_name_list_type),
                                          KEY_OF(start, &wu_function_type),
                                          KEY_OF(stop, &wu_function_type)};
static const wu_field action_keys[] = {BLOCK, FUNCTION(run)};
static const wu_field condition_keys[] = {BLOCK, FUNCTION(holds)};
static const wu_field system_keys[] = {NAME, KEY_OF(phase, &phase_type), KEY(each), FUNCTION(step)};
static const wu_field event_keys[] = {NAME};
static const wu_field asset_keys[] = {NAME, KEY_OF(fields, &wu_raw_type),
                                      KEY_OF(check, &wu_function_type)};

static const struct {
    wu_type keys;
    const char *family;   // in the registry
    const char *reserved; // the key that files have beside its fields
} sorts[WU_OWN_SORTS] = {
    {{WU_STRUCT("define.component", given, component_keys)}, "component"},
    {{WU_STRUCT("define.action", given, action_keys)}, "action", "do"},
    {{WU_STRUCT("define.condition", given, condition_keys)}, "condition", "is"},
    {{WU_STRUCT("define.system", given, system_keys)}, "system"},
    {{WU_STRUCT("define.event", given, event_keys)}, "event"},
    {{WU_STRUCT("define.asset", given, asset_keys)}, "asset kind", "format"},
};

static bool is_taken(wu_reader *reader, wu_own_sort sort, const char *name) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(reader->registry, sorts[sort].family, &i));) {
        const wu_type *type = sort <= WU_OWN_CONDITION ? entry->item : NULL;
        const wu_asset_kind *kind = sort == WU_OWN_ASSET ? entry->item : NULL;
        if (wu_equal(entry->name, name) || (type && wu_was_called(type->formerly, name)) ||
            (kind &&
             (wu_equal(kind->family, name) ||
              wu_equal(kind->suffixes[0], wu_arena_format(reader->arena, ".%s.json", name)))))
            return true;
    }
    return sort == WU_OWN_COMPONENT && wu_lookup(reader->registry, "derived component", name);
}

// Such a component could not be reached from Lua, or else would hide the engine's own method.
static bool is_member(const wu_registry *registry, const char *name) {
    const wu_action *action = wu_lookup(registry, "action", name);
    const wu_condition *condition = wu_lookup(registry, "condition", name);
    return wu_is_entity_member(registry, name) || (action && action->run != wu_run_own_action) ||
           (condition && condition->holds != wu_own_condition_holds);
}

static bool name_is_free(wu_reader *reader, const wu_declaration *declaration, const char *name) {
    wu_place place = declaration->document.place;
    if (name && declaration->sort == WU_OWN_COMPONENT && is_member(reader->registry, name))
        return wu_error(reader->problems, place, "name-taken",
                        "every entity has \"%s\" already in Lua; give the component another name",
                        name);
    bool is_action = declaration->sort == WU_OWN_ACTION;
    if (name && (is_action || declaration->sort == WU_OWN_CONDITION) &&
        wu_is_entity_member(reader->registry, name))
        wu_warn(
            reader->problems, place, "name-taken",
            "every entity has \"%s\" already in Lua; choose another name, or call this as e:%s(\"%s\")",
            name, is_action ? "run" : "is", name);
    return wu_expect_identifier(reader, place, name) &&
           (!is_taken(reader, declaration->sort, name) ||
            wu_error(reader->problems, place, "name-taken",
                     "the %s \"%s\" exists already; choose another name",
                     wu_own_sorts[declaration->sort], name));
}

static bool read_given(wu_reader *reader, wu_declaration *declaration, given *given) {
    wu_node root = wu_root(&declaration->document);
    bool read = wu_read(reader, &root, &sorts[declaration->sort].keys, given) &&
                name_is_free(reader, declaration, given->name);
    for (wu_former each = {given->formerly}; read && wu_next_former(&each);)
        read = name_is_free(reader, declaration, each.name);
    reader->registry->has_former_names |= given->formerly != NULL;
    return read;
}

static void enrol(wu_registry *registry, const given *given, wu_own_type *own) {
    wu_type type = {given->name, given->help, given->formerly};
    switch (own->sort) {
    case WU_OWN_COMPONENT:
        own->component =
            (wu_component){type, .start = given->start ? wu_start_own_component : NULL,
                           .stop = given->start || given->stop ? wu_stop_own_component : NULL};
        own->starts = given->start;
        own->stops = given->stop;
        wu_add_component(registry, &own->component);
        break;
    case WU_OWN_ACTION:
        own->action = (wu_action){type, wu_run_own_action};
        wu_add_action(registry, &own->action);
        break;
    case WU_OWN_CONDITION:
        own->condition = (wu_condition){type, wu_own_condition_holds};
        wu_add_condition(registry, &own->condition);
        break;
    case WU_OWN_SYSTEM:
        own->system = (wu_system){given->name, (wu_phase)given->phase, wu_step_own_system,
                                  .unpaused = given->each != NULL};
        wu_add_system(registry, &own->system);
        break;
    case WU_OWN_EVENT: wu_add_event(registry, given->name, given->help); break;
    default:
        own->type = type;
        own->asset_kind = wu_own_asset_kind(&registry->arena, &own->type);
        if (given->check) own->asset_kind.review = wu_check_own_asset;
        wu_add_asset_kind(registry, &own->asset_kind);
    }
}

static const wu_component *expect_component(wu_reader *reader, wu_place place, const char *name) {
    return (const wu_component *)wu_expect_type(reader, place, "component", name ? name : "");
}

// Looks no deeper than a chain of needs can go without coming round.
static bool leads_to(const wu_component *from, const wu_component *to, int *steps_left) {
    if (!from || from == to || --*steps_left < 0) return from != NULL;
    for (int i = 0; i < WU_COUNT(from->needs); i++)
        if (leads_to(from->needs[i], to, steps_left)) return true;
    return false;
}

static void take_needs(wu_reader *reader, wu_place place, wu_list names, wu_component *component) {
    if (names.count > WU_COUNT(component->needs)) {
        wu_error(reader->problems, place, "too-large",
                 "a component can need only %d others; give the rest in the prefab",
                 WU_COUNT(component->needs));
        return;
    }
    for (int i = 0; i < names.count; i++) {
        const wu_component *needed =
            expect_component(reader, place, ((const wu_name *)names.items)[i]);
        if (!leads_to(needed, component, &(int){1000})) component->needs[i] = needed;
        else
            wu_error(reader->problems, place, "cycle",
                     "\"%s\" needs itself, by way of \"%s\"; remove one of the needs",
                     component->type.name, needed->type.name);
    }
}

static void fill_in(wu_reader *reader, const wu_declaration *declaration, const given *given,
                    wu_own_type *own) {
    wu_place place = declaration->document.place;
    if (given->each) own->each = expect_component(reader, place, given->each);
    if (own->sort == WU_OWN_SYSTEM || own->sort == WU_OWN_EVENT) return;
    if (own->sort == WU_OWN_COMPONENT) take_needs(reader, place, given->needs, &own->component);
    bool is_called = own->sort == WU_OWN_ACTION || own->sort == WU_OWN_CONDITION;
    if (is_called) own->type.size = sizeof(int64_t);
    wu_declare_fields(reader, declaration, given->fields, sorts[own->sort].reserved, &own->type);
    // Every value of a type begins as a copy of this one.
    if (is_called) *(const wu_own_type **)wu_initial(reader->registry, &own->type) = own;
}

static void describe_all(wu_reader *reader, wu_declarations *declarations, wu_own_types *all) {
    int count = declarations->count;
    given *givens = wu_alloc((size_t)(count + 1) * sizeof *givens);
    all->types = WU_NEW(reader->arena, wu_own_type, count);
    all->count = count;
    for (int i = 0; i < count; i++) {
        if (!read_given(reader, &declarations->items[i], &givens[i])) continue;
        all->types[i] = (wu_own_type){
            .sort = declarations->items[i].sort, .name = givens[i].name, .number = i + 1};
        enrol(reader->registry, &givens[i], &all->types[i]);
    }
    for (int i = 0; i < count; i++)
        if (all->types[i].name)
            fill_in(reader, &declarations->items[i], &givens[i], &all->types[i]);
    free(givens);
}

static wu_paths list_files(wu_registry *registry, wu_arena *arena, const wu_catalogue *catalogue) {
    wu_paths files = wu_files_under(catalogue, arena, FOLDER);
    wu_sort_by_oldest_key(registry, files.items, files.count);
    wu_paths scripts = {files.items, 0};
    for (int i = 0; i < files.count; i++)
        if (wu_ends_with(files.items[i], ".lua")) scripts.items[scripts.count++] = files.items[i];
    return scripts;
}

bool wu_add_game_types(wu_registry *registry, wu_catalogue *catalogue, wu_problems *problems) {
    static const wu_lua_library libraries[] = {{"assets", wu_open_own_assets},
                                               {"define", wu_open_own_types, .reopens = true}};
    wu_own_types *all = WU_NEW(&registry->arena, wu_own_types, 1);
    wu_register(registry, WU_OWN_TYPES, WU_OWN_TYPES, all);
    for (int i = 0; i < WU_COUNT(libraries); i++) wu_add_lua_library(registry, &libraries[i]);
    all->files = list_files(registry, &registry->arena, catalogue);
    if (!all->files.count) return true;

    int errors = problems->errors;
    wu_reader reader = {registry, &registry->arena, problems, catalogue};
    wu_declarations declarations = {0};
    wu_collect_declarations(&reader, all->files, &declarations);
    describe_all(&reader, &declarations, all);
    if (problems->errors == errors) wu_list_own_assets(&reader, all);
    for (int i = 0; i < declarations.count; i++) wu_document_free(&declarations.items[i].document);
    free(declarations.items);
    return problems->errors == errors;
}
