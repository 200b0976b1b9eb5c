/* Members two steps inside a struct get names of their own. Two of them end alike, and one struct
 * is reached only if there is work.
 * expect: parallel
 */
#include <math.h>

struct layer {
    double *weights;
    double *output;
};

struct limits {
    double floor;
};

struct model {
    struct {
        int width;
        double gain;
    } config;
    struct layer first, second;
    const struct limits *limits;
};

void nested_members(struct model *m, const double *x)
{
    for (int i = 0; i < m->config.width; i++)
        m->first.output[i] = m->config.gain * sin(m->first.weights[i] * x[i]) * m->limits->floor;
    for (int i = 0; i < m->config.width; i++)
        m->second.output[i] = m->config.gain * m->first.output[i] * m->second.weights[i] * m->limits->floor;
}
