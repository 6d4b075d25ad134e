// WEIR_VK_TIMES: an account of the time in each pipeline. Many programs never destroy their device,
// so accounts belong to the process, and what is left in them is printed when that exits.
#include "pipelines.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct weir_vk_account {
  weir_kernel_key key;
  char label[64];
  weir_vk_cost cost; ///< Since it was last printed.
} account;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static account **accounts;
static size_t account_count;

static account *find_or_add(const weir_kernel_key *key) {
  for (size_t i = 0; i < account_count; i++)
    if (memcmp(&accounts[i]->key, key, sizeof *key) == 0) return accounts[i];
  account **longer = (account **)reallocarray((void *)accounts, account_count + 1, sizeof *longer);
  if (!longer) return NULL;
  accounts = longer;
  account *added = malloc(sizeof *added);
  if (!added) return NULL;
  *added = (account){.key = *key};
  return accounts[account_count++] = added;
}

account *weir_vk_open_account(const weir_kernel_key *key) {
  pthread_mutex_lock(&lock);
  account *found = find_or_add(key);
  pthread_mutex_unlock(&lock);
  return found;
}

void weir_vk_label_account(account *labelled, const char *label) {
  if (!labelled) return;
  pthread_mutex_lock(&lock);
  snprintf(labelled->label, sizeof labelled->label, "%s", label ? label : "");
  for (char *each = labelled->label; *each; each++)
    if ((unsigned char)*each < ' ') *each = '?';
  pthread_mutex_unlock(&lock);
}

static void add(weir_vk_cost *sum, weir_vk_cost cost) {
  *sum = (weir_vk_cost){sum->dispatches + cost.dispatches, sum->running + cost.running,
                        sum->compiling + cost.compiling};
}

void weir_vk_charge(account *charged, weir_vk_cost cost) {
  if (!charged) return;
  pthread_mutex_lock(&lock);
  add(&charged->cost, cost);
  pthread_mutex_unlock(&lock);
}

static int compare_slowest_first(const void *left, const void *right) {
  uint64_t a = (*(account *const *)left)->cost.running,
           b = (*(account *const *)right)->cost.running;
  return (a < b) - (a > b);
}

static void print_row(weir_vk_cost cost, weir_vk_cost total, const char *name, const char *label) {
  double running = (double)cost.running;
  weir_vk_say("%10.2f %6.1f%% %10" PRIu64 " %10.1f %11.1f  " WEIR_VK_SHORT_NAME "%s%s",
              running / 1e6, 100 * running / (double)WEIR_VK_MAX(total.running, 1), cost.dispatches,
              running / 1e3 / (double)WEIR_VK_MAX(cost.dispatches, 1), (double)cost.compiling / 1e6,
              name, *label ? " " : "", label);
}

__attribute__((destructor)) void weir_vk_print_accounts(void) {
  pthread_mutex_lock(&lock);
  weir_vk_cost total = {0};
  for (size_t i = 0; i < account_count; i++) add(&total, accounts[i]->cost);
  if (total.dispatches || total.compiling) {
    qsort((void *)accounts, account_count, sizeof *accounts, compare_slowest_first);
    weir_vk_say("%10s %7s %10s %10s %11s  pipeline", "run ms", "share", "dispatches", "us each",
                "compile ms");
    for (size_t i = 0; i < account_count; i++) {
      account *each = accounts[i];
      if (each->cost.dispatches || each->cost.compiling)
        print_row(each->cost, total, weir_vk_name_of(&each->key).text, each->label);
      each->cost = (weir_vk_cost){0};
    }
    print_row(total, total, "all", "");
  }
  pthread_mutex_unlock(&lock);
}
