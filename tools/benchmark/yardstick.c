/* Steps PufferLib's `target` with random actions, as its Python binding does. Prints agent steps a CPU second. */

#include <stdio.h>
#include <time.h>

typedef int Texture2D; /* these two are all that its rules take from raylib */
#define PI 3.14159265358979323846f
#include "rules.h"

enum { WORLDS = 512, AGENTS = 4, GOALS = 20, SENSES = 2 * (AGENTS + GOALS) + 4, STEPS = 500, PASSES = 8 };

static Target worlds[WORLDS];
static float observations[WORLDS][AGENTS * SENSES], rewards[WORLDS][AGENTS];
static int plan[STEPS][WORLDS][AGENTS * 2], actions[WORLDS][AGENTS * 2];

int main(void) {
    for (int w = 0; w < WORLDS; w++) {
        worlds[w] = (Target){
            .observations = observations[w], .actions = actions[w], .rewards = rewards[w],
            .width = 1080, .height = 720, .num_agents = AGENTS, .num_goals = GOALS,
        };
        init(&worlds[w]);
        c_reset(&worlds[w]);
        for (int step = 0; step < STEPS; step++)
            for (int a = 0; a < AGENTS * 2; a++) plan[step][w][a] = rand() % (a % 2 ? 5 : 9);
    }
    clock_t began = clock();
    for (int step = 0; step < PASSES * STEPS; step++) {
        memcpy(actions, plan[step % STEPS], sizeof actions);
        for (int w = 0; w < WORLDS; w++) c_step(&worlds[w]);
    }
    printf("%f\n", (double)PASSES * STEPS * WORLDS * AGENTS * CLOCKS_PER_SEC / (clock() - began));
}
