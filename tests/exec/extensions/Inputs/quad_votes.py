"""See quad-votes.test."""
from op_rows import Row, check

# Each quad has another pair of a set of true lanes, in bit 0, and of active lanes, in bit 1.
lanes = [quad >> lane & 1 | (quad >> 4 + lane & 1) << 1 for quad in range(256) for lane in range(4)]
rows = []
for name, vote in ("All", all), ("Any", any):
    for mask in 0, 2:
        def expected(i: int) -> int:
            quad = [each & 1 for each in lanes[i & ~3:][:4] if each & mask == mask]
            return vote(quad) if lanes[i] & mask == mask else 7
        block = f"^{name}{mask}"
        rows.append(Row("i32", f"""
            %rone = spirv.Constant 1 : i32; %rseven = spirv.Constant 7 : i32; %rmask = spirv.Constant {mask} : i32
            %rbit = spirv.BitwiseAnd %x, %rone : i32; %rholds = spirv.IEqual %rbit, %rone : i32
            %rbits = spirv.BitwiseAnd %x, %rmask : i32; %ractive = spirv.IEqual %rbits, %rmask : i32
            spirv.BranchConditional %ractive, {block}_vote, {block}(%rseven : i32) refs[merge: {block}]
          {block}_vote:
            %rvote = spirv.KHR.GroupNonUniformQuad{name} %rholds : (i1) -> i1
            %rnumber = spirv.Select %rvote, %rone, %zero : i1, i32
            spirv.Branch {block}(%rnumber : i32)
          {block}(%r: i32):""", [expected(i) for i in range(len(lanes))]))
check({"x": ("i32", lanes)}, rows)
