"""Prints a random compute shader that is hard to inline and to promote: random_shader.py SEED

It has returns at every depth of loops and switches, calls in loop conditions and increments, known
conditions, and aggregates. It always ends, and its results are defined. It updates 16 words at
binding 0.
"""
import random
import sys

PRELUDE = """#version 450
layout(local_size_x = 16) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(constant_id = 0) const uint K = 3u;
const uint L = K * 5u + 1u;
struct S { uint a; uvec3 v; uint r[3]; };
uint g = 7u;
"""
LOCALS = ("uint y = x ^ 5u; uvec3 v = uvec3(x, 1u, y); uint r[3] = uint[](1u, 2u, 3u);"
          " S s = S(y, v, r); S t = s;")
COPIES = ("s = t;", "t = s;", "s.r = r;", "v = s.v.zxy;", "s.v.xz = v.yx;")
PLACES = ("x", "y", "v.x", "v.z", "s.a", "s.v.y", "s.r[1]", "t.a", "t.r[2]", "r[0]", "g")


class Function:
    def __init__(self, rng: random.Random, index: int) -> None:
        self.rng = rng
        self.index = index
        self.counters = 0
        self.calls_left = 3

    def place(self) -> str:
        if self.rng.random() < 0.1:
            return self.rng.choice(("v[x % 3u]", "r[y % 3u]", "s.v[y % 3u]"))
        return self.rng.choice(PLACES)

    def value(self, depth: int = 2) -> str:
        kind = self.rng.randrange(8) if depth else self.rng.randrange(3)
        if kind == 0:
            return self.rng.choice(("0u", "1u", "2u", "9u", "4294967295u", "K", "L"))
        if kind < 4:
            return self.place()
        left, right = self.value(depth - 1), self.value(depth - 1)
        if kind == 4:
            return f"({left} {self.rng.choice(('/', '%', '>>', '<<'))} ({right} % 7u + 1u))"
        return f"({left} {self.rng.choice('+-*^&|')} {right})"

    def call(self) -> str:
        if not self.index or not self.calls_left or self.rng.random() < 0.3:
            return self.value()
        self.calls_left -= 1
        return f"f{self.rng.randrange(self.index)}({self.value(1)}, t)"

    def condition(self) -> str:
        kind = self.rng.randrange(8)
        if kind == 0:
            return self.rng.choice(("true", "false", "K > 2u", "y == y", "x < 0u"))
        test = f"({self.call()} & 3u) {self.rng.choice(('==', '!=', '<'))} 1u"
        return f"{test} {self.rng.choice(('&&', '||'))} {self.condition()}" if kind == 1 else test

    def loop(self, depth: int) -> str:
        self.counters += 1
        i, body = f"i{self.counters}", self.block(depth, ("break", "continue"))
        return f"uint {i} = 0u; " + self.rng.choice((
            f"for (; {i} < 3u; {i}++, y += {self.call()}) {body}",
            f"while ({i}++ < ({self.call()} & 3u)) {body}",
            f"do {body} while ({i}++ < ({self.call()} & 3u));",
            f"do {body} while (false);",
            f"for (;;) {{ if ({i}++ > 2u) return y; {body} }}"))

    def statement(self, depth: int, jumps: tuple[str, ...]) -> str:
        kind = self.rng.randrange(9 if depth else 3)
        if kind < 2:
            return f"{{ uint n = {self.call()}; {self.place()} += n; }}"
        if kind == 2:
            return self.rng.choice(COPIES)
        if kind < 6:
            otherwise = f" else {self.block(depth - 1, jumps)}" if kind == 3 else ""
            return f"if ({self.condition()}) {self.block(depth - 1, jumps)}{otherwise}"
        if kind == 6:
            cases = " ".join(f"{label}: {self.block(depth - 1, (*jumps, 'break'))}"
                             for label in ("case 0u", "case 1u", "case 3u", "default"))
            return f"switch ({self.value(1)} & 3u) {{ {cases} }}"
        return self.loop(depth - 1)

    def block(self, depth: int, jumps: tuple[str, ...]) -> str:
        lines = [self.statement(depth, jumps) for _ in range(self.rng.randint(1, 2))]
        if self.rng.random() < 0.35:
            lines.append(self.rng.choice((*jumps, f"return {self.value()}")) + ";")
        return "{\n" + "\n".join(lines) + "\n}"

    def text(self) -> str:
        body = "\n".join(self.statement(3, ()) for _ in range(self.rng.randint(1, 3)))
        return (f"uint f{self.index}(uint x, inout S p) {{ {LOCALS} p.a += x;\n{body}\n"
                f"p.v += v; return {' + '.join(PLACES)} + p.r[0]; }}\n")


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    count = rng.randint(2, 3)
    print(PRELUDE, *(Function(rng, index).text() for index in range(count)))
    print(f"void main() {{ uint x = data[gl_LocalInvocationIndex]; {LOCALS}\n"
          f"x = f{count - 1}(x, s); data[gl_LocalInvocationIndex] = x + s.a + s.v.y + g; }}")


if __name__ == "__main__":
    main()
