// Every spelling of an op or enumerant is read, and one is printed, whichever grammar is in use.
// RUN: spv-opt %s | FileCheck %s

// CHECK: spirv.module PhysicalStorageBuffer64 Vulkan
spirv.module PhysicalStorageBuffer64EXT VulkanKHR {
  spirv.func @aliases(%v: vector<4xi8>, %b: i1) "None" {
    // CHECK-COUNT-2: spirv.SDot %
    %0 = spirv.SDotKHR %v, %v : vector<4xi8> -> i32
    %1 = "spirv.KHR.SDot"(%v, %v) : (vector<4xi8>, vector<4xi8>) -> i32
    // CHECK: spirv.KHR.AssumeTrue
    spirv.AssumeTrueKHR %b
    // CHECK: spirv.DemoteToHelperInvocation{{$}}
    spirv.EXT.DemoteToHelperInvocation
    // CHECK: spirv.MemoryBarrier <QueueFamily>, <None>
    spirv.MemoryBarrier <QueueFamilyKHR>, <Relaxed>
    spirv.Return
  }
}
