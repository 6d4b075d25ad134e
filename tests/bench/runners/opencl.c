// Runs the OpenCL C port of a kernel on PoCL. The buffers are its arguments, and the push constants
// a last one. --spec ID=VALUE defines SPEC_ID.
#define CL_TARGET_OPENCL_VERSION 120
#include "runner.h"
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct opencl_run {
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
  cl_program program;
  cl_kernel kernel;
  cl_mem buffers[MAX_BUFFERS];
  size_t global_size[3], local_size[3];
} opencl_run;

static cl_device_id find_pocl(void) {
  cl_platform_id platforms[16];
  cl_uint count;
  CHECK(clGetPlatformIDs(16, platforms, &count));
  for (cl_uint i = 0; i < count && i < 16; i++) {
    char version[512];
    cl_device_id device;
    CHECK(clGetPlatformInfo(platforms[i], CL_PLATFORM_VERSION, sizeof version, version, NULL));
    const char *name = strstr(version, "PoCL");
    if (!name || clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_CPU, 1, &device, NULL)) continue;
    puts(name);
    return device;
  }
  fail("no such OpenCL platform", "PoCL");
}

static void open_device(opencl_run *run, const run_request *request) {
  setenv("POCL_MAX_PTHREAD_COUNT", request->threads, 1);
  setenv("POCL_CPU_MAX_CU_COUNT", request->threads, 1);
  setenv("POCL_KERNEL_CACHE", "0", 1);
  run->device = find_pocl();
  run->context = clCreateContext(NULL, 1, &run->device, NULL, NULL, NULL);
  run->queue = clCreateCommandQueue(run->context, run->device, 0, NULL);
}

static void build_kernel(opencl_run *run, const run_request *request) {
  char options[64 * MAX_CONSTANTS] = "-cl-fast-relaxed-math";
  for (uint32_t i = 0; i < request->constant_count; i++) {
    size_t used = strlen(options);
    snprintf(options + used, sizeof options - used, " -DSPEC_%u=%u", request->constants[i].id,
             request->constants[i].value);
  }
  file_bytes source = read_file(request->kernel_path);
  const char *text = source.data;
  run->program = clCreateProgramWithSource(run->context, 1, &text, &source.size, NULL);
  CHECK(clBuildProgram(run->program, 1, &run->device, options, NULL, NULL));
  CHECK(clCreateKernelsInProgram(run->program, 1, &run->kernel, NULL));
}

static void set_arguments(opencl_run *run, const run_request *request) {
  for (uint32_t i = 0; i < request->buffer_count; i++) {
    file_bytes input = request->buffers[i].input;
    run->buffers[i] =
        clCreateBuffer(run->context, CL_MEM_COPY_HOST_PTR, input.size, input.data, NULL);
    CHECK(clSetKernelArg(run->kernel, i, sizeof(cl_mem), (const void *)&run->buffers[i]));
  }
  CHECK(clSetKernelArg(run->kernel, request->buffer_count, request->push.size, request->push.data));
  CHECK(clGetKernelWorkGroupInfo(run->kernel, run->device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                 sizeof run->local_size, run->local_size, NULL));
  for (size_t i = 0; i < 3; i++) run->global_size[i] = run->local_size[i] * request->groups[i];
}

static void dispatch(void *data) {
  const opencl_run *run = data;
  CHECK(clEnqueueNDRangeKernel(run->queue, run->kernel, 3, NULL, run->global_size, run->local_size,
                               0, NULL, NULL));
  CHECK(clFinish(run->queue));
}

static void restore_inputs(const opencl_run *run, const run_request *request) {
  for (uint32_t i = 0; i < request->buffer_count; i++) {
    file_bytes input = request->buffers[i].input;
    CHECK(clEnqueueWriteBuffer(run->queue, run->buffers[i], CL_TRUE, 0, input.size, input.data, 0,
                               NULL, NULL));
  }
}

static void write_outputs(const opencl_run *run, const run_request *request) {
  for (uint32_t i = 0; i < request->buffer_count; i++) {
    file_bytes bytes = request->buffers[i].input;
    CHECK(clEnqueueReadBuffer(run->queue, run->buffers[i], CL_TRUE, 0, bytes.size, bytes.data, 0,
                              NULL, NULL));
    write_output(&request->buffers[i], bytes.data);
  }
}

int main(int argc, char **argv) {
  if (argc == 1) return !find_pocl();
  run_request request = read_request(argc, argv);
  opencl_run run;
  open_device(&run, &request);
  double started = milliseconds_now();
  build_kernel(&run, &request);
  double building = milliseconds_now() - started;
  set_arguments(&run, &request);

  // PoCL makes machine code at the first dispatch, so what that takes beyond the others is compile
  // time.
  double first = median_milliseconds(dispatch, &run, 1);
  restore_inputs(&run, &request);
  double median = median_milliseconds(dispatch, &run, request.repeat);
  print_times(building + (first > median ? first - median : 0), median);
  write_outputs(&run, &request);

  // This makes PoCL remove its temporary files.
  clReleaseKernel(run.kernel);
  clReleaseProgram(run.program);
  return 0;
}
