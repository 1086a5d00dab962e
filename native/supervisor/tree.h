/* The job's processes. The supervisor adopts orphans, so every one of them stays its descendant. */
#ifndef TREE_H
#define TREE_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

#include "buffer.h"

typedef struct {
  long long cpu_ms, memory_kib, tasks;
} Usage;

typedef struct {
  pid_t pid, parent, group;
  Usage usage;
} Process;

/* All of the supervisor's descendants at one moment. `processes` is the caller's to free. */
typedef struct {
  Process *processes;
  size_t count;
  Usage total;
} Survey;

typedef struct {
  pid_t process, id;
} Thread;

typedef struct {
  pid_t leader;
  bool has_ended;
  int status;
  /* The usage of the processes that have been reaped. */
  long long cpu_us, peak_kib;
} Tree;

/* The fork server, or 0. It is a child of the supervisor, but no part of any job. */
extern pid_t spared_server;

/* Reads a small file of /proc as text, and returns whether that could be done. */
bool read_proc(char *text, size_t size, const char *path_format, ...) __attribute__((format(printf, 3, 4)));
/* Exits unless /proc numbers processes as `kill` does. Otherwise unrelated processes could be killed. */
void check_proc(void);

Survey survey(void);
/* An array of `Thread`, for the caller to free. */
Buffer threads_of(const Survey *found);
/* Reaps whatever has ended, and returns whether any process is left. */
bool reap(Tree *tree);
void signal_descendants(int signal);
/* Ends every process of the job, and returns how many processes and threads there still were. If there were any,
   the fork server ends with them. */
long long end_tree(Tree *tree, bool is_sandboxed);

#endif
