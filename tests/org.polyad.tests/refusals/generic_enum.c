/* Whether an enum is an int or unsigned is the compiler's choice.
 * refuse: line 8: cannot tell which
 * says: cannot tell which
 */
enum side { LEFT, RIGHT };
double generic_enum(double x, enum side s)
{
    return x * _Generic(s, int: 2, default: 3);
}
