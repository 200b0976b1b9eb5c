package org.polyad.lang.c.preprocess;

/** A way in which a compiler or its flags give C another meaning than Polyad does. */
public enum Quirk {
  UNSIGNED_CHAR("char is unsigned", "write signed char or unsigned char, or use int"),
  NARROW_LONG("long has fewer than 64 bits", "use int or long long"),
  NARROW_INT("int has fewer than 32 bits", "build for a target whose int has 32 bits"),
  OTHER_LONG_DOUBLE("long double is not that of x86-64", "write the number out"),
  EXCESS_PRECISION("reals are computed as long double", "name the type that you mean"),
  SHORT_ENUMS("an enum may be smaller than an int", "use int for variables"),
  SHORT_WCHAR("wchar_t has 16 bits", "use unsigned short"),
  PACKED_STRUCTS("structs are packed", "write the size out"),
  OTHER_CHARACTERS("characters are not ASCII", "write the number out"),
  FLOAT_CONSTANTS(
      "every real constant is a float, also in the derivative",
      "build without -fsingle-precision-constant, and write 0.5f"),
  WRAPPING(
      "signed integers wrap around",
      "compute this in an unsigned type; or, if nothing overflows, add --cflags=-fno-wrapv"),
  CPLUSPLUS("the file is compiled as C++", "compile it as C");

  private final String effect;
  private final String remedy;

  Quirk(String effect, String remedy) {
    this.effect = effect;
    this.remedy = remedy;
  }

  public String effect() {
    return effect;
  }

  public String remedy() {
    return remedy;
  }
}
