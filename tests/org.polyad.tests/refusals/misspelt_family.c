/* A compiler passes over this pragma, and so would Polyad.
 * refuse: line 7: write #pragma polyad
 * says: write #pragma polyad
 */
double misspelt_family(double x)
{
#pragma ployad fixpoint
    while (x > 1) x /= 2;
    return x;
}
