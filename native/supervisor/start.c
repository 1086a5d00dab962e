#include "start.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "buffer.h"
#include "fence.h"

enum { SPARE_CPU_SECONDS = 2, SPARE_TASKS = 8 };

/* The child of `vfork` shares our memory until it starts its command. */
static volatile int start_error, fence_error;

void set_limit(int resource, unsigned long long value) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) == 0 && value > limit.rlim_max) value = limit.rlim_max;
  setrlimit(resource, &(struct rlimit){value, value});
}

static bool has_variable(char **variables, const char *assignment) {
  size_t length = strcspn(assignment, "=") + 1;
  for (; *variables; variables++) {
    if (strncmp(*variables, assignment, length) == 0) return true;
  }
  return false;
}

static Buffer environment_with(char **added) {
  Buffer all = {0};
  for (char **variable = environ; *variable; variable++) {
    if (!has_variable(added, *variable)) buffer_append(&all, variable, sizeof *variable);
  }
  for (char **variable = added; *variable; variable++) buffer_append(&all, variable, sizeof *variable);
  buffer_append(&all, &(char *){NULL}, sizeof(char *));
  return all;
}

/* The kernel's limits are just above ours, as a backstop between surveys. The survey still decides the verdict. */
static _Noreturn void become_job(const Job *job, const Setup *setup, const int *fds, int fd_count) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  setsid();
  for (int fd = 0; fd < fd_count; fd++) dup2(fds[fd], fd);
  set_limit(RLIMIT_CPU, (job->cpu_ms + (job->warning_signal ? GRACE_MS : 0)) / 1000 + SPARE_CPU_SECONDS);
  set_limit(RLIMIT_STACK, job->stack_kib * 1024);
  if (job->file_bytes > 0) set_limit(RLIMIT_FSIZE, job->file_bytes);
  if (setup->counts_own_tasks) set_limit(RLIMIT_NPROC, job->tasks + SPARE_TASKS);
  if (setup->fence >= 0 && !enter_fence(setup->fence)) {
    fence_error = errno;
  } else {
    if (!*job->working_folder || chdir(*job->working_folder) == 0) execvp(job->argv[0], job->argv);
    start_error = errno;
  }
  _exit(127);
}

static pid_t fork_job(const Job *job, const Setup *setup, const int *fds, int fd_count) {
  pid_t pid = vfork();
  if (pid == 0) become_job(job, setup, fds, fd_count);
  return pid;
}

pid_t start_job(const Job *job, const Setup *setup, const int *fds, int fd_count, int *failure) {
  char **own_environment = environ;
  Buffer environment = environment_with(job->added_environment);
  environ = (char **)environment.data;
  start_error = 0;
  pid_t pid = fork_job(job, setup, fds, fd_count);
  if (pid < 0) die("cannot start a process");
  environ = own_environment;
  buffer_free(&environment);
  errno = fence_error;
  if (fence_error) die("cannot use Landlock");
  *failure = start_error;
  return pid;
}
