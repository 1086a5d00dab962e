/* What a job prints. */
#ifndef OUTPUT_H
#define OUTPUT_H

#include <stdbool.h>

#include "buffer.h"
#include "job.h"

typedef struct {
  const Job *job;
  /* Our ends of stdout and stderr, which never block. Each is -1 once it has been read to its end. */
  int out, err;
  long long out_bytes, err_bytes;
  /* A file in memory that holds stdout. With a partner it stays empty, as the output is passed on at once. */
  int kept_out;
  /* The start of stderr, and after it the latest part. */
  Buffer kept_err;
} Output;

Output open_output(const Job *job, int out, int err);
/* Each reads once, and returns whether there was anything. */
bool read_stdout(Output *output);
bool read_stderr(Output *output);
/* Reads all that has been printed so far, or up to the limit. */
void drain_output(Output *output);
bool is_over_limit(const Output *output);
/* Adds stdout, the kept stderr and the full size of stderr to a message. */
void put_output(Output *output);
void close_output(Output *output);

#endif
