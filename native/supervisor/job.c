#include "job.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "buffer.h"
#include "wire.h"

int memory_file(void) {
  int fd = memfd_create("grade", MFD_CLOEXEC);
  if (fd < 0) die("cannot make a file in memory");
  return fd;
}

Job take_job(void) {
  Job job;
  job.cpu_ms = take_number();
  job.wall_ms = take_number();
  job.memory_kib = take_number();
  job.stack_kib = take_number();
  job.output_bytes = take_number();
  job.tasks = take_number();
  job.file_bytes = take_number();
  job.stderr_bytes = take_number();
  job.collect_bytes = take_number();
  job.warning_signal = take_number();
  job.connection = take_number();
  job.argv = take_list();
  job.added_environment = take_list();
  job.collect = take_list();
  job.working_folder = take_list();
  job.server_key = take_text();
  job.server_environment = take_list();
  job.input = memory_file();
  if (take_into_file(job.input) < 0 || lseek(job.input, 0, SEEK_SET) != 0) die("cannot store the input");
  return job;
}

void free_job(Job *job) {
  free_list(job->argv);
  free_list(job->added_environment);
  free_list(job->collect);
  free_list(job->working_folder);
  free(job->server_key);
  free_list(job->server_environment);
  close(job->input);
}
