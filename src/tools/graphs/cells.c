// Plain layers make a state machine a tall, thin ribbon with long ways back. So they are only the
// start: the ribbon is folded into a grid of a window's shape, and that is improved by annealing.
#include "tools/graphs/diagram.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_TRIES = 9000, MOST_WORK = 12000000, COLUMN_GAP = 180, ROW_GAP = 70, GRID = 10 };

enum { SMALL_DIAGRAM = 7 };

typedef struct {
    int from, to;
} link;

typedef struct {
    wu_berth *cells;
    int count, first, columns, rows;
    WU_ARRAY(link) links; // one for each pair that has arrows
} board;

static void find_links(board *board, const wu_diagram *diagram) {
    for (int i = 0; i < diagram->arrow_count; i++) {
        link new = {diagram->arrows[i].from, diagram->arrows[i].to};
        bool known = new.from == new.to;
        for (int j = 0; j < board->links.count && !known; j++) {
            link old = board->links.items[j];
            known = (old.from == new.from &&old.to == new.to) ||
                    (old.from == new.to &&old.to == new.from);
        }
        if (!known) *WU_PUSH(&board->links) = new;
    }
}

// Breadth first, along rows that turn at their ends.
static void fold_layers(board *board, const wu_diagram *diagram) {
    wu_arena arena = {0};
    int *order = WU_NEW(&arena, int, board->count), found = 0;
    bool *seen = WU_NEW(&arena, bool, board->count);
    for (int next = 0, root = board->first; next < board->count; next++) {
        if (next == found) {
            while (seen[root]) root = (root + 1) % board->count;
            seen[root] = true;
            order[found++] = root;
        }
        for (int i = 0; i < diagram->arrow_count; i++) {
            const wu_arrow *arrow = &diagram->arrows[i];
            if (arrow->from != order[next] || seen[arrow->to]) continue;
            seen[arrow->to] = true;
            order[found++] = arrow->to;
        }
        int row = next / board->columns, along = next % board->columns;
        board->cells[order[next]] = (wu_berth){row % 2 ? board->columns - 1 - along : along, row};
    }
    wu_arena_free(&arena);
}

static int side(wu_berth a, wu_berth b, wu_berth c) {
    return (b.column - a.column) * (c.row - a.row) - (b.row - a.row) * (c.column - a.column);
}

static bool is_in_the_way(wu_berth a, wu_berth b, wu_berth c) {
    int across = abs(b.column - a.column), down = abs(b.row - a.row);
    return (c.column - a.column) * (c.column - b.column) <= 0 &&
           (c.row - a.row) * (c.row - b.row) <= 0 &&
           abs(side(a, b, c)) * 10 < (across + down) * 3 + (down > across);
}

static float untidiness(const board *board) {
    const wu_berth *cells = board->cells;
    float sum = 1.5F * (float)cells[board->first].row + 0.8F * (float)cells[board->first].column;
    for (int i = 0; i < board->count; i++) sum += 0.08F * (float)cells[i].row;
    for (int i = 0; i < board->links.count; i++) {
        link one = board->links.items[i];
        wu_berth a = cells[one.from], b = cells[one.to];
        int across = b.column - a.column, down = b.row - a.row;
        sum +=
            0.8F * (float)(across * across) + 0.6F * (float)(down * down) + (down < 0 ? 0.3F : 0);
        for (int j = 0; j < board->count; j++)
            if (j != one.from && j != one.to && is_in_the_way(a, b, cells[j])) sum += 5;
        for (int j = 0; j < i; j++) {
            wu_berth c = cells[board->links.items[j].from], d = cells[board->links.items[j].to];
            if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) sum += 4;
        }
    }
    return sum;
}

static int roll(uint32_t *dice, int sides) {
    *dice = *dice * 1664525U + 1013904223U;
    return (int)((*dice >> 8) % (uint32_t)sides);
}

// Whatever is in that cell takes the box's.
static void move_box(board *board, int box, wu_berth to) {
    for (int i = 0; i < board->count; i++)
        if (board->cells[i].column == to.column && board->cells[i].row == to.row)
            board->cells[i] = board->cells[box];
    board->cells[box] = to;
}

static void anneal(board *board) {
    int64_t work = (int64_t)(board->links.count + 1) * (board->links.count + board->count);
    int tries = (int)wu_min(wu_min(MOST_TRIES, 700 * board->count), MOST_WORK / work);
    // With few tries for each box, heat would only undo the layers.
    float heat = tries >= 200 * board->count ? 5 : 0, now = untidiness(board);
    uint32_t dice = 1;
    for (int i = 0; i < tries; i++) {
        int box = roll(&dice, board->count), column = roll(&dice, board->columns);
        wu_berth from = board->cells[box];
        move_box(board, box, (wu_berth){column, roll(&dice, board->rows)});
        float then = untidiness(board), left = 1 - (float)i / (float)tries;
        if (then < now + heat * left * left * (float)roll(&dice, 100) / 50) now = then;
        else move_box(board, box, from);
    }
}

void wu_find_cells(const wu_diagram *diagram, int first, wu_berth *cells) {
    int count = diagram->box_count;
    if (!count) return;
    board board = {cells, count, first, (int)wu_max(3, lroundf(sqrtf((float)count * 0.9F)))};
    board.rows = count * 5 / 4 / board.columns + 1;
    find_links(&board, diagram);
    fold_layers(&board, diagram);
    anneal(&board);
    free(board.links.items);
}

// A small diagram can spare more room, where several arrows join the same two boxes.
static float extra_gap(const wu_diagram *diagram) {
    int most = 1;
    for (int i = 0; i < diagram->arrow_count && diagram->box_count <= SMALL_DIAGRAM; i++) {
        const wu_arrow *one = &diagram->arrows[i];
        int twins = 0;
        for (const wu_arrow *other = diagram->arrows; other <= one; other++)
            twins += (other->from == one->from && other->to == one->to) ||
                     (other->from == one->to && other->to == one->from);
        most = (int)wu_max(most, twins);
    }
    return (float)(wu_min(most - 1, 3) * 4 * GRID);
}

void wu_place_in_cells(wu_diagram *diagram, const wu_berth *cells) {
    float widest = 0, top = 0, extra = extra_gap(diagram);
    int last_row = 0;
    for (int i = 0; i < diagram->box_count; i++) {
        widest = fmaxf(widest, diagram->boxes[i].width);
        last_row = (int)wu_max(last_row, cells[i].row);
    }
    for (int row = 0; row <= last_row; row++) {
        float height = 0;
        for (int i = 0; i < diagram->box_count; i++)
            if (cells[i].row == row) height = fmaxf(height, diagram->boxes[i].height);
        for (int i = 0; i < diagram->box_count; i++) {
            wu_frame_box *box = &diagram->boxes[i];
            if (cells[i].row != row) continue;
            box->x =
                (float)cells[i].column * (widest + COLUMN_GAP + extra) + (widest - box->width) / 2;
            box->y = roundf((top + (height - box->height) / 2) / GRID) * GRID;
        }
        if (height > 0) top += height + ROW_GAP + extra;
    }
}
