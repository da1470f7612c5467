// Picks a piece, moves it and undoes that, again and again, and makes a frame's draw list after
// each. Prints, in milliseconds of processor time: the median of each, the worst of any, a frame
// with the whole scene in view, and opening the scene. Last comes a count of what went as it
// should.
#include "base/hash.h"
#include "tools/diorama/arranging.h"

#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 101 };

static double processor_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare(const void *one, const void *other) {
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

static const wu_cutaway cutaway = {.ceilings = true};
static const wu_point slant = {{0, -0.6428f, -0.766f}}; // 40 degrees down, as the editor starts

// The editor's lens.
static wu_eye eye_on(wu_vec target, float distance) {
    wu_eye eye = {.nearest = distance / 100, .farthest = fmaxf(150, distance * 4)};
    wu_aim_eye(&eye, wu_vec_subtract(target, wu_from_point(wu_point_times(slant, distance))), slant,
               50);
    return eye;
}

// Returns the time since `start`.
static double finish_frame(wu_diorama *diorama, wu_eye eye, wu_draw_list *list, double start) {
    wu_outlook outlook = wu_plain_outlook();
    outlook.eye = eye;
    outlook.air.shadow_distance = 0;
    wu_diorama_follow(diorama);
    wu_draw_begin(list, 1280, 720, WU_WHITE);
    wu_begin_space(&list->space, &outlook, 16.f / 9, 0);
    wu_draw_diorama(diorama, &cutaway, &(wu_frame){list, WU_ONE});
    wu_draw_finish(list);
    return processor_milliseconds() - start;
}

static int edit_once(wu_diorama *diorama, wu_eye eye, wu_draw_list *list, double times[3]) {
    wu_problems problems = {0};
    double start = processor_milliseconds();
    wu_exhibit_number picked =
        wu_pick_in_diorama(diorama, &cutaway, &(wu_line_of_sight){eye.position, slant}).exhibit;
    times[0] = finish_frame(diorama, eye, list, start);
    if (picked.index < 0) return 0;
    wu_fixed x = wu_numbered_exhibit(diorama, picked)->at.x;

    start = processor_milliseconds();
    wu_move_exhibits(diorama, &(wu_exhibit_numbers){&picked, 1}, wu_vec_of(2 * WU_ONE, 0, 0));
    wu_end_step(diorama->workspace, "Move");
    times[1] = finish_frame(diorama, eye, list, start);
    bool moved = wu_numbered_exhibit(diorama, picked)->at.x == x + 2 * WU_ONE;

    start = processor_milliseconds();
    wu_undo(diorama->workspace, &problems);
    times[2] = finish_frame(diorama, eye, list, start);
    wu_problems_free(&problems);
    return moved && wu_numbered_exhibit(diorama, picked)->at.x == x;
}

static void measure(wu_diorama *diorama, double opening) {
    static double times[3][ROUNDS];
    wu_draw_list list = {0};
    wu_box whole = wu_diorama_bounds(diorama);
    wu_random random = {1};
    int well = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double three[3] = {0};
        wu_vec target = {.x = (wu_fixed)wu_random_below(&random, whole.max.x)};
        target.z = (wu_fixed)wu_random_below(&random, whole.max.z - 4 * WU_ONE);
        well += edit_once(diorama, eye_on(target, 30), &list, three);
        for (int i = 0; i < 3; i++) times[i][round] = three[i];
    }
    double worst = 0, all_in_view = INFINITY;
    for (int i = 0; i < 3; i++) {
        qsort(times[i], ROUNDS, sizeof(double), compare);
        printf("%.2f ", times[i][ROUNDS / 2]);
        worst = fmax(worst, times[i][ROUNDS - 1]);
    }
    wu_eye far = eye_on(wu_vec_of(whole.max.x / 2, 0, whole.max.z / 2),
                        (float)wu_to_double(whole.max.x) * 1.6f);
    for (int i = 0; i < 3; i++) // the first has the list to grow
        all_in_view =
            fmin(all_in_view, finish_frame(diorama, far, &list, processor_milliseconds()));
    printf("%.2f %.2f %.0f %d\n", worst, all_in_view, opening, well);
    wu_draw_list_free(&list);
}

int main(int count, char **words) {
    if (count != 3) return 2;
    wu_problems problems = {0};
    wu_project project;
    wu_workspace *workspace = wu_workspace_open(words[1]);
    bool well = wu_project_open(&project, words[1], NULL, &problems) &&
                wu_project_load_settings(&project, &problems);
    double start = processor_milliseconds();
    wu_diorama *diorama =
        wu_diorama_open(workspace, wu_draft_of(workspace, words[2]), WU_OF_SCENE, NULL);
    if (well) wu_diorama_use(diorama, &project, (wu_paths){0});
    if (well) measure(diorama, processor_milliseconds() - start);
    wu_problems_print(&problems, stderr);
    wu_problems_free(&problems);
    wu_diorama_close(diorama);
    wu_project_close(&project);
    wu_workspace_close(workspace);
    return !well;
}
