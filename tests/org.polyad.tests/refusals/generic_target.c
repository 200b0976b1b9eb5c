/* A selection that is assigned.
 * refuse: line 8: only as a value
 * says: only as a value
 */
double generic_target(double x)
{
    double y = 1;
    _Generic(x, default: y) = x;
    return y;
}
