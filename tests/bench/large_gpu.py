"""Generates a large gpu.module: many kernels of loops, conditions, arithmetic and buffer accesses."""
import random

HEAD = """module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<
  #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
gpu.module @kernels {
"""
BUFFER = "memref<1024xf32>"
STEPS_IN_A_KERNEL = 40


def step(n: int, choose: random.Random) -> str:
    """Makes %x(n + 1) of %x(n)."""
    return f"""  %k{n} = arith.constant {choose.randrange(2, 99)} : index
  %f{n} = arith.constant {choose.randrange(2, 99)}.5 : f32
  %sum{n} = scf.for %j = %zero to %k{n} step %one iter_args(%total = %x{n}) -> f32 {{
    %row = arith.muli %j, %k{n} : index
    %at = arith.addi %row, %i : index
    %v = memref.load %in[%at] : {BUFFER}
    %w = arith.{choose.choice(["mulf", "addf", "subf"])} %v, %f{n} : f32
    %next = arith.addf %total, %w : f32
    scf.yield %next : f32
  }}
  %low{n} = arith.cmpf olt, %sum{n}, %f{n} : f32
  %x{n + 1} = scf.if %low{n} -> f32 {{
    %r = arith.{choose.choice(["addf", "mulf", "divf"])} %sum{n}, %sum{n} : f32
    memref.store %r, %out[%i] : {BUFFER}
    scf.yield %r : f32
  }} else {{
    scf.yield %sum{n} : f32
  }}
"""


def generate(lines: int) -> bytes:
    choose, text = random.Random(1), [HEAD]
    for number in range(lines // (step(0, choose).count("\n") * STEPS_IN_A_KERNEL)):
        text.append(f"""gpu.func @kernel{number}(%in: {BUFFER}, %out: {BUFFER}) kernel
    attributes {{spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>}} {{
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %i = gpu.global_id x
  %x0 = memref.load %in[%i] : {BUFFER}
""")
        text += [step(n, choose) for n in range(STEPS_IN_A_KERNEL)]
        text.append(f"  memref.store %x{STEPS_IN_A_KERNEL}, %out[%i] : {BUFFER}\n  gpu.return\n}}\n")
    return "".join([*text, "}\n}\n"]).encode()
