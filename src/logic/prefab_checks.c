#include "logic/prefab_checks.h"

#include "world/shader.h"

// Where an object of components names this one, or else where the object is.
static wu_place place_of_part(const wu_node *node, const wu_component *component) {
    wu_node member = wu_member(node, component->type.name);
    return member.json ? wu_key_place(&member) : wu_node_place(node);
}

// Shaders of the screen or of a layer may be many.
static bool shades_its_entity(const wu_registry *registry, const wu_part *part) {
    const wu_shading *values = part->value;
    const wu_shader *shader = wu_lookup(registry, WU_SHADER_FAMILY, part->component->type.name);
    return shader && !shader->shape && values->enabled && !values->screen && !values->layer;
}

static void check_shaders(wu_reader *reader, const wu_node *node, const wu_prefab *prefab) {
    const wu_part *parts = prefab->parts.items, *first = NULL;
    for (const wu_part *part = parts; prefab->parts.count && part < parts + prefab->parts.count;
         part++) {
        if (!shades_its_entity(reader->registry, part)) continue;
        if (!first) first = part;
        else if (wu_member(node, first->component->type.name).json ||
                 wu_member(node, part->component->type.name).json)
            wu_warn(
                reader->problems, place_of_part(node, part->component), "same-role",
                "only one shader draws an entity, and this has \"%s\" and \"%s\"; give one \"enabled\": false",
                first->component->type.name, part->component->type.name);
    }
}

void wu_check_roles(wu_reader *reader, const wu_node *node, const wu_prefab *prefab,
                    const wu_prefab *base) {
    const wu_part *items = prefab->parts.items;
    check_shaders(reader, node, prefab);
    for (int i = 0; i < prefab->parts.count; i++) {
        const wu_component *later = items[i].component;
        for (int j = 0; later->role && j < i; j++) {
            const wu_component *earlier = items[j].component;
            if (!wu_equal(earlier->role, later->role) ||
                (wu_part_of(base, earlier) && wu_part_of(base, later)))
                continue;
            wu_warn(
                reader->problems, place_of_part(node, later), "same-role",
                "\"%s\" and \"%s\" would each be the entity's %s; keep one, and set an inherited one to null",
                earlier->type.name, later->type.name, later->role);
        }
    }
}

static const char accounted_for[] = "prefab accounted for";

static void account_for_bases(wu_registry *registry, const wu_prefab *prefab) {
    for (; prefab->base; prefab = prefab->base->data)
        wu_declare(registry, accounted_for, prefab->base->path);
}

static bool works_on(const wu_component *component, wu_prefab_home home) {
    return (!component->scene_only && !component->game_only) ||
           (component->scene_only && home == WU_ON_SCENE) ||
           (component->game_only && home == WU_ON_GAME);
}

static void warn_of_home(wu_problems *problems, wu_place place, const wu_component *component,
                         const char *source) {
    const char *advice =
        !component->game_only   ? "a scene; move it to the scene's own \"components\""
        : component->scene_only ? "a scene or the game; move it to their own \"components\""
                                : "the game; move it to the \"components\" of game.json";
    wu_warn(problems, place, component->scene_only ? "scene-only" : "game-only",
            "\"%s\"%s%s works only on %s", component->type.name, source ? " in " : "",
            source ? source : "", advice);
}

void wu_review_prefab(const void *data, wu_registry *registry, wu_problems *problems) {
    const wu_prefab *prefab = data;
    for (int i = 0; i < prefab->parts.count; i++) {
        const wu_component *component = ((const wu_part *)prefab->parts.items)[i].component;
        if (!works_on(component, WU_ON_ENTITY) &&
            !wu_is_declared(registry, accounted_for, prefab->file))
            warn_of_home(problems, (wu_place){.path = prefab->file}, component, NULL);
    }
}

void wu_check_home(wu_reader *reader, const wu_node *node, const wu_prefab *prefab,
                   wu_prefab_home home) {
    wu_node components = wu_member(node, "components");
    if (home != WU_ON_ENTITY) account_for_bases(reader->registry, prefab);
    for (int i = 0; i < prefab->parts.count; i++) {
        const wu_component *component = ((const wu_part *)prefab->parts.items)[i].component;
        if (works_on(component, home)) continue;
        bool inherited = prefab->base && wu_part_of(prefab->base->data, component);
        warn_of_home(reader->problems,
                     place_of_part(components.json ? &components : node, component), component,
                     inherited ? prefab->base->path : NULL);
        account_for_bases(reader->registry, prefab);
    }
}

void wu_check_placed(wu_reader *reader, const wu_node *node, void *prefab) {
    wu_check_home(reader, node, prefab, WU_ON_ENTITY);
}
