/* Integers of 128 bits, which have no derivatives. C converts the operands as in the original. */
#ifndef polyad_wide_convert
__extension__ typedef __int128 polyad_int128;
__extension__ typedef unsigned __int128 polyad_uint128;
#define polyad_wide_convert(a) (a)
#define polyad_wide_add(a, b) ((a) + (b))
#define polyad_wide_subtract(a, b) ((a) - (b))
#define polyad_wide_multiply(a, b) ((a) * (b))
#define polyad_wide_divide(a, b) ((a) / (b))
#define polyad_wide_remainder(a, b) ((a) % (b))
#define polyad_wide_less(a, b) ((a) < (b))
#define polyad_wide_less_equal(a, b) ((a) <= (b))
#define polyad_wide_greater(a, b) ((a) > (b))
#define polyad_wide_greater_equal(a, b) ((a) >= (b))
#define polyad_wide_equal(a, b) ((a) == (b))
#define polyad_wide_not_equal(a, b) ((a) != (b))
#define polyad_wide_bit_and(a, b) ((a) & (b))
#define polyad_wide_bit_or(a, b) ((a) | (b))
#define polyad_wide_bit_xor(a, b) ((a) ^ (b))
#define polyad_wide_shift_left(a, b) ((a) << (b))
#define polyad_wide_shift_right(a, b) ((a) >> (b))
#endif
