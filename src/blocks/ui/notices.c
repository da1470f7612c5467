// A notice is a short message that comes and goes by itself, in a tray that outlasts scenes.
#include "blocks/effects/parent.h"
#include "blocks/stock.h"
#include "blocks/ui/list.h"
#include "blocks/ui/theme.h"
#include "logic/source.h"
#include "logic/texts.h"

#include <stdlib.h>

static const char stock_tray[] = "stock/widgets/notices.prefab.json",
                  stock_notice[] = "stock/widgets/notice.prefab.json";

enum { MOST_NOTICES = 3 };

typedef struct {
    wu_name subject;
} notice;

static const wu_field notice_fields[] = {
    WU_FIELD(notice, subject, .state = true, .help = "A newer one with the same takes its place."),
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
    char scratch[32], about[200];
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

void wu_add_notices(wu_registry *registry) {
    static const wu_action action = {
        {WU_STRUCT("notify", order, order_fields), .check = check_order,
         .help = "Shows a message for a few seconds. The newest three are kept."},
        run_notify};
    wu_add_component(registry, &notice_component);
    wu_add_action(registry, &action);
}
