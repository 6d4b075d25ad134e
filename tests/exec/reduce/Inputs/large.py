"""Prints a function of over 1,000 ops in loops and conditions, with one division by the result of a shift."""
import random

choose = random.Random(1)
count = 0


def block(values, length, depth):
    global count
    values = list(values)
    for _ in range(length):
        count += 1
        name, a, b = f"%v{count}", choose.choice(values[-6:]), choose.choice(values)
        if count == 500:
            print(f"{name}s = arith.shli {a}, {b} : i32\n{name} = arith.divui {b}, {name}s : i32")
        elif depth < 3 and choose.random() < 0.04:
            print(f"{name} = scf.for {name}i = %x to %y step %y iter_args({name}a = {a}) -> i32 : i32 {{")
            print(f"scf.yield {block(values + [name + 'a'], 15, depth + 1)} : i32 }}")
        elif depth < 3 and choose.random() < 0.04:
            print(f"{name}c = arith.cmpi slt, {a}, {b} : i32\n{name} = scf.if {name}c -> i32 {{")
            print(f"scf.yield {block(values, 10, depth + 1)} : i32 }} else {{ scf.yield {a} : i32 }}")
        else:
            print(f"{name} = arith.{choose.choice(['addi', 'muli', 'xori', 'shli', 'subi'])} {a}, {b} : i32")
            if choose.random() < 0.1:
                print(f"memref.store {name}, %out[] : memref<i32>")
        values.append(name)
    return values[-1]


print("func.func @f(%x: i32, %y: i32, %out: memref<i32>) -> i32 {")
print(f"return {block(['%x', '%y'], 300, 0)} : i32 }}")
