// Custom properties, and what those that Windup knows mean for collision and drawing.
#include "import/tiled/import.h"

#include <math.h>
#include <stdlib.h>

typedef WU_ARRAY(wu_property) property_array;

enum { STRING, INTEGER, FLOAT, BOOLEAN, COLOR, PATH, OBJECT, CLASS, LIST };
static const char *const types[] = {"string", "int",    "float", "bool", "color",
                                    "file",   "object", "class", "list", NULL};

// False for a colour, a file or an object that is not set.
static bool read_value(wu_tiled_import *import, const wu_tiled_element *element, int type,
                       wu_property *property) {
    const char *text = wu_tiled_text(element, "value", "");
    if (!wu_tiled_spend(import, 1 + (int64_t)strlen(text) / 64, element->place)) return false;
    if (type == INTEGER || type == FLOAT) {
        property->sort = WU_PROPERTY_NUMBER;
        property->number = wu_tiled_number(element, "value", 0, -0x1p53, 0x1p53);
    } else if (type == BOOLEAN) {
        property->sort = WU_PROPERTY_BOOL;
        property->number = wu_tiled_flag(element, "value", false);
        text = property->number != 0 ? "true" : "false";
    } else if (type != STRING && (!text[0] || (type == OBJECT && wu_equal(text, "0")))) {
        return false;
    } else if (type == COLOR) {
        wu_color color = wu_tiled_color(element, "value", WU_WHITE);
        text = wu_arena_format(import->scratch, "#%02x%02x%02x%02x", color.r, color.g, color.b,
                               color.a);
    } else if (type == PATH) {
        text = wu_path_join(import->scratch, element->file->folder, text);
    }
    property->text = wu_arena_text(import->arena, text, strlen(text));
    return true;
}

static void lay_over(wu_tiled_import *import, property_array *all, wu_property property, bool set) {
    int index = 0;
    while (index < all->count && all->items[index].name != property.name) index++;
    if (index < all->count && set) {
        all->items[index] = property;
    } else if (index < all->count) {
        all->count--;
        memmove(all->items + index, all->items + index + 1,
                (size_t)(all->count - index) * sizeof property);
    } else if (all->count == WU_TILED_MOST_PROPERTIES) {
        wu_tiled_too_large(import, property.place, WU_TILED_MOST_PROPERTIES,
                           "properties on one thing", "use fewer");
    } else if (set) {
        *WU_PUSH(all) = property;
    }
}

static void gather(wu_tiled_import *import, const wu_tiled_element *parent, const char *prefix,
                   property_array *all) {
    WU_TILED_EACH (element, parent, "property") {
        if (!wu_tiled_require(element, "name")) continue;
        const char *name = wu_arena_format(import->scratch, "%s%s%s", prefix, prefix[0] ? "." : "",
                                           wu_tiled_text(element, "name", ""));
        if (!wu_tiled_spend(import, 1 + (int64_t)strlen(name) / 64, element->place)) return;
        int type = wu_tiled_choice(element, "type", types);
        if (type == CLASS) {
            gather(import, element, name, all);
        } else if (type == LIST) {
            wu_warn(import->problems, element->place, "unsupported",
                    "the list \"%s\" is left out; set that field in the prefab", name);
        } else if (name[0]) {
            wu_property property = {.name = wu_tiled_intern(import, name), .place = element->place};
            bool set = read_value(import, element, type, &property);
            lay_over(import, all, property, set);
        }
    }
}

wu_properties wu_tiled_properties(wu_tiled_import *import, const wu_tiled_element *element,
                                  wu_properties inherited) {
    if (!wu_tiled_child(element, "property")) return inherited;
    property_array all = {0};
    for (int i = 0; i < inherited.count; i++) *WU_PUSH(&all) = inherited.items[i];
    wu_tiled_spend(import, inherited.count, element->place);
    gather(import, element, "", &all);
    return (wu_properties){WU_KEEP(import->arena, &all), all.count};
}

const wu_property *wu_tiled_property(wu_properties properties, const char *name) {
    for (int i = 0; i < properties.count; i++)
        if (wu_equal(properties.items[i].name, name)) return &properties.items[i];
    return NULL;
}

// A game may have properties of any name, so only a true one is suspected of being misspelt.
static void warn_of_near_miss(wu_tiled_import *import, wu_properties properties, const char *name) {
    for (int i = 0; i < properties.count; i++) {
        const wu_property *property = &properties.items[i];
        if (property->sort != WU_PROPERTY_BOOL || property->number == 0) continue;
        wu_guess guess = {.word = property->name};
        wu_guess_offer(&guess, name);
        if (guess.best && guess.distance <= 1)
            wu_warn(import->problems, property->place, "unknown-key",
                    "the property \"%s\" means nothing to Windup; %s", property->name,
                    wu_guess_advice(&guess, ""));
    }
}

bool wu_tiled_switch(wu_tiled_import *import, wu_properties properties, const char *name,
                     bool otherwise) {
    const wu_property *property = wu_tiled_property(properties, name);
    if (!property) {
        warn_of_near_miss(import, properties, name);
        return otherwise;
    }
    if (property->sort != WU_PROPERTY_TEXT) return property->number != 0;
    // Properties were all text before Tiled 0.16, and a new one is text until someone says.
    if (wu_equal_any_case(property->text, "true") || wu_equal(property->text, "1")) return true;
    if (!wu_equal_any_case(property->text, "false") && !wu_equal(property->text, "0"))
        wu_warn(import->problems, property->place, "wrong-type",
                "the property \"%s\" is \"%.*s\", which counts as false; make it a bool", name,
                WU_TILED_BRIEF(property->text));
    return false;
}

wu_surface wu_tiled_surface(wu_tiled_import *import, wu_properties properties,
                            wu_surface inherited) {
    if (!properties.count) return inherited;
    wu_surface surface = inherited;
    surface.one_way = wu_tiled_switch(import, properties, "one_way", inherited.one_way);
    surface.ladder = wu_tiled_switch(import, properties, "ladder", inherited.ladder);
    // A ladder in a layer of walls is there to be entered, and "solid from above only" is the more
    // exact of the two words.
    surface.solid =
        wu_tiled_switch(import, properties, "solid", inherited.solid && !surface.ladder);
    surface.solid &= !surface.one_way;
    const wu_property *material = wu_tiled_property(properties, "material");
    if (material) surface.material = wu_tiled_intern(import, material->text);
    return surface;
}

static int32_t blend_of(wu_tiled_import *import, const wu_property *property) {
    static const char *const words[] = {WU_BLEND_WORDS};
    wu_guess guess = {.word = property->text};
    for (int i = 0; i < WU_COUNT(words); i++) {
        if (wu_equal(words[i], property->text)) return i;
        wu_guess_offer(&guess, words[i]);
    }
    wu_warn(import->problems, property->place, "unknown-word", "the blend \"%.*s\" is ignored; %s",
            WU_TILED_BRIEF(property->text), wu_guess_advice(&guess, ""));
    return WU_BLEND_NORMAL;
}

wu_look wu_tiled_look(wu_tiled_import *import, wu_properties properties, wu_look inherited) {
    wu_look look = inherited;
    const wu_property *palette = wu_tiled_property(properties, "palette"),
                      *target = wu_tiled_property(properties, "look.target"),
                      *blend = wu_tiled_property(properties, "blend"),
                      *shade = wu_tiled_property(properties, "shade");
    look.glows = wu_tiled_switch(import, properties, "glows", look.glows);
    if (blend) look.blend = blend_of(import, blend);
    if (palette) {
        look.palette = wu_tiled_intern(import, palette->text);
        wu_note_mention(import->loader->reader.registry, WU_PALETTE_NAMES, look.palette,
                        palette->place);
    }
    if (target) {
        look.target = wu_tiled_intern(import, target->text);
        wu_declare(import->loader->reader.registry, WU_TARGET_NAMES, look.target);
    }
    if (shade && shade->sort == WU_PROPERTY_NUMBER && fabs(shade->number) < WU_MOST_SHADES)
        look.shade = (int32_t)shade->number;
    else if (shade)
        wu_warn(import->problems, shade->place, "wrong-type",
                "the shade \"%.*s\" is ignored; make it an int from %d to %d",
                WU_TILED_BRIEF(shade->text), 1 - WU_MOST_SHADES, WU_MOST_SHADES - 1);
    return look;
}

// Tiled 1.9 alone wrote "class" for what the others call "type".
wu_name wu_tiled_class(wu_tiled_import *import, const wu_tiled_element *element) {
    const char *name = wu_tiled_text(element, "class", "");
    return wu_tiled_intern(import, name[0] ? name : wu_tiled_text(element, "type", ""));
}
