/* The bytes of two reals are read as one wide integer.
 * refuse: line 8: another type
 * says: another type
 */
double wide_pun(double x)
{
    double pair[2] = {x, x};
    *(unsigned __int128 *)pair <<= 1;
    return pair[0];
}
