#include "allowance.h"

#include <string.h>

void read_allowance(pid_t pid, Allowance *allowance) {
  memset(allowance, 0, sizeof *allowance);
  for (int resource = 0; resource < RLIM_NLIMITS; resource++) prlimit(pid, resource, NULL, &allowance->limits[resource]);
  sched_getaffinity(pid, sizeof allowance->processors, &allowance->processors);
  allowance->priority = getpriority(PRIO_PROCESS, pid);
  allowance->policy = sched_getscheduler(pid);
}

bool still_has(pid_t pid, const Allowance *allowance) {
  Allowance now;
  read_allowance(pid, &now);
  return memcmp(&now, allowance, sizeof now) == 0;
}
