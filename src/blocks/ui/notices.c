// A notice is a short message that comes and goes by itself, in a tray that outlasts scenes.
#include "blocks/effects/parent.h"
#include "blocks/stock.h"
#include "blocks/ui/list.h"
#include "blocks/ui/screen.h"
#include "blocks/ui/theme.h"
#include "blocks/ui/tree.h"
#include "data/renaming.h"
#include "data/schema.h"
#include "logic/source.h"
#include "logic/texts.h"

#include <stdlib.h>

static const char stock_tray[] = "stock/widgets/notices.prefab.json",
                  stock_notice[] = "stock/widgets/notice.prefab.json";

enum { MOST_NOTICES = 3, LONGEST_SUBJECT = 200 };

typedef struct {
    wu_name subject;
} notice;

static bool read_subject(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    return wu_read(reader, node, &wu_name_type, value);
}

// A subject is a text or a listing, a space, and an event's detail.
static json_t *rename_subject(const wu_renaming *how, const wu_type *type, json_t *json) {
    const char *text = json_string_value(json), *space = text ? strrchr(text, ' ') : NULL;
    if (!space) return json_incref(json);
    char start[LONGEST_SUBJECT];
    snprintf(start, sizeof start, "%.*s", (int)(space - text), text);
    json_t *made = json_sprintf("%s %s", wu_renamed_text(how, WU_PLAIN_TEXT, start),
                                wu_renamed_text(how, WU_TEXT_VALUE, space + 1));
    return made ? made : json_incref(json);
}

static const wu_kind subject_kind = {read_subject,
                                     wu_write_name,
                                     wu_hash_name,
                                     "text in quotes",
                                     .schema = wu_name_schema,
                                     .rename = rename_subject};
static const wu_type subject_type = {.kind = &subject_kind, .size = sizeof(wu_name)};

static const wu_field notice_fields[] = {
    WU_FIELD_OF(notice, subject, &subject_type, .state = true,
                .help = "A newer one with the same takes its place."),
};
static const wu_component notice_component = {
    {WU_STRUCT("notice", notice, notice_fields), .help = "It is a message that `notify` has made."},
    .engine_only = true,
};

typedef struct {
    wu_name text, listing;
    wu_source detail;
    const wu_asset *prefab, *tray;
} order;

static void check_order(wu_reader *reader, const wu_node *node, void *value) {
    order *order = value;
    if (!reader->catalogue) return;
    if (!order->prefab)
        order->prefab =
            wu_load(reader->catalogue, stock_notice, "prefab", (wu_place){0}, reader->problems);
    if (!order->tray)
        order->tray =
            wu_load(reader->catalogue, stock_tray, "prefab", (wu_place){0}, reader->problems);
}

static const wu_type prefab_type = {WU_ASSET("prefab")};

static const wu_field order_fields[] = {
    WU_FIELD_OF(order, text, &wu_text_type, .required = true,
                .help = "It may show {detail}, and the event's {amount}."),
    WU_FIELD_OF(order, detail, &wu_source_type,
                .help = "What it is about; else the event's detail."),
    WU_FIELD_OF(order, listing, &wu_listing_name_type,
                .help = "It gets the values of the game's row whose key is the detail. If there is "
                        "none, nothing is shown."),
    WU_FIELD_OF(order, prefab, &prefab_type, .help = "Else stock/widgets/notice.prefab.json."),
    WU_FIELD_OF(order, tray, &prefab_type,
                .help =
                    "Made to hold it, if there is none; else stock/widgets/notices.prefab.json."),
};

static wu_entity tray_of(wu_world *world, const wu_prefab *prefab) {
    WU_EACH (it, world, &wu_origin_component)
        if (*(const wu_name *)it.data == prefab->file) return it.entity;
    wu_entity tray = wu_spawn(world, (wu_vec){0});
    wu_apply_prefab(world, tray, prefab, NULL);
    wu_build(world, tray, prefab, NULL);
    return tray;
}

// Returns the amount of the one that is replaced, so that ten coins in a row make one notice.
static double make_room(wu_world *world, wu_name subject, wu_name amount) {
    double earlier = 0;
    int count = 0;
    WU_EACH (it, world, &notice_component) {
        if (((const notice *)it.data)->subject != subject) {
            count++;
            continue;
        }
        earlier += wu_value_as_number(wu_recall(world, it.entity, amount));
        wu_despawn(world, it.entity);
    }
    WU_EACH (it, world, &notice_component)
        if (count-- >= MOST_NOTICES) wu_despawn(world, it.entity);
    return earlier;
}

static void show(wu_world *world, const wu_cast *cast, const order *order, wu_value detail,
                 const wu_blackboard *row) {
    wu_registry *registry = wu_world_registry(world);
    char scratch[32], about[LONGEST_SUBJECT];
    snprintf(about, sizeof about, "%s %s", order->listing ? order->listing : order->text,
             wu_show_value(world, detail, scratch));
    wu_name subject = wu_intern(registry, about), amount = wu_intern(registry, "amount");
    double sum = make_room(world, subject, amount) + wu_to_double(cast->amount);
    const wu_prefab *prefab = order->prefab->data;
    wu_blackboard values = {0};
    for (int i = 0; i < row->count; i++) *WU_PUSH(&values) = row->items[i];
    *WU_PUSH(&values) = (wu_memo){wu_intern(registry, "notice"), {WU_TEXT, .text = order->text}};
    *WU_PUSH(&values) = (wu_memo){wu_intern(registry, "detail"), detail};
    *WU_PUSH(&values) = (wu_memo){amount, {WU_NUMBER, .number = sum}};
    wu_entity entity =
        wu_spawn_child_with(world, tray_of(world, order->tray->data), prefab, (wu_vec){0}, &values);
    free(values.items);
    wu_add(world, entity, &notice_component, &(notice){subject});
    wu_build(world, entity, prefab, cast);
}

static void run_notify(wu_world *world, wu_cast *cast, const void *data) {
    const order *order = data;
    if (!order->text) return;
    wu_value detail = order->detail.sort ? wu_evaluate(world, cast, &order->detail)
                                         : (wu_value){WU_TEXT, .text = cast->detail};
    if (!order->listing) show(world, cast, order, detail, &(wu_blackboard){0});
    wu_listed rows = wu_rows_from(world, order->listing, wu_game_entity(world));
    for (int i = 0; i < rows.starts.count; i++) {
        wu_blackboard row = wu_row_at(&rows, i);
        if (wu_values_are_equal(row.items[0].value, detail)) show(world, cast, order, detail, &row);
    }
    wu_listed_free(&rows);
}

// What it costs the player to have a box over the screens: a bare panel little, the focus most.
typedef struct {
    int64_t focus, contents, panels; // in pixels
} covering;

static covering covered_by(const wu_widget_tree *tree, wu_rect box) {
    covering sum = {0};
    for (int top = 0; top < tree->count; top = tree->items[top].end) {
        if (!wu_get(tree->world, tree->items[top].entity, &wu_screen_component)) continue;
        for (const wu_laid *laid = &tree->items[top]; laid < tree->items + tree->items[top].end;
             laid++) {
            wu_rect part = wu_cut_to(wu_cut_to(wu_outside(laid), laid->clip), box);
            int64_t area = (int64_t)part.width * part.height;
            if (laid->mood == WU_FOCUSED) sum.focus += area;
            if (laid->kind) sum.contents += area;
            if (laid->style.fill.given || laid->style.sheet) sum.panels += area;
        }
    }
    return sum;
}

static bool is_less(covering a, covering b) {
    return a.focus != b.focus         ? a.focus < b.focus
           : a.contents != b.contents ? a.contents < b.contents
                                      : a.panels < b.panels;
}

// It tries the other end of the screen, and then leaves out the oldest, down to the last one.
static void place_tray(wu_widget_tree *tree, int index) {
    wu_laid *all = tree->items, *tray = &all[index];
    wu_rect box = wu_outside(tray);
    int screen = wu_screen(tree->world).height, bottom = box.y + box.height;
    for (int first = index + 1;; first = all[first].end) {
        int skipped = all[first].at[1] - all[index + 1].at[1];
        wu_rect own = {box.x, box.y, box.width, box.height - skipped}, other = own;
        if (box.y > screen - bottom) own.y += skipped;
        other.y = screen - own.y - own.height;
        wu_rect best = is_less(covered_by(tree, other), covered_by(tree, own)) ? other : own;
        if (covered_by(tree, best).contents && all[first].end < tray->end) continue;
        for (int i = index; i < tray->end; i++) {
            all[i].at[1] += best.y - box.y - (i > index ? skipped : 0);
            if (i > index && i < first) all[i].opacity = 0;
        }
        tray->size[1] = best.height;
        return;
    }
}

void wu_place_notices(wu_widget_tree *tree) {
    for (int top = 0; top < tree->count; top = tree->items[top].end)
        if (tree->items[top].end > top + 1 &&
            wu_get(tree->world, tree->items[top + 1].entity, &notice_component))
            place_tray(tree, top);
}

void wu_add_notices(wu_registry *registry) {
    static const wu_action action = {
        {WU_STRUCT("notify", order, order_fields), .check = check_order,
         .help = "Shows a message for a few seconds. The newest three are kept."},
        run_notify};
    wu_add_component(registry, &notice_component);
    wu_add_action(registry, &action);
}
