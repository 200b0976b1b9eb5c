#include <math.h>
#include <stdlib.h>
#include "linked.h"

static struct node *list(int length)
{
    struct node *head = NULL;
    for (int k = 0; k < length; k++) {
        struct node *fresh = malloc(sizeof *fresh);
        *fresh = (struct node){0.3 + 0.1 * (k % 7), malloc(sizeof(double)), head};
        *fresh->load = 1 + k % 3, head = fresh;
    }
    return head;
}

void short_list(struct node **p) { free(malloc(64)), *p = list(4); }
struct node *long_list(void) { return list(2000); }

/* All weights lie in one block. */
void load(network *net, float **input)
{
    float *all = malloc(12 * sizeof *all);
    for (int k = 0; k < 12; k++) all[k] = 0.7f * sinf(k + 1);
    *net = (network){2, 2, malloc(2 * sizeof(layer)), NULL, calloc(2, sizeof(float))};
    for (int l = 0; l < 2; l++) net->layers[l] = (layer){all + 6 * l, all + 6 * l + 4};
    *input = malloc(2 * sizeof **input), (*input)[0] = 0.4f, (*input)[1] = -0.9f;
}

struct wave { double height, rate; };
static double ripple(double x, void *data) { const struct wave *w = data; return w->height * sin(w->rate * x); }

void integrand(callback *f)
{
    static struct wave w = {2, 0.7};
    *f = (callback){ripple, &w};
}

int main(void) { return 0; }
