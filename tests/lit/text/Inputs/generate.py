"""Prints IR that is too large to keep in a test: generate.py KIND SIZE."""
import random
import sys
from typing import Callable, Dict, Iterator


def holding(attribute: str) -> str:
    return f'"t.op"() {{a = {attribute}}} : () -> ()'


def floats(count: int) -> Iterator[str]:
    rng = random.Random(1)
    for _ in range(count):
        for name, width in ("f8E4M3FN", 8), ("f16", 16), ("bf16", 16), ("f32", 32), ("f64", 64):
            yield holding(f"0x{rng.getrandbits(width):X} : {name}")
            digits = rng.randrange(10 ** rng.randrange(1, 12))
            if width > 8:
                yield holding(f"{digits}.0e{rng.randrange(-14, 6)} : {name}")


def doubling(count: int) -> Iterator[str]:
    yield "!t0 = i32"
    for i in range(count):
        yield f"!t{i + 1} = tuple<!t{i}, !t{i}>"


def repeating(count: int) -> Iterator[str]:
    yield from doubling(16)
    yield from [holding("!t16")] * count


def alias_chain(count: int) -> Iterator[str]:
    yield "#a0 = unit"
    for i in range(count):
        yield f"#a{i + 1} = [#a{i}]"


def blocks(count: int) -> Iterator[str]:
    """Each block and value is used before it is defined."""
    yield f"syntax.func @f(%v{count}: i32) {{ syntax.jump ^b{count}"
    yield "^b0: syntax.return %v0 : i32"
    for i in range(count):
        yield f"^b{i + 1}: %v{i} = syntax.add %v{i + 1}, %v{i + 1} : i32 syntax.jump ^b{i}"
    yield "}"


KINDS: Dict[str, Callable[[int], Iterator[str]]] = {
    "floats": floats,
    "doubling": doubling,
    "repeating": repeating,
    "alias-chain": alias_chain,
    "blocks": blocks,
    "regions": lambda n: iter(['"t.op"() ({' * n + "}) : () -> ()" * n]),
    "types": lambda n: iter([holding("tuple<" * n + ">" * n)]),
    "arrays": lambda n: iter([holding("[" * n + "]" * n)]),
    "locations": lambda n: iter([holding("loc(" + '"n"(' * n + "unknown" + ")" * (n + 1))]),
    "digits": lambda n: iter([holding("9" * n + " : i1000000")]),
}

if __name__ == "__main__":
    print("\n".join(KINDS[sys.argv[1]](int(sys.argv[2]))))
