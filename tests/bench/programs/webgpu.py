"""WebGPU compute jobs through wgpu's Vulkan back end, checked against NumPy.

usage: webgpu.py JOB        prints the least milliseconds
"""
import sys
import time

import numpy as np
import wgpu

device = wgpu.gpu.request_adapter_sync().request_device_sync()
random = np.random.default_rng(1)
Use = wgpu.BufferUsage


def buffer(array, usage=Use.STORAGE):
    return device.create_buffer_with_data(data=array, usage=usage | Use.COPY_SRC | Use.COPY_DST)


def read(source, dtype):
    return np.frombuffer(device.queue.read_buffer(source), dtype)


def kernel(code, *resources):
    pipeline = device.create_compute_pipeline(layout="auto", compute={"module": device.create_shader_module(code=code)})
    entries = [{"binding": n, "resource": {"buffer": r} if isinstance(r, wgpu.GPUBuffer) else r}
               for n, r in enumerate(resources)]
    return pipeline, device.create_bind_group(layout=pipeline.get_bind_group_layout(0), entries=entries)


def timed(steps, clear=()):
    """Runs (kernel, groups) in order, three times. A buffer in place of groups is an indirect dispatch."""
    fence, least = buffer(np.zeros(1, np.uint32)), float("inf")
    for _ in range(3):
        encoder = device.create_command_encoder()
        for target in clear:
            encoder.clear_buffer(target)
        work = encoder.begin_compute_pass()
        for (pipeline, group), groups in steps:
            work.set_pipeline(pipeline)
            work.set_bind_group(0, group)
            if isinstance(groups, tuple):
                work.dispatch_workgroups(*groups)
            else:
                work.dispatch_workgroups_indirect(groups, 0)
        work.end()
        commands, start = encoder.finish(), time.perf_counter()
        device.queue.submit([commands])
        read(fence, np.uint32)
        least = min(least, time.perf_counter() - start)
    print(f"{least * 1e3:.3f}")


def matmul():
    a, b = random.random((2, 384, 384), np.float32)
    c = buffer(np.zeros_like(a))
    timed([(kernel("""
        @group(0) @binding(0) var<storage, read> a: array<f32>;
        @group(0) @binding(1) var<storage, read> b: array<f32>;
        @group(0) @binding(2) var<storage, read_write> c: array<f32>;
        const N = 384u;
        var<workgroup> left: array<array<f32, 16>, 16>;
        var<workgroup> right: array<array<f32, 16>, 16>;
        @compute @workgroup_size(16, 16)
        fn main(@builtin(global_invocation_id) at: vec3u, @builtin(local_invocation_id) own: vec3u) {
          var sum = 0.0;
          for (var tile = 0u; tile < N; tile += 16u) {
            left[own.y][own.x] = a[at.y * N + tile + own.x];
            right[own.y][own.x] = b[(tile + own.y) * N + at.x];
            workgroupBarrier();
            for (var k = 0u; k < 16u; k++) { sum += left[own.y][k] * right[k][own.x]; }
            workgroupBarrier();
          }
          c[at.y * N + at.x] = sum;
        }""", buffer(a), buffer(b), c), (24, 24))])
    np.testing.assert_allclose(read(c, np.float32).reshape(a.shape), a @ b, rtol=1e-4)


def compact():
    """Keeps the multiples of 3, then squares as many as were kept, by an indirect dispatch."""
    values = random.integers(1, 60000, 1 << 20, np.uint32)
    kept, count = buffer(np.zeros_like(values)), buffer(np.zeros(1, np.uint32))
    groups = buffer(np.zeros(3, np.uint32), Use.STORAGE | Use.INDIRECT)
    head = """@group(0) @binding(0) var<storage, read_write> count: atomic<u32>;
              @group(0) @binding(1) var<storage, read_write> to: array<u32>;"""
    main = "@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) at: vec3u)"
    timed([(kernel(f"""{head} @group(0) @binding(2) var<storage, read> values: array<u32>;
                   {main} {{ if values[at.x] % 3u == 0u {{ to[atomicAdd(&count, 1u)] = values[at.x]; }} }}""",
                   count, kept, buffer(values)), (len(values) // 64,)),
           (kernel(f"""{head} {main} {{
                   if at.x < 3u {{ to[at.x] = select(1u, (atomicLoad(&count) + 63u) / 64u, at.x == 0u); }} }}""",
                   count, groups), (1,)),
           (kernel(f"{head} {main} {{ if at.x < atomicLoad(&count) {{ to[at.x] *= to[at.x]; }} }}",
                   count, kept), groups)],
          clear=[count])
    want = np.sort(values[values % 3 == 0]) ** 2
    np.testing.assert_array_equal(np.sort(read(kept, np.uint32)[:read(count, np.uint32)[0]]), want)


def resize():
    """Enlarges a picture with a linear sampler that clamps in x and repeats in y."""
    side, large, Texture = 320, 1024, wgpu.TextureUsage
    picture = random.integers(0, 256, (side, side, 4), np.uint8)
    source = device.create_texture(size=(side, side, 1), format="rgba8unorm",
                                   usage=Texture.TEXTURE_BINDING | Texture.COPY_DST)
    target = device.create_texture(size=(large, large, 1), format="rgba16float",
                                   usage=Texture.STORAGE_BINDING | Texture.COPY_SRC | Texture.COPY_DST)
    device.queue.write_texture({"texture": source}, picture, {"bytes_per_row": side * 4}, (side, side, 1))
    sampler = device.create_sampler(mag_filter="linear", min_filter="linear", address_mode_v="repeat")
    timed([(kernel("""
        @group(0) @binding(0) var picture: texture_2d<f32>;
        @group(0) @binding(1) var linear: sampler;
        @group(0) @binding(2) var large: texture_storage_2d<rgba16float, write>;
        @compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) at: vec3u) {
          let place = (vec2f(at.xy) + 0.5) / vec2f(textureDimensions(large));
          textureStore(large, at.xy, textureSampleLevel(picture, linear, place, 0.0));
        }""", source.create_view(), sampler, target.create_view()), (large // 8, large // 8))])
    written = device.queue.read_texture({"texture": target}, {"bytes_per_row": large * 8}, (large, large, 1))
    got = np.frombuffer(written, np.float16)
    place = (np.arange(large) + 0.5) * side / large - 0.5
    low, part, texels = np.floor(place).astype(int), place % 1, picture / 255
    rows = texels[low % side] * (1 - part)[:, None, None] + texels[(low + 1) % side] * part[:, None, None]
    want = rows[:, low.clip(0)] * (1 - part)[:, None] + rows[:, (low + 1).clip(0, side - 1)] * part[:, None]
    np.testing.assert_allclose(got.reshape(want.shape), want, atol=0.012)  # Weights may have 8 bits.


def small_dispatches():
    """The cost of a dispatch: 2,000 that depend on each other."""
    state = buffer(np.zeros(256, np.uint32))
    step = kernel("""@group(0) @binding(0) var<storage, read_write> state: array<u32>;
        @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) at: vec3u) {
          state[at.x] = state[at.x] * 3u + at.x; }""", state)
    timed([(step, (4,))] * 2000, clear=[state])
    want = np.zeros(256, np.uint32)
    for _ in range(2000):
        want = want * np.uint32(3) + np.arange(256, dtype=np.uint32)
    np.testing.assert_array_equal(read(state, np.uint32), want)


globals()[sys.argv[1].replace("-", "_")]()
