/* Options name members, also behind a pointer to a struct and in an array of structs. The others are work arrays or data.
 * options: --wrt k->heater,k.zones[].loss --of k.error
 * expect: parallel
 */
struct heater {
    const double *power;
    double gain;
};

struct zone {
    double loss, target;
};

typedef struct {
    int count;
    const struct heater *heater;
    struct zone *zones;
    double *heat, error;
} kiln;

void chosen_members(kiln *k)
{
    for (int i = 0; i < k->count; i++)
        k->heat[i] = k->heater->gain * k->heater->power[i] * k->heater->power[i] / k->zones[i].loss;
    k->error = 0;
    for (int i = 0; i < k->count; i++) {
        double miss = k->heat[i] - k->zones[i].target * k->heat[k->count - 1 - i];
        k->error += miss * miss;
    }
}
