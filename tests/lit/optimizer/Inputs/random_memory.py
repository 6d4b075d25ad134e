"""Prints a random compute shader for the optimiser to get wrong: random_memory.py SEED

It mixes swizzles, short counted loops, early exits, copies of arrays, and accesses to every kind of
memory that may or may not overlap. One invocation runs it, on 32 words at binding 0.
"""
import random
import sys

PRELUDE = """#version 450
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Data { uint data[32]; };
layout(binding = 0) buffer Quads { uvec4 quads[8]; };
struct Row { uint key; uint cells[4]; uint far[300]; };
shared uint tile[4];
uint kept[4];
"""
rng = random.Random(int(sys.argv[1]))


def index(counters: list[str]) -> str:
    return rng.choice(("0", "1", "3", "x & 3u", "v.y & 3u", *(f"{each} & 3u" for each in counters * 2)))


def place(counters: list[str]) -> str:
    array = rng.choice(("data", "tile", "kept", "a", "b", "r.cells", "s.cells", "r.far", "s.far", "v", "quads[0]"))
    return rng.choice(("x", "y", "v.x", "w.z", "r.key", f"{array}[{index(counters)}]", f"{array}[{index(counters)}]"))


def scalar(counters: list[str], depth: int = 2) -> str:
    if depth and rng.random() < 0.5:
        return f"({scalar(counters, depth - 1)} {rng.choice('+-*^|')} {scalar(counters, depth - 1)})"
    return rng.choice((place(counters), place(counters), f"{rng.randrange(4)}u", *counters))


def vector(size: int, counters: list[str]) -> str:
    kind = rng.randrange(5)
    if kind < 2:
        return f"{rng.choice(('v', 'w', 'quads[1]'))}.{''.join(rng.choices('xyzw', k=size))}"
    if kind == 2:
        return f"({vector(size, counters)} + {vector(size, counters)})"
    if kind == 3 and size > 2:
        return f"uvec{size}({vector(size - 1, counters)}, {scalar(counters, 0)})"
    return f"uvec{size}({', '.join(scalar(counters, 0) for _ in range(size))})"


def statement(function: int, depth: int, counters: list[str]) -> str:
    kind = rng.randrange(12 if depth else 7)
    condition = rng.choice((f"({scalar(counters)} & 2u) == 0u",) * 4 + ("true", "x != x"))
    if kind < 3:
        return f"{{ uint n = {scalar(counters)}; {place(counters)} {rng.choice(('=', '+='))} n; }}"
    if kind < 5:
        size = rng.randint(2, 4)
        return f"{rng.choice('vw')}.{''.join(rng.sample('xyzw', size))} = {vector(size, counters)};"
    if kind == 5:
        return rng.choice(("a = b;", "b = r.cells;", "s = r;", "r = s;", "s.cells = a;", "kept = b;", "barrier();"))
    if kind == 6:
        callee = f"f{rng.randrange(function)}" if function else None
        return f"{rng.choice('rs')} = {callee}(x, {rng.choice('rs')}, {rng.choice('ab')});" if callee else "y++;"
    if kind < 10:
        otherwise = f" else {block(function, depth - 1, counters)}" if kind == 7 else ""
        return f"if ({condition}) {block(function, depth - 1, counters)}{otherwise}"
    counter, trips = f"i{depth}", rng.choice(("0u", "1u", "2u", "3u", "(y & 1u)", *counters))
    body, hint = block(function, depth - 1, [*counters, counter]), rng.choice(("", "[[unroll]]"))
    if kind == 10:
        return f"{hint} for (uint {counter} = 0u; {counter} < {trips}; {counter}++) {body}"
    return f"{{ uint {counter} = 0u; {hint} do {body} while (++{counter} < {trips}); }}"


def block(function: int, depth: int, counters: list[str]) -> str:
    lines = [statement(function, depth, counters) for _ in range(rng.randint(1, 3))]
    if rng.random() < 0.15:
        lines.append(rng.choice(("return r;", "return s;", *(("break;", "continue;") if counters else ()))))
    return "{\n" + "\n".join(lines) + "\n}"


print(PRELUDE)
for number in range(3):
    print(f"Row f{number}(uint x, Row r, inout uint a[4]) {{ Row s = r; uint y = x + 1u, b[4] = a;",
          "uvec4 v = uvec4(x, 1u, y, 7u), w = quads[2];",
          *(statement(number, 3, []) for _ in range(rng.randint(2, 5))),
          f"r.key += y + v.{rng.choice('xyzw')} + w.{rng.choice('xyzw')} + s.far[x & 3u] + b[y & 3u]; return r; }}",
          sep="\n")
print("""void main() { Row r; uint a[4]; r.key = data[4];
for (uint i = 0u; i < 4u; i++) r.cells[i] = r.far[i] = a[i] = tile[i] = kept[i] = data[8u + i] * 3u;
r = f2(data[5], r, a); data[12] = r.key;
for (uint i = 0u; i < 4u; i++)
  data[16u + i] = r.cells[i] + 3u * r.far[i] + 5u * a[i] + 7u * tile[i] + 9u * kept[i]; }""")
