"""Prints what a kernel of large_kernel.py makes of its words: expected.py SHAPE SIZE WORD,WORD,..."""
import sys


def step(n: int, value: int, x: int) -> int:
    return (value * x, value + x, value ^ x)[n % 3] % 2**32


def steps(count: int, value: int, x: int) -> int:
    for n in range(count):
        value = step(n, value, x)
    return value


def result(shape: str, size: int, x: int, own: int) -> int:
    start = x + own
    return {"chain": lambda: steps(size, start, x),
            "blocks": lambda: steps(size // 2, start, x),
            "long_loop": lambda: steps(size, steps(size, steps(size, start, x), x), x),
            "switch": lambda: step(x, x, x) if x < size else x,
            "else_ifs": lambda: x if x < size // 3 else start,
            "live_variables": lambda: x ^ own if x < size else x}[shape]()


if __name__ == "__main__":
    words = map(int, sys.argv[3].split(","))
    results = (result(sys.argv[1], int(sys.argv[2]), x, own) for own, x in enumerate(words))
    print(f"data = {list(results)}")
