/* Calls the CUDA of swapped_in_time in grids.c, and makes each of CUDA's calls fail in turn. */
#include "swapped_in_time_b_cuda.h"
#include <assert.h>
#include <cuda_runtime_api.h>
#include <string.h>

const char *complaint;

static void call(long failing)
{
    double x[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, xb[12] = {0};
    memset(&emulated, 0, sizeof emulated);
    emulated.failing_call = failing;
    complaint = NULL;
    swapped_in_time_b(x, xb, 1);
    assert(!complaint == !failing);
    assert(emulated.allocations == 0);
}

int main(void)
{
    call(0);
    /* Each of five steps has a nest in either sweep, on several blocks of four threads. */
    assert(emulated.launches >= 10 && emulated.largest_grid > 4);
    for (long failing = emulated.calls; failing > 0; failing--) call(failing);
    return 0;
}
