/* One run of one command, as the grader asks for it. */
#ifndef JOB_H
#define JOB_H

#include <stdbool.h>

/* What the job's stdin and stdout are: a stored input, or a live partner in the grader. */
typedef enum { STORED_INPUT, PARTNER_BY_PIPES, PARTNER_BY_TERMINAL } Connection;

typedef struct {
  long long cpu_ms, wall_ms, memory_kib, stack_kib, output_bytes, tasks;
  /* The largest file that it may write, or 0 for any. */
  long long file_bytes;
  /* How much of the start of its stderr is kept, and as much of the end. */
  long long stderr_bytes;
  long long collect_bytes;
  /* Sent when it passes its limit on time or output, a little before it is ended. 0 for none. */
  int warning_signal;
  Connection connection;
  char **argv, **added_environment, **collect;
  /* A file in memory. It holds the stored input, or all that the partner has sent. */
  int input;
} Job;

Job take_job(void);
void free_job(Job *job);

/* A file with no name. What it holds is no part of the supervisor's own memory. */
int memory_file(void);

#endif
