/* Recursion is no obstacle, and must not hide the one on its line.
 * refuse: line 8: longjmp
 * says: longjmp
 */
#include <setjmp.h>
extern jmp_buf back;
double beside_recursion(double x) {
    return x < 1 ? x : x < 9 ? beside_recursion(x / 2) : (longjmp(back, 1), 0);
}
