"""What printf.comp prints with 3 x 2 workgroups."""
for y in range(2):
    for x in range(3):
        for i in range(20):
            if i == 19:
                print(f"group {x}, {y}, 0")
            for k in range(i % 3):
                print(f"{i:2}: turn {k}, {-i % 2 ** 32:08x}")
            if i % 7 == 0:
                print(f"{-i} {i - 8} {int(i > 6)} {i:.2f}, 0.13 {i:e} {i / 3:g}")
                print(f"{2 ** 64 - 1 - i} {i << 40:x} ff {i - 1} 3f800000 -2.000000")
                print("100% plain: %s %n %*d %999d \\x1B 5 %d")
