/* One run of one command, as the grader asks for it. */
#ifndef JOB_H
#define JOB_H

#include <stdbool.h>

/* What the job's stdin and stdout are: a stored input, or a live partner in the grader. */
typedef enum { STORED_INPUT, PARTNER_BY_PIPES, PARTNER_BY_TERMINAL } Connection;

typedef struct {
  long long cpu_ms, wall_ms, memory_kib, stack_kib, output_bytes, tasks;
  /* The largest file that the job may write, or 0 for no limit. */
  long long file_bytes;
  /* The bytes kept from each end of stderr. */
  long long stderr_bytes;
  long long collect_bytes;
  /* Sent when the job passes its time or output limit, shortly before it is killed. 0 for none. */
  int warning_signal;
  Connection connection;
  char **argv, **added_environment, **collect;
  /* Where the command starts, relative to the job's own folder. The list is empty for that folder itself. */
  char **working_folder;
  /* Jobs with the same key can be forked from one server, which is started with these variables added. "" for none. */
  char *server_key, **server_environment;
  /* A file in memory. It holds the stored input, or all that the partner has sent. */
  int input;
} Job;

Job take_job(void);
void free_job(Job *job);

/* Creates an anonymous file in memory. Its content does not count as the supervisor's own memory. */
int memory_file(void);

#endif
