/* A word that is passed over would leave the loop unmarked.
 * refuse: line 7: has no clause
 * says: has no clause
 */
double misspelt_clause(double x)
{
#pragma polyad no_globals(g) fixpont
    while (x > 1) x /= 2;
    return x;
}
