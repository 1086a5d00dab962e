/* Runs one job after another for the grader, each as a fresh process under limits. Node cannot set or read a child's
   limits, and starting a sandbox for every case would cost several times what the case does.

   It takes no arguments: all instructions come on stdin (see wire.h). Linux only; compile with -D_GNU_SOURCE. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "allowance.h"
#include "fence.h"
#include "files.h"
#include "folders.h"
#include "run.h"
#include "server.h"
#include "start.h"
#include "tree.h"
#include "wire.h"

#define WORK "work"

static Setup setup;
static Allowance own_allowance;

/* A file that the grader's caller left open would pass through the sandbox to every job. */
static void close_inherited_files(void) {
  DIR *open_files = open_folder(AT_FDCWD, "/proc/self/fd");
  if (!open_files) die("/proc/self/fd");
  for (const char *name; (name = next_name(open_files));) {
    if (atoi(name) > STDERR_FILENO && atoi(name) != dirfd(open_files)) close(atoi(name));
  }
  closedir(open_files);
}

static bool enter_fresh_folder(bool is_copied) {
  if (setup.is_sandboxed && !empty_folder(SHARED_MEMORY, NULL, true)) return false;
  if (!empty_folder(setup.scratch, is_copied ? WORK : NULL, setup.is_sandboxed)) return false;
  if (chdir(setup.scratch) != 0) return false;
  bool is_made = is_copied ? mirror_folder(setup.shared_fd, AT_FDCWD, WORK) : mkdir(WORK, 0755) == 0;
  return is_made && chdir(WORK) == 0;
}

/* Done here because the grader cannot remove a folder that a job has made unreadable. */
static void empty_scratch(void) { empty_folder(setup.scratch, NULL, false); }

/* Discards any messages that a partner sent after its job had ended. */
static void skip_to_next_job(void) {
  for (bool is_job = false; !is_job;) {
    char *kind = take_text();
    is_job = strcmp(kind, "job") == 0;
    free(kind);
    if (!is_job) free(take_text());
  }
}

/* The last job has left something that cannot be undone, so the grader must give this one to a new supervisor. */
static bool retire(void) {
  put_text("spent");
  end_message();
  return false;
}

/* Returns whether another job can follow. */
static bool serve_job(bool is_first) {
  skip_to_next_job();
  if (is_first) read_allowance(getpid(), &own_allowance);
  else if (!still_has(getpid(), &own_allowance)) return retire();
  Job job = take_job();
  if (wants_server(&job, &setup) && enter_fresh_folder(false)) start_server(&job, &setup);
  if (*setup.scratch && !enter_fresh_folder(*setup.shared && !setup.links_shared)) {
    if (is_first) die("cannot fill the working folder");
    return retire();
  }
  take_files();
  if (*setup.shared && setup.links_shared) link_entries(setup.shared);

  Run run = run_job(&job, &setup);
  if (!run.ending) return false;
  bool has_fitted = send_files(job.collect, setup.is_build, job.collect_bytes);
  put_text("run");
  put_text(has_fitted ? run.ending : "output");
  put_number(run.code);
  put_number(run.was_busy);
  put_number(run.cpu_us);
  put_number(run.peak_kib);
  put_output(&run.output);
  end_message();
  close_output(&run.output);
  free_job(&job);
  return true;
}

static void say_ready(void) {
  struct rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  put_text("ready");
  put_number(landlock_version());
  put_number(stack.rlim_max == RLIM_INFINITY ? 0 : stack.rlim_max);
  end_message();
}

int main(void) {
  check_proc();
  close_inherited_files();
  setup = take_setup();
  /* Jobs run as the same user, and must not reach our memory or our pipes to the grader. */
  prctl(PR_SET_DUMPABLE, 0);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  /* Without address randomisation, a program that reads uninitialised memory gets the same mark on every run. */
  personality(personality(0xffffffff) | ADDR_NO_RANDOMIZE);
  set_limit(RLIMIT_CORE, 0);
  if (*setup.scratch) umask(022);
  if (*setup.scratch && !setup.is_sandboxed) atexit(empty_scratch);
  watch_signals();
  say_ready();
  for (bool is_first = true; serve_job(is_first); is_first = false) continue;
  return 0;
}
