"""Calls the generated C function of the same name, which it compiles at the first call.

The C files must stay in this folder. CC names the compiler; CFLAGS and LDFLAGS add to its flags.
"""

import ctypes as _ctypes
import functools as _functools
import operator as _operator
import os as _os
import shlex as _shlex
import subprocess as _subprocess
import tempfile as _tempfile
import typing as _typing

import numpy as _np


class _Parameter(_typing.NamedTuple):
    name: str
    type: type
    shape: object = None  # from the sizes; None for a number that is passed by value
    least: object = None  # the rows that the function uses, where the shape does not tell
    written: bool = False
    output: bool = False  # its initial values do not matter
    independent: bool = False
    of: object = None  # the parameter whose derivative it is


# TABLE
_MODULE = _os.path.abspath(__file__)
_FOLDER = _os.path.dirname(_MODULE)
_IMPORTING_PROCESS = _os.getpid()
_WRAPPER = f"""
static __thread const char *polyad_failure;
#define POLYAD_FAIL(message) (polyad_failure = (message))
#include "{_NAME}.c"
{_ADAPTER}
const char *polyad_take_failure(void) {{
    const char *message = polyad_failure;
    polyad_failure = 0;
    return message;
}}
#ifdef _OPENMP
#include <omp.h>
int polyad_set_threads(int count) {{
    int previous = omp_get_max_threads();
    omp_set_num_threads(count);
    return previous;
}}
#else
int polyad_set_threads(int count) {{ return count; }}
#endif
"""


def _c_type(numpy_type):
    if numpy_type is _np.longdouble:
        return _ctypes.c_longdouble
    return _np.ctypeslib.as_ctypes_type(numpy_type)


def _may_have_inherited_openmp():
    """Whether this process is a fork, and GCC's OpenMP library is in it already."""
    try:
        _ctypes.CDLL("libgomp.so.1", _os.RTLD_NOLOAD)
        if _os.getpid() != _IMPORTING_PROCESS:
            return True
        with open("/proc/self/stat", "rb") as status:
            flags = int(status.read().rpartition(b")")[2].split()[6])
    except OSError:
        return False
    return bool(flags & 0x40)  # Linux's PF_FORKNOEXEC


def _choices(path):
    """The options in a generated file's opening comment."""
    with open(path, encoding="utf-8", errors="replace") as file:
        line = next((line for line in file if " options: " in line), "")
    return [word for word in line.split()[2:] if word != "--python"]


@_functools.lru_cache(maxsize=None)
def _library():
    header = _os.path.join(_FOLDER, _NAME + ".h")
    with open(header, encoding="utf-8") as file:
        declared = "".join(_SIGNATURE.split()) in "".join(file.read().split())
    # Other independents may give the same signature.
    if not declared or _choices(header) != _choices(_MODULE):
        raise RuntimeError(f"{_NAME}.h no longer fits this module; run polyad diff --python again")
    compiler, flags, link_flags = (
        _shlex.split(_os.environ.get(name, "")) for name in ("CC", "CFLAGS", "LDFLAGS")
    )
    with _tempfile.TemporaryDirectory(prefix="polyad-") as folder:
        source, path = _os.path.join(folder, "polyad-wrapper.c"), _os.path.join(folder, "library.so")
        with open(source, "w", encoding="utf-8") as file:
            file.write(_WRAPPER)
        for wishes in (["-march=native", "-fopenmp"], ["-fopenmp"], []):
            command = [*(compiler or ["cc"]), "-O3", "-fno-math-errno", "-shared", "-fPIC", *wishes]
            command += [*flags, "-iquote", _FOLDER, source, "-o", path, *link_flags, "-lm"]
            try:
                built = _subprocess.run(command, capture_output=True, text=True, errors="replace")
            except OSError as missing:
                raise RuntimeError(f"cannot start {command[0]}; name a C compiler in CC") from missing
            if built.returncode == 0:
                break
        else:
            raise RuntimeError(f"{_NAME}.c does not compile:\n{built.stderr}")
        threaded_process = None if _may_have_inherited_openmp() else _os.getpid()
        library = _ctypes.CDLL(path)
    library.polyad_take_failure.restype = _ctypes.c_char_p
    function = library["polyad_adapter" if _ADAPTER else _NAME]
    function.restype = _RESULT and _c_type(_RESULT)
    function.argtypes = [_ctypes.c_void_p if p.shape else _c_type(p.type) for p in _PARAMETERS]
    return library, function, threaded_process


def _is_size(parameter):
    return not parameter.shape and not issubclass(parameter.type, _np.floating)


def _members(name, value):
    """A struct is a dictionary, and its members have dotted names."""
    if not isinstance(value, dict):
        return [(name, value)]
    return [pair for key, member in value.items() for pair in _members(f"{name}.{key}", member)]


def _bind(parameters, arguments, named):
    names = [p.name for p in parameters]
    roots = list(dict.fromkeys(name.partition(".")[0] for name in names))
    given = dict(zip(roots, arguments))
    fits = len(arguments) <= len(roots) and not given.keys() & named.keys()
    pairs = [pair for item in {**given, **named}.items() for pair in _members(*item)]
    values = {name: value for name, value in pairs if name in names or "." not in name}
    if not fits or values.keys() != set(names):
        raise TypeError(f"expected the arguments ({', '.join(names)})")
    return values


def _number(parameter, value):
    if not _is_size(parameter):
        return float(value)
    try:
        whole = _operator.index(bool(value) if isinstance(value, _np.bool_) else value)
    except TypeError:
        raise TypeError(f"{parameter.name} must be an integer, not {value!r}") from None
    if _c_type(parameter.type)(whole).value != whole:
        raise ValueError(f"{parameter.name} = {whole} does not fit {_np.dtype(parameter.type)}")
    return whole


def _address(parameter, array, size):
    name, shape = parameter.name, parameter.shape(size) or [1]
    if not isinstance(array, _np.ndarray) or array.dtype != parameter.type:
        found = getattr(array, "dtype", type(array).__name__)
        raise TypeError(f"{name} must be a NumPy array of {_np.dtype(parameter.type)}, not {found}")
    if not (array.flags.c_contiguous and array.flags.aligned):
        raise ValueError(f"{name} must be contiguous in C order; see numpy.ascontiguousarray")
    if parameter.written and not array.flags.writeable:
        raise ValueError(f"{name} must be writable")
    # C often folds several subscripts into one, so an array of rank 1 may have any shape.
    found = (array.size,) if len(shape) == 1 else array.shape
    if len(found) != len(shape) or any(n is not None and max(n, 0) != m for n, m in zip(shape, found)):
        raise ValueError(f"{name} must have the shape {tuple(shape)}, not {array.shape}")
    if parameter.least and found[0] < parameter.least(size):
        raise ValueError(f"{name} must have a length of at least {parameter.least(size)}, not {found[0]}")
    return array.ctypes.data


def call(*arguments, **named):
    """Takes the arguments of the C function, and gives its result. Arrays change in place."""
    values = _bind(_PARAMETERS, arguments, named)
    numbers = {p.name: _number(p, values[p.name]) for p in _PARAMETERS if not p.shape}
    words = [_address(p, values[p.name], numbers) if p.shape else numbers[p.name] for p in _PARAMETERS]
    library, function, threaded_process = _library()
    if _os.getpid() == threaded_process:
        result = function(*words)
    else:
        # A fork copies no threads, and OpenMP would wait for them for ever.
        threads = library.polyad_set_threads(1)
        try:
            result = function(*words)
        finally:
            library.polyad_set_threads(threads)
    failure = library.polyad_take_failure()
    if failure:
        raise RuntimeError(failure.decode(errors="replace"))
    return result


# OBJECTIVE
_ORIGINALS = [p for p in _PARAMETERS if p.of is None and not p.output]
_UNKNOWNS = [p for p in _ORIGINALS if p.independent]
_ARGUMENTS = [p for p in _ORIGINALS if not p.independent and p.name not in _SIZES]


def _integers(parameter, value):
    """The value as an array, each element of which fits the parameter's type."""
    array = _np.asarray(value)
    if array.dtype.kind in "biu":
        numbers = [array.min(), array.max()] if array.size else []
    else:
        # NumPy turns a list of very large integers into floats.
        array = _np.asarray(value, dtype=object)
        numbers = array.flat
    for number in numbers:
        _number(parameter._replace(name="an element of " + parameter.name, shape=None), number)
    return array


def _copy(parameter, value):
    if issubclass(parameter.type, _np.floating):
        array = _np.asarray(value)
        if not _np.can_cast(array.dtype, parameter.type, "same_kind"):
            raise TypeError(f"{parameter.name} must hold {_np.dtype(parameter.type)}, not {array.dtype}")
    else:
        array = _integers(parameter, value)
    convert = _np.array if parameter.written else _np.asarray
    return convert(array, dtype=parameter.type, order="C")


def _split(x, values):
    """Hands the elements of x to the independents, in order."""
    start = 0
    for p in _UNKNOWNS:
        shape = p.shape(values) if p.shape else []
        if None in shape and len(_UNKNOWNS) > 1:
            raise ValueError(f"the length of {p.name} is unknown; generate this module with --extent")
        count = x.size if None in shape else int(_np.prod(shape))
        if start + count <= x.size:
            part = x[start : start + count].reshape([-1 if n is None else n for n in shape])
            values[p.name] = _copy(p, part) if p.shape else float(part)
        start += count
    if start != x.size:
        names = ", ".join(p.name for p in _UNKNOWNS)
        raise ValueError(f"x must have {start} elements, for {names}, not {x.size}")


def value_and_grad(x, /, *arguments, **named):
    """Gives the objective and its gradient, as scipy.optimize.minimize(..., jac=True) wants them.

    x holds the elements of all independents, in order. The other parameters follow, apart from
    outputs and from sizes that the shape of an array tells. No argument changes.
    """
    x = _np.asarray(x)
    values = _bind(_ARGUMENTS, arguments, named)
    for p in _ARGUMENTS:
        values[p.name] = _copy(p, values[p.name]) if p.shape else _number(p, values[p.name])
    for size, (name, axis, excess) in _SIZES.items():
        array = values.get(name, x)
        if axis is not None and axis >= array.ndim:
            raise ValueError(f"{name} has too few dimensions")
        values[size] = (array.size if axis is None else array.shape[axis]) - excess
    _split(x.reshape(-1), values)
    for p in _PARAMETERS:
        if p.of == "return":
            values[p.name] = 1.0
        elif p.of is not None:
            values[p.name] = _np.full(_np.shape(values[p.of]), p.of == _OBJECTIVE, p.type)
        elif p.output:
            values[p.name] = _np.zeros(p.shape(values), p.type)
    if _OBJECTIVE != "return" and values[_OBJECTIVE].size != 1:
        raise ValueError(f"{_OBJECTIVE} must have one element")
    result = call(**values)
    slopes = {p.of: values[p.name] for p in _PARAMETERS}
    gradient = _np.concatenate([slopes[p.name].reshape(-1) for p in _UNKNOWNS], dtype=_np.float64)
    return float(result if _OBJECTIVE == "return" else values[_OBJECTIVE].item()), gradient.reshape(x.shape)
