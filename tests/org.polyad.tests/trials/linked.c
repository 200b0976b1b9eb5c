/* Data that only a set-up can build, which is in a source of its own.
 * passes: support/linked_data.c --function chain --setup short_list => slopes: 9 elements
 * passes: support/linked_data.c --function chain --setup short_list --wrt p.weight --of return => slopes: 1 element
 * passes: support/linked_data.c --function chain --setup long_list --wrt p --of return => of 4000 elements
 * passes: support/linked_data.c --function infer --setup load --wrt net.layers,input --of return => slopes: 14 elements
 * passes: support/linked_data.c --function infer --setup load --wrt net --of net.output,return => slopes: 14 elements
 * passes: support/linked_data.c --function integrate --setup integrand => slopes: 3 elements
 * passes: support/linked_data.c --function consume --setup short_list --wrt p --of return => slopes: 8 elements
 * fails: --function chain => cannot make up p for chain, since p.next links data; write a function that builds it, and name that with --setup
 * fails: support/linked_data.c --function integrate => since f.function points to a function
 * fails: support/linked_data.c --function infer --setup short_list => takes p, which is no number and no parameter of infer
 */
#include <math.h>
#include <stdlib.h>
#include "support/linked.h"

double chain(const struct node *p, double x)
{
    double sum = 0;
    for (; p; p = p->next) sum += sin(p->weight * x) * *p->load;
    return sum;
}

double consume(struct node *p)
{
    if (!p) return 1;
    struct node own = *p;
    free(p);
    double rest = consume(own.next);
    return rest * cos(own.weight) + *own.load;
}

/* Its scratch space is allocated on first use. */
float infer(network *net, const float *input)
{
    if (!net->scratch) net->scratch = calloc(2 * net->width, sizeof(float));
    float *now = net->scratch, *next = now + net->width;
    for (int i = 0; i < net->width; i++) now[i] = input[i];
    for (int l = 0; l < net->depth; l++) {
        const layer *own = &net->layers[l];
        for (int i = 0; i < net->width; i++) {
            next[i] = own->bias[i];
            for (int j = 0; j < net->width; j++) next[i] += own->weights[i * net->width + j] * now[j];
        }
        for (int i = 0; i < net->width; i++) now[i] = tanhf(next[i]);
    }
    for (int i = 0; i < net->width; i++) net->output[i] = now[i];
    return now[0] * now[1];
}

double integrate(const callback *f, double to)
{
    double sum = 0;
    for (int k = 0; k < 8; k++) sum += f->function(to * (k + 0.5) / 8, f->data);
    return sum * to / 8;
}
