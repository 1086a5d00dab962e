/* What a process hands down to its children, and what a job, as the same user, can change from outside. */
#ifndef ALLOWANCE_H
#define ALLOWANCE_H

#include <sched.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <sys/types.h>

typedef struct {
  struct rlimit limits[RLIM_NLIMITS];
  cpu_set_t processors;
  int priority, policy;
} Allowance;

void read_allowance(pid_t pid, Allowance *allowance);
bool still_has(pid_t pid, const Allowance *allowance);

#endif
