/* Where the nodes are coloured, each iteration writes its own element of u and reads some that others read too.
 * Where they are not, the loop runs in order.
 * sizes: n=23 coloured=1 | n=9 coloured=0 | n=1 coloured=1
 * fill: own=coloured?2*(n-1-k):k/2 near=coloured?2*(k%3%n)+1:(k*k)%n
 * expect: parallel
 * check: --fill own=2*k --fill near=2*(k%3)+1
 * modes: bv h
 */
void coloured_smoother(int n, int coloured, const int own[n], const int near[n][2], double u[2 * n])
{
#pragma omp parallel if (coloured)
#pragma omp for
    for (int i = 0; i < n; i++)
        u[own[i]] = 0.5 * u[own[i]] + 0.25 * u[near[i][0]] * u[near[i][1]];
}
