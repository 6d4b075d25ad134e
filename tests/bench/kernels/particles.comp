#version 450
// Moves an array of particle structs one step, bouncing off the floor.
layout(local_size_x = 128) in;

struct Particle { vec3 position; float mass; vec3 velocity; float age; };
layout(binding = 0) readonly buffer Before { Particle before[]; };
layout(binding = 1) writeonly buffer After { Particle after[]; };
layout(push_constant) uniform Params { uint n; float dt; } p;

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= p.n) return;
    Particle one = before[i];
    one.velocity += p.dt * (vec3(0.0, -9.8, 0.0) - 0.1 * length(one.velocity) * one.velocity / one.mass);
    one.position += p.dt * one.velocity;
    if (one.position.y < 0.0) {
        one.position.y = -one.position.y;
        one.velocity.y *= -0.8;
    }
    one.age += p.dt;
    after[i] = one;
}
