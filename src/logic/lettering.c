#include "logic/lettering.h"

#include "logic/listings.h"
#include "logic/texts.h"
#include "world/options.h"

static const wu_field lettering_fields[] = {
    WU_FIELD_OF(wu_lettering, font, &wu_font_type,
                .help = "For text that names none; else \"pixel\"."),
    WU_FIELD_OF(wu_lettering, icons, &wu_sheet_asset_type,
                .help = "Whose frames [icon=NAME] shows."),
};
const wu_component wu_lettering_component = {
    {WU_STRUCT("lettering", wu_lettering, lettering_fields),
     .help = "The font and icons of all text. It belongs in game.json."},
};

const wu_language *wu_language_of(const wu_world *world) {
    const wu_languages *all = wu_world_registry(world)->languages;
    return wu_language_for(all, all->count > 1 ? wu_options_of(world)->language : NULL);
}

const wu_font *wu_font_in(const wu_asset *font, const wu_language *language) {
    if (!font) return &wu_pixel_font;
    wu_list others = ((const wu_font *)font->data)->languages;
    for (int i = 0, best = 0; i < others.count; i++) {
        const wu_entry *entry = &((const wu_entry *)others.items)[i];
        const wu_asset *other = *(const wu_asset *const *)entry->value;
        int fit = wu_language_fit(language->code, entry->key);
        if (fit <= best || !other) continue;
        best = fit;
        font = other;
    }
    return font->data;
}

wu_text_style wu_text_style_for(const wu_world *world, const wu_asset *font) {
    const wu_lettering *own = wu_get(world, wu_game_entity(world), &wu_lettering_component);
    const wu_language *language = wu_language_of(world);
    return (wu_text_style){WU_WHITE, .font = wu_font_in(font || !own ? font : own->font, language),
                           .extra_faces = &language->faces, .markup = true,
                           .icons = own && own->icons ? own->icons->data : NULL};
}

static void list_languages(const wu_world *world, wu_entity owner, wu_listed *rows) {
    const wu_languages *all = wu_world_registry(world)->languages;
    for (int i = 0; i < all->count; i++) {
        const wu_language *language = &all->items[i];
        wu_list_row(rows, language->code);
        wu_list_text(rows, "name", language->name ? language->name : language->code);
        wu_list_flag(rows, "current", language == wu_language_of(world));
    }
}

void wu_add_lettering(wu_registry *registry) {
    static const wu_listing listing = {
        "languages",
        "The game's languages: key (the code, for options.language), name and current.",
        &wu_options_component, list_languages, "name current"};
    wu_add_component(registry, &wu_lettering_component);
    wu_add_listing(registry, &listing);
}
