/* Runs one job after another for the grader, each as a fresh process under limits. Node cannot set or read a child's
   limits, and starting a sandbox for every case would cost several times what the case does.

   usage: supervisor open|sandboxed SCRATCH SHARED, where either folder may be "". Linux only. */
#define _GNU_SOURCE
#include <dirent.h>
#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <limits.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static int is_sandboxed;

#include "wire.h"
#include "scratch.h"
#include "tree.h"

enum { SURVEY_MS = 15, STDERR_KEPT = 16384, NOBODY = 65534 };

typedef struct {
  long cpu_ms, wall_ms, memory_kib, output_bytes, tasks, file_bytes, collects;
  Bytes input;
  char **argv;
} Job;

typedef struct {
  const char *ending;
  long code, surveys, busy_surveys, printed;
  Bytes out, err;
} Outcome;

static int signals, counts_own_tasks;

static long now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void set_limit(int resource, rlim_t value) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) == 0 && value > limit.rlim_max) value = limit.rlim_max;
  setrlimit(resource, &(struct rlimit){value, value});
}

/* The kernel's limits sit just past ours. They stop what a survey is too slow for; the survey names the verdict. */
static pid_t start(const Job *job, int in, int out, int err, volatile int *failure) {
  pid_t pid = vfork();
  if (pid != 0) return pid;
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  setsid();
  dup2(in, STDIN_FILENO), dup2(out, STDOUT_FILENO), dup2(err, STDERR_FILENO);
  set_limit(RLIMIT_CPU, job->cpu_ms / 1000 + 2);
  if (job->file_bytes > 0) set_limit(RLIMIT_FSIZE, job->file_bytes);
  if (counts_own_tasks) set_limit(RLIMIT_NPROC, job->tasks + 8);
  execvp(job->argv[0], job->argv);
  *failure = errno;
  _exit(127);
}

/* Reads what is waiting on a pipe, and returns 0 at its end. */
static ssize_t drain(int fd, Bytes *into) {
  ssize_t got = read(fd, reserve(into, 65536), 65536);
  if (got > 0) into->size += got;
  return got > 0 ? got : 0;
}

/* Returns whether a pipe had anything. stderr may hold far more than stdout before it counts as endless. */
static int read_pipes(struct pollfd *pipes, const Job *job, Outcome *outcome) {
  int had_data = 0;
  for (int stream = 0; stream < 2; stream++) {
    if (!pipes[stream].revents) continue;
    ssize_t got = drain(pipes[stream].fd, stream == 0 ? &outcome->out : &outcome->err);
    if (got == 0) pipes[stream].fd = -1;
    outcome->printed += got;
    had_data |= got > 0;
  }
  Bytes *err = &outcome->err;
  if (!job->collects && err->size > 2 * STDERR_KEPT) {
    memmove(err->data, err->data + err->size - STDERR_KEPT, STDERR_KEPT);
    err->size = STDERR_KEPT;
  }
  int is_over = (long)outcome->out.size > job->output_bytes || outcome->printed > 16 * job->output_bytes;
  if (is_over && !outcome->ending) outcome->ending = "output";
  return had_data && !is_over;
}

static const char *limit_passed(const Job *job, Usage usage) {
  if (usage.tasks > job->tasks) return "processes";
  if (usage.memory_kib > job->memory_kib) return "memory";
  return usage.cpu_ms > job->cpu_ms ? "cpu" : NULL;
}

/* Returns 0 if the grader has gone or we are told to stop. */
static int watch(const Job *job, Tree *tree, struct pollfd *watched, Outcome *outcome) {
  long deadline = now_ms() + job->wall_ms, next_survey = now_ms() + SURVEY_MS, cpu_before = 0;
  while (!tree->has_ended && !outcome->ending) {
    long wait = next_survey - now_ms();
    poll(watched, 4, wait > 0 ? wait : 0);
    if (watched[3].revents) return 0;
    read_pipes(watched, job, outcome);
    struct signalfd_siginfo received;
    if (watched[2].revents && read(signals, &received, sizeof received) > 0) {
      if (received.ssi_signo != SIGCHLD && !is_sandboxed) return 0;
      reap(tree);
    }
    long now = now_ms();
    if (tree->has_ended || outcome->ending || now < next_survey) continue;
    Usage usage = survey(0);
    usage.cpu_ms += tree->cpu_us / 1000;
    outcome->surveys++;
    outcome->busy_surveys += usage.runnable || usage.cpu_ms > cpu_before;
    cpu_before = usage.cpu_ms;
    outcome->ending = limit_passed(job, usage);
    if (!outcome->ending && now >= deadline) outcome->ending = "wall";
    /* On a machine with thousands of processes a survey is slow, so it is made less often. */
    next_survey = now + SURVEY_MS + 4 * (now_ms() - now);
  }
  return 1;
}

static int run(const Job *job, Outcome *outcome) {
  /* A file, not a pipe: a program may leave its input unread. */
  int in = memfd_create("input", MFD_CLOEXEC), out[2], err[2];
  if (in < 0 || write_all(in, job->input.data, job->input.size) || lseek(in, 0, SEEK_SET)) die("cannot store the input");
  if (pipe2(out, O_CLOEXEC) || pipe2(err, O_CLOEXEC)) die("cannot make a pipe");
  volatile int failure = 0;
  Tree tree = {.leader = start(job, in, out[1], err[1], &failure)};
  if (tree.leader < 0) die("cannot start a process");
  close(in), close(out[1]), close(err[1]);

  struct pollfd watched[] = {{out[0], POLLIN, 0}, {err[0], POLLIN, 0}, {signals, POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
  int goes_on = watch(job, &tree, watched, outcome);
  long left = end_tree(&tree);
  while (poll(watched, 2, 0) > 0 && read_pipes(watched, job, outcome)) continue;
  close(out[0]), close(err[0]);

  if (!outcome->ending) outcome->ending = limit_passed(job, (Usage){tree.cpu_us / 1000, tree.peak_kib, left, 0});
  if (!outcome->ending) outcome->ending = failure ? "not-started" : WIFSIGNALED(tree.status) ? "signal" : "exit";
  outcome->code = failure ? failure : WIFSIGNALED(tree.status) ? WTERMSIG(tree.status) : WEXITSTATUS(tree.status);
  return goes_on;
}

static Job take_job(void) {
  Job job;
  long *numbers[] = {&job.cpu_ms, &job.wall_ms,    &job.memory_kib, &job.output_bytes,
                     &job.tasks,  &job.file_bytes, &job.collects};
  for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++) *numbers[index] = take_number();
  job.input = take_field();
  long count = take_number();
  job.argv = calloc(count + 1, sizeof *job.argv);
  for (long index = 0; index < count; index++) job.argv[index] = take_field().data;
  return job;
}

static void take_files(void) {
  for (long count = take_number(); count > 0; count--) {
    Bytes path = take_field();
    long executable = take_number();
    Bytes content = take_field();
    if (write_file(path.data, executable, content)) die(path.data);
    release(&path), release(&content);
  }
}

/* Returns whether another job can follow. */
static int serve(const char *scratch, const char *shared) {
  Job job = take_job();
  if (*scratch && (chdir(scratch) || mkdir("work", 0755) || chdir("work"))) die(scratch);
  take_files();
  if (*shared) link_entries(shared);

  Outcome outcome = {0};
  int goes_on = run(&job, &outcome);
  Bytes reply = {0}, files = {0};
  long budget = job.file_bytes;
  if (job.collects) collect_files(&files, AT_FDCWD, ".", "", 0, &budget);
  if (*scratch) {
    chmod(scratch, 0700);
    goes_on &= empty_folder(AT_FDCWD, scratch, 0);
  }
  put_number(&reply, goes_on);
  put_text(&reply, budget < 0 ? "output" : outcome.ending);
  put_number(&reply, outcome.code);
  put_number(&reply, 2 * outcome.busy_surveys > outcome.surveys);
  put_field(&reply, outcome.out.data, outcome.out.size);
  put_field(&reply, outcome.err.data, outcome.err.size);
  append(&reply, files.data, files.size);
  send_message(&reply);

  for (char **argument = job.argv; *argument; argument++) free(*argument);
  free(job.argv), release(&job.input), release(&outcome.out), release(&outcome.err), release(&files);
  return goes_on;
}

/* The kernel does not limit root's processes. A user namespace of our own makes it count this sandbox's alone. */
static void give_up_root(void) {
  if (setgroups(0, NULL) || setgid(NOBODY) || setuid(NOBODY)) die("cannot give up root");
  counts_own_tasks = unshare(CLONE_NEWUSER) == 0;
}

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  is_sandboxed = counts_own_tasks = !strcmp(argv[1], "sandboxed");
  if (is_sandboxed && getuid() == 0) give_up_root();
  /* Jobs run as the same user, and must not reach our memory or our pipes to the grader. */
  prctl(PR_SET_DUMPABLE, 0);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  /* Uninitialised memory then holds the same from run to run, and so do marks. */
  personality(personality(0xffffffff) | ADDR_NO_RANDOMIZE);
  set_limit(RLIMIT_CORE, 0);

  sigset_t handled;
  sigemptyset(&handled);
  int numbers[] = {SIGCHLD, SIGPIPE, SIGTERM, SIGINT, SIGHUP};
  for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++) sigaddset(&handled, numbers[index]);
  sigprocmask(SIG_BLOCK, &handled, NULL);
  if ((signals = signalfd(-1, &handled, SFD_CLOEXEC | SFD_NONBLOCK)) < 0) die("cannot watch signals");

  Bytes ready = {0};
  put_text(&ready, "ready");
  send_message(&ready);
  while (serve(argv[2], argv[3])) continue;
  return 0;
}
