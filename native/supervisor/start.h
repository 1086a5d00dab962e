/* Starting a job's first process, under the kernel's limits. */
#ifndef START_H
#define START_H

#include <sys/types.h>

#include "job.h"
#include "setup.h"

/* The CPU time that a job has after its warning signal, in which to print a stack trace. */
enum { GRACE_MS = 3000 };

/* `fds` become its descriptors from 0 on. If the command cannot be started, `failure` is the error number. */
pid_t start_job(const Job *job, const Setup *setup, const int *fds, int fd_count, int *failure);
void set_limit(int resource, unsigned long long value);

#endif
