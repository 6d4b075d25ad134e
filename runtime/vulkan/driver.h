// What all of the Vulkan driver shares. docs/vulkan.md says how it works.
//
// A handle is a pointer to the struct that Vulkan's header leaves incomplete, and the entry point
// vkName is the function weir_vkName. Like any driver, this one trusts its callers to follow
// Vulkan's rules of valid usage.
#ifndef WEIR_VULKAN_DRIVER_H
#define WEIR_VULKAN_DRIVER_H

#include "registry.h"

#include <pthread.h>
#include <stdatomic.h>
#include <vulkan/vk_icd.h>
#include <weir/jit.h>

#define WEIR_VK_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WEIR_VK_MAX(a, b) ((a) > (b) ? (a) : (b))

enum {
  /// They share one pool, so more would only have programs keep more in flight.
  WEIR_VK_QUEUES = 2,
  WEIR_VK_SETS = 32,
  WEIR_VK_PUSH_BYTES = 256,
  WEIR_VK_ALIGNMENT = 64,   ///< Of buffers and images: a cache line.
  WEIR_VK_MEMORY_TYPES = 1, ///< As a mask.
};

// ---- The tables that are generated from the registry

/// What an entry point's first parameter belongs to.
typedef enum weir_vk_level {
  WEIR_VK_GLOBAL,
  WEIR_VK_INSTANCE,
  WEIR_VK_PHYSICAL_DEVICE,
  WEIR_VK_DEVICE,
} weir_vk_level;

/// A name has a row for each version or extension that brings it.
typedef struct weir_vk_entry_point {
  const char *name;
  PFN_vkVoidFunction function;
  weir_vk_level level;
  uint32_t minor_version;
  weir_vk_extension extension; ///< WEIR_VK_EXTENSION_COUNT for none.
} weir_vk_entry_point;

typedef struct weir_vk_extension_row {
  VkExtensionProperties properties;
  weir_vk_level level;
  bool is_offered;
} weir_vk_extension_row;

/// A feature or a property in one of Vulkan's structs, and in weir_vk_features or
/// weir_vk_properties.
typedef struct weir_vk_member {
  const char *name;
  VkStructureType type;
  uint32_t offset, own_offset, size;
} weir_vk_member;

extern const weir_vk_extension_row weir_vk_extensions[WEIR_VK_EXTENSION_COUNT];
// Each ends with a row that has no name.
extern const weir_vk_entry_point weir_vk_entry_points[];
extern const weir_vk_member weir_vk_features_members[], weir_vk_properties_members[];

// ---- settings.c

typedef struct weir_vk_settings {
  bool claims_graphics, writes_perf_map, is_verbose, prints_times, specializes;
  /// Some programs skip a device whose conformance version is 0. Rather than claim one, the device
  /// then reports Vulkan 1.1 without VK_KHR_driver_properties, where there is no such number.
  bool hides_conformance;
  uint32_t subgroup_size, threads, dump_limit;
  uint32_t checks; ///< Of weir_check_kind.
  weir_debug_info debug_info;
  uint64_t cache_size;
  char cache_folder[1024], dump_folder[1024]; ///< Empty for none.
} weir_vk_settings;

/// False after a message.
bool weir_vk_read_settings(weir_vk_settings *settings);
/// A line on standard error.
WEIR_PRINTF(1) void weir_vk_say(const char *format, ...);

// ---- object.c

/// The first member of every object.
typedef struct weir_vk_object {
  VK_LOADER_DATA loader; ///< The loader's own, in instances, devices, queues and command buffers.
  struct weir_vk_private_datum *private_data;
} weir_vk_object;

extern const VkAllocationCallbacks weir_vk_c_allocator;

/// Zeroed memory, or NULL.
void *weir_vk_allocate(const VkAllocationCallbacks *allocator, size_t size,
                       VkSystemAllocationScope scope);
/// Accepts NULL.
void weir_vk_free(const VkAllocationCallbacks *allocator, void *memory);
/// `given`, or else the device's.
const VkAllocationCallbacks *weir_vk_allocator(VkDevice device, const VkAllocationCallbacks *given);
/// A zeroed object of the device, or NULL. `allocator` may be NULL.
void *weir_vk_create(VkDevice device, const VkAllocationCallbacks *allocator, size_t size);
/// Accepts NULL.
void weir_vk_destroy(VkDevice device, const VkAllocationCallbacks *allocator, void *object);
void weir_vk_forget_private_data(VkDevice device, weir_vk_object *object);

/// Defines vkDestroyNAME for objects that own nothing.
#define WEIR_VK_PLAIN_DESTRUCTOR(name)                                                             \
  void weir_vkDestroy##name(VkDevice device, Vk##name object,                                      \
                            const VkAllocationCallbacks *allocator) {                              \
    weir_vk_destroy(device, allocator, object);                                                    \
  }

/// The struct of that type in a pNext chain, or NULL.
void *weir_vk_find(const void *chain, VkStructureType type);
#define WEIR_VK_FIND(info, type) weir_vk_find((info)->pNext, VK_STRUCTURE_TYPE_##type)

/// Answers a call that asks for the length of a list if `out` is NULL, and else for its elements.
VkResult weir_vk_enumerate(uint32_t *count, void *out, const void *elements, uint32_t available,
                           size_t element_size);
/// The same for structs that start with sType and pNext, which are left as they are.
VkResult weir_vk_enumerate_structs(uint32_t *count, void *out, const void *elements,
                                   uint32_t available, size_t element_size);

/// An element of a circular list, or its head. Pools list what was allocated from them.
typedef struct weir_vk_link {
  struct weir_vk_link *previous, *next;
} weir_vk_link;

static inline void weir_vk_list_init(weir_vk_link *head) { *head = (weir_vk_link){head, head}; }
static inline void weir_vk_list_add(weir_vk_link *head, weir_vk_link *link) {
  *link = (weir_vk_link){head, head->next};
  head->next = head->next->previous = link;
}
static inline void weir_vk_list_remove(const weir_vk_link *link) {
  link->previous->next = link->next;
  link->next->previous = link->previous;
}
/// The object whose member `link` that is.
#define WEIR_VK_LISTED(type, pointer) ((type *)((char *)(pointer) - offsetof(type, link)))

static inline uint64_t weir_vk_round_up(uint64_t size, uint64_t multiple) {
  return (size + multiple - 1) / multiple * multiple;
}

// ---- queues/monitor.c

/// Lets threads wait for atomic variables. Whoever changes one holds the monitor.
typedef struct weir_vk_monitor {
  pthread_mutex_t lock;
  pthread_cond_t changed;
} weir_vk_monitor;
#define WEIR_VK_MONITOR ((weir_vk_monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER})

typedef bool weir_vk_condition(const void *data);

/// In nanoseconds, on the clock of timestamps.
uint64_t weir_vk_now(void);
/// False if `timeout` nanoseconds passed first.
bool weir_vk_monitor_wait(weir_vk_monitor *monitor, weir_vk_condition *holds, const void *data,
                          uint64_t timeout);
void weir_vk_monitor_enter(weir_vk_monitor *monitor);
/// Wakes those who wait.
void weir_vk_monitor_leave(weir_vk_monitor *monitor);

// ---- Instances and devices

struct VkPhysicalDevice_T {
  weir_vk_object object;
  VkInstance instance;
  weir_vk_settings settings;
  weir_vk_properties properties;
  uint64_t heap_size;
};

struct VkInstance_T {
  weir_vk_object object;
  VkAllocationCallbacks allocator;
  uint32_t minor_version; ///< That the program asked for.
  bool extensions[WEIR_VK_EXTENSION_COUNT];
  struct VkPhysicalDevice_T physical;
};

struct VkDevice_T {
  weir_vk_object object;
  VkAllocationCallbacks allocator;
  VkPhysicalDevice physical;
  bool extensions[WEIR_VK_EXTENSION_COUNT];
  weir_pool *pool;
  VkQueue queues[WEIR_VK_QUEUES];
  weir_vk_monitor monitor;  ///< For fences, semaphores, events, queries and idle queues.
  _Atomic uint64_t pending; ///< The submissions of all queues that are not done.
  atomic_bool is_lost;      ///< Queues then skip their waits and commands, and only signal.
  pthread_mutex_t private_data_lock;
  _Atomic uint64_t private_slots; ///< How many were ever made.
};

// offer.c
extern const weir_vk_features weir_vk_offered_features;
/// Fills in `properties` and `heap_size`. False if memory ran out.
bool weir_vk_describe_device(VkPhysicalDevice physical);

// instance.c
/// Marks the extensions with those names, which must be of that level.
VkResult weir_vk_enable_extensions(bool *enabled, weir_vk_level level, const char *const *names,
                                   uint32_t count);

// queues/queue.c
VkResult weir_vk_start_queue(VkDevice device, VkQueue *result);
/// Accepts NULL.
void weir_vk_stop_queue(VkQueue queue);

// graphics.c
/// Makes vkEndCommandBuffer fail, with a message.
void weir_vk_refuse_command(VkCommandBuffer commands, const char *name);

#endif
