// C = A * B for square matrices, as on tensor cores: each subgroup keeps 4 x 4 accumulators.
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(local_size_x = 32) in;
layout(binding = 0) readonly buffer A { float16_t a[]; };
layout(binding = 1) readonly buffer B { float16_t b[]; };
layout(binding = 2) writeonly buffer C { float c[]; };
layout(push_constant) uniform Sizes { uint n; };

const uint SIDE = 16, TILES = 4, PER_SUBGROUP = SIDE * TILES, PER_WORKGROUP = 2 * PER_SUBGROUP;
const int BY_ROWS = gl_CooperativeMatrixLayoutRowMajor;
#define MATRIX(type, use) coopmat<type, gl_ScopeSubgroup, SIDE, SIDE, gl_MatrixUse##use>
#define EACH(i) [[unroll]] for (uint i = 0; i < TILES; i++)

void main() {
  for (uint quarter = gl_SubgroupID; quarter < 4; quarter += gl_NumSubgroups) {
    uint top = gl_WorkGroupID.y * PER_WORKGROUP + quarter / 2 * PER_SUBGROUP;
    uint left = gl_WorkGroupID.x * PER_WORKGROUP + quarter % 2 * PER_SUBGROUP;
    MATRIX(float, Accumulator) sums[TILES][TILES];
    EACH(i) EACH(j) sums[i][j] = MATRIX(float, Accumulator)(0);

    for (uint k = 0; k < n; k += SIDE) {
      MATRIX(float16_t, A) column[TILES];
      EACH(i) coopMatLoad(column[i], a, (top + i * SIDE) * n + k, n, BY_ROWS);
      EACH(j) {
        MATRIX(float16_t, B) piece;
        coopMatLoad(piece, b, k * n + left + j * SIDE, n, BY_ROWS);
        EACH(i) sums[i][j] = coopMatMulAdd(column[i], piece, sums[i][j]);
      }
    }
    EACH(i) EACH(j) coopMatStore(sums[i][j], c, (top + i * SIDE) * n + left + j * SIDE, n, BY_ROWS);
  }
}
