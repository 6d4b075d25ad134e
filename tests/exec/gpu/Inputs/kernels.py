"""Runs kernels in MLIR's dialects, and compares their results with those that Python computes.

usage: kernels.py integers|floats|branches FOLDER
"""
import math
import operator
import pathlib
import random
import struct
import subprocess
import sys

FOLDER = pathlib.Path(sys.argv[2])
RICH = "Shader, Int8, Int16, Int64, Float16, StorageBuffer8BitAccess, StorageBuffer16BitAccess"


def run(capabilities, element, code, inputs, body, rows):
    """`body` makes %r0, %r1 and so on of %a and %b. Returns each one's values, after validating."""
    count, size = len(inputs[0]), struct.calcsize(code)
    row, table = f"memref<{count}x{element}>", f"memref<{rows}x{count}x{element}>"
    stores = "".join(f"%k{r} = arith.constant {r} : index\nmemref.store %r{r}, %out[%k{r}, %i] : {table}\n"
                     for r in range(rows))
    (FOLDER / "k.mlir").write_text(f"""
gpu.module @m [#spirv.target_env<#spirv.vce<v1.5, [{capabilities}], []>, #spirv.resource_limits<>>] {{
gpu.func @k(%as: {row}, %bs: {row}, %out: {table}) kernel attributes {{known_block_size = array<i32: 4, 1, 1>}} {{
%i = gpu.global_id x
%a = memref.load %as[%i] : {row}
%b = memref.load %bs[%i] : {row}
{body}
{stores}gpu.return }} }}""")
    for name, values in zip("ab", inputs):
        (FOLDER / name).write_bytes(struct.pack(f"<{count}{code}", *values))
    (FOLDER / "out").write_bytes(bytes(rows * count * size))
    for command in ("spv-opt k.mlir --gpu-lower-to-spirv -o k.spv", "spirv-val --target-env vulkan1.2 k.spv",
                    f"spv-run k.spv --groups {count // 4} --steps 1000 --buffer 0:0=a --buffer 0:1=b --buffer 0:2=out "
                    "--output 0:2=results"):
        subprocess.run(command.split(), cwd=FOLDER, check=True)
    results = struct.unpack(f"<{rows * count}{code}", (FOLDER / "results").read_bytes())
    return [results[r * count:(r + 1) * count] for r in range(rows)]


def compare(name, inputs, results, function, agree=operator.eq):
    """`function` gives None where the result is undefined."""
    for a, b, result in zip(*inputs, results):
        expected = function(a, b)
        assert expected is None or agree(result, expected), f"{name} of {a} and {b} is {expected}, not {result}"


def check_integers(capabilities, width, code):
    stored, t = 8 * struct.calcsize(code), f"i{width}"
    least = -2 ** (width - 1)

    def unsigned(x):
        return x % 2 ** width

    def signed(x):
        return unsigned(int(x) - least) + least

    def dividing(function):
        return lambda a, b: function(a, b) if b and (a, b) != (least, -1) else None

    def shifting(function):
        return lambda a, b: function(a, b) if 0 <= b < width else None

    def truncated(a, b):
        return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)

    binary = dict(
        addi=operator.add, subi=operator.sub, muli=operator.mul, andi=operator.and_, ori=operator.or_,
        xori=operator.xor, minsi=min, maxui=lambda a, b: max(a, b, key=unsigned),
        divsi=dividing(truncated), remsi=dividing(lambda a, b: a - b * truncated(a, b)),
        floordivsi=dividing(operator.floordiv), ceildivsi=dividing(lambda a, b: -(-a // b)),
        divui=dividing(lambda a, b: unsigned(a) // unsigned(b)), remui=dividing(lambda a, b: unsigned(a) % unsigned(b)),
        ceildivui=dividing(lambda a, b: -(-unsigned(a) // unsigned(b))), shli=shifting(operator.lshift),
        shrsi=shifting(operator.rshift), shrui=shifting(lambda a, b: unsigned(a) >> b))
    rows = {f"%v@ = arith.{name} %x, %y : {t}": function for name, function in binary.items()}
    for predicate, function in dict(slt=operator.lt, uge=lambda a, b: unsigned(a) >= unsigned(b)).items():
        rows[f"%c@ = arith.cmpi {predicate}, %x, %y : {t}\n%v@ = arith.select %c@, %x, %y : {t}"] = (
            lambda a, b, holds=function: a if holds(a, b) else b)
    rows[f"%f@ = arith.sitofp %x : {t} to f32\n%v@ = arith.fptosi %f@ : f32 to {t}"] = (
        lambda a, b: struct.unpack("f", struct.pack("f", a))[0] if abs(a) < -least * 0.99 else None)
    if width < 64 or "Int64" in capabilities:
        rows[f"%v@ = math.ctlz %x : {t}"] = lambda a, b: width - unsigned(a).bit_length()
        rows[f"%v@ = math.cttz %x : {t}"] = lambda a, b: unsigned(~a & (a - 1)).bit_length()
        rows[f"%v@ = math.ctpop %x : {t}"] = lambda a, b: bin(unsigned(a)).count("1")
        rows[f"%v@ = math.ipowi %x, %y : {t}"] = lambda a, b: pow(a, b, 2 ** width) if b >= 0 else None
        rows[f"%l@, %v@ = arith.mulsi_extended %x, %y : {t}"] = lambda a, b: a * b >> width

    def cast(op, to, value, types):
        if width < stored:
            return f"%{to} = arith.{op} %{value} : {types}\n"
        return f"%{to} = arith.ori %{value}, %{value} : {t}\n"

    body = cast("trunci", "x", "a", f"i{stored} to {t}") + cast("trunci", "y", "b", f"i{stored} to {t}")
    for r, text in enumerate(rows):
        body += text.replace("@", str(r)) + "\n" + cast("extsi", f"r{r}", f"v{r}", f"{t} to i{stored}")
    values = [signed(x) for x in (0, 1, -1, 7, -7, width - 1, width // 2, least, ~least, least + 1,
                                  0x123456789ABCDEF, -0x7654321FEDCBA)]
    inputs = list(zip(*((a, b) for a in values for b in values)))
    for (text, function), results in zip(rows.items(), run(capabilities, f"i{stored}", code, inputs, body, len(rows))):
        compare(text, inputs, results, function, lambda result, expected: result == signed(expected))


def integers():
    for width, code in ((1, "b"), (8, "b"), (16, "h"), (24, "i"), (32, "i"), (64, "q")):
        check_integers(RICH, width, code)
        if width in (8, 16, 64):
            check_integers("Shader", width, code)


def defined(function):
    def result(a, b):
        try:
            return function(a, b)
        except (ValueError, OverflowError, ZeroDivisionError):
            return None
    return result


def floats():
    unary = {name: getattr(math, name) for name in
             "exp expm1 log log2 log10 log1p erf erfc tanh sinh cosh asinh acosh atan sqrt floor ceil trunc".split()}
    unary |= dict(cbrt=lambda a: math.copysign(abs(a) ** (1 / 3), a), roundeven=round,
                  round=lambda a: math.copysign(math.floor(abs(a) + 0.5), a))
    rows = {f"math.{name} %a": defined(lambda a, b, f=function: f(a)) for name, function in unary.items()}
    rows |= {"math.powf %a, %b": defined(math.pow), "math.atan2 %a, %b": math.atan2,
             "math.copysign %a, %b": math.copysign}
    values = [0.0, -0.0, 2 ** -20, -2 ** -9, 0.25, -0.4375, 0.5, 0.75, 1, -1, 1.5, -2.5, 3, -3, 4, 6.5]
    inputs = list(zip(*((a, b) for a in values for b in values)))
    body = "".join(f"%r{r} = {text} : f32\n" for r, text in enumerate(rows))
    for (text, function), results in zip(rows.items(), run("Shader", "f32", "f", inputs, body, len(rows))):
        compare(text, inputs, results, function,
                lambda result, expected: abs(expected) > 1e38
                or math.isclose(result, expected, rel_tol=2e-5, abs_tol=1e-37))

    def half(x):
        return struct.unpack("e", struct.pack("e", x))[0]

    for capabilities in RICH, "Shader":
        body = "%p = arith.divf %a, %b : f16\n%r0 = arith.subf %p, %a : f16"
        compare("f16", inputs, run(capabilities, "f16", "e", inputs, body, 1)[0],
                defined(lambda a, b: half(half(a / b) - a)))


def branches():
    """Each block hashes a value and branches on it, to any other, until its fuel is spent."""
    generator = random.Random(1)
    inputs = [list(range(32)), [generator.randrange(12) for _ in range(32)]]
    for _ in range(12):
        count = generator.randrange(2, 8)
        targets = [[generator.randrange(count + 1) for _ in range(3)] for _ in range(count)]
        body = "%one = arith.constant 1 : i32\n%three = arith.constant 3 : i32\n"
        body += "%r0 = scf.execute_region -> i32 {\ncf.br ^b0(%a, %b : i32, i32)\n"
        for n, (first, second, third) in enumerate(targets):
            passed = f"(%y{n}, %left{n} : i32, i32)"
            body += f"""^b{n}(%x{n}: i32, %fuel{n}: i32):
                %c{n} = arith.constant {2 * n + 5} : i32
                %m{n} = arith.muli %x{n}, %c{n} : i32
                %y{n} = arith.addi %m{n}, %fuel{n} : i32
                %left{n} = arith.subi %fuel{n}, %one : i32
                %spent{n} = arith.cmpi slt, %fuel{n}, %one : i32
                cf.cond_br %spent{n}, ^stop{n}, ^go{n}
                ^stop{n}: scf.yield %m{n} : i32
                ^go{n}: %way{n} = arith.remui %y{n}, %three : i32
                cf.switch %way{n} : i32, [default: ^b{third}{passed}, 0: ^b{first}{passed}, 1: ^b{second}{passed}]\n"""
        body += f"^b{count}(%last: i32, %unused: i32): scf.yield %last : i32 }}"

        def follow(x, fuel, n=0):
            if n == count:
                return x
            product = x * (2 * n + 5) % 2 ** 32
            x = (product + fuel) % 2 ** 32
            return follow(x, fuel - 1, targets[n][x % 3]) if fuel > 0 else product

        compare(targets, inputs, run("Shader", "i32", "I", inputs, body, 1)[0], follow)


FOLDER.mkdir(parents=True, exist_ok=True)
dict(integers=integers, floats=floats, branches=branches)[sys.argv[1]]()
